//! How what a layer showed gives way to what it plays now.

use super::{Driver, Layer, LayerView, NEVER, Run, Store, properties::Partial, record::Track};
use crate::{
    Flicks, pose,
    program::{Ease, Fade},
    time,
};

/// The states that may fade out at once. One more, and what is on show is baked instead.
const FADING_STATES: usize = 4;
/// How far ahead an inertialized transition looks to find the joints' velocities. Looking back
/// would find nothing before a clip's start, or its seam.
const VELOCITY_STEP: Flicks = time::SECOND / 240;

/// A weight that moves from one value to another.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Ramp {
    pub start: Flicks,
    pub duration: Flicks,
    pub from: f32,
    pub to: f32,
    pub ease: Ease,
}

impl Ramp {
    pub fn new(from: f32, to: f32, now: Flicks, fade: Fade) -> Self {
        Self { start: now, duration: fade.duration, from, to, ease: fade.ease }
    }

    /// Heads for another value, from where it is now.
    pub fn retarget(&mut self, to: f32, now: Flicks, fade: Fade) {
        *self = Self::new(self.at(now), to, now, fade);
    }

    pub fn end(&self) -> Flicks {
        self.start + self.duration
    }

    #[inline]
    pub fn at(&self, now: Flicks) -> f32 {
        if now >= self.end() {
            return self.to;
        }
        let progress = (now - self.start).max(0) as f64 / self.duration.max(1) as f64;
        self.from + (self.to - self.from) * self.ease.apply(progress as f32)
    }

    /// The mean over a time that does not pass its end. Simpson's rule is exact for every ease.
    pub fn mean(&self, now: Flicks, elapsed: Flicks) -> f32 {
        if now >= self.end() {
            return self.to;
        }
        (self.at(now) + 4.0 * self.at(now + elapsed / 2) + self.at(now + elapsed)) / 6.0
    }
}

/// What a layer once showed, baked, which fades out like a state.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frozen {
    pub weight: Ramp,
    pub pose: Run<f32>,
    pub properties: Run<Partial>,
}

/// The difference between what a layer showed and what it cut to, which dies away.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Inertia {
    /// From 0 to 1, at a constant rate.
    pub progress: Ramp,
    pub pose: Run<f32>,
    /// The properties that were on show.
    pub properties: Run<Partial>,
}

impl Store {
    pub fn release_track(&mut self, layer: &mut Layer, index: usize) {
        let mut track = self.tracks.remove(&mut layer.tracks, index);
        self.strands.release(&mut track.voice.strands);
    }

    fn release_frozen(&mut self, layer: &mut Layer) {
        if let Some(mut frozen) = self.frozen[layer.frozen].first().copied() {
            self.baked.release(&mut frozen.pose);
            self.partials.release(&mut frozen.properties);
            self.frozen.release(&mut layer.frozen);
        }
    }

    fn release_inertia(&mut self, layer: &mut Layer) {
        if let Some(mut inertia) = self.inertia[layer.inertia].first().copied() {
            self.baked.release(&mut inertia.pose);
            self.partials.release(&mut inertia.properties);
            self.inertia.release(&mut layer.inertia);
        }
    }

    /// Releases the layer's voices and its frozen pose.
    fn release_sources(&mut self, layer: &mut Layer) {
        for index in (0..layer.tracks.len()).rev() {
            self.release_track(layer, index);
        }
        self.release_frozen(layer);
        self.strands.release(&mut layer.voice.strands);
    }

    pub fn release_layer(&mut self, layer: &mut Layer) {
        self.release_sources(layer);
        self.release_inertia(layer);
    }
}

impl<'a> LayerView<'a> {
    pub fn frozen(&self) -> Option<&'a Frozen> {
        self.store.frozen[self.layer.frozen].first()
    }

    pub fn inertia(&self) -> Option<&'a Inertia> {
        self.store.inertia[self.layer.inertia].first()
    }

    /// The current state's weight: what the states that are fading out leave.
    #[inline]
    pub fn state_weight(&self, weight: impl Fn(&Ramp) -> f32) -> f32 {
        let tracks = self.tracks().iter().map(|track| &track.weight);
        let fading: f32 = tracks.chain(self.frozen().map(|it| &it.weight)).map(weight).sum();
        (1.0 - fading).max(0.0)
    }

    /// When the next ramp ends.
    #[inline]
    pub(super) fn next_ramp_end(&self) -> Flicks {
        let tracks = self.tracks().iter().map(|track| &track.weight);
        let baked = self
            .frozen()
            .map(|it| &it.weight)
            .into_iter()
            .chain(self.inertia().map(|it| &it.progress));
        tracks.chain(baked).map(Ramp::end).filter(|&end| end > self.now).min().unwrap_or(NEVER)
    }
}

