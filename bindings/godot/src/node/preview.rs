//! Keeping what previews write out of the scene that the user saves.
//!
//! An object's own values are noted in its metadata. So all previews share one note of each
//! property, and a copy of a node brings with it what puts it right.

use std::{
    mem,
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicU64, Ordering},
    },
};

use godot::{builtin::math::ApproxEq, classes::Engine, prelude::*};

use super::Writes;
use crate::engine::{self, call};

const META: &str = "_kineo_preview";
/// `Skeleton3D.NOTIFICATION_UPDATE_SKELETON`
const UPDATE_SKELETON: i32 = 50;

/// The objects that have notes.
static CHANGED: Mutex<Vec<InstanceId>> = Mutex::new(Vec::new());
static UNDOINGS: AtomicU64 = AtomicU64::new(0);

fn changed() -> MutexGuard<'static, Vec<InstanceId>> {
    CHANGED.lock().expect("nothing panics while it holds the list")
}

struct Notes {
    object: Gd<Object>,
    properties: Vec<Note>,
    /// A `Node3D`'s own, which its parts give back only to within rounding.
    transform: Option<Transform3D>,
}

struct Note {
    property: NodePath,
    own: Variant,
    /// As the last preview left it. Any other value is one that the user has entered since. It is
    /// absent where the engine does the writing.
    left: Option<Variant>,
}

impl Notes {
    /// The object's notes, which are started if it has none.
    fn open(object: Gd<Object>) -> Self {
        if !changed().contains(&object.instance_id()) {
            restore_copy(object.clone());
            changed().push(object.instance_id());
        }
        Self::read(object)
    }

    fn read(object: Gd<Object>) -> Self {
        let stored = object.has_meta(META).then(|| object.get_meta(META).try_to::<VarArray>().ok());
        let Some(stored) = stored.flatten() else {
            let transform = object.clone().try_cast::<Node3D>().ok().map(|it| it.get_transform());
            return Self { object, properties: Vec::new(), transform };
        };
        let note = |row: Variant| {
            let row = row.try_to::<VarArray>().ok()?;
            Some(Note { property: row.get(0)?.try_to().ok()?, own: row.get(1)?, left: row.get(2) })
        };
        let properties = stored.iter_shared().skip(1).filter_map(note).collect();
        Self { object, properties, transform: stored.front().and_then(|it| it.try_to().ok()) }
    }

    /// In a new array, since a copy of the node may share the last.
    fn store(mut self) {
        let row = |Note { property, own, left }| {
            VarArray::from_iter([property.to_variant(), own].into_iter().chain(left)).to_variant()
        };
        let transform = self.transform.map(|it| it.to_variant()).unwrap_or_default();
        let rows = [transform].into_iter().chain(self.properties.into_iter().map(row));
        self.object.set_meta(META, &VarArray::from_iter(rows).to_variant());
    }

    fn add(&mut self, property: NodePath, is_the_engines: bool) {
        if self.properties.iter().all(|note| note.property != property) {
            let own = self.object.get_indexed(&property);
            self.properties.push(Note {
                property,
                left: (!is_the_engines).then(|| own.clone()),
                own,
            });
        }
    }

    fn take_up_edits(mut self) -> Self {
        for Note { property, own, left } in &mut self.properties {
            let now = self.object.get_indexed(&*property);
            if left.as_ref().is_some_and(|left| *left != now) {
                *own = now;
            }
        }
        self
    }

    fn restore(mut self) {
        self.object.remove_meta(META);
        for Note { property, own, .. } in self.properties.iter().rev() {
            self.object.set_indexed(property, own);
        }
        if let Some((mut node, own)) = self.object.try_cast::<Node3D>().ok().zip(self.transform)
            && node.get_transform().approx_eq(&own)
        {
            node.set_transform(own);
        }
    }
}

/// Makes a preview's writes, so that they can be undone.
pub fn apply(writes: Writes) {
    let targets = writes.targets().filter(|(node, _)| node.is_instance_valid());
    let targets = Vec::from_iter(targets.map(|(node, property)| holder(node, property)));
    if changed().is_empty() && !targets.is_empty() {
        note_followers();
    }
    let mut all: Vec<Notes> = Vec::new();
    for (object, property) in targets {
        let index = all.iter().position(|notes| notes.object == object).unwrap_or_else(|| {
            all.push(Notes::open(object).take_up_edits());
            all.len() - 1
        });
        all[index].add(property, false);
    }
    writes.apply();
    for mut notes in all.into_iter().filter(|notes| notes.object.is_instance_valid()) {
        for Note { property, left, .. } in &mut notes.properties {
            left.iter_mut().for_each(|left| *left = notes.object.get_indexed(&*property));
        }
        notes.store();
    }
}

/// The last object along a property's path, such as a material that nodes share, and the rest of it.
fn holder(node: &Gd<Node>, property: &NodePath) -> (Gd<Object>, NodePath) {
    let (mut object, path) = (node.clone().upcast::<Object>(), property.to_string());
    let mut rest = path.trim_start_matches(':');
    while let Some((name, after)) = rest.split_once(':')
        && let Ok(inner) = object.get(name).try_to::<Gd<Object>>()
    {
        (object, rest) = (inner, after);
    }
    (object, NodePath::from(&format!(":{rest}")))
}

/// Notes the places of the nodes that the engine moves along with others.
fn note_followers() {
    let editor = Engine::singleton().get_singleton("EditorInterface");
    let scene = editor.and_then(|it| call!(it, "get_edited_scene_root").try_to::<Gd<Node>>().ok());
    let of_classes = |classes: [&'static str; 2]| {
        scene
            .iter()
            .flat_map(move |scene| classes.map(|it| engine::descendants(scene, it)))
            .flatten()
    };
    let remote = of_classes(["RemoteTransform2D", "RemoteTransform3D"])
        .filter_map(|it| engine::node_at(&it, &it.get("remote_path").try_to().ok()?));
    for node in of_classes(["BoneAttachment3D", "PhysicalBone3D"]).chain(remote) {
        let parts: &[&str] = if node.is_class("Node3D") {
            &[":transform"]
        } else {
            &[":position", ":rotation", ":scale"]
        };
        let mut notes = Notes::open(node.upcast());
        parts.iter().for_each(|&part| notes.add(part.into(), true));
        notes.store();
    }
}

/// Puts back all that any preview has changed.
pub fn undo() {
    let ids = mem::take(&mut *changed());
    UNDOINGS.fetch_add(ids.len() as u64, Ordering::Relaxed);
    let objects = || ids.iter().filter_map(|&id| Gd::<Object>::try_from_instance_id(id).ok());
    objects().for_each(|object| Notes::read(object).take_up_edits().restore());
    // An attachment may have been added, or given another bone, since its place was noted.
    for node in objects().filter_map(|object| object.try_cast::<Node>().ok()) {
        if node.is_class("Skeleton3D") && node.is_inside_tree() {
            call!(node, "notification", UPDATE_SKELETON);
        }
    }
}

/// A number that changes with each [`undo`], after which a preview must write everything again.
pub fn undoings() -> u64 {
    UNDOINGS.load(Ordering::Relaxed)
}

/// Puts a node right if it was duplicated or copied during a preview.
pub fn restore_copy(object: Gd<Object>) {
    if object.has_meta(META) && !changed().contains(&object.instance_id()) {
        Notes::read(object).restore();
    }
}

/// A dialog may save a branch or change a node's type, and tells no node before it does.
pub fn waits_for_dialog(node: &Gd<Node>) -> bool {
    node.is_inside_tree() && node.get_last_exclusive_window() != node.get_window()
}
