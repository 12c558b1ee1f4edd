using System.Numerics;
using Kineo.Stride;
using Stride.Rendering;

namespace Kineo.Tests;

/// <summary>
/// Stride's own <see cref="SkeletonUpdater"/> gives the world matrices that <c>kn_poses</c> gives, whatever the importer did to
/// the nodes.
/// </summary>
internal static class SkeletonTests
{
    [Test]
    public static void ThePublicApiMatchesItsBaseline()
    {
        PublicApi.MatchesBaseline(typeof(AnimatorScript).Assembly);
    }

    [Test]
    public static void TheSampleMatches()
    {
        Compare(Fixtures.Sample("mannequin.glb"), "run");
    }

    [Test]
    public static void RealModelsMatch()
    {
        Compare(Places.Shared("corpus/skeletal/kaykit/Knight.glb"), "Running_A");
        Compare(Places.Shared("corpus/skeletal/khronos/Fox.glb"), "Run");
        Compare(Places.Shared("corpus/skeletal/ozz/locomotions.fbx"), "jog");
    }

    private static void Compare(string path, string clip)
    {
        using var stage = new Stage(Controller.Load(path));
        using var model = stage.Controller.OpenModel();
        var pose = new Matrix4x4[model.JointCount];
        stage.Animator.Play(clip);
        foreach (var (scale, keepsEvery) in new[] { (1f, 1), (1f, 2), (2.5f, 3) })
        {
            var (skeleton, jointOfNode) = Imported.Skeleton(model, scale, keepsEvery);
            var updater = new SkeletonUpdater(skeleton);
            var driver = new SkeletonDriver(stage.Controller, updater);
            Check.Sequence(driver.UnmatchedNodes, []);
            stage.Step(0.23);
            driver.Apply(stage.Animator);
            updater.UpdateMatrices();
            stage.Animator.GetPose(pose);
            float size = pose.Max(matrix => matrix.Translation.Length()) * scale;
            for (int node = 1; node < jointOfNode.Length; node++)
            {
                // Stride stores its matrices transposed, so go by the elements' names.
                var (theirs, ours, what) = (updater.NodeTransformations[node].WorldMatrix, pose[jointOfNode[node]], $"{path}: {skeleton.Nodes[node].Name}");
                Check.Close(new Vector3(theirs.M41, theirs.M42, theirs.M43), ours.Translation * scale, 1e-5 * size, what);
                var axes = new Matrix4x4(theirs.M11, theirs.M12, theirs.M13, 0, theirs.M21, theirs.M22, theirs.M23, 0, theirs.M31, theirs.M32, theirs.M33, 0, 0, 0, 0, 1);
                Check.Close(axes, ours with { Translation = default }, 1e-5, what);
            }
            Check.AllocatesNothing(() => driver.Apply(stage.Animator));
        }
    }
}
