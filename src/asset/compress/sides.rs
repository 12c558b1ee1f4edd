//! Bounds on where a clip's rotations go, which tell a mix that it need not look for its side.

use std::array::from_fn;

use super::Value;
use crate::{
    asset::{Group, QUARTER_TURN},
    math::{
        Quat,
        simd::{Cones, LANES, Row},
    },
};

/// See [`Group::reach`].
pub(super) fn reach_of(values: &[Value], rest: Value) -> u8 {
    let dots = values.iter().map(|&value| Quat::from(value).normalized().dot(rest.into()));
    let mut dots = dots.peekable();
    let sign = dots.peek().map_or(1.0, |first| first.signum());
    let least = dots.fold(1.0_f32, |least, dot| least.min(dot * sign));
    (libm::acosf(least.max(-1.0)).to_degrees() as u8 + 2).min(QUARTER_TURN)
}

/// The cones of the groups that go far from rest, which are given their indices. For the others, the
/// reach is nearly as close a bound.
pub(super) fn worth_keeping(groups: &mut [Group], cones: Vec<Cones>) -> Box<[Cones]> {
    let far = groups
        .iter_mut()
        .zip(cones)
        .filter(|it| it.0.reach.iter().any(|&it| it > QUARTER_TURN / 3));
    let kept = (0..u8::MAX).zip(far).map(|(index, (group, cones))| {
        group.cones = index;
        cones
    });
    kept.collect()
}

pub(super) fn cones_at_rest(rows: &[Row; 4]) -> Cones {
    let lanes: [_; LANES] = from_fn(|lane| cone_of(&[rows.map(|row| row.0[lane])]));
    from_fn(|row| lanes.map(|cone| cone[row]))
}

/// One lane of [`Cones`], with a margin for its own rounding.
pub(super) fn cone_of(values: &[Value]) -> [u8; 5] {
    let turns = || values.iter().map(|&value| Quat::from(value).normalized());
    let sum = turns().fold([0.0; 4], |sum, it| from_fn(|at| sum[at] + it.to_array()[at]));
    let centre = Quat::from(sum).normalized();
    let least = turns().fold(1.0_f32, |least, it| least.min(it.dot(centre)));
    let sine = if least > 0.0 { (1.0 - least * least).sqrt() * 127.0 + 4.0 } else { 255.0 };
    let [x, y, z, w] = centre.to_array().map(|part| libm::roundf(part * 127.0) as i8 as u8);
    [x, y, z, w, sine as u8]
}
