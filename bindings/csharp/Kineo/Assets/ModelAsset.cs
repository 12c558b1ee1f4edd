namespace Kineo;

/// <summary>
/// A skeleton and the meshes that it moves, for a host with no model loader of its own. Each part is known by its index. (Both
/// engines have a <c>Model</c>, hence the name.)
/// </summary>
public sealed unsafe class ModelAsset : Resource
{
    internal ModelAsset(KnModel handle) : base(handle.id)
    {
    }

    /// <summary>The number of joints, and so of matrices in a pose.</summary>
    public int JointCount => (int)Info.joint_count;

    /// <summary>The number of skins.</summary>
    public int SkinCount => (int)Info.skin_count;

    private KnModel Handle => new() { id = LiveId };

    private KnModelInfo Info
    {
        get
        {
            KnModelInfo info;
            Check(kn_model_info(Handle, &info));
            return info;
        }
    }

    /// <summary>
    /// Loads the skeleton and meshes of a glTF, GLB or FBX file. To play its clips, load it as a <see cref="Controller"/>.
    /// </summary>
    public static ModelAsset Load(string path, LoadOptions? options = null)
    {
        using var files = new HostFiles(options);
        KnModel model;
        files.Check(kn_model_load(files.Text(path), files.Options, &model));
        return new ModelAsset(model);
    }

    /// <summary>Lists what was odd in the file, such as a missing image.</summary>
    public string[] GetWarnings() => Texts(Info.warning_count, index => (text, capacity, count) => kn_model_warning(Handle, index, text, capacity, count));

    /// <summary>Lists the joints in the order of a pose, parents first.</summary>
    public Joint[] GetJoints() =>
        List<Joint>((items, capacity, count) => kn_model_joints(Handle, (KnJoint*)items, capacity, count));

    /// <summary>Lists the morph targets in the order of a pose's weights.</summary>
    public MorphTarget[] GetMorphTargets() =>
        List<MorphTarget>((items, capacity, count) => kn_model_morph_targets(Handle, (KnMorphTarget*)items, capacity, count));

    /// <summary>Lists a skin's joints in the order of its skinning matrices.</summary>
    public SkinJoint[] GetSkin(int skin) =>
        List<SkinJoint>((items, capacity, count) => kn_model_skin(Handle, Unsigned(skin), (KnSkinJoint*)items, capacity, count));

    /// <summary>Lists the meshes.</summary>
    public MeshInfo[] GetMeshes() =>
        List<MeshInfo>((items, capacity, count) => kn_model_meshes(Handle, (KnMesh*)items, capacity, count));

    /// <summary>Copies out a mesh's vertices.</summary>
    public Vertex[] GetVertices(int mesh) =>
        List<Vertex>((items, capacity, count) => kn_model_vertices(Handle, Unsigned(mesh), (KnVertex*)items, capacity, count));

    /// <summary>Copies out a mesh's indices: three for each triangle, anticlockwise as seen from outside.</summary>
    public int[] GetIndices(int mesh) =>
        List<int>((items, capacity, count) => kn_model_indices(Handle, Unsigned(mesh), (uint*)items, capacity, count));

    /// <summary>Copies out an offset for each vertex of a mesh. The target counts from 0 within the mesh.</summary>
    public MorphOffset[] GetMorphOffsets(int mesh, int target) =>
        List<MorphOffset>((items, capacity, count) => kn_model_morph_offsets(Handle, Unsigned(mesh), Unsigned(target), (KnMorphOffset*)items, capacity, count));

    /// <summary>Lists the base-colour images.</summary>
    public ImageInfo[] GetImages() =>
        List<ImageInfo>((items, capacity, count) => kn_model_images(Handle, (KnImage*)items, capacity, count));

    /// <summary>Decodes a PNG image to rows of sRGB RGBA bytes, from the top, with straight alpha.</summary>
    public byte[] GetImagePixels(int image) =>
        List<byte>((items, capacity, count) => kn_model_image_pixels(Handle, Unsigned(image), items, capacity, count));

    /// <summary>Copies out an image's file as it is: a PNG, a JPEG or whatever else the artist used.</summary>
    public byte[] GetImageFile(int image) =>
        List<byte>((items, capacity, count) => kn_model_image_file(Handle, Unsigned(image), items, capacity, count));

    private protected override void Release(ulong id) => Check(kn_model_release(new KnModel { id = id }));
}
