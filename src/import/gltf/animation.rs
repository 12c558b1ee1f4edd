//! Turns glTF animations into takes.

use std::collections::BTreeMap;

use super::{
    data::Data,
    json::{self, Whole},
};
use crate::{
    Flicks, Name, Result,
    asset::{Channel, Interpolation, Keys, PropertyTrack, Take, Target, ValueKind},
    error::{ensure, error},
    import::model::scene::{self, Scene},
    limits,
    math::Quat,
    time,
};

/// A take as it is gathered. Where two channels have one target, the later wins.
struct Reader<'a> {
    data: &'a Data<'a>,
    /// Most of an animation's samplers share their times.
    times: BTreeMap<Whole, Vec<Flicks>>,
    channels: BTreeMap<Target, Keys>,
    properties: BTreeMap<Name, PropertyTrack>,
}

pub(super) fn read(data: &Data, animation: &json::Animation, scene: &mut Scene) -> Result<Take> {
    let (times, channels, properties) = Default::default();
    let mut reader = Reader { data, times, channels, properties };
    let name = animation.name.clone().unwrap_or_default();
    for (index, channel) in animation.channels.iter().enumerate() {
        let sampler = channel.sampler.of(&animation.samplers, "sampler");
        let read = sampler.and_then(|sampler| reader.read_channel(&channel.target, sampler, scene));
        let is_used = read.map_err(|cause| cause.within(format!("channel {index}")))?;
        if !is_used && scene.warnings.len() < limits::MESSAGES {
            let path = &channel.target.path;
            let warning =
                format!("animation `{name:.200}`: channel {index} has no `{path}` to animate");
            scene.warnings.push(warning);
        }
    }
    let last = reader.times.values().filter_map(|times| times.last().copied()).max();
    let channels = reader.channels.into_iter().map(|(target, keys)| Channel { target, keys });
    Ok(scene::trimmed(Take {
        name,
        duration: last.unwrap_or(0).max(0),
        channels: channels.collect(),
        properties: reader.properties.into_values().collect(),
    }))
}

impl Reader<'_> {
    /// Returns whether the channel has something to animate.
    fn read_channel(
        &mut self,
        target: &json::ChannelTarget,
        sampler: &json::Sampler,
        scene: &Scene,
    ) -> Result<bool> {
        let (node, path) = match (&target.extensions.pointer, target.node) {
            (Some(json::Pointer { pointer }), _) => match node_part(pointer) {
                Some(part) => part,
                None => return self.read_property(pointer, sampler).map(|()| true),
            },
            (None, Some(node)) => (node, target.path.as_str()),
            (None, None) => return Ok(false),
        };
        node.of(&scene.nodes, "node")?;
        let mut morphs = scene.morphs_of(node.0).map(Target::Morph);
        let (targets, width): (Vec<Target>, _) = match path {
            "translation" => (vec![Target::Translation(node.0)], 3),
            "rotation" => (vec![Target::Rotation(node.0)], 4),
            "scale" => (vec![Target::Scale(node.0)], 3),
            "weights" => (morphs.collect(), 1),
            _ => {
                let index = path.strip_prefix("weights/").and_then(|index| index.parse().ok());
                (Vec::from_iter(index.and_then(|index| morphs.nth(index))), 1)
            }
        };
        if targets.is_empty() {
            return Ok(false);
        }
        let curves = self.read_keys(sampler, width, targets.len())?;
        for (target, mut keys) in targets.into_iter().zip(curves) {
            // A spline's tangents belong to its values as they are, so those are left alone.
            if path == "rotation" && keys.interpolation != Interpolation::Cubic {
                keys.values.iter_mut().for_each(|q| *q = Quat::from(*q).normalized().to_array());
            }
            self.channels.insert(target, keys);
        }
        Ok(true)
    }

    fn read_property(&mut self, pointer: &str, sampler: &json::Sampler) -> Result<()> {
        let width = self.data.width(sampler.output)?;
        let field = pointer.rsplit('/').next().unwrap_or_default().to_lowercase();
        let kind = match width {
            1 if field == "visible" => ValueKind::Bool,
            1 => ValueKind::Number,
            2 => ValueKind::Vec2,
            3 => ValueKind::Vec3,
            4 if field.contains("color") => ValueKind::Color,
            4 if field == "rotation" => ValueKind::Quat,
            4 => ValueKind::Vec4,
            _ => return Err(error!(Unsupported, "`{pointer}` is a matrix, which cannot blend")),
        };
        let path = Name::intern(pointer)?;
        for mut keys in self.read_keys(sampler, width, 1)? {
            if kind == ValueKind::Bool {
                (keys.interpolation, keys.tangents) = (Interpolation::Constant, Vec::new());
            }
            self.properties.insert(path, PropertyTrack::imported(path, kind, keys));
        }
        Ok(())
    }

    /// A sampler's curves. Morph weights interleave one for each target.
    fn read_keys(
        &mut self,
        sampler: &json::Sampler,
        width: usize,
        curves: usize,
    ) -> Result<Vec<Keys>> {
        let interpolation = match sampler.interpolation.as_deref().unwrap_or("LINEAR") {
            "STEP" => Interpolation::Constant,
            "LINEAR" => Interpolation::Linear,
            "CUBICSPLINE" => Interpolation::Cubic,
            other => return Err(error!(InvalidData, "`{other}` is not an interpolation")),
        };
        if !self.times.contains_key(&sampler.input) {
            let seconds = self.data.numbers(sampler.input, 1)?;
            self.data.budget.spend::<Flicks>(seconds.len())?;
            seconds.iter().try_for_each(|&at| scene::check_seconds(at.into()))?;
            let times = seconds.into_iter().map(time::from_f32_seconds).collect();
            self.times.insert(sampler.input, times);
        }
        let times = &self.times[&sampler.input];
        let numbers = self.data.numbers(sampler.output, width)?;
        let cubic = interpolation == Interpolation::Cubic;
        let rows = if cubic { 3 } else { 1 };
        let (count, found) = (times.len(), numbers.len() / width);
        let needed = count.saturating_mul(rows * curves);
        ensure!(found == needed, InvalidData, "{count} keys need {needed} values, not {found}");
        self.data.budget.spend::<(Flicks, [f32; 4])>(found)?;
        let curve = |curve: usize| {
            let element = |key: usize, row: usize| {
                let start = ((key * rows + row) * curves + curve) * width;
                std::array::from_fn(|i| if i < width { numbers[start + i] } else { 0.0 })
            };
            let slopes = (0..count).filter(|_| cubic).map(|key| [element(key, 0), element(key, 2)]);
            let values = (0..count).map(|key| element(key, rows / 2)).collect();
            let keys =
                Keys { interpolation, times: times.clone(), values, tangents: slopes.collect() };
            scene::check_keys(&keys).map(|()| keys)
        };
        (0..curves).map(curve).collect()
    }
}

/// The node and path of a pointer to something that a pose carries.
fn node_part(pointer: &str) -> Option<(Whole, &str)> {
    let (node, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
    let in_pose =
        matches!(path.split('/').next()?, "translation" | "rotation" | "scale" | "weights");
    Some((Whole(node.parse().ok()?), path)).filter(|_| in_pose)
}
