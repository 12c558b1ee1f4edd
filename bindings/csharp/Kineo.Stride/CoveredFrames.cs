using Kineo.Engines;
using Stride.Graphics;
using Area = System.Drawing.Rectangle;
using Rgba = System.Numerics.Vector4;

namespace Kineo.Stride;

/// <summary>
/// Textures of single frames with a flash or a fill on them, since Stride's sprites can only multiply their colours. Each lasts for
/// as long as something shows it.
/// </summary>
internal sealed class CoveredFrames : IDisposable
{
    private readonly Dictionary<(Sheet Sheet, int Page, Flips Flips), byte[]> pages = [];
    private readonly Dictionary<Key, Texture> frames = [];
    private readonly HashSet<Key> shown = [];

    /// <summary>The texture of a sprite that covers <paramref name="area"/> of <paramref name="page"/>, which is mirrored as it is.</summary>
    public Texture Get(in Sprite sprite, Flips flips, Area area, Texture page)
    {
        var key = new Key(sprite.Sheet, sprite.Page, flips, area, sprite.Tint with { W = 1 }, sprite.Flash);
        shown.Add(key);
        if (frames.TryGetValue(key, out var texture))
        {
            return texture;
        }
        if (!pages.TryGetValue((key.Sheet, key.Page, flips), out byte[]? pixels))
        {
            pages[(key.Sheet, key.Page, flips)] = pixels = key.Sheet.GetPixels(key.Page, premultiplied: true);
            Pixels.Mirror(pixels, page.Width, flips);
        }
        byte[] covered = Pixels.Covered(pixels, page.Width, area, key.Tint, key.Flash);
        return frames[key] = Texture.New2D(page.GraphicsDevice, area.Width, area.Height, page.Format, covered);
    }

    /// <summary>Disposes those that were not asked for since the last time.</summary>
    public void Sweep()
    {
        foreach (var (key, texture) in frames)
        {
            if (!shown.Contains(key))
            {
                texture.Dispose();
                frames.Remove(key);
            }
        }
        shown.Clear();
    }

    public void Forget(Sheet sheet, int page, Flips flips) => pages.Remove((sheet, page, flips));

    public void Dispose()
    {
        shown.Clear();
        Sweep();
    }

    private readonly record struct Key(Sheet Sheet, int Page, Flips Flips, Area Area, Rgba Tint, Rgba Flash);
}
