//! Worlds that between them use every feature that a save holds.

use std::path::Path;

use kineo::{
    AnimatorId, Blending, Controller, Ease, Ground, IkTarget, JointOverride, Name, OverrideMode,
    PlayMode, PlayOptions, Result, Seek, Value, World,
    asset::{Clip, Interpolation, JointPart},
    math::{Quat, Vec3},
    sprite::{BlendMode, Flash},
};

const BASE: Name = Name::NONE;

pub struct Cast {
    pub controllers: [Controller; 3],
    pub clips: [Clip; 1],
}

impl Cast {
    pub fn load(folder: &Path) -> Result<Self> {
        let [creature, fighter, bare] = ["creature.toml", "fighter.toml", "hero.aseprite"]
            .map(|name| Controller::load(folder.join(name)));
        Name::intern("shadow")?;
        let mut nod = Clip::new("nod", 0.8)?;
        let tilt = |angle| Value::Quat(Quat::from_axis_angle(Vec3::X, angle).to_array());
        let keys = [(0.0, tilt(0.0)), (0.8, tilt(0.6))];
        nod.set_joint_track("head", JointPart::Rotation, Interpolation::Linear, &keys)?;
        nod.add_event("yes", Value::Number(2.0), 0.5)?;
        Ok(Self { controllers: [creature?, fighter?, bare?], clips: [nod] })
    }
}

/// Plays a scene, and gives the animator to save alone, if it is not the whole world.
pub type Scene = fn(&mut World, &Cast) -> Result<Option<AnimatorId>>;

pub const SCENES: [(&str, Scene); 7] = [
    ("blends", blends),
    ("inertia", inertia),
    ("interrupted", interrupted),
    ("playback", playback),
    ("sprites", sprites),
    ("unstarted", unstarted),
    ("one_animator", one_animator),
];

fn started(world: &mut World, controller: &Controller) -> Result<AnimatorId> {
    let id = world.create_animator(controller)?;
    world.update(0.3).map(|()| id)
}

fn blends(world: &mut World, cast: &Cast) -> Result<Option<AnimatorId>> {
    let [mover, syncer, traveller] = [(); 3].map(|()| started(world, &cast.controllers[0]));
    let (mover, syncer, traveller) = (mover?, syncer?, traveller?);
    world.animator_mut(syncer)?.force_state(BASE, "stroll", 0.0)?;
    world.animator_mut(traveller)?.force_state(BASE, "run", 0.0)?;
    world.update(0.25)?;
    world.animator_mut(syncer)?.set_string("goal", "run")?;
    world.animator_mut(traveller)?.travel(BASE, "idle")?;
    let mut it = world.animator_mut(mover)?;
    it.set_user_data(1234);
    it.set_string("goal", "ground")?;
    it.set_float("speed", 2.5)?;
    it.set_vec2("aim", [0.5, -2.0])?;
    it.set_trigger("jump")?;
    it.set_time_scale(0.77)?;
    it.set_layer_weight("breath", 0.8)?;
    it.set_layer_enabled("arms", false)?;
    it.set_ik_target("arm", IkTarget::new(Vec3::new(0.4, 1.4, 0.3), 0.5).with_pole(Vec3::Z))?;
    it.set_ground("only", Ground::new(Vec3::Y * 0.1, Vec3::new(0.1, 1.0, 0.0), 1.0))?;
    let turn = Quat::from_axis_angle(Vec3::Y, 0.4);
    it.set_joint_override(
        "tail",
        JointOverride::new(OverrideMode::Model, 0.5).with_rotation(turn),
    )?;
    let big = JointOverride::new(OverrideMode::Additive, 1.0).with_scale(Vec3::ONE * 2.0);
    it.set_joint_override("head", big.with_translation(Vec3::Y * 0.1))?;
    world.set_time_scale(1.3)?;
    world.update(0.1234567).map(|()| None)
}

fn inertia(world: &mut World, cast: &Cast) -> Result<Option<AnimatorId>> {
    let id = started(world, &cast.controllers[0])?;
    world.animator_mut(id)?.set_float("speed", 3.0)?;
    world.animator_mut(id)?.force_state(BASE, "move", 0.0)?;
    world.update(0.9)?;
    world.animator_mut(id)?.set_string("goal", "wave")?;
    world.animator_mut(id)?.set_bool("armed", true)?;
    world.update(0.1).map(|()| None)
}

