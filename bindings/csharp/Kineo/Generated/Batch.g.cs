// Generated from bindings/c/src by `cargo xtask generate`.
#nullable enable

namespace Kineo;

unsafe partial class Batch
{
    /// <summary>The batch form of <c>Animator.SetTimeScale</c>, with one of <c>scales</c> for each animator.</summary>
    public static void SetTimeScale(ReadOnlySpan<Animator> animators, ReadOnlySpan<float> scales)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(scales.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (float* scalesPointer = scales)
        {
            Check(kn_animators_set_time_scale((KnAnimator*)animatorsPointer, (nuint)animators.Length, scalesPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetFloat</c>, with one of <c>values</c> for each animator.</summary>
    public static void SetFloat(ReadOnlySpan<Animator> animators, Name parameter, ReadOnlySpan<float> values)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(values.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (float* valuesPointer = values)
        {
            Check(kn_animators_set_float((KnAnimator*)animatorsPointer, (nuint)animators.Length, parameter.Hash, valuesPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetVector2</c>, with one of <c>values</c> for each animator.</summary>
    public static void SetVector2(ReadOnlySpan<Animator> animators, Name parameter, ReadOnlySpan<Vector2> values)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(values.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (Vector2* valuesPointer = values)
        {
            Check(kn_animators_set_vec2((KnAnimator*)animatorsPointer, (nuint)animators.Length, parameter.Hash, (KnVec2*)valuesPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetBool</c>, with one of <c>values</c> for each animator.</summary>
    public static void SetBool(ReadOnlySpan<Animator> animators, Name parameter, ReadOnlySpan<bool> values)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(values.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (bool* valuesPointer = values)
        {
            Check(kn_animators_set_bool((KnAnimator*)animatorsPointer, (nuint)animators.Length, parameter.Hash, valuesPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetString</c>, with one of <c>values</c> for each animator.</summary>
    public static void SetString(ReadOnlySpan<Animator> animators, Name parameter, ReadOnlySpan<Name> values)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(values.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (Name* valuesPointer = values)
        {
            Check(kn_animators_set_string((KnAnimator*)animatorsPointer, (nuint)animators.Length, parameter.Hash, (ulong*)valuesPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetTrigger</c>.</summary>
    public static void SetTrigger(ReadOnlySpan<Animator> animators, Name parameter)
    {
        fixed (Animator* animatorsPointer = animators)
        {
            Check(kn_animators_set_trigger((KnAnimator*)animatorsPointer, (nuint)animators.Length, parameter.Hash));
        }
    }

    /// <summary>The batch form of <c>Animator.SetParameter</c>: any parameters of any animators, in order.</summary>
    public static void SetParameters(ReadOnlySpan<ParameterChange> changes)
    {
        fixed (ParameterChange* changesPointer = changes)
        {
            Check(kn_set_parameters((KnParameterChange*)changesPointer, (nuint)changes.Length));
        }
    }

    /// <summary>The batch form of <c>Animator.GetStatus</c>. It returns the part of the span that it wrote.</summary>
    public static Span<LayerStatus> GetStatus(scoped ReadOnlySpan<Animator> animators, Span<LayerStatus> results, Name layer = default)
    {
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (LayerStatus* outputPointer = results)
        {
            Check(kn_animators_status((KnAnimator*)animatorsPointer, (nuint)animators.Length, layer.Hash, (KnLayerStatus*)outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>The batch form of <c>Animator.SetLayerWeight</c>, with one of <c>weights</c> for each animator.</summary>
    public static void SetLayerWeight(ReadOnlySpan<Animator> animators, Name layer, ReadOnlySpan<float> weights)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(weights.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (float* weightsPointer = weights)
        {
            Check(kn_animators_set_layer_weight((KnAnimator*)animatorsPointer, (nuint)animators.Length, layer.Hash, weightsPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.Play</c>.</summary>
    public static void Play(ReadOnlySpan<Animator> animators, Name clip, PlayOptions? options = null, Name layer = default)
    {
        var optionsRaw = options.GetValueOrDefault().Raw;
        fixed (Animator* animatorsPointer = animators)
        {
            Check(kn_animators_play((KnAnimator*)animatorsPointer, (nuint)animators.Length, layer.Hash, clip.Hash, &optionsRaw));
        }
    }

    /// <summary>
    /// Lists the properties of some animators, <c>between</c> of the way from the update before last (0) to the last (1). Any value
    /// but 1 needs <c>new World(interpolation: true)</c>, or gives <c>ErrorKind.InvalidState</c>. It returns the part of the span
    /// that it wrote.
    /// </summary>
    public static Span<PropertyValue> GetProperties(scoped ReadOnlySpan<Animator> animators, Span<PropertyValue> results, float between = 1f)
    {
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (PropertyValue* outputPointer = results)
        {
            Check(kn_animators_properties((KnAnimator*)animatorsPointer, (nuint)animators.Length, between, (KnProperty*)outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>
    /// Lists each overlap between a hitbox named <c>first</c> and another animator's named <c>second</c>, with one of <c>places</c>
    /// for each animator, in pixels. They come in the order of the array, by the first box and then the second. Boxes that only touch
    /// do not overlap. If the names are equal, each pair comes once. It returns the part of the span that it wrote.
    /// </summary>
    public static Span<Overlap> GetOverlaps(scoped ReadOnlySpan<Animator> animators, Span<Overlap> results, scoped ReadOnlySpan<Vector2> places, Name first, Name second)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(places.Length, animators.Length);
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (Vector2* placesPointer = places)
        fixed (Overlap* outputPointer = results)
        {
            Check(kn_animators_overlaps((KnAnimator*)animatorsPointer, (nuint)animators.Length, (KnVec2*)placesPointer, first.Hash, second.Hash, (KnOverlap*)outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>The batch form of <c>Animator.Face</c>, with one of <c>toward</c> for each animator.</summary>
    public static void Face(ReadOnlySpan<Animator> animators, ReadOnlySpan<Vector2> toward)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(toward.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (Vector2* towardPointer = toward)
        {
            Check(kn_animators_face((KnAnimator*)animatorsPointer, (nuint)animators.Length, (KnVec2*)towardPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetFlips</c>, with one of <c>flips</c> for each animator.</summary>
    public static void SetFlips(ReadOnlySpan<Animator> animators, ReadOnlySpan<Flips> flips)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(flips.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (Flips* flipsPointer = flips)
        {
            Check(kn_animators_set_flips((KnAnimator*)animatorsPointer, (nuint)animators.Length, (uint*)flipsPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetTint</c>, with one of <c>tints</c> for each animator.</summary>
    public static void SetTint(ReadOnlySpan<Animator> animators, ReadOnlySpan<Vector4> tints)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(tints.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (Vector4* tintsPointer = tints)
        {
            Check(kn_animators_set_tint((KnAnimator*)animatorsPointer, (nuint)animators.Length, (KnColor*)tintsPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetDepth</c>, with one of <c>depths</c> for each animator.</summary>
    public static void SetDepth(ReadOnlySpan<Animator> animators, ReadOnlySpan<float> depths)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(depths.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (float* depthsPointer = depths)
        {
            Check(kn_animators_set_depth((KnAnimator*)animatorsPointer, (nuint)animators.Length, depthsPointer));
        }
    }

    /// <summary>Writes a matrix for each joint of each animator. It returns the part of the span that it wrote.</summary>
    public static Span<Matrix4x4> GetPoses(scoped ReadOnlySpan<Animator> animators, Span<Matrix4x4> results, Space space, PoseOptions options = default)
    {
        using var optionsPointer = options.Pin(out var optionsRaw);
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (Matrix4x4* outputPointer = results)
        {
            Check(kn_poses_with((KnAnimator*)animatorsPointer, (nuint)animators.Length, (uint)space, &optionsRaw, (KnMat4*)outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>
    /// As <c>Batch.GetPoses</c>, with the three rows that many shaders take in place of a whole matrix. It returns the part of the
    /// span that it wrote.
    /// </summary>
    public static Span<Matrix3x4> GetPoses(scoped ReadOnlySpan<Animator> animators, Span<Matrix3x4> results, Space space, PoseOptions options = default)
    {
        using var optionsPointer = options.Pin(out var optionsRaw);
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (Matrix3x4* outputPointer = results)
        {
            Check(kn_poses_3x4((KnAnimator*)animatorsPointer, (nuint)animators.Length, (uint)space, &optionsRaw, (KnMat3x4*)outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>
    /// Writes each joint's transform from its parent, for a host that has a skeleton of its own. It returns the part of the span that
    /// it wrote.
    /// </summary>
    public static Span<Transform> GetTransforms(scoped ReadOnlySpan<Animator> animators, Span<Transform> results, PoseOptions options = default)
    {
        using var optionsPointer = options.Pin(out var optionsRaw);
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (Transform* outputPointer = results)
        {
            Check(kn_pose_transforms((KnAnimator*)animatorsPointer, (nuint)animators.Length, &optionsRaw, (KnTransform*)outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>
    /// Writes the morph weights, in the order of <c>ModelAsset.GetMorphTargets</c>. It returns the part of the span that it wrote.
    /// </summary>
    public static Span<float> GetMorphWeights(scoped ReadOnlySpan<Animator> animators, Span<float> results, PoseOptions options = default)
    {
        using var optionsPointer = options.Pin(out var optionsRaw);
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (float* outputPointer = results)
        {
            Check(kn_pose_morph_weights((KnAnimator*)animatorsPointer, (nuint)animators.Length, &optionsRaw, outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>
    /// Writes one joint's model matrix for each animator, at the cost of that joint's chain: the place for a weapon or a camera. It
    /// returns the part of the span that it wrote.
    /// </summary>
    public static Span<Matrix4x4> GetSockets(scoped ReadOnlySpan<Animator> animators, Span<Matrix4x4> results, Name joint, PoseOptions options = default)
    {
        using var optionsPointer = options.Pin(out var optionsRaw);
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (Matrix4x4* outputPointer = results)
        {
            Check(kn_pose_sockets((KnAnimator*)animatorsPointer, (nuint)animators.Length, joint.Hash, &optionsRaw, (KnMat4*)outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>The batch form of <c>Animator.SetLod</c>, with one of <c>levels</c> for each animator.</summary>
    public static void SetLod(ReadOnlySpan<Animator> animators, ReadOnlySpan<byte> levels)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(levels.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (byte* levelsPointer = levels)
        {
            Check(kn_animators_set_lod((KnAnimator*)animatorsPointer, (nuint)animators.Length, levelsPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetIkTarget</c>, with one of <c>targets</c> for each animator.</summary>
    public static void SetIkTarget(ReadOnlySpan<Animator> animators, Name chain, ReadOnlySpan<IkTarget> targets)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(targets.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (IkTarget* targetsPointer = targets)
        {
            Check(kn_animators_set_ik_target((KnAnimator*)animatorsPointer, (nuint)animators.Length, chain.Hash, (KnIkTarget*)targetsPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetRelativeIkTarget</c>, with one of <c>targets</c> for each animator.</summary>
    public static void SetRelativeIkTarget(ReadOnlySpan<Animator> animators, Name chain, Name joint, ReadOnlySpan<IkTarget> targets)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(targets.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (IkTarget* targetsPointer = targets)
        {
            Check(kn_animators_set_relative_ik_target((KnAnimator*)animatorsPointer, (nuint)animators.Length, chain.Hash, joint.Hash, (KnIkTarget*)targetsPointer));
        }
    }

    /// <summary>
    /// The batch form of <c>Animator.GetFeet</c>, which packs the animators' feet in order. It returns the part of the span that it
    /// wrote.
    /// </summary>
    public static Span<Foot> GetFeet(scoped ReadOnlySpan<Animator> animators, Span<Foot> results)
    {
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (Foot* outputPointer = results)
        {
            Check(kn_animators_feet((KnAnimator*)animatorsPointer, (nuint)animators.Length, (KnFoot*)outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>The batch form of <c>Animator.SetGround</c>, with one of <c>grounds</c> for each animator.</summary>
    public static void SetGround(ReadOnlySpan<Animator> animators, Name leg, ReadOnlySpan<Ground> grounds)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(grounds.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (Ground* groundsPointer = grounds)
        {
            Check(kn_animators_set_ground((KnAnimator*)animatorsPointer, (nuint)animators.Length, leg.Hash, (KnGround*)groundsPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.SetJointOverride</c>, with one of <c>changes</c> for each animator.</summary>
    public static void SetJointOverride(ReadOnlySpan<Animator> animators, Name joint, ReadOnlySpan<JointOverride> changes)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(changes.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (JointOverride* changesPointer = changes)
        {
            Check(kn_animators_set_joint_override((KnAnimator*)animatorsPointer, (nuint)animators.Length, joint.Hash, (KnJointOverride*)changesPointer));
        }
    }

    /// <summary>The batch form of <c>Animator.RootMotion</c>. It returns the part of the span that it wrote.</summary>
    public static Span<RootMotion> GetRootMotion(scoped ReadOnlySpan<Animator> animators, Span<RootMotion> results)
    {
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (RootMotion* outputPointer = results)
        {
            Check(kn_animators_root_motion((KnAnimator*)animatorsPointer, (nuint)animators.Length, (KnRootMotion*)outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>The batch form of <c>Animator.SetTransform</c>, with a transform for each animator.</summary>
    public static void SetTransform(ReadOnlySpan<Animator> animators, ReadOnlySpan<Transform> transforms, bool teleport = false)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(transforms.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (Transform* transformsPointer = transforms)
        {
            Check(kn_animators_set_transform((KnAnimator*)animatorsPointer, (nuint)animators.Length, (KnTransform*)transformsPointer, teleport));
        }
    }

    /// <summary>The batch form of <c>Animator.Transform</c>. It returns the part of the span that it wrote.</summary>
    public static Span<Transform> GetTransform(scoped ReadOnlySpan<Animator> animators, Span<Transform> results)
    {
        nuint outputCount;
        fixed (Animator* animatorsPointer = animators)
        fixed (Transform* outputPointer = results)
        {
            Check(kn_animators_transform((KnAnimator*)animatorsPointer, (nuint)animators.Length, (KnTransform*)outputPointer, (nuint)results.Length, &outputCount));
        }
        return results[..(int)outputCount];
    }

    /// <summary>The batch form of <c>Animator.StepRig</c>.</summary>
    public static void StepRig(ReadOnlySpan<Animator> animators, double dt, float between = 1f)
    {
        fixed (Animator* animatorsPointer = animators)
        {
            Check(kn_animators_step_rig((KnAnimator*)animatorsPointer, (nuint)animators.Length, dt, between));
        }
    }

    /// <summary>The batch form of <c>Animator.SetWind</c>, with one of <c>winds</c> for each animator.</summary>
    public static void SetWind(ReadOnlySpan<Animator> animators, ReadOnlySpan<Vector3> winds)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(winds.Length, animators.Length);
        fixed (Animator* animatorsPointer = animators)
        fixed (Vector3* windsPointer = winds)
        {
            Check(kn_animators_set_wind((KnAnimator*)animatorsPointer, (nuint)animators.Length, (KnVec3*)windsPointer));
        }
    }
}
