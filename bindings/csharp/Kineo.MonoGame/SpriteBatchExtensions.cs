using System.Reflection;
using System.Runtime.CompilerServices;
using Kineo.Engines;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.MonoGame;

/// <summary>
/// Draws sprites in a batch that was begun with <see cref="BlendState.AlphaBlend"/>, the default. Flashes and every blend mode
/// work within that one batch.
/// </summary>
public static class SpriteBatchExtensions
{
    /// <summary>A third of it is still a float's step at a depth of 1.</summary>
    private const float LeastStep = 3f / (1 << 23);

    /// <summary>MonoGame has no property for a batch's sort mode, and a fork or another version may not have this field.</summary>
    private const string SortModeField = "_sortMode";

    private static readonly bool HasSortMode =
        typeof(SpriteBatch).GetField(SortModeField, BindingFlags.Instance | BindingFlags.NonPublic)?.FieldType == typeof(SpriteSortMode);

    [ThreadStatic]
    private static Sprite[]? buffer;

    /// <summary>Draws all of an animator's layers, with its pivot at <paramref name="position"/>.</summary>
    public static void Draw(this SpriteBatch batch, Animator animator, Vector2 position, in DrawOptions options = default)
    {
        buffer ??= [];
        foreach (ref readonly var sprite in animator.GetSprites(ref buffer))
        {
            batch.Draw(sprite, position, options);
        }
    }

    /// <summary>
    /// Draws one sprite, as from <see cref="World.GetSprites"/>, for a character at <paramref name="position"/>. One that was kept from
    /// before a reload is left out once its art has gone.
    /// </summary>
    public static void Draw(this SpriteBatch batch, in Sprite sprite, Vector2 position, in DrawOptions options = default)
    {
        bool flashes = sprite.Flash.W > 0, replaces = sprite.Blend == BlendMode.Replace;
        var sort = (flashes || replaces || sprite.Count > 1) && HasSortMode ? SortMode(batch) : SpriteSortMode.Deferred;
        var (textures, key) = (SheetTextures.For(batch.GraphicsDevice), new PageKey(sprite.Sheet, sprite.Page));
        // A batch that sorts by texture keeps a flash over its sprite only if that is on a later one.
        bool mayShare = sort != SpriteSortMode.Texture || !(flashes || replaces);
        var white = replaces ? textures.White : null;
        if (sprite.Source.Width == 0 || sprite.Source.Height == 0 || Find(textures, key, mayShare, options) is not { } place)
        {
            return;
        }
        var quad = SpriteQuad.Of(sprite, position.ToNumerics(), options.Rotation, ScaleOf(options), options.SnapToPixels);
        var colors = SpriteColors.Of(sprite, options.Color.ToVector4().ToNumerics());
        var (depth, step) = Depths(sort, sprite, options);
        if (replaces)
        {
            var size = new Vector2(quad.Source.Width, quad.Source.Height);
            var (texture, pixel) = place.Silhouette is null ? (white!, white!.Bounds) : (place.Texture, Placed.White);
            batch.Draw(texture, quad.Position, pixel, Color.Black, quad.Rotation, quad.Origin / size, quad.Scale * size, SpriteEffects.None, depth);
        }
        Draw(batch, place.Texture, place.Art, quad, colors.Body, depth + step / 3);
        if (flashes)
        {
            var texture = place.Silhouette is null ? textures.Silhouette(place.Texture, key) : place.Texture;
            Draw(batch, texture, place.Silhouette ?? default, quad, colors.Flash, depth + step * 2 / 3);
        }
    }

    /// <summary>Draws a still picture, as from <see cref="Controller.GetRegion"/>, with its pivot at <paramref name="position"/>.</summary>
    public static void Draw(this SpriteBatch batch, in SpriteRegion region, Vector2 position, in DrawOptions options = default)
    {
        var (textures, key) = (SheetTextures.For(batch.GraphicsDevice), new PageKey(region.Sheet, region.Page));
        if (region.Source.Width > 0 && region.Source.Height > 0 && Find(textures, key, mayShare: true, options) is { } place)
        {
            var quad = SpriteQuad.Of(region, position.ToNumerics(), options.Rotation, ScaleOf(options), options.SnapToPixels);
            Draw(batch, place.Texture, place.Art, quad, options.Color.ToVector4(), options.LayerDepth);
        }
    }

    private static Placed? Find(SheetTextures textures, PageKey key, bool mayShare, in DrawOptions options) =>
        textures.Find(key, mayShare) ?? (!key.Sheet.Exists ? null : new Placed(options.Texture
            ?? throw new InvalidOperationException("The clip is a grid with no image. Use Clip.SetImage, or give its texture in DrawOptions.Texture.")));

    private static System.Numerics.Vector2 ScaleOf(in DrawOptions options) => new(
        (options.Effects & SpriteEffects.FlipHorizontally) != 0 ? -options.Scale.X : options.Scale.X,
        (options.Effects & SpriteEffects.FlipVertically) != 0 ? -options.Scale.Y : options.Scale.Y);

    /// <summary>
    /// A batch that sorts does not keep the order of equal depths, and would put a flash behind its sprite or a layer behind the
    /// next. So with no step of the game's own, each gets the least that tells them apart, within 0 and 1.
    /// </summary>
    private static (float Depth, float Step) Depths(SpriteSortMode sort, in Sprite sprite, in DrawOptions options)
    {
        var (depth, step) = (options.LayerDepth, options.LayerDepthStep);
        if (step == 0 && sort is SpriteSortMode.BackToFront or SpriteSortMode.FrontToBack)
        {
            float room = sprite.Count * LeastStep, nearest = Math.Min(depth, Math.Max(depth, 1) - room);
            (depth, step) = sort == SpriteSortMode.BackToFront ? (nearest + room, -LeastStep) : (nearest, LeastStep);
        }
        return (depth + sprite.Index * step, step);
    }

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = SortModeField)]
    private static extern ref SpriteSortMode SortMode(SpriteBatch batch);

    private static void Draw(SpriteBatch batch, Texture2D texture, Point page, in SpriteQuad quad, Vector4 color, float depth)
    {
        var source = new Rectangle(page.X + quad.Source.X, page.Y + quad.Source.Y, quad.Source.Width, quad.Source.Height);
        var effects = ((quad.Flips & Flips.X) != 0 ? SpriteEffects.FlipHorizontally : SpriteEffects.None)
            | ((quad.Flips & Flips.Y) != 0 ? SpriteEffects.FlipVertically : SpriteEffects.None);
        batch.Draw(texture, quad.Position, source, new Color(color), quad.Rotation, quad.Origin, quad.Scale, effects, depth);
    }
}
