//! Mixing one layer's sources, and laying the result over the layers below.

use super::{
    LayerPlan, Pose,
    additive::{Addition, Spare},
    memory,
    plain::{self, Plain},
    sample::{Sum, add_blocks, add_loose},
    sides::Meeting,
};
use crate::{
    Flicks,
    asset::{JointTracks, LINEAR_ROWS, Layout, set_lane},
    math::{
        Quat, Quats,
        simd::{self, Kernel, Lanes, Row},
    },
};

/// Coverage at which nothing shows through. Weights that add up to 1 round to no less.
pub(super) const OPAQUE: f32 = 0.999_999;

/// For each group, whether it is left out. What a pose holds for such a group has no meaning.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Skip<'a>(pub &'a [bool]);

impl Skip<'_> {
    #[inline(always)]
    pub(super) fn has(self, group: usize) -> bool {
        matches!(self.0.get(group), Some(true))
    }
}

/// The weighted sum of one group's rotations, and of the weights that went into it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rotations {
    pub sum: [Row; 4],
    pub coverage: Row,
}

/// Sums to which a clip is added.
struct Joining<'a>(&'a mut [Rotations], &'a Meeting<'a>);

impl Sum for Joining<'_> {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, group: usize, value: Quats<L>, weight: L, stretch: L, lanes: u8) {
        let (Rotations { sum, coverage }, weight) =
            (&mut self.0[group], L::load(&Row::ones(lanes).0) * weight);
        let before = L::load(&coverage.0);
        *sum = self.1.join(group, (Quats::load(sum), before), (value, weight, stretch)).to_rows();
        *coverage = (before + weight).to_row();
    }
}

/// Sums that have nothing in them yet.
impl Sum for [Rotations] {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, group: usize, value: Quats<L>, weight: L, stretch: L, lanes: u8) {
        let weight = L::load(&Row::ones(lanes).0) * weight;
        let sum = value.scaled(weight * stretch).to_rows();
        self[group] = Rotations { sum, coverage: weight.to_row() };
    }
}

impl Rotations {
    pub(super) fn add_to_lane(
        &mut self,
        (joint, lane): (usize, usize),
        (value, weight): (Quat, f32),
        meeting: Option<&Meeting>,
    ) {
        let sum = self.sum.map(|row| row.0[lane]);
        let (pair, weights) = ([sum.into(), value], [self.coverage.0[lane], weight]);
        let [keep, take] = meeting.map_or([1.0; 2], |it| it.joint_factors(joint, pair, weights));
        let take = take * weight.copysign(value.dot(sum.into()));
        let value = value.to_array();
        set_lane(&mut self.sum, lane, [0, 1, 2, 3].map(|at| sum[at] * keep + value[at] * take));
        self.coverage.0[lane] += weight;
    }

    /// The rotations that show where `weight` of these lie over `below`.
    #[inline(always)]
    fn over<L: Lanes>(
        &self,
        below: &[Row; 4],
        weight: L,
        (meeting, group): (&Meeting, usize),
    ) -> Quats<L> {
        let (one, coverage) = (L::splat(1.0), L::load(&self.coverage.0) * weight);
        let mut sum = Quats::load(&self.sum);
        if !coverage.all_at_least(L::splat(OPAQUE)) {
            let below = (Quats::load(below), (one - coverage).max(L::splat(0.0)), one);
            sum = meeting.join(group, (sum.with_length(coverage), coverage), below);
        }
        sum.with_length(one)
    }
}

/// What one layer shows, before its weight and mask. It is a weighted sum throughout, so a fade can
/// go on from a copy of it.
#[derive(Debug, Default)]
pub(super) struct Mix {
    pub rotations: Vec<Rotations>,
    /// Differences from rest, those of additive sources included.
    pub linear: Vec<Row>,
    /// Empty where nothing lies below the layer, since rest then shows through by itself.
    pub linear_coverage: Vec<Row>,
    /// The additive rotations, as differences from the identity. Empty where there are none.
    pub additions: Vec<[Row; 4]>,
    /// While it is gathered, the share by which additive sources grow each scale, if they do.
    pub growth: Vec<Row>,
    /// Whether any source is not additive. If none is, no rotation is covered.
    blends: bool,
}

impl Mix {
    #[inline(always)]
    pub(super) fn clear(&mut self, layout: &Layout) {
        zero(&mut self.rotations, layout.rest_rotations.len());
        zero(&mut self.linear, layout.rest_linear.len() * LINEAR_ROWS);
        self.linear_coverage.clear();
        self.additions.clear();
    }

