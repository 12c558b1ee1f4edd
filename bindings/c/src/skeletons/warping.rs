//! Motion warping.
//!
//! While a window that has `warp` is open, root motion is bent so that the window ends at the target of
//! its name. With no target, the clip plays as it was made. Targets are in the world, and so go with
//! `kn_animator_set_transform`.

use crate::{
    basics::{
        math::{KnQuat, KnVec3},
        names::KnName,
        status::KnStatus,
    },
    logic::animators::KnAnimator,
    support::{filled, flags, guard, record, unused},
};
use kineo::{Name, WarpTarget};

/// Which parts of a warp target are given. With none, there is no target.
pub type KnWarpFlags = u32;
/// The character, or the window's joint, ends at `position`.
pub const KN_WARP_POSITION: KnWarpFlags = 1;
/// The character ends turned as `rotation` is about its up axis.
pub const KN_WARP_ROTATION: KnWarpFlags = 2;
/// The character ends facing the point `face`, whatever the rotation.
pub const KN_WARP_FACE: KnWarpFlags = 4;

/// Where a warp window is to end. What is not given is as the clip has it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnWarpTarget {
    pub flags: KnWarpFlags,
    pub position: KnVec3,
    pub rotation: KnQuat,
    pub face: KnVec3,
    pub reserved: [u32; 5],
}

/// Says where the warp windows of that name are to end, until it is given another target. It may change
/// while one is open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_set_warp_target(
    animator: KnAnimator,
    window: KnName,
    target: *const KnWarpTarget,
) -> KnStatus {
    guard(|| {
        let target = unsafe { record(target, "target") }?;
        unused(&target.reserved)?;
        let has = flags(target.flags, KN_WARP_POSITION | KN_WARP_ROTATION | KN_WARP_FACE, "flags")?;
        let target = filled!(WarpTarget {
            position: has(KN_WARP_POSITION).then_some(target.position.into()),
            rotation: has(KN_WARP_ROTATION).then_some(target.rotation.into()),
            face: has(KN_WARP_FACE).then_some(target.face.into()),
        });
        animator.write(|animator| animator.set_warp_target(Name(window), target))
    })
}
