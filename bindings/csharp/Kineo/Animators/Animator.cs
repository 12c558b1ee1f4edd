namespace Kineo;

/// <summary>
/// One character: a handle of 16 bytes with no references, which fits in an ECS component. Its world owns it. Using one that is
/// null or destroyed throws a <see cref="KineoException"/>. Where a layer is left out, it is the base layer.
/// </summary>
// It has Set methods and no setters, since C# refuses `list[0].Depth = 1` on a struct.
public readonly unsafe partial struct Animator : IEquatable<Animator>
{
    internal readonly KnAnimator Handle;

    internal Animator(KnAnimator handle) => Handle = handle;

    /// <summary>
    /// Raised at the end of <see cref="World.Update(double)"/> for each of this animator's events. Handlers are dropped by the
    /// update after its destruction.
    /// </summary>
    public event Action<AnimationEvent>? EventRaised
    {
        add => World.Listeners.Subscribe(this, value);
        remove => World.Find(Handle.world)?.Listeners.Unsubscribe(this, value);
    }

    /// <summary>A number that the same calls give on any machine, and that is unique within the world.</summary>
    public ulong Id => Handle.id;

    /// <summary>The world that owns it.</summary>
    public World World => World.Find(Handle.world)
        ?? throw new KineoException(ErrorKind.InvalidHandle, "the animator is null, or its world has been disposed");

    /// <summary>Whether it is neither null nor destroyed.</summary>
    public bool Exists => kn_animator_exists(Handle);

    /// <summary>The host's own number, which comes back with events, sprites and properties.</summary>
    public ulong UserData => Info.user_data;

    /// <summary>What multiplies its time: 0 or more.</summary>
    public float TimeScale => Info.time_scale;

    /// <summary>Whether its clock is stopped, and with it its gates and its triggers' buffers.</summary>
    public bool IsPaused => (Info.flags & KN_CLOCK_PAUSED) != 0;

    /// <summary>How the last update moved it. Reading does not consume it.</summary>
    public RootMotion RootMotion
    {
        get
        {
            KnRootMotion motion;
            Check(kn_animator_root_motion(Handle, &motion));
            return new RootMotion(motion);
        }
    }

    private KnAnimatorInfo Info
    {
        get
        {
            KnAnimatorInfo info;
            Check(kn_animator_info(Handle, &info));
            return info;
        }
    }

    /// <summary>Whether two handles stand for the same animator.</summary>
    public static bool operator ==(Animator left, Animator right) => left.Equals(right);

    /// <summary>Whether two handles stand for different animators.</summary>
    public static bool operator !=(Animator left, Animator right) => !left.Equals(right);

    /// <summary>Removes it from its world. Its open windows report their end in the next update.</summary>
    public void Destroy()
    {
        Check(kn_animator_destroy(Handle));
        World.Listeners.Destroyed(this);
    }

    /// <summary>Sets the host's own number.</summary>
    public void SetUserData(ulong userData) => Check(kn_animator_set_user_data(Handle, userData));

    /// <summary>Sets what multiplies its time.</summary>
    public void SetTimeScale(float scale) => Check(kn_animator_set_time_scale(Handle, scale));

    /// <summary>Stops or restarts its clock.</summary>
    public void SetPaused(bool paused) => Check(kn_animator_set_paused(Handle, paused));

    /// <summary>Sets whether it reports <see cref="EventKind.FrameBegin"/> and <see cref="EventKind.FrameEnd"/>.</summary>
    public void SetFrameEvents(bool report) => Check(kn_animator_set_frame_events(Handle, report));

    /// <summary>
    /// Sets whether it keeps its recent transitions for <see cref="Explain"/>. Until then, explaining costs nothing.
    /// </summary>
    public void SetExplaining(bool explaining) => Check(kn_animator_set_explaining(Handle, explaining));

    /// <summary>
    /// Says why each transition out of each layer's state does not fire, with the clips' weights and any recent transitions.
    /// </summary>
    public string Explain(ExplainFormat format = ExplainFormat.Text)
    {
        var animator = Handle;
        return Text((text, capacity, count) => kn_animator_explain(animator, (uint)format, text, capacity, count));
    }

    /// <summary>Saves it, for <see cref="World.Load"/>.</summary>
    public byte[] Save()
    {
        var animator = Handle;
        return List<byte>((data, capacity, count) => kn_animator_save(animator, data, capacity, count));
    }

    /// <inheritdoc/>
    public bool Equals(Animator other) => Handle.id == other.Handle.id && Handle.world.id == other.Handle.world.id;

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Animator other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => HashCode.Combine(Handle.id, Handle.world.id);
}

/// <summary>The form of an explanation.</summary>
public enum ExplainFormat
{
    /// <summary>Lines for people.</summary>
    Text = (int)KN_EXPLAIN_TEXT,
    /// <summary>An object of <c>layers</c> and of <c>recent</c> transitions.</summary>
    Json = (int)KN_EXPLAIN_JSON,
}
