//! Writing the frames' keys.

use super::{chains::Link, frames::Frame, widths::Range};
use crate::{
    asset::{Channel, JointTracks, Layout, Target, tracks::KEY_PADDING},
    math::Quat,
};

/// The keys of tracks that have been laid out for these ranges. Parents come first in `moving`.
pub(super) fn keys(
    tracks: &JointTracks,
    layout: &Layout,
    (moving, ranges): (&[&Channel], &[Option<Range>]),
    frames: &[Frame],
    links: Option<&[Option<Link>]>,
) -> Box<[u8]> {
    let mut keys = vec![0; frames.len() * tracks.frame_bytes + KEY_PADDING];
    let places = Vec::from_iter(moving.iter().map(|&&Channel { target, .. }| {
        (
            target,
            tracks.rows_of(layout, target),
            layout.place(target).1,
            target.rest(layout.skeleton()),
        )
    }));
    // For each rotation, the turn in its joint's own space that undoes all the rounding down to it.
    let mut undoing = vec![Quat::IDENTITY; moving.len()];
    for (index, frame) in frames.iter().enumerate() {
        let keys = &mut keys[index * tracks.frame_bytes..];
        for (column, &(target, rows, lane, rest)) in places.iter().enumerate() {
            let value = frame.values[column];
            let mut put = |point: [f32; 3]| {
                [0, 1, 2].map(|at| rows[at].map_or(0.0, |row| row.put(lane, keys, point[at])))
            };
            if !matches!(target, Target::Rotation(_)) {
                put([0, 1, 2].map(|at| value[at] - rest[at]));
                continue;
            }
            let wanted = match links.and_then(|links| links[column]) {
                Some(Link { column, between }) => {
                    (between.inverse() * undoing[column] * between * Quat::from(value)).normalized()
                }
                None => value.into(),
            };
            let played = ranges[column].map_or(value.into(), |Range { pole, sign, .. }| {
                let played = pole.lift(put(pole.project(wanted.to_array().map(|it| it * sign))));
                Quat::from(played.to_array().map(|it| it * sign))
            });
            undoing[column] = played.inverse() * wanted;
        }
    }
    keys.into()
}
