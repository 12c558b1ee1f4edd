using System.Reflection;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.Tests;

/// <summary>A real game with a small render target, whose pixels the tests read.</summary>
internal sealed class Canvas : Game
{
    public const int Size = 64;

    private RenderTarget2D target;

    public Canvas()
    {
        _ = new GraphicsDeviceManager(this);
        RunOneFrame();
        Batch = new SpriteBatch(GraphicsDevice);
        target = NewTarget();
    }

    public static Vector2 Middle => new(Size / 2);

    public SpriteBatch Batch { get; private set; }

    /// <summary>The draw calls of the last picture.</summary>
    public long DrawCalls { get; private set; }

    /// <summary>Every pixel's place, counted from the middle.</summary>
    public static IEnumerable<(int X, int Y)> Pixels => from x in Enumerable.Range(-Size / 2, Size) from y in Enumerable.Range(-Size / 2, Size) select (x, y);

    public static bool AreAlike(Func<int, int, Color> first, Func<int, int, Color> second) => Pixels.All(at => first(at.X, at.Y) == second(at.X, at.Y));

    /// <summary>Does what MonoGame does when Android takes the context away: every texture, buffer and shader loses what it held.</summary>
    public void LoseDevice()
    {
        foreach (string step in new[] { "OnDeviceResetting", "Initialize", "OnDeviceReset" })
        {
            typeof(GraphicsDevice).GetMethod(step, BindingFlags.Instance | BindingFlags.NonPublic, [])!.Invoke(GraphicsDevice, null);
        }
        (Batch, target) = (new SpriteBatch(GraphicsDevice), NewTarget());
    }

    /// <summary>Draws on a background, and returns the colour of each pixel, counted from the middle.</summary>
    public Func<int, int, Color> Render(Color background, Action draw)
    {
        GraphicsDevice.SetRenderTarget(target);
        GraphicsDevice.Clear(background);
        long before = GraphicsDevice.Metrics.DrawCount;
        draw();
        DrawCalls = GraphicsDevice.Metrics.DrawCount - before;
        GraphicsDevice.SetRenderTarget(null);
        var pixels = new Color[Size * Size];
        target.GetData(pixels);
        return (x, y) => pixels[(y + Size / 2) * Size + x + Size / 2];
    }

    public Func<int, int, Color> RenderSprites(Color background, Action<SpriteBatch> draw, SpriteSortMode sort = SpriteSortMode.Deferred) =>
        Render(background, () =>
        {
            Batch.Begin(sort, samplerState: SamplerState.PointClamp);
            draw(Batch);
            Batch.End();
        });

    private RenderTarget2D NewTarget() => new(GraphicsDevice, Size, Size, false, SurfaceFormat.Color, DepthFormat.Depth24);
}
