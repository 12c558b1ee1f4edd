#pragma warning disable IDE0005 // The adapters, whose engines have vectors of their own, do not import this globally.
using System.Numerics;
#pragma warning restore IDE0005

namespace Kineo.Engines;

/// <summary>
/// Carries a pose to an engine's copy of the same skeleton, whose importer may have renamed, dropped, added and scaled
/// nodes. The engine's roots stand for the character's own transform, so they follow no joint.
/// </summary>
internal sealed class NodeMap(ModelAsset model, IEnumerable<HostNode> nodes)
{
    private const int None = -1;

    private readonly Joint[] joints = model.GetJoints();
    private readonly NodeLink[] links = model.MatchNodes(nodes, new NodeOptions { FixedRoots = true });

    /// <summary>The engine's units in one metre, as measured from the two rest poses. It scales every translation.</summary>
    public float Scale => links is [var first, ..] ? first.Scale : 1;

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
}
