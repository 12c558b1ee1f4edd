//! Listing what lies along a clip.

use std::collections::BTreeMap;

use super::{Clip, Extent, Moment, Rect, Value};
use crate::{Name, time};

/// What lies along a clip or a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MarkKind {
    Event,
    Window,
    Hitbox,
    Marker,
}

/// An event, a window, a sync marker, or a hitbox for as long as it keeps its rectangle and its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Which it is.
    pub kind: MarkKind,
    /// Its name.
    pub name: Name,
    /// What it carries.
    pub value: Value,
    /// The seconds at which it begins and ends, with each frame shown once and in order.
    pub seconds: [f64; 2],
    /// The first frame and the last, if it is on frames.
    pub frames: Option<[u32; 2]>,
    /// Where a hitbox is on the frame's canvas.
    pub rect: Rect,
}

impl Clip {
    /// Its events, windows, hitboxes and markers, in that order.
    pub fn marks(&self) -> Vec<Mark> {
        let mut starts = vec![0];
        self.frames.iter().for_each(|it| starts.push(starts[starts.len() - 1] + it.duration));
        let start = |frame: u32| starts.get(frame as usize).copied().unwrap_or(self.duration);
        let mark = |kind, name, value, over| {
            let (times, frames) = match over {
                Extent::Times(from, to) => ([from, to], None),
                Extent::Frames(first, last) => {
                    let end = start(last + u32::from(kind != MarkKind::Event));
                    ([start(first), end], Some([first, last]))
                }
            };
            let seconds = times.map(time::to_seconds);
            Mark { kind, name, value, seconds, frames, rect: Rect::default() }
        };
        let events = self.events.iter().map(|event| {
            let over = match event.at {
                Moment::Frame(frame) => Extent::Frames(frame, frame),
                Moment::Time(at) => Extent::Times(at, at),
            };
            mark(MarkKind::Event, event.name, event.value, over)
        });
        let windows =
            self.windows.iter().map(|it| mark(MarkKind::Window, it.name, it.value, it.over));
        let (mut runs, mut latest) = (Vec::<(_, u32, u32)>::new(), BTreeMap::new());
        for (frame, region) in (0..).zip(self.regions()) {
            for slice in region.slices.iter() {
                let key = (slice.name, slice.rect.to_array(), slice.packed_value);
                match latest.get(&key).and_then(|&at| runs.get_mut::<usize>(at)) {
                    Some((_, _, last)) if *last + 1 >= frame => *last = frame,
                    _ => {
                        latest.insert(key, runs.len());
                        runs.push((slice, frame, frame));
                    }
                }
            }
        }
        let boxes = runs.into_iter().map(|(slice, first, last)| Mark {
            rect: slice.rect,
            ..mark(MarkKind::Hitbox, slice.name, slice.value(), Extent::Frames(first, last))
        });
        let markers = self.markers.iter().map(|it| {
            mark(MarkKind::Marker, it.name, Value::None, Extent::Times(it.time, it.time))
        });
        events.chain(windows).chain(boxes).chain(markers).collect()
    }
}
