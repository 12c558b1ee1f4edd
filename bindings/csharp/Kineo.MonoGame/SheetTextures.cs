using System.Runtime.CompilerServices;
using Kineo.Engines;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.MonoGame;

/// <summary>
/// One device's textures for Kineo's sheets. Each is uploaded when it is first asked for, with premultiplied alpha. Reloaded
/// art is a new sheet, so it gets new textures, and the old ones are disposed.
/// </summary>
public sealed class SheetTextures
{
    private static readonly ConditionalWeakTable<GraphicsDevice, SheetTextures> ByDevice = [];

    private readonly GraphicsDevice device;
    private readonly Dictionary<(Sheet Sheet, int Page), Texture2D?> pages = [];
    private readonly ConditionalWeakTable<Texture2D, Texture2D> silhouettes = [];
    private Texture2D? white;

    private SheetTextures(GraphicsDevice device) => this.device = device;

    internal Texture2D White => white ??= Upload(1, 1, [255, 255, 255, 255]);

    /// <summary>The textures of a device, which last for as long as it does.</summary>
    public static SheetTextures For(GraphicsDevice device) => ByDevice.GetValue(device, static device => new SheetTextures(device));

    /// <summary>The texture of a page, or null for a grid with no image. Do not dispose it.</summary>
    public Texture2D? Get(Sheet sheet, int page)
    {
        if (!pages.TryGetValue((sheet, page), out var texture))
        {
            Trim();
            pages[(sheet, page)] = texture = Load(sheet, page);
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
                Get(sheet, page);
            }
        }
    }

    /// <summary>Disposes the textures of sheets that nothing uses any more. Each upload does this first.</summary>
    public void Trim()
    {
        foreach (var (key, texture) in pages)
        {
            if (!key.Sheet.Exists)
            {
                texture?.Dispose();
                pages.Remove(key);
            }
        }
    }

    /// <summary>A white copy of a texture. The pixels of one of the game's own have to be read back from it.</summary>
    internal Texture2D Silhouette(Texture2D texture, Sheet sheet, int page)
    {
        if (!silhouettes.TryGetValue(texture, out var silhouette))
        {
            byte[] pixels;
            if (sheet.GetPages()[page].HasPixels)
            {
                pixels = sheet.GetPixels(page, premultiplied: true);
            }
            else
            {
                texture.GetData(pixels = new byte[texture.Width * texture.Height * 4]);
            }
            Pixels.Whiten(pixels);
            silhouettes.Add(texture, silhouette = Upload(texture.Width, texture.Height, pixels));
            DisposeTogether(texture, silhouette);
        }
        return silhouette;
    }

    // Apart from its caller, where the closure would be allocated on every call.
    private static void DisposeTogether(Texture2D texture, Texture2D silhouette) => texture.Disposing += (_, _) => silhouette.Dispose();

    private Texture2D? Load(Sheet sheet, int page)
    {
        if (sheet.GetPages()[page] is { HasPixels: true } size)
        {
            return Upload(size.Width, size.Height, sheet.GetPixels(page, premultiplied: true));
        }
        // Kineo decodes only PNG, and MonoGame knows more formats.
        string path = sheet.GetPath(page);
        using var file = path == "" ? null : Path.IsPathRooted(path) ? File.OpenRead(path) : TitleContainer.OpenStream(path);
        return file is null ? null : Texture2D.FromStream(device, file, DefaultColorProcessors.PremultiplyAlpha);
    }

    private Texture2D Upload(int width, int height, byte[] pixels)
    {
        var texture = new Texture2D(device, width, height);
        texture.SetData(pixels);
        return texture;
    }
}
