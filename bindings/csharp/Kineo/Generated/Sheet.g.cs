// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial record struct Sheet
{
    /// <summary>Whether anything still uses the sheet. If not, <c>KineoException.Message</c> says so.</summary>
    public bool Exists
    {
        get
        {
            return kn_sheet_exists(Handle);
        }
    }

    /// <summary>Lists a sheet's pages.</summary>
    public SheetPage[] GetPages()
    {
        SheetPage[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (SheetPage* outputPointer = outputArray)
            {
                if (Fits(kn_sheet_pages(Handle, (KnPage*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>
    /// Copies out a page as RGBA8, row by row from the top. A page that has no pixels gives <c>ErrorKind.InvalidState</c>.
    /// </summary>
    internal byte[] GetPixels(int page, uint alpha)
    {
        byte[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (byte* outputPointer = outputArray)
            {
                if (Fits(kn_sheet_pixels(Handle, Unsigned(page), alpha, outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>
    /// Copies out the path of the image that a page is or should be, for a host that loads its own textures. It is empty for a page
    /// that Kineo packed, and for a grid with no image.
    /// </summary>
    public string GetPath(int page)
    {
        byte[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (byte* outputPointer = outputArray)
            {
                if (Fits(kn_sheet_path(Handle, Unsigned(page), outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Decode(outputArray, outputCount);
                }
            }
        }
    }
}
