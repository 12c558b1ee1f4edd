using Kineo.Engines;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Size = System.Drawing.Size;

namespace Kineo.MonoGame;

/// <summary>Where a page's pixels are, and on the same texture their white silhouette, if that is there.</summary>
internal readonly record struct Placed(Texture2D Texture, Point Art = default, Point? Silhouette = null)
{
    /// <summary>A white pixel that every shared texture has.</summary>
    public static Rectangle White => new(1, 1, 1, 1);
}

/// <summary>One texture for many pages and their silhouettes, so that a batch draws them all, and their flashes, in one call.</summary>
internal sealed class SharedTexture
{
    private const int WhiteSide = 3, LeastSide = 512;

    private readonly Shelves shelves;

    private SharedTexture(GraphicsDevice device, Size area)
    {
        (Texture, shelves) = (new Texture2D(device, area.Width, area.Height), new Shelves(area));
        shelves.Take(new Size(WhiteSide, WhiteSide));
        Color[] white = [.. Enumerable.Repeat(Color.White, WhiteSide * WhiteSide)];
        Texture.SetData(0, new Rectangle(0, 0, WhiteSide, WhiteSide), white, 0, white.Length);
    }

    public Texture2D Texture { get; }

    /// <summary>One with room for pages of these sizes, if they are taken in this order, or null if the device has none so large.</summary>
    public static SharedTexture? For(GraphicsDevice device, IEnumerable<Point> pages)
    {
        Size[] blocks = [new(WhiteSide, WhiteSide), .. pages.SelectMany(page => Enumerable.Repeat(Block(device, page), 2))];
        return Shelves.AreaFor(blocks, LeastSide, MostSide(device)) is { } area ? new SharedTexture(device, area) : null;
    }

    /// <summary>Takes room for a page and its silhouette, or gives null if there is none.</summary>
    public Placed? Take(Point page)
    {
        var block = Block(Texture.GraphicsDevice, page);
        int border = (block.Width - page.X) / 2;
        return shelves.Take(block) is { } art && shelves.Take(block) is { } silhouette
            ? new Placed(Texture, new Point(art.X + border, art.Y + border), new Point(silhouette.X + border, silhouette.Y + border))
            : null;
    }

    /// <summary>Uploads a page's premultiplied pixels to the room that was taken for it, and uses them up.</summary>
    public void Fill(Placed place, Point page, byte[] pixels)
    {
        var border = new Point((Block(Texture.GraphicsDevice, page).Width - page.X) / 2);
        pixels = border.X > 0 ? Pixels.Bordered(pixels, page.X) : pixels;
        Upload(place.Art);
        Pixels.Whiten(pixels);
        Upload(place.Silhouette!.Value);

        void Upload(Point corner) => Texture.SetData(0, new Rectangle(corner - border, page + border + border), pixels, 0, pixels.Length);
    }

    /// <summary>What Direct3D gives each profile. OpenGL gives no less on the same hardware.</summary>
    private static int MostSide(GraphicsDevice device) => device.GraphicsProfile == GraphicsProfile.HiDef ? 8192 : 4096;

    /// <summary>A page with its border. One that would just not fit twice with that, as a full atlas would not, goes without.</summary>
    private static Size Block(GraphicsDevice device, Point page)
    {
        int border = 2 * (Math.Min(page.X, page.Y) + 2) <= MostSide(device) ? 1 : 0;
        return new Size(page.X + 2 * border, page.Y + 2 * border);
    }
}
