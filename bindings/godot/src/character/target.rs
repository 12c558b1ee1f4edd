//! Finding a node's property by a path.

use godot::prelude::*;

use crate::engine;

/// A property of a node, or a part of one; or else a method to read from.
#[derive(Clone)]
pub struct Target {
    pub node: Gd<Node>,
    /// Only subnames, such as `:modulate:a`.
    pub property: NodePath,
    pub method: Option<StringName>,
}

impl Target {
    /// Takes Godot's `Arm/Light:color:a`, or a document's `Arm.Light.color.a`.
    pub fn find(root: &Gd<Node>, path: &str) -> Option<Self> {
        let (node, names) = match path.split_once(':') {
            Some(("", names)) => (root.clone(), names.split(':').collect()),
            Some((node, names)) => {
                (engine::node_at(root, &node.into())?, names.split(':').collect())
            }
            None => descend(root, path),
        };
        let property = NodePath::from(&format!(":{}", names.join(":")));
        // A property that is missing reads as nil, and none that Kineo can animate or read is nil.
        let method = match names[..] {
            _ if !node.get_indexed(&property).is_nil() && !node.has_method(names[0]) => None,
            [name] if node.has_method(name) => Some(name.into()),
            _ => return None,
        };
        Some(Self { node, property, method })
    }

    pub fn read(&self) -> Variant {
        match &self.method {
            Some(method) => self.node.callable(method).callv(&VarArray::new()),
            None => self.node.get_indexed(&self.property),
        }
    }
}

/// Follows a dotted path for as long as it names children, and gives the rest. `children` may
/// come before a child's name.
fn descend<'a>(root: &Gd<Node>, path: &'a str) -> (Gd<Node>, Vec<&'a str>) {
    let (mut node, mut rest) = (root.clone(), path);
    while let Some((name, after)) = rest.strip_prefix("children.").unwrap_or(rest).split_once('.') {
        let Some(child) = engine::node_at(&node, &name.into()) else { break };
        (node, rest) = (child, after);
    }
    (node, rest.split('.').collect())
}

/// The paths in Godot's own animations start where its players' do, which may be further down.
pub fn from_any_root<T>(root: &Gd<Node>, find: impl Fn(&Gd<Node>) -> Option<T>) -> Option<T> {
    let from_mixer =
        |it: &Gd<Node>| find(&engine::node_at(it, &it.get("root_node").try_to().ok()?)?);
    find(root).or_else(|| engine::descendants(root, "AnimationMixer").iter().find_map(from_mixer))
}
