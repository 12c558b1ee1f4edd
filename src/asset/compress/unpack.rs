//! From compressed tracks back to channels, for a copied clip that must be worked on again.

use std::collections::BTreeSet;

use crate::{
    Flicks,
    asset::{
        Channel, JointTracks, Keyed, Keys, Layout, Stored, Target,
        tracks::{Times, row_of},
    },
    math::Quat,
};

impl JointTracks {
    /// Channels that play as these tracks do.
    pub(crate) fn unpack(&self, layout: &Layout) -> Vec<Channel> {
        let skeleton = layout.skeleton();
        let parts = [Target::Translation, Target::Rotation, Target::Scale];
        let joints = (0..skeleton.joints().len()).flat_map(|joint| parts.map(|part| part(joint)));
        let targets = joints.chain((0..skeleton.morph_targets().len()).map(Target::Morph));
        let loose: BTreeSet<_> = self.loose.iter().map(|channel| channel.target).collect();
        let times: Vec<Flicks> = match self.times {
            Times::Even { first, gap, last_frame } => {
                (0..=last_frame as Flicks).map(|frame| first + frame * gap).collect()
            }
            Times::Listed(ref times) => times.to_vec(),
        };
        let packed = targets.filter(|target| !loose.contains(target));
        let packed = packed.filter_map(|target| self.channel(layout, target, &times));
        packed.chain(self.loose.iter().cloned()).collect()
    }

    /// A joint's rotation, roughly, and of about unit length. Its sign is continuous in time.
    pub(crate) fn rotation(&self, layout: &Layout, joint: usize, time: Flicks) -> Option<Quat> {
        if let Some(channel) = self.loose_rotation(joint) {
            return Some(channel.sample(time).into());
        }
        let ((group, lane), keys) = (layout.locate(joint), self.interval(time));
        let from = self.rotation_in(layout, (group, lane), keys.from)?;
        if keys.amount == 0.0 {
            return Some(from.into());
        }
        let to = self.rotation_in(layout, (group, lane), keys.to)?;
        Some([0, 1, 2, 3].map(|at| from[at] + (to[at] - from[at]) * keys.amount).into())
    }

    #[inline]
    fn rotation_in(
        &self,
        layout: &Layout,
        (group, lane): (usize, usize),
        frame: &[u8],
    ) -> Option<[f32; 4]> {
        (self.groups[group].lanes >> lane & 1 == 1).then(|| match self.groups[group].block {
            Stored::Rest(_) => layout.rest_rotations[group].each_ref().map(|row| row.0[lane]),
            Stored::Still(at) => {
                self.still_rotations[usize::from(at)].each_ref().map(|it| it[lane])
            }
            Stored::Moving(at) => {
                let block = &self.moving_rotations[usize::from(at)];
                block.pole.lift(block.rows.each_ref().map(|row| row.value(lane, frame))).to_array()
            }
        })
    }

    fn channel(&self, layout: &Layout, target: Target, times: &[Flicks]) -> Option<Channel> {
        let ((index, lane), rest) = (layout.place(target), target.rest(layout.skeleton()));
        let value = |frame: usize| {
            let frame = &self.keys[frame * self.frame_bytes..];
            if let Target::Rotation(_) = target {
                return self.rotation_in(layout, (index, lane), frame);
            }
            let mut value = rest;
            for (row, part) in (index..).zip(&mut value[..target.width()]) {
                (self.linear_lanes[row] >> lane & 1 == 1).then_some(())?;
                *part += row_of(&self.still_linear, row).map_or(0.0, |it| it[lane])
                    + row_of(&self.moving_linear, row).map_or(0.0, |it| it.value(lane, frame));
            }
            Some(value)
        };
        let moves = self.rows_of(layout, target).iter().flatten().any(|row| row.moves(lane));
        let times = if moves && !times.is_empty() { times.to_vec() } else { vec![0] };
        let values = (0..times.len()).map(value).collect::<Option<_>>()?;
        Some(Channel { target, keys: Keys { times, values, ..Keys::default() } })
    }

    /// Those of a target's rows that have keys.
    pub(super) fn rows_of(&self, layout: &Layout, target: Target) -> [Option<&Keyed>; 3] {
        let index = layout.place(target).0;
        [0, 1, 2].map(|axis| match target {
            Target::Rotation(_) => match self.groups[index].block {
                Stored::Moving(at) => Some(&self.moving_rotations[usize::from(at)].rows[axis]),
                _ => None,
            },
            _ => row_of(&self.moving_linear, index + axis).filter(|_| axis < target.width()),
        })
    }
}
