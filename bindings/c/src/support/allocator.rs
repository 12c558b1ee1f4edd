//! The allocator of the libraries that ship: the host's if it has given one, or else the system's.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    ffi::c_void,
    sync::OnceLock,
};

use kineo::{Result, internals::ensure};

/// The first allocation settles it for good, since memory must go back to where it came from.
static CHOICE: OnceLock<Option<Hooks>> = OnceLock::new();

#[derive(Clone, Copy)]
pub(crate) struct Hooks {
    pub allocate: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    pub free: unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize),
    pub context: *mut c_void,
}

// SAFETY: the header says that the host's functions are called from any thread.
unsafe impl Send for Hooks {}
unsafe impl Sync for Hooks {}

pub(crate) fn choose(hooks: Option<Hooks>) -> Result<()> {
    let stays_the_systems = || hooks.is_none() && matches!(CHOICE.get(), Some(None));
    ensure!(
        CHOICE.set(hooks).is_ok() || stays_the_systems(),
        InvalidState,
        "the library has allocated memory already; set the allocator once, before any other call"
    );
    Ok(())
}

#[inline]
fn host() -> Option<&'static Hooks> {
    CHOICE.get_or_init(|| None).as_ref()
}

/// cbindgen:ignore
pub struct Allocator;

unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match host() {
            Some(it) => unsafe { (it.allocate)(it.context, layout.size(), layout.align()) }.cast(),
            None => unsafe { System.alloc(layout) },
        }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        match host() {
            Some(it) => unsafe {
                (it.free)(it.context, memory.cast(), layout.size(), layout.align())
            },
            None => unsafe { System.dealloc(memory, layout) },
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if host().is_none() {
            return unsafe { System.alloc_zeroed(layout) };
        }
        let memory = unsafe { self.alloc(layout) };
        if !memory.is_null() {
            unsafe { memory.write_bytes(0, layout.size()) };
        }
        memory
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if host().is_none() {
            return unsafe { System.realloc(memory, layout, size) };
        }
        let moved = unsafe { self.alloc(Layout::from_size_align_unchecked(size, layout.align())) };
        if !moved.is_null() {
            unsafe {
                moved.copy_from_nonoverlapping(memory, size.min(layout.size()));
                self.dealloc(memory, layout);
            }
        }
        moved
    }
}
