//! What needs the skeleton: root motion, footfalls, compression and masks.

use std::sync::Arc;

use super::{Compiler, place_of, sources::Draft};
use crate::{
    Name, Result,
    asset::{Clip, JointTracks, Marker, RootAxes, RootTrack, detect_markers},
    compile::{
        document,
        document::Axis,
        reader::{At, Short},
    },
    pose::Mask,
};

impl Compiler<'_> {
    /// The index of a joint. A prefix such as `mixamorig:` may be left out.
    pub(super) fn find_joint(&mut self, name: &At<String>) -> Option<usize> {
        let Some(layout) = &self.program.layout else {
            let message = format_args!("unknown joint `{}`; no source is a model", name.value);
            self.report.require(self.lacks_source, name.place, message);
            return None;
        };
        let found = layout.joint(Name::new(name));
        if found.is_none() {
            self.report.unknown(name.place, "joint", name, layout.joint_names());
        }
        found
    }

    /// Checks the document's defaults, which are wrong even if no clip uses them.
    pub(super) fn check_skeletal_defaults(&mut self) {
        let document = self.document;
        self.root_motion(document.root_motion.as_ref());
        self.feet(document.feet.as_deref());
        self.max_error(document.max_error);
    }

    /// Takes out the root motion, finds the footfalls, and compresses what is left.
    pub(super) fn finish_joints(
        &mut self,
        mut draft: Draft,
        table: &document::Clip,
    ) -> Option<Clip> {
        let document = self.document;
        let (Some(take), Some(layout)) = (&mut draft.take, self.program.layout.clone()) else {
            let keys = [
                ("root_motion", place_of(&table.root_motion)),
                ("feet", table.feet.iter().flatten().next().map(|foot| foot.place)),
                ("max_error", place_of(&table.max_error)),
            ];
            self.refuse(&keys, "applies only to a clip of a model");
            return Some(draft.clip);
        };
        let first_foot = table.feet.iter().flatten().next().map(|foot| foot.place);
        self.at_most_one(&[
            ("markers", table.markers.as_ref().map(|_| draft.place)),
            ("feet", first_foot),
        ]);
        let feet = self.feet(table.feet.as_ref().or(document.feet.as_ref()).map(Vec::as_slice));
        if table.markers.is_none() && !feet.is_empty() {
            let joints = layout.skeleton().joints();
            let marker = |(foot, time): (usize, _)| Marker { name: joints[feet[foot]].name, time };
            draft.clip.markers =
                detect_markers(take, layout.skeleton(), &feet).into_iter().map(marker).collect();
        }
        if let Some((joint, axes)) =
            self.root_motion(table.root_motion.as_ref().or(document.root_motion.as_ref()))
        {
            let root = RootTrack::extract(Arc::make_mut(take), layout.skeleton(), joint, axes);
            draft.clip.root = Some(self.report.accept(draft.place, root)?.into());
        }
        let (place, error) = (draft.place, self.max_error(table.max_error.or(document.max_error)));
        // Compression is the slow part of a load, and one that has failed has no use for it.
        if self.report.has_errors() {
            return Some(draft.clip);
        }
        let clip = self.compress(draft, error);
        self.report.accept(place, clip)
    }

    pub(super) fn compress(&self, draft: Draft, error: Option<f32>) -> Result<Clip> {
        let Draft { name, mut clip, take, .. } = draft;
        clip.set_name(&name)?;
        if let (Some(take), Some(layout)) = (take, &self.program.layout) {
            let tracks =
                JointTracks::compress(&take, layout, error.unwrap_or(JointTracks::DEFAULT_ERROR));
            clip.skeleton = Some(layout.skeleton().clone());
            clip.joints =
                Some(tracks.map_err(|error| error.within(format_args!("clip `{name}`")))?.into());
        }
        Ok(clip)
    }

    fn max_error(&mut self, error: Option<At<f32>>) -> Option<f32> {
        self.ranged("max_error", error, 0.0..=1.0)
    }

    fn feet(&mut self, names: Option<&[At<String>]>) -> Vec<usize> {
        let mut feet = Vec::new();
        for name in names.unwrap_or_default() {
            let foot = self.find_joint(name).filter(|foot| !feet.contains(foot));
            feet.extend(foot);
        }
        feet
    }

    fn root_motion(
        &mut self,
        setting: Option<&At<Short<bool, document::RootMotion>>>,
    ) -> Option<(usize, RootAxes)> {
        let setting = setting?;
        let table = match &setting.value {
            Short::Full(table) => table,
            Short::Plain(is_on) => {
                let message = "root motion needs a joint, as in `{ joint = \"Hips\" }`";
                self.report.require(!is_on, setting.place, message);
                return None;
            }
        };
        let axes = table.axes.as_deref().unwrap_or(&[Axis::X, Axis::Z, Axis::Yaw]);
        let [x, y, z, yaw] =
            [Axis::X, Axis::Y, Axis::Z, Axis::Yaw].map(|axis| axes.contains(&axis));
        Some((self.find_joint(&table.joint)?, RootAxes { x, y, z, yaw }))
    }

    /// A joint takes its own weight, or else its parent's.
    pub(super) fn mask(&mut self, mask: &At<document::Mask>) -> Option<Mask> {
        let full = At { value: 1.0, place: mask.place };
        let given: Vec<_> = match &mask.value {
            Short::Plain(names) => names.iter().map(|name| (name, full)).collect(),
            Short::Full(weights) => weights.iter().map(|(name, weight)| (name, *weight)).collect(),
        };
        if given.is_empty() {
            self.report.incomplete(mask.place, "a mask needs a joint");
        }
        let mut own = std::collections::BTreeMap::new();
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
        Some(Mask::new(layout, &weights))
    }
}
