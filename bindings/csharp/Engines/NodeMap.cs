#pragma warning disable IDE0005 // The adapters, whose engines have vectors of their own, do not import this globally.
using System.Numerics;
#pragma warning restore IDE0005

namespace Kineo.Engines;

/// <summary>A node of an engine's own skeleton.</summary>
/// <param name="Name">Its name in the engine.</param>
/// <param name="Parent">The index of its parent, which is lower than its own, or -1.</param>
/// <param name="Rest">Its transform from the parent at rest.</param>
internal readonly record struct EngineNode(string Name, int Parent, Transform Rest);

/// <summary>
/// Carries a pose to an engine's copy of the same skeleton, whose importer may have renamed, dropped, added and scaled
/// nodes. The engine's roots stand for the character's own transform, so they follow no joint.
/// </summary>
internal sealed class NodeMap
{
    private const int None = -1;
    private const float Tolerance = 1e-3f;

    private readonly Joint[] joints;
    private readonly Link[] links;

    /// <summary>Matches nodes to joints by name, and those that are left by their place in the hierarchy and their rest transform.</summary>
    /// <param name="joints">Kineo's joints.</param>
    /// <param name="names">The engine's name for each of those joints.</param>
    /// <param name="nodes">The engine's nodes.</param>
    public NodeMap(IReadOnlyList<Joint> joints, IReadOnlyList<string> names, IReadOnlyList<EngineNode> nodes)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(names.Count, joints.Count);
        this.joints = [.. joints];
        links = new Link[nodes.Count];
        Array.Fill(links, new Link(None, None, Matrix4x4.Identity));
        var named = Enumerable.Range(0, names.Count).ToLookup(joint => names[joint]);
        var free = new SortedSet<int>(Enumerable.Range(0, joints.Count));

        Connect(nodes, free, (node, link) => named[node.Name].Where(joint => free.Contains(joint) && IsBelow(joint, link.Anchor)));
        Scale = MeasureScale(nodes);
        Connect(nodes, free, (node, link) => free.Where(joint => IsBelow(joint, link.Anchor) && RestsAlike(joint, link, node.Rest)));
    }

    /// <summary>The engine's units in one metre, as measured from the two rest poses. It scales every translation.</summary>
    public float Scale { get; }

    /// <summary>The joint that a node follows, or -1 if it follows none.</summary>
    public int JointOf(int node) => links[node].Joint;

    /// <summary>Gives a node's transform from its parent, if it follows a joint and both have the same parent.</summary>
    /// <param name="node">The engine's node.</param>
    /// <param name="pose">Kineo's local transforms.</param>
    /// <param name="transform">The result.</param>
    public bool TryGetTransform(int node, ReadOnlySpan<Transform> pose, out Transform transform)
    {
        ref readonly var link = ref links[node];
        bool isDirect = link.Joint != None && joints[link.Joint].Parent == link.Anchor && link.Undo.IsIdentity;
        transform = isDirect ? pose[link.Joint] with { Translation = pose[link.Joint].Translation * Scale } : default;
        return isDirect;
    }

    /// <summary>The matrix from its parent of any node that follows a joint. Across dropped nodes it may have shear.</summary>
    /// <param name="node">The engine's node.</param>
    /// <param name="pose">Kineo's local transforms.</param>
    public Matrix4x4 GetMatrix(int node, ReadOnlySpan<Transform> pose)
    {
        ref readonly var link = ref links[node];
        var matrix = pose[link.Joint].ToMatrix();
        for (int joint = joints[link.Joint].Parent; joint != link.Anchor; joint = joints[joint].Parent)
        {
            matrix *= pose[joint].ToMatrix();
        }
        matrix.Translation *= Scale;
        return matrix * link.Undo;
    }

    /// <summary>Gives each node that has no joint, or one that is not below its parent's, the first of its candidates.</summary>
    private void Connect(IReadOnlyList<EngineNode> nodes, SortedSet<int> free, Func<EngineNode, Link, IEnumerable<int>> candidates)
    {
        // For each node: the nearest joint matched at or above it, and the transform of the unmatched nodes since.
        var above = new (int Anchor, Matrix4x4 Extra)[nodes.Count];
        for (int index = 0; index < nodes.Count; index++)
        {
            var node = nodes[index];
            ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(node.Parent, index);
            if (node.Parent < 0)
            {
                above[index] = (None, Matrix4x4.Identity);
                continue;
            }
            var (anchor, extra) = above[node.Parent];
            var link = new Link(links[index].Joint, anchor, Matrix4x4.Invert(extra, out var undo) ? undo : Matrix4x4.Identity);
            int joint = link.Joint != None && IsBelow(link.Joint, anchor) ? link.Joint : candidates(node, link).FirstOrDefault(None);
            free.Remove(joint);
            links[index] = link with { Joint = joint };
            above[index] = joint == None ? (anchor, node.Rest.ToMatrix() * extra) : (joint, Matrix4x4.Identity);
        }
    }

    private bool IsBelow(int joint, int anchor)
    {
        do
        {
            joint = joints[joint].Parent;
        }
        while (joint > anchor);
        return joint == anchor;
    }

    private Matrix4x4 RestBelow(int joint, int anchor)
    {
        var matrix = Matrix4x4.Identity;
        for (; joint != anchor; joint = joints[joint].Parent)
        {
            matrix *= joints[joint].Rest.ToMatrix();
        }
        return matrix;
    }

    private bool RestsAlike(int joint, Link link, Transform rest)
    {
        var ours = RestBelow(joint, link.Anchor);
        ours.Translation *= Scale;
        var difference = ours * link.Undo - rest.ToMatrix();
        difference.Translation /= Scale;
        return Enumerable.Range(0, 16).All(index => MathF.Abs(difference[index / 4, index % 4]) < Tolerance);
    }

    /// <summary>The median ratio of bone lengths, which a few joints that differ cannot move.</summary>
    private float MeasureScale(IReadOnlyList<EngineNode> nodes)
    {
        float[] ratios = [.. links.Zip(nodes)
            .Where(pair => pair.First.Joint != None && pair.First.Undo.IsIdentity)
            .Select(pair => (Theirs: pair.Second.Rest.Translation.Length(), Ours: RestBelow(pair.First.Joint, pair.First.Anchor).Translation.Length()))
            .Where(lengths => lengths.Ours > 1e-5f && lengths.Theirs > 0)
            .Select(lengths => lengths.Theirs / lengths.Ours)
            .Order()];
        float median = ratios.Length == 0 ? 1 : ratios[ratios.Length / 2];
        return MathF.Abs(median - 1) < Tolerance ? 1 : median;
    }

    /// <summary>A node's joint, the joint of its nearest matched ancestor, and the inverse of the engine's nodes between them.</summary>
    private readonly record struct Link(int Joint, int Anchor, Matrix4x4 Undo);
}
