using System.Drawing;

namespace Kineo;

/// <summary>
/// An Aseprite file, a sheet, a PNG or a folder as the artist saved it: for tools, still pictures and user data. To play it, load it
/// as a <see cref="Controller"/>.
/// </summary>
public sealed partial class SpriteFile : Resource
{
    internal SpriteFile(KnSpriteFile handle) : base(handle.id)
    {
    }

    /// <summary>The file's name without its folder and extension.</summary>
    public Name Name => new(Info.name);

    /// <summary>Its pixels.</summary>
    public Sheet Sheet => new(Info.sheet.id);

    /// <summary>The width of the canvas; where the frames differ, the largest.</summary>
    public int Width => (int)Info.width;

    /// <summary>The height of the canvas; where the frames differ, the largest.</summary>
    public int Height => (int)Info.height;

    private KnSpriteFile Handle => new() { id = LiveId };

    /// <summary>Lists what was odd in the file.</summary>
    public string[] GetWarnings() => Each((int)Info.warning_count, GetWarning);

    /// <summary>Lists the user properties of the tag that has this index.</summary>
    public UserProperty[] GetTagProperties(int tag) => GetProperties(KN_USER_DATA_TAG, tag);

    /// <summary>Lists the user properties of the slice that has this index.</summary>
    public UserProperty[] GetSliceProperties(int slice) => GetProperties(KN_USER_DATA_SLICE, slice);

    private protected override void Release(ulong id) => Check(kn_sprite_file_release(new KnSpriteFile { id = id }));
}

public readonly partial struct SpriteSlice
{
    /// <summary>Its pivot, from its top left corner.</summary>
    public Vector2? Pivot => (raw.flags & KN_SLICE_HAS_PIVOT) != 0 ? raw.pivot.Managed : null;

    /// <summary>The centre of a 9-patch, from its top left corner.</summary>
    public Rectangle? Center => (raw.flags & KN_SLICE_NINE_PATCH) != 0 ? raw.center.Managed : null;
}
