using Kineo.Engines;
using Stride.Core;
using Stride.Games;
using Stride.Graphics;

namespace Kineo.Stride;

/// <summary>
/// Holds the one world of all <see cref="AnimatorScript"/>s, with their controllers and textures. It updates after the scripts,
/// so what they set shows in the same frame.
/// </summary>
public sealed class AnimatorSystem : GameSystemBase
{
    private readonly List<AnimatorScript> scripts = [];
    private readonly Dictionary<(string Path, string? Name), Controller> controllers = [];
    private readonly Dictionary<(Sheet Sheet, int Page, Flips Flips), (Texture Texture, SheetPage Size)> textures = [];

    private AnimatorSystem(IServiceRegistry services) : base(services)
    {
        Enabled = true;
        UpdateOrder = 1;
    }

    /// <summary>The world, for its time scale, snapshots and events.</summary>
    public World World { get; } = new();

    internal CoveredFrames Covered { get; } = new();

    /// <summary>The game's system, which is added to it the first time.</summary>
    public static AnimatorSystem Of(IServiceRegistry services)
    {
        if (services.GetService<AnimatorSystem>() is not { } system)
        {
            services.AddService(system = new AnimatorSystem(services));
            services.GetSafeServiceAs<IGameSystemCollection>().Add(system);
        }
        return system;
    }

    /// <summary>Loads a controller once, from a path that is relative to the game's executable. The system disposes it.</summary>
    public Controller Load(string path) => Load(path, null);

    /// <summary>As <see cref="Load(string)"/>, for the controller of that name in a baked file.</summary>
    public Controller Load(string path, string? name)
    {
        path = Path.GetFullPath(path, AppContext.BaseDirectory);
        if (!controllers.TryGetValue((path, name), out var controller))
        {
            controllers[(path, name)] = controller = Controller.Load(path, new LoadOptions { Controller = name });
        }
        return controller;
    }

    /// <inheritdoc/>
    public override void Update(GameTime gameTime)
    {
        World.Update(gameTime.Elapsed * gameTime.Factor);
        foreach (var script in scripts)
        {
            script.Apply();
        }
        Covered.Sweep();
    }

    internal void Add(AnimatorScript script) => scripts.Add(script);

    internal void Remove(AnimatorScript script) => scripts.Remove(script);

    /// <summary>A page's texture. Stride's sprites cannot flip, so a flipped one shows a mirrored copy.</summary>
    internal (Texture Texture, SheetPage Size) TextureOf(Sheet sheet, int page, Flips flips)
    {
        if (!textures.TryGetValue((sheet, page, flips), out var found))
        {
            DropTextures(unusedOnly: true);
            var device = Services.GetSafeServiceAs<IGraphicsDeviceService>().GraphicsDevice;
            var size = sheet.GetPages()[page];
            byte[] pixels = sheet.GetPixels(page, premultiplied: true);
            Pixels.Mirror(pixels, size.Width, flips);
            var format = device.ColorSpace == ColorSpace.Linear ? PixelFormat.R8G8B8A8_UNorm_SRgb : PixelFormat.R8G8B8A8_UNorm;
            textures[(sheet, page, flips)] = found = (Texture.New2D(device, size.Width, size.Height, format, pixels), size);
        }
        return found;
    }

    /// <inheritdoc/>
    protected override void Destroy()
    {
        World.Dispose();
        foreach (var controller in controllers.Values)
        {
            controller.Dispose();
        }
        DropTextures(unusedOnly: false);
        Covered.Dispose();
        base.Destroy();
    }

    private void DropTextures(bool unusedOnly)
    {
        foreach (var (key, page) in textures)
        {
            if (!unusedOnly || !key.Sheet.Exists)
            {
                page.Texture.Dispose();
                textures.Remove(key);
                Covered.Forget(key.Sheet, key.Page, key.Flips);
            }
        }
    }
}
