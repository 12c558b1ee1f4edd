//! Root motion.

use crate::{
    basics::{
        math::{KnQuat, KnVec3},
        names::KnName,
        status::KnStatus,
    },
    logic::animators::KnAnimator,
    support::{Batch, Buffer, Out, guard},
};
use kineo::{AnimatorRef, Name, Result, asset::RootMotion};

/// How the last update moved a character, in its own space. Turn `translation` by the character's
/// rotation and add it to its position, then multiply its rotation by `rotation` on the right.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnRootMotion {
    /// In metres.
    pub translation: KnVec3,
    /// The turn.
    pub rotation: KnQuat,
    pub reserved: u32,
}

impl From<RootMotion> for KnRootMotion {
    fn from(RootMotion { translation, rotation }: RootMotion) -> Self {
        Self { translation: translation.into(), rotation: rotation.into(), reserved: 0 }
    }
}

fn motion_of(animator: AnimatorRef<'_>) -> Result<KnRootMotion> {
    Ok(animator.root_motion().into())
}

/// Reads the last update's root motion, without consuming it. With none, it is no change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_root_motion(
    animator: KnAnimator,
    motion: *mut KnRootMotion,
) -> KnStatus {
    guard(|| unsafe { Out::new(motion, "motion") }?.set(animator.read(motion_of)?))
}

/// The batch form of `kn_animator_root_motion`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_root_motion(
    animators: *const KnAnimator,
    animator_count: usize,
    motions: *mut KnRootMotion,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let out = Buffer::new(motions, capacity, count, "motions")?;
        Batch::new(animators, animator_count)?.gather(&out, |_| Ok(()), motion_of)
    })
}

/// How one of its clips moves the character between two times in seconds, in its own space at the
/// first, without playing it. Times past the clip's end count on through its loops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_clip_root_motion(
    animator: KnAnimator,
    clip: KnName,
    from: f64,
    to: f64,
    motion: *mut KnRootMotion,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(motion, "motion") }?;
        out.set(animator.read(|animator| animator.clip_root_motion(Name(clip), from, to))?.into())
    })
}
