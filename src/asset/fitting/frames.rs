//! How the joints of one file lie in those of another that has the same rig.
//!
//! Exporters put the same bones under nodes of any scale and turn, and in any unit. So a joint's
//! model matrix in the rig is taken to be `world * its matrix in the other file * its own frame`.

use crate::{
    asset::{NodeKind, Skeleton},
    math::{Mat4, Quat, Transform, Vec3},
};

/// Numbers that differ by less than this share are the same number, written by two programs.
const ROUNDING: f32 = 1e-3;

/// A joint's transform in the rig is `before * its matrix within the anchor * after`.
pub(super) struct Bridge {
    /// In the rig.
    pub joint: usize,
    /// In the other file: what stands for its nearest ancestor that both have.
    pub anchor: Option<usize>,
    pub before: Mat4,
    /// One scale on all axes, and quarter turns.
    pub after: Transform,
}

/// The two skeletons at rest, and for each joint of the first its match.
struct Pair<'a> {
    from: &'a Skeleton,
    to: &'a Skeleton,
    theirs: &'a [Mat4],
    ours: Vec<Mat4>,
    matches: &'a [Option<usize>],
}

/// A bridge for each joint of `from` that has a match, given its rest matrices.
pub(super) fn bridges(
    (from, theirs): (&Skeleton, &[Mat4]),
    to: &Skeleton,
    matches: &[Option<usize>],
) -> Vec<Option<Bridge>> {
    let pair = Pair { from, to, theirs, ours: to.rest_matrices(), matches };
    let holders = pair.holders();
    let (world, unit) = pair.world_and_unit(&holders);
    let mut sources = vec![None; to.joints().len()];
    for (source, joint) in pair.matched() {
        let frame = pair.frame((source, joint), holders[source], (&world, unit));
        sources[joint] = frame.map(|frame| (source, frame));
    }

    let mut bridges = Vec::from_iter(matches.iter().map(|_| None));
    let mut nearest: Vec<Option<usize>> = Vec::with_capacity(sources.len());
    for (joint, parent) in to.joints().iter().map(|joint| joint.parent).enumerate() {
        let above = parent.and_then(|parent| nearest[parent]);
        nearest.push(sources[joint].map(|_| joint).or(above));
        let Some((source, after)) = sources[joint] else { continue };
        let anchor = above.and_then(|above| sources[above]);
        let into_anchor = anchor.map_or(world, |(_, frame)| undone(&frame.to_matrix()));
        let before = within(&pair.ours, above, parent) * into_anchor;
        bridges[source] = Some(Bridge { joint, anchor: anchor.map(|it| it.0), before, after });
    }
    bridges
}

/// One joint's rest matrix in the space of another. `None` is the model.
pub(super) fn within(rests: &[Mat4], joint: Option<usize>, space: Option<usize>) -> Mat4 {
    let of = |joint: Option<usize>| joint.map_or(Mat4::IDENTITY, |joint| rests[joint]);
    if joint == space { Mat4::IDENTITY } else { undone(&of(space)) * of(joint) }
}

pub(super) fn undone(matrix: &Mat4) -> Mat4 {
    matrix.inverse().unwrap_or_default()
}

