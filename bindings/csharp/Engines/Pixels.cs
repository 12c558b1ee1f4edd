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

    /// <summary>A copy with its edges repeated one pixel outward, so that filtering reaches no neighbour on a shared texture.</summary>
    public static byte[] Bordered(ReadOnlySpan<byte> rgba, int width)
    {
        var pixels = MemoryMarshal.Cast<byte, uint>(rgba);
        int height = pixels.Length / width;
        byte[] bordered = new byte[(width + 2) * (height + 2) * 4];
        for (int y = 0; y < height + 2; y++)
        {
            var from = pixels.Slice(Math.Clamp(y - 1, 0, height - 1) * width, width);
            var to = MemoryMarshal.Cast<byte, uint>(bordered.AsSpan()).Slice(y * (width + 2), width + 2);
            from.CopyTo(to[1..]);
            (to[0], to[^1]) = (from[0], from[^1]);
        }
        return bordered;
    }

    /// <summary>Multiplies the colours by their alpha. For a texture that is decoded from sRGB, that has to be done to the light itself.</summary>
    public static void Premultiply(Span<byte> rgba, bool isSrgb)
    {
        for (; !rgba.IsEmpty; rgba = rgba[4..])
        {
            for (int channel = 0; channel < 3 && rgba[3] != 255; channel++)
            {
                rgba[channel] = (byte)(Premultiplied(rgba[channel] / 255f, rgba[3] / 255f, isSrgb) * 255 + 0.5f);
            }
        }
    }

    /// <summary>As <see cref="Premultiply"/>, for one channel from 0 up.</summary>
    public static float Premultiplied(float value, float alpha, bool isSrgb)
    {
        if (!isSrgb || alpha is 0 or 1)
        {
            return value * alpha;
        }
        float light = alpha * (value <= 0.04045f ? value / 12.92f : MathF.Pow((value + 0.055f) / 1.055f, 2.4f));
        return light <= 0.0031308f ? light * 12.92f : 1.055f * MathF.Pow(light, 1 / 2.4f) - 0.055f;
    }

    /// <summary>Tints straight colours, and then moves them toward the flash's colour by the flash's alpha.</summary>
    public static void Cover(Span<byte> rgba, System.Numerics.Vector4 tint, System.Numerics.Vector4 flash)
    {
        for (; !rgba.IsEmpty; rgba = rgba[4..])
        {
            for (int channel = 0; channel < 3; channel++)
            {
                float mixed = rgba[channel] * tint[channel] * (1 - flash.W) + flash[channel] * flash.W * 255;
                rgba[channel] = (byte)Math.Min(mixed + 0.5f, 255);
            }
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
