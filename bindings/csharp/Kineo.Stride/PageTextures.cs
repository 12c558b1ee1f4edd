using Kineo.Engines;
using Stride.Core;
using Stride.Graphics;

namespace Kineo.Stride;

/// <summary>A page on the GPU. Stride's sprites cannot flip, so a flipped one shows a mirrored copy.</summary>
internal sealed class PageTexture
{
    private readonly (Sheet Sheet, int Page, Flips Flips) key;
    private byte[]? straight;

    public PageTexture(GraphicsDevice device, (Sheet Sheet, int Page, Flips Flips) key, bool isSrgb, int generation)
    {
        (this.key, Size, Generation) = (key, key.Sheet.GetPages()[key.Page], generation);
        byte[] pixels = Read();
        Pixels.Premultiply(pixels, isSrgb);
        Texture = Texture.New2D(device, Size.Width, Size.Height, isSrgb ? PixelFormat.R8G8B8A8_UNorm_SRgb : PixelFormat.R8G8B8A8_UNorm, pixels);
    }

    public Texture Texture { get; }

    public SheetPage Size { get; }

    /// <summary>How often the device had been reset when it was made.</summary>
    public int Generation { get; }

    /// <summary>Its pixels with straight alpha, which are kept from the first time that it flashes.</summary>
    public byte[] Straight => straight ??= Read();

    private byte[] Read()
    {
        byte[] pixels = key.Sheet.GetPixels(key.Page, premultiplied: false);
        Pixels.Mirror(pixels, Size.Width, key.Flips);
        return pixels;
    }
}

/// <summary>A game's textures for the pages that have been shown. They are made again after the device is reset.</summary>
internal sealed class PageTextures : IDisposable
{
    private readonly Dictionary<(Sheet Sheet, int Page, Flips Flips), PageTexture> textures = [];
    private readonly IServiceRegistry services;
    private readonly IGraphicsDeviceService graphics;
    private int resets;

    public PageTextures(IServiceRegistry services)
    {
        (this.services, graphics) = (services, services.GetSafeServiceAs<IGraphicsDeviceService>());
        graphics.DeviceReset += Forget;
    }

    /// <summary>Whether Stride decodes textures and sprites' colours from sRGB before it blends them.</summary>
    public bool IsSrgb => graphics.GraphicsDevice.ColorSpace == ColorSpace.Linear;

    public CommandList CommandList => services.GetSafeServiceAs<GraphicsContext>().CommandList;

    public PageTexture Get(Sheet sheet, int page, Flips flips)
    {
        if (!textures.TryGetValue((sheet, page, flips), out var found))
        {
            // Every sprite is shown anew in each update, so none is left with one of these.
            Drop(static known => !known.Exists);
            textures[(sheet, page, flips)] = found = new PageTexture(graphics.GraphicsDevice, (sheet, page, flips), IsSrgb, resets);
        }
        return found;
    }

    public void Dispose()
    {
        graphics.DeviceReset -= Forget;
        Drop(_ => true);
    }

    private void Forget(object? sender, EventArgs arguments)
    {
        resets++;
        Drop(_ => true);
    }

    private void Drop(Predicate<Sheet> isDropped)
    {
        foreach (var (key, page) in textures)
        {
            if (isDropped(key.Sheet))
            {
                page.Texture.Dispose();
                textures.Remove(key);
            }
        }
    }
}
