//! Moves a take from the skeleton of its own file to another, by name.

use std::collections::{BTreeMap, BTreeSet};

use super::{Channel, Joint, Skeleton, Take, Target};
use crate::Name;

/// How many names a warning lists before it only counts them.
const NAMES_LISTED: usize = 8;

/// Which joints and morph targets of one skeleton stand for those of another.
///
/// Keys are not changed, so the two skeletons should be built alike.
pub struct Fitting<'a> {
    from: &'a Skeleton,
    joints: Vec<Option<usize>>,
    morphs: Vec<Option<usize>>,
}

impl<'a> Fitting<'a> {
    /// Matches by name.
    pub fn new(from: &'a Skeleton, to: &Skeleton) -> Self {
        let joints = match_joints(from, to);
        Self { from, morphs: match_morphs(from, to, &joints), joints }
    }

    /// The same motion on the other skeleton, and a warning if some of it has no place there.
    pub fn apply(&self, take: &Take) -> (Take, Option<String>) {
        let (mut channels, mut lost) = (Vec::new(), BTreeSet::new());
        for Channel { target, keys } in &take.channels {
            let joint = |joint: usize| *self.joints.get(joint)?;
            match target.mapped(joint, |morph| *self.morphs.get(morph)?) {
                Some(target) => channels.push(Channel { target, keys: keys.clone() }),
                None => lost.extend(name_of(*target, self.from).map(|name| format!("`{name}`"))),
            }
        }
        let (name, properties) = (take.name.clone(), take.properties.clone());
        let warning = (!lost.is_empty()).then(|| {
            let mut list = Vec::from_iter(lost.iter().take(NAMES_LISTED).cloned()).join(", ");
            if lost.len() > NAMES_LISTED {
                list += &format!(" and {} more", lost.len() - NAMES_LISTED);
            }
            format!("clip `{name}` animates {list}, which the skeleton lacks")
        });
        (Take { name, duration: take.duration, channels, properties }, warning)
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
    let (from, own) = (from.joints(), to.joints());
    if from.iter().map(|joint| joint.name).eq(own.iter().map(|joint| joint.name)) {
        return (0..from.len()).map(Some).collect();
    }
    let find = |joint: &Joint| {
        // A node's number says nothing about the node of that number in another file.
        to.find_joint(&Some(joint.usual_name().to_string()).filter(|name| !name.starts_with('#'))?)
    };
    let mut matches: Vec<_> = from.iter().map(find).collect();
    // Where several find one joint, that of exactly its name has it, or else the first.
    let mut order: Vec<usize> = (0..from.len()).collect();
    order.sort_by_key(|&index| {
        matches[index].is_some_and(|it| own[it].usual_name() != from[index].usual_name())
    });
    let mut taken = BTreeSet::new();
    for index in order {
        matches[index].take_if(|joint| !taken.insert(*joint));
    }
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
