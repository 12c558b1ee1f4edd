//! Layers, with their states, transitions and motions.

use super::{Validator, check_time, require};
use crate::{
    Result, limits,
    program::{
        Choice, ClipId, Layer, Mixer, Motion, NO_CLIP, State, StateId, Transition, check_range,
    },
    time::UNIT_SPEED,
};

impl Validator<'_> {
    pub(super) fn layers(&self) -> Result<()> {
        let layers = &self.program.layers;
        require!(!layers.is_empty(), "there is no layer");
        require!(self.program.picks.len() <= limits::PARAMETERS, "too many picks are kept");
        self.distinct("layers", limits::LAYERS, layers.iter().map(|layer| layer.name))?;
        layers.iter().try_for_each(|layer| {
            self.layer(layer).map_err(|error| error.within(format_args!("layer `{}`", layer.name)))
        })
    }

    fn layer(&self, layer: &Layer) -> Result<()> {
        check_range("its weight", layer.weight, 1.0)?;
        layer.driven_weight.iter().try_for_each(|weight| self.number(weight))?;
        if let Some(mask) = &layer.mask {
            require!(mask.fits(self.layout()?), "its mask does not fit the skeleton");
        }
        if let Some(reference) = layer.additive {
            require!(reference.clip.is_none_or(|it| self.has_clip(it)), "its reference is no clip");
            check_time("its reference's time", reference.time)?;
        }
        self.distinct("states", limits::STATES, layer.states.iter().map(|state| state.name))?;
        require!(
            layer.states.is_empty() || has_state(layer, layer.initial),
            "it starts in no state"
        );
        // The machines round the last state. Each comes just before all that it holds.
        let mut open = Vec::new();
        for (id, state) in (0..).zip(&layer.states) {
            while open.pop_if(|last| Some(*last) != state.parent).is_some() {}
            let is_held = open.last() == state.parent.as_ref() && open.len() < limits::NESTING;
            require!(is_held, "state `{}` is not within its machine", state.name);
            open.extend((!state.entries.is_empty()).then_some(id));
        }
        for (id, state) in (0..).zip(&layer.states) {
            let place = |error: crate::Error| error.within(format_args!("state `{}`", state.name));
            self.state(layer, id, state).map_err(place)?;
        }
        layer.transitions.iter().try_for_each(|transition| self.transition(layer, transition))
    }

    pub(super) fn has_clip(&self, clip: ClipId) -> bool {
        (clip as usize) < self.program.clips.len()
    }

    fn state(&self, layer: &Layer, id: StateId, state: &State) -> Result<()> {
        for (when, to) in &state.entries {
            let parent = |&id: &StateId| layer.states.get(usize::from(id))?.parent;
            let is_within = std::iter::successors(parent(to), parent).any(|above| above == id);
            require!(is_within, "it enters a state that it does not hold");
            when.iter().try_for_each(|when| self.condition(when))?;
        }
        let has_way_in = state.entries.last().is_none_or(|(when, _)| when.is_none());
        require!(has_way_in, "its last entry has a condition");
        self.motion(&state.motion, 0)?;
        let fits = !state.motion.blends() || state.motion.leaf_count() <= limits::CLIPS_PER_BLEND;
        require!(fits, "it blends too many clips");
        self.number(&state.speed)?;
        state.duration.iter().try_for_each(|duration| self.number(duration))?;
        if let Some((to, fade)) = state.then {
            require!(has_state(layer, to), "its `then` leads to no state");
            check_time("a fade", fade.duration)?;
        }
        let known = state.transitions.iter().all(|&it| (it as usize) < layer.transitions.len());
        require!(known, "it tries a transition that does not exist");
        Ok(())
    }

    fn transition(&self, layer: &Layer, transition: &Transition) -> Result<()> {
        require!(has_state(layer, transition.to), "a transition leads to no state");
        transition.when.iter().try_for_each(|when| self.condition(when))?;
        check_time("a fade", transition.fade.duration)?;
        check_time("`after`", transition.after)?;
        check_time("`start_time`", transition.start_time)?;
        check_range("`start_fraction`", transition.start_fraction, 1.0)?;
        let most = i64::from(limits::REPEAT) * i64::from(UNIT_SPEED);
        require!((0..=most).contains(&transition.after_plays), "`after_plays` is out of range");
        let is_machine = |&id: &StateId| {
            layer.states.get(usize::from(id)).is_some_and(|it| !it.entries.is_empty())
        };
        require!(transition.timed_machines.iter().all(is_machine), "`after` times no machine");
        Ok(())
    }

    fn motion(&self, motion: &Motion, depth: usize) -> Result<()> {
        require!(depth <= limits::NESTING, "its blends are nested too deep");
        let (mixer, points) = match motion {
            Motion::Mix(mixer, points) => (mixer, points),
            Motion::Match(matcher) => {
                require!(depth == 0, "a blend or a pick holds a `match`");
                return self.matcher(matcher);
            }
            Motion::Clip(clip) => {
                require!(*clip == NO_CLIP || self.has_clip(*clip), "there is no clip {clip}");
                return Ok(());
            }
            Motion::Facing(facings) => {
                let is_whole = facings.len() == 8 && facings.iter().all(|it| self.has_clip(it.0));
                require!(is_whole, "it lacks a clip for each facing");
                return Ok(());
            }
        };
        let (inputs, is_matched): (&[_], _) = match &**mixer {
            Mixer::Pick { by, at } | Mixer::Kept { choice: Choice::Nearest { by, at }, .. } => {
                (by, at.len() == points.len() && at.as_flattened().iter().all(|it| it.is_finite()))
            }
            Mixer::Blend { by, space, .. } => (by, space.is_sound(points.len())),
            Mixer::Direct(weights) | Mixer::Kept { choice: Choice::Random(weights), .. } => {
                (weights, weights.len() == points.len())
            }
        };
        if let Mixer::Kept { pick, .. } = **mixer {
            let is_kept =
                (pick as usize) < self.program.picks.len() && points.len() <= limits::CLIPS;
            require!(is_kept, "a pick has nowhere to keep its choice");
        }
        let are_sane =
            points.iter().all(|it| (limits::SLOWEST_POINT..=limits::SPEED).contains(&it.speed));
        require!(are_sane, "a point's speed is out of range");
        require!(is_matched && !points.is_empty(), "a blend or a pick does not match its points");
        inputs.iter().try_for_each(|input| self.number(input))?;
        points.iter().try_for_each(|point| self.motion(&point.motion, depth + 1))
    }
}

fn has_state(layer: &Layer, state: StateId) -> bool {
    usize::from(state) < layer.states.len()
}
