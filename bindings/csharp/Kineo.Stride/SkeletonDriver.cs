using Kineo.Engines;
using Stride.Rendering;
using Matrix4x4 = System.Numerics.Matrix4x4;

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
            if (map.TryGetTransform(index, pose, out var local))
            {
                Set(ref skeleton.NodeTransformations[index], local);
            }
            else if (map.JointOf(index) >= 0)
            {
                Set(ref skeleton.NodeTransformations[index], map.GetMatrix(index, pose));
            }
        }
    }

    private static void Set(ref ModelNodeTransformation node, in Transform local)
    {
        node.Flags |= ModelNodeFlags.EnableTransform;
        node.Transform = new TransformTRS { Position = local.Translation, Rotation = local.Rotation, Scale = local.Scale };
    }

    /// <summary>Under a mirrored parent, Stride turns a matrix's faces over each time that it updates it. So only a shear is left as one.</summary>
    private static void Set(ref ModelNodeTransformation node, in Matrix4x4 matrix)
    {
        const float Rounding = 2e-6f;
        var parts = Transform.FromMatrix(matrix);
        var lost = parts.ToMatrix() - matrix;
        float shear = 0;
        for (int element = 0; element < 9; element++)
        {
            shear = Math.Max(shear, Math.Abs(lost[element / 3, element % 3]));
        }
        if (shear <= Rounding * parts.Scale.Length())
        {
            Set(ref node, parts);
            return;
        }
        node.Flags &= ~ModelNodeFlags.EnableTransform;
        (node.LocalMatrix, node.IsScalingNegative) = (matrix, parts.Scale.X < 0);
    }
}
