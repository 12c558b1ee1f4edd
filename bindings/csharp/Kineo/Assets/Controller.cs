namespace Kineo;

/// <summary>
/// How one kind of character animates. All its animators share it, in any world. It loads on any thread without blocking an
/// update.
/// </summary>
public sealed unsafe class Controller : Resource
{
    private readonly LoadOptions? source;

    private Controller(KnController handle, LoadOptions? source) : base(handle.id) => this.source = source;

    /// <summary>What saved games know it by: its document's <c>name</c>, or else its file's.</summary>
    public Name Name
    {
        get
        {
            ulong result;
            Check(kn_controller_name(Handle, &result));
            return new Name(result);
        }
    }

    /// <summary>A hash of the document and all its art, for a lobby to compare. It changes when a reload changes either.</summary>
    public ulong Hash
    {
        get
        {
            ulong result;
            Check(kn_controller_hash(Handle, &result));
            return result;
        }
    }

    /// <summary>Whether it has a skeleton, so that its animators can be posed.</summary>
    public bool HasSkeleton
    {
        get
        {
            KnModel model;
            return kn_controller_model(Handle, &model) == KN_OK && kn_model_release(model) == KN_OK;
        }
    }

    internal KnController Handle => new() { id = LiveId };

    /// <summary>
    /// Loads a TOML or JSON document with the art that it names. A sprite or model file loads by itself too, with clips and no
    /// states.
    /// </summary>
    /// <exception cref="KineoException">A file is missing or damaged, or the document has mistakes, which are all listed with their lines.</exception>
    public static Controller Load(string path, LoadOptions? options = null)
    {
        using var files = new HostFiles(options);
        KnController controller;
        files.Check(options is null
            ? kn_controller_load(files.Text(path), &controller)
            : kn_controller_load_with(files.Text(path), files.Options, &controller));
        return new Controller(controller, options);
    }

    /// <summary>
    /// Loads the rest of a stream, which stays open, as if it were the file at <paramref name="path"/>. Files that it refers to are
    /// relative to that.
    /// </summary>
    public static Controller Load(Stream stream, string path, LoadOptions? options = null) => Load(path, LoadOptions.With(options, path, stream));

    /// <summary>
    /// Loads it again, by default from where it came. Each world takes up the new version at its next update. If this throws, the
    /// old version goes on.
    /// </summary>
    public void Reload(LoadOptions? options = null)
    {
        using var files = new HostFiles(options ?? source);
        files.Check(kn_controller_reload(Handle, files.Options));
    }

    /// <summary>
    /// Reads all its files, and reloads it if one has changed. Call it a few times a second at most. A broken file throws once, and
    /// is tried again when it changes.
    /// </summary>
    /// <returns>Whether it was reloaded.</returns>
    public bool ReloadIfChanged(LoadOptions? options = null)
    {
        using var files = new HostFiles(options ?? source);
        bool reloaded;
        files.Check(kn_controller_reload_if_changed(Handle, files.Options, &reloaded));
        return reloaded;
    }

    /// <summary>Lists what is useless or odd in the document and its art, but did not stop the load.</summary>
    public string[] GetWarnings()
    {
        uint warnings;
        Check(kn_controller_warning_count(Handle, &warnings));
        return Texts(warnings, index => (text, capacity, count) => kn_controller_warning(Handle, index, text, capacity, count));
    }

    /// <summary>Lists the parameters.</summary>
    public ParameterDeclaration[] GetParameters() =>
        List<ParameterDeclaration>((items, capacity, count) => kn_controller_parameters(Handle, (KnParameterInfo*)items, capacity, count));

    /// <summary>Lists the layers, from the base upwards.</summary>
    public LayerInfo[] GetLayers() =>
        List<LayerInfo>((items, capacity, count) => kn_controller_layers(Handle, (KnLayerInfo*)items, capacity, count));

    /// <summary>Lists a layer's states and machines, each machine before all that it holds.</summary>
    public StateInfo[] GetStates(Name layer = default) =>
        List<StateInfo>((items, capacity, count) => kn_controller_states(Handle, layer.Hash, (KnStateInfo*)items, capacity, count));

    /// <summary>Lists the clips: those of the sources, then those that the document defines.</summary>
    public ClipInfo[] GetClips() =>
        List<ClipInfo>((items, capacity, count) => kn_controller_clips(Handle, (KnClipInfo*)items, capacity, count));

    /// <summary>Lists the declared properties, then any others that clips animate.</summary>
    public PropertyDeclaration[] GetProperties() =>
        List<PropertyDeclaration>((items, capacity, count) => kn_controller_properties(Handle, (KnPropertyInfo*)items, capacity, count));

    /// <summary>Lists the sheets that its sprites and equipment can come from.</summary>
    public Sheet[] GetSheets() =>
        List<Sheet>((items, capacity, count) => kn_controller_sheets(Handle, (KnSheet*)items, capacity, count));

    /// <summary>Lists the names of its equipment.</summary>
    public Name[] GetEquipment() =>
        List<Name>((items, capacity, count) => kn_controller_equipment(Handle, (ulong*)items, capacity, count));

    /// <summary>Lists what each facing resolves to, for every clip that a directional state asks for.</summary>
    public FacingClip[] GetFacings() =>
        List<FacingClip>((items, capacity, count) => kn_controller_facings(Handle, (KnFacingClip*)items, capacity, count));

    /// <summary>Lists the names of its IK chains.</summary>
    public Name[] GetIkChains() =>
        List<Name>((items, capacity, count) => kn_controller_ik_chains(Handle, (ulong*)items, capacity, count));

    /// <summary>Looks up a region of the document or of its sources. A file extension on the name is optional.</summary>
    public SpriteRegion GetRegion(string name)
    {
        KnRegion region;
        fixed (byte* text = Utf8(name))
        {
            Check(kn_controller_region(Handle, text, &region));
        }
        return new SpriteRegion(region);
    }

    /// <summary>The sprite files that it was made from: its sources, then its equipment's. Dispose each.</summary>
    public SpriteFile[] OpenSpriteFiles()
    {
        uint count;
        Check(kn_controller_sprite_file_count(Handle, &count));
        var files = new SpriteFile[count];
        for (uint index = 0; index < count; index++)
        {
            KnSpriteFile file;
            Check(kn_controller_sprite_file(Handle, index, &file));
            files[index] = new SpriteFile(file);
        }
        return files;
    }

    /// <summary>The model that its poses move, as it is now. Dispose it.</summary>
    public ModelAsset OpenModel()
    {
        KnModel result;
        Check(kn_controller_model(Handle, &result));
        return new ModelAsset(result);
    }

    /// <summary>
    /// Finds the index in the skeleton of each of the host's joints, or -1, for <see cref="PoseOptions.Joints"/>. A prefix such as
    /// <c>mixamorig:</c> may be left out.
    /// </summary>
    public int[] GetJointMap(ReadOnlySpan<Name> names)
    {
        var joints = new int[names.Length];
        nuint count;
        fixed (Name* first = names)
        fixed (int* items = joints)
        {
            Check(kn_controller_joint_map(Handle, (ulong*)first, (nuint)names.Length, (uint*)items, (nuint)joints.Length, &count));
        }
        return joints;
    }

    private protected override void Release(ulong id) => Check(kn_controller_release(new KnController { id = id }));
}
