//! From the saved form to an animator, whose controller may have been edited since.
//!
//! With the same controller the result is exact. Otherwise all that still has its name is kept,
//! and what had begun and is now gone reports its end.

use super::{
    Reset, ResetKind, SavedAnimator, SavedBake, SavedLayer, SavedParameter, SavedTrack, Setting,
    Text, capture::pose_layout,
};
use crate::{
    AnimatorId, Name,
    animator::{
        Adjustment, AdjustmentKind, Animator, Driver, EventKind, Live, NO_STATE, Run,
        fade::{Frozen, Inertia},
        parameters::{number_word, split_word},
        properties::Partial,
        record::Track,
    },
    asset::Layout,
    limits, pose,
    program::{Facing, Parameter, ParameterKind, Property, StateId},
};

/// One animator's restoring.
pub(crate) struct Restoration<'a> {
    pub animator: AnimatorId,
    /// Whether the controller or the clips may differ from those that were saved.
    pub edited: bool,
    pub resets: &'a mut Vec<Reset>,
}

impl Restoration<'_> {
    pub fn report(&mut self, kind: ResetKind, layer: Name, name: Name) {
        self.resets.push(Reset { animator: self.animator, kind, layer, name });
    }
}

impl<T> Setting<T> {
    fn or(self, default: T) -> T {
        if self.is_default { default } else { self.value }
    }
}

impl SavedAnimator {
    /// The part of the record that needs no controller. [`Live::restore`] does the rest.
    pub fn record(&self) -> Animator {
        let &Self {
            user_data,
            clock,
            hit_stop,
            time_scale,
            carry,
            facing,
            paused,
            frame_events,
            ..
        } = self;
        let rest = Animator::default();
        Animator {
            user_data,
            clock,
            hit_stop,
            time_scale,
            carry,
            facing,
            paused,
            frame_events,
            ..rest
        }
    }
}

impl Live<'_> {
    /// Fills in a newly allocated animator from a valid saved one.
    pub fn restore(&mut self, saved: &SavedAnimator, job: &mut Restoration<'_>) {
        self.animator.started = false;
        self.initialize();
        self.animator.started = saved.started;
        let turning = self.repertoire.program.sprites.turning.as_ref();
        if turning.is_some_and(|turning| turning.allows(Facing::from_index(saved.facing))) {
            self.animator.facing = saved.facing;
        }
        let sources = self.match_layers(saved);
        for (name, value) in &saved.parameters {
            let parameter = self.repertoire.program.parameters.iter().find(|it| it.name == name.0);
            if !parameter.is_some_and(|it| self.restore_parameter(it, value, &sources)) {
                job.report(ResetKind::Parameter, Name::NONE, name.0);
            }
        }
        for (index, layer) in saved.layers.iter().enumerate() {
            if !sources.contains(&Some(index)) {
                job.report(ResetKind::Layer, layer.name.0, layer.name.0);
                self.driver(0).end_lost_layer(layer, saved.started);
            }
        }
        for (index, source) in sources.into_iter().enumerate() {
            let mut driver = self.driver(index);
            match source {
                Some(source) => driver.restore(&saved.layers[source], saved.started, job),
                None => driver.start_again(&[]),
            }
            driver.layer.next = driver.view().next_instant();
        }
        self.restore_adjustments(saved, job);
        saved.outfit.iter().for_each(|outfit| outfit.restore(self, job));
        let root_motion = self.store.root_motion[self.animator.root_motion].iter_mut();
        root_motion.zip(saved.root_motion).for_each(|(motion, saved)| *motion = saved);
        self.animator.stirred = saved.stirred || job.edited || !saved.started;
        self.show_properties();
    }

    fn restore_adjustments(&mut self, saved: &SavedAnimator, job: &mut Restoration<'_>) {
        let (mut kept, mut overrides) = (Vec::new(), 0);
        for &(Text(subject), kind) in &saved.adjustments {
            let request = Adjustment { subject, kind };
            let is_override = matches!(kind, AdjustmentKind::Joint(_));
            overrides += usize::from(is_override);
            match request.checked(self.repertoire) {
                // Its own numbers are kept, since tidying them again could change their last bit.
                Ok(checked) if !is_override || overrides <= limits::OVERRIDES => {
                    kept.push(Adjustment { kind, ..checked });
                }
                _ => job.report(ResetKind::Adjustment, Name::NONE, subject),
            }
        }
        kept.sort_by_key(|request| request.rank(self.repertoire.layout()));
        kept.dedup_by_key(|request| request.rank(None));
        self.animator.adjustments = self.store.adjustments.insert(&kept);
    }

    /// For each layer, the saved one of its name. The base layer may have been renamed.
    fn match_layers(&self, saved: &SavedAnimator) -> Vec<Option<usize>> {
        let named = |name| saved.layers.iter().position(|layer| layer.name.0 == name);
        let mut sources =
            Vec::from_iter(self.repertoire.program.layers.iter().map(|it| named(it.name)));
        if !sources.contains(&Some(0)) {
            sources[0].get_or_insert(0);
        }
        sources
    }

    /// Gives whether the value is of the parameter's type.
    fn restore_parameter(
        &mut self,
        parameter: &Parameter,
        saved: &SavedParameter,
        sources: &[Option<usize>],
    ) -> bool {
        let words = &mut self.words[parameter.range(sources.len())];
        let damped = parameter.damp > 0.0;
        let number =
            |[value, target]: [f32; 2]| number_word(if damped { value } else { target }, target);
        match (parameter.kind, saved) {
            (ParameterKind::Number, SavedParameter::Number(x)) => words[0] = number(*x),
            (ParameterKind::Vec2, SavedParameter::Vec2(xy)) => {
                words.copy_from_slice(&xy.map(number))
            }
            (ParameterKind::Bool, SavedParameter::Bool(on)) => words[0] = u64::from(*on),
            (ParameterKind::String, SavedParameter::String(text)) => words[0] = text.0.0,
            (ParameterKind::Trigger, SavedParameter::Trigger(expiries)) => {
                for (word, source) in words.iter_mut().zip(sources) {
                    *word =
                        source.and_then(|it| expiries.get(it)).map_or(0, |&expiry| expiry as u64);
                }
            }
            _ => return false,
        }
        let mut numbers = words.iter().map(|&word| split_word(word));
        self.animator.damping |= damped && numbers.any(|(value, target)| value != target);
        true
    }
}

