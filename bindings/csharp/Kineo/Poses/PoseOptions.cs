using System.Buffers;

namespace Kineo;

/// <summary>Which pose to take, and how to order it.</summary>
public readonly record struct PoseOptions
{
    // Null stands for 1, so that `default` means the defaults.
    private readonly float? between;

    /// <summary>From the update before last (0) to the last (1, the default). Below 1 it needs a world with interpolation.</summary>
    public float Between { get => between ?? 1; init => between = value; }

    /// <summary>The index of the skin for <see cref="Space.Skin"/>.</summary>
    public int Skin { get; init; }

    /// <summary>
    /// Unless empty, the host's own order, from <see cref="Controller.GetJointMap"/>. Where it has -1, the result is the identity.
    /// </summary>
    public ReadOnlyMemory<int> Joints { get; init; }

    /// <summary>Gives C's form, which lasts until the result is disposed.</summary>
    internal unsafe MemoryHandle Pin(out KnPoseOptions raw)
    {
        KnPoseOptions options;
        Check(kn_pose_options_init(&options, (nuint)sizeof(KnPoseOptions)));
        raw = options with { between = Between, skin = Unsigned(Skin), joint_count = (uint)Joints.Length };
        var pinned = Joints.IsEmpty ? default : Joints.Pin();
        raw.joints = (uint*)pinned.Pointer;
        return pinned;
    }
}

/// <summary>An affine matrix as a shader takes it: dot each row with a point whose w is 1.</summary>
/// <param name="X">The row that gives x.</param>
/// <param name="Y">The row that gives y.</param>
/// <param name="Z">The row that gives z.</param>
public readonly record struct Matrix3x4(Vector4 X, Vector4 Y, Vector4 Z);
