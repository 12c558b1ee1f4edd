namespace Kineo;

/// <summary>What happened, and so what <see cref="AnimationEvent.Name"/> names. Ignore kinds that you do not know.</summary>
public enum EventKind
{
    /// <summary>The state or nested machine was entered.</summary>
    Enter = (int)KN_EVENT_ENTER,
    /// <summary>The state or nested machine was left.</summary>
    Exit = (int)KN_EVENT_EXIT,
    /// <summary>The clip wrapped round.</summary>
    Loop = (int)KN_EVENT_LOOP,
    /// <summary>The clip reached its end.</summary>
    Finished = (int)KN_EVENT_FINISHED,
    /// <summary>The window opened.</summary>
    Begin = (int)KN_EVENT_BEGIN,
    /// <summary>The window closed. Every begin gets one, even if its animator is destroyed.</summary>
    End = (int)KN_EVENT_END,
    /// <summary>An event that the clip holds, with its own name and value.</summary>
    Event = (int)KN_EVENT_EVENT,
    /// <summary>A frame of the clip began; the value is its index. See <see cref="Animator.SetFrameEvents"/>.</summary>
    FrameBegin = (int)KN_EVENT_FRAME_BEGIN,
    /// <summary>A frame of the clip ended; the value is its index.</summary>
    FrameEnd = (int)KN_EVENT_FRAME_END,
    /// <summary>The clip, played directly, was stopped or replaced before its end.</summary>
    Interrupted = (int)KN_EVENT_INTERRUPTED,
    /// <summary>The animator reached the limit of events in one update, and lost the rest of the step.</summary>
    Overflow = (int)KN_EVENT_OVERFLOW,
}

/// <summary>Something that happened to an animator.</summary>
public readonly struct AnimationEvent
{
    private readonly KnEvent raw;

    internal AnimationEvent(KnEvent raw) => this.raw = raw;

    /// <summary>What happened.</summary>
    public EventKind Kind => (EventKind)raw.kind;

    /// <summary>The state, clip, window or event that it happened to.</summary>
    public Name Name => new(raw.name);

    /// <summary>What the event carries.</summary>
    public Value Value => new(raw.value);

    /// <summary>The animator, which may since have been destroyed.</summary>
    public Animator Animator => new(raw.animator);

    /// <summary>The animator's user data.</summary>
    public ulong UserData => raw.user_data;

    /// <summary>The layer.</summary>
    public Name Layer => new(raw.layer);

    /// <summary>The layer's state, or no name in direct playback.</summary>
    public Name State => new(raw.state);

    /// <summary>Seconds from the start of the step; 0 for what the host caused before it.</summary>
    public double Offset => raw.offset;

    /// <summary>The same when an update is run again after a restore, so that a sound can be played once.</summary>
    public ulong Id => raw.id;

    /// <summary>The kind, the name and any value.</summary>
    public override string ToString() => $"{Kind} {Name} {Value}".TrimEnd();
}
