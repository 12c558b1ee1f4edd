//! The nodes that are due in this frame, which one deferred call then steps. By then every script
//! has set the frame's inputs, wherever it is in the tree.

#![allow(unsafe_code)]

use std::{mem, ptr, sync::Mutex};

use godot::{
    classes::{Engine, notify::NodeNotification as Notification},
    prelude::*,
    sys::GDExtensionObjectPtr,
};

use super::{Behavior, advance, show};

/// A node, and what to do with it.
struct Due {
    id: InstanceId,
    address: usize,
    /// For the node's class. It takes the node, which must be alive, and `amount`.
    work: unsafe fn(GDExtensionObjectPtr, f64),
    /// Seconds, or the fraction of a physics tick.
    amount: f64,
}

/// Nodes of a thread group are processed on other threads.
static DUE: Mutex<Vec<Due>> = Mutex::new(Vec::new());

/// Whether a notification is one of those that [`enlist`] takes.
pub fn is_processing(what: i32) -> bool {
    matches!(what.into(), Notification::INTERNAL_PROCESS | Notification::INTERNAL_PHYSICS_PROCESS)
}

/// Notes that the engine has processed a node. The processing is internal, so that a script on the
/// node is free to have a `_process`.
///
/// # Safety
///
/// `object` must be a live `T`.
pub unsafe fn enlist<T: Behavior>(object: GDExtensionObjectPtr, what: i32) {
    // SAFETY: the caller's promise.
    let this = unsafe { typed::<T>(object) };
    let node = this.upcast_ref::<Node>();
    let (work, amount): (unsafe fn(_, _), _) = match what.into() {
        Notification::INTERNAL_PHYSICS_PROCESS => {
            (step::<T>, node.get_physics_process_delta_time())
        }
        _ if node.is_physics_processing_internal() => {
            (show_between::<T>, Engine::singleton().get_physics_interpolation_fraction())
        }
        _ => (step::<T>, node.get_process_delta_time()),
    };
    let id = this.instance_id_unchecked();
    let mut list = DUE.lock().expect("nothing panics while it holds the list");
    list.push(Due { id, address: object.expose_provenance(), work, amount });
    if list.len() == 1 {
        Callable::from_sync_fn("kineo", |_: &[&Variant]| run()).call_deferred(&[]);
    }
}

fn run() {
    let list = mem::take(&mut *DUE.lock().expect("nothing panics while it holds the list"));
    // A handler of one node's signal may free a later one, so each is looked for in its turn.
    for Due { address, work, amount, .. } in list.into_iter().filter(|it| it.id.lookup_validity()) {
        // SAFETY: no id is used twice, so this is the node that was enlisted with this work.
        unsafe { work(ptr::with_exposed_provenance_mut(address), amount) };
    }
}

unsafe fn step<T: Behavior>(object: GDExtensionObjectPtr, delta: f64) {
    // SAFETY: see `Due::work`.
    advance(&mut unsafe { typed::<T>(object) }, delta);
}

unsafe fn show_between<T: Behavior>(object: GDExtensionObjectPtr, fraction: f64) {
    // SAFETY: see `Due::work`.
    show(&mut unsafe { typed::<T>(object) }, fraction as f32);
}

/// A live `T`, without a cast. That compares class names as text, and costs more than a pose.
unsafe fn typed<T: Behavior>(object: GDExtensionObjectPtr) -> Gd<T> {
    // SAFETY: the place is for an object's pointer, and a node has no count of references to keep.
    let this = unsafe {
        Gd::from_sys_init_opt(|place| place.cast::<GDExtensionObjectPtr>().write(object))
    };
    this.expect("a live node is not null")
}
