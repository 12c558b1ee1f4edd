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

    /// <summary>Draws one sprite, as from <see cref="World.GetSprites"/>, for a character at <paramref name="position"/>.</summary>
    public static void Draw(this SpriteBatch batch, in Sprite sprite, Vector2 position, in DrawOptions options = default)
    {
        if (sprite.Source.Width == 0 || sprite.Source.Height == 0)
        {
            return;
        }
        var textures = SheetTextures.For(batch.GraphicsDevice);
        var texture = textures.Get(sprite.Sheet, sprite.Page) ?? options.Texture
            ?? throw new InvalidOperationException("The clip is a grid with no image. Give its texture in DrawOptions.Texture.");
        var mirror = new Vector2(
            (options.Effects & SpriteEffects.FlipHorizontally) != 0 ? -1 : 1,
            (options.Effects & SpriteEffects.FlipVertically) != 0 ? -1 : 1);
        var quad = SpriteQuad.Of(sprite, position.ToNumerics(), options.Rotation, (options.Scale * mirror).ToNumerics(), options.SnapToPixels);
        var colors = SpriteColors.Of(sprite, options.Color.ToVector4().ToNumerics());
        var (depth, step) = Depths(batch, sprite, options);
        if (sprite.Blend == BlendMode.Replace)
        {
            Draw(batch, textures.White, quad, Vector4.UnitW, depth);
        }
        Draw(batch, texture, quad, colors.Body, depth + step / 3);
        if (sprite.Flash.W > 0)
        {
            Draw(batch, textures.Silhouette(texture, sprite.Sheet, sprite.Page), quad, colors.Flash, depth + step * 2 / 3);
        }
    }

    /// <summary>
    /// A batch that sorts does not keep the order of equal depths, and would put a flash behind its sprite or a layer behind the
    /// next. So with no step of the game's own, each gets the least that tells them apart, within 0 and 1.
    /// </summary>
    private static (float Depth, float Step) Depths(SpriteBatch batch, in Sprite sprite, in DrawOptions options)
    {
        var (depth, step) = (options.LayerDepth, options.LayerDepthStep);
        bool needsOrder = sprite.Count > 1 || sprite.Flash.W > 0 || sprite.Blend == BlendMode.Replace;
        var sort = step == 0 && needsOrder && HasSortMode ? SortMode(batch) : SpriteSortMode.Deferred;
        if (sort is SpriteSortMode.BackToFront or SpriteSortMode.FrontToBack)
        {
            float room = sprite.Count * LeastStep, nearest = Math.Min(depth, Math.Max(depth, 1) - room);
            (depth, step) = sort == SpriteSortMode.BackToFront ? (nearest + room, -LeastStep) : (nearest, LeastStep);
        }
        return (depth + sprite.Index * step, step);
    }

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = SortModeField)]
    private static extern ref SpriteSortMode SortMode(SpriteBatch batch);

    private static void Draw(SpriteBatch batch, Texture2D texture, in SpriteQuad quad, Vector4 color, float depth)
    {
        var source = new Rectangle(quad.Source.X, quad.Source.Y, quad.Source.Width, quad.Source.Height);
        var effects = ((quad.Flips & Flips.X) != 0 ? SpriteEffects.FlipHorizontally : SpriteEffects.None)
            | ((quad.Flips & Flips.Y) != 0 ? SpriteEffects.FlipVertically : SpriteEffects.None);
        batch.Draw(texture, quad.Position, source, new Color(color), quad.Rotation, quad.Origin, quad.Scale, effects, depth);
    }
}