    /// Clears some groups and linear rows. What the others hold has no meaning.
    #[inline(always)]
    pub(super) fn clear_some(
        &mut self,
        layout: &Layout,
        groups: impl Iterator<Item = usize>,
        rows: impl Iterator<Item = usize>,
    ) {
        self.rotations.resize(layout.rest_rotations.len(), Rotations::default());
        self.linear.resize(layout.rest_linear.len() * LINEAR_ROWS, Row::ZERO);
        groups.for_each(|group| self.rotations[group] = Rotations::default());
        rows.for_each(|row| self.linear[row] = Row::ZERO);
    }

    /// Adds a clip. With no `meeting`, the mix must be clear.
    #[inline(always)]
    pub(super) fn add_clip<L: Lanes>(
        &mut self,
        layout: &Layout,
        clip: (&JointTracks, Flicks),
        weight: f32,
        (skip, meeting): (Skip, Option<&Meeting>),
    ) {
        let (rotations, linear) = (&mut self.rotations[..], &mut self.linear[..]);
        match meeting {
            Some(it) => add_blocks::<L>(clip, weight, skip, &mut Joining(rotations, it), linear),
            None => add_blocks::<L>(clip, weight, skip, rotations, linear),
        }
        if !clip.0.loose.is_empty() {
            add_loose(layout, clip, weight, (skip, meeting), (rotations, linear));
        }
    }

    /// Mixes a layer. `whole` keeps the linear coverage too.
    #[inline(always)]
    pub(super) fn gather<L: Lanes>(
        &mut self,
        layout: &Layout,
        layer: &LayerPlan,
        skip: Skip,
        whole: bool,
        spare: &mut Spare,
    ) {
        self.clear(layout);
        self.blends = layer.blends();
        if whole {
            zero(&mut self.linear_coverage, self.linear.len());
        }
        if let Some((frozen, weight)) = layer.frozen {
            memory::thaw(self, frozen, weight);
        }
        for (index, source) in layer.sources.iter().enumerate() {
            if source.weight <= 0.0 {
                continue;
            }
            if source.reference.is_some() {
                simd::dispatch(Addition { mix: self, layout, source, skip, spare });
                continue;
            }
            let meeting = layer.meeting(layout, index);
            let meeting = (index > 0 || layer.frozen.is_some()).then_some(&meeting);
            self.add_clip::<L>(
                layout,
                (source.tracks, source.time),
                source.weight,
                (skip, meeting),
            );
            let weight = L::splat(source.weight);
            for (row, &lanes) in self.linear_coverage.iter_mut().zip(&source.tracks.linear.animated)
            {
                *row = (L::load(&row.0) + L::load(&Row::ones(lanes).0) * weight).to_row();
            }
        }
        if !self.growth.is_empty() {
            self.apply_growth(layout);
        }
        for &(offset, progress) in layer.offsets.iter().rev() {
            memory::apply_offset(self, offset, progress, skip);
        }
    }

    /// As [`Mix::gather`], for a layer that only adds, whose sums and coverage nothing will read.
    #[inline(always)]
    fn gather_additions(
        &mut self,
        layout: &Layout,
        layer: &LayerPlan,
        skip: Skip,
        spare: &mut Spare,
    ) {
        self.rotations.resize(layout.rest_rotations.len(), Rotations::default());
        zero(&mut self.linear, layout.rest_linear.len() * LINEAR_ROWS);
        self.linear_coverage.clear();
        self.additions.clear();
        self.blends = false;
        for source in layer.sources.iter().filter(|source| source.weight > 0.0) {
            simd::dispatch(Addition { mix: self, layout, source, skip, spare });
        }
        if !self.growth.is_empty() {
            zero(&mut self.linear_coverage, self.linear.len());
            self.apply_growth(layout);
        }
    }

    /// Makes room for additive rotations.
    pub(super) fn expect_additions(&mut self) {
        self.additions.resize(self.rotations.len(), [Row::ZERO; 4]);
    }

