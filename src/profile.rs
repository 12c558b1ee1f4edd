//! Named zones for a profiler such as Tracy.

use std::{
    ffi::CStr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use parking_lot::RwLock;

static IS_SET: AtomicBool = AtomicBool::new(false);
static PROFILER: RwLock<Option<Arc<dyn Profiler>>> = RwLock::new(None);

/// Hears when Kineo begins and ends each piece of work, on the thread that does it. Zones nest. It
/// must not call Kineo, which may be holding a lock.
pub trait Profiler: Send + Sync {
    /// A zone begins. What this gives is passed to [`Profiler::end`].
    fn begin(&self, zone: &'static CStr) -> u64;

    /// The thread's innermost zone ends.
    fn end(&self, token: u64);
}

/// Sets the profiler of the whole process, or with `None` removes it. A zone that is open ends with
/// the profiler that began it. With none, a zone costs one comparison.
pub fn set_profiler(profiler: Option<Arc<dyn Profiler>>) {
    let mut current = PROFILER.write();
    IS_SET.store(profiler.is_some(), Relaxed);
    *current = profiler;
}

/// Lasts for as long as the work does.
#[must_use]
pub(crate) struct Zone(Option<(Arc<dyn Profiler>, u64)>);

impl Zone {
    #[inline(always)]
    pub fn begin(name: &'static CStr) -> Self {
        if IS_SET.load(Relaxed) { Self::report(name) } else { Self(None) }
    }

    #[cold]
    fn report(name: &'static CStr) -> Self {
        let profiler = PROFILER.read().clone();
        Self(
            profiler
                .map(|profiler| (profiler.begin(name), profiler))
                .map(|(token, it)| (it, token)),
        )
    }
}

impl Drop for Zone {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some((profiler, token)) = &self.0 {
            profiler.end(*token);
        }
    }
}
