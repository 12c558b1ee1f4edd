//! Checks and completes the triangles that an importer has read.

use std::cell::Cell;

use crate::{
    Result,
    asset::{Geometry, Vertex},
    error::ensure,
    limits,
    math::Vec3,
};

/// Counts what a file decodes to, since a small one can refer to the same data any number of times.
#[derive(Default)]
pub(crate) struct Budget(Cell<usize>);

impl Budget {
    /// Accounts for `count` values of `T`, before they are allocated.
    pub(crate) fn spend<T>(&self, count: usize) -> Result<()> {
        let spent = self.0.get().saturating_add(count.saturating_mul(size_of::<T>()));
        let most = limits::DECODED_BYTES;
        ensure!(spent <= most, LimitExceeded, "the file decodes to more than {most} bytes");
        self.0.set(spent);
        Ok(())
    }
}

/// Gives a vertex the four heaviest of its joints, with weights that add up to 1.
pub(crate) fn set_influences(vertex: &mut Vertex, influences: &mut Vec<(u16, f32)>) {
    influences.retain(|&(_, weight)| weight > 0.0);
    influences.sort_by(|a, b| b.1.total_cmp(&a.1));
    influences.truncate(4);
    let total: f32 = influences.iter().map(|(_, weight)| weight).sum();
    for (slot, (joint, weight)) in influences.drain(..).enumerate() {
        (vertex.joints[slot], vertex.weights[slot]) = (joint, weight / total);
    }
}

/// Checks indices and numbers, and gives a normal to each vertex that has none.
pub(crate) fn finish(mut geometry: Geometry) -> Result<Geometry> {
    let Geometry { vertices, indices, morphs } = &mut geometry;
    let count = vertices.len();
    let highest = indices.iter().max().map_or(0, |&index| u64::from(index) + 1);
    ensure!(highest <= count as u64, InvalidData, "index {} is past {count} vertices", highest - 1);
    let finite = vertices.iter().all(|vertex| vertex.position.is_finite())
        && morphs.iter().flatten().all(|offset| offset.position.is_finite());
    ensure!(finite, InvalidData, "a vertex is NaN or infinite");

    let mut face_normals = Vec::new();
    if vertices.iter().any(|vertex| vertex.normal.normalized().is_none()) {
        face_normals.resize(count, Vec3::ZERO);
        for corners in indices.as_chunks::<3>().0 {
            let [a, b, c] = corners.map(|corner| vertices[corner as usize].position);
            let normal = (b - a).cross(c - a);
            for corner in corners.map(|corner| corner as usize) {
                face_normals[corner] = face_normals[corner] + normal;
            }
        }
    }
    for (index, Vertex { normal, .. }) in vertices.iter_mut().enumerate() {
        let unit = normal.normalized().or_else(|| face_normals[index].normalized());
        *normal = unit.unwrap_or(Vec3::Y);
    }
    Ok(geometry)
}
