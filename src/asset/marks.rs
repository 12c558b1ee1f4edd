//! A clip's events, windows and markers, listed for a tool to draw.

use super::{Clip, Extent, Moment};
use crate::{Flicks, Name, time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum MarkKind {
    Event,
    Window,
    Marker,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Mark {
    pub kind: MarkKind,
    pub name: Name,
    /// Where it starts and ends, with each frame shown once and in order.
    pub seconds: [f64; 2],
}

impl Clip {
    /// Those of its art, and those that its document adds.
    #[doc(hidden)]
    pub fn marks(&self) -> Vec<Mark> {
        let mut starts = vec![0];
        self.frames.iter().for_each(|it| starts.push(starts[starts.len() - 1] + it.duration));
        let start = |frame: u32| starts.get(frame as usize).copied().unwrap_or(self.duration);
        let mark = |kind, name, times: [Flicks; 2]| Mark {
            kind,
            name,
            seconds: times.map(time::to_seconds),
        };
        let events = self.events.iter().map(|event| match event.at {
            Moment::Frame(frame) => mark(MarkKind::Event, event.name, [start(frame); 2]),
            Moment::Time(at) => mark(MarkKind::Event, event.name, [at; 2]),
        });
        let windows = self.windows.iter().map(|window| match window.over {
            Extent::Frames(a, b) => mark(MarkKind::Window, window.name, [start(a), start(b + 1)]),
            Extent::Times(from, to) => mark(MarkKind::Window, window.name, [from, to]),
        });
        let markers = self.markers.iter().map(|it| mark(MarkKind::Marker, it.name, [it.time; 2]));
        events.chain(windows).chain(markers).collect()
    }
}
