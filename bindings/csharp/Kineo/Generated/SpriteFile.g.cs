// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial class SpriteFile
{
    /// <summary>Loads a sprite file, whatever its extension, with the default import options. Dispose the result.</summary>
    public static SpriteFile Load(string path, LoadOptions? options = null)
    {
        using var hostFiles = new HostFiles(options);
        KnSpriteFile outputValue;
        fixed (byte* pathPointer = Utf8(path))
        {
            hostFiles.Check(kn_sprite_file_load(pathPointer, hostFiles.Options, &outputValue));
        }
        return new SpriteFile(outputValue);
    }

    /// <summary>Reads what a sprite file holds.</summary>
    internal KnSpriteFileInfo Info
    {
        get
        {
            KnSpriteFileInfo outputValue;
            Check(kn_sprite_file_info(Handle, &outputValue));
            return outputValue;
        }
    }

    /// <summary>Copies out one of the load's warnings.</summary>
    internal string GetWarning(int index)
    {
        byte[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (byte* outputPointer = outputArray)
            {
                if (Fits(kn_sprite_file_warning(Handle, Unsigned(index), outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Decode(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Lists the frames.</summary>
    public SpriteFrame[] GetFrames()
    {
        SpriteFrame[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (SpriteFrame* outputPointer = outputArray)
            {
                if (Fits(kn_sprite_file_frames(Handle, (KnFrame*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Looks up a region by name. A file extension on the name is optional.</summary>
    public SpriteRegion GetRegion(string name)
    {
        KnRegion outputValue;
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_sprite_file_region(Handle, namePointer, &outputValue));
        }
        return new SpriteRegion(outputValue);
    }

    /// <summary>Lists the tags.</summary>
    public SpriteTag[] GetTags()
    {
        SpriteTag[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (SpriteTag* outputPointer = outputArray)
            {
                if (Fits(kn_sprite_file_tags(Handle, (KnTag*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Lists all the slices, as they are on one frame.</summary>
    public SpriteSlice[] GetSlices(int frame)
    {
        SpriteSlice[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (SpriteSlice* outputPointer = outputArray)
            {
                if (Fits(kn_sprite_file_slices(Handle, Unsigned(frame), (KnSlice*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Lists the user properties of the tag or the slice that has that index.</summary>
    internal UserProperty[] GetProperties(uint owner, int index)
    {
        UserProperty[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (UserProperty* outputPointer = outputArray)
            {
                if (Fits(kn_sprite_file_properties(Handle, owner, Unsigned(index), (KnUserProperty*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>The memory that a sprite file holds, with its sheet.</summary>
    public MemoryUse GetMemory()
    {
        KnMemory outputValue;
        Check(kn_sprite_file_memory(Handle, &outputValue));
        return new MemoryUse(outputValue);
    }
}
