//! A layer's `mask`.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::Compiler;
use crate::{
    asset::{Attachment, Geometry, MorphOffset, Vertex},
    compile::{
        document,
        reader::{At, Short},
    },
    import::ModelFile,
    pose::Mask,
};

impl Compiler<'_> {
    /// A joint takes its own weight, or else its parent's. A morph target takes that of its mesh's
    /// node if the mask names that, or else the most of that node's and of its skin's joints'.
    pub(super) fn mask(&mut self, mask: &At<document::Mask>) -> Option<Mask> {
        let full = At { value: 1.0, place: mask.place };
        let given: Vec<_> = match &mask.value {
            Short::Plain(names) => names.iter().map(|name| (name, full)).collect(),
            Short::Full(weights) => weights.iter().map(|(name, weight)| (name, *weight)).collect(),
        };
        if given.is_empty() {
            self.report.incomplete(mask.place, "a mask needs a joint");
        }
        let mut own = BTreeMap::new();
        for (name, At { value, place }) in given {
            self.check_weight(value, place);
            own.extend(self.find_joint(name).map(|joint| (joint, value)));
        }
        let layout = self.program.layout.as_ref()?;
        let mut weights: Vec<f32> = Vec::new();
        for (index, joint) in layout.skeleton().joints().iter().enumerate() {
            let inherited = joint.parent.map_or(0.0, |parent| weights[parent]);
            weights.push(own.get(&index).copied().unwrap_or(inherited));
        }
        let skinned = through_skins(self.art.model.as_ref()?, &weights);
        let morphs =
            layout.skeleton().morph_targets().iter().zip(skinned).map(|(morph, skinned)| {
                own.get(&morph.joint).copied().unwrap_or(weights[morph.joint].max(skinned))
            });
        Some(Mask::new(layout, &weights, &Vec::from_iter(morphs)))
    }
}

/// For each morph target, the highest weight among the joints that bend the vertices that it moves.
/// So a smile on a whole body's mesh goes with the head, and not with the legs.
fn through_skins(model: &ModelFile, weights: &[f32]) -> Vec<f32> {
    let count = model.skeleton.morph_targets().len();
    let (mut of_moved, mut of_all) = (vec![None::<f32>; count], vec![0.0_f32; count]);
    let mut known = BTreeMap::new();
    for mesh in model.meshes.iter().filter(|mesh| !mesh.morph_weights.is_empty()) {
        let Attachment::Skin(skin) = mesh.attachment else { continue };
        let (all, moved) =
            known.entry(Arc::as_ptr(&mesh.geometry)).or_insert_with(|| joints_of(&mesh.geometry));
        let highest = |joints: &BTreeSet<u16>| {
            let weight = |&joint: &u16| weights[model.skins[skin].joints[usize::from(joint)]];
            joints.iter().map(weight).reduce(f32::max)
        };
        let whole = highest(all).unwrap_or(0.0);
        for (morph, joints) in mesh.morph_weights.clone().zip(moved.iter()) {
            of_moved[morph] = of_moved[morph].into_iter().chain(highest(joints)).reduce(f32::max);
            of_all[morph] = of_all[morph].max(whole);
        }
    }
    // A target that moves nothing may still drive something of the host's.
    of_moved.into_iter().zip(of_all).map(|(moved, all)| moved.unwrap_or(all)).collect()
}

/// The skin's joints that bend some triangles: all of them, and those under each morph target.
fn joints_of(geometry: &Geometry) -> (BTreeSet<u16>, Vec<BTreeSet<u16>>) {
    let bending = |vertex: &Vertex| {
        let pairs = vertex.joints.into_iter().zip(vertex.weights);
        pairs.filter(|&(_, weight)| weight > 0.0).map(|(joint, _)| joint)
    };
    let under = |offsets: &Vec<MorphOffset>| {
        // Exporters leave rounding errors on vertices that the artist did not move.
        let least = 1e-3 * offsets.iter().map(|it| it.position.length()).fold(0.0, f32::max);
        let moved =
            geometry.vertices.iter().zip(offsets).filter(|it| it.1.position.length() > least);
        moved.flat_map(|(vertex, _)| bending(vertex)).collect()
    };
    (
        geometry.vertices.iter().flat_map(bending).collect(),
        geometry.morphs.iter().map(under).collect(),
    )
}
