//! Godot's FBX importer moves each node to its rotation pivot, and its mesh and its children back.

use godot::prelude::*;
use kineo::{asset::Skeleton, math::Transform};

use crate::{
    convert,
    engine::{self, call},
};

/// By joint, what goes before and after its transform to give its node's. Empty if none has a pivot.
pub struct Pivots(Vec<Option<[Transform3D; 2]>>);

impl Pivots {
    /// `scale` is the import's Root Scale.
    pub fn find<'a>(
        ours: &Skeleton,
        nodes: impl Iterator<Item = (usize, &'a Gd<Node>)>,
        scale: f32,
    ) -> Self {
        let (mut changes, mut has_pivot) = (vec![None; ours.joints().len()], false);
        let mut rests = None;
        for (joint, [local, whole]) in
            nodes.filter_map(|(joint, it)| Some((joint, imported_rest(it)?)))
        {
            let rest = &rests.get_or_insert_with(|| ours.rest_matrices())[joint];
            let rest = convert::transform(rest).scaled(Vector3::splat(scale));
            let own = convert::transform(&ours.joints()[joint].rest.to_matrix());
            if [rest, own, whole].iter().all(|it| it.basis.determinant() != 0.0) {
                let shift = rest.affine_inverse() * whole;
                has_pivot |=
                    rest.origin.distance_to(whole.origin) > 1e-4 * (1.0 + whole.origin.length());
                changes[joint] = Some([local * (own * shift).affine_inverse(), shift]);
            }
        }
        Self(if has_pivot { changes } else { Vec::new() })
    }

    #[inline]
    pub fn carry(&self, joint: usize, transform: &Transform) -> Option<Transform3D> {
        let [before, after] = (*self.0.get(joint)?)?;
        Some(before * convert::transform(&transform.to_matrix()) * after)
    }
}

/// Where an FBX file's node was imported: from its parent, and in its scene. It may since have moved.
fn imported_rest(node: &Gd<Node>) -> Option<[Transform3D; 2]> {
    let owner = node.get_owner()?;
    let file = Some(owner.get_scene_file_path()).filter(|it| it.to_lower().ends_with(".fbx"))?;
    let state: Gd<RefCounted> = call!(try_load::<PackedScene>(&file).ok()?, "get_state").to();
    let count: i32 = call!(state, "get_node_count").to();
    let own = |node: Gd<Node>| {
        let path = format!("./{}", owner.get_path_to(&node));
        let index = (0..count).find(|it| call!(state, "get_node_path", it).to_string() == path)?;
        let mut properties = 0..call!(state, "get_node_property_count", index).to::<i32>();
        let is_transform =
            |it: &i32| call!(state, "get_node_property_name", index, it).to_string() == "transform";
        let stored = properties
            .find(is_transform)
            .map(|it| call!(state, "get_node_property_value", index, it));
        stored.map_or(Some(Transform3D::IDENTITY), |it| it.try_to().ok())
    };
    let rests: Vec<_> =
        engine::lineage(node).take_while(|it| *it != owner).map(own).collect::<Option<_>>()?;
    Some([*rests.first()?, rests.iter().fold(Transform3D::IDENTITY, |inner, outer| *outer * inner)])
}
