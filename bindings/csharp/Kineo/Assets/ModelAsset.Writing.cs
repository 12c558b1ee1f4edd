namespace Kineo;

public sealed unsafe partial class ModelAsset
{
    /// <summary>
    /// Makes a model file of an engine's own skeleton and clips. Give it to a load among <see cref="LoadOptions.Files"/>, and name it as
    /// a source like any other model, or load it by itself.
    /// </summary>
    /// <param name="joints">In any order, each with a name of its own.</param>
    /// <param name="clips">With joint, morph and property tracks, events and windows.</param>
    /// <param name="morphTargets">The weights that the clips may animate.</param>
    /// <param name="rootMotionJoint">The joint whose motion over the ground is root motion, unless a document says otherwise.</param>
    /// <param name="axes">The axes that the rests and the keys are in; by default Kineo's.</param>
    public static byte[] Write(
        IEnumerable<HostNode> joints, IEnumerable<Clip> clips, IEnumerable<HostMorph>? morphTargets = null, string? rootMotionJoint = null,
        Axes? axes = null)
    {
        using var pins = new Pins();
        KnHostNode[] nodes = Pin(joints, pins);
        KnClip[] handles = [.. clips.Select(clip => clip.Handle)];
        KnHostMorph[] morphs = [.. (morphTargets ?? []).Select(it => new KnHostMorph { name = pins.Text(it.Name), joint = Unsigned(it.Joint), rest = it.Rest })];
        KnModelOptions options;
        Check(kn_model_options_init(&options, (nuint)sizeof(KnModelOptions)));
        options.clips = pins.Array(handles);
        options.clip_count = (nuint)handles.Length;
        options.morph_targets = pins.Array(morphs);
        options.morph_target_count = (nuint)morphs.Length;
        options.root_motion_joint = pins.Text(rootMotionJoint);
        options.axes = axes?.Raw ?? options.axes;
        byte[] bytes = [];
        return Refill(ref bytes, (Joints: nodes, Options: options), static (subject, items, capacity, count) =>
        {
            fixed (KnHostNode* first = subject.Joints)
            {
                return kn_model_write(first, (nuint)subject.Joints.Length, &subject.Options, items, capacity, count);
            }
        }).ToArray();
    }

    private static KnHostNode[] Pin(IEnumerable<HostNode> nodes, Pins pins) =>
        [.. nodes.Select(node => new KnHostNode { name = pins.Text(node.Name), parent = node.Parent, rest = node.Rest })];
}

/// <summary>One of the morph weights of an engine's own model.</summary>
/// <param name="Name">Its name.</param>
/// <param name="Joint">The index of the joint that holds its mesh.</param>
/// <param name="Rest">Its weight where no clip animates it.</param>
public readonly record struct HostMorph(string Name, int Joint, float Rest = 0);
