//! From the saved form to an animator, whose controller may have been edited since.
//!
//! With the same controller the result is exact. Otherwise all that still has its name is kept,
//! and what had begun and is now gone reports its end.

use std::collections::BTreeMap;

use crate::{
    Name,
    animator::{
        Animator, AnimatorId, Live, Reset, ResetKind,
        life::parameters::{number_word, split_word},
        records::SavedParameter,
        sections::{SavedAnimator, SavedOutfit},
        wire::Convert,
    },
    program::{Facing, Parameter, ParameterKind},
    sprite::{Hitbox, LayerOverride, Look},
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

impl SavedAnimator {
    /// The part of the record that needs no controller. [`Live::restore`] does the rest.
    pub fn record(&self) -> Animator {
        let &Self {
            user_data,
            clock,
            hit_stop,
            just_stopped,
            time_scale,
            carry,
            paused,
            frame_events,
            ..
        } = self;
        Animator {
            user_data,
            clock,
            hit_stop,
            just_stopped,
            time_scale,
            carry,
            paused,
            frame_events,
            ..Animator::default()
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
        } else if saved.facing != self.animator.facing && saved.facing != 0 {
            job.report(ResetKind::Facing, Name::NONE, Name::NONE);
        }
        let sources = self.match_layers(saved);
        for (name, value) in &saved.parameters {
            let parameter = self.repertoire.program.parameters.iter().find(|it| it.name == name.0);
            if !parameter.is_some_and(|it| self.restore_parameter(it, value, &sources)) {
                job.report(ResetKind::Parameter, Name::NONE, name.0);
            }
        }
        let picks = BTreeMap::from_iter(saved.picks.iter().copied());
        for (word, pick) in self.words.iter_mut().rev().zip(&self.repertoire.program.picks) {
            *word = picks.get(pick).copied().unwrap_or(*word);
        }
        if let Some(saved) = &saved.replica {
            self.store.replicas.get_or_insert(&mut self.animator.replica, saved.convert());
        }
        for (index, layer) in saved.layers.iter().enumerate() {
            if !sources.contains(&Some(index)) {
                job.report(ResetKind::Layer, layer.name.0, layer.name.0);
                self.driver(0).end_lost_layer(layer);
            }
        }
        for (index, source) in sources.into_iter().enumerate() {
            let mut driver = self.driver(index);
            match source {
                Some(source) => driver.restore(&saved.layers[source], job),
                None => driver.restart(&[]),
            }
            driver.layer.next = driver.view().next_instant();
        }
        saved.posing.iter().for_each(|posing| self.restore_posing(posing, job));
        saved.outfit.iter().for_each(|outfit| self.restore_outfit(outfit, job));
        saved.place.iter().for_each(|place| self.restore_place(place));
        let boxes: Vec<Hitbox> = saved.fleeting_boxes.convert();
        self.store.keep_fleeting(self.animator.id, &boxes);
        if let Some(saved) = &saved.root_motion {
            *self.root_motion() = saved.convert();
        }
        self.sense();
        self.animator.stirred = saved.stirred || job.edited || !saved.started;
        self.show_properties();
    }

    fn restore_outfit(&mut self, saved: &SavedOutfit, job: &mut Restoration<'_>) {
        let &SavedOutfit { flips, tint, depth, angle, fill, .. } = saved;
        let look = Look {
            flips,
            tint,
            angle,
            flashing: saved.flash.convert(),
            squashing: saved.squash.convert(),
            fill,
            // One that the document has lost draws the art's own colours, until it is back.
            palette: saved.palette.map(|name| name.0),
        };
        *self.look() = look.delayed(self.animator.synced, self.animator.clock);
        self.store.set_depth(self.animator.id.place(), depth + 0.0);
        for layer in &saved.layers {
            let (view, LayerOverride { name, style, mut equipment }) =
                (self.view(), layer.convert());
            let is_slot = view.check_slot(name).is_ok();
            let exists = |worn: Name| view.scene().equipment().any(|it| it.name == worn);
            if let Some(lost) =
                equipment.filter(|&worn| !(worn.is_none() || is_slot && exists(worn)))
            {
                job.report(ResetKind::Equipment, name, lost);
                equipment = Some(Name::NONE);
            }
            // A style is kept even with no layer of its name, which a swap of clips may bring back.
            if let Ok(layer) = self.override_layer(name) {
                *layer = LayerOverride { name, style, equipment: equipment.filter(|_| is_slot) };
            }
        }
    }

    /// For each layer, the saved one of its name. The base layer may have been renamed.
    fn match_layers(&self, saved: &SavedAnimator) -> Vec<Option<usize>> {
        let named = |name| saved.layers.iter().position(|layer| layer.name.0 == name);
        let mut sources = Vec::from_iter(self.repertoire.layers().map(|it| named(it.name)));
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
        let words = &mut self.words[parameter.range(self.repertoire.program.layers.len())];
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
