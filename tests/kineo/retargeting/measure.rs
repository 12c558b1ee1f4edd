//! How well one rig's motion follows another's, by the labels of the corpus and not by Kineo's own.

use super::{corpus::Labelled, *};
use crate::model_corpus::{SECOND, raw_pose};

pub const STEP: f64 = 1.0 / 30.0;
const SIDES: [&str; 2] = ["left", "right"];

/// The places of a rig's joints at each step, with x to its left and z ahead.
pub struct Recording<'a> {
    rig: &'a Labelled,
    controller: Controller,
    poses: Vec<Vec<Vec3>>,
}

#[derive(Debug)]
pub struct Errors {
    /// The mean degrees between the two rigs' bones.
    pub arms: f32,
    pub legs: f32,
    /// How often a foot of the source is planted.
    pub plants: usize,
    /// The furthest that the target's is from the floor then, as a part of its height.
    pub floating: f32,
    /// How fast the source's and the target's slide then, in legs a second.
    pub sliding: [f32; 2],
    /// How far the hips ever are from where the legs' length puts them, in legs.
    pub straying: f32,
}

impl Errors {
    /// A hundredth of a leg a second is what compression may add to a foot that is quite still.
    pub fn are_allowed(&self) -> bool {
        let Self { arms, legs, floating, sliding: [source, target], straying, plants: _ } = *self;
        arms < 5.0 && legs < 10.0 && floating < 0.02 && target <= source + 0.01 && straying < 0.3
    }
}

impl<'a> Recording<'a> {
    pub fn new(rig: &'a Labelled, actor: &mut Actor, clip: &str) -> Self {
        let (forward, steps) = (rig.forward(), (actor.duration(clip) / STEP + 1e-3) as usize);
        let own = |matrix: &Mat4| {
            let place = matrix.translation();
            Vec3::new(place.dot(Vec3::Y.cross(forward)), place.y, place.dot(forward))
        };
        let times =
            Vec::from_iter((0..=steps).map(|it| (it as f64 * STEP).min(actor.duration(clip))));
        let poses = times.into_iter().map(|time| actor.pose(clip, time).iter().map(own).collect());
        Self { rig, poses: poses.collect(), controller: actor.controller.clone() }
    }

    fn path(&self, side: &str, role: &str) -> Vec<Vec3> {
        let joint = self.rig.joint_in(&self.controller, &format!("{side}{role}"));
        self.poses.iter().map(|pose| pose[joint]).collect()
    }

    fn bones(&self, limb: [&str; 3]) -> Vec<Vec3> {
        let bone = |side, pair: &[&str]| {
            let ends = self.path(side, pair[0]).into_iter().zip(self.path(side, pair[1]));
            ends.map(|(from, to)| to - from)
        };
        SIDES
            .into_iter()
            .flat_map(|side| limb.windows(2).flat_map(move |it| bone(side, it)))
            .collect()
    }

    fn leg(&self) -> f32 {
        let bones = self.bones(["UpperLeg", "LowerLeg", "Foot"]);
        2.0 * bones.iter().map(|bone| bone.length()).sum::<f32>() / bones.len() as f32
    }

    /// For each step but the last, how high a foot is and how fast it slides, by its heel or its ball.
    fn foot(&self, side: &str) -> Vec<(f32, f32)> {
        let [heel, ball] = ["Foot", "Toes"].map(|role| {
            let standing = standing_height(self.rig, &format!("{side}{role}"));
            let path = self.path(side, role);
            let speed = |step: &[Vec3]| {
                ((step[1] - step[0]) * Vec3::new(1.0, 0.0, 1.0)).length() / STEP as f32
            };
            Vec::from_iter(path.windows(2).map(|step| (step[0].y - standing, speed(step))))
        });
        heel.into_iter()
            .zip(ball)
            .map(|(heel, ball)| (heel.0.min(ball.0), heel.1.min(ball.1)))
            .collect()
    }

    pub fn errors_from(&self, source: &Recording<'_>) -> Errors {
        let mean = |values: Vec<f32>| values.iter().sum::<f32>() / values.len().max(1) as f32;
        let angle = |limb| {
            let pairs = source.bones(limb).into_iter().zip(self.bones(limb));
            mean(pairs.map(|(a, b)| degrees_between(a, b)).collect())
        };
        let legs = [source.leg(), self.leg()];
        let steps =
            SIDES.into_iter().flat_map(|side| source.foot(side).into_iter().zip(self.foot(side)));
        let is_planted =
            |(height, speed): (f32, f32)| height.abs() < 0.04 * legs[0] && speed < 0.3 * legs[0];
        let planted = Vec::from_iter(steps.filter(|&(source, _)| is_planted(source)));
        let travel = |it: &Recording<'_>, leg: f32| {
            let [left, right] = SIDES.map(|side| it.path(side, "UpperLeg"));
            let moves = left.iter().zip(&right).map(|(&l, &r)| l + r - left[0] - right[0]);
            Vec::from_iter(moves.map(|twice| twice * (0.5 / leg)))
        };
        let strays = travel(source, legs[0]).into_iter().zip(travel(self, legs[1]));
        Errors {
            arms: angle(["UpperArm", "LowerArm", "Hand"]),
            legs: angle(["UpperLeg", "LowerLeg", "Foot"]),
            plants: planted.len(),
            floating: planted.iter().map(|it| it.1.0.abs() / self.rig.height()).fold(0.0, f32::max),
            sliding: [
                mean(planted.iter().map(|it| it.0.1 / legs[0]).collect()),
                mean(planted.iter().map(|it| it.1.1 / legs[1]).collect()),
            ],
            straying: strays.map(|(a, b)| (a - b).length()).fold(0.0, f32::max),
        }
    }
}

/// How high a joint is when its rig stands: at rest, or else as its skin was bound, or else at its
/// lowest in the rig's own walk.
fn standing_height(rig: &Labelled, role: &str) -> f32 {
    let (model, joint) = (&rig.model, rig.joint(role).unwrap());
    if rig.labels["rest"] != "other" && !rig.path.ends_with(".bvh") {
        return model.skeleton.rest_matrices()[joint].translation().y;
    }
    let Some(skin) = model.skins.first() else {
        return lowest_in_walk(rig, joint);
    };
    let bind = skin.inverse_binds[skin.joints.iter().position(|&it| it == joint).unwrap()];
    let place = bind.inverse().unwrap().translation();
    // This mesh was modelled with z up, at a hundredth of its size.
    if rig.path.contains("kenney") { 100.0 * place.z } else { place.y }
}

fn lowest_in_walk(rig: &Labelled, joint: usize) -> f32 {
    static KNOWN: std::sync::Mutex<Vec<((String, usize), f32)>> = std::sync::Mutex::new(Vec::new());
    let (mut known, key) = (KNOWN.lock().unwrap(), (rig.path.clone(), joint));
    if !known.iter().any(|it| it.0 == key) {
        let walk = rig.model.takes.last().unwrap();
        let height = |step: i64| {
            let seconds = (walk.duration * step / 24) as f64 / SECOND as f64;
            raw_pose(&rig.model.skeleton, walk, seconds).0[joint].translation().y
        };
        let mut heights = Vec::from_iter((1..24).map(height));
        heights.sort_by(f32::total_cmp);
        known.push((key.clone(), heights[4]));
    }
    known.iter().find(|it| it.0 == key).unwrap().1
}
