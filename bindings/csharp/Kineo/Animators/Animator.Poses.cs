namespace Kineo;

public readonly unsafe partial struct Animator
{
    /// <summary>
    /// The level of detail: 0 for all, or one of the document's <c>lod</c> levels counted from 1. It affects poses only.
    /// </summary>
    public byte Lod
    {
        get
        {
            byte result;
            Check(kn_animator_lod(Handle, &result));
            return result;
        }
    }

    /// <summary>Sets its level of detail.</summary>
    public void SetLod(byte level) => Check(kn_animator_set_lod(Handle, level));

    /// <summary>Works out a matrix for each joint, and returns the part of the span that it wrote. It changes nothing.</summary>
    public Span<Matrix4x4> GetPose(Span<Matrix4x4> matrices, Space space = Space.Model, PoseOptions options = default) =>
        Batch.GetPoses([this], matrices, space, options);

    /// <summary>Works out each joint's transform from its parent, and returns the part of the span that it wrote.</summary>
    public Span<Transform> GetTransforms(Span<Transform> transforms, PoseOptions options = default) => Batch.GetTransforms([this], transforms, options);

    /// <summary>Works out the morph weights, and returns the part of the span that it wrote.</summary>
    public Span<float> GetMorphWeights(Span<float> weights, PoseOptions options = default) => Batch.GetMorphWeights([this], weights, options);

    /// <summary>One joint's model matrix, at the cost of that joint's chain: the place for a weapon or a camera.</summary>
    public Matrix4x4 GetSocket(Name joint)
    {
        KnMat4 result;
        Check(kn_animator_socket(Handle, joint.Hash, &result));
        return result.Managed;
    }

    /// <summary>
    /// Points one of the document's <c>ik</c> chains at a target. It holds until the next, and a weight of 0 ends it.
    /// </summary>
    public void SetIkTarget(Name chain, IkTarget target) => Check(kn_animator_set_ik_target(Handle, chain.Hash, &target.Raw));

    /// <summary>
    /// Writes the foot of each leg in the document's <c>planting</c>, and returns the part of the span that it wrote.
    /// </summary>
    public Span<Foot> GetFeet(Span<Foot> feet) => Fill(feet, Handle, static (animator, items, capacity, count) =>
        kn_animator_feet(animator, (KnFoot*)items, capacity, count));

    /// <summary>Gives the ground under one leg. Updates then move the foot to it.</summary>
    public void SetGround(Name leg, Ground ground) => Check(kn_animator_set_ground(Handle, leg.Hash, &ground.Raw));

    /// <summary>Overrides a joint's transform. It holds until the next for that joint, and a weight of 0 ends it.</summary>
    public void SetJointOverride(Name joint, JointOverride change) => Check(kn_animator_set_joint_override(Handle, joint.Hash, &change.Raw));
}
