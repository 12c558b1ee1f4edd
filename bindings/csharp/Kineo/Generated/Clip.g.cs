// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial class Clip
{
    /// <summary>Makes a clip of <c>duration</c> seconds with no tracks. Dispose the result.</summary>
    public static Clip Create(string name, double duration)
    {
        KnClip outputValue;
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_clip_create(namePointer, duration, &outputValue));
        }
        return new Clip(outputValue);
    }

    /// <summary>
    /// Makes a clip of a grid's cells, on a texture of the host's own until <c>Clip.SetImage</c> gives it another. At 0 <c>fps</c> it
    /// holds its frame. Dispose the result.
    /// </summary>
    public static Clip CreateGrid(string name, FrameGrid grid, double fps = 12)
    {
        var gridRaw = grid.Raw;
        KnClip outputValue;
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_clip_create_grid(namePointer, &gridRaw, fps, &outputValue));
        }
        return new Clip(outputValue);
    }

    /// <summary>Reads what a draft is like.</summary>
    public ClipInfo Info
    {
        get
        {
            KnClipInfo outputValue;
            Check(kn_clip_info(Handle, &outputValue));
            return new ClipInfo(outputValue);
        }
    }

    /// <summary>Renames a draft.</summary>
    public Clip SetName(string name)
    {
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_clip_set_name(Handle, namePointer));
        }
        return this;
    }

    /// <summary>Sets the order of play and the number of passes, where 0 is no count.</summary>
    public Clip SetDirection(PlayDirection direction, int repeat = 0)
    {
        Check(kn_clip_set_direction(Handle, (uint)direction, Unsigned(repeat)));
        return this;
    }

    /// <summary>Cuts the frames from another grid. With another count, they take the clip's mean rate.</summary>
    public Clip SetGrid(FrameGrid grid)
    {
        var gridRaw = grid.Raw;
        Check(kn_clip_set_grid(Handle, &gridRaw));
        return this;
    }

    /// <summary>
    /// Puts a grid clip on one of a controller's PNG sources: the one that <c>image</c> names, or with null the first.
    /// <c>ErrorKind.InvalidState</c> if the clip is no grid.
    /// </summary>
    public Clip SetImage(Controller controller, string? image = null)
    {
        fixed (byte* imagePointer = Utf8(image))
        {
            Check(kn_clip_set_image(Handle, controller.Handle, imagePointer));
        }
        return this;
    }

    /// <summary>Gives every frame the same duration. <c>ErrorKind.InvalidState</c> if the clip has no frames.</summary>
    public Clip SetFps(double fps)
    {
        Check(kn_clip_set_fps(Handle, fps));
        return this;
    }

    /// <summary>Adds an event at <c>time</c> seconds. <c>value</c> may be null, for none.</summary>
    public Clip AddEvent(string name, double time, Value value = default)
    {
        var valueRaw = As<Value, KnValue>(value);
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_clip_add_event(Handle, namePointer, &valueRaw, time));
        }
        return this;
    }

    /// <summary>Adds an event that fires on entering a frame. <c>value</c> may be null, for none.</summary>
    public Clip AddFrameEvent(string name, int frame, Value value = default)
    {
        var valueRaw = As<Value, KnValue>(value);
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_clip_add_frame_event(Handle, namePointer, &valueRaw, Unsigned(frame)));
        }
        return this;
    }

    /// <summary>Adds a window from one time up to another, in seconds.</summary>
    public Clip AddWindow(string name, double from, double to)
    {
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_clip_add_window(Handle, namePointer, from, to));
        }
        return this;
    }

    /// <summary>Adds a window over the frames from <c>first</c> to <c>last</c>, both included.</summary>
    public Clip AddFrameWindow(string name, int first, int last)
    {
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_clip_add_frame_window(Handle, namePointer, Unsigned(first), Unsigned(last)));
        }
        return this;
    }

    /// <summary>
    /// Animates the host's value at <c>path</c>, in place of any track that it had. <c>ErrorKind.WrongType</c> unless the keys are
    /// all of one kind.
    /// </summary>
    public Clip SetPropertyTrack(string path, ReadOnlySpan<Key> keys, Interpolation interpolation = Interpolation.Linear)
    {
        fixed (byte* pathPointer = Utf8(path))
        fixed (Key* keysPointer = keys)
        {
            Check(kn_clip_set_property_track(Handle, pathPointer, (uint)interpolation, (KnKey*)keysPointer, (nuint)keys.Length));
        }
        return this;
    }

    /// <summary>
    /// Animates a part of a joint, in place of any track that it had. The joint is looked for when the clip is added to an animator.
    /// </summary>
    public Clip SetJointTrack(string joint, JointPart part, ReadOnlySpan<Key> keys, Interpolation interpolation = Interpolation.Linear)
    {
        fixed (byte* jointPointer = Utf8(joint))
        fixed (Key* keysPointer = keys)
        {
            Check(kn_clip_set_joint_track(Handle, jointPointer, (uint)part, (uint)interpolation, (KnKey*)keysPointer, (nuint)keys.Length));
        }
        return this;
    }

    /// <summary>
    /// Animates the weight of every morph target of that name with <c>ValueKind.Number</c> keys, in place of any track that it had.
    /// The target is looked for when the clip is added to an animator.
    /// </summary>
    public Clip SetMorphTrack(string target, ReadOnlySpan<Key> keys, Interpolation interpolation = Interpolation.Linear)
    {
        fixed (byte* targetPointer = Utf8(target))
        fixed (Key* keysPointer = keys)
        {
            Check(kn_clip_set_morph_track(Handle, targetPointer, (uint)interpolation, (KnKey*)keysPointer, (nuint)keys.Length));
        }
        return this;
    }
}
