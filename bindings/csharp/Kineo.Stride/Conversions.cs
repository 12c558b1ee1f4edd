using System.Runtime.InteropServices;
using Stride.Core.Mathematics;
using Numerics = System.Numerics;

namespace Kineo.Stride;

/// <summary>Kineo's calls in Stride's types, where Stride's own conversions of its vectors, quaternions and matrices do not reach.</summary>
public static class Conversions
{
    /// <summary>Red, green, blue and alpha.</summary>
    public static Numerics.Vector4 ToNumerics(this Color4 color) => new(color.R, color.G, color.B, color.A);

    /// <summary>Red, green, blue and alpha from 0 to 1.</summary>
    public static Numerics.Vector4 ToNumerics(this Color color) => color.ToColor4().ToNumerics();

    /// <summary>The colour of red, green, blue and alpha.</summary>
    public static Color4 ToColor4(this Numerics.Vector4 color) => new(color.X, color.Y, color.Z, color.W);

    /// <inheritdoc cref="Animator.SetTint"/>
    public static void SetTint(this Animator animator, Color4 tint) => animator.SetTint(tint.ToNumerics());

    /// <inheritdoc cref="Animator.SetFill"/>
    public static void SetFill(this Animator animator, Color4 fill) => animator.SetFill(fill.ToNumerics());

    /// <inheritdoc cref="Animator.Flash"/>
    public static void Flash(this Animator animator, Color4 color, double? duration = null, float flicker = 0) =>
        animator.Flash(color.ToNumerics(), duration, flicker);

    /// <inheritdoc cref="Animator.SetTransform"/>
    public static void SetTransform(this Animator animator, Matrix transform, bool teleport = false) =>
        animator.SetTransform(Transform.FromMatrix(transform), teleport);

    /// <inheritdoc cref="Animator.GetPose"/>
    public static Span<Matrix> GetPose(this Animator animator, Span<Matrix> matrices, Space space = Space.Model, PoseOptions options = default)
    {
        var written = animator.GetPose(MemoryMarshal.Cast<Matrix, Numerics.Matrix4x4>(matrices), space, options);
        for (int index = 0; index < written.Length; index++)
        {
            // Stride stores a matrix by its columns.
            matrices[index] = written[index];
        }
        return matrices[..written.Length];
    }

    /// <summary>The value of a parameter, a key or an event.</summary>
    public static Value ToValue(this Vector2 value) => (Numerics.Vector2)value;

    /// <inheritdoc cref="ToValue(Vector2)"/>
    public static Value ToValue(this Vector3 value) => (Numerics.Vector3)value;

    /// <inheritdoc cref="ToValue(Vector2)"/>
    public static Value ToValue(this Vector4 value) => (Numerics.Vector4)value;

    /// <inheritdoc cref="ToValue(Vector2)"/>
    public static Value ToValue(this Quaternion value) => (Numerics.Quaternion)value;

    /// <inheritdoc cref="ToValue(Vector2)"/>
    public static Value ToValue(this Color4 value) => Value.Color(value.ToNumerics());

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
    public static Span<Numerics.Vector4> AsNumerics(this Span<Color4> items) => MemoryMarshal.Cast<Color4, Numerics.Vector4>(items);

    /// <inheritdoc cref="AsNumerics(Span{Color4})"/>
    public static ReadOnlySpan<Numerics.Vector4> AsNumerics(this ReadOnlySpan<Color4> items) => MemoryMarshal.Cast<Color4, Numerics.Vector4>(items);

    /// <inheritdoc cref="AsNumerics(Span{Color4})"/>
    public static Span<Numerics.Vector4> AsNumerics(this Color4[] items) => items.AsSpan().AsNumerics();
}
