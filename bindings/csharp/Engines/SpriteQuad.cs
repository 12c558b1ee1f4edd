using System.Drawing;
#pragma warning disable IDE0005 // The adapters, whose engines have vectors of their own, do not import this globally.
using System.Numerics;
#pragma warning restore IDE0005

namespace Kineo.Engines;

/// <summary>
/// A sprite in the terms of a sprite batch: a rectangle of the page is mirrored within itself, then scaled and turned about an
/// origin, which is put at a position. The scale is never negative, since a batch would cull that.
/// </summary>
internal readonly record struct SpriteQuad
{
    /// <summary>The rectangle that it covers on the page.</summary>
    public Rectangle Source { get; private init; }

    /// <summary>How the pixels are mirrored within that rectangle, along the page's own axes.</summary>
    public Flips Flips { get; private init; }

    /// <summary>The point that goes at the position, in the page's pixels from the rectangle's top left corner.</summary>
    public Vector2 Origin { get; private init; }

    /// <summary>The scale along the page's axes.</summary>
    public Vector2 Scale { get; private init; }

    /// <summary>The turn, clockwise on the screen, in radians.</summary>
    public float Rotation { get; private init; }

    /// <summary>Where the origin goes.</summary>
    public Vector2 Position { get; private init; }

    /// <summary>Places a sprite.</summary>
    /// <param name="sprite">The sprite.</param>
    /// <param name="position">The character's position.</param>
    /// <param name="rotation">A turn about that, clockwise, in radians.</param>
    /// <param name="scale">A scale about that. A negative one mirrors.</param>
    /// <param name="snap">Whether to move it so that the canvas starts on a whole pixel, even where the pivot is on a half.</param>
    public static SpriteQuad Of(in Sprite sprite, Vector2 position, float rotation, Vector2 scale, bool snap = false) => Of(
        (sprite.Source, sprite.Pivot - sprite.Offset, sprite.Flips, sprite.IsRotated),
        snap ? Snapped(position, sprite.Pivot * scale) : position,
        rotation + (scale.X * scale.Y < 0 ? -sprite.Angle : sprite.Angle),
        scale * sprite.Scale);

    /// <summary>Places a still picture, as it does a sprite.</summary>
    public static SpriteQuad Of(in SpriteRegion region, Vector2 position, float rotation, Vector2 scale, bool snap = false) => Of(
        (region.Source, region.Pivot - region.Offset, Flips.None, region.IsRotated), snap ? Snapped(position, region.Pivot * scale) : position, rotation, scale);

    private static Vector2 Snapped(Vector2 position, Vector2 pivot) =>
        new Vector2(MathF.Floor(position.X - pivot.X + 0.5f), MathF.Floor(position.Y - pivot.Y + 0.5f)) + pivot;

    private static SpriteQuad Of((Rectangle Source, Vector2 Origin, Flips Flips, bool IsRotated) art, Vector2 position, float rotation, Vector2 scale)
    {
        var (source, origin) = (art.Source, art.Origin);
        bool flipX = ((art.Flips & Flips.X) != 0) ^ (scale.X < 0);
        bool flipY = ((art.Flips & Flips.Y) != 0) ^ (scale.Y < 0);
        origin = new Vector2(scale.X < 0 ? source.Width - origin.X : origin.X, scale.Y < 0 ? source.Height - origin.Y : origin.Y);
        scale = Vector2.Abs(scale);
        if (art.IsRotated)
        {
            // The page's x runs up the sprite, and its y to the right.
            origin = new Vector2(source.Height - origin.Y, origin.X);
            (source.Width, source.Height) = (source.Height, source.Width);
            (scale.X, scale.Y) = (scale.Y, scale.X);
            (flipX, flipY) = (flipY, flipX);
            rotation -= MathF.PI / 2;
        }
        var flips = (flipX ? Flips.X : Flips.None) | (flipY ? Flips.Y : Flips.None);
        return new SpriteQuad { Source = source, Flips = flips, Origin = origin, Scale = scale, Rotation = rotation, Position = position };
    }

    /// <summary>
    /// The same picture with no flips, on a copy of the page that has been mirrored by <see cref="Flips"/>. It is for an engine
    /// that cannot flip.
    /// </summary>
    public SpriteQuad OnMirroredPage(SheetPage page) => this with
    {
        Flips = Flips.None,
        Source = Source with
        {
            X = (Flips & Flips.X) != 0 ? page.Width - Source.Right : Source.X,
            Y = (Flips & Flips.Y) != 0 ? page.Height - Source.Bottom : Source.Y,
        },
    };
}
