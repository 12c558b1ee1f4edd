//! An `Animation` as a clip. Bones become joints, method keys events, and all else properties.

use godot::{global, prelude::*};
use kineo::{
    Name, Result, Value,
    asset::{Clip, Direction, Interpolation, JointPart, Table},
};

use super::{
    keys::Track,
    rig::{Rig, node_of},
};
use crate::{
    convert::{self, invalid},
    engine::call,
};

/// The fields of a method key's event: the path of its node, and its arguments as `var_to_str` writes them.
pub const METHOD_FIELDS: [&str; 2] = ["godot_node", "godot_arguments"];

// `Animation.TrackType`
const VALUE: i32 = 0;
const POSITION: i32 = 1;
const SCALE: i32 = 3;
const BLEND_SHAPE: i32 = 4;
const METHOD: i32 = 5;
const BEZIER: i32 = 6;
/// `Animation.UPDATE_DISCRETE`
const DISCRETE: i32 = 1;

/// A track that cannot be carried is left out, and `warn` is told why.
pub fn clip(
    name: &str,
    animation: &Gd<Resource>,
    rig: &Rig,
    mut warn: impl FnMut(String),
) -> Result<Clip> {
    let length: f64 = animation.get("length").to();
    let mut clip = Clip::new(name, length)?;
    match animation.get("loop_mode").to() {
        0 => clip.set_direction(Direction::Forward, 1)?,
        1 => {}
        _ => clip.set_direction(Direction::Pingpong, 0)?,
    }
    for index in 0..call!(animation, "get_track_count").to() {
        let track = Track { animation, index, length: length.min(clip.duration()) };
        let (path, kind) =
            (track.ask("track_get_path").to::<NodePath>(), track.ask("track_get_type").to());
        if (POSITION..=SCALE).contains(&kind)
            && path.get_subname_count() > 0
            && rig.skeleton.is_none()
        {
            return Err(invalid(
                "it moves bones, so a scene that has the skeleton must come before it",
            ));
        }
        let is_due = track.ask("track_is_enabled").booleanize() && track.times().next().is_some();
        if is_due && let Err(error) = add(&mut clip, &track, (&path, kind), rig) {
            warn(format!("the track `{path}` is left out: {error}"));
        }
    }
    Ok(clip)
}

fn add(clip: &mut Clip, track: &Track, (path, kind): (&NodePath, i32), rig: &Rig) -> Result<()> {
    let (node, within) = (path.get_concatenated_names(), path.get_concatenated_subnames());
    let node = if node.is_empty() { ".".into() } else { node.to_string() };
    match kind {
        POSITION..=SCALE => {
            let part = (kind - POSITION) as usize;
            let sample = format!("{}_track_interpolate", ["position", "rotation", "scale"][part]);
            let keys = track.samples(&sample, false);
            if within.is_empty() {
                return add_property(
                    clip,
                    &format!("{node}:{}", ["position", "quaternion", "scale"][part]),
                    keys,
                );
            }
            if rig.others.contains(&node_of(path)) || !rig.has_bone(&within.to_string()) {
                return Err(invalid("the controller's skeleton has no such bone"));
            }
            add_bone(clip, &within.to_string(), part, keys, rig.motion_scale)
        }
        BLEND_SHAPE => {
            let keys = track.samples("blend_shape_track_interpolate", false);
            add_property(clip, &format!("{node}:blend_shapes/{within}"), keys)
        }
        VALUE => {
            let first = track.ask_key("track_get_key_value", 0).get_type();
            let is_discrete = track.ask("value_track_get_update_mode").to::<i32>() == DISCRETE;
            let steps = is_discrete
                || matches!(
                    first,
                    VariantType::BOOL | VariantType::STRING | VariantType::STRING_NAME
                );
            let keys =
                if steps { track.steps() } else { track.samples("value_track_interpolate", false) };
            add_property(clip, &format!("{node}:{within}"), keys)
        }
        BEZIER => add_property(
            clip,
            &format!("{node}:{within}"),
            track.samples("bezier_track_interpolate", true),
        ),
        METHOD => add_calls(clip, track, &node),
        _ => Err(invalid("Kineo plays no sounds and no other players; use an event")),
    }
}

type Keys = (Interpolation, Vec<(f64, Variant)>);

fn values(
    keys: &[(f64, Variant)],
    change: impl Fn(&Variant) -> Variant,
) -> Result<Vec<(f64, Value)>> {
    keys.iter().map(|(time, value)| Ok((*time, convert::any_value(&change(value))?))).collect()
}

fn add_bone(clip: &mut Clip, bone: &str, part: usize, (way, keys): Keys, scale: f32) -> Result<()> {
    let scaled = |it: &Variant| {
        if part == 0 { (it.to::<Vector3>() * scale).to_variant() } else { it.clone() }
    };
    let part = [JointPart::Translation, JointPart::Rotation, JointPart::Scale][part];
    clip.set_joint_track(bone, part, way, &values(&keys, scaled)?)
}

fn add_property(clip: &mut Clip, path: &str, (way, keys): Keys) -> Result<()> {
    if !keys.iter().all(|(_, value)| value.get_type() == VariantType::RECT2) {
        return clip.set_property_track(path, way, &values(&keys, Variant::clone)?);
    }
    let position = values(&keys, |it| it.to::<Rect2>().position.to_variant())?;
    clip.set_property_track(&format!("{path}:position"), way, &position)?;
    let size = values(&keys, |it| it.to::<Rect2>().size.to_variant())?;
    clip.set_property_track(&format!("{path}:size"), way, &size)
}

fn add_calls(clip: &mut Clip, track: &Track, node: &str) -> Result<()> {
    for (key, time) in track.times().filter(|(_, time)| (0.0..=track.length).contains(time)) {
        let arguments = global::var_to_str(&track.ask_key("method_track_get_params", key));
        let fields =
            [Name::intern(node)?, Name::intern(&arguments.to_string())?].map(Value::String);
        let value = Value::Table(Table::new(METHOD_FIELDS.into_iter().zip(fields))?);
        clip.add_event(&track.ask_key("method_track_get_name", key).to_string(), value, time)?;
    }
    Ok(())
}
