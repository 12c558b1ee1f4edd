using Kineo.Building;
using Kineo.Stride;
using Stride.Core.Mathematics;
using Stride.Engine;
using Stride.Graphics;
using Stride.Rendering.Sprites;

namespace Kineo.Tests;

/// <summary>In a real Stride scene, sprite components are given what Stride needs to draw each frame.</summary>
internal static class SpriteTests
{
    [Test]
    public static void ASpriteComponentShowsTheFrame()
    {
        using var stage = new StrideStage(needsDevice: true);
        using var controller = Fixtures.TrimmedSheet();
        var (component, script) = (new SpriteComponent(), new AnimatorScript { Controller = controller, PixelsPerUnit = 10 });
        stage.Add(new Entity { component, script });
        stage.Run(1);
        Check.That(component.CurrentSprite is null);
        script.Animator.Play("plain");
        stage.Run(1);
        var (sprite, unflipped) = (component.CurrentSprite!, component.CurrentSprite!.Texture);
        Check.Equal((sprite.Region, sprite.Center, sprite.Size), (new RectangleF(0, 0, 3, 2), new Vector2(2, 3), new Vector2(0.3f, 0.2f)));
        script.Animator.Play("turned");
        script.Animator.SetFlips(Flips.Y);
        stage.Run(1);
        Check.Equal((sprite.Region, sprite.Center, sprite.Size), (new RectangleF(0, 0, 2, 3), new Vector2(3, 2), new Vector2(0.3f, 0.2f)));
        Check.That(sprite.Orientation == ImageOrientation.Rotated90 && sprite.Texture != unflipped && sprite.Texture.Width == 5);
    }

    [Test]
    public static void AFilledSpriteHasATextureOfItsOwnUntilTheFillIsTakenOff()
    {
        using var stage = new StrideStage(needsDevice: true);
        using var controller = Fixtures.TrimmedSheet();
        var (component, script) = (new SpriteComponent(), new AnimatorScript { Controller = controller });
        stage.Add(new Entity { component, script });
        stage.Run(1);
        script.Animator.Play("plain");
        script.Animator.SetFill(new System.Numerics.Vector4(0, 1, 0, 1));
        stage.Run(2);
        var filled = component.CurrentSprite.Texture;
        Check.Equal((filled.Width, filled.Height, filled.IsDisposed), (3, 2, false));
        script.Animator.SetFill(default);
        stage.Run(1);
        Check.Equal(component.CurrentSprite.Texture.Width, 5);
        script.Animator.Flash(duration: 7);
        Check.AllocatesNothing(() => stage.System.Update(StrideStage.Frame));
        Check.Equal(component.CurrentSprite.Texture, filled);
        script.Entity.Scene = null;
        Check.That(filled.IsDisposed);
    }

    [Test]
    public static void AChildShowsTheLayerOfItsName()
    {
        using var stage = new StrideStage(needsDevice: true);
        var (weapon, script) = (new SpriteComponent(), new AnimatorScript { ControllerPath = Fixtures.Sample("topdown.toml") });
        var entity = new Entity { new SpriteComponent(), script };
        entity.AddChild(new Entity("weapon") { weapon });
        stage.Add(entity);
        stage.Run(1);
        Check.That(weapon.CurrentSprite.Texture != entity.Get<SpriteComponent>().CurrentSprite.Texture);
        script.Animator.Unequip("weapon");
        stage.Run(1);
        Check.That(weapon.CurrentSprite is null);
    }

    [Test]
    public static void ATintIsPremultipliedInTheSpaceThatStrideBlendsIn()
    {
        foreach (var (space, half) in new[] { (ColorSpace.Gamma, 0.5f), (ColorSpace.Linear, 0.7354f) })
        {
            using var stage = new StrideStage(needsDevice: true, space);
            var (component, script) = (new SpriteComponent(), new AnimatorScript { ControllerPath = Fixtures.Sample("hero.toml") });
            stage.Add(new Entity { component, script });
            script.Animator.SetTint(new Color4(1, 0, 1, 0.5f));
            foreach (var (blend, alpha) in new[] { (BlendMode.Alpha, 0.5f), (BlendMode.Additive, 0) })
            {
                script.Animator.SetLayerStyle(default, new LayerStyle { Blend = blend });
                stage.Run(2);
                Check.Close(component.Color, new Color4(half, 0, half, alpha), 1e-4);
                Check.That(component is { BlendMode: SpriteBlend.AlphaBlend, PremultipliedAlpha: true });
            }
        }
    }

    [Test]
    public static void ATurnedSpriteIsShownByAChildAndItsEntityStaysUpright()
    {
        using var stage = new StrideStage(needsDevice: true);
        var (component, script) = (new SpriteComponent { Sampler = SpriteSampler.PointClamp }, new AnimatorScript { ControllerPath = Fixtures.Sample("hero.toml") });
        var entity = new Entity { component, script };
        stage.Add(entity);
        for (int visit = 0; visit < 2; visit++)
        {
            script.Animator.SetAngle(MathUtil.PiOverTwo);
            stage.Run(2);
            var child = entity.GetChildren().Single().Get<SpriteComponent>();
            child.Entity.Transform.UpdateWorldMatrix();
            // Clockwise, so what was above the position is now to its right.
            Check.Close(Vector3.TransformCoordinate(Vector3.UnitY, child.Entity.Transform.WorldMatrix), Vector3.UnitX);
            Check.That(component.CurrentSprite is null && child is { CurrentSprite: not null, Sampler: SpriteSampler.PointClamp } && entity.Transform.Rotation.IsIdentity);
            script.Animator.SetAngle(0);
            stage.Run(1);
            Check.That(component.CurrentSprite is not null && child.CurrentSprite is null);
            entity.Scene = null;
            stage.Add(entity);
        }
    }

    [Test]
    public static void ASpritesMotionMovesItsEntity()
    {
        using var stage = new StrideStage(needsDevice: true);
        var files = new Dictionary<string, byte[]> { ["a.png"] = Fixtures.Png(1, 1, [255, 0, 0, 255]) };
        using var controller = new ControllerBuilder("a.png").Clip("a", clip => clip.Motion(new Vector2(20, -10))).State("a", state => state.Loop(false))
            .Build("a.json", new LoadOptions { Files = files });
        var script = new AnimatorScript { Controller = controller, PixelsPerUnit = 10 };
        stage.Add(new Entity { new SpriteComponent(), script });
        stage.Run(120);
        Check.Close(script.Entity.Transform.Position, new Vector3(2, 1, 0), 1e-3);
    }
}
