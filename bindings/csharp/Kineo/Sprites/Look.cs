namespace Kineo;

/// <summary>A way to face on the screen, clockwise from the right.</summary>
public enum Facing
{
    /// <summary>Right.</summary>
    Right = (int)KN_FACING_RIGHT,
    /// <summary>Down and right.</summary>
    DownRight = (int)KN_FACING_DOWN_RIGHT,
    /// <summary>Down.</summary>
    Down = (int)KN_FACING_DOWN,
    /// <summary>Down and left.</summary>
    DownLeft = (int)KN_FACING_DOWN_LEFT,
    /// <summary>Left.</summary>
    Left = (int)KN_FACING_LEFT,
    /// <summary>Up and left.</summary>
    UpLeft = (int)KN_FACING_UP_LEFT,
    /// <summary>Up.</summary>
    Up = (int)KN_FACING_UP,
    /// <summary>Up and right.</summary>
    UpRight = (int)KN_FACING_UP_RIGHT,
}

/// <summary>How one sprite layer is drawn. Read it, change it with <c>with</c>, and set it.</summary>
public readonly record struct LayerStyle
{
    /// <summary>Whether it is drawn. A hidden layer stays in step, and keeps its hitboxes.</summary>
    public bool IsVisible { get; init; }

    /// <summary>A higher one is drawn later. The document's <c>orders</c> take its place where they apply.</summary>
    public int Order { get; init; }

    /// <summary>How far it is moved. This is mirrored with the sprite.</summary>
    public Vector2 Offset { get; init; }

    /// <summary>A slice of the layer that it follows, on whose point its pivot is put; or no name.</summary>
    public Name Slice { get; init; }

    /// <summary>What multiplies its colours. The alpha is its opacity.</summary>
    public Vector4 Tint { get; init; }

    /// <summary>How it is laid over what has been drawn.</summary>
    public BlendMode Blend { get; init; }

    internal static LayerStyle From(in KnLayerStyle style) => new()
    {
        IsVisible = (style.flags & KN_LAYER_STYLE_VISIBLE) != 0,
        Order = style.order,
        Offset = style.offset.Managed,
        Slice = new Name(style.slice),
        Tint = style.tint.Managed,
        Blend = (BlendMode)style.blend,
    };

    internal KnLayerStyle ToNative() => new()
    {
        flags = Flag(IsVisible, KN_LAYER_STYLE_VISIBLE),
        order = Order,
        offset = Offset,
        slice = Slice.Hash,
        tint = Tint,
        blend = (uint)Blend,
    };
}

/// <summary>What to add to the camera.</summary>
public readonly struct Shake
{
    private readonly KnShake raw;

    internal Shake(KnShake raw) => this.raw = raw;

    /// <summary>The move.</summary>
    public Vector2 Offset => raw.offset.Managed;

    /// <summary>The turn, in radians.</summary>
    public float Angle => raw.angle;

    /// <summary>From 0 to 1. The shake grows with its square.</summary>
    public float Trauma => raw.trauma;
}
