namespace Kineo;

/// <summary>
/// Calls on many animators of one world, which lock it once and change all or none. A span of values has one for each animator.
/// A call that reads returns the part of <c>results</c> that it wrote.
/// </summary>
public static unsafe partial class Batch
{
    /// <summary>Sets a number on each animator.</summary>
    public static void SetFloat(ReadOnlySpan<Animator> animators, Name parameter, ReadOnlySpan<float> values)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(values.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (float* items = values)
        {
            Check(kn_animators_set_float((KnAnimator*)first, (nuint)animators.Length, parameter.Hash, items));
        }
    }

    /// <summary>Sets a pair of numbers on each animator.</summary>
    public static void SetVector2(ReadOnlySpan<Animator> animators, Name parameter, ReadOnlySpan<Vector2> values)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(values.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (Vector2* items = values)
        {
            Check(kn_animators_set_vec2((KnAnimator*)first, (nuint)animators.Length, parameter.Hash, (KnVec2*)items));
        }
    }

    /// <summary>Sets a bool on each animator.</summary>
    public static void SetBool(ReadOnlySpan<Animator> animators, Name parameter, ReadOnlySpan<bool> values)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(values.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (bool* items = values)
        {
            Check(kn_animators_set_bool((KnAnimator*)first, (nuint)animators.Length, parameter.Hash, items));
        }
    }

    /// <summary>Sets a string on each animator.</summary>
    public static void SetString(ReadOnlySpan<Animator> animators, Name parameter, ReadOnlySpan<Name> values)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(values.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (Name* items = values)
        {
            Check(kn_animators_set_string((KnAnimator*)first, (nuint)animators.Length, parameter.Hash, (ulong*)items));
        }
    }

    /// <summary>Makes a trigger live on each animator.</summary>
    public static void SetTrigger(ReadOnlySpan<Animator> animators, Name parameter)
    {
        fixed (Animator* first = animators)
        {
            Check(kn_animators_set_trigger((KnAnimator*)first, (nuint)animators.Length, parameter.Hash));
        }
    }

    /// <summary>Sets any parameters of any animators, in order.</summary>
    public static void SetParameters(ReadOnlySpan<ParameterChange> changes)
    {
        fixed (ParameterChange* first = changes)
        {
            Check(kn_set_parameters((KnParameterChange*)first, (nuint)changes.Length));
        }
    }

    /// <summary>Sets each animator's time scale.</summary>
    public static void SetTimeScale(ReadOnlySpan<Animator> animators, ReadOnlySpan<float> scales)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(scales.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (float* items = scales)
        {
            Check(kn_animators_set_time_scale((KnAnimator*)first, (nuint)animators.Length, items));
        }
    }

    /// <summary>Sets a layer's weight on each animator.</summary>
    public static void SetLayerWeight(ReadOnlySpan<Animator> animators, Name layer, ReadOnlySpan<float> weights)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(weights.Length, animators.Length);
        fixed (Animator* first = animators)
        fixed (float* items = weights)
        {
            Check(kn_animators_set_layer_weight((KnAnimator*)first, (nuint)animators.Length, layer.Hash, items));
        }
    }

    /// <summary>Plays a clip on each animator.</summary>
    public static void Play(ReadOnlySpan<Animator> animators, Name clip, PlayOptions? options = null, Name layer = default)
    {
        var raw = options.GetValueOrDefault().ToNative();
        fixed (Animator* first = animators)
        {
            Check(kn_animators_play((KnAnimator*)first, (nuint)animators.Length, layer.Hash, clip.Hash, &raw));
        }
    }

    /// <summary>Reads where a layer of each animator is.</summary>
    public static Span<LayerStatus> GetStatus(scoped ReadOnlySpan<Animator> animators, Span<LayerStatus> results, Name layer = default)
    {
        nuint count;
        fixed (Animator* first = animators)
        fixed (LayerStatus* items = results)
        {
            Check(kn_animators_status((KnAnimator*)first, (nuint)animators.Length, layer.Hash, (KnLayerStatus*)items, (nuint)results.Length, &count));
        }
        return results[..(int)count];
    }

    /// <summary>Reads each animator's root motion.</summary>
    public static Span<RootMotion> GetRootMotion(scoped ReadOnlySpan<Animator> animators, Span<RootMotion> results)
    {
        nuint count;
        fixed (Animator* first = animators)
        fixed (RootMotion* items = results)
        {
            Check(kn_animators_root_motion((KnAnimator*)first, (nuint)animators.Length, (KnRootMotion*)items, (nuint)results.Length, &count));
        }
        return results[..(int)count];
    }

    /// <summary>
    /// Reads their properties, <paramref name="between"/> of the way from the update before last to the last. Any but 1 needs
    /// a world with interpolation.
    /// </summary>
    public static Span<PropertyValue> GetProperties(scoped ReadOnlySpan<Animator> animators, Span<PropertyValue> results, float between = 1)
    {
        nuint count;
        fixed (Animator* first = animators)
        fixed (PropertyValue* items = results)
        {
            Check(kn_animators_properties((KnAnimator*)first, (nuint)animators.Length, between, (KnProperty*)items, (nuint)results.Length, &count));
        }
        return results[..(int)count];
    }
}

/// <summary>A new value for a parameter.</summary>
/// <param name="Animator">The animator.</param>
/// <param name="Parameter">The parameter, of any type but a trigger.</param>
/// <param name="Value">The value.</param>
public readonly record struct ParameterChange(Animator Animator, Name Parameter, Value Value);
