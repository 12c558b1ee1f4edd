namespace Kineo;

/// <summary>Where a warp window is to end, in the world. What is left out is as the clip has it, so the default is no target.</summary>
public readonly struct WarpTarget
{
    private readonly KnWarpTarget raw;

    /// <summary>Where the character, or the window's joint, ends.</summary>
    public Vector3? Position
    {
        get => Has(KN_WARP_POSITION) ? As<KnVec3, Vector3>(raw.position) : null;
        init => (raw.position, raw.flags) = (value ?? default, With(KN_WARP_POSITION, value.HasValue));
    }

    /// <summary>How the character ends turned about its up axis.</summary>
    public Quaternion? Rotation
    {
        get => Has(KN_WARP_ROTATION) ? As<KnQuat, Quaternion>(raw.rotation) : null;
        init => (raw.rotation, raw.flags) = (value ?? default, With(KN_WARP_ROTATION, value.HasValue));
    }

    /// <summary>A point that the character ends facing, whatever the rotation.</summary>
    public Vector3? Face
    {
        get => Has(KN_WARP_FACE) ? As<KnVec3, Vector3>(raw.face) : null;
        init => (raw.face, raw.flags) = (value ?? default, With(KN_WARP_FACE, value.HasValue));
    }

    private bool Has(uint flag) => (raw.flags & flag) != 0;

    private uint With(uint flag, bool isSet) => (raw.flags & ~flag) | Flag(isSet, flag);
}
