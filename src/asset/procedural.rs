//! Fits a clip that the host built, or copied, to the skeleton of the animator that is to play it.

use super::{
    Channel, Clip, Interpolation, JointPart, JointTracks, Keys, Layout, PropertyTrack, RootAxes,
    RootTrack, Take, Target, Value, ValueKind, detect_markers,
};
use crate::{
    Name, Result,
    error::{ensure, error, unknown_name},
    math::Axes,
};

/// What a controller does with every skeletal clip that does not say otherwise.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClipDefaults {
    /// The joint whose motion is taken out of the pose, and which parts of it.
    pub root_motion: Option<(usize, RootAxes)>,
    /// The joints whose footfalls are the markers.
    pub feet: Vec<usize>,
    /// Whether those fire events.
    pub footsteps: bool,
}

impl Clip {
    /// Animates a part of a joint with keys of seconds and values, in place of any track that it
    /// had.
    pub fn set_joint_track(
        &mut self,
        joint: &str,
        part: JointPart,
        interpolation: Interpolation,
        keys: &[(f64, Value)],
    ) -> Result<()> {
        let kind = if part == JointPart::Rotation { ValueKind::Quat } else { ValueKind::Vec3 };
        let (joint, keys) = self.own_keys(joint, kind, interpolation, keys)?;
        self.joint_keys.retain(|&(name, other, _)| (name, other) != (joint, part));
        self.joint_keys.push((joint, part, keys));
        Ok(())
    }

    /// Animates the weight of every morph target of that name with keys of seconds and numbers, in
    /// place of any track that it had.
    pub fn set_morph_track(
        &mut self,
        target: &str,
        interpolation: Interpolation,
        keys: &[(f64, Value)],
    ) -> Result<()> {
        let (target, keys) = self.own_keys(target, ValueKind::Number, interpolation, keys)?;
        self.morph_keys.retain(|&(name, _)| name != target);
        self.morph_keys.push((target, keys));
        Ok(())
    }

    fn own_keys(
        &self,
        subject: &str,
        wanted: ValueKind,
        interpolation: Interpolation,
        keys: &[(f64, Value)],
    ) -> Result<(Name, Keys)> {
        let (name, imported) = (self.name, self.joints.is_some() && !self.has_keys());
        ensure!(!imported, InvalidState, "`{name}` is imported; put joint tracks in a new clip");
        let PropertyTrack { path, kind, keys, .. } = self.track(subject, interpolation, keys)?;
        ensure!(kind == wanted, WrongType, "keys for `{path}` are each a {kind}, not a {wanted}");
        Ok((path, keys))
    }

    /// Whether the host gave it joint or morph tracks.
    pub(crate) fn has_keys(&self) -> bool {
        self.named_keys().next().is_some()
    }

    /// Those tracks, each with the name of what it moves.
    pub(crate) fn named_keys(&self) -> impl Iterator<Item = (Name, &Keys)> {
        let joints = self.joint_keys.iter().map(|(joint, _, keys)| (*joint, keys));
        joints.chain(self.morph_keys.iter().map(|(target, keys)| (*target, keys)))
    }

    /// A copy whose joint tracks are for `layout`, with the root motion and the markers that the
    /// controller's own clips get.
    pub(crate) fn fitted_to(&self, layout: Option<&Layout>, usual: &ClipDefaults) -> Result<Self> {
        let (name, mut fitted) = (self.name, self.clone());
        if self.joints.is_none() && !self.has_keys() {
            return Ok(fitted);
        }
        let no_layout = || error!(InvalidState, "`{name}` moves joints, but the animator has none");
        let layout = layout.ok_or_else(no_layout)?;
        let packed = self.joints.as_ref().filter(|_| !self.has_keys());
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

        let channels =
            packed.map_or_else(|| self.channels(layout, self.axes), |it| Ok(it.unpack(layout)))?;
        let mut take = Take { duration: self.duration, channels, ..Take::default() };
        if needs_markers {
            fitted.markers = detect_markers(&take, layout.skeleton(), &usual.feet);
            if usual.footsteps {
                fitted.add_footsteps(&take, layout.skeleton(), &usual.feet);
            }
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

    /// Its own keys, which are in `axes`, in Kineo's.
    pub(crate) fn channels(&self, layout: &Layout, axes: Option<Axes>) -> Result<Vec<Channel>> {
        let channels = self.joint_keys.iter().map(|(joint, part, keys)| {
            let index = layout.find_joint_by_text(&joint.to_string())?;
            let target = match part {
                JointPart::Translation => Target::Translation(index),
                JointPart::Rotation => Target::Rotation(index),
                JointPart::Scale => Target::Scale(index),
            };
            Ok(Channel { target, keys: keys.clone() })
        });
        let mut channels = channels.collect::<Result<Vec<_>>>()?;
        if let Some(back) = axes.as_ref().map(Axes::inverse) {
            channels.iter_mut().for_each(|Channel { target, keys }| keys.convert(*target, &back));
        }
        let names = layout.skeleton().morph_targets().iter().map(|morph| morph.name);
        for (name, keys) in &self.morph_keys {
            let (before, found) =
                (channels.len(), names.clone().enumerate().filter(|it| it.1 == *name));
            channels.extend(
                found
                    .map(|(index, _)| Channel { target: Target::Morph(index), keys: keys.clone() }),
            );
            if channels.len() == before {
                return Err(unknown_name("morph target", *name, names));
            }
        }
        Ok(channels)
    }
}
