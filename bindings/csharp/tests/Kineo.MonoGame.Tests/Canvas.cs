using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.Tests;

/// <summary>A real game with a small render target, whose pixels the tests read.</summary>
internal sealed class Canvas : Game
{
    public const int Size = 64;

    private readonly RenderTarget2D target;

    public Canvas()
    {
        _ = new GraphicsDeviceManager(this);
        RunOneFrame();
        Batch = new SpriteBatch(GraphicsDevice);
        target = new RenderTarget2D(GraphicsDevice, Size, Size, false, SurfaceFormat.Color, DepthFormat.Depth24);
    }

    public static Vector2 Middle => new(Size / 2);

    public SpriteBatch Batch { get; }

    /// <summary>Draws on a background, and returns the colour of each pixel, counted from the middle.</summary>
    public Func<int, int, Color> Render(Color background, Action draw)
    {
        GraphicsDevice.SetRenderTarget(target);
        GraphicsDevice.Clear(background);
        draw();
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
}
