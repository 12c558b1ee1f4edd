//! What lies along a clip: events, windows, markers and the times of keys.

use std::collections::BTreeSet;

use super::{Compiler, place_of};
use crate::{
    Flicks,
    asset::{Clip, ClipEvent, Marker, Moment},
    compile::{document, document::Time, reader::At, report::Place},
    time,
};

/// How far past a clip's end a written time still means the end. Lengths such as 1/3 s have no
/// exact decimal form, and tools print them rounded.
const END_TOLERANCE: Flicks = time::MILLISECOND / 2;

impl Compiler<'_> {
    pub(super) fn add_timed_parts(&mut self, clip: &mut Clip, table: &document::Clip) {
        for event in &table.events {
            let name = self.name(&event.name);
            let value = self.data(event.value.value.as_ref());
            let at = self.moment(clip, event.place, event.frame, event.time, event.fraction);
            clip.events.extend(at.zip(value).map(|(at, value)| ClipEvent { name, value, at }));
        }
        self.add_windows(clip, table);
        let starts = frame_starts(clip);
        if let Some(markers) = &table.markers {
            for marker in markers {
                let name = self.name(&marker.name);
                let at =
                    self.moment(clip, marker.place, marker.frame, marker.time, marker.fraction);
                clip.markers.extend(at.map(|at| Marker { name, time: time_of(at, &starts) }));
            }
        }
        for (path, track) in table.properties.iter() {
            self.add_track(clip, path, track, &starts);
        }
        // A track takes the place of any earlier one of its path.
        let (mut seen, tracks) = (BTreeSet::new(), &mut clip.properties);
        tracks.reverse();
        tracks.retain(|track| seen.insert(track.path));
        tracks.reverse();
    }

    /// The one of `frame`, `time` and `fraction` that the table at `place` gives.
    pub(super) fn moment(
        &mut self,
        clip: &Clip,
        place: Place,
        frame: Option<At<u32>>,
        time: Option<At<Time>>,
        fraction: Option<At<f64>>,
    ) -> Option<Moment> {
        let keys = [
            ("frame", place_of(&frame)),
            ("time", place_of(&time)),
            ("fraction", place_of(&fraction)),
        ];
        self.at_most_one(&keys)?;
        match (frame, time, fraction) {
            (Some(At { value, place }), ..) => {
                self.report.accept(place, clip.check_frame(value)).map(|()| Moment::Frame(value))
            }
            (_, Some(time), _) => self.time_within(clip, &time).map(Moment::Time),
            (.., Some(fraction)) => self.fraction_of(clip, &fraction).map(Moment::Time),
            _ => {
                self.report.incomplete(place, "this needs a `frame`, a `time` or a `fraction`");
                None
            }
        }
    }

    pub(super) fn time_within(&mut self, clip: &Clip, seconds: &At<Time>) -> Option<Flicks> {
        let time = self.seconds("time", seconds)?;
        // Rounding to ticks may have taken up to half of one from each frame.
        let tolerance = END_TOLERANCE
            .max(clip.frames.len().max(clip.sequence.len()) as Flicks * self.program.tick / 2);
        let time = if time <= clip.duration + tolerance { time.min(clip.duration) } else { time };
        self.report.accept(seconds.place, clip.check_time(time).map(|()| time))
    }

    pub(super) fn fraction_of(&mut self, clip: &Clip, fraction: &At<f64>) -> Option<Flicks> {
        let message = format_args!("a fraction is from 0 to 1, not {}", fraction.value);
        self.report.require((0.0..=1.0).contains(&fraction.value), fraction.place, message).then(
            || {
                let exact = libm::round(fraction.value * clip.duration as f64) as Flicks;
                let snapped = time::from_seconds(fraction.value * clip.duration());
                if exact == clip.duration { exact } else { snapped.min(clip.duration) }
            },
        )
    }
}

/// Each frame that a forward pass shows, and when.
pub(super) fn showings(clip: &Clip) -> impl Iterator<Item = (u32, Flicks)> {
    clip.pass().scan(0, |start, (frame, duration)| {
        *start += duration;
        Some((frame, *start - duration))
    })
}

/// When each frame first shows.
fn frame_starts(clip: &Clip) -> Vec<Flicks> {
    let mut starts = vec![clip.duration; clip.frames.len()];
    for (frame, start) in showings(clip) {
        starts[frame as usize] = starts[frame as usize].min(start);
    }
    starts
}

pub(super) fn time_of(moment: Moment, frame_starts: &[Flicks]) -> Flicks {
    match moment {
        Moment::Frame(frame) => frame_starts[frame as usize],
        Moment::Time(time) => time,
    }
}
