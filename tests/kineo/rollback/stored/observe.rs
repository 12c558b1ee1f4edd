//! All that a host can see of a world, as it plays on.

use kineo::{AnimatorRef, Result, World, math::Transform};

/// What must be exact, as lines of text, and the numbers that need only be close.
pub type Seen = (Vec<String>, Vec<f32>);

/// The world as it is, and after each of some updates.
pub fn play_on(world: &mut World) -> Result<Vec<Seen>> {
    let mut seen = vec![observe(world)?];
    world.set_paused(false);
    for dt in [0.0, 0.05, 0.11, 0.2, 0.33, 0.6] {
        world.update(dt)?;
        let (mut lines, numbers) = observe(world)?;
        let place = |id| world.animators().position(|it| it == id);
        lines.extend(world.events().iter().map(|it| {
            let (kind, place) = (it.kind, place(it.animator));
            format!("{place:?} {} {}: {kind:?} {} {}", it.layer, it.state, it.name, it.value)
        }));
        seen.push((lines, numbers));
    }
    Ok(seen)
}

fn observe(world: &World) -> Result<Seen> {
    let (tick, time, scale) = (world.tick(), world.time(), world.time_scale());
    let mut seen = (vec![format!("{tick} {time} {scale} {}", world.is_paused())], Vec::new());
    seen.1.push(world.shake().trauma);
    for id in world.animators() {
        logic(&world.animator(id)?, &mut seen)?;
        looks(&world.animator(id)?, &mut seen)?;
    }
    Ok(seen)
}

fn logic(it: &AnimatorRef, (lines, numbers): &mut Seen) -> Result<()> {
    let (scale, stop) = (it.time_scale(), it.hit_stop_left());
    lines.push(format!("{} {scale} {} {stop} {}", it.user_data(), it.is_paused(), it.facing()));
    lines.push(format!("{:?}", Vec::from_iter(it.clips())));
    for parameter in it.controller().parameters() {
        lines.push(format!("{} = {}", parameter.name, it.parameter(parameter.name)?));
    }
    for layer in it.controller().layers() {
        let now = it.status(layer.name)?;
        let names = (now.layer, now.previous_state, now.state, now.destination, now.clip);
        let times = (now.time_in_state, now.time, now.frame, now.speed, now.weight);
        let flags = (now.enabled, now.looping, now.finished, now.locked, now.fading);
        lines.push(format!("{names:?} {times:?} {flags:?}"));
        numbers.extend(it.clip_weights(layer.name)?.map(|it| it.weight));
        for play in it.playbacks(layer.name).into_iter().flatten() {
            let flags = (play.additive, play.paused, play.finished);
            lines.push(format!(
                "{} {} {} {:?} {flags:?}",
                play.clip, play.time, play.speed, play.mode
            ));
        }
    }
    numbers.extend(it.root_motion().translation.to_array());
    Ok(())
}

fn looks(it: &AnimatorRef, (lines, numbers): &mut Seen) -> Result<()> {
    for property in it.properties() {
        match property.value {
            kineo::Value::Number(number) => numbers.push(number),
            other => lines.push(format!("{} = {other}", property.path)),
        }
    }
    it.sprites(|it| {
        let place = (it.layer, it.frame, it.corner(), it.flip_x, it.flip_y, it.depth, it.blend);
        lines.push(format!("{place:?}"));
        numbers.extend([&it.tint[..], &it.flash, &it.scale].concat());
    });
    if let Some(skeleton) = it.controller().skeleton() {
        let mut joints = vec![Transform::default(); skeleton.joints().len()];
        let mut morphs = vec![0.0; skeleton.morph_targets().len()];
        it.pose().transforms(&mut joints)?;
        it.pose().morph_weights(&mut morphs)?;
        for Transform { translation, rotation, scale } in joints {
            let rotation = rotation.to_array().map(|part| part * rotation.w.signum());
            numbers.extend([&translation.to_array()[..], &rotation, &scale.to_array()].concat());
        }
        numbers.extend(morphs);
    }
    Ok(())
}
