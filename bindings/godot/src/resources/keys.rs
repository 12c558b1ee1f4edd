//! A track's keys, as the core interpolates them.

use std::f64::consts::{PI, TAU};

use godot::prelude::*;
use kineo::asset::Interpolation;

use crate::engine::call;

/// Samples a second of the curves that the core has no like of.
const RATE: f64 = 120.0;

// Of `Animation.InterpolationType`.
const NEAREST: i32 = 0;
const LINEAR: i32 = 1;
const LINEAR_ANGLE: i32 = 3;

pub struct Track<'a> {
    pub animation: &'a Gd<Resource>,
    pub index: i32,
    pub length: f64,
}

impl Track<'_> {
    pub fn ask(&self, method: &str) -> Variant {
        call!(self.animation, method, self.index)
    }

    pub fn ask_key(&self, method: &str, key: i32) -> Variant {
        call!(self.animation, method, self.index, key)
    }

    /// The index and the time of each key.
    pub fn times(&self) -> impl Iterator<Item = (i32, f64)> {
        (0..self.ask("track_get_key_count").to())
            .map(|key| (key, self.ask_key("track_get_key_time", key).to()))
    }

    /// Keys that step.
    pub fn steps(&self) -> (Interpolation, Vec<(f64, Variant)>) {
        let within = self.times().filter(|&(_, time)| time <= self.length);
        let keys =
            within.map(|(key, time)| (time.max(0.0), self.ask_key("track_get_key_value", key)));
        let mut keys = Vec::from_iter(keys);
        keys.dedup_by(|later, earlier| {
            (later.0 == earlier.0).then(|| earlier.1 = later.1.clone()).is_some()
        });
        (Interpolation::Constant, keys)
    }

    /// Godot's own values by the method `sample`: at each key, at both ends, and densely where it curves.
    pub fn samples(&self, sample: &str, is_bezier: bool) -> (Interpolation, Vec<(f64, Variant)>) {
        let kind: i32 = self.ask("track_get_interpolation_type").to();
        let is_eased = || {
            self.times()
                .any(|(key, _)| self.ask_key("track_get_key_transition", key).to::<f64>() != 1.0)
        };
        let curves = is_bezier || kind > LINEAR || kind == LINEAR && is_eased();
        let grid = (1..if curves { (self.length * RATE).ceil() as u32 } else { 0 })
            .map(|it| f64::from(it) / RATE);
        let times = self.times().map(|(_, time)| time).chain(grid).chain([0.0, self.length]);
        let mut times = Vec::from_iter(times.filter(|it| (0.0..=self.length).contains(it)));
        times.sort_by(f64::total_cmp);
        times.dedup_by(|later, earlier| *later - *earlier < 1e-5);
        let mut keys = Vec::from_iter(
            times.into_iter().map(|it| (it, call!(self.animation, sample, self.index, it))),
        );
        if kind >= LINEAR_ANGLE {
            unwrap_angles(&mut keys);
        }
        (
            if kind == NEAREST && !is_bezier {
                Interpolation::Constant
            } else {
                Interpolation::Linear
            },
            keys,
        )
    }
}

/// Godot gives each within one turn, so a line between two may go the long way round.
fn unwrap_angles(keys: &mut [(f64, Variant)]) {
    let mut last: Option<f64> = None;
    for (_, value) in keys {
        let Ok(angle) = value.try_to::<f64>() else { return };
        let near = last.map_or(angle, |last| last + (angle - last + PI).rem_euclid(TAU) - PI);
        (*value, last) = (near.to_variant(), Some(near));
    }
}
