//! `[[effects]]`: game feel that states, events and windows set off.

use std::collections::BTreeSet;

use super::{Compiler, place_of};
use crate::{
    Name,
    compile::{
        document,
        reader::{At, Short},
    },
    error::unknown,
    limits,
    program::{Effect, Flash, Occasion, Squash, check_range},
};

/// The names that can set an effect off.
struct Known {
    states: BTreeSet<Name>,
    events: BTreeSet<Name>,
    windows: BTreeSet<Name>,
}

impl Compiler<'_> {
    /// Runs after the layers.
    pub(super) fn effects(&mut self) {
        let clips = || self.program.clips.iter().map(|playable| &playable.clip);
        let known = Known {
            states: self
                .program
                .layers
                .iter()
                .flat_map(|it| &it.states)
                .map(|it| it.name)
                .collect(),
            events: clips().flat_map(|clip| &clip.events).map(|event| event.name).collect(),
            windows: clips().flat_map(|clip| &clip.windows).map(|window| window.name).collect(),
        };
        for table in &self.document.effects {
            self.effect(table, &known);
            let count = self.program.sprites.effects.len();
            if self.report.limit(table.place, count, limits::EFFECTS, "effects").is_none() {
                break;
            }
        }
    }

    fn effect(&mut self, table: &At<document::Effect>, known: &Known) -> Option<()> {
        let document::Effect { state, event, window, .. } = &table.value;
        self.at_most_one(&[
            ("state", place_of(state)),
            ("event", place_of(event)),
            ("window", place_of(window)),
        ])?;
        let (occasion, names) = match (state, event, window) {
            (Some(names), ..) => (Occasion::State, names),
            (_, Some(names), _) => (Occasion::Event, names),
            (.., Some(names)) => (Occasion::Window, names),
            _ => {
                self.report
                    .incomplete(table.place, "an effect needs a `state`, an `event` or a `window`");
                return None;
            }
        };
        if occasion != Occasion::Event {
            self.refuse(&[("value", place_of(&table.value.value))], "applies only to an `event`");
        }
        let effect = Effect {
            occasion,
            name: Name::NONE,
            value: table
                .value
                .value
                .as_ref()
                .and_then(|value| self.value(value, None, value.place)),
            flash: table.flash.as_ref().and_then(|flash| self.flash(flash)),
            squash: table.squash.as_ref().and_then(|squash| self.squash(squash)),
            hit_stop: table
                .hit_stop
                .and_then(|seconds| self.ticked("hit_stop", &seconds))
                .unwrap_or(0),
            shake: table.shake.map_or(0.0, |At { value, place }| {
                self.report.accept(place, check_range("`shake`", value, 1.0));
                value
            }),
        };
        for name in names.iter() {
            match occasion {
                Occasion::State => self.require_known(name, "state", &known.states),
                Occasion::Window => self.require_known(name, "window", &known.windows),
                // An artist may take an event out of the art, and a host may add a clip that has it.
                Occasion::Event
                    if !known.events.contains(&Name::new(name)) && !self.lacks_source =>
                {
                    let events = known.events.iter().map(Name::to_string);
                    self.report.warn(name.place, unknown("event", &name.value, events));
                }
                Occasion::Event => {}
            }
            self.program.sprites.effects.push(Effect { name: Name::new(name), ..effect });
        }
        Some(())
    }

    fn effect_seconds(&mut self, given: Option<At<document::Time>>, usual: f64) -> Option<f64> {
        given.map_or(Some(usual), |it| self.seconds("duration", &it).map(crate::time::to_seconds))
    }

    fn flash(&mut self, given: &At<Short<document::Time, document::Flash>>) -> Option<Flash> {
        let usual = Flash::default();
        let flash = match &given.value {
            &Short::Plain(value) => {
                let duration =
                    self.effect_seconds(Some(At { value, place: given.place }), usual.duration)?;
                Flash { duration, ..usual }
            }
            Short::Full(table) => {
                let [r, g, b, alpha] = self.color(table.color.as_ref());
                Flash {
                    color: [r, g, b, table.amount.unwrap_or(1.0) * alpha],
                    duration: self.effect_seconds(table.duration, usual.duration)?,
                    flicker: table.flicker,
                }
            }
        };
        self.report.accept(given.place, flash.validate().map(|()| flash))
    }

    fn squash(&mut self, given: &At<Short<[f32; 2], document::Squash>>) -> Option<Squash> {
        let usual = Squash::default();
        let squash = match &given.value {
            &Short::Plain(scale) => Squash { scale, ..usual },
            Short::Full(table) => Squash::new(
                table.scale.unwrap_or(usual.scale),
                self.effect_seconds(table.duration, usual.duration)?,
            ),
        };
        self.report.accept(given.place, squash.validate().map(|()| squash))
    }
}
