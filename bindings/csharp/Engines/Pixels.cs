using System.Runtime.InteropServices;

namespace Kineo.Engines;

/// <summary>Changes to images of RGBA bytes, in place.</summary>
internal static class Pixels
{
    /// <summary>Makes a premultiplied image white, and keeps its alpha: the silhouette that a flash draws.</summary>
    public static void Whiten(Span<byte> rgba)
    {
        for (; !rgba.IsEmpty; rgba = rgba[4..])
        {
            rgba[..3].Fill(rgba[3]);
        }
    }

    /// <summary>Mirrors an image that is <paramref name="width"/> pixels wide.</summary>
    public static void Mirror(Span<byte> rgba, int width, Flips flips)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(width);
        var pixels = MemoryMarshal.Cast<byte, uint>(rgba);
        if ((flips & Flips.Y) != 0)
        {
            // This mirrors both ways.
            pixels.Reverse();
            flips ^= Flips.X;
        }
        for (; (flips & Flips.X) != 0 && !pixels.IsEmpty; pixels = pixels[width..])
        {
            pixels[..width].Reverse();
        }
    }
}
