namespace Kineo;

/// <summary>
/// Pages of pixels, which never change. It lasts for as long as anything uses it. Key textures by it and the page: art that is
/// reloaded is another sheet.
/// </summary>
/// <param name="Id">What stands for it in this process.</param>
public readonly partial record struct Sheet(ulong Id)
{
    internal Sheet(KnSheet handle) : this(handle.id)
    {
    }

    internal KnSheet Handle => new() { id = Id };

    /// <summary>Copies out a page as RGBA bytes, row by row from the top.</summary>
    public byte[] GetPixels(int page, bool premultiplied) => GetPixels(page, premultiplied ? KN_ALPHA_PREMULTIPLIED : KN_ALPHA_STRAIGHT);
}

public readonly partial struct SpriteRegion
{
    /// <summary>Whether it is turned 90° clockwise on the page.</summary>
    public bool IsRotated => (raw.flags & KN_SPRITE_ROTATED) != 0;
}
