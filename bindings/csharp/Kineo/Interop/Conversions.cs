using System.Drawing;

namespace Kineo.Interop;

// Each of these records has the layout of a .NET type.

internal partial struct KnVec2
{
    public readonly Vector2 Managed => As<KnVec2, Vector2>(this);

    public static implicit operator KnVec2(Vector2 value) => As<Vector2, KnVec2>(value);
}

internal partial struct KnVec3
{
    public static implicit operator KnVec3(Vector3 value) => As<Vector3, KnVec3>(value);
}

internal partial struct KnQuat
{
    public static implicit operator KnQuat(Quaternion value) => As<Quaternion, KnQuat>(value);
}

internal partial struct KnColor
{
    public readonly Vector4 Managed => As<KnColor, Vector4>(this);

    public static implicit operator KnColor(Vector4 value) => As<Vector4, KnColor>(value);
}

internal partial struct KnTransform
{
    public static implicit operator KnTransform(Transform value) => As<Transform, KnTransform>(value);
}

internal partial struct KnRect
{
    public readonly Rectangle Managed => new(x, y, w, h);
}

internal partial struct KnBounds
{
    public readonly RectangleF Managed => new(x, y, w, h);
}
