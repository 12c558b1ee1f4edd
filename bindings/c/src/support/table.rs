//! Where worlds live. Finding one takes no lock but its own, and writes no shared memory.

use std::{
    mem,
    sync::{
        LazyLock, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use parking_lot::{Mutex, RwLock};
use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use super::Kind;
use kineo::{Result, internals::ensure, limits};

/// A slot, which outlives its tenants so that a stale handle still finds a lock to take.
#[repr(align(128))]
struct Slot<T> {
    tenant: RwLock<Option<(u64, T)>>,
    faulted: AtomicBool,
}

pub(crate) struct Table<T> {
    keys: LazyLock<Mutex<SlotMap<DefaultKey, ()>>>,
    /// In pages, which are made when first needed. Slotmap leaves slot 0 unused.
    pages: [OnceLock<Box<[Slot<T>]>>; limits::WORLDS / PAGE + 1],
}

const PAGE: usize = 64;
const KIND: Kind = Kind::WORLD;

impl<T> Table<T> {
    pub(crate) const fn new() -> Self {
        Self { keys: LazyLock::new(Mutex::default), pages: [const { OnceLock::new() }; _] }
    }

    pub(crate) fn insert(&self, world: T) -> Result<u64> {
        let key = {
            let (mut keys, most) = (self.keys.lock(), limits::WORLDS);
            ensure!(keys.len() < most, LimitExceeded, "the limit is {most} worlds at once");
            keys.insert(()).data().as_ffi()
        };
        let vacant = |_| Slot { tenant: RwLock::new(None), faulted: AtomicBool::new(false) };
        self.pages[Kind::slot(key) / PAGE].get_or_init(|| (0..PAGE).map(vacant).collect());
        let handle = KIND.handle(key);
        let slot = self.slot(handle)?;
        let mut tenant = slot.tenant.write();
        slot.faulted.store(false, Relaxed);
        *tenant = Some((handle, world));
        Ok(handle)
    }

    /// Waits for the calls that are using the world, then drops it, faulted or not.
    pub(crate) fn remove(&self, handle: u64) -> Result<()> {
        let tenant = self.slot(handle)?.tenant.write().take_if(|tenant| tenant.0 == handle);
        let _world = tenant.ok_or_else(|| KIND.stale())?;
        self.keys.lock().remove(KeyData::from_ffi(KIND.key(handle)?).into());
        Ok(())
    }

    #[inline]
    pub(crate) fn read<R>(&self, handle: u64, call: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        let slot = self.slot(handle)?;
        match &*slot.tenant.read() {
            Some((owner, world)) if *owner == handle => slot.watch(|| call(world)),
            _ => Err(KIND.stale()),
        }
    }

    #[inline]
    pub(crate) fn write<R>(
        &self,
        handle: u64,
        call: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        let slot = self.slot(handle)?;
        match &mut *slot.tenant.write() {
            Some((owner, world)) if *owner == handle => slot.watch(|| call(world)),
            _ => Err(KIND.stale()),
        }
    }

    #[inline]
    fn slot(&self, handle: u64) -> Result<&Slot<T>> {
        let index = Kind::slot(KIND.key(handle)?);
        let page = self.pages.get(index / PAGE).and_then(OnceLock::get);
        page.map(|page| &page[index % PAGE]).ok_or_else(|| KIND.stale())
    }
}

impl<T> Slot<T> {
    /// Runs `call` unless the world has faulted, and faults the world if it panics.
    #[inline]
    fn watch<R>(&self, call: impl FnOnce() -> Result<R>) -> Result<R> {
        struct FaultOnUnwind<'a>(&'a AtomicBool);
        impl Drop for FaultOnUnwind<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        let sound = !self.faulted.load(Relaxed);
        ensure!(sound, Internal, "the world has faulted, and can only be destroyed");
        let watch = FaultOnUnwind(&self.faulted);
        let result = call();
        mem::forget(watch);
        result
    }
}

#[cfg(test)]
mod tests {
    use std::{ffi::CStr, sync::Barrier, thread};

    use super::*;
    use crate::{
        basics::status::KN_ERROR_INTERNAL,
        support::{guard, last_error},
    };

    #[test]
    fn a_panic_faults_its_own_world_only() {
        let table = Table::new();
        let (first, second) = (table.insert(1).unwrap(), table.insert(2).unwrap());
        assert_eq!(guard(|| table.write(first, |_| panic!("on purpose"))), KN_ERROR_INTERNAL);
        assert!(unsafe { CStr::from_ptr(last_error()) }.to_str().unwrap().contains("on purpose"));
        assert!(table.read(first, |_| Ok(())).unwrap_err().message().contains("faulted"));
        assert_eq!(table.read(second, |world| Ok(*world)), Ok(2));

        table.remove(first).unwrap();
        let successor = table.insert(3).unwrap();
        assert_eq!(table.read(successor, |world| Ok(*world)), Ok(3));
        assert!(table.read(first, |_| Ok(())).unwrap_err().message().contains("stale"));
    }

    #[test]
    fn readers_and_other_worlds_run_side_by_side() {
        let table = Table::new();
        let (read, written) = (table.insert(()).unwrap(), table.insert(()).unwrap());
        let all_inside = Barrier::new(3);
        let meet = || Ok(all_inside.wait().is_leader());
        let leaders = thread::scope(|scope| {
            let calls = [
                scope.spawn(|| table.read(read, |_| meet())),
                scope.spawn(|| table.read(read, |_| meet())),
                scope.spawn(|| table.write(written, |_| meet())),
            ];
            calls.map(|call| usize::from(call.join().unwrap().unwrap()))
        });
        assert_eq!(leaders.iter().sum::<usize>(), 1);
    }

    #[test]
    fn one_world_past_the_limit_is_refused() {
        let table = Table::new();
        (0..limits::WORLDS).for_each(|_| _ = table.insert(()).unwrap());
        assert!(table.insert(()).unwrap_err().message().contains("limit"));
    }
}
