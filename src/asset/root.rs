//! Motion that is taken out of a clip's pose and given to the host.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

use super::{Channel, Clip, Keys, Layout, Take, Target, authored::Chain};
use crate::{
    Flicks, Result,
    error::ensure,
    math::{FloatMode, Mat4, Quat, Transform, Vec3},
    time::SECOND,
};

/// A move and a turn, in the character's own space as it was before them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct RootMotion {
    /// The move, in metres.
    pub translation: Vec3,
    /// The turn.
    pub rotation: Quat,
}

impl RootMotion {
    /// No motion.
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY };

    /// This motion, and then `next` from where it ends.
    #[inline]
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self {
            translation: self.translation + self.rotation * next.translation,
            rotation: self.rotation * next.rotation,
        }
    }

    /// The motion that undoes this one.
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        let rotation = self.rotation.inverse();
        Self { translation: rotation * (Vec3::ZERO - self.translation), rotation }
    }
}

/// The parts of a joint's model-space motion that become root motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RootAxes {
    pub x: bool,
    pub y: bool,
    pub z: bool,
    /// Turning about the y axis.
    pub yaw: bool,
}

/// The path of a clip's root frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RootTrack {
    /// The joint that it was taken from, unless it is a sprite's.
    pub joint: usize,
    /// The translation, and the yaw in radians counted on past a full turn.
    pub keys: Keys,
}

impl RootTrack {
    /// Takes a joint's motion out of a take. The joint stays where it starts, unless that is far
    /// from the character: then it stays over its rest position. For a part that was cut from a
    /// `whole`, the start is the whole's, so that parts played in turn move as it does.
    pub(crate) fn extract(
        take: &mut Take,
        whole: Option<&Take>,
        layout: &Layout,
        (joint, axes): (usize, RootAxes),
    ) -> Result<Self> {
        let _mode = FloatMode::standard();
        let skeleton = layout.skeleton();
        ensure!(joint < skeleton.joints().len(), InvalidArgument, "there is no joint {joint}");
        take.validate(skeleton)?;
        let name = skeleton.joints()[joint].name;
        let chain = Chain::new(take, skeleton, joint);
        let is_curved = axes.yaw || chain.moving(1).next().is_some();
        let times = chain.sample_times(if is_curved { SECOND / 20 } else { Flicks::MAX });
        let opening = Chain::new(whole.unwrap_or(take), skeleton, joint);
        // A character that grows from nothing has no heading until it has a size.
        let start =
            Some(opening.model(0)).filter(|start| start.inverse().is_some()).or_else(|| {
                let later =
                    opening.sample_times(Flicks::MAX).into_iter().map(|it| opening.model(it));
                { later }.find(|model| model.inverse().is_some())
            });
        let start = start.unwrap_or_else(|| opening.model(0));
        let chosen = Vec3::from([axes.x, axes.y, axes.z].map(f32::from));
        let ground = chosen * Vec3::new(1.0, 0.0, 1.0);
        let away = (start.translation() - layout.rest_matrices[joint].translation()) * ground;
        let away = if away.length() > 0.5 * skeleton.size() { away } else { Vec3::ZERO };
        let anchor = start.translation() - away;
        let unturn = start.inverse().filter(|_| axes.yaw);

        let (mut path, mut left) = (Vec::new(), Vec::new());
        let (mut yaw, mut origin) = (0.0, None);
        for &time in &times {
            let (parent, local) = chain.sample(time);
            let model = parent * local.to_matrix();
            yaw = unturn.map_or(0.0, |unturn| yaw_near(model * unturn, yaw));
            let turn = Quat::from_axis_angle(Vec3::Y, yaw);
            let moved = (model.translation() - turn * anchor) * chosen;
            left.push(without(RootMotion { translation: moved, rotation: turn }, parent, local));
            let &mut (first_move, first_turn, first_yaw) = origin.get_or_insert((moved, turn, yaw));
            let since = first_turn.inverse() * (moved - first_move);
            path.push([since.x, since.y, since.z, yaw - first_yaw]);
        }
        let (translations, rotations) = left.into_iter().unzip();
        let linear = |values| Keys { times: times.clone(), values, ..Keys::default() };
        let keys = linear(path);
        keys.validate(take.duration).map_err(|e| e.within(format!("root motion of `{name}`")))?;
        // A clip that leaves the joint alone goes on letting the layers below through.
        let (first_move, _, first_yaw) = origin.unwrap_or_default();
        if times.len() > 1 || first_move != Vec3::ZERO {
            replace(take, Target::Translation(joint), linear(translations));
        }
        if first_yaw != 0.0 || keys.values.iter().any(|key| key[3] != 0.0) {
            replace(take, Target::Rotation(joint), linear(rotations));
        }
        Ok(Self { joint, keys })
    }

