using Kineo.MonoGame;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.Tests;

/// <summary>On a real graphics device, a sprite's pixels land where the art has them, in the colours that its look asks for.</summary>
internal static class SpriteBatchTests
{
    [Test]
    public static void TrimRotationAndFlipsKeepEveryPixelInPlace()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Fixtures.TrimmedSheet());
        (Flips, SpriteEffects)[] ways = [(Flips.None, 0), (Flips.X, SpriteEffects.FlipHorizontally), (Flips.Y, SpriteEffects.FlipVertically)];
        foreach (var (clip, (flips, _), (mirror, effects)) in from clip in new[] { "plain", "turned" } from own in ways from asked in ways select (clip, own, asked))
        {
            stage.Animator.Play(clip);
            stage.Animator.SetFlips(flips);
            var options = new DrawOptions { Effects = effects, Scale = new Vector2(2), SnapToPixels = true };
            var picture = canvas.RenderSprites(Color.Black, batch => batch.Draw(stage.Animator, Canvas.Middle + new Vector2(0.3f, -0.4f), options));
            foreach (var (x, y) in from x in Enumerable.Range(-10, 20) from y in Enumerable.Range(-10, 20) select (x, y))
            {
                Check.Equal(picture(x, y).R, Fixtures.TrimmedRed(x >> 1, y >> 1, flips ^ mirror), $"{clip}, {flips}, {effects}: {x}, {y}");
            }
        }
    }

    [Test]
    public static void SquashAndRotationAreAboutThePivot()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Fixtures.TrimmedSheet());
        stage.Animator.Play("turned");
        stage.Animator.Squash(new System.Numerics.Vector2(3, 1), 1);
        var picture = canvas.RenderSprites(Color.Black, batch => batch.Draw(stage.Animator, Canvas.Middle, new DrawOptions { Rotation = MathHelper.PiOver2 }));
        Check.Sequence(Enumerable.Range(-7, 11).Select(y => (int)picture(2, y).R), [0, 40, 40, 40, 80, 80, 80, 120, 120, 120, 0]);
    }

    [Test]
    public static void AQuarterTurnIsClockwiseAboutThePosition()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Fixtures.TrimmedSheet());
        stage.Animator.SetAngle(MathHelper.PiOver2);
        foreach (var (clip, flips, mirrored) in from clip in new[] { "plain", "turned" } from own in new[] { Flips.None, Flips.X } from asked in new[] { false, true } select (clip, own, asked))
        {
            stage.Animator.Play(clip);
            stage.Animator.SetFlips(flips);
            var options = new DrawOptions { Effects = mirrored ? SpriteEffects.FlipHorizontally : SpriteEffects.None };
            var picture = canvas.RenderSprites(Color.Black, batch => batch.Draw(stage.Animator, Canvas.Middle, options));
            foreach (var (x, y) in from x in Enumerable.Range(-5, 10) from y in Enumerable.Range(-5, 10) select (x, y))
            {
                // What was above the position is now to its right, unless the whole picture is then mirrored.
                Check.Equal(picture(mirrored ? y : -1 - y, x).R, Fixtures.TrimmedRed(x, y, flips), $"{clip}, {flips}, {mirrored}: {x}, {y}");
            }
        }
    }

    [Test]
    public static void AFlashTurnsTheSpriteWhiteAndNothingElse()
    {
        using var canvas = new Canvas();
        using var stage = new Stage("hero.toml");
        var plain = canvas.RenderSprites(Color.Blue, batch => batch.Draw(stage.Animator, Canvas.Middle));
        stage.Animator.Flash();
        foreach (var (sort, step) in new[] { (SpriteSortMode.Deferred, 0), (SpriteSortMode.BackToFront, -0.01f), (SpriteSortMode.FrontToBack, 0.01f) })
        {
            var options = new DrawOptions { LayerDepth = 0.5f, LayerDepthStep = step };
            var flashed = canvas.RenderSprites(Color.Blue, batch => batch.Draw(stage.Animator, Canvas.Middle, options), sort);
            var pairs = (from x in Enumerable.Range(-32, 64) from y in Enumerable.Range(-32, 64) select (Plain: plain(x, y), Flashed: flashed(x, y))).ToList();
            Check.That(pairs.Count(pair => pair.Flashed == Color.White) > 100);
            Check.That(pairs.All(pair => pair.Flashed == (pair.Plain == Color.Blue ? Color.Blue : Color.White)));
        }
    }

    [Test]
    public static void FlashesAndFillsHaveTheirColoursInABatchThatSorts()
    {
        using var canvas = new Canvas();
        using var stage = new Stage("topdown.toml");
        stage.Animator.SetFill(new System.Numerics.Vector4(0, 0, 1, 0.5f));
        stage.Animator.Flash(new System.Numerics.Vector4(1, 0.5f, 0, 0.5f));
        var places = (from x in Enumerable.Range(-32, 64) from y in Enumerable.Range(-32, 64) select (x, y)).ToList();
        var expected = canvas.RenderSprites(Color.Black, batch => batch.Draw(stage.Animator, Canvas.Middle));
        Check.That(places.Count(at => expected(at.x, at.y) is { R: >= 127, G: >= 63, B: >= 63 }) > 100);
        foreach (var (sort, depth) in from sort in new[] { SpriteSortMode.BackToFront, SpriteSortMode.FrontToBack } from depth in Enumerable.Range(0, 3) select (sort, depth / 2f))
        {
            var drawn = canvas.RenderSprites(Color.Black, batch => DrawCrowd(batch, depth), sort);
            Check.That(places.All(at => drawn(at.x, at.y) == expected(at.x, at.y)), $"{sort} at {depth}");
        }

        // The sort happens to keep the order of a few sprites, so more are drawn out of sight.
        void DrawCrowd(SpriteBatch batch, float depth)
        {
            for (int index = 0; index < 20; index++)
            {
                batch.Draw(stage.Animator, Canvas.Middle + new Vector2(1000 * index, 0), new DrawOptions { LayerDepth = depth });
            }
        }
    }

    [Test]
    public static void APaletteRecoloursWithNoShader()
    {
        using var canvas = new Canvas();
        var files = new Dictionary<string, byte[]>
        {
            ["a.toml"] = "format = 1\nsource = 'a.png'\nstates.a = {}\npalettes.team.colors = [['#ff0000', '#0000ff']]"u8.ToArray(),
            ["a.png"] = Fixtures.Png(1, 1, [255, 0, 0, 255]),
        };
        using var stage = new Stage(Controller.Load("a.toml", new LoadOptions { Files = files }));
        stage.Animator.SetPalette("team");
        Check.Equal(Pixel(), Color.Blue);
        stage.Animator.Reset();
        Check.Equal(Pixel(), Color.Red);

        Color Pixel() => canvas.RenderSprites(Color.Black, batch => batch.Draw(stage.Animator, Canvas.Middle, new DrawOptions { Scale = new(8) }))(0, -4);
    }

    [Test]
    public static void BlendModesWorkWithinOneBatch()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Fixtures.TrimmedSheet());
        stage.Animator.Play("plain");
        foreach (var (blend, red, blue) in new[] { (BlendMode.Alpha, 20, 100), (BlendMode.Additive, 20, 200), (BlendMode.Replace, 20, 0) })
        {
            stage.Animator.SetLayerStyle(default, stage.Animator.GetLayerStyle(default) with { Blend = blend, Tint = new(1, 1, 1, 0.5f) });
            var pixel = canvas.RenderSprites(new Color(0, 0, 200), batch => batch.Draw(stage.Animator, Canvas.Middle))(-2, -3);
            Check.Close(new Vector2(pixel.R, pixel.B), new Vector2(red, blue), 1, $"{blend}");
        }
    }

    [Test]
    public static void LayersAreDrawnInOrder()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Fixtures.TrimmedSheet());
        using var green = Fixtures.TrimmedSheet(green: 255);
        stage.Animator.Play("plain");
        stage.Animator.AddEquipment("coat", green);
        stage.Animator.Equip("back", "coat");
        foreach (var (order, expected) in new[] { (1, 255), (-1, 0) })
        {
            stage.Animator.SetLayerStyle("back", stage.Animator.GetLayerStyle("back") with { Order = order });
            Check.Equal(canvas.RenderSprites(Color.Black, batch => batch.Draw(stage.Animator, Canvas.Middle))(-2, -3).G, expected);
        }
    }

    [Test]
    public static void EachPackersSheetAndAFolderDrawFromTheContent()
    {
        string art = Places.Shared("reports/art");
        using var canvas = new Canvas();
        canvas.Content.RootDirectory = "Packed";
        using var picture = Texture2D.FromFile(canvas.GraphicsDevice, Path.Combine(art, "pictures/3.png"));
        var expected = canvas.RenderSprites(Color.Black, batch => batch.Draw(picture, Canvas.Middle - new Vector2(8, 16), Color.White));
        string[] sheets = ["12-monogame-extended/hero.json", "15-split-layers/hero.json", "18-folder-of-pngs/by-subfolder", "19-sparrow-xml/hero.xml", "20-libgdx-atlas/hero.atlas"];
        foreach (string sheet in sheets)
        {
            foreach (string file in Directory.EnumerateFiles(Path.Combine(art, Path.GetDirectoryName(sheet)!), "*", SearchOption.AllDirectories))
            {
                string copy = Path.Combine(AppContext.BaseDirectory, "Packed", Path.GetRelativePath(art, file));
                Directory.CreateDirectory(Path.GetDirectoryName(copy)!);
                File.WriteAllBytes(copy, File.ReadAllBytes(file));
            }
            using var stage = new Stage(canvas.Content.LoadController(sheet));
            stage.Animator.Play("run");
            stage.World.Update(0.12);
            var drawn = canvas.RenderSprites(Color.Black, batch => batch.Draw(stage.Animator, Canvas.Middle));
            Check.That((from x in Enumerable.Range(-10, 20) from y in Enumerable.Range(-18, 20) select drawn(x, y) == expected(x, y)).All(same => same), sheet);
        }
    }

    [Test]
    public static void AReloadRenewsThePremultipliedTexture()
    {
        using var canvas = new Canvas();
        Directory.CreateDirectory(Path.Combine(AppContext.BaseDirectory, canvas.Content.RootDirectory = "Reloaded"));
        Write("art.toml", "format = 1\nsource = 'art.png'\nclips.a.grid = { size = [1, 1], count = 1 }\n[states.a]"u8.ToArray());
        Write("art.png", Fixtures.Png(1, 1, [255, 0, 0, 128]));
        using var stage = new Stage(canvas.Content.LoadController("art.toml"));
        var textures = SheetTextures.For(canvas.GraphicsDevice);
        textures.Preload(stage.Controller);
        var old = textures.Get(stage.Controller.GetSheets()[0], 0)!;
        Check.Equal(Pixel(), new Color(128, 0, 0, 128));
        Write("art.png", Fixtures.Png(1, 1, [0, 255, 0, 255]));
        Check.That(stage.Controller.ReloadIfChanged());
        stage.World.Update(new GameTime());
        Check.Equal((Pixel(), old.IsDisposed), (Color.Lime, true));

        Color Pixel() => canvas.RenderSprites(Color.Transparent, batch => batch.Draw(stage.Animator, Canvas.Middle, new DrawOptions { Scale = new(8) }))(0, -4);

        static void Write(string name, byte[] bytes) => File.WriteAllBytes(Path.Combine(AppContext.BaseDirectory, "Reloaded", name), bytes);
    }

    [Test]
    public static void AGridWithNoImageUsesTheGamesTexture()
    {
        using var canvas = new Canvas();
        using var stage = new Stage(Fixtures.Document("clips.a.grid = { size = [2, 1], count = 1, columns = 2, start = 1 }\n[states.a]"));
        using var texture = new Texture2D(canvas.GraphicsDevice, 4, 1);
        texture.SetData([Color.Red, Color.Red, Color.Lime, Color.Transparent]);
        Check.Equal(Row(), (Color.Lime, Color.Black));
        stage.Animator.Flash();
        Check.Equal(Row(), (Color.White, Color.Black));
        Check.Throws<InvalidOperationException>(() => canvas.Batch.Draw(stage.Animator, Vector2.Zero), "DrawOptions.Texture");

        (Color, Color) Row()
        {
            var picture = canvas.RenderSprites(Color.Black, batch => batch.Draw(stage.Animator, Canvas.Middle, new DrawOptions { Texture = texture }));
            return (picture(-1, -1), picture(0, -1));
        }
    }

    [Test]
    public static void AHitboxIsARectangleInTheGamesSpace()
    {
        using var stage = new Stage("hero.toml");
        var box = stage.Animator.GetHitbox("hurtbox")!.Value.Rect;
        var expected = new Rectangle(100 + 2 * (int)box.X, 50 + 2 * (int)box.Y, 2 * (int)box.Width, 2 * (int)box.Height);
        Check.Equal(stage.Animator.GetHitbox("hurtbox", new Vector2(100.2f, 49.8f), scale: 2), expected);
        Check.Equal(stage.Animator.GetHitbox("hitbox", Vector2.Zero), null);
    }

    [Test]
    public static void DrawingAllocatesNothing()
    {
        using var canvas = new Canvas();
        using var stage = new Stage("topdown.toml");
        var time = new GameTime(TimeSpan.Zero, canvas.TargetElapsedTime);
        stage.Animator.Flash(duration: 100);
        Check.AllocatesNothing(() =>
        {
            stage.Animator.SetVector2("velocity", Vector2.One);
            stage.Animator.Face(Vector2.One);
            stage.World.Update(time);
            canvas.Batch.Begin();
            canvas.Batch.Draw(stage.Animator, Canvas.Middle);
            canvas.Batch.End();
        });
    }
}
