//! Turns FBX animation stacks, with their layers, pivots and Euler curves, into takes.

use super::{bounded, failure, mesh::MorphsByChannel, quaternion, vector};
use crate::{
    Flicks, Result,
    asset::{Channel, Interpolation, Keys, Take, Target},
    import::model::scene::{self, Scene},
    time,
};

/// Samples a second on a curved stretch. It is a multiple of the usual frame rates.
const SAMPLE_RATE: f64 = 120.0;

pub(super) fn read(
    source: &ufbx::Scene,
    stack: &ufbx::AnimStack,
    morphs: &MorphsByChannel,
    scene: &Scene,
) -> Result<Take> {
    let options = ufbx::BakeOpts {
        temp_allocator: bounded(),
        result_allocator: bounded(),
        resample_rate: SAMPLE_RATE,
        max_keyframe_segments: 1024,
        step_handling: ufbx::BakeStepHandling::IdenticalTime,
        ..Default::default()
    };
    let baked = ufbx::bake_anim(source, &stack.anim, options).map_err(|cause| failure(&cause))?;
    let (start, end) = if stack.time_end > stack.time_begin {
        (stack.time_begin, stack.time_end)
    } else {
        (baked.key_time_min, baked.key_time_max.max(baked.key_time_min))
    };
    let flicks = |seconds: f64| -> Result<Flicks> {
        scene::check_seconds(seconds - start).map(|()| time::from_seconds(seconds - start))
    };

    // What has no curve is baked with a key at the take's start, which the artist never set.
    let first_key = if baked.key_time_min < end { baked.key_time_min } else { f64::MIN };

    let mut channels = Vec::new();
    let mut add =
        |target, of: &str, samples: &mut dyn ExactSizeIterator<Item = (f64, [f32; 4])>| {
            scene.budget.spend::<(Flicks, [f32; 4])>(samples.len())?;
            let mut keys = Keys { interpolation: Interpolation::Linear, ..Keys::default() };
            for (seconds, value) in samples {
                keys.times.push(flicks(seconds.max(first_key))?);
                keys.values.push(value);
            }
            if !keys.times.is_empty() {
                scene::check_keys(&keys).map_err(|cause| cause.within(format!("`{of}`")))?;
                channels.push(Channel { target, keys });
            }
            Ok::<(), crate::Error>(())
        };
    let padded = |key: &ufbx::BakedVec3| {
        let [x, y, z] = vector(key.value).to_array();
        (key.time, [x, y, z, 0.0])
    };
    for node in &baked.nodes {
        let index = node.typed_id as usize;
        let name = &scene.nodes[index].name;
        let turns = node.rotation_keys.iter();
        add(Target::Translation(index), name, &mut node.translation_keys.iter().map(padded))?;
        let mut turns = turns.map(|key| (key.time, quaternion(key.value).to_array()));
        add(Target::Rotation(index), name, &mut turns)?;
        add(Target::Scale(index), name, &mut node.scale_keys.iter().map(padded))?;
    }
    for element in &baked.elements {
        let Some(percent) = element.props.iter().find(|it| it.name == "DeformPercent") else {
            continue;
        };
        for &morph in morphs.get(&element.element_id).into_iter().flatten() {
            let weight =
                |key: &ufbx::BakedVec3| (key.time, [key.value.x as f32 / 100.0, 0.0, 0.0, 0.0]);
            let name = scene.morph_targets[morph].name.to_string();
            add(Target::Morph(morph), &name, &mut percent.keys.iter().map(weight))?;
        }
    }
    let name = stack.element.name.to_string();
    Ok(scene::trimmed(Take { name, duration: flicks(end)?, channels, properties: Vec::new() }))
}
