// Each of the released manual's quick starts draws something.
// example: docs/monogame.md 1

foreach (var start in new Func<Game>[] { () => new SpriteGame(), () => new ModelGame() })
{
    using var game = start();
    game.RunOneFrame();
    var pixels = new Color[game.GraphicsDevice.Viewport.Width * game.GraphicsDevice.Viewport.Height];
    game.GraphicsDevice.GetBackBufferData(pixels);
    System.Diagnostics.Trace.Assert(pixels.Count(pixel => pixel != Color.CornflowerBlue) > 1000);
}

// example: docs/monogame.md 2
// example: docs/monogame.md 3
