using Kineo.Building;
using Kineo.MonoGame;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.Tests;

/// <summary>A scene is one draw call, and its textures outlast reloads and resets.</summary>
internal static class TextureTests
{
    [Test]
    public static void ManyKindsOfSpriteAreOneDrawCallAlsoWhileTheyFlash()
    {
        using var canvas = new Canvas();
        using var world = new World();
        var textures = SheetTextures.For(canvas.GraphicsDevice);
        using var hero = new ControllerBuilder().Extend("hero.toml").Palettes("team", it => it.Colors(["#ffffff", "#ff0000"])).Build(Fixtures.Sample("a.json"));
        using var topdown = Controller.Load(Fixtures.Sample("topdown.toml"));
        using var dust = Controller.Load(Fixtures.Sample("dust.toml"));
        Controller[] kinds = [hero, topdown, dust];
        Animator[] crowd = [.. Enumerable.Range(0, 361).Select(index => world.CreateAnimator(kinds[index % 3], (ulong)index))];
        crowd[6].SetPalette("team");
        crowd[9].SetLayerStyle(default, new LayerStyle { Blend = BlendMode.Replace });
        foreach (var (atlas, flashes) in new[] { (false, false), (false, true), (true, true) })
        {
            Controller.ShareAtlas(atlas ? kinds : [hero]);
            world.Update(0.01);
            Array.ForEach(kinds, textures.Preload);
            Array.ForEach(flashes ? crowd[100..] : [], animator => animator.Flash(Color.Orange * 0.5f));
            foreach (var sort in new[] { SpriteSortMode.Deferred, SpriteSortMode.BackToFront })
            {
                textures.IsSharing = false;
                var expected = Draw(sort);
                Check.That(canvas.DrawCalls > 1);
                textures.IsSharing = true;
                Check.That(Canvas.AreAlike(Draw(sort), expected), $"the same picture: {atlas}, {flashes}, {sort}");
                Check.Equal(canvas.DrawCalls, 1);
            }
        }

        Func<int, int, Color> Draw(SpriteSortMode sort) => canvas.RenderSprites(Color.Blue, batch =>
        {
            foreach (ref readonly var sprite in world.GetSprites())
            {
                var place = new Vector2(sprite.UserData % 19, sprite.UserData / 19) * 4;
                batch.Draw(sprite, place, new DrawOptions { LayerDepth = sprite.UserData / 400f });
            }
        }, sort);
    }

    [Test]
    public static void PagesThatComeInTheMiddleOfABatchKeepTheirPixels()
    {
        using var canvas = new Canvas();
        using var world = new World();
        // They outgrow one texture after another, and the last is too wide to share any.
        (int Width, int Height)[] sizes = [(200, 200), (300, 100), (500, 600), (1, 1), (900, 30), (4097, 2)];
        Controller[] all = [.. sizes.Select((size, index) => Square(size.Width, size.Height, (byte)(index * 40 + 10)))];
        Animator[] animators = [.. all.Select(controller => world.CreateAnimator(controller))];
        for (int frame = 0; frame < 3; frame++)
        {
            var picture = canvas.RenderSprites(Color.Black, batch =>
            {
                for (int index = 0; index < all.Length; index++)
                {
                    batch.Draw(animators[index], Canvas.Middle + new Vector2(index * 2 + 1, 2), new DrawOptions { Scale = new(2) });
                }
            });
            Check.Sequence(all.Select((_, index) => picture(index * 2, 0)), [.. all.Select((_, index) => frame < 2 ? new Color(index * 40 + 10, 0, 0) : Color.Lime)]);
            Array.ForEach(frame == 1 ? animators : [], animator => animator.SetFill(Color.Lime));
        }
        Check.Equal(canvas.DrawCalls, 3);
        Array.ForEach(all, controller => controller.Dispose());
    }

