//! Changes to other nodes, kept until it is safe to run their setters.

use std::{
    cell::{Cell, RefCell},
    sync::Once,
};

use godot::{classes::Engine, init::is_main_thread, prelude::*};

/// What a physics server will not have changed while it reports contacts.
const COLLIDERS: [&str; 6] = [
    "CollisionObject2D",
    "CollisionObject3D",
    "CollisionPolygon2D",
    "CollisionPolygon3D",
    "CollisionShape2D",
    "CollisionShape3D",
];

thread_local! {
    /// The last physics tick whose contacts have all been reported.
    static SETTLED_TICK: Cell<Option<u64>> = const { Cell::new(None) };
    /// The writes that wait for the end of those reports.
    static HELD: RefCell<Writes> = RefCell::default();
}

#[derive(Default)]
pub struct Writes(Vec<(Gd<Node>, NodePath, Variant)>);

impl Writes {
    /// `property` is a path for `Object.set_indexed`, such as `:modulate:a`.
    pub fn set(&mut self, node: &Gd<Node>, property: impl Into<NodePath>, value: Variant) {
        self.0.push((node.clone(), property.into(), value));
    }

    pub fn targets(&self) -> impl Iterator<Item = (&Gd<Node>, &NodePath)> {
        self.0.iter().map(|(node, property, _)| (node, property))
    }

    pub fn apply(self) {
        let is_held = !self.0.is_empty() && is_reporting_contacts();
        for (mut node, property, value) in self.0 {
            if !node.is_instance_valid() {
                continue;
            }
            if is_held && node.is_inside_tree() && COLLIDERS.iter().any(|&it| node.is_class(it)) {
                HELD.with_borrow_mut(|held| held.set(&node, property, value));
            } else {
                node.set_indexed(&property, &value);
            }
        }
    }
}

/// Godot does not say when it is reporting contacts, but that is from a tick's start to this signal.
pub fn watch(tree: &Gd<SceneTree>) {
    static CONNECTED: Once = Once::new();
    CONNECTED.call_once(|| {
        let settle = |_: &[&Variant]| {
            SETTLED_TICK.set(Some(Engine::singleton().get_physics_frames()));
            HELD.take().apply();
        };
        tree.clone().connect("physics_frame", &Callable::from_fn("kineo", settle));
    });
}

fn is_reporting_contacts() -> bool {
    let engine = Engine::singleton();
    engine.is_in_physics_frame()
        && is_main_thread()
        && SETTLED_TICK.get().is_some_and(|tick| tick != engine.get_physics_frames())
}
