//! From compressed tracks back to channels, for a copied clip that must be worked on again.

use std::collections::BTreeSet;

use crate::{
    Flicks,
    asset::{
        Channel, JointTracks, Keys, Layout, Target,
        tracks::{Blocks, Times},
    },
    math::Quat,
};

/// One number of a channel.
#[derive(Clone, Copy, Default)]
struct Component {
    centre: f32,
    /// If it moves, its place in a frame and what one unit of its key is worth.
    key: Option<(usize, f32)>,
}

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
        let mut parts = [0.0; 4];
        for (axis, part) in parts.iter_mut().enumerate() {
            let Component { centre, key } = self.rotations.component(group, axis, lane, 0.0)?;
            let moved = key.map(|(at, unit)| {
                let (from, to) = (f32::from(keys.from[at]), f32::from(keys.to[at]));
                (from + (to - from) * keys.amount) * unit
            });
            *part = centre + moved.unwrap_or(0.0);
        }
        Some(parts.into())
    }

    fn channel(&self, layout: &Layout, target: Target, times: &[Flicks]) -> Option<Channel> {
        let ((index, lane), rest) = (layout.place(target), target.rest(layout.skeleton()));
        let mut components = [Component::default(); 4];
        for (axis, component) in components.iter_mut().enumerate().take(target.width()) {
            *component = match target {
                Target::Rotation(_) => self.rotations.component(index, axis, lane, 0.0)?,
                _ => self.linear.component(index + axis, 0, lane, rest[axis])?,
            };
        }
        let moves = components.iter().any(|component| component.key.is_some());
        let times = if moves { times.to_vec() } else { vec![0] };
        let value = |frame: usize| {
            let keys = &self.keys[frame * self.keys_per_frame..];
            components
                .map(|it| it.centre + it.key.map_or(0.0, |(at, unit)| f32::from(keys[at]) * unit))
        };
        let values = (0..times.len()).map(value).collect();
        Some(Channel { target, keys: Keys { times, values, ..Keys::default() } })
    }
}

impl<const N: usize> Blocks<N> {
    /// One row of one lane, whose values are held as differences from `base`, if it is animated.
    fn component(&self, index: usize, row: usize, lane: usize, base: f32) -> Option<Component> {
        let (bit, wanted) = (1_u8 << lane, index as u32);
        (self.animated[index] & bit != 0).then_some(())?;
        let Ok(found) = self.moving.binary_search_by_key(&wanted, |it| it.centres.index) else {
            let still = self.still.binary_search_by_key(&wanted, |block| block.index);
            let centre = base + still.map_or(0.0, |found| self.still[found].values[row][lane]);
            return Some(Component { centre, key: None });
        };
        let block = &self.moving[found];
        let before = (block.lanes & (bit - 1)).count_ones() as usize;
        let at = block.offset as usize + row * usize::from(block.count) + before;
        let key = (block.lanes & bit != 0).then_some((at, block.steps[lane] * 65_536.0));
        Some(Component { centre: base + block.centres.values[row][lane], key })
    }
}
