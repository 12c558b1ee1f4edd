#pragma warning disable IDE0005 // The adapters, whose engines have vectors of their own, do not import this globally.
using System.Numerics;
#pragma warning restore IDE0005

namespace Kineo.Engines;

/// <summary>
/// Carries a pose to an engine's copy of the same skeleton, whose importer may have renamed, dropped, added and scaled
/// nodes. The engine's first node stands for the character's own transform, so it follows no joint.
/// </summary>
/// <remarks>
/// Where a file has one root, Stride makes that its first node, and moves its transform into the vertices and the inverse binds. Every
/// other node then has to undo it, or the mesh would have it twice.
/// </remarks>
internal sealed class NodeMap
{
    private const int None = -1;

    private readonly Joint[] joints;
    private readonly NodeLink[] links;

    /// <summary>The joint that the first node was made of, its rest, and the inverse of that.</summary>
    private readonly int root;
    private readonly Matrix4x4 baked = Matrix4x4.Identity, unbaked = Matrix4x4.Identity;

    public NodeMap(ModelAsset model, IEnumerable<HostNode> nodes)
    {
        HostNode[] all = [.. nodes];
        joints = model.GetJoints();
        root = all.Length == 0 ? None : FindRoot(model, all);
        if (root != None)
        {
            all[0] = new HostNode(joints[root].Name.ToString(), None, Transform.Identity);
            baked = Matrix4x4.Invert(joints[root].Rest.ToMatrix(), out var inverse) ? joints[root].Rest.ToMatrix() : baked;
            unbaked = baked.IsIdentity ? baked : inverse;
        }
        links = model.MatchNodes(all, new NodeOptions { FixedRoots = root == None });
    }

    /// <summary>The engine's units in one metre, as measured from the two rest poses. It scales every translation.</summary>
    public float Scale => links is [var first, ..] ? first.Scale : 1;

    /// <summary>The joint that a node follows, or -1 if it follows none.</summary>
    public int JointOf(int node) => links[node].Joint == root ? None : links[node].Joint;

    /// <summary>Gives a node's transform from its parent, if it follows a joint and both have the same parent.</summary>
    /// <param name="node">The engine's node.</param>
    /// <param name="pose">Kineo's local transforms.</param>
    /// <param name="transform">The result.</param>
    public bool TryGetTransform(int node, ReadOnlySpan<Transform> pose, out Transform transform)
    {
        ref readonly var link = ref links[node];
        bool isDirect = JointOf(node) != None && joints[link.Joint].Parent == Above(link) && link.Undo.IsIdentity && baked.IsIdentity;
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
        for (int joint = joints[link.Joint].Parent; joint != Above(link); joint = joints[joint].Parent)
        {
            matrix *= pose[joint].ToMatrix();
        }
        matrix = unbaked * (Above(link) == None ? matrix : matrix * baked);
        matrix.Translation *= Scale;
        return matrix * link.Undo;
    }

    /// <summary>The joint that a node's parent follows. The first node does not follow its own.</summary>
    private int Above(in NodeLink link) => link.Anchor == root ? None : link.Anchor;

    /// <summary>A root of the importer's own has no joint's name. One of the file's that had no name is called after its index.</summary>
    private int FindRoot(ModelAsset model, HostNode[] nodes)
    {
        int[] roots = [.. Enumerable.Range(0, joints.Length).Where(joint => joints[joint].Parent == None)];
        if (nodes[0].Name.StartsWith("nodes[", StringComparison.Ordinal))
        {
            return roots is [int only] ? only : None;
        }
        // No joint rests so far away, which leaves only the name to go by.
        var nowhere = new Transform { Translation = new Vector3(1e9f) };
        int named = model.MatchNodes([nodes[0] with { Rest = nowhere }])[0].Joint;
        bool isTaken = model.MatchNodes(nodes, new NodeOptions { FixedRoots = true }).Any(link => link.Joint == named);
        return roots.Contains(named) && !isTaken ? named : None;
    }
}
