namespace Kineo;

/// <summary>
/// A skeleton and the meshes that it moves, for a host with no model loader of its own. Each part is known by its index. (Both
/// engines have a <c>Model</c>, hence the name.)
/// </summary>
public sealed unsafe partial class ModelAsset : Resource
{
    internal ModelAsset(KnModel handle) : base(handle.id)
    {
    }

    /// <summary>The number of joints, and so of matrices in a pose.</summary>
    public int JointCount => (int)Info.joint_count;

    /// <summary>The number of skins.</summary>
    public int SkinCount => (int)Info.skin_count;

    internal KnModel Handle => new() { id = LiveId };

    /// <summary>Lists what was odd in the file, such as a missing image.</summary>
    public string[] GetWarnings() => Each((int)Info.warning_count, GetWarning);

    /// <summary>
    /// Finds what each of an engine's nodes follows: by name, whatever prefix it has and however Stride rewrote it, and then by its
    /// place at rest.
    /// </summary>
    public NodeLink[] MatchNodes(IEnumerable<HostNode> nodes, NodeOptions? options = null)
    {
        using var pins = new Pins();
        return MatchNodes(Pin(nodes, pins).AsSpan(), options);
    }

    private protected override void Release(ulong id) => Check(kn_model_release(new KnModel { id = id }));
}

/// <summary>A node of an engine's own skeleton.</summary>
/// <param name="Name">Its name in the engine.</param>
/// <param name="Parent">The index of its parent, or -1.</param>
/// <param name="Rest">Its transform from the parent at rest.</param>
public readonly record struct HostNode(string Name, int Parent, Transform Rest)
{
    /// <summary>Makes a root with no name and no transform, for an initializer to start from.</summary>
    public HostNode() : this("", -1, Transform.Identity)
    {
    }
}
