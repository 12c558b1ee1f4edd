//! Reads Biovision's BVH: a hierarchy, and a row of numbers for each frame.

mod motion;
mod words;

use std::borrow::Cow;

use words::Words;

use super::{
    model::scene::{Node, Scene},
    text,
};
use crate::{
    Result,
    asset::Purpose,
    error::ensure,
    limits,
    math::{Transform, Vec3},
};

/// The most channels that a joint can have: three each of position, rotation and scale.
const CHANNELS: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quantity {
    Position,
    Rotation,
    Scale,
}

/// What one number of each row is.
#[derive(Clone, Copy)]
struct Column {
    node: usize,
    quantity: Quantity,
    axis: usize,
}

pub(super) fn read(bytes: &[u8]) -> Result<Scene> {
    // Older tools write joints' names in the system's code page.
    let legacy = || encoding_rs::WINDOWS_1252.decode(bytes).0;
    let text: Cow<'_, str> = text::decode(bytes).unwrap_or_else(|_| legacy());
    let (mut words, mut scene) = (Words::new(&text), Scene::default());
    scene.anatomy.purpose = Purpose::Capture;
    words.expect("HIERARCHY")?;
    let columns = hierarchy(&mut words, &mut scene.nodes)?;
    let take = motion::read(&mut words, &columns, &scene)?;
    scene.takes.extend(take);
    Ok(scene)
}

/// Reads up to and including `MOTION`.
fn hierarchy(words: &mut Words<'_>, nodes: &mut Vec<Node>) -> Result<Vec<Column>> {
    // The blocks that are open. An end site is no node.
    let (mut open, mut columns) = (Vec::<Option<usize>>::new(), Vec::new());
    loop {
        let word = words.required(if open.is_empty() { "`MOTION`" } else { "`}`" })?;
        match (word.to_ascii_uppercase().as_str(), open.last().copied()) {
            ("MOTION", None) if !nodes.is_empty() => return Ok(columns),
            ("ROOT" | "JOINT", parent @ (None | Some(Some(_)))) => {
                let most = limits::JOINTS;
                ensure!(nodes.len() < most, LimitExceeded, "there are more than {most} joints");
                let name = words.name().to_owned();
                words.expect("{")?;
                open.push(Some(nodes.len()));
                nodes.push(Node {
                    name,
                    parent: parent.flatten(),
                    is_bone: true,
                    ..Node::default()
                });
            }
            ("END", Some(Some(_))) => {
                words.name();
                words.expect("{")?;
                open.push(None);
            }
            ("OFFSET", Some(node)) => {
                let translation = Vec3::new(words.float()?, words.float()?, words.float()?);
                if let Some(node) = node {
                    nodes[node].rest = Transform { translation, ..Transform::IDENTITY };
                }
            }
            ("CHANNELS", Some(Some(node))) => {
                let count = words.required("the number of channels")?;
                let is_first = columns.last().is_none_or(|last: &Column| last.node < node);
                let count = count.parse().ok().filter(|&count| count <= CHANNELS && is_first);
                let wanted = "one list of 0 to 9 channels, before the joint's children";
                for _ in 0..count.ok_or_else(|| words.unexpected(wanted, word))? {
                    columns.push(column(words, node)?);
                }
            }
            ("}", Some(_)) => _ = open.pop(),
            (_, None) => return Err(words.unexpected("`ROOT` or `MOTION`", word)),
            (_, Some(_)) => return Err(words.unexpected("`OFFSET`, a joint or `}`", word)),
        }
    }
}

fn column(words: &mut Words<'_>, node: usize) -> Result<Column> {
    let wanted = "a channel such as `Xrotation`";
    let word = words.required(wanted)?;
    let parse = |name: &str| {
        let (axis, quantity) = name.split_at_checked(1)?;
        let quantity = match quantity {
            "position" | "translation" => Quantity::Position,
            "rotation" => Quantity::Rotation,
            "scale" => Quantity::Scale,
            _ => return None,
        };
        Some(Column { node, quantity, axis: "xyz".find(axis)? })
    };
    parse(&word.to_ascii_lowercase()).ok_or_else(|| words.unexpected(wanted, word))
}
