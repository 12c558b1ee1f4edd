using System.Drawing;

namespace Kineo;

/// <summary>
/// An Aseprite file, a JSON sheet or a PNG as the artist saved it: for tools, still pictures and user data. To play it, load it
/// as a <see cref="Controller"/>.
/// </summary>
public sealed unsafe class SpriteFile : Resource
{
    internal SpriteFile(KnSpriteFile handle) : base(handle.id)
    {
    }

    /// <summary>The file's name without its folder and extension.</summary>
    public Name Name => new(Info.name);

    /// <summary>Its pixels.</summary>
    public Sheet Sheet => new(Info.sheet.id);

    /// <summary>The width of the canvas; for a JSON sheet, the largest.</summary>
    public int Width => (int)Info.width;

    /// <summary>The height of the canvas; for a JSON sheet, the largest.</summary>
    public int Height => (int)Info.height;

    private KnSpriteFile Handle => new() { id = LiveId };

    private KnSpriteFileInfo Info
    {
        get
        {
            KnSpriteFileInfo result;
            Check(kn_sprite_file_info(Handle, &result));
            return result;
        }
    }

    /// <summary>Loads a file, whatever its extension, with the default import options.</summary>
    public static SpriteFile Load(string path, LoadOptions? options = null)
    {
        using var files = new HostFiles(options);
        KnSpriteFile file;
        files.Check(kn_sprite_file_load(files.Text(path), files.Options, &file));
        return new SpriteFile(file);
    }

    /// <summary>Lists what was odd in the file.</summary>
    public string[] GetWarnings() =>
        Texts(Info.warning_count, index => (text, capacity, count) => kn_sprite_file_warning(Handle, index, text, capacity, count));

    /// <summary>Lists the frames.</summary>
    public SpriteFrame[] GetFrames() =>
        List<SpriteFrame>((items, capacity, count) => kn_sprite_file_frames(Handle, (KnFrame*)items, capacity, count));

    /// <summary>Lists the tags.</summary>
    public SpriteTag[] GetTags() =>
        List<SpriteTag>((items, capacity, count) => kn_sprite_file_tags(Handle, (KnTag*)items, capacity, count));

    /// <summary>Lists all the slices, as they are on one frame.</summary>
    public SpriteSlice[] GetSlices(int frame) =>
        List<SpriteSlice>((items, capacity, count) => kn_sprite_file_slices(Handle, Unsigned(frame), (KnSlice*)items, capacity, count));

    /// <summary>Looks up a region. A file extension on the name is optional.</summary>
    public SpriteRegion GetRegion(string name)
    {
        KnRegion region;
        fixed (byte* text = Utf8(name))
        {
            Check(kn_sprite_file_region(Handle, text, &region));
        }
        return new SpriteRegion(region);
    }

    /// <summary>Lists the user properties of the tag that has this index.</summary>
    public UserProperty[] GetTagProperties(int tag) => GetProperties(KN_USER_DATA_TAG, Unsigned(tag));

    /// <summary>Lists the user properties of the slice that has this index.</summary>
    public UserProperty[] GetSliceProperties(int slice) => GetProperties(KN_USER_DATA_SLICE, Unsigned(slice));

    private protected override void Release(ulong id) => Check(kn_sprite_file_release(new KnSpriteFile { id = id }));

    private UserProperty[] GetProperties(uint owner, uint index) =>
        List<UserProperty>((items, capacity, count) => kn_sprite_file_properties(Handle, owner, index, (KnUserProperty*)items, capacity, count));
}

/// <summary>One frame of a sprite file.</summary>
public readonly struct SpriteFrame
{
    private readonly KnFrame raw;

    internal SpriteFrame(KnFrame raw) => this.raw = raw;

    /// <summary>Its pixels.</summary>
    public SpriteRegion Region => new(raw.region);

    /// <summary>In seconds, or 0 if the file does not say.</summary>
    public double Duration => raw.duration;
}

/// <summary>A named range of frames.</summary>
public readonly struct SpriteTag
{
    private readonly KnTag raw;

    internal SpriteTag(KnTag raw) => this.raw = raw;

    /// <summary>Its name.</summary>
    public Name Name => new(raw.name);

    /// <summary>Its first frame.</summary>
    public int First => (int)raw.first;

    /// <summary>Its last frame.</summary>
    public int Last => (int)raw.last;

    /// <summary>The order in which it plays.</summary>
    public PlayDirection Direction => (PlayDirection)raw.direction;

    /// <summary>The number of passes, or 0 for no count.</summary>
    public int Repeat => (int)raw.repeat;

    /// <summary>The text of its user data, if any.</summary>
    public Name Text => new(raw.text);

    /// <summary>The colour of its user data, or all zeros.</summary>
    public Vector4 Color => raw.color.Managed;
}

/// <summary>A slice, as it is on one frame.</summary>
public readonly struct SpriteSlice
{
    private readonly KnSlice raw;

    internal SpriteSlice(KnSlice raw) => this.raw = raw;

    /// <summary>Its name.</summary>
    public Name Name => new(raw.name);

    /// <summary>Where it is on the canvas. It is empty on a frame that lacks it.</summary>
    public Rectangle Rect => raw.rect.Managed;

    /// <summary>Its pivot, from its top left corner.</summary>
    public Vector2? Pivot => (raw.flags & KN_SLICE_HAS_PIVOT) != 0 ? raw.pivot.Managed : null;

    /// <summary>The centre of a 9-patch, from its top left corner.</summary>
    public Rectangle? Center => (raw.flags & KN_SLICE_NINE_PATCH) != 0 ? raw.center.Managed : null;

    /// <summary>The text of its user data, if any.</summary>
    public Name Text => new(raw.text);

    /// <summary>The colour of its user data, or all zeros.</summary>
    public Vector4 Color => raw.color.Managed;
}

/// <summary>A property that a script or an extension has set in Aseprite.</summary>
public readonly struct UserProperty
{
    private readonly KnUserProperty raw;

    internal UserProperty(KnUserProperty raw) => this.raw = raw;

    /// <summary>Its name. Within a table or a list it is dotted, as in <c>hit.damage</c>.</summary>
    public Name Key => new(raw.key);

    /// <summary>Its value.</summary>
    public Value Value => new(raw.value);
}
