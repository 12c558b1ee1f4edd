//! Migrates a save of format 1 to format 2. Nothing else knows of format 1.

mod poses;
mod records;

pub(super) use self::records::Save;
use self::{poses::Skeletons, records as old};

use crate::{
    Controller, Name,
    animator::{
        Text,
        records::{SavedArrival, SavedEase, SavedParameter, SavedSpriteLayer, SavedStyle},
        sections::{
            SavedAnimator, SavedLayer, SavedLeaving, SavedMachine, SavedOutfit, SavedPosing,
            SavedTrack, SavedVoice,
        },
        wire::Convert,
    },
    world::save::content::{Content, Likeness, SavedController, SavedRepertoire},
};

impl old::Save {
    /// Also gives the fades that are cut short, by the index of their animator and by their layer.
    pub(super) fn migrate(&self, controllers: &[Controller]) -> (Content, Vec<(usize, Name)>) {
        let (skeletons, mut cut_short) = (Skeletons::of(controllers), Vec::new());
        let mut repertoires = Vec::from_iter(self.repertoires.iter().map(old::Repertoire::migrate));
        let mut animators = Vec::new();
        for (index, (repertoire, animator)) in self.animators.iter().enumerate() {
            let layers = animator.layers.iter().map(|layer| {
                layer.migrate(animator.started, &skeletons, &mut || {
                    cut_short.push((index, layer.name.0))
                })
            });
            animators.push(animator.migrate(*repertoire, layers.collect()));
            if let Some(repertoire) = repertoires.get_mut(*repertoire as usize) {
                animator.measure_clips(repertoire);
            }
        }
        (
            Content {
                world: self.world.convert(),
                repertoires,
                animators,
                events: Vec::new(),
                riders: Vec::new(),
            },
            cut_short,
        )
    }
}

impl old::Repertoire {
    fn migrate(&self) -> SavedRepertoire {
        let controller =
            |&(name, hash): &old::Controller| SavedController { name, hash, identity: 0 };
        let unknown = Likeness { cycle: None, digest: None };
        SavedRepertoire {
            controller: controller(&self.controller),
            layers: Vec::new(),
            set: self.set.as_ref().map(|(set, prefix)| (controller(set), prefix.clone())),
            clips: self
                .clips
                .iter()
                .map(|&(name, added)| (name, added.then_some(unknown)))
                .collect(),
            equipment: self
                .equipment
                .iter()
                .map(|(name, art, prefix)| (*name, controller(art), prefix.clone()))
                .collect(),
        }
    }
}

impl old::Animator {
    fn migrate(&self, repertoire: u32, layers: Vec<SavedLayer>) -> SavedAnimator {
        let &Self {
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
            ..
        } = self;
        let mut posing = SavedPosing::NONE;
        for (name, adjustment) in &self.adjustments {
            match adjustment {
                old::Adjustment::Joint(it) => posing.overrides.push((*name, it.convert())),
                old::Adjustment::Ik(it) => posing.targets.push((*name, it.convert())),
                old::Adjustment::Foot(ground, footing) => {
                    posing.grounds.push((*name, ground.convert(), footing.convert()))
                }
            }
        }
        SavedAnimator {
            layers,
            repertoire,
            user_data,
            clock,
            time_scale,
            carry,
            paused,
            hit_stop,
            // Inputs did not wait for a hit-stop.
            just_stopped: stirred && hit_stop > 0,
            started,
            stirred,
            frame_events,
            parameters: self.parameters.iter().map(|(name, it)| (*name, it.migrate())).collect(),
            facing,
            root_motion: self.root_motion.convert(),
            place: None,
            replica: None,
            picks: Vec::new(),
            posing: (!self.adjustments.is_empty()).then(|| Box::new(posing)),
            outfit: self.outfit.as_ref().map(|outfit| Box::new(outfit.migrate())),
            fleeting_boxes: Vec::new(),
        }
    }

    /// A playhead on an added clip is all that tells it from another of its name.
    fn measure_clips(&self, repertoire: &mut SavedRepertoire) {
        let voices = self
            .layers
            .iter()
            .flat_map(|it| it.tracks.iter().map(|it| &it.voice).chain([&it.voice]));
        for head in voices.map(|voice| &voice.head).filter(|head| !head.bouncing) {
            if let Some((_, Some(likeness))) =
                repertoire.clips.iter_mut().find(|it| it.0 == head.clip)
            {
                likeness.cycle = Some(head.cycle);
            }
        }
    }
}

