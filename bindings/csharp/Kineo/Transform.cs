namespace Kineo;

/// <summary>A scale, then a rotation, then a translation: in metres, right-handed, with y up.</summary>
/// <param name="Translation">The translation.</param>
/// <param name="Rotation">The rotation.</param>
/// <param name="Scale">The scale along each axis.</param>
public readonly record struct Transform(Vector3 Translation, Quaternion Rotation, Vector3 Scale)
{
    /// <summary>Makes the transform that changes nothing, for an initializer to start from. <c>default</c> is all zeros.</summary>
    public Transform() : this(Vector3.Zero, Quaternion.Identity, Vector3.One)
    {
    }

    /// <summary>The transform that changes nothing.</summary>
    public static Transform Identity => new();

    /// <summary>Takes a matrix for row vectors apart. Any shear is lost, and a mirror becomes a negative scale along x.</summary>
    public static Transform FromMatrix(Matrix4x4 matrix)
    {
        Vector3 x = new(matrix.M11, matrix.M12, matrix.M13), y = new(matrix.M21, matrix.M22, matrix.M23), z = new(matrix.M31, matrix.M32, matrix.M33);
        var scale = new Vector3(Vector3.Dot(Vector3.Cross(x, y), z) < 0 ? -x.Length() : x.Length(), y.Length(), z.Length());
        (x, y, z) = (x / scale.X, y / scale.Y, z / scale.Z);
        var axes = new Matrix4x4(x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, 0, 0, 0, 1);
        var rotation = Quaternion.Normalize(Quaternion.CreateFromRotationMatrix(axes));
        return new Transform(matrix.Translation, float.IsFinite(rotation.W) ? rotation : Quaternion.Identity, scale);
    }

    /// <summary>The transform as a matrix for row vectors.</summary>
    public Matrix4x4 ToMatrix()
    {
        var matrix = Matrix4x4.CreateScale(Scale) * Matrix4x4.CreateFromQuaternion(Rotation);
        matrix.Translation = Translation;
        return matrix;
    }
}
