//! Finding what Godot's importer made of each joint and morph target.

use godot::prelude::*;
use kineo::asset::{Joint, MorphTarget, Skeleton};

use super::{
    KineoAnimator,
    rests::{Pair, Rests},
};
use crate::{
    character::Single,
    convert,
    engine::{self, call},
    node::Staged,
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
}

struct Bone {
    name: String,
    parent: i32,
    rest: Transform3D,
}

impl Targets {
    pub fn find(node: &KineoAnimator, ours: &Skeleton) -> Self {
        let root = node.root();
        let below_root = |class| root.iter().flat_map(move |it| engine::descendants(it, class));
        let skeleton = match node.skeleton.is_empty() {
            true => root.clone().into_iter().chain(below_root("Skeleton3D")).find(is_skeleton),
            false => engine::node_at(&node.node(), &node.skeleton).filter(is_skeleton),
        };
        // With several models under one root, the others' nodes may have the same names.
        let scene = skeleton.as_ref().filter(|_| !node.skeleton.is_empty());
        let scene = scene.and_then(|it| it.get_owner().or(it.get_parent())).or(root.clone());
        let nodes = Vec::from_iter(scene.iter().flat_map(|it| engine::descendants(it, "Node3D")));

        let bones = skeleton.as_ref().map(read_bones).unwrap_or_default();
        let mut joints = match_bones(ours.joints(), &bones);
        for (joint, target) in ours.joints().iter().zip(&mut joints) {
            let is_own = |it: &&Gd<Node>| !it.is_class("BoneAttachment3D") && is_named(it, joint);
            if let Some(found) =
                nodes.iter().find(is_own).filter(|_| *target == JointTarget::Missing)
            {
                *target = JointTarget::Node(found.clone());
            }
        }
        let morphs = ours.morph_targets().iter().map(|morph| find_morph(morph, ours, &nodes));
        let (pairs, above) = pair_up(&bones, ours, &joints);
        let mut rests = Rests::compare(ours.joints(), &pairs, above);
        let moved = || {
            joints.iter().enumerate().filter_map(|(joint, target)| match target {
                JointTarget::Node(node) => Some((joint, node)),
                _ => None,
            })
        };
        let scale = if pairs.is_empty() { node_scale(ours, moved()) } else { rests.import_scale };
        rests.scale_nodes(moved().map(|(joint, _)| joint), scale);
        // A `Skeleton3D` stands where the parent of its root bones does.
        let anchor = match skeleton.clone().filter(|_| !pairs.is_empty()) {
            Some(skeleton) => Some((skeleton, rests.into_skeleton * above.affine_inverse())),
            None => root.map(|root| (root, Transform3D::IDENTITY.scaled(Vector3::splat(scale)))),
        };
        let anchor = anchor.and_then(|(node, space)| Some((node.try_cast().ok()?, space)));
        Self { skeleton, morphs: morphs.collect(), joints, anchor, rests }
    }

    pub fn complaint(&self) -> Option<String> {
        let is_lost = self.joints.iter().all(|target| *target == JointTarget::Missing);
        let complaint = match self.skeleton {
            Some(_) => "No bone of the Skeleton3D has the name of one of the controller's joints.",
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

fn is_named(node: &Gd<Node>, joint: &Joint) -> bool {
    let (theirs, ours) = (node.get_name().to_string(), engine::node_name(&joint.name.to_string()));
    theirs == ours || Some(theirs) == engine::without_hint(&ours)
}

fn read_bones(skeleton: &Gd<Node>) -> Vec<Bone> {
    let read = |index: i32| Bone {
        name: call!(skeleton, "get_bone_name", index).to_string(),
        parent: call!(skeleton, "get_bone_parent", index).to(),
        rest: call!(skeleton, "get_bone_rest", index).to(),
    };
    (0..call!(skeleton, "get_bone_count").to()).map(read).collect()
}

/// By name, as Godot rewrites it or without a prefix such as `mixamorig:`. A name that was missing
/// or taken has been replaced, so what is left is matched by its parent and its place at rest.
fn match_bones(joints: &[Joint], bones: &[Bone]) -> Vec<JointTarget> {
    let by_name = |joint: &Joint| {
        let name = joint.name.to_string();
        let spellings = [&name.replace([':', '/'], "_"), name.rsplit(':').next().unwrap_or(&name)];
        spellings.iter().find_map(|name| bones.iter().position(|bone| bone.name == *name))
    };
    let mut found: Vec<_> = joints.iter().map(by_name).collect();
    for (index, joint) in joints.iter().enumerate() {
        let parent = joint.parent.and_then(|parent| found[parent]).map_or(-1, |bone| bone as i32);
        let rest = convert::transform(&joint.rest.to_matrix());
        let is_twin = |&bone: &usize| {
            let Bone { parent: above, rest: place, .. } = &bones[bone];
            *above == parent && is_near(place, &rest) && !found.contains(&Some(bone))
        };
        // Roots look alike, so one with a name of its own is not guessed at.
        if found[index].is_none() && (parent >= 0 || joint.name.to_string().starts_with('#')) {
            found[index] = (0..bones.len()).find(is_twin);
        }
    }
    found
        .iter()
        .map(|it| it.map_or(JointTarget::Missing, |bone| JointTarget::Bone(bone as i32)))
        .collect()
}

fn is_near(a: &Transform3D, b: &Transform3D) -> bool {
    let rows = a.basis.rows.into_iter().zip(b.basis.rows).chain([(a.origin, b.origin)]);
    rows.into_iter().all(|(a, b)| a.distance_to(b) <= 1e-4 * a.length().max(1.0))
}

/// In the mesh that is named after the target's node, or else in any that has the name.
fn find_morph(
    morph: &MorphTarget,
    ours: &Skeleton,
    nodes: &[Gd<Node>],
) -> Option<(Gd<Node>, NodePath)> {
    let meshes = nodes.iter().filter(|node| node.is_class("MeshInstance3D"));
    let own = meshes.clone().filter(|mesh| is_named(mesh, &ours.joints()[morph.joint]));
    // Kineo names a target that has no name after its index, and Godot after `morph_` and that.
    let properties =
        ["", "morph_"].map(|it| NodePath::from(&format!(":blend_shapes/{it}{}", morph.name)));
    own.chain(meshes).find_map(|mesh| {
        let property = properties.iter().find(|&it| !mesh.get_indexed(it).is_nil())?;
        Some((mesh.clone(), property.clone()))
    })
}

/// The joints that have bones under the same parents, and where their roots' parent is at rest.
fn pair_up(bones: &[Bone], ours: &Skeleton, targets: &[JointTarget]) -> (Vec<Pair>, Transform3D) {
    let (mut pairs, mut pair_of_bone) = (Vec::<Pair>::new(), vec![None; bones.len()]);
    for (index, (joint, target)) in ours.joints().iter().zip(targets).enumerate() {
        let &JointTarget::Bone(bone) = target else { continue };
        let Bone { parent: above, rest, .. } = bones[bone as usize];
        let parent: Option<usize> = usize::try_from(above).ok().and_then(|it| pair_of_bone[it]);
        if above < 0 || parent.is_some_and(|parent| Some(pairs[parent].joint) == joint.parent) {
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
