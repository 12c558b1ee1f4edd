//! The nodes that are due in this frame, which one deferred call then steps. By then every script
//! has set the frame's inputs, wherever it is in the tree.

use std::{mem, sync::Mutex};

use godot::{
    classes::{Engine, notify::NodeNotification as Notification},
    prelude::*,
};

use super::{Behavior, advance, show};

/// A node, its work, and the seconds or the fraction that the work takes.
type Due = (InstanceId, fn(InstanceId, f64), f64);

/// Nodes of a thread group are processed on other threads.
static DUE: Mutex<Vec<Due>> = Mutex::new(Vec::new());

/// Whether a notification is one of those that [`enlist`] takes.
pub fn is_processing(what: i32) -> bool {
    matches!(what.into(), Notification::INTERNAL_PROCESS | Notification::INTERNAL_PHYSICS_PROCESS)
}

/// Notes that the engine has processed a node. The processing is internal, so that a script on the
/// node is free to have a `_process`.
pub fn enlist<T: Behavior>(this: Gd<T>, what: i32) {
    let node = this.upcast::<Node>();
    let id = node.instance_id();
    let due: Due = match what.into() {
        Notification::INTERNAL_PHYSICS_PROCESS => {
            (id, step::<T>, node.get_physics_process_delta_time())
        }
        _ if node.is_physics_processing_internal() => {
            (id, show_between::<T>, Engine::singleton().get_physics_interpolation_fraction())
        }
        _ => (id, step::<T>, node.get_process_delta_time()),
    };
    let mut list = DUE.lock().expect("nothing panics while it holds the list");
    list.push(due);
    if list.len() == 1 {
        Callable::from_sync_fn("kineo", |_: &[&Variant]| run()).call_deferred(&[]);
    }
}

fn run() {
    let list = mem::take(&mut *DUE.lock().expect("nothing panics while it holds the list"));
    list.into_iter().for_each(|(id, work, amount)| work(id, amount));
}

fn step<T: Behavior>(id: InstanceId, delta: f64) {
    if let Ok(mut this) = Gd::<T>::try_from_instance_id(id) {
        advance(&mut this, delta);
    }
}

fn show_between<T: Behavior>(id: InstanceId, fraction: f64) {
    if let Ok(mut this) = Gd::<T>::try_from_instance_id(id) {
        show(&mut this, fraction as f32);
    }
}
