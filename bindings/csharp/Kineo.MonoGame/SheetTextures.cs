using System.Runtime.CompilerServices;
using Kineo.Engines;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.MonoGame;

/// <summary>
/// One device's textures for Kineo's sheets. Each page is uploaded when it is first needed, with premultiplied alpha, and again after
/// the device is reset. Reloaded art is a new sheet, which takes the place of the old.
/// </summary>
public sealed class SheetTextures
{
    private static readonly ConditionalWeakTable<GraphicsDevice, SheetTextures> ByDevice = [];

    private readonly GraphicsDevice device;
    private readonly SharedPages shared;
    private readonly Dictionary<PageKey, Texture2D?> pages = [];
    private readonly ConditionalWeakTable<Texture2D, Texture2D> silhouettes = [];
    private Texture2D? white;

    private SheetTextures(GraphicsDevice device)
    {
        (this.device, shared) = (device, new SharedPages(device));
        device.DeviceReset += (_, _) => Restore();
    }

    /// <summary>
    /// Whether sprites are drawn from textures that all the pages share, so that a scene is one draw call, as they are by default.
    /// Otherwise each is drawn from the texture that <see cref="Get"/> gives, for an effect that needs the page's own coordinates.
    /// </summary>
    public bool IsSharing { get; set; } = true;

    internal Texture2D White => white ??= Upload(1, 1, [255, 255, 255, 255]);

    /// <summary>The textures of a device, which last for as long as it does.</summary>
    public static SheetTextures For(GraphicsDevice device) => ByDevice.GetValue(device, static device => new SheetTextures(device));

    /// <summary>A texture of one page alone, or null for a grid with no image and for a sheet that has gone. Do not dispose it.</summary>
    public Texture2D? Get(Sheet sheet, int page)
    {
        var key = new PageKey(sheet, page);
        if (!pages.TryGetValue(key, out var texture))
        {
            Trim();
            pages[key] = texture = key.Read(device) is var (size, pixels) ? Upload(size.X, size.Y, pixels) : null;
        }
        return texture;
    }

    /// <summary>Uploads all that a controller can show, so that nothing is uploaded in the middle of play.</summary>
    public void Preload(Controller controller)
    {
        foreach (var sheet in controller.GetSheets())
        {
            for (int page = 0, count = sheet.GetPages().Length; page < count; page++)
            {
                Find(new PageKey(sheet, page), mayShare: true);
            }
        }
    }

    /// <summary>Lets go of the textures of sheets that nothing uses any more. Each upload does this first.</summary>
    public void Trim()
    {
        shared.Trim();
        foreach (var (key, texture) in pages)
        {
            if (!key.Sheet.Exists)
            {
                texture?.Dispose();
                pages.Remove(key);
            }
        }
    }

    internal Placed? Find(PageKey key, bool mayShare)
    {
        if (IsSharing && mayShare)
        {
            if (!shared.TryFind(key, out var place))
            {
                Trim();
                place = shared.Add(key);
            }
            if (place is not null)
            {
                return place;
            }
        }
        return Get(key.Sheet, key.Page) is { } texture ? new Placed(texture) : null;
    }

    /// <summary>A white copy of a texture that is not shared. The pixels of one of the game's own have to be read back from it.</summary>
    internal Texture2D Silhouette(Texture2D texture, PageKey key)
    {
        if (!silhouettes.TryGetValue(texture, out var silhouette))
        {
            byte[] pixels = key.Read(device)?.Pixels ?? PageKey.ReadBack(texture);
            Pixels.Whiten(pixels);
            silhouettes.Add(texture, silhouette = Upload(texture.Width, texture.Height, pixels));
            DisposeTogether(texture, silhouette);
        }
        return silhouette;
    }

    // Apart from its caller, where the closure would be allocated on every call.
    private static void DisposeTogether(Texture2D texture, Texture2D silhouette) => texture.Disposing += (_, _) => silhouette.Dispose();

    /// <summary>The game may hold a page's own texture, so that is filled again. The rest are made anew when they are needed.</summary>
    private void Restore()
    {
        shared.Clear();
        Trim();
        foreach (var (key, texture) in pages)
        {
            if (texture is not null && key.Read(device) is var (_, pixels))
            {
                texture.SetData(pixels);
            }
        }
        foreach (var (_, silhouette) in silhouettes)
        {
            silhouette.Dispose();
        }
        silhouettes.Clear();
        white?.Dispose();
        white = null;
    }

    private Texture2D Upload(int width, int height, byte[] pixels)
    {
        var texture = new Texture2D(device, width, height);
        texture.SetData(pixels);
        return texture;
    }
}
