namespace Kineo;

public static unsafe partial class Batch
{
    /// <summary>Turns each animator toward a velocity or an aim.</summary>
    public static void Face(ReadOnlySpan<Animator> animators, ReadOnlySpan<Vector2> toward)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(toward.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (Vector2* items = toward)
        {
            Check(kn_animators_face((KnAnimator*)first, (nuint)animators.Length, (KnVec2*)items));
        }
    }

    /// <summary>Sets each animator's flips.</summary>
    public static void SetFlips(ReadOnlySpan<Animator> animators, ReadOnlySpan<Flips> flips)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(flips.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (Flips* items = flips)
        {
            Check(kn_animators_set_flips((KnAnimator*)first, (nuint)animators.Length, (uint*)items));
        }
    }

    /// <summary>Sets each animator's tint.</summary>
    public static void SetTint(ReadOnlySpan<Animator> animators, ReadOnlySpan<Vector4> tints)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(tints.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (Vector4* items = tints)
        {
            Check(kn_animators_set_tint((KnAnimator*)first, (nuint)animators.Length, (KnColor*)items));
        }
    }

    /// <summary>Sets each animator's sort depth.</summary>
    public static void SetDepth(ReadOnlySpan<Animator> animators, ReadOnlySpan<float> depths)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(depths.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (float* items = depths)
        {
            Check(kn_animators_set_depth((KnAnimator*)first, (nuint)animators.Length, items));
        }
    }
}
