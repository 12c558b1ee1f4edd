//! Direct playback and statuses, as dictionaries.

use godot::prelude::*;
use kineo::{
    AnimatorMut, Blending, Ease, LayerStatus, Name, PlayMode, PlayOptions, PlaybackInfo, Result,
    Seek,
};

use crate::convert::{Options, record, text, word};

const MODES: [PlayMode; 5] =
    [PlayMode::Auto, PlayMode::Once, PlayMode::Hold, PlayMode::Loop, PlayMode::Pingpong];

/// Puts a new animator in a state, or where it has none plays a clip. With no `name` that is its
/// initial state, or its first clip.
pub fn start(animator: &mut AnimatorMut, name: Name) -> Result<()> {
    let has_states = !animator.as_ref().status(Name::NONE)?.state.is_none();
    let name = Some(name).filter(|name| !name.is_none());
    if has_states {
        return name.map_or(Ok(()), |state| animator.force_state(Name::NONE, state, 0.0));
    }
    let first = animator.as_ref().clips().next();
    name.or(first).map_or(Ok(()), |clip| animator.play(clip))
}

pub fn play_with(animator: &mut AnimatorMut, clip: Name, given: &VarDictionary) -> Result<()> {
    let mut options = PlayOptions::default();
    let layer = read_options(given, &mut options)?;
    animator.play_with(layer.unwrap_or_default(), clip, &options)
}

/// Gives the layer, if they name one.
pub fn read_options(given: &VarDictionary, options: &mut PlayOptions) -> Result<Option<Name>> {
    let keys = [
        "layer",
        "fade",
        "fade_out",
        "inertial",
        "queue",
        "alias",
        "ease",
        "weight",
        "speed",
        "start_time",
        "mode",
        "blending",
        "restart",
    ];
    let given = Options::new(given, &keys)?;
    options.fade_out = given.get("fade_out")?.or(options.fade_out);
    options.alias = given.name("alias")?.unwrap_or_default();
    given.read("inertial", &mut options.inertial)?;
    given.read("queue", &mut options.queue)?;
    given.read("fade", &mut options.fade)?;
    given.read("weight", &mut options.weight)?;
    given.read("speed", &mut options.speed)?;
    given.read("start_time", &mut options.start_time)?;
    given.read("restart", &mut options.restart)?;
    let eases = [Ease::Linear, Ease::In, Ease::Out, Ease::InOut];
    let blendings = [Blending::Replace, Blending::Linear, Blending::Additive];
    options.ease = given.choice("ease", &eases)?.unwrap_or_default();
    options.mode = given.choice("mode", &MODES)?.unwrap_or_default();
    options.blending = given.choice("blending", &blendings)?.unwrap_or_default();
    given.name("layer")
}

/// Stops at a change that is refused, with those before it made.
pub fn change(animator: &mut AnimatorMut, clip: Name, given: &VarDictionary) -> Result<()> {
    let keys = [
        "layer",
        "mode",
        "speed",
        "fps",
        "weight",
        "fade",
        "paused",
        "time",
        "normalized_time",
        "frame",
        "section",
        "after_section",
        "next_section",
    ];
    let given = Options::new(given, &keys)?;
    let mut playback = animator.playback_mut(given.name("layer")?.unwrap_or_default(), clip)?;
    let fade = given.get("fade")?.unwrap_or(0.0);
    given.choice("mode", &MODES)?.map(|mode| playback.set_mode(mode)).transpose()?;
    given.get("speed")?.map(|speed| playback.set_speed(speed)).transpose()?;
    given.get("fps")?.map(|fps| playback.set_fps(fps)).transpose()?;
    given.get("weight")?.map(|weight| playback.set_weight(weight, fade)).transpose()?;
    given.get("paused")?.map(|paused| playback.set_paused(paused)).transpose()?;
    if let Some(section) = given.name("after_section")? {
        playback.set_next_section(section, given.name("next_section")?.unwrap_or_default())?;
    }
    given.name("section")?.map(|section| playback.jump_to_section(section)).transpose()?;
    let seeks = [
        given.get("time")?.map(Seek::Time),
        given.get("normalized_time")?.map(Seek::NormalizedTime),
        given.get("frame")?.map(Seek::Frame),
    ];
    seeks.into_iter().flatten().try_for_each(|to| playback.seek(to))
}

pub fn describe(playback: PlaybackInfo) -> VarDictionary {
    record! {
        clip: text(playback.clip),
        weight: playback.weight,
        speed: playback.speed,
        fps: playback.fps,
        time: playback.time,
        normalized_time: playback.normalized_time,
        frame: playback.frame.map_or(-1, i64::from),
        mode: word(playback.mode),
        additive: playback.additive,
        paused: playback.paused,
        finished: playback.finished,
        blending_out: playback.blending_out,
        section: text(playback.section),
    }
}

pub fn describe_status(status: LayerStatus) -> VarDictionary {
    record! {
        state: text(status.state),
        previous_state: text(status.previous_state),
        destination: text(status.destination),
        clip: text(status.clip),
        time_in_state: status.time_in_state,
        time: status.time,
        normalized_time: status.normalized_time,
        frame: status.frame.map_or(-1, i64::from),
        speed: status.speed,
        weight: status.weight,
        enabled: status.enabled,
        looping: status.looping,
        finished: status.finished,
        locked: status.locked,
        fading: status.fading,
    }
}
