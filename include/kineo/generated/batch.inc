// Generated from bindings/c/src by `cargo xtask generate`.

/// The batch form of `Animator::set_time_scale`, with one of `scales` for each animator.
Status set_time_scale(Span<const float> scales) const;

/// The batch form of `Animator::set_float`, with one of `values` for each animator.
Status set_float(Name parameter, Span<const float> values) const;

/// The batch form of `Animator::set_vec2`, with one of `values` for each animator.
Status set_vec2(Name parameter, Span<const KnVec2> values) const;

/// The batch form of `Animator::set_bool`, with one of `values` for each animator.
Status set_bool(Name parameter, Span<const bool> values) const;

/// The batch form of `Animator::set_string`, with one of `values` for each animator.
Status set_string(Name parameter, Span<const KnName> values) const;

/// The batch form of `Animator::set_trigger`.
Status set_trigger(Name parameter) const;

/// The batch form of `Animator::status`.
List<KnLayerStatus> status(Output<KnLayerStatus> out, Name layer = {}) const;

/// The batch form of `Animator::set_layer_weight`, with one of `weights` for each animator.
Status set_layer_weight(Name layer, Span<const float> weights) const;

/// The batch form of `Animator::play`.
Status play(Name clip, const PlayOptions &options = {}, Name layer = {}) const;

/// Lists the properties of some animators, `between` of the way from the update before last (0) to
/// the last (1). Any value but 1 needs `KN_WORLD_INTERPOLATION`, or gives `KN_ERROR_INVALID_STATE`.
List<KnProperty> properties(Output<KnProperty> out, float between = 1) const;

/// Lists each overlap between a hitbox named `first` and another animator's named `second`, with
/// one of `places` for each animator, in pixels. They come in the order of the array, by the first
/// box and then the second. Boxes that only touch do not overlap. If the names are equal, each pair
/// comes once.
List<KnOverlap> overlaps(Span<const KnVec2> places, Name first, Name second,
                         Output<KnOverlap> out) const;

/// The batch form of `Animator::face`, with one of `toward` for each animator.
Status face(Span<const KnVec2> toward) const;

/// The batch form of `Animator::set_flips`, with one of `flips` for each animator.
Status set_flips(Span<const KnSpriteFlags> flips) const;

/// The batch form of `Animator::set_tint`, with one of `tints` for each animator.
Status set_tint(Span<const KnColor> tints) const;

/// The batch form of `Animator::set_depth`, with one of `depths` for each animator.
Status set_depth(Span<const float> depths) const;

/// Writes a matrix for each joint of each animator.
List<KnMat4> poses(KnSpace space, Output<KnMat4> out, const PoseOptions &options = {}) const;

/// As `Batch::poses`, with the three rows that many shaders take in place of a whole matrix.
List<KnMat3x4> poses_3x4(KnSpace space, Output<KnMat3x4> out,
                         const PoseOptions &options = {}) const;

/// Writes each joint's transform from its parent, for a host that has a skeleton of its own.
List<KnTransform> pose_transforms(Output<KnTransform> out, const PoseOptions &options = {}) const;

/// Writes the morph weights, in the order of `Model::morph_targets`.
List<float> pose_morph_weights(Output<float> out, const PoseOptions &options = {}) const;

/// Writes one joint's model matrix for each animator, at the cost of that joint's chain: the place
/// for a weapon or a camera.
List<KnMat4> pose_sockets(Name joint, Output<KnMat4> out, const PoseOptions &options = {}) const;

/// The batch form of `Animator::set_lod`, with one of `levels` for each animator.
Status set_lod(Span<const uint8_t> levels) const;

/// The batch form of `Animator::set_ik_target`, with one of `targets` for each animator.
Status set_ik_target(Name chain, Span<const KnIkTarget> targets) const;

/// The batch form of `Animator::set_relative_ik_target`, with one of `targets` for each animator.
Status set_relative_ik_target(Name chain, Name joint, Span<const KnIkTarget> targets) const;

/// The batch form of `Animator::feet`, which packs the animators' feet in order.
List<KnFoot> feet(Output<KnFoot> out) const;

/// The batch form of `Animator::set_ground`, with one of `grounds` for each animator.
Status set_ground(Name leg, Span<const KnGround> grounds) const;

/// The batch form of `Animator::set_joint_override`, with one of `changes` for each animator.
Status set_joint_override(Name joint, Span<const KnJointOverride> changes) const;

/// The batch form of `Animator::root_motion`.
List<KnRootMotion> root_motion(Output<KnRootMotion> out) const;

/// The batch form of `Animator::set_transform`, with a transform for each animator.
Status set_transform(Span<const KnTransform> transforms, bool teleport = false) const;

/// The batch form of `Animator::transform`.
List<KnTransform> transform(Output<KnTransform> out) const;

/// The batch form of `Animator::step_rig`.
Status step_rig(double dt, float between = 1) const;

/// The batch form of `Animator::set_wind`, with one of `winds` for each animator.
Status set_wind(Span<const KnVec3> winds) const;