impl Driver<'_, '_> {
    fn restore(&mut self, saved: &SavedLayer, started: bool, job: &mut Restoration<'_>) {
        self.speak_for(saved, started);
        self.sink.layer = self.spec.name;
        let layer = &mut *self.layer;
        (layer.weight, layer.driven_weight) =
            (saved.weight.or(self.spec.weight), saved.driven_weight);
        (layer.enabled, layer.placed) = (saved.enabled.or(self.spec.enabled), saved.placed);

        let name = saved.states.first().map(|name| name.0);
        let is_machine =
            |&state: &StateId| !self.spec.states[usize::from(state)].entries.is_empty();
        let state = name.and_then(|name| self.state_named(name)).filter(|it| !is_machine(it));
        if let Some(state) = state {
            self.reset_to(state);
            self.restore_state_voice(&saved.voice, job);
            self.report_move(&saved.states);
            self.layer.entered = saved.entered;
            self.layer.destination = self.state_named(saved.destination.0).unwrap_or(NO_STATE);
        } else {
            name.into_iter().for_each(|name| job.report(ResetKind::State, self.spec.name, name));
            self.end_lost_head(&saved.voice.head);
            self.start_again(&saved.states);
        }
        self.layer.previous = self.state_named(saved.previous.0).unwrap_or(NO_STATE);

        let same_kind = saved.states.is_empty() == self.spec.states.is_empty();
        for track in &saved.tracks {
            if !(same_kind && self.restore_track(track)) {
                let kind = if track.leaving { ResetKind::Fade } else { ResetKind::Clip };
                job.report(kind, self.spec.name, track.voice.head.clip.0);
                self.end_lost_track(track);
            }
        }
        if !self.restore_bakes(saved) {
            job.report(ResetKind::Fade, self.spec.name, Name::NONE);
        }
        if !self.layer.enabled {
            self.close_windows();
        }
    }

    fn state_named(&self, name: Name) -> Option<StateId> {
        self.spec.states.iter().position(|state| state.name == name).map(|id| id as StateId)
    }

    /// Makes the events that follow those of a saved layer.
    fn speak_for(&mut self, saved: &SavedLayer, started: bool) {
        self.sink.layer = saved.name.0;
        self.sink.state = saved.states.first().map_or(Name::NONE, |state| state.0);
        self.sink.muted = !started || !saved.enabled.value;
    }

