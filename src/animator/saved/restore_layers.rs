//! Restores a layer, which may have lost its state, its clips, or its whole machine.

use crate::{
    Flicks, Name,
    animator::{
        Driver, Driving, EventKind, Leaving, MachineDriver, ResetKind, Restoration, Steering, Text,
        sections::{SavedLayer, SavedLeaving, SavedMachine},
        wire::Convert,
    },
    program::{Fade, StateId},
};

impl Driver<'_, '_> {
    pub(super) fn restore(&mut self, saved: &SavedLayer, job: &mut Restoration<'_>) {
        self.speak_for(saved);
        self.sink.layer = self.spec.name;
        let layer = &mut *self.layer;
        layer.weight = saved.weight.unwrap_or(self.spec.weight);
        layer.enabled = saved.enabled.unwrap_or(self.spec.enabled);
        (layer.driven_weight, layer.rising) = (saved.driven_weight, saved.rising);

        let is_kept = match (self.role(), &saved.machine) {
            (Driving::Machine(mut machine), Some(saved)) => machine.restore(saved, job),
            (Driving::Player(mut player), None) => {
                player.restore(saved, job);
                true
            }
            _ => false,
        };
        if !is_kept {
            saved.tracks.iter().for_each(|track| self.lose_track(track, job));
            self.end_lost_queue(saved);
            let left = saved.machine.as_ref().map_or(&[][..], |machine| &machine.states);
            if let Some(machine) = &saved.machine {
                job.report(ResetKind::State, self.spec.name, machine.states[0].0.0);
                self.end_lost_head(&machine.voice.head);
            }
            self.restart(left);
        }
        if let (Driving::Machine(mut machine), Some(saved)) = (self.role(), &saved.machine) {
            machine.restore_past(saved, job);
        }
        if let (Driving::Machine(mut machine), Some((due, spin))) =
            (self.role(), saved.steering.filter(|_| is_kept))
        {
            machine.set_steering(Steering { due, spin });
        }
        if self.layer.is_silent() {
            self.close_windows();
        }
    }

    /// Goes to the state that the layer starts in, given the parameters as they are now.
    pub(super) fn restart(&mut self, left: &[(Text, Flicks)]) {
        match self.role() {
            Driving::Machine(mut machine) => {
                machine.start_again();
                machine.report_move(left);
            }
            Driving::Player(player) => {
                left.iter().for_each(|it| player.sink.emit(EventKind::Exit, it.0.0))
            }
        }
    }

    pub(super) fn end_lost_layer(&mut self, saved: &SavedLayer) {
        self.speak_for(saved);
        saved.tracks.iter().for_each(|track| self.end_lost_track(track));
        self.end_lost_queue(saved);
        if let Some(machine) = &saved.machine {
            self.end_lost_head(&machine.voice.head);
            machine.states.iter().for_each(|state| self.sink.emit(EventKind::Exit, state.0.0));
        }
    }

    /// Makes the events that follow those of a saved layer.
    fn speak_for(&mut self, saved: &SavedLayer) {
        self.sink.layer = saved.name.0;
        self.sink.state = saved.machine.as_ref().map_or(Name::NONE, |it| it.states[0].0.0);
        self.sink.muted = !self.started || saved.silent;
    }
}

impl MachineDriver<'_, '_> {
    /// Gives whether its state is still there.
    fn restore(&mut self, saved: &SavedMachine, job: &mut Restoration<'_>) -> bool {
        let (Text(name), entered) = saved.states[0];
        let is_state = |&state: &StateId| self.spec.states[usize::from(state)].entries.is_empty();
        let Some(state) = self.view().state_named(name).filter(is_state) else { return false };
        self.reset_to(state);
        self.restore_state_voice(&saved.voice, job);
        self.report_move(&saved.states);
        (self.layer.entered, self.layer.arrival) = (entered, saved.arrival.convert());
        self.layer.settled = saved.settled && !job.edited;
        let outer = Vec::from_iter(
            self.view().outwards(state).skip(1).map(|it| self.view().state_name(it)),
        );
        for (time, name) in
            self.store.times[self.layer.outer_entered].iter_mut().zip(outer.iter().rev())
        {
            *time = saved.states.iter().find(|it| it.0.0 == *name).map_or(entered, |it| it.1);
        }
        true
    }

    /// Restores where it came from and is going, and what is fading out.
    fn restore_past(&mut self, saved: &SavedMachine, job: &mut Restoration<'_>) {
        let (layer, Text(goal)) = (self.spec.name, saved.destination);
        self.layer.previous = self.view().state_named(saved.previous.0).into();
        let is_kept = self.view().state().name == saved.states[0].0.0;
        self.layer.destination = self.view().state_named(goal).filter(|_| is_kept).into();
        if !goal.is_none() && self.layer.destination.get().is_none() {
            job.report(ResetKind::Journey, layer, goal);
        }
        for &SavedLeaving { voice: ref saved, ref weight, gearing, halfway } in &saved.leaving {
            // A state may play nothing, and then fades out as nothing.
            match self.restore_voice(saved, saved.head.looping) {
                Some(voice) => {
                    let leaving = Leaving { voice, weight: weight.convert(), gearing, halfway };
                    self.store.leaving.push(&mut self.layer.leaving, leaving);
                }
                None => job.report(ResetKind::Fade, layer, saved.head.clip.0),
            }
        }
        if let Some((Text(state), duration)) = saved.forced {
            match self.view().state_named(state) {
                Some(state) => self.force(state, Fade { duration, ..Fade::default() }),
                None => job.report(ResetKind::Journey, layer, state),
            }
        }
        if !self.restore_residue(
            saved.frozen.as_deref(),
            saved.inertia.as_deref(),
            saved.pacing.convert(),
        ) {
            job.report(ResetKind::Fade, layer, Name::NONE);
        }
        if job.edited {
            self.refresh();
        }
    }

    /// Reports leaving the states and machines that it was in and is not, and entering the others.
    fn report_move(&mut self, before: &[(Text, Flicks)]) {
        let (view, before) = (self.view(), Vec::from_iter(before.iter().map(|it| it.0.0)));
        let after =
            Vec::from_iter(view.outwards(self.layer.state).map(|state| view.state_name(state)));
        let shared =
            before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
        self.sink.state = before.first().copied().unwrap_or_default();
        before[..before.len() - shared].iter().for_each(|&it| self.sink.emit(EventKind::Exit, it));
        self.sink.state = after[0];
        after.iter().rev().skip(shared).for_each(|&it| self.sink.emit(EventKind::Enter, it));
    }
}
