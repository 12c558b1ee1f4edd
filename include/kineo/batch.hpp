// Many characters in one call. Include <kineo.hpp>, not this.

#ifndef KINEO_BATCH_HPP
#define KINEO_BATCH_HPP

#include "animator.hpp"

namespace kineo {

/// A view of an array of animators of one world. A call locks the world once, and changes all of
/// them or none. Each array of values must have an item for each animator.
class Batch {
public:
    Batch(const KnAnimator *first, size_t count) : animators_(first), count_(count) {}
    explicit Batch(Span<const KnAnimator> animators) : Batch(animators.data(), animators.size()) {}
    explicit Batch(Span<const Animator> animators) : Batch(animators.data(), animators.size()) {
        static_assert(sizeof(Animator) == sizeof(KnAnimator), "C walks the array");
    }

    // Logic
    Status set_float(Name name, Span<const float> numbers) const {
        return kn_animators_set_float(animators_, count_, name, each(numbers));
    }
    Status set_vec2(Name name, Span<const KnVec2> pairs) const {
        return kn_animators_set_vec2(animators_, count_, name, each(pairs));
    }
    Status set_bool(Name name, Span<const bool> switches) const {
        return kn_animators_set_bool(animators_, count_, name, each(switches));
    }
    Status set_string(Name name, Span<const KnName> strings) const {
        return kn_animators_set_string(animators_, count_, name, each(strings));
    }
    Status set_trigger(Name name) const {
        return kn_animators_set_trigger(animators_, count_, name);
    }
    Status set_time_scale(Span<const float> scales) const {
        return kn_animators_set_time_scale(animators_, count_, each(scales));
    }
    Status set_layer_weight(Name layer, Span<const float> weights) const {
        return kn_animators_set_layer_weight(animators_, count_, layer, each(weights));
    }
    Status play(Name clip, const PlayOptions &options = {}, Name layer = {}) const {
        return kn_animators_play(animators_, count_, layer, clip, &options);
    }
    List<KnLayerStatus> status(Output<KnLayerStatus> out, Name layer = {}) const {
        return out.fill(kn_animators_status, animators_, count_, layer);
    }
    List<KnProperty> properties(Output<KnProperty> out, float between = 1) const {
        return out.fill(kn_animators_properties, animators_, count_, between);
    }

    // Sprites
    Status face(Span<const KnVec2> toward) const {
        return kn_animators_face(animators_, count_, each(toward));
    }
    Status set_flips(Span<const KnSpriteFlags> flips) const {
        return kn_animators_set_flips(animators_, count_, each(flips));
    }
    Status set_tint(Span<const KnColor> tints) const {
        return kn_animators_set_tint(animators_, count_, each(tints));
    }
    Status set_depth(Span<const float> depths) const {
        return kn_animators_set_depth(animators_, count_, each(depths));
    }

    // Skeletons
    List<KnMat4> poses(KnSpace space, Output<KnMat4> out, const PoseOptions &options = {}) const {
        return out.fill(kn_poses_with, animators_, count_, space, &options);
    }
    List<KnMat3x4> poses_3x4(KnSpace space, Output<KnMat3x4> out,
                             const PoseOptions &options = {}) const {
        return out.fill(kn_poses_3x4, animators_, count_, space, &options);
    }
    List<KnTransform> pose_transforms(Output<KnTransform> out,
                                      const PoseOptions &options = {}) const {
        return out.fill(kn_pose_transforms, animators_, count_, &options);
    }
    List<float> pose_morph_weights(Output<float> out, const PoseOptions &options = {}) const {
        return out.fill(kn_pose_morph_weights, animators_, count_, &options);
    }
    List<KnMat4> pose_sockets(Name joint, Output<KnMat4> out,
                              const PoseOptions &options = {}) const {
        return out.fill(kn_pose_sockets, animators_, count_, joint, &options);
    }
    List<KnRootMotion> root_motion(Output<KnRootMotion> out) const {
        return out.fill(kn_animators_root_motion, animators_, count_);
    }
    List<KnFoot> feet(Output<KnFoot> out) const {
        return out.fill(kn_animators_feet, animators_, count_);
    }
    Status set_lod(Span<const uint8_t> levels) const {
        return kn_animators_set_lod(animators_, count_, each(levels));
    }
    Status set_ik_target(Name chain, Span<const KnIkTarget> targets) const {
        return kn_animators_set_ik_target(animators_, count_, chain, each(targets));
    }
    Status set_ground(Name leg, Span<const KnGround> grounds) const {
        return kn_animators_set_ground(animators_, count_, leg, each(grounds));
    }
    Status set_joint_override(Name joint, Span<const KnJointOverride> changes) const {
        return kn_animators_set_joint_override(animators_, count_, joint, each(changes));
    }

private:
    /// An array of the wrong length goes to C as null, which fails the call and names the array.
    template <class T> const T *each(Span<const T> items) const {
        return items.size() == count_ ? items.data() : nullptr;
    }

    const KnAnimator *animators_;
    size_t count_;
};

/// Sets any parameters of any animators of one world.
inline Status set_parameters(Span<const KnParameterChange> changes) {
    return kn_set_parameters(changes.data(), changes.size());
}

} // namespace kineo

#endif