    /// Goes to the state that the layer starts in, given the parameters as they are now.
    fn start_again(&mut self, left: &[Text]) {
        if !self.spec.states.is_empty() {
            self.reset_to(self.view().resolve(self.spec.initial));
        }
        self.layer.placed = false;
        self.report_move(left);
    }

    /// Reports leaving the states and machines that it was in and is not, and entering the others.
    fn report_move(&mut self, before: &[Text]) {
        let after = self.view().state_path();
        let shared =
            before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
        let innermost = |path: &[Text]| path.first().map_or(Name::NONE, |state| state.0);
        self.sink.state = innermost(before);
        before[..before.len() - shared].iter().for_each(|it| self.sink.emit(EventKind::Exit, it.0));
        self.sink.state = innermost(&after);
        after.iter().rev().skip(shared).for_each(|it| self.sink.emit(EventKind::Enter, it.0));
    }

    fn end_lost_layer(&mut self, saved: &SavedLayer, started: bool) {
        self.speak_for(saved, started);
        self.end_lost_head(&saved.voice.head);
        saved.tracks.iter().for_each(|track| self.end_lost_track(track));
        saved.states.iter().for_each(|state| self.sink.emit(EventKind::Exit, state.0));
    }

    fn end_lost_track(&mut self, saved: &SavedTrack) {
        self.end_lost_head(&saved.voice.head);
        if !saved.leaving && !saved.stopped && !saved.voice.head.finished {
            // A host may be waiting for this, even on a layer that is off.
            let muted = std::mem::take(&mut self.sink.muted);
            self.sink.emit(EventKind::Interrupted, saved.voice.head.clip.0);
            self.sink.muted = muted;
        }
    }

    /// Gives whether the track has its clips, and a place on the layer.
    fn restore_track(&mut self, saved: &SavedTrack) -> bool {
        let &SavedTrack { weight, leaving, additive, paused, stopped, remove_at_end, .. } = saved;
        let is_direct = self.layer.state == NO_STATE;
        let fits = if is_direct { saved.voice.strands.is_empty() } else { leaving };
        // A state may play nothing, and then fades out as nothing.
        let plays = !is_direct
            || self
                .clip_named(saved.voice.head.clip)
                .is_some_and(|it| self.repertoire.existing_clip(it).is_some());
        let voice =
            (fits && plays).then(|| self.restore_voice(&saved.voice, saved.voice.head.looping));
        let Some(voice) = voice.flatten() else { return false };
        let track = Track { voice, weight, leaving, additive, paused, stopped, remove_at_end };
        self.store.tracks.push(&mut self.layer.tracks, track);
        true
    }

    /// Gives whether the skeleton still suits all that was baked.
    fn restore_bakes(&mut self, saved: &SavedLayer) -> bool {
        let mut baked =
            |bake: &Option<SavedBake>, length| self.restore_bake(bake.as_ref()?, length);
        let (frozen, inertia) =
            (baked(&saved.frozen, pose::frozen_len), baked(&saved.inertia, pose::inertia_len));
        if let Some(((pose, properties), bake)) = frozen.zip(saved.frozen.as_ref()) {
            self.layer.frozen =
                self.store.frozen.insert(&[Frozen { weight: bake.ramp, pose, properties }]);
        }
        if let Some(((pose, properties), bake)) = inertia.zip(saved.inertia.as_ref()) {
            self.layer.inertia =
                self.store.inertia.insert(&[Inertia { progress: bake.ramp, pose, properties }]);
        }
        (frozen.is_some(), inertia.is_some()) == (saved.frozen.is_some(), saved.inertia.is_some())
    }

    fn restore_bake(
        &mut self,
        saved: &SavedBake,
        length: fn(&Layout) -> usize,
    ) -> Option<(Run<f32>, Run<Partial>)> {
        let repertoire = self.repertoire;
        let fits = saved.layout == pose_layout(repertoire)
            && saved.pose.len() == repertoire.layout().map_or(0, length);
        if !fits || !repertoire.continuous || self.layer.state == NO_STATE {
            return None;
        }
        let partial = |property: &Property| {
            let found =
                saved.properties.iter().find(|it| (it.0.0, it.1) == (property.path, property.kind));
            found.map(|&(.., partial)| partial).unwrap_or_default()
        };
        let partials = Vec::from_iter(repertoire.properties.iter().map(partial));
        Some((self.store.baked.insert(&saved.pose), self.store.partials.insert(&partials)))
    }
}
