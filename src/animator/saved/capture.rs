//! From an animator to its saved form. Records are taken apart in full, so that a new field cannot
//! be left out by accident.

use crate::{
    Flicks, Name,
    animator::{
        Animator, Layer, LayerView, Leaving, Machine, MachineView, Residue, Text, View, Viewing,
        life::parameters::split_word,
        records::{SavedHead, SavedParameter, SavedStrand},
        saved::bounds::MOST_PLAYED,
        sections::{
            SavedAnimator, SavedLayer, SavedLeaving, SavedMachine, SavedOutfit, SavedVoice,
        },
        voice::{Voice, blend::Strand, playhead::Playhead},
        wire::Convert,
    },
    program::{Parameter, ParameterKind},
    sprite::Look,
};

impl View<'_> {
    pub fn save(&self) -> SavedAnimator {
        let Animator {
            user_data,
            clock,
            hit_stop,
            time_scale,
            carry,
            root_motion,
            facing,
            paused,
            frame_events,
            started,
            stirred,
            just_stopped,
            replica,
            // In the view.
            id: _,
            adjustments: _,
            repertoire: _,
            words: _,
            layers: _,
            outfit: _,
            place: _,
            // Worked out again on restoring.
            synced: _,
            properties: _,
            damping: _,
            changed: _,
        } = self.caught_up();
        let parameters = self.repertoire.program.parameters.iter();
        let picks = self.repertoire.program.picks.iter().copied();
        SavedAnimator {
            repertoire: 0,
            just_stopped,
            user_data,
            clock,
            hit_stop,
            time_scale,
            carry,
            facing,
            paused,
            frame_events,
            started,
            stirred,
            root_motion: self.store.root_motion.get(root_motion).map(Convert::convert),
            place: self.save_place(),
            replica: self.store.replicas.get(replica).map(Convert::convert),
            picks: picks.zip(self.words.iter().rev().copied()).collect(),
            parameters: parameters.map(|it| (Text(it.name), self.save_parameter(it))).collect(),
            layers: self.each_layer().map(|layer| layer.save()).collect(),
            posing: self.save_posing(),
            outfit: self.save_outfit(),
            fleeting_boxes: self.fleeting_boxes().map(Convert::convert).collect(),
        }
    }

    fn save_outfit(&self) -> Option<Box<SavedOutfit>> {
        let (look @ Look { flips, tint, angle, flashing, squashing, fill, palette }, layers) =
            (self.timeless_look(), self.scene().overrides);
        let depth = self.depth();
        (look != Look::PLAIN || depth != 0.0 || !layers.is_empty()).then(|| {
            let (flash, squash, layers) = (
                flashing.convert(),
                squashing.convert(),
                layers.iter().map(Convert::convert).collect(),
            );
            Box::new(SavedOutfit {
                flips,
                tint,
                depth,
                angle,
                flash,
                squash,
                layers,
                fill,
                palette: palette.map(Text),
            })
        })
    }

    fn save_parameter(&self, parameter: &Parameter) -> SavedParameter {
        let words = &self.words[parameter.range(self.repertoire.program.layers.len())];
        let number = |index: usize| split_word(words[index]).into();
        match parameter.kind {
            ParameterKind::Number => SavedParameter::Number(number(0)),
            ParameterKind::Vec2 => SavedParameter::Vec2([number(0), number(1)]),
            ParameterKind::Bool => SavedParameter::Bool(words[0] != 0),
            ParameterKind::String => SavedParameter::String(Text(Name(words[0]))),
            ParameterKind::Trigger => {
                SavedParameter::Trigger(words.iter().map(|&word| word as Flicks).collect())
            }
        }
    }
}

impl LayerView<'_> {
    fn save(&self) -> SavedLayer {
        let Layer { weight, driven_weight, enabled, rising, role: _, next: _ } = *self.layer;
        let (machine, (tracks, queue, inertia)) = match self.role() {
            Viewing::Machine(machine) => (Some(Box::new(machine.save())), Default::default()),
            Viewing::Player(player) => (None, player.save()),
        };
        SavedLayer {
            name: Text(self.spec.name),
            weight: Some(weight).filter(|&weight| weight != self.spec.weight),
            enabled: Some(enabled).filter(|&enabled| enabled != self.spec.enabled),
            driven_weight,
            rising,
            silent: self.layer.is_silent(),
            machine,
            tracks,
            queue,
            inertia,
            steering: self.steering().map(|it| (it.due, it.spin)),
        }
    }
}

impl MachineView<'_> {
    fn save(&self) -> SavedMachine {
        let Machine {
            voice,
            entered,
            state,
            previous,
            destination,
            arrival,
            settled,
            outer_entered: _,
            leaving: _,
            residue: _,
        } = *self.layer;
        let Residue { frozen, inertia, pacing } = self.residue();
        let outer = self.outwards(state).skip(1).map(|machine| (machine, self.entered(machine)));
        let states = [(state, entered)].into_iter().chain(outer);
        let leaving = |&Leaving { voice, weight, gearing, halfway }| SavedLeaving {
            voice: self.save_voice(&voice),
            weight: weight.convert(),
            gearing,
            halfway,
        };
        SavedMachine {
            states: states
                .map(|(state, entered)| (Text(self.state_name(state)), entered))
                .collect(),
            voice: self.save_voice(&voice),
            previous: Text(self.state_name(previous.get())),
            destination: Text(self.state_name(destination.get())),
            arrival: arrival.convert(),
            settled,
            leaving: self.leaving().iter().map(leaving).collect(),
            frozen: frozen.map(|frozen| Box::new(self.save_frozen(frozen))),
            inertia: inertia.map(|inertia| Box::new(self.save_inertia(inertia))),
            pacing: pacing.convert(),
            forced: self.forced().map(|(state, fade)| (Text(self.state_name(state)), fade)),
        }
    }
}

impl<L> LayerView<'_, L> {
    pub(super) fn save_voice(&self, voice: &Voice) -> SavedVoice {
        let Voice { head, strands, speed, heaviest, leader, facing, flip_x, flip_y } =
            self.caught_up(voice);
        let strand = |&Strand { position, fraction, rate, clip, weight, in_step, strides: _ }| {
            let length = self.repertoire.clip(clip).length(head.looping);
            let clip = Text(self.repertoire.clip_name(clip));
            SavedStrand { clip, length, position, fraction, rate, weight, in_step }
        };
        let strands = self.store.strands[strands].iter().map(strand).collect();
        SavedVoice {
            head: self.save_head(head),
            strands,
            speed,
            heaviest,
            leader,
            facing,
            flips: [flip_x, flip_y],
        }
    }

    fn save_head(&self, head: Playhead) -> SavedHead {
        let Playhead {
            offset,
            played,
            skipped,
            clip,
            span,
            rate,
            open,
            pass,
            pending,
            looping,
            bouncing,
            backwards,
            finished,
            turned,
            in_frame,
        } = head;
        let playable = self.repertoire.clip(clip);
        let timeline = head.timeline(playable);
        let windows =
            timeline.windows.iter().filter(|&&name| open & timeline.window_bit(name) != 0);
        SavedHead {
            clip: Text(self.repertoire.clip_name(clip)),
            cycle: timeline.cycle(),
            length: timeline.length(looping),
            offset,
            played: played.0.min(MOST_PLAYED),
            skipped,
            span,
            pass,
            rate,
            open_windows: windows.copied().map(Text).collect(),
            open_frame: head.frame(playable).filter(|_| in_frame),
            pending: pending.convert(),
            looping,
            bouncing,
            backwards,
            finished,
            turned,
        }
    }
}
