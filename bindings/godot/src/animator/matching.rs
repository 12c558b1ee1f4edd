//! Describing a scene to the core's matcher, to find what became of each joint and morph target.

use std::collections::HashMap;

use godot::prelude::*;
use kineo::asset::{HostNode, MorphTarget, NodeOptions, Skeleton};

use super::{
    pivots::Pivots,
    rests::{Pair, Rests},
};
use crate::{
    convert,
    engine::{self, call},
    resources::SCENE_JOINT,
};

#[derive(Clone, PartialEq)]
pub enum JointTarget {
    Bone(i32),
    /// What is animated in a model with no skin, or outside its skin.
    Node(Gd<Node>),
    Missing,
}

pub struct Targets {
    pub skeleton: Option<Gd<Node>>,
    pub joints: Vec<JointTarget>,
    /// Each with its mesh and its property there.
    pub morphs: Vec<Option<(Gd<Node>, NodePath)>>,
    /// A node that moves with the model, and the model's space as seen from it.
    pub anchor: Option<(Gd<Node3D>, Transform3D)>,
    pub rests: Rests,
    pub pivots: Pivots,
    /// Whether it has physical bones, which will want the speed at which it has been moving.
    pub has_bodies: bool,
    /// Whether the controller has no joints but one that stands for a whole scene.
    is_boneless: bool,
}

/// A bone or a node.
pub struct Part {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Transform3D,
}

impl Targets {
    /// `chosen` is present if the user has named a skeleton. `root_scale` is that of the model's import.
    pub fn find(
        root: Option<Gd<Node>>,
        chosen: Option<Option<Gd<Node>>>,
        ours: &Skeleton,
        root_scale: f32,
    ) -> Self {
        let below_root = |class| root.iter().flat_map(move |it| engine::descendants(it, class));
        let skeleton = match &chosen {
            None => root.clone().into_iter().chain(below_root("Skeleton3D")).find(is_skeleton),
            Some(chosen) => chosen.clone().filter(is_skeleton),
        };
        // With several models under one root, the others' nodes may have the same names.
        let scene = skeleton.as_ref().filter(|_| chosen.is_some());
        let scene = scene.and_then(|it| it.get_owner().or(it.get_parent())).or(root.clone());
        let mut nodes =
            Vec::from_iter(scene.iter().flat_map(|it| engine::descendants(it, "Node3D")));
        nodes.retain(|node| !is_skeleton(node) && !node.is_class("BoneAttachment3D"));

        let bones = skeleton.as_ref().map(read_bones).unwrap_or_default();
        let place = skeleton.as_ref().map_or(Transform3D::IDENTITY, place_in_model);
        let mut joints = vec![JointTarget::Missing; ours.joints().len()];
        let of_nodes = match_parts(ours, &read_nodes(&nodes), Transform3D::IDENTITY, false);
        for (node, joint) in nodes.iter().zip(&of_nodes) {
            joint.iter().for_each(|&joint| joints[joint] = JointTarget::Node(node.clone()));
        }
        for (bone, joint) in (0..).zip(match_parts(ours, &bones, place, true)) {
            joint.iter().for_each(|&joint| joints[joint] = JointTarget::Bone(bone));
        }
        let morphs = ours.morph_targets().iter().map(|morph| find_morph(morph, &nodes, &of_nodes));
        let (pairs, above) = pair_up(&bones, ours, &joints);
        let mut rests = Rests::compare(ours.joints(), &pairs, above);
        let moved = || {
            joints.iter().enumerate().filter_map(|(joint, target)| match target {
                JointTarget::Node(node) => Some((joint, node)),
                _ => None,
            })
        };
        let is_godots = ours.joints().first().is_some_and(|it| it.name == SCENE_JOINT.into());
        let scale = match pairs.is_empty() {
            true if root_scale != 1.0 => root_scale,
            true => node_scale(ours, moved()),
            false => rests.import_scale,
        };
        let pivots = Pivots::find(ours, moved(), scale);
        rests.scale_nodes(moved().map(|(joint, _)| joint), scale);
        // A `Skeleton3D` stands where the parent of its root bones does.
        let anchor = match skeleton.clone().filter(|_| !pairs.is_empty()) {
            Some(skeleton) => Some((skeleton, rests.into_skeleton * above.affine_inverse())),
            None => root.map(|root| (root, Transform3D::IDENTITY.scaled(Vector3::splat(scale)))),
        };
        let anchor = anchor.and_then(|(node, space)| Some((node.try_cast().ok()?, space)));
        let has_bodies = nodes.iter().any(|node| node.is_class("PhysicalBone3D"));
        let (morphs, is_boneless) = (morphs.collect(), is_godots && joints.len() == 1);
        Self { skeleton, morphs, joints, anchor, rests, pivots, has_bodies, is_boneless }
    }

    pub fn complaint(&self) -> Option<String> {
        let is_lost =
            !self.is_boneless && self.joints.iter().all(|target| *target == JointTarget::Missing);
        let complaint = match self.skeleton {
            Some(_) => {
                "No bone of the Skeleton3D has the name or the place of one of the controller's joints."
            }
            None => {
                "There is no Skeleton3D to drive. Set Skeleton, or put a model under Root Node."
            }
        };
        (is_lost && self.morphs.iter().all(Option::is_none)).then(|| complaint.to_owned())
    }
}

fn is_skeleton(node: &Gd<Node>) -> bool {
    node.is_class("Skeleton3D")
}

