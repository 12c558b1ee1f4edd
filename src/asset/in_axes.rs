//! Assets in other axes.

use super::{Geometry, Keys, MorphOffset, Skeleton, Skin, Target, Vertex};
use crate::{
    Result,
    math::{Axes, Quat, Vec3},
};

impl Skeleton {
    pub(crate) fn in_axes(&self, axes: &Axes) -> Result<Self> {
        let (mut joints, mut sockets) = (self.joints().to_vec(), self.sockets().to_vec());
        joints.iter_mut().for_each(|joint| joint.rest = axes.transform(joint.rest));
        sockets.iter_mut().for_each(|socket| socket.offset = axes.matrix(&socket.offset));
        let skeleton = Self::new(joints, self.morph_targets().to_vec())?;
        let size = (self.size() * axes.unit).clamp(1e-6, f32::MAX);
        skeleton.with_size(size)?.with_nodes(self.origins().to_vec(), sockets)
    }
}

impl Skin {
    pub(crate) fn in_axes(&self, axes: &Axes) -> Self {
        let inverse_binds = self.inverse_binds.iter().map(|bind| axes.matrix(bind)).collect();
        Self { joints: self.joints.clone(), inverse_binds }
    }
}

impl Geometry {
    /// Its triangles keep their order, and so look the same way round to the host.
    pub(crate) fn in_axes(&self, axes: &Axes) -> Self {
        let mut converted = self.clone();
        for Vertex { position, normal, .. } in &mut converted.vertices {
            (*position, *normal) = (axes.point(*position), axes.direction(*normal));
        }
        for MorphOffset { position, normal } in converted.morphs.iter_mut().flatten() {
            (*position, *normal) = (axes.point(*position), axes.direction(*normal));
        }
        converted
    }
}

impl Keys {
    /// Converts the keys of a target. Each conversion is linear, and so suits the slopes too.
    pub(crate) fn convert(&mut self, target: Target, axes: &Axes) {
        let padded = |Vec3 { x, y, z }| [x, y, z, 0.0];
        for value in self.values.iter_mut().chain(self.tangents.iter_mut().flatten()) {
            let vector = Vec3::new(value[0], value[1], value[2]);
            *value = match target {
                Target::Translation(_) => padded(axes.point(vector)),
                Target::Rotation(_) => axes.rotation(Quat::from(*value)).to_array(),
                Target::Scale(_) => padded(axes.scale(vector)),
                Target::Morph(_) => *value,
            };
        }
    }
}
