using Kineo.MonoGame;
using Microsoft.Xna.Framework;
using QuickStarts;

namespace Kineo.Tests;

/// <summary>The quick starts lead to a moving character, and the package keeps its released API.</summary>
internal static class PackageTests
{
    [Test]
    public static void ThePublicApiMatchesItsBaseline()
    {
        PublicApi.MatchesBaseline(typeof(SkinnedModel).Assembly);
    }

    [Test]
    public static void ItsOnlyReflectionIsOneThatTheTrimmerFollows()
    {
        // Both the type and the field's name are constants.
        Check.Sequence(Trimming.UnsafeCalls(typeof(SkinnedModel).Assembly), ["Type.GetField"]);
    }

    [Test]
    public static void MonoGamesTypesWorkWhereNumericsDo()
    {
        Check.Sequence(EngineTypes.LackingOverloads(typeof(SkinnedModel).Assembly, _ => false), []);
        using var stage = new Stage("mannequin.toml");
        var (animator, pose, place) = (stage.Animator, new Matrix[100], Matrix.CreateRotationY(1) * Matrix.CreateTranslation(1, 2, 3));
        animator.SetTransform(place);
        Check.Close<Matrix>(animator.Transform.ToMatrix(), place);
        var written = animator.GetPose(pose);
        Check.Equal<Matrix>(written[^1], Batch.GetPoses([animator], new Matrix[100].AsNumerics(), Space.Model)[^1]);
        animator.SetTint(Color.Teal);
        Check.Equal((animator.Tint.ToColor(), Color.Teal.ToValue().AsColor().ToColor()), (Color.Teal, Color.Teal));
    }

    [Test]
    public static void EachQuickStartShowsACharacterThatMoves()
    {
        foreach (var start in new Func<Game>[] { () => new SpriteGame(), () => new ModelGame() })
        {
            using var game = start();
            var (before, after) = (PictureAfter(game, 1), PictureAfter(game, 12));
            Check.That(before.Count(pixel => pixel != Color.CornflowerBlue) > 1000 && !before.SequenceEqual(after), game.GetType().Name);
        }
    }

    private static Color[] PictureAfter(Game game, int frames)
    {
        for (int frame = 0; frame < frames; frame++)
        {
            // Without this, a slow frame is made up for with more updates.
            game.ResetElapsedTime();
            game.RunOneFrame();
        }
        var pixels = new Color[game.GraphicsDevice.Viewport.Width * game.GraphicsDevice.Viewport.Height];
        game.GraphicsDevice.GetBackBufferData(pixels);
        return pixels;
    }
}