pub fn read_bones(skeleton: &Gd<Node>) -> Vec<Part> {
    let read = |index: i32| Part {
        name: call!(skeleton, "get_bone_name", index).to_string(),
        parent: usize::try_from(call!(skeleton, "get_bone_parent", index).to::<i32>()).ok(),
        rest: call!(skeleton, "get_bone_rest", index).to(),
    };
    (0..call!(skeleton, "get_bone_count").to()).map(read).collect()
}

/// What hangs from a skeleton counts as a root, since the importer moves meshes there from anywhere.
fn read_nodes(nodes: &[Gd<Node>]) -> Vec<Part> {
    let indices: HashMap<_, _> = nodes.iter().map(Gd::instance_id).zip(0..).collect();
    let read = |node: &Gd<Node>| Part {
        name: node.get_name().to_string(),
        parent: node.get_parent().and_then(|parent| indices.get(&parent.instance_id()).copied()),
        rest: transform_of(node),
    };
    nodes.iter().map(read).collect()
}

fn transform_of(node: &Gd<Node>) -> Transform3D {
    node.get("transform").try_to().unwrap_or(Transform3D::IDENTITY)
}

/// Where a node is in the scene that it was imported with.
pub fn place_in_model(node: &Gd<Node>) -> Transform3D {
    let owner = node.get_owner().or(node.get_parent());
    let within = engine::lineage(node).take_while(|it| Some(it) != owner.as_ref());
    within.fold(Transform3D::IDENTITY, |inner, outer| transform_of(&outer) * inner)
}

/// Each part's joint. `place` is where the roots hang.
fn match_parts(
    ours: &Skeleton,
    parts: &[Part],
    place: Transform3D,
    are_bones: bool,
) -> Vec<Option<usize>> {
    let host_nodes = parts.iter().map(|Part { name, parent, rest }| {
        let rest = if parent.is_none() { place * *rest } else { *rest };
        let rest = if rest.is_finite() { rest } else { Transform3D::IDENTITY };
        HostNode { name, parent: *parent, rest: convert::parts(rest) }
    });
    let mut options = NodeOptions::default();
    options.turned_axes = are_bones;
    let map = ours.match_nodes(&Vec::from_iter(host_nodes), options).map_err(engine::error);
    map.iter().flat_map(|map| &map.links).map(|link| link.joint).collect()
}

/// In the mesh that stands for the target's node, or else in any that has the name.
fn find_morph(
    morph: &MorphTarget,
    nodes: &[Gd<Node>],
    joints: &[Option<usize>],
) -> Option<(Gd<Node>, NodePath)> {
    let own = joints.iter().position(|&joint| joint == Some(morph.joint)).map(|node| &nodes[node]);
    // Kineo names a target that has no name after its index, and Godot after `morph_` and that.
    let properties =
        ["", "morph_"].map(|it| NodePath::from(&format!(":blend_shapes/{it}{}", morph.name)));
    own.into_iter().chain(nodes).filter(|node| node.is_class("MeshInstance3D")).find_map(|mesh| {
        let property = properties.iter().find(|&it| !mesh.get_indexed(it).is_nil())?;
        Some((mesh.clone(), property.clone()))
    })
}

/// The joints that have bones under the same parents, and where their roots' parent is at rest.
fn pair_up(bones: &[Part], ours: &Skeleton, targets: &[JointTarget]) -> (Vec<Pair>, Transform3D) {
    let (mut pairs, mut pair_of_bone) = (Vec::<Pair>::new(), vec![None; bones.len()]);
    for (index, (joint, target)) in ours.joints().iter().zip(targets).enumerate() {
        let &JointTarget::Bone(bone) = target else { continue };
        let Part { parent: above, rest, .. } = bones[bone as usize];
        let parent: Option<usize> = above.and_then(|it| pair_of_bone[it]);
        if above.is_none() || parent.is_some_and(|parent| Some(pairs[parent].joint) == joint.parent)
        {
            pair_of_bone[bone as usize] = Some(pairs.len());
            let ours = convert::transform(&joint.rest.to_matrix());
            pairs.push(Pair { joint: index, parent, ours, theirs: rest });
        }
    }
    let parent = pairs.first().and_then(|root| ours.joints()[root.joint].parent);
    let above = parent.map(|parent| convert::transform(&ours.rest_matrices()[parent]));
    (pairs, above.filter(|it| it.basis.determinant() != 0.0).unwrap_or(Transform3D::IDENTITY))
}

/// The Root Scale of a model with no skeleton, if several nodes are at one multiple of their rests.
/// Its first node keeps the answer, since an animation then moves them.
fn node_scale<'a>(ours: &Skeleton, nodes: impl Iterator<Item = (usize, &'a Gd<Node>)>) -> f32 {
    const META: &str = "_kineo_root_scale";

    let nodes = Vec::from_iter(nodes);
    let Some(&(_, first)) = nodes.first() else { return 1.0 };
    if first.has_meta(META) {
        return first.get_meta(META).try_to().unwrap_or(1.0);
    }
    let places = nodes.iter().map(|(joint, node)| {
        let position = node.get("position").try_to::<Vector3>().unwrap_or_default();
        (convert::vector3(ours.joints()[*joint].rest.translation), position)
    });
    let places = Vec::from_iter(places.filter(|(rest, _)| !rest.is_zero_approx()));
    let [(rest, position), _, ..] = places[..] else { return 1.0 };
    let scale = position.length() / rest.length();
    let agrees =
        places.iter().all(|(rest, it)| (*rest * scale).distance_to(*it) < 1e-4 * it.length());
    if !agrees || (scale - 1.0).abs() < 1e-3 {
        return 1.0;
    }
    if !engine::in_editor() {
        first.clone().set_meta(META, &scale.to_variant());
    }
    scale
}
