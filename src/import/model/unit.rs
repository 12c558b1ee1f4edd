//! Changing the unit of a model's lengths.

use std::{collections::BTreeMap, sync::Arc};

use super::ModelFile;
use crate::{Result, asset::Target, error::ensure};

impl ModelFile {
    /// Multiplies every length by `metres`. No joint gains a scale.
    pub(crate) fn set_unit(&mut self, metres: f32) -> Result<()> {
        let is_sound = (1e-6..=1e6).contains(&metres);
        ensure!(
            is_sound,
            InvalidArgument,
            "`unit` is {metres}; it must be from 0.000001 to 1000000"
        );
        self.skeleton = self.skeleton.resized(metres)?;
        let channels = self.takes.iter_mut().flat_map(|take| &mut take.channels);
        for channel in channels.filter(|it| matches!(it.target, Target::Translation(_))) {
            let slopes = channel.keys.tangents.as_flattened_mut();
            channel.keys.values.iter_mut().chain(slopes).flatten().for_each(|it| *it *= metres);
        }
        for matrix in self.skins.iter_mut().flat_map(|skin| &mut skin.inverse_binds) {
            matrix.0[12..15].iter_mut().for_each(|it| *it *= metres);
        }
        // Meshes that shared their triangles still do.
        let (originals, mut copies) = (self.meshes.clone(), BTreeMap::new());
        for (mesh, original) in self.meshes.iter_mut().zip(&originals) {
            let copy = copies.entry(Arc::as_ptr(&original.geometry)).or_insert_with(|| {
                let mut geometry = (*original.geometry).clone();
                let offsets = geometry.morphs.iter_mut().flatten().map(|it| &mut it.position);
                let places = geometry.vertices.iter_mut().map(|it| &mut it.position);
                places.chain(offsets).for_each(|it| *it = *it * metres);
                Arc::new(geometry)
            });
            mesh.geometry = copy.clone();
        }
        Ok(())
    }
}
