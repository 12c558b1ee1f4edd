using Kineo.Engines;
using Stride.Core.Mathematics;
using Stride.Engine;
using Stride.Graphics;
using Stride.Rendering.Sprites;
using StrideSprite = Stride.Graphics.Sprite;

namespace Kineo.Stride;

/// <summary>Shows one of an animator's sprites in a component.</summary>
internal sealed class SpriteDriver : ISpriteProvider
{
    private readonly SpriteComponent component;
    private readonly StrideSprite shown = new();
    private bool isShowing;

    public SpriteDriver(SpriteComponent component)
    {
        this.component = component;
        component.SpriteProvider = this;
        component.PremultipliedAlpha = true;
    }

    public int SpritesCount => 1;

    public StrideSprite? GetSprite() => isShowing ? shown : null;

    public void Hide() => isShowing = false;

    public void Show(in Sprite sprite, AnimatorSystem system, float pixelsPerUnit)
    {
        var quad = SpriteQuad.Of(sprite, default, 0, System.Numerics.Vector2.One);
        isShowing = quad.Source.Width > 0 && quad.Source.Height > 0 && quad.Scale.X > 0 && quad.Scale.Y > 0;
        if (!isShowing)
        {
            return;
        }
        var (texture, size) = system.TextureOf(sprite.Sheet, sprite.Page, quad.Flips);
        var region = quad.OnMirroredPage(size).Source;
        var tint = sprite.Tint;
        if (sprite.Flash.W > 0)
        {
            texture = system.Covered.Get(sprite, quad.Flips, region, texture);
            (region.X, region.Y, tint.X, tint.Y, tint.Z) = (0, 0, 1, 1, 1);
        }
        shown.Texture = texture;
        shown.Region = new RectangleF(region.X, region.Y, region.Width, region.Height);
        shown.Orientation = sprite.IsRotated ? ImageOrientation.Rotated90 : ImageOrientation.AsIs;
        shown.Center = new Vector2(quad.Origin.X, quad.Origin.Y);
        shown.PixelsPerUnit = new Vector2(pixelsPerUnit / quad.Scale.X, pixelsPerUnit / quad.Scale.Y);
        component.Color = new Color4(tint.X, tint.Y, tint.Z, tint.W);
        component.BlendMode = sprite.Blend switch
        {
            BlendMode.Additive => SpriteBlend.AdditiveBlend,
            BlendMode.Replace => SpriteBlend.None,
            _ => SpriteBlend.AlphaBlend,
        };
    }
}
