using Kineo.MonoGame;
using Microsoft.Xna.Framework;

namespace Kineo.Tests;

/// <summary>On a real graphics device, a model is drawn in its pose, however many bones it has.</summary>
internal static class SkinnedModelTests
{
    [Test]
    public static void AMeshOfMoreThan72BonesBendsAtItsLastJoints()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Fixtures.Bare("snake.gltf", Fixtures.Snake(151)));
        using var model = new SkinnedModel(canvas.GraphicsDevice, stage.Controller);
        stage.Animator.Play("bend", new PlayOptions { Mode = PlayMode.Hold });
        stage.Step(1);
        var picture = Render(canvas, model, stage.Animator, Matrix.Identity);
        // The ribbon is 15 high, which is 60 pixels, and its top 0.4 has moved by 1, which is 16 pixels.
        Check.That(Enumerable.Range(-27, 56).All(y => IsRed(picture(0, y)) && !IsRed(picture(16, y))));
        Check.That(IsRed(picture(16, -30)) && !IsRed(picture(0, -30)));
        Check.That(IsRed(Render(canvas, model, stage.Animator, Matrix.CreateScale(-1, 1, 1))(-16, -30)));
        Check.That(!IsRed(Render(canvas, model, stage.Animator, Matrix.CreateRotationY(MathHelper.Pi))(0, 0)), "the back is culled");
        model.HiddenMeshes.Add("ribbon");
        Check.That(!IsRed(Render(canvas, model, stage.Animator, Matrix.Identity)(0, 0)));
    }

    [Test]
    public static void AReloadRenewsTheMeshes()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Fixtures.Bare("snake.gltf", Fixtures.Snake(10)));
        using var model = new SkinnedModel(canvas.GraphicsDevice, stage.Controller);
        Check.That(!IsRed(Render(canvas, model, stage.Animator, Matrix.Identity)(0, 0)));
        stage.Controller.Reload(new LoadOptions { Files = new Dictionary<string, byte[]> { ["snake.gltf"] = Fixtures.Snake(100) } });
        stage.Step(0);
        Check.That(IsRed(Render(canvas, model, stage.Animator, Matrix.Identity)(0, 0)));
    }

    [Test]
    public static void DrawingAllocatesNothing()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Fixtures.Bare("snake.gltf", Fixtures.Snake(100)));
        using var model = new SkinnedModel(canvas.GraphicsDevice, stage.Controller);
        Check.AllocatesNothing(() => model.Draw(stage.Animator, Matrix.Identity, Matrix.Identity, Matrix.Identity));
    }

    private static bool IsRed(Color color) => color.R > color.B + 20;

    private static Func<int, int, Color> Render(Canvas canvas, SkinnedModel model, Animator animator, Matrix world) =>
        canvas.Render(Color.Black, () => model.Draw(animator, world, Matrix.CreateTranslation(0, -7.5f, -5), Matrix.CreateOrthographic(4, 16, 1, 10)));
}
