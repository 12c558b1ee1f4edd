//! Reaching the engine: its log, and the classes for which the `godot` crate is built without types.

use std::{fmt::Display, sync::LazyLock};

use godot::{
    classes::{ClassDb, Engine, GDScript},
    global,
    prelude::*,
};

/// Calls an engine method by name, converting the arguments.
macro_rules! call {
    ($object:expr, $method:expr $(, $argument:expr)*) => {
        $object.clone().upcast::<Object>().call($method, &[$($argument.to_variant()),*])
    };
}

pub(crate) use call;

pub fn instantiate<T: Inherits<Object>>(class: &str) -> Gd<T> {
    ClassDb::singleton().instantiate(class).to()
}

pub fn singleton(name: &str) -> Gd<Object> {
    Engine::singleton().get_singleton(name).expect("every Godot has it")
}

/// Calls a static method of a class that has no type here. Before Godot 4.4 only a script can.
pub fn call_static(method: &str, argument: &str) -> Variant {
    let mut script = GDScript::new_gd();
    script.set_source_code(&format!("static func run(it: String) -> Variant: return {method}(it)"));
    script.reload();
    call!(script, "run", argument)
}

pub fn in_editor() -> bool {
    static HINT: LazyLock<bool> = LazyLock::new(|| Engine::singleton().is_editor_hint());
    *HINT
}

pub fn error(message: impl Display) {
    global::push_error(&[printable(message).to_variant()]);
}

pub fn warning(message: impl Display) {
    global::push_warning(&[printable(message).to_variant()]);
}

/// Godot's log also goes to a terminal, which would obey the control characters in a file's names.
pub fn printable(message: impl Display) -> GString {
    let spell = |letter: char| match letter.is_control() && !matches!(letter, '\n' | '\t') {
        true => letter.escape_default().to_string(),
        false => letter.to_string(),
    };
    GString::from(&String::from_iter(message.to_string().chars().map(spell)))
}

/// What a message calls a node: its name, or else its class.
pub fn label(node: &Gd<Node>) -> String {
    let name = node.get_name();
    if name.is_empty() { node.get_class().to_string() } else { name.to_string() }
}

/// The node at `path`, unless the path is empty or leads nowhere.
pub fn node_at(from: &Gd<Node>, path: &NodePath) -> Option<Gd<Node>> {
    let reachable = !path.is_empty() && (from.is_inside_tree() || !path.is_absolute());
    reachable.then(|| from.get_node_or_null(path))?
}

/// The nodes of a class below `root`, in the tree's order.
pub fn descendants(root: &Gd<Node>, class: &str) -> Vec<Gd<Node>> {
    root.find_children_ex("*").type_(class).owned(false).done().iter_shared().collect()
}

/// A node, its parent, and so on up.
pub fn lineage(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(Some(node.clone()), |node| node.get_parent())
}

/// Whether the engine itself shows a property between physics ticks, from the value of each tick.
pub fn interpolates(node: &Gd<Node>, property: &NodePath) -> bool {
    const PLACE: [&str; 8] = [
        "basis",
        "position",
        "quaternion",
        "rotation",
        "rotation_degrees",
        "scale",
        "skew",
        "transform",
    ];

    node.is_physics_interpolated_and_enabled() && {
        let name = property.get_subname(0).to_string();
        PLACE.contains(&name.trim_start_matches("global_")) && !node.is_class("Control")
    }
}

/// A name as Godot's importers rewrite it for a node.
pub fn node_name(name: &str) -> String {
    name.replace(['.', ':', '@', '/', '"', '%'], "_")
}
