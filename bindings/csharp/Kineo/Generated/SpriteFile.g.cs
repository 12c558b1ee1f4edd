// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial class SpriteFile
{
    /// <summary>Loads a sprite file, whatever its extension, with the default import options. Dispose the result.</summary>
    public static SpriteFile Load(string path, LoadOptions? options = null)
    {
        using var files = new HostFiles(options);
        KnSpriteFile given;
        fixed (byte* pathPointer = Utf8(path))
        {
            files.Check(kn_sprite_file_load(pathPointer, files.Options, &given));
        }
        return new SpriteFile(given);
    }

    /// <summary>Reads what a sprite file holds.</summary>
    internal KnSpriteFileInfo Info
    {
        get
        {
            KnSpriteFileInfo given;
            Check(kn_sprite_file_info(Handle, &given));
            return given;
        }
    }

    /// <summary>Copies out one of the load's warnings.</summary>
    internal string GetWarning(int index)
    {
        byte[] list = [];
        nuint listed;
        while (true)
        {
            fixed (byte* items = list)
            {
                if (Fits(kn_sprite_file_warning(Handle, Unsigned(index), items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Decode(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the frames.</summary>
    public SpriteFrame[] GetFrames()
    {
        SpriteFrame[] list = [];
        nuint listed;
        while (true)
        {
            fixed (SpriteFrame* items = list)
            {
                if (Fits(kn_sprite_file_frames(Handle, (KnFrame*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Looks up a region by name. A file extension on the name is optional.</summary>
    public SpriteRegion GetRegion(string name)
    {
        KnRegion given;
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_sprite_file_region(Handle, namePointer, &given));
        }
        return new SpriteRegion(given);
    }

    /// <summary>Lists the tags.</summary>
    public SpriteTag[] GetTags()
    {
        SpriteTag[] list = [];
        nuint listed;
        while (true)
        {
            fixed (SpriteTag* items = list)
            {
                if (Fits(kn_sprite_file_tags(Handle, (KnTag*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists all the slices, as they are on one frame.</summary>
    public SpriteSlice[] GetSlices(int frame)
    {
        SpriteSlice[] list = [];
        nuint listed;
        while (true)
        {
            fixed (SpriteSlice* items = list)
            {
                if (Fits(kn_sprite_file_slices(Handle, Unsigned(frame), (KnSlice*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the user properties of the tag or the slice that has that index.</summary>
    internal UserProperty[] GetProperties(uint owner, int index)
    {
        UserProperty[] list = [];
        nuint listed;
        while (true)
        {
            fixed (UserProperty* items = list)
            {
                if (Fits(kn_sprite_file_properties(Handle, owner, Unsigned(index), (KnUserProperty*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }
}
