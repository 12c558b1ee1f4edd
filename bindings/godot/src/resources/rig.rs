//! A scene's skeleton as the core's joints.

use std::collections::BTreeSet;

use godot::prelude::*;
use kineo::{asset::HostNode, math::Transform};

use crate::{
    animator::matching,
    convert,
    engine::{self, call},
};

/// The joint above the bones, which stands for all the nodes above the skeleton.
pub const SCENE_JOINT: &str = "(scene)";

#[derive(Clone)]
pub struct Rig {
    /// The `Skeleton3D`'s name, unless there is none.
    pub skeleton: Option<String>,
    /// The names of any others, whose bones are not joints.
    pub others: BTreeSet<String>,
    /// What multiplies its bones' position tracks.
    pub motion_scale: f32,
    joints: Vec<(String, Option<usize>, Transform)>,
}

impl Default for Rig {
    fn default() -> Self {
        let joints = vec![(SCENE_JOINT.into(), None, Transform::IDENTITY)];
        Self { skeleton: None, others: BTreeSet::new(), motion_scale: 1.0, joints }
    }
}

/// The name of the node that a track's path ends at.
pub fn node_of(path: &NodePath) -> String {
    let names = path.get_concatenated_names().to_string();
    names.rsplit('/').next().unwrap_or_default().trim_start_matches('%').to_owned()
}

impl Rig {
    /// Of the first skeleton that the animations move, or else of the first.
    pub fn of(root: &Gd<Node>, animations: &[(String, Gd<Resource>)]) -> Self {
        let all = Vec::from_iter(
            [root.clone()]
                .into_iter()
                .filter(|it| it.is_class("Skeleton3D"))
                .chain(engine::descendants(root, "Skeleton3D")),
        );
        let mut tracks = animations.iter().flat_map(|(_, animation)| {
            (0..call!(animation, "get_track_count").to())
                .map(move |it: i32| node_of(&call!(animation, "track_get_path", it).to()))
        });
        let moved = tracks.find_map(|name| all.iter().find(|it| it.get_name() == name.as_str()));
        let Some(skeleton) = moved.or(all.first()) else { return Self::default() };
        let mut joints =
            vec![(SCENE_JOINT.into(), None, convert::parts(matching::place_in_model(skeleton)))];
        let bones = matching::read_bones(skeleton).into_iter();
        joints.extend(bones.map(|it| {
            (it.name, Some(it.parent.map_or(0, |parent| parent + 1)), convert::parts(it.rest))
        }));
        let name = skeleton.get_name().to_string();
        Self {
            others: all
                .iter()
                .map(|it| it.get_name().to_string())
                .filter(|it| *it != name)
                .collect(),
            skeleton: Some(name),
            motion_scale: skeleton.get("motion_scale").try_to().unwrap_or(1.0),
            joints,
        }
    }

    pub fn has_bone(&self, name: &str) -> bool {
        self.joints.iter().any(|joint| joint.0 == name)
    }

    pub fn joints(&self) -> Vec<HostNode<'_>> {
        self.joints
            .iter()
            .map(|(name, parent, rest)| HostNode { name, parent: *parent, rest: *rest })
            .collect()
    }
}
