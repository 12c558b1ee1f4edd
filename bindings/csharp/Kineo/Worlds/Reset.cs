namespace Kineo;

/// <summary>What kind of thing a load or a reload could not keep.</summary>
public enum ResetKind
{
    /// <summary>The named parameter is gone, or has another type and is at its default.</summary>
    Parameter = (int)KN_RESET_PARAMETER,
    /// <summary>The named layer is gone.</summary>
    Layer = (int)KN_RESET_LAYER,
    /// <summary>The named state is gone, and its layer has started again.</summary>
    State = (int)KN_RESET_STATE,
    /// <summary>The named clip is gone: one that was playing, or one that the host had added.</summary>
    Clip = (int)KN_RESET_CLIP,
    /// <summary>A fade was cut short, because a clip or the skeleton that it showed is gone.</summary>
    Fade = (int)KN_RESET_FADE,
    /// <summary>The clips of the named controller could not be swapped in again.</summary>
    ClipSet = (int)KN_RESET_CLIP_SET,
    /// <summary>The named IK chain, leg or joint is gone, and with it its target, ground or override.</summary>
    Adjustment = (int)KN_RESET_ADJUSTMENT,
    /// <summary>The named equipment could not be put on again.</summary>
    Equipment = (int)KN_RESET_EQUIPMENT,
}

/// <summary>Something that an animator had, and that its controller no longer has a place for.</summary>
public readonly struct Reset
{
    private readonly KnReset raw;

    internal Reset(KnReset raw) => this.raw = raw;

    /// <summary>The animator.</summary>
    public Animator Animator => new(raw.animator);

    /// <summary>What kind of thing it was.</summary>
    public ResetKind Kind => (ResetKind)raw.kind;

    /// <summary>Its name, if it had one.</summary>
    public Name Name => new(raw.name);

    /// <summary>The layer that it was on, if any.</summary>
    public Name Layer => new(raw.layer);
}
