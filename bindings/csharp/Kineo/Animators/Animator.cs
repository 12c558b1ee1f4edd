namespace Kineo;

/// <summary>
/// One character: a handle of 16 bytes with no references, which fits in an ECS component. Its world owns it. Using one that is
/// null or destroyed throws a <see cref="KineoException"/>. Where a layer is left out, it is the base layer.
/// </summary>
// It has Set methods and no setters, since C# refuses `list[0].Depth = 1` on a struct.
public readonly partial struct Animator : IEquatable<Animator>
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

    /// <summary>The host's own number, which comes back with events, sprites and properties.</summary>
    public ulong UserData => Info.user_data;

    /// <summary>What multiplies its time: 0 or more.</summary>
    public float TimeScale => Info.time_scale;

    /// <summary>Whether its clock is stopped, and with it its gates and its triggers' buffers.</summary>
    public bool IsPaused => (Info.flags & KN_CLOCK_PAUSED) != 0;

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

    /// <inheritdoc/>
    public bool Equals(Animator other) => Handle.id == other.Handle.id && Handle.world.id == other.Handle.world.id;

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Animator other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => HashCode.Combine(Handle.id, Handle.world.id);
}
