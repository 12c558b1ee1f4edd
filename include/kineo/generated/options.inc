// Generated from bindings/c/src by `cargo xtask generate`.

/// Where a load gets its files. By default they all come from the disk.
using LoadOptions = detail::Options<KnLoadOptions, kn_load_options_init>;

/// How to make a world.
using WorldOptions = detail::Options<KnWorldOptions, kn_world_options_init>;

/// How to make an animator.
using AnimatorOptions = detail::Options<KnAnimatorOptions, kn_animator_options_init>;

/// How to play a clip. The weight and the speed are 1 by default, `fade_out` is -1, and all else is
/// 0.
using PlayOptions = detail::Options<KnPlayOptions, kn_play_options_init>;

/// A colour that covers a sprite for a moment.
using FlashOptions = detail::Options<KnFlashOptions, kn_flash_options_init>;

/// How a world turns trauma into shake.
using ShakeOptions = detail::Options<KnShakeOptions, kn_shake_options_init>;

/// Which pose to take, and how to order it.
using PoseOptions = detail::Options<KnPoseOptions, kn_pose_options_init>;

/// How to match an engine's nodes.
using NodeOptions = detail::Options<KnNodeOptions, kn_node_options_init>;

/// The assets that a save's animators need. Those that it does not need are ignored.
using WorldLoadOptions = detail::Options<KnWorldLoadOptions, kn_world_load_options_init>;

/// What goes into a baked file.
using BakeOptions = detail::Options<KnBakeOptions, kn_bake_options_init>;

/// Where the library's memory comes from. By default it is the system's.
using AllocatorOptions = detail::Options<KnAllocatorOptions, kn_allocator_options_init>;

/// A profiler such as Tracy. By default there is none.
using ProfilerOptions = detail::Options<KnProfilerOptions, kn_profiler_options_init>;

/// What a model has besides its joints.
using ModelOptions = detail::Options<KnModelOptions, kn_model_options_init>;