impl Pair<'_> {
    fn matched(&self) -> impl Iterator<Item = (usize, usize)> {
        self.matches.iter().enumerate().filter_map(|(source, joint)| Some((source, (*joint)?)))
    }

    fn is_bone(&self, source: usize) -> bool {
        let in_rig = self.matches[source].map(|joint| self.to.kind(joint));
        [Some(self.from.kind(source)), in_rig].into_iter().flatten().any(|it| it != NodeKind::Plain)
    }

    /// For each of the other file's joints, whether it only holds the bones, as an armature does.
    fn holders(&self) -> Vec<bool> {
        let joints = self.from.joints();
        let mut holds = vec![false; joints.len()];
        for (source, joint) in joints.iter().enumerate().rev() {
            if let Some(parent) = joint.parent {
                holds[parent] |= holds[source] || self.is_bone(source);
            }
        }
        for (source, joint) in joints.iter().enumerate() {
            holds[source] &= !self.is_bone(source) && joint.parent.is_none_or(|it| holds[it]);
        }
        holds
    }

    /// What takes the other file's model space to the rig's, and the scale of a bone's own frame.
    fn world_and_unit(&self, holders: &[bool]) -> (Mat4, f32) {
        let inner = || self.matched().filter(|&(source, _)| !holders[source]);
        let Some((source, joint)) = inner().max_by_key(|it| self.from.below(Some(it.0)).len())
        else {
            return (Mat4::IDENTITY, 1.0);
        };
        let theirs = within(self.theirs, self.from.joints()[source].parent, None);
        let ours = within(&self.ours, self.to.joints()[joint].parent, None);
        let sizes = ratio(&self.ours[joint], &self.theirs[source]);
        let (scale, unit) = match self.length_ratio(holders) {
            // The top joint may rest at a scale that is part of a clip.
            Some(1.0) | None if ratio(&ours, &theirs) == 1.0 => (1.0, 1.0),
            Some(lengths) => (snapped(sizes * lengths), 1.0 / lengths),
            None => (1.0, sizes),
        };
        let upright = scaled(scale).to_matrix();
        let rigid = |it: Mat4| Transform { scale: Vec3::ONE, ..it.to_transform() }.to_matrix();
        // The character may have been moved or turned in its file by the nodes above it.
        let carried = rigid(ours) * upright * undone(&rigid(theirs));
        let error = |world: &Mat4| {
            let gap = |(source, joint): (usize, usize)| {
                let place = world.transform_point(self.theirs[source].translation());
                (place - self.ours[joint].translation()).length() / self.to.size()
            };
            let turn = turn_between(&(*world * self.theirs[source]), &self.ours[joint]);
            inner().map(gap).sum::<f32>() / inner().count() as f32 + 1.0 - turn.w.abs()
        };
        let worlds = [upright, carried, rigid(ours) * upright].map(|world| (error(&world), world));
        let best =
            worlds.into_iter().reduce(|best, it| if it.0 < 0.5 * best.0 { it } else { best });
        (best.map_or(upright, |best| best.1), unit)
    }

    /// How many of the rig's units one of the other file's is, going by the lengths of the bones.
    fn length_ratio(&self, holders: &[bool]) -> Option<f32> {
        let ratio = |(source, joint): (usize, usize)| {
            let (theirs, ours) = (&self.from.joints()[source], &self.to.joints()[joint]);
            let parent = theirs.parent.filter(|&parent| !holders[parent])?;
            let ratio = ours.rest.translation.length() / theirs.rest.translation.length();
            (ours.parent.is_some() && self.matches[parent] == ours.parent && ratio.is_normal())
                .then_some(ratio)
        };
        let mut ratios = Vec::from_iter(self.matched().filter_map(ratio));
        ratios.sort_by(f32::total_cmp);
        let median = *ratios.get(ratios.len() / 2)?;
        let agreeing = ratios.iter().filter(|&&ratio| (ratio / median - 1.0).abs() < 0.01).count();
        // Where the proportions differ, all that can be told is a change of unit.
        let is_one_rig = agreeing > 1 && 2 * agreeing > ratios.len();
        Some(if is_one_rig { snapped(median) } else { nearest_unit(median) })
    }

    /// A joint's own frame. A holder that rests elsewhere has none: the bones take its motion.
    fn frame(
        &self,
        (source, joint): (usize, usize),
        is_holder: bool,
        (world, unit): (&Mat4, f32),
    ) -> Option<Transform> {
        let (theirs, ours) = (*world * self.theirs[source], &self.ours[joint]);
        let (size, turn) = (ratio(ours, &theirs), turn_between(&theirs, ours));
        let converted = Transform { rotation: quarter_turns(turn), ..scaled(size) };
        if is_holder {
            let gap = (theirs.translation() - ours.translation()).length() / self.to.size();
            let is_same = converted.rotation.dot(turn).abs() > 1.0 - 1e-6 && gap < ROUNDING;
            // Or it is the same but for a first frame, and so still carries the root motion.
            let parents = self.from.joints()[source].parent.and_then(|it| self.matches[it]);
            let is_posed = (size, unit) == (1.0, 1.0)
                && *world == Mat4::IDENTITY
                && parents == self.to.joints()[joint].parent
                && converted.rotation.w > 0.99
                && self.rests_alike_below(source);
            return (is_same || is_posed).then_some(converted);
        }
        // An exporter that gives an object another unit gives it other axes too.
        let has_other_unit = size != 1.0 && snapped(size / nearest_unit(size)) == 1.0;
        Some(if has_other_unit && !self.is_bone(source) { converted } else { scaled(unit) })
    }

    /// Whether all that hangs from a joint rests within it as it does in the rig, roughly.
    fn rests_alike_below(&self, source: usize) -> bool {
        let first =
            self.from.below(Some(source)).next().and_then(|it| Some((it, self.matches[it]?)));
        first.is_some_and(|(child, joint)| {
            let (theirs, ours) = (self.from.joints()[child].rest, self.to.joints()[joint].rest);
            (theirs.translation - ours.translation).length() <= 0.5 * ours.translation.length()
                && theirs.rotation.dot(ours.rotation).abs() > 0.9
        })
    }
}

fn scaled(by: f32) -> Transform {
    Transform { scale: Vec3::ONE * by, ..Transform::IDENTITY }
}

fn snapped(ratio: f32) -> f32 {
    if (ratio - 1.0).abs() < ROUNDING || !ratio.is_normal() { 1.0 } else { ratio }
}

fn nearest_unit(ratio: f32) -> f32 {
    libm::exp10f(libm::roundf(libm::log10f(ratio)))
}

/// How many times as large the first is.
fn ratio(ours: &Mat4, theirs: &Mat4) -> f32 {
    let size = |it: &Mat4| it.columns()[..3].iter().map(|axis| axis.length()).sum::<f32>();
    snapped(size(ours) / size(theirs))
}

fn turn_between(from: &Mat4, to: &Mat4) -> Quat {
    from.to_transform().rotation.inverse() * to.to_transform().rotation
}

/// The nearest turn that takes axes to axes.
fn quarter_turns(turn: Quat) -> Quat {
    let axes = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z];
    let nearest = |wanted: Vec3, across: Vec3| {
        let free = axes.into_iter().filter(|axis| axis.dot(across) == 0.0);
        free.max_by(|a, b| a.dot(wanted).total_cmp(&b.dot(wanted))).unwrap_or(wanted)
    };
    let x = nearest(turn * Vec3::X, Vec3::ZERO);
    let y = nearest(turn * Vec3::Y, x);
    Mat4::from_columns([x, y, x.cross(y), Vec3::ZERO]).to_transform().rotation
}