    /// Lays the mix over the pose, or for the `first` layer over rest.
    #[inline(always)]
    fn lay_over<L: Lanes>(
        &mut self,
        layout: &Layout,
        layer: &LayerPlan,
        (skip, hidden): (Skip, Skip),
        first: bool,
        pose: &mut Pose,
    ) {
        let (weight, meeting) =
            (L::splat(layer.weight), layer.meeting(layout, layer.sources.len()));
        let groups = pose.rotations.iter_mut().zip(&self.rotations).zip(&layout.rest_rotations);
        for (group, ((shown, rotations), rest)) in groups.enumerate() {
            if skip.has(group) || hidden.has(group) {
                if first {
                    *shown = *rest;
                }
                continue;
            }
            let weight = match layer.mask {
                Some(mask) => weight * L::load(&mask.rotations[group].0),
                None => weight,
            };
            let below = if first { rest } else { &*shown };
            let mut result = if self.blends {
                rotations.over(below, weight, (&meeting, group))
            } else {
                Quats::load(below)
            };
            if let Some(addition) = self.additions.get(group)
                && !is_zero::<L>(addition)
            {
                let turn = Quats::identity() + Quats::load(addition).scaled(weight);
                result = (result * turn).with_length(L::splat(1.0));
            }
            *shown = result.to_rows();
        }
        if first && layer.mask.is_none() && layer.weight == 1.0 {
            std::mem::swap(&mut pose.linear, &mut self.linear);
            return;
        }
        let groups = pose.linear.as_chunks_mut::<LINEAR_ROWS>().0.iter_mut();
        for (group, (shown, values)) in
            groups.zip(self.linear.as_chunks::<LINEAR_ROWS>().0).enumerate()
        {
            if first {
                *shown = [Row::ZERO; LINEAR_ROWS];
            }
            if skip.has(group) || hidden.has(group) {
                continue;
            }
            if layer.mask.is_none() && self.linear_coverage.is_empty() {
                for (shown, value) in shown.iter_mut().zip(values) {
                    *shown = (L::load(&shown.0) + L::load(&value.0) * weight).to_row();
                }
                continue;
            }
            let mask = layer.mask.map(|mask| &mask.linear[group]);
            let coverage = self.linear_coverage.as_chunks::<LINEAR_ROWS>().0.get(group);
            for row in 0..LINEAR_ROWS {
                let (mut weight, mut below) = (weight, L::load(&shown[row].0));
                if let Some(mask) = mask {
                    weight = weight * L::load(&mask[row].0);
                }
                if let Some(coverage) = coverage {
                    let through = L::splat(1.0) - L::load(&coverage[row].0) * weight;
                    below = below * through.max(L::splat(0.0));
                }
                shown[row] = (below + L::load(&values[row].0) * weight).to_row();
            }
        }
    }
}

#[inline(always)]
fn is_zero<L: Lanes>(rows: &[Row; 4]) -> bool {
    let values = Quats::<L>::load(rows);
    L::splat(0.0).all_at_least(values.dot(values))
}

#[inline(always)]
fn zero<T: Clone + Default>(items: &mut Vec<T>, count: usize) {
    items.clear();
    items.resize(count, T::default());
}

/// Builds poses layer by layer.
#[derive(Debug, Default)]
pub(crate) struct Blender {
    pub(super) mix: Mix,
    pub(super) spare: Spare,
}

impl Blender {
    /// Lays a layer over the pose. The `first` one starts the pose afresh, from rest.
    #[inline]
    pub(crate) fn apply(
        &mut self,
        layout: &Layout,
        layer: &LayerPlan,
        skip: Skip,
        first: bool,
        pose: &mut Pose,
    ) {
        if first {
            pose.rotations.resize(layout.rest_rotations.len(), [Row::ZERO; 4]);
            pose.linear.resize(layout.rest_linear.len() * LINEAR_ROWS, Row::ZERO);
            if plain::suits(layer) {
                return simd::dispatch(Plain { layout, layer, skip, pose });
            }
        } else if layer.weight <= 0.0 {
            return;
        }
        simd::dispatch(Apply { blender: self, layout, layer, skip, first, pose });
    }
}

struct Apply<'a> {
    blender: &'a mut Blender,
    layout: &'a Layout,
    layer: &'a LayerPlan<'a>,
    skip: Skip<'a>,
    first: bool,
    pose: &'a mut Pose,
}

impl Kernel for Apply<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { blender: Blender { mix, spare }, layout, layer, skip, first, pose } = self;
        let hidden = Skip(layer.mask.map_or(&[], |mask| &mask.hidden));
        let unsampled = if skip.0.is_empty() { hidden } else { skip };
        if layer.blends() {
            mix.gather::<L>(layout, layer, unsampled, !first, spare);
        } else {
            mix.gather_additions(layout, layer, unsampled, spare);
        }
        mix.lay_over::<L>(layout, layer, (skip, hidden), first, pose);
    }
}
