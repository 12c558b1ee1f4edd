//! What a matching state has chosen, and why.

use std::fmt;

use serde::Serialize;

use crate::{
    Name,
    animator::{View, Viewing, machine::explain::as_text},
    asset::matching::{AHEAD, Course, turned},
    math::Vec3,
    time,
};

/// The frame that a matching state plays, held against what is wanted now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchStatus {
    /// The clip. The name of a mirror image ends in `#mirrored`.
    #[serde(serialize_with = "as_text")]
    pub clip: Name,
    /// Seconds into it.
    pub time: f64,
    /// How fast it is played, where 1 is its own speed.
    pub rate: f32,
    /// What the frame costs.
    pub costs: MatchCosts,
    /// Where the character is wanted: now, and after each third of a second.
    pub wanted: [Waypoint; 4],
    /// Where the clip alone would take it.
    pub chosen: [Waypoint; 4],
}

/// How far a frame is from what is wanted. Its pose is its own, so that costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchCosts {
    /// For where its root goes.
    pub path: f32,
    /// For how its root turns.
    pub facing: f32,
    /// For being near the end of its take, or for standing in some odd way.
    pub bias: f32,
    /// For where its feet are.
    pub feet: f32,
    /// For how its feet move.
    pub foot_velocity: f32,
    /// For how its hips move.
    pub hips: f32,
}

impl MatchCosts {
    /// Their sum.
    pub fn total(&self) -> f32 {
        self.path + self.facing + self.bias + self.feet + self.foot_velocity + self.hips
    }
}

/// A point of a trajectory, in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// How long from now.
    pub seconds: f32,
    /// Where the root is.
    pub position: Vec3,
    /// The way that the character faces, at unit length.
    pub facing: Vec3,
}

impl View<'_> {
    pub fn match_status(&self, index: usize) -> Option<MatchStatus> {
        let Viewing::Machine(machine) = self.layer(index).role() else { return None };
        let (matcher, place) = machine.matcher().zip(self.place())?;
        let head = machine.caught_up(&machine.layer.voice).head;
        let situation = machine.situation(matcher, &head, place);
        let (features, rate) = (situation.features, time::from_millionths(head.rate));
        let costs =
            situation.spot.map(|it| features.costs(&situation.query, features.frame_at(it)));
        let [path, facing, bias, feet, foot_velocity, hips] = costs.unwrap_or_default();
        let waypoints = |course: Course, rate: f32| {
            std::array::from_fn(|point| {
                let ahead = point.checked_sub(1).map(|it| (course.places[it], course.turns[it]));
                let (moved, turn) = ahead.unwrap_or_default();
                let facing =
                    turned(Vec3::Z, features.summary.forward + turn) * place.transform.scale;
                Waypoint {
                    seconds: time::to_seconds(AHEAD) as f32 * point as f32,
                    position: place.world_point(moved * rate),
                    facing: (place.transform.rotation * facing).normalized().unwrap_or(Vec3::Z),
                }
            })
        };
        let chosen = situation.spot.map(|it| machine.course_at(features, it)).unwrap_or_default();
        Some(MatchStatus {
            clip: self.repertoire.clip_name(head.clip),
            time: time::to_seconds(head.clip_time(self.repertoire.clip(head.clip))),
            rate,
            costs: MatchCosts { path, facing, bias, feet, foot_velocity, hips },
            wanted: waypoints(situation.aim.course, situation.aim.natural_rate()),
            chosen: waypoints(chosen, rate),
        })
    }
}

impl fmt::Display for MatchStatus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { clip, time, rate, costs: MatchCosts { path, facing, bias, .. }, .. } = self;
        write!(out, "matches `{clip}` at {time:.3} s and rate {rate:.2}, for a cost of ")?;
        write!(out, "{:.3}: path {path:.3}, facing {facing:.3}, bias {bias:.3}", self.costs.total())
    }
}