impl old::Parameter {
    fn migrate(&self) -> SavedParameter {
        match self {
            Self::Number(it) => SavedParameter::Number(*it),
            Self::Vec2(it) => SavedParameter::Vec2(*it),
            Self::Bool(it) => SavedParameter::Bool(*it),
            Self::String(it) => SavedParameter::String(*it),
            Self::Trigger(it) => SavedParameter::Trigger(it.clone()),
        }
    }
}

impl old::Outfit {
    fn migrate(&self) -> SavedOutfit {
        let &Self { flips, tint, depth, .. } = self;
        let style = |&old::Style { visible, order, offset, slice, tint, blend }| SavedStyle {
            visible,
            order,
            offset,
            slice: Text(Name(slice)),
            tint,
            blend: blend.convert(),
        };
        let layers = self.layers.iter().map(|(name, own, equipment)| SavedSpriteLayer {
            name: *name,
            style: own.as_ref().map(style),
            equipment: *equipment,
        });
        SavedOutfit {
            angle: 0.0,
            flips,
            tint,
            depth,
            flash: self.flash.convert(),
            squash: self.squash.convert(),
            layers: layers.collect(),
            fill: [0.0; 4],
            palette: None,
        }
    }
}

impl old::Layer {
    fn migrate(
        &self,
        started: bool,
        skeletons: &Skeletons,
        cut_short: &mut dyn FnMut(),
    ) -> SavedLayer {
        let machine = (!self.states.is_empty()).then(|| {
            let frozen = self.frozen.as_ref().and_then(|pose| skeletons.frozen(pose));
            let inertia = self.inertia.as_ref().and_then(|pose| skeletons.inertia(pose));
            if (frozen.is_some(), inertia.is_some())
                != (self.frozen.is_some(), self.inertia.is_some())
            {
                cut_short();
            }
            let leaving = |it: &old::Track| SavedLeaving {
                voice: it.voice(),
                weight: it.weight.convert(),
                gearing: 0.0,
                halfway: it.halfway(),
            };
            Box::new(SavedMachine {
                states: self.states.iter().map(|&state| (state, self.entered)).collect(),
                voice: self.voice.migrate(),
                previous: self.previous,
                destination: self.destination,
                arrival: match self.previous.0 {
                    _ if self.placed && !started => SavedArrival::Placed,
                    Name::NONE => SavedArrival::Initial,
                    _ => SavedArrival::Interrupting,
                },
                settled: false,
                leaving: self.tracks.iter().map(leaving).collect(),
                frozen: frozen.map(Box::new),
                inertia: inertia.map(Box::new),
                pacing: None,
                forced: None,
            })
        });
        SavedLayer {
            name: self.name,
            weight: (!self.weight.1).then_some(self.weight.0),
            enabled: (!self.enabled.1).then_some(self.enabled.0),
            driven_weight: self.driven_weight,
            rising: false,
            steering: None,
            silent: !self.enabled.0,
            tracks: self
                .tracks
                .iter()
                .filter(|_| machine.is_none())
                .map(old::Track::migrate)
                .collect(),
            machine,
            queue: Vec::new(),
            inertia: None,
        }
    }
}

impl old::Track {
    fn halfway(&self) -> i64 {
        self.weight.start.saturating_add(self.weight.duration / 2)
    }

    fn migrate(&self) -> SavedTrack {
        let &Self { leaving, additive, paused, stopped, remove_at_end, .. } = self;
        let (voice, weight, fade) = (self.voice(), self.weight.convert(), (0, SavedEase::Linear));
        SavedTrack {
            voice,
            weight,
            fade,
            leaving,
            additive,
            paused,
            stopped,
            remove_at_end,
            moment: self.halfway(),
            waiting: false,
            inertial: false,
            action: None,
            faced_name: Text(Name::NONE),
        }
    }

    /// One that was fading out at its end kept its rate, which would now carry the root on.
    fn voice(&self) -> SavedVoice {
        let (mut voice, head) = (self.voice.migrate(), &self.voice.head);
        let position =
            i128::from(head.pass) * i128::from(head.cycle) + i128::from(head.offset / 1_000_000);
        if self.leaving
            && !head.looping
            && position == if head.backwards { 0 } else { head.length.into() }
        {
            voice.head.rate = 0;
            voice.strands.iter_mut().for_each(|strand| strand.rate = 0);
        }
        voice
    }
}

impl old::Voice {
    fn migrate(&self) -> SavedVoice {
        let &Self { speed, heaviest, leader, facing, flips, .. } = self;
        SavedVoice {
            head: self.head.convert(),
            speed,
            strands: self.strands.convert(),
            heaviest,
            leader,
            facing,
            flips,
        }
    }
}
