using System.Drawing;

namespace Kineo;

/// <summary>
/// Pages of pixels, which never change. It lasts for as long as anything uses it. Key textures by it and the page: art that is
/// reloaded is another sheet.
/// </summary>
/// <param name="Id">What stands for it in this process.</param>
public readonly unsafe record struct Sheet(ulong Id)
{
    /// <summary>Whether a controller, a sprite file, an animator or a snapshot still uses it.</summary>
    public bool Exists => kn_sheet_exists(Handle);

    private KnSheet Handle => new() { id = Id };

    /// <summary>Lists its pages.</summary>
    public SheetPage[] GetPages()
    {
        var sheet = Handle;
        return List<SheetPage>((items, capacity, count) => kn_sheet_pages(sheet, (KnPage*)items, capacity, count));
    }

    /// <summary>Copies out a page as RGBA bytes, row by row from the top.</summary>
    public byte[] GetPixels(int page, bool premultiplied)
    {
        var (sheet, alpha) = (Handle, premultiplied ? KN_ALPHA_PREMULTIPLIED : KN_ALPHA_STRAIGHT);
        return List<byte>((items, capacity, count) => kn_sheet_pixels(sheet, Unsigned(page), alpha, items, capacity, count));
    }

    /// <summary>
    /// The path of the image that a page is or should be. It is empty for a page that Kineo packed, and for a grid with no image.
    /// </summary>
    public string GetPath(int page)
    {
        var sheet = Handle;
        return Text((text, capacity, count) => kn_sheet_path(sheet, Unsigned(page), text, capacity, count));
    }
}

/// <summary>One image of a sheet.</summary>
public readonly struct SheetPage
{
    private readonly KnPage raw;

    internal SheetPage(KnPage raw) => this.raw = raw;

    /// <summary>In pixels, or 0 if it is not known.</summary>
    public int Width => (int)raw.width;

    /// <summary>In pixels, or 0 if it is not known.</summary>
    public int Height => (int)raw.height;

    /// <summary>Whether Kineo has its pixels. If not, it stands for a texture of the host's own.</summary>
    public bool HasPixels => (raw.flags & KN_PAGE_HAS_PIXELS) != 0;
}

/// <summary>The part of a sheet that one frame shows.</summary>
public readonly struct SpriteRegion
{
    private readonly KnRegion raw;

    internal SpriteRegion(KnRegion raw) => this.raw = raw;

    /// <summary>Its name.</summary>
    public Name Name => new(raw.name);

    /// <summary>Its sheet.</summary>
    public Sheet Sheet => new(raw.sheet.id);

    /// <summary>The index of its page.</summary>
    public int Page => (int)raw.page;

    /// <summary>Where it is on the page. The size is that before rotation, and 0 for a blank frame.</summary>
    public Rectangle Source => raw.source.Managed;

    /// <summary>Whether it is turned 90° clockwise on the page.</summary>
    public bool IsRotated => (raw.flags & KN_SPRITE_ROTATED) != 0;

    /// <summary>Where the trimmed pixels are on the canvas.</summary>
    public Vector2 Offset => raw.offset.Managed;

    /// <summary>The point of the canvas that goes at the character's position.</summary>
    public Vector2 Pivot => raw.pivot.Managed;

    /// <summary>The size before trimming.</summary>
    public Vector2 Canvas => raw.canvas.Managed;
}
