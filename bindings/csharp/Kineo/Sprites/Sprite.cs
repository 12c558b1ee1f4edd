using System.Drawing;

namespace Kineo;

/// <summary>
/// One rectangle to draw, in pixels with y down. Its top left corner goes at <c>position + (Offset - Pivot) * Scale</c>.
/// </summary>
public readonly struct Sprite
{
    private readonly KnSprite raw;

    internal Sprite(KnSprite raw) => this.raw = raw;

    /// <summary>Its animator.</summary>
    public Animator Animator => new(raw.animator);

    /// <summary>The animator's user data.</summary>
    public ulong UserData => raw.user_data;

    /// <summary>The layer, split layer or equipment slot.</summary>
    public Name Layer => new(raw.layer);

    /// <summary>Its sheet.</summary>
    public Sheet Sheet => new(raw.sheet.id);

    /// <summary>The index of its page.</summary>
    public int Page => (int)raw.page;

    /// <summary>Where it is on the page. The size is that before rotation, and 0 for a blank frame.</summary>
    public Rectangle Source => raw.source.Managed;

    /// <summary>Whether it is turned 90° clockwise on the page. Turn it back, then flip.</summary>
    public bool IsRotated => (raw.flags & KN_SPRITE_ROTATED) != 0;

    /// <summary>How its pixels are mirrored. The offset and the pivot are mirrored already.</summary>
    public Flips Flips => (Flips)(raw.flags & (KN_SPRITE_FLIP_X | KN_SPRITE_FLIP_Y));

    /// <summary>Where the trimmed pixels are on the frame's canvas.</summary>
    public Vector2 Offset => raw.offset.Managed;

    /// <summary>The point of the canvas that goes at the character's position.</summary>
    public Vector2 Pivot => raw.pivot.Managed;

    /// <summary>The squash, about the pivot.</summary>
    public Vector2 Scale => raw.scale.Managed;

    /// <summary>What multiplies its colours. The alpha is its opacity.</summary>
    public Vector4 Tint => raw.tint.Managed;

    /// <summary>A colour, and in the alpha how far it replaces the tinted one.</summary>
    public Vector4 Flash => raw.flash.Managed;

    /// <summary>How it is laid over what has been drawn.</summary>
    public BlendMode Blend => (BlendMode)raw.blend;

    /// <summary>The animator's sort depth.</summary>
    public float Depth => raw.depth;

    /// <summary>Its layer's order.</summary>
    public int Order => raw.order;

    /// <summary>The index of the frame in its clip.</summary>
    public int Frame => (int)raw.frame;

    /// <summary>Its place among its animator's sprites, from the back.</summary>
    public int Index => (int)raw.index;

    /// <summary>How many sprites its animator has.</summary>
    public int Count => (int)raw.count;
}

/// <summary>How a sprite is laid over what has been drawn.</summary>
public enum BlendMode
{
    /// <summary>It covers as much as its alpha says.</summary>
    Alpha = (int)KN_BLEND_ALPHA,
    /// <summary>Its light is added.</summary>
    Additive = (int)KN_BLEND_ADDITIVE,
    /// <summary>Its pixels replace those below.</summary>
    Replace = (int)KN_BLEND_REPLACE,
}

/// <summary>How a sprite is mirrored.</summary>
[Flags]
public enum Flips
{
    /// <summary>Not at all.</summary>
    None = 0,
    /// <summary>Left to right.</summary>
    X = (int)KN_SPRITE_FLIP_X,
    /// <summary>Upside down.</summary>
    Y = (int)KN_SPRITE_FLIP_Y,
}

/// <summary>
/// A slice of the frame on show: a hitbox or an attachment point. It is in pixels from the character's position, mirrored with
/// the sprite, and not squashed.
/// </summary>
public readonly struct Hitbox
{
    private readonly KnHitbox raw;

    internal Hitbox(KnHitbox raw) => this.raw = raw;

    /// <summary>Its animator.</summary>
    public Animator Animator => new(raw.animator);

    /// <summary>The animator's user data.</summary>
    public ulong UserData => raw.user_data;

    /// <summary>Its name.</summary>
    public Name Name => new(raw.name);

    /// <summary>The layer or equipment slot whose frame has it.</summary>
    public Name Layer => new(raw.layer);

    /// <summary>The text of the slice's user data, if any.</summary>
    public Name Text => new(raw.text);

    /// <summary>Where it is.</summary>
    public RectangleF Rect => raw.rect.Managed;

    /// <summary>The point that it marks: its own pivot, or else its middle.</summary>
    public Vector2 Point => raw.point.Managed;

    /// <summary>The centre of a 9-patch.</summary>
    public RectangleF? Center => (raw.flags & KN_HITBOX_NINE_PATCH) != 0 ? raw.center.Managed : null;
}
