using System.Runtime.InteropServices;
using Microsoft.Xna.Framework;
using Numerics = System.Numerics;

namespace Kineo.MonoGame;

/// <summary>
/// Between MonoGame's types and Kineo's, where MonoGame has no conversion of its own. It takes the vectors and matrices of
/// <c>System.Numerics</c> as they are, and gives them with <c>ToNumerics</c>.
/// </summary>
public static class Conversions
{
    /// <summary>Red, green, blue and alpha from 0 to 1.</summary>
    public static Numerics.Vector4 ToNumerics(this Color color) => color.ToVector4().ToNumerics();

    /// <summary>The colour of red, green, blue and alpha from 0 to 1.</summary>
    public static Color ToColor(this Numerics.Vector4 color) => new(color);

    /// <summary>The same rectangle.</summary>
    public static Rectangle ToRectangle(this System.Drawing.Rectangle area) => new(area.X, area.Y, area.Width, area.Height);

    /// <inheritdoc cref="Transform.FromMatrix"/>
    public static Transform ToTransform(this Matrix matrix) => Transform.FromMatrix(matrix.ToNumerics());

    /// <summary>The value of a parameter, a key or an event.</summary>
    public static Value ToValue(this Vector2 value) => value.ToNumerics();

    /// <inheritdoc cref="ToValue(Vector2)"/>
    public static Value ToValue(this Vector3 value) => value.ToNumerics();

    /// <inheritdoc cref="ToValue(Vector2)"/>
    public static Value ToValue(this Vector4 value) => value.ToNumerics();

    /// <inheritdoc cref="ToValue(Vector2)"/>
    public static Value ToValue(this Quaternion value) => value.ToNumerics();

    /// <inheritdoc cref="ToValue(Vector2)"/>
    public static Value ToValue(this Color value) => Value.Color(value.ToNumerics());

    /// <summary>The same memory, for a call of <see cref="Batch"/>.</summary>
    public static Span<Numerics.Vector2> AsNumerics(this Span<Vector2> items) => MemoryMarshal.Cast<Vector2, Numerics.Vector2>(items);

    /// <inheritdoc cref="AsNumerics(Span{Vector2})"/>
    public static ReadOnlySpan<Numerics.Vector2> AsNumerics(this ReadOnlySpan<Vector2> items) => MemoryMarshal.Cast<Vector2, Numerics.Vector2>(items);

    /// <inheritdoc cref="AsNumerics(Span{Vector2})"/>
    public static Span<Numerics.Vector2> AsNumerics(this Vector2[] items) => items.AsSpan().AsNumerics();

    /// <summary>The same memory, for a call of <see cref="Batch"/>.</summary>
    public static Span<Numerics.Vector3> AsNumerics(this Span<Vector3> items) => MemoryMarshal.Cast<Vector3, Numerics.Vector3>(items);

    /// <inheritdoc cref="AsNumerics(Span{Vector3})"/>
    public static ReadOnlySpan<Numerics.Vector3> AsNumerics(this ReadOnlySpan<Vector3> items) => MemoryMarshal.Cast<Vector3, Numerics.Vector3>(items);

    /// <inheritdoc cref="AsNumerics(Span{Vector3})"/>
    public static Span<Numerics.Vector3> AsNumerics(this Vector3[] items) => items.AsSpan().AsNumerics();

    /// <summary>The same memory, for a call of <see cref="Batch"/>.</summary>
    public static Span<Numerics.Vector4> AsNumerics(this Span<Vector4> items) => MemoryMarshal.Cast<Vector4, Numerics.Vector4>(items);

    /// <inheritdoc cref="AsNumerics(Span{Vector4})"/>
    public static ReadOnlySpan<Numerics.Vector4> AsNumerics(this ReadOnlySpan<Vector4> items) => MemoryMarshal.Cast<Vector4, Numerics.Vector4>(items);

    /// <inheritdoc cref="AsNumerics(Span{Vector4})"/>
    public static Span<Numerics.Vector4> AsNumerics(this Vector4[] items) => items.AsSpan().AsNumerics();

    /// <summary>The same memory, for a call of <see cref="Batch"/>.</summary>
    public static Span<Numerics.Matrix4x4> AsNumerics(this Span<Matrix> items) => MemoryMarshal.Cast<Matrix, Numerics.Matrix4x4>(items);

    /// <inheritdoc cref="AsNumerics(Span{Matrix})"/>
    public static ReadOnlySpan<Numerics.Matrix4x4> AsNumerics(this ReadOnlySpan<Matrix> items) => MemoryMarshal.Cast<Matrix, Numerics.Matrix4x4>(items);

    /// <inheritdoc cref="AsNumerics(Span{Matrix})"/>
    public static Span<Numerics.Matrix4x4> AsNumerics(this Matrix[] items) => items.AsSpan().AsNumerics();
}
