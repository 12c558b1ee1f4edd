//! The nodes that are due in this frame, which one deferred call then steps. By then every script
//! has set the frame's inputs, wherever it is in the tree.

use std::{
    any::Any,
    cell::RefCell,
    collections::HashMap,
    mem,
    sync::{Mutex, OnceLock},
};

use foldhash::fast::FixedState;
use godot::{classes::Engine, prelude::*};

use super::{Behavior, advance, show};

/// A node, and what to do with it.
struct Due {
    id: InstanceId,
    /// For the node's class.
    work: fn(InstanceId, f64),
    /// Seconds, or the fraction of a physics tick.
    amount: f64,
}

/// Nodes of a thread group are processed on other threads.
static DUE: Mutex<Vec<Due>> = Mutex::new(Vec::new());

static ROOT: OnceLock<InstanceId> = OnceLock::new();
const SIGNAL: &str = "_kineo_nodes_due";

thread_local! {
    /// A `Gd` of each node's own class. A cast compares class names as text, and costs more than a pose.
    static TYPED: RefCell<HashMap<InstanceId, Box<dyn Any>, FixedState>> = RefCell::default();
}

/// Notes that the engine has processed a node. The processing is internal, so that a script on the
/// node is free to have a `_process`.
pub fn enlist<T: Behavior>(node: &T, is_physics: bool) {
    let this = node.base();
    let base = this.upcast_ref::<Node>();
    let (work, amount): (fn(_, _), _) = if is_physics {
        (step::<T>, base.get_physics_process_delta_time())
    } else if base.is_physics_processing_internal() {
        (show_between::<T>, Engine::singleton().get_physics_interpolation_fraction())
    } else {
        (step::<T>, base.get_process_delta_time())
    };
    let mut list = DUE.lock().expect("nothing panics while it holds the list");
    list.push(Due { id: this.instance_id_unchecked(), work, amount });
    if list.len() > 1 {
        return;
    }
    // Skeletons move their skins and attachments in the queue of the root's group, which comes before
    // the ordinary one. That is left for the editor, and for groups that are processed later.
    if let Some(mut root) = ROOT.get().and_then(|&id| Gd::<Node>::try_from_instance_id(id).ok()) {
        root.call_deferred_thread_group("emit_signal", &[SIGNAL.to_variant()]);
    }
    Callable::from_sync_fn("kineo", |_: &[&Variant]| run()).call_deferred(&[]);
}

/// That queue takes only a node's methods, and a node cannot be freed from within one of its own. So
/// the step is a signal of the root's.
pub fn watch(tree: &Gd<SceneTree>) {
    ROOT.get_or_init(|| {
        let mut root = tree.get("root").to::<Gd<Node>>();
        root.add_user_signal(SIGNAL);
        root.connect(SIGNAL, &Callable::from_fn("kineo", |_: &[&Variant]| run()));
        root.instance_id()
    });
}

fn run() {
    let list = mem::take(&mut *DUE.lock().expect("nothing panics while it holds the list"));
    list.into_iter().for_each(|Due { id, work, amount }| work(id, amount));
}

/// Lets go of a node that leaves the tree.
pub fn dismiss(id: InstanceId) {
    TYPED.with_borrow_mut(|typed| typed.remove(&id));
}

fn step<T: Behavior>(id: InstanceId, delta: f64) {
    typed::<T>(id).iter_mut().for_each(|this| advance(this, delta));
}

fn show_between<T: Behavior>(id: InstanceId, fraction: f64) {
    typed::<T>(id).iter_mut().for_each(|this| show(this, fraction as f32));
}

/// A handler of one node's signal may free a later one, so each is looked for in its turn.
fn typed<T: Behavior>(id: InstanceId) -> Option<Gd<T>> {
    TYPED.with_borrow_mut(|typed| {
        if let Some(known) = typed.get(&id) {
            return known.downcast_ref::<Gd<T>>().cloned();
        }
        let this = Gd::<T>::try_from_instance_id(id).ok()?;
        if this.upcast_ref::<Node>().is_inside_tree() {
            typed.insert(id, Box::new(this.clone()));
        }
        Some(this)
    })
}