    /// The path of a sprite, in pixels.
    pub(super) fn of_frames(clip: &Clip) -> Self {
        let (mut time, mut place) = (0, [0.0; 4]);
        let mut keys = Keys { times: vec![time], values: vec![place], ..Keys::default() };
        for (frame, duration) in clip.pass() {
            let [x, y] = clip.motion[frame as usize];
            (time, place) = (duration.saturating_add(time), [place[0] + x, place[1] + y, 0.0, 0.0]);
            keys.times.push(time);
            keys.values.push(place);
        }
        Self { joint: 0, keys }
    }

    /// The root frame at a time in the clip, seen from the root frame at its start.
    pub(crate) fn at(&self, time: Flicks) -> RootMotion {
        let [x, y, z, yaw] = self.keys.sample(time, false);
        let rotation =
            if yaw == 0.0 { Quat::IDENTITY } else { Quat::from_axis_angle(Vec3::Y, yaw) };
        RootMotion { translation: Vec3::new(x, y, z), rotation }
    }

    /// When its keys are.
    pub(crate) fn times(&self) -> &[Flicks] {
        &self.keys.times
    }

    /// The parts in which it moves.
    pub(crate) fn axes(&self) -> RootAxes {
        let [x, y, z, yaw] = [0, 1, 2, 3].map(|at| self.keys.values.iter().any(|it| it[at] != 0.0));
        RootAxes { x, y, z, yaw }
    }

    /// The path in a mirror that faces along the unit vector `across`, which must be level.
    pub(crate) fn mirrored(&self, across: Vec3) -> Self {
        let mut mirrored = self.clone();
        for [x, _, z, yaw] in &mut mirrored.keys.values {
            let twice = 2.0 * (*x * across.x + *z * across.z);
            (*x, *z, *yaw) = (*x - twice * across.x, *z - twice * across.z, -*yaw);
        }
        mirrored
    }

    /// The memory that the track takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.keys.times) + size_of_val(&*self.keys.values)
    }
}

/// The keys of a joint's translation and rotation, once a motion has been taken out of it. Under a
/// parent with no size nothing shows, so they stay.
pub(super) fn without(motion: RootMotion, parent: Mat4, local: Transform) -> ([f32; 4], [f32; 4]) {
    let (back, place) = (motion.rotation.inverse(), (parent * local.to_matrix()).translation());
    let (Vec3 { x, y, z }, rotation) = match parent.inverse() {
        Some(to_parent) => (
            to_parent.transform_point(back * (place - motion.translation)),
            back.seen_through(&to_parent) * local.rotation,
        ),
        None => (local.translation, local.rotation),
    };
    ([x, y, z, 0.0], rotation.to_array())
}

/// The twist of a rotation about y, in whichever turn is nearest to `previous`.
pub(super) fn yaw_near(turned: Mat4, previous: f32) -> f32 {
    let [x, y, z, _] = turned.columns();
    let (sine, cosine) = (z.x - x.z, x.x + z.z);
    // Upside down, as in the middle of a roll, there is no heading to speak of.
    if libm::hypotf(sine, cosine) <= 0.25 * y.length() {
        return previous;
    }
    let yaw = libm::atan2f(sine, cosine);
    let yaw = yaw + TAU * libm::roundf((previous - yaw) / TAU);
    if yaw.abs() < 1e-6 { 0.0 } else { yaw }
}

pub(super) fn replace(take: &mut Take, target: Target, keys: Keys) {
    take.channels.retain(|channel| channel.target != target);
    take.channels.push(Channel { target, keys });
}
