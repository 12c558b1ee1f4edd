namespace Kineo;

/// <summary>How one sprite layer is drawn. The default is as the art is. To change a part, read it and use <c>with</c>.</summary>
public readonly record struct LayerStyle
{
    // Zeros stand for visible and white, so that `default` means the defaults.
    private readonly bool isHidden;
    private readonly Vector4? tint;

    /// <summary>Whether it is drawn. A hidden layer stays in step, and keeps its hitboxes.</summary>
    public bool IsVisible { get => !isHidden; init => isHidden = !value; }

    /// <summary>A higher one is drawn later. The document's <c>orders</c> take its place where they apply.</summary>
    public int Order { get; init; }

    /// <summary>How far it is moved. This is mirrored with the sprite.</summary>
    public Vector2 Offset { get; init; }

    /// <summary>A slice of the layer that it follows, on whose point its pivot is put; or no name.</summary>
    public Name Slice { get; init; }

    /// <summary>What multiplies its colours. The alpha is its opacity.</summary>
    public Vector4 Tint { get => tint ?? Vector4.One; init => tint = value == Vector4.One ? null : value; }

    /// <summary>How it is laid over what has been drawn.</summary>
    public BlendMode Blend { get; init; }

    internal LayerStyle(KnLayerStyle style)
    {
        IsVisible = (style.flags & KN_LAYER_STYLE_VISIBLE) != 0;
        Order = style.order;
        Offset = style.offset.Managed;
        Slice = new Name(style.slice);
        Tint = style.tint.Managed;
        Blend = (BlendMode)style.blend;
    }

    internal KnLayerStyle Raw => new()
    {
        flags = Flag(IsVisible, KN_LAYER_STYLE_VISIBLE),
        order = Order,
        offset = Offset,
        slice = Slice.Hash,
        tint = Tint,
        blend = (uint)Blend,
    };
}
