//! What the clips on show say of the legs: which feet are down, and how fast they go.

use arrayvec::ArrayVec;

use crate::{
    Flicks,
    animator::{LayerView, Sample, View, mixing::samples::MOST_SAMPLES},
    asset::{Layout, Playable},
    limits,
    math::Vec3,
    rig::{Contact, Feet, Leg, angle_about},
    time::{self, SECOND},
};

/// The time over which a rate is taken.
const MOMENT: Flicks = SECOND / 960;

/// A clip's part in a joint.
struct Part<'a> {
    playable: &'a Playable,
    time: Flicks,
    weight: f32,
    /// Seconds of the clip in one of the animator's.
    rate: f32,
}

impl<'a> View<'a> {
    /// Gives each clip that moves a joint to `visit`, with its weight among all the layers.
    fn each_part(
        &self,
        layout: &Layout,
        joint: usize,
        with_rates: bool,
        mut visit: impl FnMut(Part<'a>),
    ) {
        let mut showing = 1.0;
        for layer in (0..self.layers.len()).rev().map(|index| self.layer(index)) {
            let mask = layer.spec.mask.as_ref().map_or(1.0, |mask| mask.weight(layout, joint));
            let (share, mut covered) = (showing * layer.weight() * mask, 0.0);
            if share <= 0.0 {
                continue;
            }
            let mut later = ArrayVec::<Flicks, MOST_SAMPLES>::new();
            if with_rates {
                // The same clips at the same weights, a moment on.
                let ahead = LayerView { now: layer.now - MOMENT, ..layer };
                ahead.each_sample_at(-MOMENT, |sample| later.push(sample.time));
            }
            let mut later = later.into_iter();
            layer.each_sample(|Sample { clip, time, weight, reference }| {
                let (playable, moved) =
                    (self.repertoire.clip(clip), later.next().unwrap_or(time) - time);
                let (tracks, duration) = (playable.clip.joints.as_deref(), playable.clip.duration);
                if reference.is_none() && tracks.is_some_and(|it| it.animates(layout, joint)) {
                    let wrap =
                        if 2 * moved.abs() > duration { duration * moved.signum() } else { 0 };
                    let rate = (moved - wrap) as f32 / MOMENT as f32;
                    visit(Part { playable, time, weight: weight * share, rate });
                    covered += weight * share;
                }
            });
            showing -= covered;
        }
    }

    pub(super) fn contacts(
        &self,
        feet: &Feet,
        layout: &Layout,
    ) -> ArrayVec<Contact, { limits::LEGS }> {
        let is_early = |it: LayerView<'_>| {
            it.residue().inertia.is_some_and(|fade| fade.progress.at(it.now) < 0.85)
        };
        let lingers = self.each_layer().filter(|layer| layer.weight() > 0.0).any(is_early);
        let contact = |(index, leg): (usize, &Leg)| {
            let (mut sum, mut whole) = (Contact::default(), 0.0);
            self.each_part(
                layout,
                leg.limb.joints[0],
                false,
                |Part { playable, time, weight, .. }| {
                    let gait = feet.gait(layout, playable);
                    let Some(floors) = gait.floors.get(index) else { return };
                    sum.down +=
                        weight * f32::from(gait.down_at(time, playable.clip.duration) >> index & 1);
                    sum.floors = [0, 1].map(|at| sum.floors[at] + weight * floors[at]);
                    whole += weight;
                },
            );
            if whole > 1e-6 {
                return Contact {
                    down: sum.down / whole,
                    floors: sum.floors.map(|it| it / whole),
                    lingers,
                };
            }
            // A leg that no clip moves is standing.
            let height = |joint: usize| layout.rest_matrices[joint].translation().y;
            Contact { down: 1.0, floors: [leg.limb.joints[2], leg.tip()].map(height), lingers }
        };
        feet.legs.iter().enumerate().map(contact).collect()
    }

    /// The velocity in model space at which the feet would not slide.
    pub(super) fn leg_velocity(&self, feet: &Feet, layout: &Layout) -> Vec3 {
        let mut velocity = Vec3::ZERO;
        self.each_part(layout, feet.legs[0].limb.joints[0], true, |part| {
            velocity = velocity
                + feet.velocity(layout, part.playable, part.time) * (part.weight * part.rate);
        });
        velocity
    }

    /// How fast root motion is moving and turning the character, in model space.
    pub(super) fn root_velocities(&self, layout: &Layout) -> [Vec3; 2] {
        let mut sums = [Vec3::ZERO; 2];
        let Some(joint) = self.repertoire.root_joint else { return sums };
        self.each_part(layout, joint, true, |Part { playable, time, weight, rate }| {
            let Some(root) = playable.clip.root.as_deref() else { return };
            let span =
                [(time - 4 * MOMENT).max(0), (time + 4 * MOMENT).min(playable.clip.duration)];
            let moved = root.at(span[0]).inverse().then(root.at(span[1]));
            let factor = weight * rate / time::to_seconds((span[1] - span[0]).max(1)) as f32;
            sums[0] = sums[0] + moved.translation * factor;
            sums[1].y += angle_about(Vec3::Y, moved.rotation) * factor;
        });
        sums
    }
}
