using Kineo;
using Kineo.MonoGame;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Input;

namespace Samples;

/// <summary>
/// What the MonoGame samples share: a window, a world, hot reload and the keyboard. Given the path of a PNG as its
/// argument, a sample plays a script in place of the keyboard, prints its events, saves its last frame there and exits.
/// </summary>
internal abstract class SampleGame : Game
{
    private const int TicksBetweenReloads = 30;

    private readonly string? screenshot;
    private readonly List<Controller> controllers = [];
    private KeyboardState keys, previousKeys;
    private int tick;

    protected SampleGame(string[] arguments)
    {
        screenshot = arguments.FirstOrDefault();
        _ = new GraphicsDeviceManager(this) { PreferredBackBufferWidth = 960, PreferredBackBufferHeight = 540, GraphicsProfile = GraphicsProfile.HiDef };
        Content.RootDirectory = "Content";
        if (screenshot is not null)
        {
            World.EventRaised += happened => Console.WriteLine($"{happened.UserData} {happened}");
        }
    }

    protected World World { get; } = new();

    /// <summary>Each key that the script holds, with its first tick and the tick after its last. The last of these ends it.</summary>
    protected abstract (Keys Key, int From, int To)[] Script { get; }

    private bool ScriptHasEnded => screenshot is not null && tick >= Script[^1].To;

    protected Controller Load(string path)
    {
        controllers.Add(Content.LoadController(path));
        return controllers[^1];
    }

    protected bool Pressed(Keys key) => keys.IsKeyDown(key) && previousKeys.IsKeyUp(key);

    protected bool Held(Keys key) => keys.IsKeyDown(key);

    protected float Axis(Keys negative, Keys positive) => (Held(positive) ? 1 : 0) - (Held(negative) ? 1 : 0);

    protected abstract void Step(GameTime time);

    protected sealed override void Update(GameTime gameTime)
    {
        if (ScriptHasEnded)
        {
            return;
        }
        previousKeys = keys;
        keys = screenshot is null ? Keyboard.GetState() : ScriptedKeys();
        if (Pressed(Keys.Escape))
        {
            Exit();
        }
        if (++tick % TicksBetweenReloads == 0)
        {
            controllers.ForEach(Reload);
        }
        Step(gameTime);
    }

    protected override void EndDraw()
    {
        if (ScriptHasEnded)
        {
            var (width, height) = GraphicsDevice.Viewport.Bounds.Size;
            var pixels = new Color[width * height];
            GraphicsDevice.GetBackBufferData(pixels);
            using var picture = new Texture2D(GraphicsDevice, width, height);
            using var file = File.Create(screenshot!);
            picture.SetData(pixels);
            picture.SaveAsPng(file, width, height);
            Exit();
        }
        base.EndDraw();
    }

    protected override void Dispose(bool disposing)
    {
        if (disposing)
        {
            World.Dispose();
            controllers.ForEach(controller => controller.Dispose());
        }
        base.Dispose(disposing);
    }

    private static void Reload(Controller controller)
    {
        try
        {
            controller.ReloadIfChanged();
        }
        catch (KineoException mistake)
        {
            // The old version goes on running.
            Console.Error.WriteLine(mistake.Message);
        }
    }

    private KeyboardState ScriptedKeys() => new([.. Script.Where(hold => hold.From <= tick && tick < hold.To).Select(hold => hold.Key)]);
}
