namespace Kineo;

/// <summary>
/// A skeleton and the meshes that it moves, for a host with no model loader of its own. Each part is known by its index. (Both
/// engines have a <c>Model</c>, hence the name.)
/// </summary>
public sealed partial class ModelAsset : Resource
{
    internal ModelAsset(KnModel handle) : base(handle.id)
    {
    }

    /// <summary>The number of joints, and so of matrices in a pose.</summary>
    public int JointCount => (int)Info.joint_count;

    /// <summary>The number of skins.</summary>
    public int SkinCount => (int)Info.skin_count;

    private KnModel Handle => new() { id = LiveId };

    /// <summary>Lists what was odd in the file, such as a missing image.</summary>
    public string[] GetWarnings() => Each((int)Info.warning_count, GetWarning);

    private protected override void Release(ulong id) => Check(kn_model_release(new KnModel { id = id }));
}
