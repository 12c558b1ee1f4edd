using Kineo.Engines;
using Stride.Rendering;

namespace Kineo.Stride;

/// <summary>Writes an animator's pose to the nodes of a Stride skeleton that was imported from the same model.</summary>
public sealed class SkeletonDriver
{
    private readonly SkeletonUpdater skeleton;
    private readonly ModelNodeDefinition[] nodes;
    private readonly NodeMap map;
    private readonly Transform[] pose;

    /// <summary>Matches the nodes to the controller's joints, allowing for what Stride's importer renames, drops and scales.</summary>
    public SkeletonDriver(Controller controller, SkeletonUpdater skeleton)
    {
        using var model = controller.OpenModel();
        (this.skeleton, nodes, pose) = (skeleton, skeleton.Nodes, new Transform[model.JointCount]);
        map = new NodeMap(model, nodes.Select(node =>
            new HostNode(node.Name ?? "", node.ParentIndex, new Transform(node.Transform.Position, node.Transform.Rotation, node.Transform.Scale))));
        UnmatchedNodes = [.. nodes.Where((node, index) => node.ParentIndex >= 0 && map.JointOf(index) < 0).Select(node => node.Name)];
    }

    /// <summary>The nodes below the root that follow no joint, and so stay at rest.</summary>
    public IReadOnlyList<string> UnmatchedNodes { get; }

    /// <summary>Stride's units in one of Kineo's metres: the model's import scale.</summary>
    public float Scale => map.Scale;

    /// <summary>Whether this was made for that skeleton as it is now. A component reuses its updater for another model.</summary>
    public bool Drives(SkeletonUpdater skeleton) => skeleton == this.skeleton && skeleton.Nodes == nodes;

    /// <summary>Sets the nodes' transforms. Stride works out their world matrices when it draws.</summary>
    public void Apply(Animator animator)
    {
        animator.GetTransforms(pose);
        for (int index = 0; index < nodes.Length; index++)
        {
            ref var node = ref skeleton.NodeTransformations[index];
            if (map.TryGetTransform(index, pose, out var local))
            {
                node.Transform = new TransformTRS { Position = local.Translation, Rotation = local.Rotation, Scale = local.Scale };
            }
            else if (map.JointOf(index) >= 0)
            {
                // The joints that Stride dropped can add up to a shear, which only a matrix holds.
                var matrix = map.GetMatrix(index, pose);
                node.Flags &= ~ModelNodeFlags.EnableTransform;
                node.LocalMatrix = matrix;
                node.IsScalingNegative = matrix.GetDeterminant() < 0;
            }
        }
    }
}
