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
        using var hostFiles = new HostFiles(options);
        KnModel outputValue;
        fixed (byte* pathPointer = Utf8(path))
        {
            hostFiles.Check(kn_model_load(pathPointer, hostFiles.Options, &outputValue));
        }
        return new ModelAsset(outputValue);
    }

    /// <summary>Counts a model's parts.</summary>
    internal KnModelInfo Info
    {
        get
        {
            KnModelInfo outputValue;
            Check(kn_model_info(Handle, &outputValue));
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
                if (Fits(kn_model_warning(Handle, Unsigned(index), outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Decode(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Lists the joints in the order of a pose, parents first.</summary>
    public Joint[] GetJoints()
    {
        Joint[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (Joint* outputPointer = outputArray)
            {
                if (Fits(kn_model_joints(Handle, (KnJoint*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Lists the morph targets in the order of a pose's weights.</summary>
    public MorphTarget[] GetMorphTargets()
    {
        MorphTarget[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (MorphTarget* outputPointer = outputArray)
            {
                if (Fits(kn_model_morph_targets(Handle, (KnMorphTarget*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Lists a skin's joints in the order of its skinning matrices.</summary>
    public SkinJoint[] GetSkin(int skin)
    {
        SkinJoint[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (SkinJoint* outputPointer = outputArray)
            {
                if (Fits(kn_model_skin(Handle, Unsigned(skin), (KnSkinJoint*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Lists the meshes.</summary>
    public MeshInfo[] GetMeshes()
    {
        MeshInfo[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (MeshInfo* outputPointer = outputArray)
            {
                if (Fits(kn_model_meshes(Handle, (KnMesh*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Copies out a mesh's vertices.</summary>
    public Vertex[] GetVertices(int mesh)
    {
        Vertex[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (Vertex* outputPointer = outputArray)
            {
                if (Fits(kn_model_vertices(Handle, Unsigned(mesh), (KnVertex*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Copies out a mesh's indices: three for each triangle, anticlockwise as seen from outside.</summary>
    public int[] GetIndices(int mesh)
    {
        int[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (int* outputPointer = outputArray)
            {
                if (Fits(kn_model_indices(Handle, Unsigned(mesh), (uint*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Copies out an offset for each vertex of a mesh. <c>target</c> counts from 0 within the mesh.</summary>
    public MorphOffset[] GetMorphOffsets(int mesh, int target)
    {
        MorphOffset[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (MorphOffset* outputPointer = outputArray)
            {
                if (Fits(kn_model_morph_offsets(Handle, Unsigned(mesh), Unsigned(target), (KnMorphOffset*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Lists the base-colour images.</summary>
    public ImageInfo[] GetImages()
    {
        ImageInfo[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (ImageInfo* outputPointer = outputArray)
            {
                if (Fits(kn_model_images(Handle, (KnImage*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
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
        byte[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (byte* outputPointer = outputArray)
            {
                if (Fits(kn_model_image_pixels(Handle, Unsigned(image), outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>Copies out an image's file as it is: a PNG, a JPEG or whatever else the artist used.</summary>
    public byte[] GetImageFile(int image)
    {
        byte[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (byte* outputPointer = outputArray)
            {
                if (Fits(kn_model_image_file(Handle, Unsigned(image), outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>
    /// Finds what each of an engine's nodes follows: by name, whatever prefix it has and however Godot or Stride rewrote it, and then
    /// by its place at rest.
    /// </summary>
    internal NodeLink[] MatchNodes(ReadOnlySpan<KnHostNode> nodes, NodeOptions? options = null)
    {
        var optionsRaw = options.GetValueOrDefault().Raw;
        NodeLink[] outputArray = [];
        nuint outputCount;
        while (true)
        {
            fixed (KnHostNode* nodesPointer = nodes)
            fixed (NodeLink* outputPointer = outputArray)
            {
                if (Fits(kn_model_match_nodes(Handle, nodesPointer, (nuint)nodes.Length, &optionsRaw, (KnNodeLink*)outputPointer, (nuint)outputArray.Length, &outputCount), outputCount, ref outputArray))
                {
                    return Trim(outputArray, outputCount);
                }
            }
        }
    }

    /// <summary>The memory that a model holds.</summary>
    public MemoryUse GetMemory()
    {
        KnMemory outputValue;
        Check(kn_model_memory(Handle, &outputValue));
        return new MemoryUse(outputValue);
    }
}
