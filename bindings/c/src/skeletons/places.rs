//! The character's place.
//!
//! An animator can be given its transform in the host's world, and then moves by its own root motion
//! until it is given another. All that is in world space goes through it. One that has been given
//! none is at the origin.

use crate::{
    basics::{math::KnTransform, status::KnStatus},
    logic::animators::KnAnimator,
    support::{Batch, Buffer, Out, guard, record},
};

/// Says where a character is. With `teleport` it has jumped there, so nothing swings or is left behind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_set_transform(
    animator: KnAnimator,
    transform: *const KnTransform,
    teleport: bool,
) -> KnStatus {
    guard(|| {
        let transform = unsafe { record(transform, "transform") }?;
        animator.write(|animator| animator.set_transform(transform.into(), teleport))
    })
}

/// The batch form of `kn_animator_set_transform`, with a transform for each animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_set_transform(
    animators: *const KnAnimator,
    animator_count: usize,
    transforms: *const KnTransform,
    teleport: bool,
) -> KnStatus {
    guard(|| unsafe {
        let batch = Batch::new(animators, animator_count)?;
        let transforms = batch.zip(transforms, "transforms")?.map(|(id, it)| (id, it.into()));
        batch.write(|world| world.set_transforms(transforms, teleport))
    })
}

/// Whether an animator's logic reads its transform, as warping and motion matching do. If not, setting
/// that changes no event, root motion or checksum, and so can be left to what draws it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_is_steered(
    animator: KnAnimator,
    steered: *mut bool,
) -> KnStatus {
    guard(|| animator.read(|it| unsafe { Out::new(steered, "steered") }?.set(it.is_steered())))
}

/// Where a character is: what the host last set, and the root motion since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_transform(
    animator: KnAnimator,
    transform: *mut KnTransform,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(transform, "transform") }?;
        out.set(animator.read(|animator| Ok(animator.transform().into()))?)
    })
}

/// The batch form of `kn_animator_transform`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_transform(
    animators: *const KnAnimator,
    animator_count: usize,
    transforms: *mut KnTransform,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let out = Buffer::new(transforms, capacity, count, "transforms")?;
        Batch::new(animators, animator_count)?.gather(
            &out,
            |_| Ok(()),
            |it| Ok(it.transform().into()),
        )
    })
}
