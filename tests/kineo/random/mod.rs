//! Seeded random controllers and calls, which look for whole kinds of fault.

mod continuity;
mod crowds;
mod documents;
mod frame_rates;
mod statecharts;
mod timing;
mod ways_round;

use fastrand::Rng;

fn one_of<'a>(random: &mut Rng, options: &[&'a str]) -> &'a str {
    options[random.usize(..options.len())]
}
