namespace Kineo;

/// <summary>Where a layer is. In direct playback it has no state, and this speaks of the clip played last.</summary>
public readonly struct LayerStatus
{
    private readonly KnLayerStatus raw;

    internal LayerStatus(KnLayerStatus raw) => this.raw = raw;

    /// <summary>The layer's own name.</summary>
    public Name Layer => new(raw.layer);

    /// <summary>The state.</summary>
    public Name State => new(raw.state);

    /// <summary>The state before it, if any.</summary>
    public Name PreviousState => new(raw.previous_state);

    /// <summary>The state that it is travelling to, if any.</summary>
    public Name Destination => new(raw.destination);

    /// <summary>The clip that gives the frame and the events: the heaviest of a blend.</summary>
    public Name Clip => new(raw.clip);

    /// <summary>Seconds since the state was entered, whatever its speed.</summary>
    public double TimeInState => raw.time_in_state;

    /// <summary>Seconds into the clip's cycle, or if it does not loop into all its passes.</summary>
    public double Time => raw.time;

    /// <summary><see cref="Time"/> as a fraction of the whole.</summary>
    public double NormalizedTime => raw.normalized_time;

    /// <summary>The frame on show, from 0, or -1 if the clip has no frames.</summary>
    public int Frame => raw.frame;

    /// <summary>The speed at which it plays.</summary>
    public float Speed => raw.speed;

    /// <summary>The weight that the host or the document set, before any weight expression.</summary>
    public float Weight => raw.weight;

    /// <summary>Whether it is switched on.</summary>
    public bool IsEnabled => (raw.flags & KN_LAYER_ENABLED) != 0;

    /// <summary>Whether its clip loops.</summary>
    public bool IsLooping => (raw.flags & KN_LAYER_LOOPING) != 0;

    /// <summary>Whether its clip holds its end.</summary>
    public bool IsFinished => (raw.flags & KN_LAYER_FINISHED) != 0;

    /// <summary>Whether its state has a lock and has not finished.</summary>
    public bool IsLocked => (raw.flags & KN_LAYER_LOCKED) != 0;

    /// <summary>Whether something that it played before is still fading out.</summary>
    public bool IsFading => (raw.flags & KN_LAYER_FADING) != 0;
}

/// <summary>A clip that a layer shows.</summary>
public readonly struct ClipWeight
{
    private readonly KnClipWeight raw;

    internal ClipWeight(KnClipWeight raw) => this.raw = raw;

    /// <summary>The clip.</summary>
    public Name Clip => new(raw.clip);

    /// <summary>Its weight within the layer, summed over the states that play it.</summary>
    public float Weight => raw.weight;
}

/// <summary>The unit of a seek's position.</summary>
public enum SeekUnit
{
    /// <summary>Seconds from the start. A looping clip wraps round, and another stops at its end.</summary>
    Time = (int)KN_SEEK_TIME,
    /// <summary>Lengths of the whole timeline.</summary>
    NormalizedTime = (int)KN_SEEK_NORMALIZED_TIME,
    /// <summary>A whole frame number: the point at which that frame begins to show.</summary>
    Frame = (int)KN_SEEK_FRAME,
}
