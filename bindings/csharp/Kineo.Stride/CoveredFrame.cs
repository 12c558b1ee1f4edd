using Kineo.Engines;
using Stride.Graphics;
using Area = System.Drawing.Rectangle;
using Rgba = System.Numerics.Vector4;

namespace Kineo.Stride;

/// <summary>A texture of one frame with a flash or a fill on it, since Stride's sprites can only multiply their colours.</summary>
internal sealed class CoveredFrame : IDisposable
{
    private Texture? texture;
    private byte[] pixels = [];
    private (PageTexture? Page, Area Area, Rgba Tint, Rgba Flash) drawn;

    /// <summary>Puts an area of a page in the texture's top left corner. The texture only grows, so a flash allocates nothing.</summary>
    public Texture Draw(PageTextures pages, PageTexture page, Area area, Rgba tint, Rgba flash)
    {
        if (texture is null || texture.Width < area.Width || texture.Height < area.Height || page.Generation != drawn.Page!.Generation)
        {
            var (width, height) = (Math.Max(texture?.Width ?? 0, area.Width), Math.Max(texture?.Height ?? 0, area.Height));
            Dispose();
            (texture, pixels) = (Texture.New2D(page.Texture.GraphicsDevice, width, height, page.Texture.Format), new byte[width * height * 4]);
        }
        if (drawn != (page, area, tint, flash))
        {
            drawn = (page, area, tint, flash);
            Array.Clear(pixels);
            for (int y = 0; y < area.Height; y++)
            {
                var row = pixels.AsSpan(y * texture.Width * 4, area.Width * 4);
                page.Straight.AsSpan(((area.Y + y) * page.Size.Width + area.X) * 4, row.Length).CopyTo(row);
                Pixels.Cover(row, tint, flash);
                Pixels.Premultiply(row, pages.IsSrgb);
            }
            texture.SetData(pages.CommandList, pixels);
        }
        return texture;
    }

    public void Dispose()
    {
        texture?.Dispose();
        (texture, drawn) = (null, default);
    }
}
