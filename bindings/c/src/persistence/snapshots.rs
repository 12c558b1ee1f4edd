//! Snapshots, for rollback.
//!
//! After a restore, the same inputs give the same handles, events, frames and poses, bit for bit.

use std::sync::Arc;

use parking_lot::RwLock;

use crate::{
    basics::status::KnStatus,
    logic::worlds::KnWorld,
    support::{Kind, Out, Registry, guard},
};
use kineo::{
    Snapshot,
    internals::{ensure, error},
};

pub(crate) static SNAPSHOTS: Registry<Arc<RwLock<Taken>>> = Registry::new(Kind::SNAPSHOT);

/// Its lock is taken before the world's, always.
#[derive(Default)]
pub(crate) struct Taken {
    from: Option<KnWorld>,
    pub snapshot: Snapshot,
}

/// Room for a world's state, in memory.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnSnapshot {
    pub id: u64,
}

/// Makes an empty snapshot. Destroy it with `kn_snapshot_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_snapshot_create(snapshot: *mut KnSnapshot) -> KnStatus {
    guard(|| {
        unsafe { Out::new(snapshot, "snapshot") }?
            .set(KnSnapshot { id: SNAPSHOTS.insert(Arc::default())? })
    })
}

/// Destroys a snapshot, which lets go of the controllers that it uses.
#[unsafe(no_mangle)]
pub extern "C" fn kn_snapshot_destroy(snapshot: KnSnapshot) -> KnStatus {
    guard(|| SNAPSHOTS.remove(snapshot.id))
}

/// Copies a world into a snapshot. One that is used again allocates only to grow.
#[unsafe(no_mangle)]
pub extern "C" fn kn_world_take_snapshot(world: KnWorld, snapshot: KnSnapshot) -> KnStatus {
    guard(|| {
        let shared = SNAPSHOTS.get(snapshot.id)?;
        let mut taken = shared.write();
        world.read(|source| {
            source.take_snapshot(&mut taken.snapshot);
            taken.from = Some(world);
            Ok(())
        })
    })
}

/// Makes a world what it was. Animators destroyed since are back. Those created since are gone, and
/// their handles may be issued again, so roll back your copies too. There are no events until the
/// next update. `KN_ERROR_INVALID_STATE` if the snapshot was never taken, and
/// `KN_ERROR_INVALID_HANDLE` if it is another world's.
#[unsafe(no_mangle)]
pub extern "C" fn kn_world_restore_snapshot(world: KnWorld, snapshot: KnSnapshot) -> KnStatus {
    guard(|| {
        let shared = SNAPSHOTS.get(snapshot.id)?;
        let taken = shared.read();
        world.write(|target| {
            let its_own = taken.from.is_none_or(|from| from == world);
            ensure!(its_own, InvalidHandle, "the snapshot was taken from another world");
            target.restore_snapshot(&taken.snapshot)
        })
    })
}

/// The world's tick when the snapshot was taken. `KN_ERROR_INVALID_STATE` if it never was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_snapshot_tick(snapshot: KnSnapshot, tick: *mut u64) -> KnStatus {
    guard(|| {
        let taken = SNAPSHOTS.get(snapshot.id)?.read().snapshot.tick();
        let taken =
            taken.ok_or_else(|| error!(InvalidState, "the snapshot has never been taken"))?;
        unsafe { Out::new(tick, "tick") }?.set(taken)
    })
}