    [Test]
    public static void AFullPageFlashesInOneDrawCall()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Square(2048, 2048, 200));
        stage.Animator.SetFill(new Color(0, 200, 0, 128));
        Check.Close(Pixel(canvas, batch => batch.Draw(stage.Animator, Canvas.Middle + new Vector2(0.5f, 1))).ToVector3() * 255, new Vector3(100, 100, 0), 1);
        Check.Equal(canvas.DrawCalls, 1);
    }

    [Test]
    public static void AFlashIsOverItsSpriteInABatchThatSortsByTexture()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Square(1, 1, 200));
        stage.Animator.SetFill(Color.Lime);
        var picture = canvas.RenderSprites(Color.Black, batch =>
        {
            for (int x = 0; x < 30; x++)
            {
                batch.Draw(stage.Animator, Canvas.Middle + new Vector2(x + 0.5f, 1));
            }
        }, SpriteSortMode.Texture);
        Check.That(Enumerable.Range(0, 30).All(x => picture(x, 0) == Color.Lime));
    }

    [Test]
    public static void ASpriteFromBeforeAReloadIsLeftOut()
    {
        using var canvas = new Canvas();
        foreach (bool wasDrawn in new[] { false, true })
        {
            using var stage = new Stage(Square(1, 1, 100));
            stage.Animator.Flash(Color.Lime * 0.5f);
            var kept = stage.World.GetSprites()[0];
            SheetTextures.For(canvas.GraphicsDevice).IsSharing = !wasDrawn;
            _ = wasDrawn ? Pixel(canvas, batch => batch.Draw(kept, Vector2.Zero)) : default;
            stage.Controller.Reload(Files(1, 1, 200));
            stage.Step(1);
            Check.Equal(Pixel(canvas, batch => batch.Draw(stage.Animator, Canvas.Middle + new Vector2(0.5f, 1))), new Color(200, 0, 0));
            Check.Equal(Pixel(canvas, batch => batch.Draw(kept, Canvas.Middle + new Vector2(0.5f, 1))), Color.Black);
        }
    }

    [Test]
    public static void SpritesAndModelsComeBackAfterTheDeviceIsLost()
    {
        using var canvas = new Canvas();
        using var stage = new Stage("hero.toml");
        using var snake = new Stage(Fixtures.Bare("snake.gltf", Fixtures.Snake(10)));
        using var model = new SkinnedModel(canvas.GraphicsDevice, snake.Controller);
        using var lost = new Texture2D(canvas.GraphicsDevice, 1, 1);
        var own = SheetTextures.For(canvas.GraphicsDevice).Get(stage.Controller.GetSheets()[0], 0)!;
        lost.SetData([Color.Lime]);
        stage.Animator.SetFill(Color.Red * 0.5f);
        var (sprites, ribbon) = (Sprites(), Ribbon());
        canvas.LoseDevice();
        Check.That(Pixel(canvas, batch => batch.Draw(lost, Canvas.Middle, Color.White)) != Color.Lime, "the reset loses a texture");
        Check.That(Canvas.AreAlike(Sprites(), sprites) && Canvas.AreAlike(Ribbon(), ribbon) && ribbon(0, -5) != Color.Blue);

        Func<int, int, Color> Sprites() => canvas.RenderSprites(Color.Blue, batch =>
        {
            batch.Draw(own, Vector2.Zero, Color.White);
            batch.Draw(stage.Animator, Canvas.Middle);
        });

        Func<int, int, Color> Ribbon() => canvas.Render(Color.Blue, () =>
            model.Draw(snake.Animator, Matrix.Identity, Matrix.CreateTranslation(0, 0, -5), Matrix.CreateOrthographic(2, 2, 1, 10)));
    }

    [Test]
    public static void TheContentMayBeAtAnAbsolutePath()
    {
        using var canvas = new Canvas();
        canvas.Content.RootDirectory = Fixtures.Sample("");
        using var stage = new Stage(canvas.Content.LoadController("hero.toml"));
        Check.Equal((stage.Animator.State, stage.Controller.ReloadIfChanged()), ("idle", false));
    }

    [Test]
    public static void AGridThatIsMadeAtRunTimeLiesOnTheControllersImage()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Fixtures.Bare("strip.png", Fixtures.Png(2, 1, [255, 0, 0, 255, 0, 255, 0, 255])));
        using var clip = Clip.CreateGrid("cut", new FrameGrid(1, 1, 1, Columns: 2, Start: 1)).SetImage(stage.Controller);
        stage.Animator.AddClip(clip);
        stage.Animator.Play("cut");
        Check.Equal(Pixel(canvas, batch => batch.Draw(stage.Animator, Canvas.Middle + new Vector2(0.5f, 1))), Color.Lime);
    }

    private static Color Pixel(Canvas canvas, Action<SpriteBatch> draw) => canvas.RenderSprites(Color.Black, draw)(0, 0);

    /// <summary>Shows the last pixel of an image, which has that much red. The rest is blue.</summary>
    private static Controller Square(int width, int height, byte red) => Controller.Load("a.toml", Files(width, height, red));

    private static LoadOptions Files(int width, int height, byte red)
    {
        string grid = $"size = [1, 1], count = 1, columns = {width}, start = {width * height - 1}";
        byte[] pixels = [.. Enumerable.Repeat<byte[]>([0, 0, 255, 255], width * height - 1).SelectMany(pixel => pixel), red, 0, 0, 255];
        return new LoadOptions
        {
            Files = new Dictionary<string, byte[]>
            {
                ["a.toml"] = System.Text.Encoding.UTF8.GetBytes($"format = 1\nsource = 'a.png'\nclips.cell.grid = {{ {grid} }}\n[states.cell]"),
                ["a.png"] = Fixtures.Png(width, height, pixels),
            },
        };
    }
}
