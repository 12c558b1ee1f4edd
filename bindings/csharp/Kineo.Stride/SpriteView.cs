using Kineo.Engines;
using Stride.Core.Mathematics;
using Stride.Engine;
using Stride.Rendering.Sprites;
using ImageOrientation = Stride.Graphics.ImageOrientation;
using StrideSprite = Stride.Graphics.Sprite;

namespace Kineo.Stride;

/// <summary>Shows one of an animator's sprites in a component.</summary>
internal sealed class SpriteView : IDisposable
{
    /// <summary>A component cannot turn its sprite, and turning its entity would turn the children and the physics too.</summary>
    private const string TurnedName = "Kineo turned sprite";

    private readonly SpriteComponent component;
    private readonly SpriteDriver upright = new(), turned = new();
    private readonly StrideSprite shown = new();
    private readonly CoveredFrame covered = new();
    private SpriteComponent? child;

    public SpriteView(SpriteComponent component) => (this.component, component.SpriteProvider, component.PremultipliedAlpha) = (component, upright, true);

    public void Hide() => upright.Shown = turned.Shown = null;

    public void Show(in Sprite sprite, PageTextures pages, float pixelsPerUnit)
    {
        var quad = SpriteQuad.Of(sprite, default, 0, System.Numerics.Vector2.One);
        if (quad.Source.Width == 0 || quad.Source.Height == 0 || quad.Scale.X == 0 || quad.Scale.Y == 0)
        {
            return;
        }
        var page = pages.Get(sprite.Sheet, sprite.Page, quad.Flips);
        var (texture, region, tint) = (page.Texture, quad.OnMirroredPage(page.Size).Source, sprite.Tint);
        if (sprite.Flash.W > 0)
        {
            texture = covered.Draw(pages, page, region, tint, sprite.Flash);
            (region.X, region.Y, tint.X, tint.Y, tint.Z) = (0, 0, 1, 1, 1);
        }
        shown.Texture = texture;
        shown.Region = new RectangleF(region.X, region.Y, region.Width, region.Height);
        shown.Orientation = sprite.IsRotated ? ImageOrientation.Rotated90 : ImageOrientation.AsIs;
        shown.Center = new Vector2(quad.Origin.X, quad.Origin.Y);
        shown.PixelsPerUnit = new Vector2(pixelsPerUnit / quad.Scale.X, pixelsPerUnit / quad.Scale.Y);
        // Stride's additive blend would multiply by the alpha again. A premultiplied colour with no alpha adds its light.
        component.BlendMode = sprite.Blend == BlendMode.Replace ? SpriteBlend.None : SpriteBlend.AlphaBlend;
        component.Color = new Color4(
            Pixels.Premultiplied(tint.X, tint.W, pages.IsSrgb),
            Pixels.Premultiplied(tint.Y, tint.W, pages.IsSrgb),
            Pixels.Premultiplied(tint.Z, tint.W, pages.IsSrgb),
            sprite.Blend == BlendMode.Additive ? 0 : tint.W);
        if (sprite.Angle == 0)
        {
            upright.Shown = shown;
        }
        else
        {
            ShowTurned(sprite.Angle);
        }
    }

    public void Dispose()
    {
        Hide();
        covered.Dispose();
    }

    private void ShowTurned(float clockwise)
    {
        child ??= FindOrAddChild();
        // A billboard goes by its own entity's turn alone.
        float above = component.SpriteType == SpriteType.Billboard ? component.Entity.Transform.RotationEulerXYZ.Z : 0;
        child.Entity.Transform.Rotation = Quaternion.RotationZ(above - clockwise);
        (child.Enabled, child.Color, child.Intensity, child.BlendMode) = (component.Enabled, component.Color, component.Intensity, component.BlendMode);
        (child.SpriteType, child.Sampler, child.Swizzle) = (component.SpriteType, component.Sampler, component.Swizzle);
        (child.IgnoreDepth, child.IsAlphaCutoff, child.RenderGroup) = (component.IgnoreDepth, component.IsAlphaCutoff, component.RenderGroup);
        turned.Shown = shown;
    }

    private SpriteComponent FindOrAddChild()
    {
        if (component.Entity.GetChildren().FirstOrDefault(entity => entity.Name == TurnedName) is not { } entity)
        {
            component.Entity.AddChild(entity = new Entity(TurnedName));
        }
        var found = entity.GetOrCreate<SpriteComponent>();
        found.SpriteProvider = turned;
        return found;
    }
}
