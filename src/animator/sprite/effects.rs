//! Starts and ends game feel. An effect starts at the instant of its cause, within the step.

use crate::{
    Flicks,
    animator::{Event, EventKind, Live},
    program::{Effect, Flash, Occasion, Squash},
    sprite::{Flashing, Squashing},
    time,
};

impl Live<'_> {
    pub fn flash(&mut self, flash: &Flash) {
        self.look().flashing = Some(Flashing::new(flash, self.animator.synced));
    }

    pub fn squash(&mut self, squash: &Squash) {
        self.look().squashing = Some(Squashing::new(squash, self.animator.clock));
    }

    /// Hit-stops do not add up: the one that ends last counts.
    pub fn hit_stop(&mut self, duration: Flicks) {
        if self.sink.workspace.unstoppable {
            return;
        }
        let duration = time::to_ticks(duration, self.repertoire.tick);
        self.animator.just_stopped |=
            self.animator.hit_stop == 0 && duration > 0 && self.trauma.is_some();
        self.animator.hit_stop = self.animator.hit_stop.max(duration);
    }

    /// Starts the document's effects for the events written since this was last called.
    #[inline(always)]
    pub fn start_effects(&mut self) {
        if !self.repertoire.program.sprites.effects.is_empty() {
            self.feel_events();
        }
    }

    fn feel_events(&mut self) {
        let effects = &self.repertoire.program.sprites.effects;
        while let Some(&event) = self.sink.written().get(self.sink.felt) {
            self.sink.felt += 1;
            for effect in effects.iter().filter(|effect| sets_off(&event, effect)) {
                self.start_effect(effect);
            }
        }
    }

    fn start_effect(&mut self, effect: &Effect) {
        effect.flash.iter().for_each(|flash| self.flash(flash));
        effect.squash.iter().for_each(|squash| self.squash(squash));
        self.hit_stop(effect.hit_stop);
        let blow = (self.animator.synced, effect.shake);
        match &mut self.trauma {
            _ if effect.shake == 0.0 => {}
            Some(trauma) => trauma.add(blow),
            None => self.sink.workspace.blows.push(blow),
        }
    }

    /// Drops the effects that are over, and gives whether any is left to show in the next update.
    #[inline]
    pub fn pass_effects(&mut self) -> bool {
        let Some(outfit) = self.store.outfits.get_mut(self.animator.outfit) else {
            return false;
        };
        let look = &mut outfit.look;
        self.sink.changed |= look.flashing.is_some() || look.squashing.is_some();
        look.flashing.take_if(|flash| flash.end <= self.animator.synced);
        look.squashing.take_if(|squash| squash.end <= self.animator.clock);
        let goes_on = look.flashing.is_some() || look.squashing.is_some();
        self.store.shed_if_plain(&mut self.animator.outfit);
        goes_on
    }
}

fn sets_off(event: &Event, effect: &Effect) -> bool {
    let kind = match effect.occasion {
        Occasion::State => EventKind::Enter,
        Occasion::Event => EventKind::Event,
        Occasion::Window => EventKind::Begin,
    };
    (event.kind, event.name) == (kind, effect.name)
        && effect.value.is_none_or(|it| it == event.value)
}
