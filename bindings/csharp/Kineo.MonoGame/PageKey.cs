using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Kineo.MonoGame;

/// <summary>One page of a sheet.</summary>
internal readonly record struct PageKey(Sheet Sheet, int Page)
{
    /// <summary>Its premultiplied pixels, or null for a grid with no image and for a sheet that has gone.</summary>
    public (Point Size, byte[] Pixels)? Read(GraphicsDevice device)
    {
        if (!Sheet.Exists)
        {
            return null;
        }
        if (Sheet.GetPages()[Page] is { HasPixels: true } page)
        {
            return (new Point(page.Width, page.Height), Sheet.GetPixels(Page, premultiplied: true));
        }
        // Kineo decodes only PNG, and MonoGame knows more formats.
        if (Sheet.GetPath(Page) is not { Length: > 0 } path)
        {
            return null;
        }
        using var file = TitleContent.Open(path);
        using var decoded = Texture2D.FromStream(device, file, DefaultColorProcessors.PremultiplyAlpha);
        return (decoded.Bounds.Size, ReadBack(decoded));
    }

    public static byte[] ReadBack(Texture2D texture)
    {
        byte[] pixels = new byte[texture.Width * texture.Height * 4];
        texture.GetData(pixels);
        return pixels;
    }
}
