//! The rows of a BVH file, as a take.

use super::{Column, Quantity, words::Words};
use crate::{
    Flicks, Result,
    asset::{Channel, Keys, Take, Target},
    import::model::scene::{self, Node, Scene},
    math::{Quat, Vec3},
    time,
};

/// The rows that are there count, whatever `Frames` says. With none there is no take.
pub(super) fn read(
    words: &mut Words<'_>,
    columns: &[Column],
    scene: &Scene,
) -> Result<Option<Take>> {
    words.labelled("Frames")?;
    let seconds = words.labelled("Frame Time")?;
    scene::check_seconds(seconds)?;
    let (gap, stands_still) =
        (time::from_seconds(seconds), words.fault("`Frame Time` must be above 0"));
    let numbers = rows(words, columns.len(), scene)?;
    let Some(last) = (numbers.len() / columns.len().max(1)).checked_sub(1) else { return Ok(None) };
    if gap <= 0 && last > 0 {
        return Err(stands_still);
    }
    scene::check_seconds(seconds * last as f64)?;
    let times = Vec::from_iter((0..=last as Flicks).map(|row| row * gap));
    let adds = adds_to_offsets(columns, &numbers, &scene.nodes);

    let (mut channels, mut first) = (Vec::new(), 0);
    for own in columns.chunk_by(|a, b| a.node == b.node) {
        let (joint, node) = (own[0].node, &scene.nodes[own[0].node]);
        let parts = [
            (Quantity::Position, Target::Translation(joint)),
            (Quantity::Rotation, Target::Rotation(joint)),
            (Quantity::Scale, Target::Scale(joint)),
        ];
        for (quantity, target) in parts {
            let places = own.iter().zip(first..).filter(|(column, _)| column.quantity == quantity);
            let places = Vec::from_iter(places.map(|(column, place)| (column.axis, place)));
            if places.is_empty() {
                continue;
            }
            scene.budget.spend::<(Flicks, [f32; 4])>(times.len())?;
            let values = numbers.chunks(columns.len()).map(|row| {
                let parts = places.iter().map(|&(axis, place)| (axis, row[place]));
                match quantity {
                    Quantity::Rotation => rotation(parts),
                    Quantity::Scale => vector(Vec3::ONE, parts, false),
                    Quantity::Position => {
                        vector(node.rest.translation, parts, adds && node.parent.is_some())
                    }
                }
            });
            let keys = Keys { times: times.clone(), values: values.collect(), ..Keys::default() };
            scene::check_keys(&keys).map_err(|cause| cause.within(format!("`{}`", node.name)))?;
            channels.push(Channel { target, keys });
        }
        first += own.len();
    }
    Ok(Some(Take { duration: times[last], channels, ..Take::default() }))
}

/// A row may run over several lines, but it ends with one.
fn rows(words: &mut Words<'_>, width: usize, scene: &Scene) -> Result<Vec<f32>> {
    let mut numbers = Vec::new();
    let misshapen = |words: &Words<'_>, how: &str| {
        words.fault(&format!(
            "{how}; the joints have {width} channels, and a row needs a number for each"
        ))
    };
    while let Some(word) = words.word() {
        // A growing list takes up to twice its length.
        scene.budget.spend::<f32>(2)?;
        numbers.push(words.number(word)? as f32);
        if width == 0 || numbers.len().is_multiple_of(width) && !words.ends_line() {
            return Err(misshapen(words, "this row is too long, or the one before is too short"));
        }
    }
    if !numbers.len().is_multiple_of(width) {
        return Err(misshapen(words, "the last row is cut off"));
    }
    Ok(numbers)
}

/// A position takes the place of the offset. A few tools write how far the joint is from its
/// offset, which shows in that nearly all the bones would have no length.
fn adds_to_offsets(columns: &[Column], first_row: &[f32], nodes: &[Node]) -> bool {
    let (mut count, mut vanishing) = (0, 0);
    for (&Column { node, quantity, axis }, value) in columns.iter().zip(first_row) {
        let offset = nodes[node].rest.translation;
        let is_along_bone = offset.to_array()[axis].abs() > 0.5 * offset.length();
        if quantity == Quantity::Position && nodes[node].parent.is_some() && is_along_bone {
            count += 1;
            vanishing += usize::from(value.abs() < 0.05 * offset.length());
        }
    }
    count >= 3 && vanishing * 4 > count * 3
}

fn rotation(angles: impl Iterator<Item = (usize, f32)>) -> [f32; 4] {
    let turn = |(axis, degrees): (usize, f32)| {
        Quat::from_axis_angle([Vec3::X, Vec3::Y, Vec3::Z][axis], degrees.to_radians())
    };
    angles.map(turn).fold(Quat::IDENTITY, |outer, inner| outer * inner).to_array()
}

fn vector(
    Vec3 { x, y, z }: Vec3,
    parts: impl Iterator<Item = (usize, f32)>,
    adds: bool,
) -> [f32; 4] {
    let mut value = [x, y, z, 0.0];
    for (axis, number) in parts {
        value[axis] = if adds { value[axis] + number } else { number };
    }
    value
}
