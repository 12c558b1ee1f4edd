using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.MonoGame;

/// <summary>How to draw an animator. The default is as the art is, at its own size.</summary>
public readonly record struct DrawOptions
{
    private readonly Color? color;
    private readonly Vector2? scale;

    /// <summary>A premultiplied colour that multiplies the result, as in <see cref="SpriteBatch"/>; white by default.</summary>
    public Color Color { get => color ?? Color.White; init => color = value; }

    /// <summary>A scale about the pivot; 1 by default. A negative one mirrors.</summary>
    public Vector2 Scale { get => scale ?? Vector2.One; init => scale = value; }

    /// <summary>A turn about the pivot, clockwise, in radians.</summary>
    public float Rotation { get; init; }

    /// <summary>Mirrors the picture about the pivot. <see cref="Animator.Flips"/> mirrors the hitboxes too.</summary>
    public SpriteEffects Effects { get; init; }

    /// <summary>Whether to keep the art's pixels on the screen's, for pixel art.</summary>
    public bool SnapToPixels { get; init; }

    /// <summary>The depth for a batch that sorts.</summary>
    public float LayerDepth { get; init; }

    /// <summary>
    /// What each further sprite of the animator adds to that depth: positive for <see cref="SpriteSortMode.FrontToBack"/> and
    /// negative for <see cref="SpriteSortMode.BackToFront"/>. By default it is just enough to keep them in order.
    /// </summary>
    public float LayerDepthStep { get; init; }

    /// <summary>The game's own texture, for grid clips that name no image.</summary>
    public Texture2D? Texture { get; init; }
}
