//! Changes to other nodes, kept until it is safe to run their setters.

use godot::prelude::*;

#[derive(Default)]
pub struct Writes(Vec<(Gd<Node>, NodePath, Variant)>);

impl Writes {
    /// `property` is a path for `Object.set_indexed`, such as `:modulate:a`.
    pub fn set(&mut self, node: &Gd<Node>, property: impl Into<NodePath>, value: Variant) {
        self.0.push((node.clone(), property.into(), value));
    }

    /// Notes the present value of each property that `writes` is the first to change.
    pub fn preserve(&mut self, writes: &Self) {
        for (node, property, _) in &writes.0 {
            let known = self.0.iter().any(|it| it.0 == *node && it.1 == *property);
            if !known && node.is_instance_valid() {
                self.0.push((node.clone(), property.clone(), node.get_indexed(property)));
            }
        }
    }

    /// The same writes from the last to the first, as undoing needs them.
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub fn apply(self) {
        for (mut node, property, value) in self.0 {
            if node.is_instance_valid() {
                node.set_indexed(&property, &value);
            }
        }
    }
}
