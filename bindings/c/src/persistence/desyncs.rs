//! Finding a desync.

use std::ffi::c_char;

use crate::{
    basics::status::KnStatus,
    logic::{animators::KnAnimator, worlds::KnWorld},
    support::{Buffer, Out, guard},
};

/// As `kn_world_checksum`, for one animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_checksum(
    animator: KnAnimator,
    checksum: *mut u64,
) -> KnStatus {
    guard(|| animator.read(|it| unsafe { Out::new(checksum, "checksum") }?.set(it.checksum())))
}

/// Writes all that the checksum covers, with a line for each value, for two peers to compare. The
/// layout may change between versions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_dump(
    world: KnWorld,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(text, capacity, count, "text") }?;
        world.read(|world| out.text(&world.dump()))
    })
}

/// Starts or ends a sync test, which is slow. Each update is then played twice from one state. And
/// when the host restores a snapshot and plays one of the last 64 updates again, the result is compared
/// with the first: so the host must give it the same inputs.
#[unsafe(no_mangle)]
pub extern "C" fn kn_world_set_sync_test(world: KnWorld, testing: bool) -> KnStatus {
    guard(|| {
        world.write(|world| {
            world.set_sync_test(testing);
            Ok(())
        })
    })
}

/// Names the update, the animator and the field in which a sync test first found a difference. The
/// text is empty if it has found none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_desync(
    world: KnWorld,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(text, capacity, count, "text") }?;
        world.read(|world| out.text(world.desync().unwrap_or_default()))
    })
}
