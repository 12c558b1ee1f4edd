//! The character's place in the world, and the targets that its root motion is bent towards.

use godot::{prelude::*, register::info::PropertyHint};
use kineo::{AnimatorMut, Name, Result, WarpTarget};

use super::Single;
use crate::{
    convert::{self, Options},
    engine,
    node::Setting,
};

pub const PREFIX: &str = "warp/";

/// The choices of `warp/WINDOW/aim`.
const AIMS: &str = "Position,Position and rotation,Face it";
const POSITION: i64 = 0;
const FACE: i64 = 2;

#[derive(Default)]
pub struct Place {
    /// Whether a script has asked for something in world space, which the core must then be told of.
    is_wanted: bool,
    /// The windows that have a node as their target, each with its path and its aim.
    targets: Option<Vec<(Name, NodePath, i64)>>,
    /// Those that had one, and whose targets are to be taken back.
    given: Vec<Name>,
}

impl Place {
    pub fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    pub fn forget_targets(&mut self) {
        self.targets = None;
    }
}

/// A 2D node's transform is in pixels, in the plane of x and y.
pub fn global_transform(node: &Gd<Node>) -> Option<Transform3D> {
    node.is_inside_tree().then_some(())?;
    match node.clone().try_cast::<Node2D>() {
        Ok(flat) => {
            let Transform2D { a, b, origin } = flat.get_global_transform();
            let [a, b, origin] = [a, b, origin].map(|it| Vector3::new(it.x, it.y, 0.0));
            Some(Transform3D::from_cols(a, b, Vector3::BACK, origin))
        }
        Err(other) => Some(other.try_cast::<Node3D>().ok()?.get_global_transform()),
    }
}

fn windows(node: &impl Single) -> Vec<Name> {
    node.query(|it| Ok(it.warp_windows().collect())).unwrap_or_default()
}

pub fn settings(node: &impl Single) -> Vec<Setting> {
    let of_window = |window| {
        [
            Setting::node(format!("{PREFIX}{window}/target"), "Node2D,Node3D"),
            Setting::new(format!("{PREFIX}{window}/aim"), POSITION.to_variant())
                .hinted(PropertyHint::ENUM, AIMS),
        ]
    };
    windows(node).into_iter().flat_map(of_window).collect()
}

fn targets(node: &impl Single) -> Vec<(Name, NodePath, i64)> {
    let settings = &node.stage().settings;
    let target = |window| {
        let path = settings
            .get(&format!("{PREFIX}{window}/target"))
            .filter(|it: &NodePath| !it.is_empty())?;
        Some((window, path, settings.get(&format!("{PREFIX}{window}/aim")).unwrap_or(POSITION)))
    };
    windows(node).into_iter().filter_map(target).collect()
}

fn find(node: &impl Single, path: &NodePath) -> Option<Transform3D> {
    global_transform(&engine::node_at(&node.node(), path)?)
}

fn lost(window: Name, path: &NodePath) -> String {
    format!("The window `{window}` is not warped: `{path}` is no Node2D or Node3D.")
}

pub fn complaints(node: &impl Single) -> Vec<String> {
    let missing = targets(node).into_iter().filter(|(_, path, _)| find(node, path).is_none());
    missing.map(|(window, path, _)| lost(window, &path)).collect()
}

/// Tells the core where the character is now, and goes on doing so before each update.
pub fn tell(node: &mut impl Single, teleport: bool) {
    node.character_mut().place.is_wanted = true;
    // One that has been scaled to nothing has no rotation to give.
    if let Some(transform) = node.locate().filter(|it| it.basis.determinant().abs() > 1e-12) {
        node.set_input(|it| it.set_transform(convert::parts(transform), teleport));
    }
}

/// As [`tell`], unless the core is being told already. What the rig has seen until then is void.
pub fn tell_once(node: &mut impl Single) {
    if !node.character().place.is_wanted {
        tell(node, false);
        _ = node.query(|it| {
            it.reset_rig();
            Ok(())
        });
    }
}

pub fn gather(node: &mut impl Single) {
    if !node.character().place.is_wanted && node.query(|it| Ok(it.needs_transform())) != Ok(true) {
        return;
    }
    tell(node, false);
    let targets = node.character_mut().place.targets.take().unwrap_or_else(|| targets(node));
    let given = Vec::from_iter(targets.iter().map(|it| it.0));
    for window in std::mem::replace(&mut node.character_mut().place.given, given) {
        if targets.iter().all(|it| it.0 != window) {
            _ = node.edit(|it| it.set_warp_target(window, WarpTarget::default()));
        }
    }
    for (window, path, aim) in &targets {
        let target = find(node, path).map(|place| target_at(place, *aim));
        if target.is_none() {
            node.warn_once(lost(*window, path));
        }
        if let Err(error) = node.edit(|it| it.set_warp_target(*window, target.unwrap_or_default()))
        {
            node.warn_once(format!("The window `{window}` is not warped: {error}"));
        }
    }
    node.character_mut().place.targets = Some(targets);
}

fn target_at(place: Transform3D, aim: i64) -> WarpTarget {
    let (place, mut target) = (convert::parts(place), WarpTarget::default());
    match aim {
        FACE => target.face = Some(place.translation),
        POSITION => target.position = Some(place.translation),
        _ => (target.position, target.rotation) = (Some(place.translation), Some(place.rotation)),
    }
    target
}

pub fn set_target(animator: &mut AnimatorMut, window: Name, given: &VarDictionary) -> Result<()> {
    let (given, mut target) =
        (Options::new(given, &["position", "rotation", "face"])?, WarpTarget::default());
    let point = |key| match given.get::<Vector2>(key) {
        Ok(flat) => Ok(flat.map(|it| Vector3::new(it.x, it.y, 0.0))),
        Err(_) => given.get::<Vector3>(key),
    };
    target.position = point("position")?.map(convert::vec3);
    target.face = point("face")?.map(convert::vec3);
    target.rotation = given.get("rotation")?.map(convert::quat);
    animator.set_warp_target(window, target)
}
