namespace Kineo;

public static unsafe partial class Batch
{
    /// <summary>Writes a matrix for each joint of each animator. Threads can each pose a part of a crowd.</summary>
    public static Span<Matrix4x4> GetPoses(scoped ReadOnlySpan<Animator> animators, Span<Matrix4x4> results, Space space, PoseOptions options = default)
    {
        nuint count;
        fixed (Animator* first = animators)
        fixed (Matrix4x4* items = results)
        fixed (int* joints = options.Joints.Span)
        {
            var raw = options.ToNative(joints);
            Check(options == default
                ? kn_poses((KnAnimator*)first, (nuint)animators.Length, (uint)space, (KnMat4*)items, (nuint)results.Length, &count)
                : kn_poses_with((KnAnimator*)first, (nuint)animators.Length, (uint)space, &raw, (KnMat4*)items, (nuint)results.Length, &count));
        }
        return results[..(int)count];
    }

    /// <summary>The same, with the three rows that many shaders take in place of a whole matrix.</summary>
    public static Span<Matrix3x4> GetPoses(scoped ReadOnlySpan<Animator> animators, Span<Matrix3x4> results, Space space, PoseOptions options = default)
    {
        nuint count;
        fixed (Animator* first = animators)
        fixed (Matrix3x4* items = results)
        fixed (int* joints = options.Joints.Span)
        {
            var raw = options.ToNative(joints);
            Check(kn_poses_3x4((KnAnimator*)first, (nuint)animators.Length, (uint)space, &raw, (KnMat3x4*)items, (nuint)results.Length, &count));
        }
        return results[..(int)count];
    }

    /// <summary>Writes each joint's transform from its parent.</summary>
    public static Span<Transform> GetTransforms(scoped ReadOnlySpan<Animator> animators, Span<Transform> results, PoseOptions options = default)
    {
        nuint count;
        fixed (Animator* first = animators)
        fixed (Transform* items = results)
        fixed (int* joints = options.Joints.Span)
        {
            var raw = options.ToNative(joints);
            Check(kn_pose_transforms((KnAnimator*)first, (nuint)animators.Length, &raw, (KnTransform*)items, (nuint)results.Length, &count));
        }
        return results[..(int)count];
    }

    /// <summary>Writes the morph weights, in the order of <see cref="ModelAsset.GetMorphTargets"/>.</summary>
    public static Span<float> GetMorphWeights(scoped ReadOnlySpan<Animator> animators, Span<float> results, PoseOptions options = default)
    {
        nuint count;
        fixed (Animator* first = animators)
        fixed (float* items = results)
        fixed (int* joints = options.Joints.Span)
        {
            var raw = options.ToNative(joints);
            Check(kn_pose_morph_weights((KnAnimator*)first, (nuint)animators.Length, &raw, items, (nuint)results.Length, &count));
        }
        return results[..(int)count];
    }

    /// <summary>Writes one joint's model matrix for each animator, at the cost of that joint's chain.</summary>
    public static Span<Matrix4x4> GetSockets(scoped ReadOnlySpan<Animator> animators, Span<Matrix4x4> results, Name joint, PoseOptions options = default)
    {
        nuint count;
        fixed (Animator* first = animators)
        fixed (Matrix4x4* items = results)
        fixed (int* joints = options.Joints.Span)
        {
            var raw = options.ToNative(joints);
            Check(kn_pose_sockets((KnAnimator*)first, (nuint)animators.Length, joint.Hash, &raw, (KnMat4*)items, (nuint)results.Length, &count));
        }
        return results[..(int)count];
    }

    /// <summary>Writes the foot of each leg of each animator.</summary>
    public static Span<Foot> GetFeet(scoped ReadOnlySpan<Animator> animators, Span<Foot> results)
    {
        nuint count;
        fixed (Animator* first = animators)
        fixed (Foot* items = results)
        {
            Check(kn_animators_feet((KnAnimator*)first, (nuint)animators.Length, (KnFoot*)items, (nuint)results.Length, &count));
        }
        return results[..(int)count];
    }

    /// <summary>Sets each animator's level of detail.</summary>
    public static void SetLod(ReadOnlySpan<Animator> animators, ReadOnlySpan<byte> levels)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(levels.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (byte* items = levels)
        {
            Check(kn_animators_set_lod((KnAnimator*)first, (nuint)animators.Length, items));
        }
    }

    /// <summary>Points an IK chain of each animator at a target.</summary>
    public static void SetIkTarget(ReadOnlySpan<Animator> animators, Name chain, ReadOnlySpan<IkTarget> targets)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(targets.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (IkTarget* items = targets)
        {
            Check(kn_animators_set_ik_target((KnAnimator*)first, (nuint)animators.Length, chain.Hash, (KnIkTarget*)items));
        }
    }

    /// <summary>Gives the ground under one leg of each animator.</summary>
    public static void SetGround(ReadOnlySpan<Animator> animators, Name leg, ReadOnlySpan<Ground> grounds)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(grounds.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (Ground* items = grounds)
        {
            Check(kn_animators_set_ground((KnAnimator*)first, (nuint)animators.Length, leg.Hash, (KnGround*)items));
        }
    }

    /// <summary>Overrides a joint of each animator.</summary>
    public static void SetJointOverride(ReadOnlySpan<Animator> animators, Name joint, ReadOnlySpan<JointOverride> changes)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(changes.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (JointOverride* items = changes)
        {
            Check(kn_animators_set_joint_override((KnAnimator*)first, (nuint)animators.Length, joint.Hash, (KnJointOverride*)items));
        }
    }
}
