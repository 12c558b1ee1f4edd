//! Keeping collision shapes and markers in step with the slices of the frame on show.

use std::collections::BTreeSet;

use godot::prelude::*;
use kineo::{AnimatorRef, Name};

use super::KineoSprite2D;
use crate::{
    convert, engine,
    node::{Setting, Stage, Staged, Writes},
};

pub const PREFIX: &str = "slices/";
const SHAPE: &str = "CollisionShape2D";

pub struct Slices(Vec<Follower>);

struct Follower {
    slice: Name,
    node: Gd<Node>,
    /// For a collision shape. The one that a scene gives it is shared by all its instances.
    rectangle: Option<Gd<Resource>>,
    /// Absent until it is first written, and then present within while the slice is active.
    written: Option<Option<Rect2>>,
}

fn names(stage: &Stage) -> BTreeSet<Name> {
    stage.resources().flat_map(|resource| Vec::from_iter(resource.bind().slices())).collect()
}

pub fn settings(stage: &Stage) -> impl Iterator<Item = Setting> {
    let sorted = BTreeSet::from_iter(names(stage).iter().map(Name::to_string));
    sorted.into_iter().map(|name| Setting::node(format!("{PREFIX}{name}"), "Node2D"))
}

/// Each slice that the inspector has given a path, with the node if there is one.
fn assigned(sprite: &KineoSprite2D) -> impl Iterator<Item = (&str, Option<Gd<Node>>)> {
    sprite.stage.settings.under(PREFIX).filter_map(|(name, path)| {
        let path: NodePath = path.try_to_relaxed().ok().filter(|it: &NodePath| !it.is_empty())?;
        Some((name, engine::node_at(&sprite.node(), &path).filter(|it| it.is_class("Node2D"))))
    })
}

pub fn complaints(sprite: &KineoSprite2D) -> Vec<String> {
    let lost = assigned(sprite).filter(|(_, node)| node.is_none());
    lost.map(|(name, _)| format!("`{PREFIX}{name}` does not lead to a Node2D.")).collect()
}

impl Slices {
    /// The nodes that were assigned, and the shapes and markers below the sprite that are named
    /// after a slice. A shape may also go by the name of its area.
    pub fn find(sprite: &mut KineoSprite2D) -> Self {
        let mut found =
            Vec::from_iter(assigned(sprite).filter_map(|(name, it)| Some((Name::new(name), it?))));
        let (this, names) = (sprite.node(), names(&sprite.stage));
        let slice_of = |node: &Gd<Node>| {
            let wanted = node.get_name().to_string().to_lowercase();
            names
                .iter()
                .copied()
                .find(|it| engine::node_name(&it.to_string()).to_lowercase() == wanted)
        };
        let owns = |node: &Gd<Node>| {
            engine::lineage(node).find(|it| it.is_class("KineoSprite2D")).as_ref() == Some(&this)
        };
        for node in [SHAPE, "Marker2D"].iter().flat_map(|it| engine::descendants(&this, it)) {
            let area = node.get_parent().filter(|parent| node.is_class(SHAPE) && *parent != this);
            let slice = slice_of(&node).or_else(|| slice_of(&area?));
            if owns(&node) && found.iter().all(|(_, known)| *known != node) {
                found.extend(slice.map(|slice| (slice, node)));
            }
        }
        for complaint in complaints(sprite) {
            crate::character::Single::warn_once(sprite, complaint);
        }
        let follower = |(slice, node): (Name, Gd<Node>)| {
            let rectangle = node.is_class(SHAPE).then(|| engine::instantiate("RectangleShape2D"));
            Follower { slice, node, rectangle, written: None }
        };
        Self(found.into_iter().map(follower).collect())
    }

    /// Gives whether all the nodes are still there.
    pub fn present(
        &mut self,
        animator: &AnimatorRef,
        sprite: &Gd<Node2D>,
        writes: &mut Writes,
    ) -> bool {
        if !self.0.iter().all(|follower| follower.node.is_instance_valid()) {
            return false;
        }
        for Follower { slice, node, rectangle, written } in &mut self.0 {
            let place = animator.hitbox(*slice).map(|hitbox| {
                let rect = match rectangle {
                    Some(_) => convert::rect(hitbox.rect),
                    None => Rect2::new(Vector2::from_array(hitbox.point), Vector2::ZERO),
                };
                into_parent_of(node, sprite) * rect
            });
            let before = written.replace(place);
            if before == Some(place) {
                continue;
            }
            if let Some(rect) = place {
                writes.set(node, ":position", rect.center().to_variant());
            }
            if let Some(rectangle) = rectangle {
                place.iter().for_each(|rect| rectangle.set("size", &rect.size.to_variant()));
                if before.is_none() {
                    writes.set(node, ":shape", rectangle.to_variant());
                }
                writes.set(node, ":disabled", place.is_none().to_variant());
            }
        }
        true
    }
}

/// From the sprite's space to the one that `node` is placed in. Going by their common ancestor
/// gives the same bits wherever the character is in the world.
fn into_parent_of(node: &Gd<Node>, sprite: &Gd<Node2D>) -> Transform2D {
    let sprite = sprite.clone().upcast::<Node>();
    let common =
        engine::lineage(node).skip(1).find(|it| *it == sprite || it.is_ancestor_of(&sprite));
    let to_common = |from: &Gd<Node>, skipped| {
        let below =
            engine::lineage(from).skip(skipped).take_while(|it| Some(it) != common.as_ref());
        let transforms = below.filter_map(|it| Some(it.try_cast::<Node2D>().ok()?.get_transform()));
        transforms.fold(Transform2D::IDENTITY, |inner, outer| outer * inner)
    };
    let parent = to_common(node, 1);
    if parent.determinant() == 0.0 {
        parent
    } else {
        parent.affine_inverse() * to_common(&sprite, 0)
    }
}
