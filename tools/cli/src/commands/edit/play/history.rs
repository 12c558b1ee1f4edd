//! The moments of a run or of a game, and the part of them that the page shows.

use std::{collections::VecDeque, sync::Arc};

use kineo::{
    EventKind,
    attach::internals::{EventReport, Report},
    math::{Quat, Vec3},
};
use serde::Serialize;

/// The seconds that the page shows at once, and that are kept of a game.
pub const WINDOW: f64 = 10.0;
/// The points in the root's path.
const PATH_POINTS: usize = 120;

/// What an update left.
pub struct Moment {
    pub time: f64,
    pub playing: Playing,
    pub events: Vec<EventReport>,
    pub place: Place,
}

/// Each layer's name, and its state or else its clip. Moments share it while it stands.
pub type Playing = Arc<[(String, String)]>;

pub fn playing(report: &Report) -> Playing {
    let layers = report.layers.iter();
    layers
        .map(|it| (it.name.clone(), it.state.clone().or(it.clip.clone()).unwrap_or_default()))
        .collect()
}

/// Where root motion has taken a character.
#[derive(Clone, Copy)]
pub struct Place {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Place {
    pub const START: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY };

    pub fn moved(self, translation: Vec3, rotation: Quat) -> Self {
        let position = self.position + self.rotation * translation;
        Self { position, rotation: (self.rotation * rotation).normalized() }
    }
}

#[derive(Default)]
pub struct History {
    pub moments: VecDeque<Moment>,
    /// Where the window starts. It stays put while the moment on show is within it.
    left: f64,
}

#[derive(Serialize)]
pub struct View {
    start: f64,
    end: f64,
    now: f64,
    window: [f64; 2],
    lanes: Vec<Lane>,
    marks: Vec<Mark>,
}

#[derive(Serialize)]
struct Lane {
    layer: String,
    spans: Vec<Span>,
}

#[derive(Serialize)]
struct Span {
    name: String,
    start: f64,
    end: f64,
}

#[derive(Serialize)]
struct Mark {
    time: f64,
    #[serde(flatten)]
    event: EventReport,
}

impl History {
    pub fn last_place(&self) -> Place {
        self.moments.back().map_or(Place::START, |moment| moment.place)
    }

    /// The index of the last moment at or before a time, or else of the first.
    pub fn find(&self, time: f64) -> usize {
        self.moments.partition_point(|moment| moment.time <= time).saturating_sub(1)
    }

    /// The places that led up to a moment, ending with its own.
    pub fn path(&self, index: usize) -> Vec<Place> {
        let first = self.find(self.moments[index].time - WINDOW);
        // Fixed strides keep the line still from one frame to the next.
        let stride = ((index - first) / PATH_POINTS + 1).next_power_of_two();
        let indices = (first..index).filter(|it| it % stride == 0).chain([index]);
        indices.map(|it| self.moments[it].place).collect()
    }

    pub fn view(&mut self, index: usize) -> View {
        let [start, now, end] = [0, index, self.moments.len() - 1].map(|it| self.moments[it].time);
        self.left = self.left.clamp(now - WINDOW, now).min(end - WINDOW).max(start);
        let window = [self.left, self.left + WINDOW];
        let first = self.moments.partition_point(|moment| moment.time < window[0]);
        let (mut lanes, mut marks) = (Vec::<Lane>::new(), Vec::new());
        for Moment { time, playing, events, .. } in self.moments.range(first..=self.find(window[1]))
        {
            for (index, (layer, name)) in playing.iter().enumerate() {
                if index == lanes.len() {
                    lanes.push(Lane { layer: layer.clone(), spans: Vec::new() });
                }
                let spans = &mut lanes[index].spans;
                spans.last_mut().into_iter().for_each(|span| span.end = *time);
                let enters = |it: &EventReport| it.kind == EventKind::Enter && it.layer == *layer;
                if spans.last().is_none_or(|span| span.name != *name) || events.iter().any(enters) {
                    spans.push(Span { name: name.clone(), start: *time, end: *time });
                }
            }
            marks.extend(events.iter().map(|event| Mark { time: *time, event: event.clone() }));
        }
        View { start, end, now, window, lanes, marks }
    }
}
