using System.Numerics;

namespace Kineo.Tests;

/// <summary>Models, poses in every form, root motion and IK agree with each other and with the file.</summary>
internal static class PoseTests
{
    [Test]
    public static void AModelIsRead()
    {
        using var model = ModelAsset.Load("snake.gltf", new LoadOptions { Files = new Dictionary<string, byte[]> { ["snake.gltf"] = Fixtures.Snake(6) } });
        Check.That(model.GetMeshes() is [{ Skin: 0, Joint: -1, VertexCount: 12, IndexCount: 30, Image: 0, MorphTargetCount: 1 }]);
        var vertex = new Vertex(new(0.1f, Fixtures.Bone, 0), Vector3.UnitZ, new(0.5f), Vector4.One, new(1, 0, 0, 0), Vector4.UnitX);
        Check.Equal(model.GetVertices(0)[3], vertex);
        Check.Sequence(model.GetIndices(0)[..6], [0, 1, 2, 2, 1, 3]);
        Check.Close(model.GetSkin(0)[2].InverseBind, Matrix4x4.CreateTranslation(0, -2 * Fixtures.Bone, 0));
        Check.Equal((model.GetMorphTargets().Single().Rest, model.GetMorphOffsets(0, 0)[0].Position), (0.25f, Vector3.UnitZ));
        Check.That(model.GetImages() is [{ Width: 1, Height: 1 }] && model.GetImageFile(0) is [137, ..] && model.GetWarnings() is []);
        Check.Sequence<byte>(model.GetImagePixels(0), [255, 0, 0, 255]);
    }

    [Test]
    public static void EveryFormOfAPoseAgrees()
    {
        using var stage = new Stage(Fixtures.Bare("snake.gltf", Fixtures.Snake(6)), interpolation: true);
        var animator = stage.Animator;
        var tip = new PoseOptions { Joints = stage.Controller.GetJointMap(["joint5", "tail"]) };
        animator.Play("bend");
        stage.Step(0.25);
        stage.Step(0.25);
        var expected = Matrix4x4.CreateTranslation(0.5f, 5 * Fixtures.Bone, 0);
        Check.Equal(tip.Joints.Span[1], -1);
        Check.Close(animator.GetPose(new Matrix4x4[2], Space.Model, tip)[0], expected, 1e-3);
        Check.Close(animator.GetSocket("joint5"), expected, 1e-3);
        Check.Near(Batch.GetSockets([animator], new Matrix4x4[1], "joint5", new PoseOptions { Between = 0.5f })[0].M41, 0.375, 1e-3);
        Check.Close(Batch.GetPoses([animator], new Matrix3x4[2], Space.Model, tip)[0].X, new Vector4(1, 0, 0, 0.5f), 1e-3);
        Check.Close(animator.GetPose(new Matrix4x4[6], Space.Skin)[5], Matrix4x4.CreateTranslation(0.5f, 0, 0), 1e-3);
        Check.Sequence(animator.GetMorphWeights(new float[1]).ToArray(), [0.25f]);
    }

    [Test]
    public static void TransformsMultiplyUpToTheModelPose()
    {
        using var stage = new Stage("mannequin.glb");
        using var model = stage.Controller.OpenModel();
        stage.Animator.Play("run");
        stage.Step(0.2);
        var (joints, locals, pose) = (model.GetJoints(), new Transform[model.JointCount], new Matrix4x4[model.JointCount]);
        stage.Animator.GetTransforms(locals);
        stage.Animator.GetPose(pose);
        for (int joint = 0; joint < joints.Length; joint++)
        {
            Check.Close(locals[joint].ToMatrix() * (joints[joint].Parent < 0 ? Matrix4x4.Identity : pose[joints[joint].Parent]), pose[joint]);
        }
    }

    [Test]
    public static void RootMotionMovesACharacterTheWayItFaces()
    {
        using var stage = new Stage(Fixtures.Document("extend = 'mannequin.toml'\nparameters.velocity_z.default = 1.4"));
        stage.Step(2);
        var turned = Transform.Identity with { Rotation = Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI / 2), Scale = new Vector3(2) };
        Check.Close(stage.Animator.RootMotion.ApplyTo(turned).Translation, new Vector3(5.6f, 0, 0), 0.01);
        Check.Equal(Batch.GetRootMotion([stage.Animator], new RootMotion[1])[0].Translation, stage.Animator.RootMotion.Translation);
    }

    [Test]
    public static void IkReachesItsTargetUnlessTheDetailIsLow()
    {
        using var stage = new Stage("mannequin.toml");
        var (animator, rest) = (stage.Animator, stage.Animator.GetSocket("left_hand").Translation);
        var target = animator.GetSocket("left_upper_arm").Translation + new Vector3(0, 0, 0.3f);
        Check.That(stage.Controller.GetIkChains().Contains("left_hand"));
        animator.SetIkTarget("left_hand", new IkTarget(target, pole: Vector3.Zero, rotation: Quaternion.Identity));
        Check.Close(animator.GetSocket("left_hand"), Matrix4x4.CreateTranslation(target), 1e-3);
        animator.SetLod(1);
        Check.Close(animator.GetSocket("left_hand").Translation, rest);
        Batch.SetLod([animator], [0]);
        Batch.SetIkTarget([animator], "left_hand", [new IkTarget(target, weight: 0)]);
        Check.Equal((animator.Lod, animator.GetSocket("left_hand").Translation), ((byte)0, rest));
    }

    [Test]
    public static void FeetArePlanted()
    {
        using var stage = new Stage("mannequin.toml");
        var feet = stage.Animator.GetFeet(new Foot[2]).ToArray();
        Check.Equal(Batch.GetFeet([stage.Animator], new Foot[2])[1].Leg, "right");
        stage.Animator.SetGround("left", new Ground(feet[0].Position with { Y = 0.1f }, Vector3.UnitY));
        Batch.SetGround([stage.Animator], "right", [new Ground(feet[1].Position with { Y = -0.1f }, Vector3.UnitY)]);
        stage.Step(5);
        Check.Near(stage.Animator.GetSocket("left_foot").M42, feet[0].Position.Y + 0.1, 0.01);
        Check.Near(stage.Animator.GetSocket("right_foot").M42, feet[1].Position.Y - 0.1, 0.01);
    }

    [Test]
    public static void JointsAreOverriddenAndAnimatedFromCode()
    {
        using var stage = new Stage(Fixtures.Bare("snake.gltf", Fixtures.Snake(6)));
        using var clip = Clip.Create("slide", 1)
            .SetJointTrack("joint0", JointPart.Translation, [new(0, Vector3.Zero), new(1, Vector3.UnitZ)])
            .SetPropertyTrack("on", [new(0, false), new(0.25, true)], Interpolation.Constant);
        stage.Animator.AddClip(clip);
        stage.Animator.Play("slide");
        stage.Step(0.5);
        stage.Animator.SetJointOverride("joint0", new JointOverride(OverrideMode.Additive, translation: Vector3.UnitX));
        Check.Close(stage.Animator.GetSocket("joint0").Translation, new Vector3(1, 0, 0.5f), 1e-3);
        Batch.SetJointOverride([stage.Animator], "joint0", [default]);
        Check.Close(stage.Animator.GetSocket("joint0").Translation, new Vector3(0, 0, 0.5f), 1e-3);
        Check.Equal(stage.World.GetProperties()[0].Value, true);
    }
}