impl Driver<'_, '_> {
    /// Fades from `old`, the layer as it was, to the voice that has just been started over it.
    pub(super) fn fade_from(&mut self, mut old: Layer, fade: Fade) {
        let cuts = fade.duration == 0 || !self.repertoire.continuous;
        if !cuts && !fade.inertial && old.tracks.len() < FADING_STATES {
            return self.crossfade(old, fade);
        }
        (self.layer.tracks, self.layer.frozen) = (Run::EMPTY, Run::EMPTY);
        if cuts {
            self.layer.inertia = Run::EMPTY;
            self.store.release_layer(&mut old);
        } else if fade.inertial {
            self.layer.inertia = Run::EMPTY;
            let (pose, properties) = self.bake(&old, Some(fade.duration));
            let progress = Ramp::new(0.0, 1.0, self.now, Fade { ease: Ease::Linear, ..fade });
            self.store.release_layer(&mut old);
            self.layer.inertia =
                self.store.inertia.insert(&[Inertia { progress, pose, properties }]);
        } else {
            let (pose, properties) = self.bake(&old, None);
            let weight = Ramp::new(1.0, 0.0, self.now, fade);
            self.store.release_sources(&mut old);
            self.layer.frozen = self.store.frozen.insert(&[Frozen { weight, pose, properties }]);
        }
    }

    /// All that is on show fades out together, from the weights that it has now.
    fn crossfade(&mut self, mut old: Layer, fade: Fade) {
        let now = self.now;
        let shown = self.view().state_weight(|ramp| ramp.at(now));
        for track in &mut self.store.tracks[self.layer.tracks] {
            track.weight.retarget(0.0, now, fade);
        }
        for frozen in &mut self.store.frozen[self.layer.frozen] {
            frozen.weight.retarget(0.0, now, fade);
        }
        // A state that is left as soon as it is entered never showed.
        if shown < 1e-6 {
            return self.store.strands.release(&mut old.voice.strands);
        }
        let weight = Ramp::new(shown, 0.0, now, fade);
        let track = Track { voice: old.voice, weight, leaving: true, ..Track::default() };
        self.store.tracks.push(&mut self.layer.tracks, track);
    }

    /// Bakes what `old` shows, or given the time that it has to die away, its difference from now.
    fn bake(&mut self, old: &Layer, inertia: Option<Flicks>) -> (Run<f32>, Run<Partial>) {
        let mut baked = std::mem::take(&mut self.sink.workspace.baked);
        let mut partials = std::mem::take(&mut self.sink.workspace.partials);
        let (target, shown) = (self.view(), LayerView { layer: old, ..self.view() });
        baked.clear();
        match (self.repertoire.layout(), inertia) {
            (None, _) => {}
            (Some(layout), None) => {
                baked.resize(pose::frozen_len(layout), 0.0);
                shown.with_plan(0, |plan| pose::freeze(layout, plan, &mut baked));
            }
            (Some(layout), Some(duration)) => {
                baked.resize(pose::inertia_len(layout), 0.0);
                let looks =
                    [(shown, 0), (shown, -VELOCITY_STEP), (target, 0), (target, -VELOCITY_STEP)];
                let sources = looks.map(|(view, earlier)| view.sources(earlier));
                let [a, b, c, d] =
                    [0, 1, 2, 3].map(|at| looks[at].0.plan(&sources[at], looks[at].1));
                let [step, duration] =
                    [VELOCITY_STEP, duration].map(|it| time::to_seconds(it) as f32);
                pose::capture_inertia(layout, [&a, &c], [&b, &d], duration / step, &mut baked);
            }
        }
        partials.clear();
        let properties = 0..self.repertoire.properties.len();
        partials.extend(properties.map(|index| match inertia {
            Some(_) => shown.property(index),
            None => shown.property_without_inertia(index),
        }));
        let runs = (self.store.baked.insert(&baked), self.store.partials.insert(&partials));
        (self.sink.workspace.baked, self.sink.workspace.partials) = (baked, partials);
        runs
    }

    /// Lets go of all that has faded out.
    #[inline]
    pub(super) fn drop_faded(&mut self) {
        let now = self.now;
        for index in (0..self.layer.tracks.len()).rev() {
            let track = &self.store.tracks[self.layer.tracks][index];
            if track.leaving && track.weight.end() <= now {
                self.store.release_track(self.layer, index);
            }
        }
        if self.view().frozen().is_some_and(|frozen| frozen.weight.end() <= now) {
            self.store.release_frozen(self.layer);
        }
        if self.view().inertia().is_some_and(|inertia| inertia.progress.end() <= now) {
            self.store.release_inertia(self.layer);
        }
    }
}
