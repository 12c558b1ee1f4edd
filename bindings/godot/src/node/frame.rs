//! The nodes that are due in this frame, which are then stepped together. By then every script
//! has set the frame's inputs, wherever it is in the tree.

use std::{
    any::Any,
    cell::RefCell,
    collections::HashMap,
    mem,
    sync::{Mutex, Once},
};

use foldhash::fast::FixedState;
use godot::{
    classes::{
        Engine,
        node::{InternalMode, ProcessMode},
        notify::NodeNotification,
    },
    prelude::*,
};

use super::{Behavior, advance, step};

pub type Work = fn(InstanceId, f64);

/// A node, and what to do with it.
struct Due {
    id: InstanceId,
    /// For the node's class.
    work: Work,
    /// Seconds, or the fraction of a physics tick.
    amount: f64,
}

/// Nodes of a thread group are processed on other threads.
static DUE: Mutex<Vec<Due>> = Mutex::new(Vec::new());

thread_local! {
    /// A `Gd` of each node's own class. A cast compares class names as text, and costs more than a pose.
    static TYPED: RefCell<HashMap<InstanceId, Box<dyn Any>, FixedState>> = RefCell::default();
}

pub fn enlist_node<T: Behavior>(node: &T, is_physics: bool) {
    let this = node.base();
    enlist(
        this.upcast_ref(),
        this.instance_id_unchecked(),
        is_physics,
        [take_step::<T>, show_between::<T>],
    );
}

/// Notes that the engine has processed a node. The processing is internal, so that a script on the
/// node is free to have a `_process`.
pub fn enlist(node: &Node, id: InstanceId, is_physics: bool, [step, show_between]: [Work; 2]) {
    let (work, amount) = if is_physics {
        (step, node.get_physics_process_delta_time())
    } else if node.is_physics_processing_internal() {
        (show_between, Engine::singleton().get_physics_interpolation_fraction())
    } else {
        (step, node.get_process_delta_time())
    };
    let mut list = DUE.lock().expect("nothing panics while it holds the list");
    list.push(Due { id, work, amount });
    if list.len() == 1 {
        // For the editor, and for the groups that are processed after the conductor's.
        Callable::from_sync_fn("kineo", |_: &[&Variant]| run()).call_deferred(&[]);
    }
}

/// The last node to be processed. A skeleton runs its modifiers and moves its skins and attachments
/// just after that, and so does it once, on this frame's pose.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct KineoConductor {
    base: Base<Node>,
}

#[godot_api]
impl INode for KineoConductor {
    fn on_notification(&mut self, what: NodeNotification) {
        if matches!(what, NodeNotification::PROCESS | NodeNotification::PHYSICS_PROCESS) {
            let _reentrant = self.base_mut();
            run();
        }
    }
}

pub fn watch(tree: &Gd<SceneTree>) {
    static ADDED: Once = Once::new();
    ADDED.call_once(|| {
        let mut root = tree.get("root").to::<Gd<Node>>();
        // The root is busy while a scene enters it.
        let add = move |_: &[&Variant]| {
            let mut node = KineoConductor::new_alloc().upcast::<Node>();
            node.set_process_mode(ProcessMode::ALWAYS);
            node.set_process_priority(i32::MAX);
            node.set_physics_process_priority(i32::MAX);
            node.set_process(true);
            node.set_physics_process(true);
            root.add_child_ex(&node).internal(InternalMode::BACK).done();
        };
        Callable::from_fn("kineo", add).call_deferred(&[]);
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

fn take_step<T: Behavior>(id: InstanceId, delta: f64) {
    typed::<T>(id).iter_mut().for_each(|this| advance(this, delta));
}

fn show_between<T: Behavior>(id: InstanceId, fraction: f64) {
    let Some(mut this) = typed::<T>(id) else { return };
    let delta = this.upcast_ref::<Node>().get_process_delta_time();
    let mut node = this.bind_mut();
    node.pass_frame(delta);
    let writes = step::present(&mut *node, fraction.clamp(0.0, 1.0) as f32);
    drop(node);
    step::apply(writes);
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
