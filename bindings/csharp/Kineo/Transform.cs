namespace Kineo;

/// <summary>A scale, then a rotation, then a translation: in metres, right-handed, with y up.</summary>
/// <param name="Translation">The translation.</param>
/// <param name="Rotation">The rotation.</param>
/// <param name="Scale">The scale along each axis.</param>
public readonly record struct Transform(Vector3 Translation, Quaternion Rotation, Vector3 Scale)
{
    /// <summary>The transform that changes nothing.</summary>
    public static Transform Identity => new(Vector3.Zero, Quaternion.Identity, Vector3.One);

    /// <summary>The transform as a matrix for row vectors.</summary>
    public Matrix4x4 ToMatrix()
    {
        var matrix = Matrix4x4.CreateScale(Scale) * Matrix4x4.CreateFromQuaternion(Rotation);
        matrix.Translation = Translation;
        return matrix;
    }
}
