// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial class ModelAsset
{
    /// <summary>
    /// Loads the skeleton and meshes of a glTF, GLB or FBX file, whatever its extension. A missing image is only a warning. To play
    /// the file's clips, load it as a controller. Dispose the result.
    /// </summary>
    public static ModelAsset Load(string path, LoadOptions? options = null)
    {
        using var files = new HostFiles(options);
        KnModel given;
        fixed (byte* pathPointer = Utf8(path))
        {
            files.Check(kn_model_load(pathPointer, files.Options, &given));
        }
        return new ModelAsset(given);
    }

    /// <summary>Counts a model's parts.</summary>
    internal KnModelInfo Info
    {
        get
        {
            KnModelInfo given;
            Check(kn_model_info(Handle, &given));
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
                if (Fits(kn_model_warning(Handle, Unsigned(index), items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Decode(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the joints in the order of a pose, parents first.</summary>
    public Joint[] GetJoints()
    {
        Joint[] list = [];
        nuint listed;
        while (true)
        {
            fixed (Joint* items = list)
            {
                if (Fits(kn_model_joints(Handle, (KnJoint*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the morph targets in the order of a pose's weights.</summary>
    public MorphTarget[] GetMorphTargets()
    {
        MorphTarget[] list = [];
        nuint listed;
        while (true)
        {
            fixed (MorphTarget* items = list)
            {
                if (Fits(kn_model_morph_targets(Handle, (KnMorphTarget*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists a skin's joints in the order of its skinning matrices.</summary>
    public SkinJoint[] GetSkin(int skin)
    {
        SkinJoint[] list = [];
        nuint listed;
        while (true)
        {
            fixed (SkinJoint* items = list)
            {
                if (Fits(kn_model_skin(Handle, Unsigned(skin), (KnSkinJoint*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the meshes.</summary>
    public MeshInfo[] GetMeshes()
    {
        MeshInfo[] list = [];
        nuint listed;
        while (true)
        {
            fixed (MeshInfo* items = list)
            {
                if (Fits(kn_model_meshes(Handle, (KnMesh*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Copies out a mesh's vertices.</summary>
    public Vertex[] GetVertices(int mesh)
    {
        Vertex[] list = [];
        nuint listed;
        while (true)
        {
            fixed (Vertex* items = list)
            {
                if (Fits(kn_model_vertices(Handle, Unsigned(mesh), (KnVertex*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Copies out a mesh's indices: three for each triangle, anticlockwise as seen from outside.</summary>
    public int[] GetIndices(int mesh)
    {
        int[] list = [];
        nuint listed;
        while (true)
        {
            fixed (int* items = list)
            {
                if (Fits(kn_model_indices(Handle, Unsigned(mesh), (uint*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Copies out an offset for each vertex of a mesh. <c>target</c> counts from 0 within the mesh.</summary>
    public MorphOffset[] GetMorphOffsets(int mesh, int target)
    {
        MorphOffset[] list = [];
        nuint listed;
        while (true)
        {
            fixed (MorphOffset* items = list)
            {
                if (Fits(kn_model_morph_offsets(Handle, Unsigned(mesh), Unsigned(target), (KnMorphOffset*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the base-colour images.</summary>
    public ImageInfo[] GetImages()
    {
        ImageInfo[] list = [];
        nuint listed;
        while (true)
        {
            fixed (ImageInfo* items = list)
            {
                if (Fits(kn_model_images(Handle, (KnImage*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>
    /// Decodes an image to rows of sRGB RGBA bytes, from the top, with straight alpha. <c>ErrorKind.Unsupported</c> unless it is a
    /// PNG: decode others from <c>ModelAsset.GetImageFile</c>.
    /// </summary>
    public byte[] GetImagePixels(int image)
    {
        byte[] list = [];
        nuint listed;
        while (true)
        {
            fixed (byte* items = list)
            {
                if (Fits(kn_model_image_pixels(Handle, Unsigned(image), items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Copies out an image's file as it is: a PNG, a JPEG or whatever else the artist used.</summary>
    public byte[] GetImageFile(int image)
    {
        byte[] list = [];
        nuint listed;
        while (true)
        {
            fixed (byte* items = list)
            {
                if (Fits(kn_model_image_file(Handle, Unsigned(image), items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }
}
