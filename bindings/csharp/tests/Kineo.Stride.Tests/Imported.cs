using System.Numerics;
using Stride.Rendering;

namespace Kineo.Tests;

/// <summary>Skeletons in the shapes that Stride's importer gives them, since that runs only in its asset compiler.</summary>
internal static class Imported
{
    /// <summary>A root of Stride's own, then one joint in <paramref name="keepsEvery"/>, renamed and scaled.</summary>
    public static (Skeleton Skeleton, int[] JointOfNode) Skeleton(ModelAsset model, float scale, int keepsEvery)
    {
        var joints = model.GetJoints();
        string[] names = StrideNames.Of(joints);
        int[] kept = [-1, .. Enumerable.Range(0, joints.Length).Where(joint => joint % keepsEvery == 0)];
        return (new Skeleton { Nodes = [.. kept.Select(Node)] }, kept);

        ModelNodeDefinition Node(int joint)
        {
            var node = new ModelNodeDefinition { Name = joint < 0 ? "ROOT" : names[joint], ParentIndex = -1, Flags = ModelNodeFlags.Default };
            var rest = Matrix4x4.Identity;
            for (; joint >= 0 && node.ParentIndex < 0; joint = joints[joint].Parent)
            {
                rest *= joints[joint].Rest.ToMatrix();
                node.ParentIndex = Array.IndexOf(kept, joints[joint].Parent);
            }
            Check.That(Matrix4x4.Decompose(rest, out var size, out var rotation, out var position));
            node.Transform = new() { Position = position * scale, Rotation = rotation, Scale = size };
            return node;
        }
    }
}
