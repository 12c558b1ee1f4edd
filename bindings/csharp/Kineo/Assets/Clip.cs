namespace Kineo;

/// <summary>
/// A draft of a clip, made at run time. Each animator to which it is added takes a copy. Its methods return it, so that they
/// chain.
/// </summary>
public sealed unsafe class Clip : Resource
{
    internal Clip(KnClip handle) : base(handle.id)
    {
    }

    /// <summary>What it is like.</summary>
    public ClipInfo Info
    {
        get
        {
            KnClipInfo info;
            Check(kn_clip_info(Handle, &info));
            return new ClipInfo(info);
        }
    }

    internal KnClip Handle => new() { id = LiveId };

    /// <summary>Makes a clip of that many seconds, with no tracks.</summary>
    public static Clip Create(string name, double duration)
    {
        KnClip clip;
        fixed (byte* text = Utf8(name))
        {
            Check(kn_clip_create(text, duration, &clip));
        }
        return new Clip(clip);
    }

    /// <summary>Makes a clip of a grid's cells, on a texture of the host's own. At 0 frames a second it holds its frame.</summary>
    public static Clip CreateGrid(string name, FrameGrid grid, double fps = 12)
    {
        KnClip clip;
        var raw = grid.ToNative();
        fixed (byte* text = Utf8(name))
        {
            Check(kn_clip_create_grid(text, &raw, fps, &clip));
        }
        return new Clip(clip);
    }

    /// <summary>Renames it.</summary>
    public Clip SetName(string name)
    {
        fixed (byte* text = Utf8(name))
        {
            Check(kn_clip_set_name(Handle, text));
        }
        return this;
    }

    /// <summary>Sets the order of play and the number of passes, where 0 is no count.</summary>
    public Clip SetDirection(PlayDirection direction, int repeat = 0) =>
        Checked(kn_clip_set_direction(Handle, (uint)direction, Unsigned(repeat)));

    /// <summary>Cuts the frames from another grid. With another count, they take the clip's mean rate.</summary>
    public Clip SetGrid(FrameGrid grid)
    {
        var raw = grid.ToNative();
        return Checked(kn_clip_set_grid(Handle, &raw));
    }

    /// <summary>Gives every frame the same duration.</summary>
    public Clip SetFps(double fps) => Checked(kn_clip_set_fps(Handle, fps));

    /// <summary>Adds an event at a time in seconds.</summary>
    public Clip AddEvent(string name, double time, Value value = default)
    {
        fixed (byte* text = Utf8(name))
        {
            Check(kn_clip_add_event(Handle, text, &value.Raw, time));
        }
        return this;
    }

    /// <summary>Adds an event that fires on entering a frame.</summary>
    public Clip AddFrameEvent(string name, int frame, Value value = default)
    {
        fixed (byte* text = Utf8(name))
        {
            Check(kn_clip_add_frame_event(Handle, text, &value.Raw, Unsigned(frame)));
        }
        return this;
    }

    /// <summary>Adds a window from one time up to another, in seconds.</summary>
    public Clip AddWindow(string name, double from, double to)
    {
        fixed (byte* text = Utf8(name))
        {
            Check(kn_clip_add_window(Handle, text, from, to));
        }
        return this;
    }

    /// <summary>Adds a window over frames, the first and the last included.</summary>
    public Clip AddFrameWindow(string name, int first, int last)
    {
        fixed (byte* text = Utf8(name))
        {
            Check(kn_clip_add_frame_window(Handle, text, Unsigned(first), Unsigned(last)));
        }
        return this;
    }

    /// <summary>
    /// Animates the host's value at a path, in place of any track that it had. The keys are in order and of one kind.
    /// </summary>
    public Clip SetPropertyTrack(string path, ReadOnlySpan<Key> keys, Interpolation interpolation = Interpolation.Linear)
    {
        fixed (Key* first = keys)
        fixed (byte* text = Utf8(path))
        {
            Check(kn_clip_set_property_track(Handle, text, (uint)interpolation, (KnKey*)first, (nuint)keys.Length));
        }
        return this;
    }

    /// <summary>Animates a part of a joint, in place of any track that it had.</summary>
    public Clip SetJointTrack(string joint, JointPart part, ReadOnlySpan<Key> keys, Interpolation interpolation = Interpolation.Linear)
    {
        fixed (Key* first = keys)
        fixed (byte* text = Utf8(joint))
        {
            Check(kn_clip_set_joint_track(Handle, text, (uint)part, (uint)interpolation, (KnKey*)first, (nuint)keys.Length));
        }
        return this;
    }

    private protected override void Release(ulong id) => Check(kn_clip_destroy(new KnClip { id = id }));

    private Clip Checked(int status)
    {
        Check(status);
        return this;
    }
}

/// <summary>A value at a time.</summary>
/// <param name="Time">In seconds.</param>
/// <param name="Value">The value.</param>
public readonly record struct Key(double Time, Value Value);

/// <summary>How a value goes from one key to the next. A bool or a string always holds.</summary>
public enum Interpolation
{
    /// <summary>It holds, then jumps.</summary>
    Constant = (int)KN_INTERPOLATION_CONSTANT,
    /// <summary>In a straight line.</summary>
    Linear = (int)KN_INTERPOLATION_LINEAR,
    /// <summary>Along a smooth curve.</summary>
    Cubic = (int)KN_INTERPOLATION_CUBIC,
}

/// <summary>A part of a joint's transform from its parent.</summary>
public enum JointPart
{
    /// <summary>Its keys are <see cref="Vector3"/>, in metres.</summary>
    Translation = (int)KN_JOINT_TRANSLATION,
    /// <summary>Its keys are <see cref="Quaternion"/>.</summary>
    Rotation = (int)KN_JOINT_ROTATION,
    /// <summary>Its keys are <see cref="Vector3"/>.</summary>
    Scale = (int)KN_JOINT_SCALE,
}
