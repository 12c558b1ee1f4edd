namespace Kineo;

/// <summary>What an IK chain reaches for or looks at: in model space, unless it is <see cref="InWorld"/>.</summary>
public readonly struct IkTarget
{
    internal readonly KnIkTarget Raw;

    /// <summary>Makes a target. A look-at chain reads only the position and the weight.</summary>
    /// <param name="position">The point.</param>
    /// <param name="weight">From 0, which leaves the animated pose, to 1.</param>
    /// <param name="pole">What the elbow or knee turns towards. Without it, the limb keeps the side that it bends to.</param>
    /// <param name="rotation">The last joint's rotation. Without it, that follows its parent.</param>
    public IkTarget(Vector3 position, float weight = 1, Vector3? pole = null, Quaternion? rotation = null) => Raw = new KnIkTarget
    {
        position = position,
        weight = weight,
        flags = Flag(pole.HasValue, KN_IK_POLE) | Flag(rotation.HasValue, KN_IK_ROTATION),
        pole = pole ?? default,
        rotation = rotation ?? Quaternion.Identity,
    };

    private IkTarget(KnIkTarget raw) => Raw = raw;

    /// <summary>The same numbers, as a target in the world.</summary>
    public IkTarget InWorld() => new(Raw with { flags = Raw.flags | KN_IK_WORLD });
}

/// <summary>The ground under a foot, in model space.</summary>
public readonly struct Ground
{
    internal readonly KnGround Raw;

    /// <summary>Describes what the host's ray found.</summary>
    /// <param name="point">Where it hit.</param>
    /// <param name="normal">The way that the ground faces there.</param>
    /// <param name="weight">From 0, for a ray that missed, to 1.</param>
    public Ground(Vector3 point, Vector3 normal, float weight = 1) => Raw = new KnGround { point = point, normal = normal, weight = weight };
}

/// <summary>A change to one joint. The default removes one.</summary>
public readonly struct JointOverride
{
    internal readonly KnJointOverride Raw;

    /// <summary>Makes an override, with a weight from 0 to 1. The parts that are left out stay as they are animated.</summary>
    public JointOverride(OverrideMode mode, Vector3? translation = null, Quaternion? rotation = null, Vector3? scale = null, float weight = 1) =>
        Raw = new KnJointOverride
        {
            mode = (uint)mode,
            weight = weight,
            flags = Flag(translation.HasValue, KN_TRANSFORM_TRANSLATION)
                | Flag(rotation.HasValue, KN_TRANSFORM_ROTATION)
                | Flag(scale.HasValue, KN_TRANSFORM_SCALE),
            transform = new Transform(translation ?? default, rotation ?? Quaternion.Identity, scale ?? Vector3.One),
        };
}

public readonly partial struct RagdollJoint
{
    /// <summary>Makes one that has no turn and its full weight, for an initializer to start from.</summary>
    public RagdollJoint() : this(0, default, Quaternion.Identity)
    {
    }

    /// <summary>Puts the joint of that index in the skeleton at a place in the world, with a weight from 0 to 1.</summary>
    public RagdollJoint(int joint, Vector3 position, Quaternion rotation, float weight = 1) =>
        (Joint, Position, Rotation, Weight) = (joint, position, rotation, weight);
}
