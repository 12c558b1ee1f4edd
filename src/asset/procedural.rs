//! Fits a clip that the host built, or copied, to the skeleton of the animator that is to play it.

use std::sync::Arc;

use super::{Channel, Clip, JointPart, JointTracks, Layout, Take, Target};
use crate::{
    Result,
    error::{ensure, error, unknown},
};

impl Clip {
    /// A copy whose joint tracks are for `skeleton`.
    pub(crate) fn fitted_to(&self, layout: Option<&Layout>) -> Result<Self> {
        let (name, mut bound) = (self.name, self.clone());
        if self.joints.is_none() && self.joint_keys.is_empty() {
            return Ok(bound);
        }
        let no_layout = || error!(InvalidState, "`{name}` moves joints, but the animator has none");
        let layout = layout.ok_or_else(no_layout)?;
        if self.joint_keys.is_empty() {
            let fits = self.skeleton.as_ref() == Some(layout.skeleton());
            ensure!(
                fits,
                InvalidArgument,
                "`{name}` is for another skeleton; list its file in `source`"
            );
            return Ok(bound);
        }
        let joints = layout.skeleton().joints();
        let mut take = Take { duration: self.duration, ..Take::default() };
        for (joint, part, keys) in &self.joint_keys {
            let names = joints.iter().map(|joint| joint.name.to_string());
            let index = joints.iter().position(|known| known.name == *joint);
            let index = index.ok_or_else(|| unknown("joint", joint, names))?;
            let target = match part {
                JointPart::Translation => Target::Translation(index),
                JointPart::Rotation => Target::Rotation(index),
                JointPart::Scale => Target::Scale(index),
            };
            take.channels.push(Channel { target, keys: keys.clone() });
        }
        bound.joints = Some(Arc::new(JointTracks::compress(&take, layout, 0.0)?));
        bound.skeleton = Some(layout.skeleton().clone());
        Ok(bound)
    }
}
