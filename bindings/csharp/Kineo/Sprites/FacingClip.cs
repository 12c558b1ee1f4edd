namespace Kineo;

public readonly partial struct FacingClip
{
    /// <summary>Whether it is mirrored.</summary>
    public bool IsMirrored => (raw.flags & KN_SPRITE_FLIP_X) != 0;
}
