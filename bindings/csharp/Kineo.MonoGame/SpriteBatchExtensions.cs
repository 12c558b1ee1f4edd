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
        float step = options.LayerDepthStep, depth = options.LayerDepth + sprite.Index * step;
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

    private static void Draw(SpriteBatch batch, Texture2D texture, in SpriteQuad quad, Vector4 color, float depth)
    {
        var source = new Rectangle(quad.Source.X, quad.Source.Y, quad.Source.Width, quad.Source.Height);
        var effects = ((quad.Flips & Flips.X) != 0 ? SpriteEffects.FlipHorizontally : SpriteEffects.None)
            | ((quad.Flips & Flips.Y) != 0 ? SpriteEffects.FlipVertically : SpriteEffects.None);
        batch.Draw(texture, quad.Position, source, new Color(color), quad.Rotation, quad.Origin, quad.Scale, effects, depth);
    }
}
