//! Moves a take from the skeleton of its own file to another, by name.

use std::collections::{BTreeMap, BTreeSet};

use super::{Channel, Skeleton, Take, Target};
use crate::Name;

/// How many names a warning lists before it only counts them.
const NAMES_LISTED: usize = 8;

impl Take {
    /// The same motion on the skeleton `to`, and warnings for what did not bind.
    ///
    /// Joints and morph targets match by name: exactly if they can, and otherwise without a prefix
    /// such as `mixamorig:`. Keys are not changed, so the two skeletons should be built alike.
    pub fn bind(&self, from: &Skeleton, to: &Skeleton) -> (Self, Vec<String>) {
        let joints = match_joints(from, to);
        let morphs = match_morphs(from, to, &joints);
        let mut channels = Vec::new();
        let mut unbound = BTreeSet::new();
        for Channel { target, keys } in &self.channels {
            match target.mapped(|joint| *joints.get(joint)?, |morph| *morphs.get(morph)?) {
                Some(target) => channels.push(Channel { target, keys: keys.clone() }),
                None => unbound.extend(name_of(*target, from).map(|name| format!("`{name}`"))),
            }
        }
        let (name, properties) = (self.name.clone(), self.properties.clone());
        let warnings = (!unbound.is_empty()).then(|| {
            let mut list = Vec::from_iter(unbound.iter().take(NAMES_LISTED).cloned()).join(", ");
            if unbound.len() > NAMES_LISTED {
                list += &format!(" and {} more", unbound.len() - NAMES_LISTED);
            }
            format!("clip `{name}` animates {list}, which the skeleton lacks")
        });
        (Self { name, duration: self.duration, channels, properties }, Vec::from_iter(warnings))
    }
}

fn name_of(target: Target, skeleton: &Skeleton) -> Option<Name> {
    match target {
        Target::Morph(index) => skeleton.morph_targets().get(index).map(|morph| morph.name),
        Target::Translation(index) | Target::Rotation(index) | Target::Scale(index) => {
            skeleton.joints().get(index).map(|joint| joint.name)
        }
    }
}

fn match_joints(from: &Skeleton, to: &Skeleton) -> Vec<Option<usize>> {
    let names = |skeleton: &Skeleton| -> Vec<String> {
        skeleton.joints().iter().map(|joint| joint.name.to_string()).collect()
    };
    let (from, to) = (names(from), names(to));
    if from == to {
        return (0..from.len()).map(Some).collect();
    }
    // A node's number says nothing about the node of that number in another file.
    let named = |name: &String| (!name.starts_with('#')).then(|| name.clone());
    let mut matches = vec![None; from.len()];
    pair_up(&mut matches, from.iter().map(named), to.iter().map(named));
    let bare = |name: &String| named(name).map(|name| without_prefix(&name).to_owned());
    pair_up(&mut matches, from.iter().map(bare), to.iter().map(bare));
    matches
}

fn match_morphs(from: &Skeleton, to: &Skeleton, joints: &[Option<usize>]) -> Vec<Option<usize>> {
    let (from, to) = (from.morph_targets().iter(), to.morph_targets().iter());
    let mut matches = vec![None; from.len()];
    pair_up(
        &mut matches,
        from.clone().map(|morph| Some((joints[morph.joint]?, morph.name))),
        to.clone().map(|morph| Some((morph.joint, morph.name))),
    );
    // The mesh's node is often renamed between files; a target's own name is not.
    let named = |morph: &super::MorphTarget| {
        Some(morph.name.to_string()).filter(|name| name.parse::<usize>().is_err())
    };
    pair_up(&mut matches, from.map(named), to.map(named));
    matches
}

/// Matches, among those not yet matched, the items whose key occurs once on each side.
fn pair_up<K: Ord>(
    matches: &mut [Option<usize>],
    from: impl Iterator<Item = Option<K>>,
    to: impl Iterator<Item = Option<K>>,
) {
    let taken: BTreeSet<usize> = matches.iter().flatten().copied().collect();
    let from = from.enumerate().filter(|&(index, _)| matches[index].is_none()).map(|it| (0, it));
    let to = to.enumerate().filter(|(index, _)| !taken.contains(index)).map(|it| (1, it));
    let mut holders: BTreeMap<K, [Vec<usize>; 2]> = BTreeMap::new();
    for (side, (index, key)) in from.chain(to) {
        if let Some(key) = key {
            holders.entry(key).or_default()[side].push(index);
        }
    }
    for [from, to] in holders.values() {
        if let (&[from], &[to]) = (&from[..], &to[..]) {
            matches[from] = Some(to);
        }
    }
}

/// Drops a namespace. Some tools replace or remove the colon of Mixamo's, so that is known by name.
fn without_prefix(name: &str) -> &str {
    let name = name.rsplit([':', '|']).next().unwrap_or(name);
    let numbering = |letter: char| letter.is_ascii_digit() || letter == '_';
    name.strip_prefix("mixamorig").map_or(name, |rest| rest.trim_start_matches(numbering))
}
