// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial class Controller
{
    /// <summary>How many things in the document and its art are useless or odd, but did not stop the load.</summary>
    internal int WarningCount
    {
        get
        {
            uint given;
            Check(kn_controller_warning_count(Handle, &given));
            return (int)given;
        }
    }

    /// <summary>The text of one of those warnings, counted from 0.</summary>
    internal string GetWarning(int index)
    {
        byte[] list = [];
        nuint listed;
        while (true)
        {
            fixed (byte* items = list)
            {
                if (Fits(kn_controller_warning(Handle, Unsigned(index), items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Decode(list, listed);
                }
            }
        }
    }

    /// <summary>What saved games know the controller by: its document's <c>name</c>, or else its file's.</summary>
    public Name Name
    {
        get
        {
            ulong given;
            Check(kn_controller_name(Handle, &given));
            return new Name(given);
        }
    }

    /// <summary>Counts the files that the load asked for: those to watch for a reload, or to ship.</summary>
    internal int FileCount
    {
        get
        {
            uint given;
            Check(kn_controller_file_count(Handle, &given));
            return (int)given;
        }
    }

    /// <summary>Copies out the path of one of those files, counted from 0. The controller's own is first.</summary>
    internal string GetFile(int index)
    {
        byte[] list = [];
        nuint listed;
        while (true)
        {
            fixed (byte* items = list)
            {
                if (Fits(kn_controller_file(Handle, Unsigned(index), items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Decode(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the parameters.</summary>
    public ParameterDeclaration[] GetParameters()
    {
        ParameterDeclaration[] list = [];
        nuint listed;
        while (true)
        {
            fixed (ParameterDeclaration* items = list)
            {
                if (Fits(kn_controller_parameters(Handle, (KnParameterInfo*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the layers, from the base upwards.</summary>
    public LayerInfo[] GetLayers()
    {
        LayerInfo[] list = [];
        nuint listed;
        while (true)
        {
            fixed (LayerInfo* items = list)
            {
                if (Fits(kn_controller_layers(Handle, (KnLayerInfo*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>
    /// Lists a layer's states and machines, each machine before all that it holds. <c>ErrorKind.NotFound</c> if there is no such
    /// layer.
    /// </summary>
    public StateInfo[] GetStates(Name layer = default)
    {
        StateInfo[] list = [];
        nuint listed;
        while (true)
        {
            fixed (StateInfo* items = list)
            {
                if (Fits(kn_controller_states(Handle, layer.Hash, (KnStateInfo*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>
    /// Lists a layer's transitions in the order in which they are tried, each once for every state that it may leave.
    /// <c>ErrorKind.NotFound</c> if there is no such layer.
    /// </summary>
    public TransitionInfo[] GetTransitions(Name layer = default)
    {
        TransitionInfo[] list = [];
        nuint listed;
        while (true)
        {
            fixed (TransitionInfo* items = list)
            {
                if (Fits(kn_controller_transitions(Handle, layer.Hash, (KnTransitionInfo*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the clips: those of the sources, and then those that the document defines.</summary>
    public ClipInfo[] GetClips()
    {
        ClipInfo[] list = [];
        nuint listed;
        while (true)
        {
            fixed (ClipInfo* items = list)
            {
                if (Fits(kn_controller_clips(Handle, (KnClipInfo*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the declared properties, and then any others that clips animate.</summary>
    public PropertyDeclaration[] GetProperties()
    {
        PropertyDeclaration[] list = [];
        nuint listed;
        while (true)
        {
            fixed (PropertyDeclaration* items = list)
            {
                if (Fits(kn_controller_properties(Handle, (KnPropertyInfo*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the sheets that a controller's sprites and equipment can come from.</summary>
    public Sheet[] GetSheets()
    {
        Sheet[] list = [];
        nuint listed;
        while (true)
        {
            fixed (Sheet* items = list)
            {
                if (Fits(kn_controller_sheets(Handle, (KnSheet*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>
    /// Looks up a region of the document's <c>[regions]</c> or of its sources. A file extension on its name is optional.
    /// </summary>
    public SpriteRegion GetRegion(string name)
    {
        KnRegion given;
        fixed (byte* namePointer = Utf8(name))
        {
            Check(kn_controller_region(Handle, namePointer, &given));
        }
        return new SpriteRegion(given);
    }

    /// <summary>Lists the names of a controller's equipment.</summary>
    public Name[] GetEquipment()
    {
        Name[] list = [];
        nuint listed;
        while (true)
        {
            fixed (Name* items = list)
            {
                if (Fits(kn_controller_equipment(Handle, (ulong*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists what each facing resolves to, for every clip that a directional state asks for.</summary>
    public FacingClip[] GetFacings()
    {
        FacingClip[] list = [];
        nuint listed;
        while (true)
        {
            fixed (FacingClip* items = list)
            {
                if (Fits(kn_controller_facings(Handle, (KnFacingClip*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Counts the sprite files that a controller was made from: its sources, then its equipment's.</summary>
    internal int SpriteFileCount
    {
        get
        {
            uint given;
            Check(kn_controller_sprite_file_count(Handle, &given));
            return (int)given;
        }
    }

    /// <summary>Gets a new handle to one of a controller's sprite files. Dispose the result.</summary>
    internal SpriteFile GetSpriteFile(int index)
    {
        KnSpriteFile given;
        Check(kn_controller_sprite_file(Handle, Unsigned(index), &given));
        return new SpriteFile(given);
    }

    /// <summary>
    /// The model that a controller's poses move, as it is now: after a reload, get it again. <c>ErrorKind.InvalidState</c> if the
    /// controller has no skeleton. Dispose the result.
    /// </summary>
    public ModelAsset OpenModel()
    {
        KnModel given;
        Check(kn_controller_model(Handle, &given));
        return new ModelAsset(given);
    }

    /// <summary>
    /// Finds the index in the skeleton of each of the host's joints, or <c>-1</c>. Here and wherever a joint is named, a prefix such
    /// as "mixamorig:" may be left out. The map holds until a reload changes the skeleton.
    /// </summary>
    public int[] GetJointMap(ReadOnlySpan<Name> names)
    {
        int[] list = [];
        nuint listed;
        while (true)
        {
            fixed (Name* namesPointer = names)
            fixed (int* items = list)
            {
                if (Fits(kn_controller_joint_map(Handle, (ulong*)namesPointer, (nuint)names.Length, (uint*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the names of the document's <c>ik</c> chains.</summary>
    public Name[] GetIkChains()
    {
        Name[] list = [];
        nuint listed;
        while (true)
        {
            fixed (Name* items = list)
            {
                if (Fits(kn_controller_ik_chains(Handle, (ulong*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>Lists the names of the legs in the document's <c>planting</c>.</summary>
    public Name[] GetLegs()
    {
        Name[] list = [];
        nuint listed;
        while (true)
        {
            fixed (Name* items = list)
            {
                if (Fits(kn_controller_legs(Handle, (ulong*)items, (nuint)list.Length, &listed), listed, ref list))
                {
                    return Trim(list, listed);
                }
            }
        }
    }

    /// <summary>
    /// A hash of the document and of all the art that it uses, for a lobby to compare. It does not depend on the platform, on where
    /// the files are, or on the encoding and line ends of text.
    /// </summary>
    public ulong Hash
    {
        get
        {
            ulong given;
            Check(kn_controller_hash(Handle, &given));
            return given;
        }
    }
}
