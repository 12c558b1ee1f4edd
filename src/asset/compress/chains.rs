//! How the error in one moving rotation reaches the next one below it, whose keys can then undo it.

use super::{Storage, Value};
use crate::{
    asset::{Channel, Layout, Target},
    math::Quat,
};

/// The nearest moving rotation above one.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// Its place in each frame.
    pub column: usize,
    /// The turn of the joints between the two.
    pub between: Quat,
}

/// A link for each channel in `moving`. A stretch along one axis bends the turns below it, so that
/// they cannot undo those above, and then there are none at all.
pub(super) fn links(
    layout: &Layout,
    channels: &[Channel],
    storage: &[Storage],
    moving: &[usize],
) -> Option<Vec<Option<Link>>> {
    let joints = layout.skeleton().joints();
    let mut turns = Vec::from_iter(joints.iter().map(|it| it.rest.rotation.normalized()));
    let scales = joints.iter().map(|it| it.rest.scale);
    let mut even = Vec::from_iter(scales.map(|it| is_even(&[it.x, it.y, it.z, 0.0])));
    for (Channel { target, keys }, storage) in channels.iter().zip(storage) {
        match (*target, *storage) {
            (Target::Rotation(joint), Storage::Still(value)) => turns[joint] = value.into(),
            (Target::Scale(joint), _) => {
                even[joint] = keys.values.iter().chain(keys.tangents.as_flattened()).all(is_even);
            }
            _ => {}
        }
    }
    let mut columns = vec![None; joints.len()];
    for (column, &index) in moving.iter().enumerate() {
        if let Target::Rotation(joint) = channels[index].target {
            columns[joint] = Some(column);
        }
    }
    // For each joint, the link that its children have, and whether all scales along it are even.
    let mut below: Vec<Option<(Link, bool)>> = Vec::with_capacity(joints.len());
    let mut links = vec![None; moving.len()];
    for (index, joint) in joints.iter().enumerate() {
        let above = joint.parent.and_then(|parent| below[parent]);
        below.push(match columns[index] {
            Some(_) if above.is_some_and(|(_, is_even)| !is_even) => return None,
            Some(column) => {
                links[column] = above.map(|(link, _)| link);
                Some((Link { column, between: Quat::IDENTITY }, even[index]))
            }
            None => above.map(|(link, is_even)| {
                let between = (link.between * turns[index]).normalized();
                (Link { between, ..link }, is_even && even[index])
            }),
        });
    }
    Some(links)
}

fn is_even(&[x, y, z, _]: &Value) -> bool {
    (x - y).abs().max((x - z).abs()) <= 1e-3 * x.abs()
}
