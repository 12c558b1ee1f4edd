//! From an animator to its saved form. Records are taken apart in full, so that a new field cannot
//! be left out by accident.

use super::{
    SavedAnimator, SavedBake, SavedHead, SavedLayer, SavedOutfit, SavedParameter, SavedStrand,
    SavedTrack, SavedVoice, Setting, Text,
};
use crate::{
    Flicks, Name,
    animator::{
        Animator, Checksum, Layer, LayerView, Repertoire, Run, View,
        blend::Strand,
        fade::{Frozen, Inertia, Ramp},
        parameters::split_word,
        playhead::Playhead,
        properties::Partial,
        record::Track,
        voice::Voice,
    },
    program::{Parameter, ParameterKind},
};

/// Differs between skeletons, and between versions of Kineo, whose kernel is free to change what a
/// baked pose's numbers mean.
pub(super) fn pose_layout(repertoire: &Repertoire) -> u64 {
    let mut sum = Checksum(Name::new(env!("CARGO_PKG_VERSION")).0);
    if let Some(skeleton) = repertoire.layout().map(|layout| layout.skeleton()) {
        for joint in skeleton.joints() {
            sum.words([joint.name.0, joint.parent.map_or(u64::MAX, |parent| parent as u64)]);
        }
        sum.names(skeleton.morph_targets().iter().map(|morph| morph.name));
    }
    sum.0
}

impl View<'_> {
    pub fn save(&self) -> SavedAnimator {
        let Animator {
            user_data,
            clock,
            hit_stop,
            time_scale,
            carry,
            root_motion,
            adjustments,
            facing,
            paused,
            frame_events,
            started,
            stirred,
            // In the view.
            repertoire: _,
            words: _,
            layers: _,
            outfit: _,
            // Worked out again on restoring.
            synced: _,
            properties: _,
            caused: _,
            damping: _,
            changed: _,
        } = self.caught_up();
        let parameters = self.repertoire.program.parameters.iter();
        SavedAnimator {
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
            root_motion: self.store.root_motion[root_motion].first().copied(),
            parameters: parameters.map(|it| (Text(it.name), self.save_parameter(it))).collect(),
            layers: self.each_layer().map(|layer| layer.save()).collect(),
            adjustments: self.store.adjustments[adjustments]
                .iter()
                .map(|it| (Text(it.subject), it.kind))
                .collect(),
            outfit: SavedOutfit::of(self),
        }
    }

    fn save_parameter(&self, parameter: &Parameter) -> SavedParameter {
        let words = &self.words[parameter.range(self.layers.len())];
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
    /// The names of the state and of the machines round it, from the inside out.
    pub(super) fn state_path(&self) -> Vec<Text> {
        let parent =
            |state: &&crate::program::State| self.spec.states.get(usize::from(state.parent?));
        std::iter::successors(self.state(), parent).map(|state| Text(state.name)).collect()
    }

    fn save(&self) -> SavedLayer {
        let Layer {
            voice,
            entered,
            weight,
            driven_weight,
            previous,
            destination,
            enabled,
            placed,
            // In the view.
            state: _,
            tracks: _,
            frozen: _,
            inertia: _,
            // Worked out again on restoring.
            next: _,
            settled: _,
        } = *self.layer;
        let track =
            |&Track { voice, weight, leaving, additive, paused, stopped, remove_at_end }| {
                let voice = self.save_voice(&voice);
                SavedTrack { voice, weight, leaving, additive, paused, stopped, remove_at_end }
            };
        let frozen =
            |&Frozen { weight, pose, properties }| self.save_bake(weight, pose, properties);
        let inertia =
            |&Inertia { progress, pose, properties }| self.save_bake(progress, pose, properties);
        SavedLayer {
            name: Text(self.spec.name),
            weight: Setting { value: weight, is_default: weight == self.spec.weight },
            enabled: Setting { value: enabled, is_default: enabled == self.spec.enabled },
            driven_weight,
            states: self.state_path(),
            previous: Text(self.state_name(previous)),
            destination: Text(self.state_name(destination)),
            entered,
            placed,
            voice: self.save_voice(&voice),
            tracks: self.tracks().iter().map(track).collect(),
            frozen: self.frozen().map(frozen),
            inertia: self.inertia().map(inertia),
        }
    }

    fn save_voice(&self, voice: &Voice) -> SavedVoice {
        let Voice { head, strands, speed, heaviest, leader, facing, flip_x, flip_y } =
            self.caught_up(voice);
        let strand = |&Strand { position, fraction, rate, clip, weight, in_step }| {
            let length = self.repertoire.clip(clip).timeline(false).length(head.looping);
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
            flip_x,
            flip_y,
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
            played: played.0.min(super::MOST_PLAYED),
            skipped,
            span,
            pass,
            rate,
            open_windows: windows.copied().map(Text).collect(),
            open_frame: head.frame(playable).filter(|_| in_frame),
            pending,
            looping,
            bouncing,
            backwards,
            finished,
            turned,
        }
    }

    fn save_bake(&self, ramp: Ramp, pose: Run<f32>, properties: Run<Partial>) -> SavedBake {
        let properties = self.repertoire.properties.iter().zip(&self.store.partials[properties]);
        SavedBake {
            ramp,
            pose: self.store.baked[pose].to_vec(),
            layout: pose_layout(self.repertoire),
            properties: properties
                .map(|(it, &partial)| (Text(it.path), it.kind, partial))
                .collect(),
        }
    }
}
