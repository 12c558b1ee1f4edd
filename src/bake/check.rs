//! Checks the art of a baked file, whose indices hosts use as they are.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::Whole;
use crate::{
    Result,
    asset::{Attachment, Geometry, Mesh},
    error::ensure,
    import::{ModelFile, SpriteFile},
};

/// What has been checked, by address, since a file may refer to one thing any number of times.
#[derive(Default)]
pub(super) struct Checked {
    files: BTreeSet<usize>,
    /// With the highest joint that each uses.
    geometries: BTreeMap<usize, u16>,
}

impl Checked {
    pub fn art(&mut self, Whole { program, art }: &Whole) -> Result<()> {
        for file in &art.sprites {
            if self.files.insert(Arc::as_ptr(file).addr()) {
                sprite_file(file)?;
            }
        }
        let Some(model) = &art.model else { return Ok(()) };
        let is_posed = program.layout.as_ref().is_some_and(|it| **it.skeleton() == model.skeleton);
        let is_same = is_posed && program.skins == model.skins;
        ensure!(is_same, InvalidData, "its model is not the one that it poses");
        if self.files.insert(Arc::as_ptr(model).addr()) {
            for mesh in &model.meshes {
                let place =
                    |error: crate::Error| error.within(format_args!("mesh `{}`", mesh.name));
                self.mesh(mesh, model).map_err(place)?;
            }
        }
        Ok(())
    }

    fn mesh(&mut self, mesh: &Mesh, model: &ModelFile) -> Result<()> {
        let address = Arc::as_ptr(&mesh.geometry).addr();
        let known = self.geometries.get(&address).copied();
        let highest = known.map_or_else(|| geometry(&mesh.geometry), Ok)?;
        self.geometries.insert(address, highest);
        let is_carried = match mesh.attachment {
            Attachment::Skin(skin) => {
                model.skins.get(skin).is_some_and(|skin| usize::from(highest) < skin.joints.len())
            }
            Attachment::Joint(joint) => joint < model.skeleton.joints().len(),
        };
        ensure!(is_carried, InvalidData, "it uses a skin or a joint that the model lacks");
        let weights = model.skeleton.morph_targets().get(mesh.morph_weights.clone());
        let is_driven = weights.is_some_and(|weights| weights.len() == mesh.geometry.morphs.len());
        ensure!(is_driven, InvalidData, "it lacks a weight for each morph target");
        let has_image = mesh.material.image.is_none_or(|image| image < model.images.len());
        ensure!(has_image, InvalidData, "it uses an image that the model lacks");
        Ok(())
    }
}

/// Gives the highest joint that it uses.
fn geometry(Geometry { vertices, indices, morphs }: &Geometry) -> Result<u16> {
    let count = vertices.len();
    let is_within = indices.iter().copied().max().is_none_or(|index| (index as usize) < count);
    let is_whole = is_within && indices.len().is_multiple_of(3);
    ensure!(is_whole, InvalidData, "its triangles are not of its {count} vertices");
    let is_matched = morphs.iter().all(|offsets| offsets.len() == count);
    ensure!(is_matched, InvalidData, "a morph target lacks an offset for each vertex");
    let is_finite = vertices.iter().all(|vertex| vertex.position.is_finite())
        && morphs.iter().flatten().all(|offset| offset.position.is_finite());
    ensure!(is_finite, InvalidData, "a vertex is NaN or infinite");
    Ok(vertices.iter().flat_map(|vertex| vertex.joints).max().unwrap_or(0))
}

fn sprite_file(file: &SpriteFile) -> Result<()> {
    let (name, regions) = (&file.name, file.sheet.regions().len());
    let is_drawn = (1..=regions).contains(&file.frames.len())
        && file.frames.iter().all(|frame| (frame.region as usize) < regions);
    ensure!(is_drawn, InvalidData, "sprite file `{name}` lacks a region for each frame");
    let keys = file.slices.iter().flat_map(|track| &track.keys);
    keys.into_iter().try_for_each(|key| key.rect.validate())
}
