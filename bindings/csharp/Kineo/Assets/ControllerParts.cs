using System.Diagnostics.CodeAnalysis;

namespace Kineo;

/// <summary>The type of a parameter.</summary>
public enum ParameterKind
{
    /// <summary>A number.</summary>
    Number = (int)KN_PARAMETER_NUMBER,
    /// <summary>A pair of numbers.</summary>
    Vector2 = (int)KN_PARAMETER_VEC2,
    /// <summary>True or false.</summary>
    Bool = (int)KN_PARAMETER_BOOL,
    /// <summary>A string, as its name.</summary>
    [SuppressMessage("Naming", "CA1720", Justification = "It names a type, as in C and in documents.")]
    String = (int)KN_PARAMETER_STRING,
    /// <summary>A trigger.</summary>
    Trigger = (int)KN_PARAMETER_TRIGGER,
}

/// <summary>A parameter, as it is declared.</summary>
public readonly struct ParameterDeclaration
{
    private readonly KnParameterInfo raw;

    internal ParameterDeclaration(KnParameterInfo raw) => this.raw = raw;

    /// <summary>Its name.</summary>
    public Name Name => new(raw.name);

    /// <summary>Its type.</summary>
    public ParameterKind Kind => (ParameterKind)raw.kind;

    /// <summary>The value at the start; false for a trigger.</summary>
    public Value Default => new(raw.default_value);

    /// <summary>Seconds in which it closes 63 % of the gap to its target; 0 for at once.</summary>
    public double Damp => raw.damp;

    /// <summary>Seconds for which a trigger stays live.</summary>
    public double Buffer => raw.buffer;
}

/// <summary>A layer, as an animator starts with it.</summary>
public readonly struct LayerInfo
{
    private readonly KnLayerInfo raw;

    internal LayerInfo(KnLayerInfo raw) => this.raw = raw;

    /// <summary>Its name.</summary>
    public Name Name => new(raw.name);

    /// <summary>The first state or machine, or no name for a layer that plays clips directly.</summary>
    public Name Initial => new(raw.initial);

    /// <summary>Its weight, or 1 where an expression gives that.</summary>
    public float Weight => raw.weight;

    /// <summary>Whether it starts switched on.</summary>
    public bool IsEnabled => (raw.flags & KN_LAYER_INFO_ENABLED) != 0;

    /// <summary>Whether it adds to the layers below.</summary>
    public bool IsAdditive => (raw.flags & KN_LAYER_INFO_ADDITIVE) != 0;

    /// <summary>Whether it moves some joints only.</summary>
    public bool IsMasked => (raw.flags & KN_LAYER_INFO_MASKED) != 0;
}

/// <summary>A state, or a nested machine.</summary>
public readonly struct StateInfo
{
    private readonly KnStateInfo raw;

    internal StateInfo(KnStateInfo raw) => this.raw = raw;

    /// <summary>Its name.</summary>
    public Name Name => new(raw.name);

    /// <summary>The machine that holds it, if any.</summary>
    public Name Parent => new(raw.parent);

    /// <summary>The clip that it plays, or no name if it can play several or plays nothing.</summary>
    public Name Clip => new(raw.clip);

    /// <summary>Where it goes when it has finished, if anywhere.</summary>
    public Name Then => new(raw.then);

    /// <summary>What it takes to interrupt it while it is locked.</summary>
    public int Priority => raw.priority;

    /// <summary>Whether it is a nested machine.</summary>
    public bool IsMachine => (raw.flags & KN_STATE_INFO_MACHINE) != 0;

    /// <summary>Whether it loops.</summary>
    public bool IsLooping => (raw.flags & KN_STATE_INFO_LOOPING) != 0;

    /// <summary>Whether it is locked until it has finished.</summary>
    public bool HasLock => (raw.flags & KN_STATE_INFO_LOCK) != 0;
}

/// <summary>One of the host's values that a controller declares or animates.</summary>
public readonly struct PropertyDeclaration
{
    private readonly KnPropertyInfo raw;

    internal PropertyDeclaration(KnPropertyInfo raw) => this.raw = raw;

    /// <summary>Its path.</summary>
    public Name Path => new(raw.path);

    /// <summary>Its type.</summary>
    public ValueKind Kind => (ValueKind)raw.kind;

    /// <summary>Its default, which is of <see cref="ValueKind.None"/> if it has none.</summary>
    public Value Default => new(raw.default_value);
}

/// <summary>What a directional state shows in one facing.</summary>
public readonly struct FacingClip
{
    private readonly KnFacingClip raw;

    internal FacingClip(KnFacingClip raw) => this.raw = raw;

    /// <summary>The name that the state asks for, such as <c>walk</c>.</summary>
    public Name Name => new(raw.name);

    /// <summary>The facing.</summary>
    public Facing Facing => (Facing)raw.facing;

    /// <summary>The clip that plays, such as <c>walk_right</c>.</summary>
    public Name Clip => new(raw.clip);

    /// <summary>Whether it is mirrored.</summary>
    public bool IsMirrored => (raw.flags & KN_SPRITE_FLIP_X) != 0;
}