fn interrupted(world: &mut World, cast: &Cast) -> Result<Option<AnimatorId>> {
    let id = started(world, &cast.controllers[0])?;
    for (index, state) in
        ["run", "wave", "idle", "stroll", "wave", "run", "idle"].iter().enumerate()
    {
        world.animator_mut(id)?.force_state(BASE, *state, 1.0)?;
        world.animator_mut(id)?.force_state("breath", ["wave", "idle"][index % 2], 0.8)?;
        world.update(0.06)?;
    }
    Ok(None)
}

fn playback(world: &mut World, cast: &Cast) -> Result<Option<AnimatorId>> {
    let [creature, _, bare] = &cast.controllers;
    let (id, sprite) = (started(world, creature)?, started(world, bare)?);
    let mut options = PlayOptions::default();
    let mut it = world.animator_mut(id)?;
    it.add_clip(&cast.clips[0])?;
    it.remove_clip("run")?;
    it.swap_clips(creature, "slow_")?;
    it.play_with("gestures", "idle", &options)?;
    world.update(0.1)?;
    (options.fade, options.ease, options.mode) = (0.6, Ease::Out, PlayMode::Pingpong);
    world.animator_mut(id)?.play_with("gestures", "wave", &options)?;
    (options.blending, options.mode, options.weight) = (Blending::Additive, PlayMode::Hold, 0.5);
    world.animator_mut(id)?.play_with("gestures", "nod", &options)?;

    let mut options = PlayOptions::default();
    options.blending = Blending::Linear;
    let mut it = world.animator_mut(sprite)?;
    it.set_frame_events(true);
    for clip in ["jump", "fall", "run"] {
        it.play_with(BASE, clip, &options)?;
    }
    it.playback_mut(BASE, "jump")?.stop()?;
    it.playback_mut(BASE, "fall")?.set_paused(true)?;
    it.playback_mut(BASE, "run")?.seek(Seek::Frame(3))?;
    (options.mode, options.speed) = (PlayMode::Once, -1.5);
    it.play_with(BASE, "death", &options)?;
    world.update(0.15).map(|()| None)
}

fn sprites(world: &mut World, cast: &Cast) -> Result<Option<AnimatorId>> {
    let [_, fighter, bare] = &cast.controllers;
    let ids: Vec<_> = (0..6).map(|_| started(world, fighter)).collect::<Result<_>>()?;
    world.destroy_animator(ids[1])?;
    let mut it = world.animator_mut(ids[0])?;
    it.set_float("vx", -1.0)?;
    it.set_trigger("attack")?;
    it.equip("back", "cape")?;
    it.add_equipment("twin", bare, "")?;
    it.equip("shadow", "twin")?;
    let mut style = it.as_ref().layer_style("trail")?;
    (style.offset, style.tint, style.blend) = ([2.0, -1.0], [0.5; 4], BlendMode::Additive);
    it.set_layer_style("trail", &style)?;
    it.set_tint([1.0, 0.5, 0.25, 1.0])?;
    it.set_depth(3.0)?;
    it.set_flips([false, true]);
    world.animator_mut(ids[2])?.force_state(BASE, "bounce", 0.0)?;
    world.animator_mut(ids[4])?.force_state(BASE, "air", 0.0)?;
    world.animator_mut(ids[4])?.set_float("vx", -1.0)?;
    world.animator_mut(ids[5])?.swap_clips(fighter, "red_")?;
    world.update(0.2)?;
    let mut flash = Flash::default();
    (flash.duration, flash.flicker) = (0.6, 5.0);
    world.animator_mut(ids[2])?.flash(&flash)?;
    world.animator_mut(ids[3])?.force_state(BASE, "hurt", 0.0)?;
    world.animator_mut(ids[4])?.set_paused(true);
    world.animator_mut(ids[5])?.play_with("overlay", "run", &PlayOptions::default())?;
    world.update(0.05)?;
    world.animator_mut(ids[5])?.set_trigger("attack").map(|()| None)
}

fn unstarted(world: &mut World, cast: &Cast) -> Result<Option<AnimatorId>> {
    world.create_animator(&cast.controllers[1])?;
    let id = world.create_animator(&cast.controllers[0])?;
    world.animator_mut(id)?.force_state(BASE, "back", 0.0)?;
    world.animator_mut(id)?.seek(BASE, Seek::Time(0.4))?;
    world.set_paused(true);
    Ok(None)
}

fn one_animator(world: &mut World, cast: &Cast) -> Result<Option<AnimatorId>> {
    blends(world, cast)?;
    Ok(world.animators().next())
}
