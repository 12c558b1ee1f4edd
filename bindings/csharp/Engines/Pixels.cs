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

    /// <summary>A part of a premultiplied image, tinted and then moved toward the flash's colour by the flash's alpha.</summary>
    public static byte[] Covered(ReadOnlySpan<byte> rgba, int width, System.Drawing.Rectangle part, System.Numerics.Vector4 tint, System.Numerics.Vector4 flash)
    {
        byte[] covered = new byte[part.Width * part.Height * 4];
        for (int index = 0; index < part.Width * part.Height; index++)
        {
            var pixel = rgba.Slice(((part.Y + index / part.Width) * width + part.X + index % part.Width) * 4, 4);
            for (int channel = 0; channel < 3; channel++)
            {
                float mixed = pixel[channel] * tint[channel] * (1 - flash.W) + flash[channel] * flash.W * pixel[3];
                covered[index * 4 + channel] = (byte)Math.Min(mixed + 0.5f, 255);
            }
            covered[index * 4 + 3] = pixel[3];
        }
        return covered;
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
