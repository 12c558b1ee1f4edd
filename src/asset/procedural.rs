//! Fits a clip that the host built, or copied, to the skeleton of the animator that is to play it.

use super::{
    Channel, Clip, JointPart, JointTracks, Layout, RootAxes, RootTrack, Take, Target,
    detect_markers,
};
use crate::{
    Result,
    error::{ensure, error},
};

/// What a controller does with every skeletal clip that does not say otherwise.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClipDefaults {
    /// The joint whose motion is taken out of the pose, and which parts of it.
    pub root_motion: Option<(usize, RootAxes)>,
    /// The joints whose footfalls are the markers.
    pub feet: Vec<usize>,
}

impl Clip {
    /// A copy whose joint tracks are for `layout`, with the root motion and the markers that the
    /// controller's own clips get.
    pub(crate) fn fitted_to(&self, layout: Option<&Layout>, usual: &ClipDefaults) -> Result<Self> {
        let (name, mut fitted) = (self.name, self.clone());
        if self.joints.is_none() && self.joint_keys.is_empty() {
            return Ok(fitted);
        }
        let no_layout = || error!(InvalidState, "`{name}` moves joints, but the animator has none");
        let layout = layout.ok_or_else(no_layout)?;
        let packed = self.joints.as_ref().filter(|_| self.joint_keys.is_empty());
        let fits = packed.is_none() || self.skeleton.as_ref() == Some(layout.skeleton());
        ensure!(
            fits,
            InvalidArgument,
            "`{name}` is for another skeleton; list its file in `source`"
        );
        if packed.is_none() {
            // Both came from an earlier fitting, and the keys may have changed since.
            (fitted.root, fitted.markers) = (None, Vec::new());
        }
        let root_motion = usual.root_motion.filter(|_| fitted.root.is_none() && !self.stays_put);
        let needs_markers = fitted.markers.is_empty() && !self.has_own_markers;
        if packed.is_some() && root_motion.is_none() && (!needs_markers || usual.feet.is_empty()) {
            return Ok(fitted);
        }

        let channels = packed.map_or_else(|| self.channels(layout), |it| Ok(it.unpack(layout)))?;
        let mut take = Take { duration: self.duration, channels, ..Take::default() };
        if needs_markers {
            fitted.markers = detect_markers(&take, layout.skeleton(), &usual.feet);
        }
        if let Some(root_motion) = root_motion {
            fitted.root = Some(RootTrack::extract(&mut take, None, layout, root_motion)?.into());
        }
        if packed.is_none() || root_motion.is_some() {
            // Packed keys already carry an error, to which little is added.
            let error = if packed.is_some() { JointTracks::DEFAULT_ERROR / 4.0 } else { 0.0 };
            fitted.joints = Some(JointTracks::compress(&take, layout, error)?);
        }
        fitted.skeleton = Some(layout.skeleton().clone());
        Ok(fitted)
    }

    fn channels(&self, layout: &Layout) -> Result<Vec<Channel>> {
        let channels = self.joint_keys.iter().map(|(joint, part, keys)| {
            let index = layout.find_joint_by_text(&joint.to_string())?;
            let target = match part {
                JointPart::Translation => Target::Translation(index),
                JointPart::Rotation => Target::Rotation(index),
                JointPart::Scale => Target::Scale(index),
            };
            Ok(Channel { target, keys: keys.clone() })
        });
        channels.collect()
    }
}
