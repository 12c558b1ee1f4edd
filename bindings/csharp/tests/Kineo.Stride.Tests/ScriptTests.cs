using Kineo.Building;
using Kineo.Stride;
using Samples;
using Stride.Core.Mathematics;
using Stride.Engine;
using Stride.Graphics;
using Stride.Rendering;
using Stride.Rendering.Materials;

namespace Kineo.Tests;

/// <summary>In a real Stride scene, the script drives the entity's model, transform, sprites, lights and materials.</summary>
internal static class ScriptTests
{
    [Test]
    public static void TheSampleWalksByRootMotion()
    {
        using var stage = new StrideStage();
        using var model = ModelAsset.Load(Fixtures.Sample("mannequin.glb"));
        var (walker, script) = (new Walker(), new AnimatorScript { ControllerPath = Fixtures.Sample("mannequin.toml") });
        var component = new ModelComponent(new Model { Skeleton = Imported.Skeleton(model, 2, 1).Skeleton });
        var entity = new Entity { walker, component, script };
        entity.Transform.Rotation = Quaternion.RotationY(MathUtil.PiOverTwo);
        stage.Add(entity);
        stage.Run(120);
        var start = entity.Transform.Position;
        stage.Run(60);
        Check.Close(entity.Transform.Position - start, new Vector3(2.8f, 0, 0), 0.01);
        Check.That(walker.Steps >= 4);

        entity.Transform.UpdateWorldMatrix();
        component.Skeleton.NodeTransformations[0].LocalMatrix = entity.Transform.WorldMatrix;
        component.Skeleton.UpdateMatrices();
        var foot = component.Skeleton.NodeTransformations[Array.FindIndex(component.Skeleton.Nodes, node => node.Name == "left_foot")];
        var expected = Vector3.TransformCoordinate(script.Animator.GetSocket("left_foot").Translation * 2, entity.Transform.WorldMatrix);
        Check.Close(foot.WorldMatrix.TranslationVector, expected, 1e-4);
        Check.AllocatesNothing(() => stage.System.Update(StrideStage.Frame));

        var animator = script.Animator;
        entity.Scene = null;
        stage.Run(1);
        Check.That(!animator.Exists);
    }

    [Test]
    public static void AScriptHasAnAnimatorOnlyWhileItIsInAScene()
    {
        using var stage = new StrideStage();
        var script = new AnimatorScript { ControllerPath = Fixtures.Sample("mannequin.toml") };
        var entity = new Entity { script };
        // With no frame between, Stride neither starts nor cancels the script.
        foreach (int frames in new[] { 1, 0, 1 })
        {
            stage.Add(entity);
            Check.That(script.Animator.Exists);
            stage.Run(frames);
            Check.Equal(stage.System.World.AnimatorCount, 1);
            entity.Scene = null;
            Check.That(!script.Animator.Exists);
            Check.Equal(stage.System.World.AnimatorCount, 0);
        }
    }

    [Test]
    public static void PropertyTracksReachTransformsLightsAndMaterials()
    {
        using var stage = new StrideStage();
        using var controller = new ControllerBuilder()
            .Property("transform.scale", new System.Numerics.Vector3(2)).Property("visible", false).Property("health", 3f)
            .Property("children.Lamp.transform.rotation", new System.Numerics.Quaternion(0, 1, 0, 0))
            .Property("children.Lamp.light.color", Value.Color(new(1, 0.5f, 0, 1)))
            .Property("material.color", Value.Color(new(0, 1, 0, 1))).Property("material.0.glossiness", 0.25f).Property("material.9.metalness", 1f)
            .Clip("glow", clip => clip.Duration(2).Track("children.Lamp.light.intensity", [new(0, 0f), new(2, 8f)]))
            .State("glow").Build();
        var (light, shared) = (new LightComponent(), new MaterialPass { HasTransparency = true });
        shared.Parameters.Set(MaterialKeys.GlossinessValue, 0.5f);
        shared.Parameters.Set(MaterialKeys.MetalnessValue, 0.75f);
        var model = new ModelComponent { Materials = { [0] = new Material { Passes = { shared } } } };
        var entity = new Entity { model, new AnimatorScript { Controller = controller } };
        entity.AddChild(new Entity("Lamp") { light });
        stage.Add(entity);
        stage.Run(60);
        Check.Near(light.Intensity, 4 * stage.System.World.Time, 1e-3);
        Check.That(light.Intensity > 3.9);
        Check.Equal((entity.Transform.Scale, model.Enabled, light.Entity.Transform.Rotation), (new Vector3(2), false, new Quaternion(0, 1, 0, 0)));
        Check.Equal(light.GetColor(), new Color3(1, 0.5f, 0));
        var pass = model.GetMaterial(0).Passes[0];
        Check.That(pass.HasTransparency && pass.Parameters.Get(MaterialKeys.MetalnessValue) == 0.75f);
        Check.Equal(shared.Parameters.Get(MaterialKeys.GlossinessValue), 0.5f);
        Check.Close(pass.Parameters.Get(MaterialKeys.DiffuseValue), new Color4(0, 1, 0, 1));
        Check.Equal(pass.Parameters.Get(MaterialKeys.GlossinessValue), 0.25f);
    }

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
        Check.Equal((component.CurrentSprite.Texture.Width, filled.IsDisposed), (5, true));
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
}
