//! Which joints and morph targets of one skeleton stand for those of another.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    asset::{Joint, MorphTarget, NodeKind, Skeleton},
    math::{Mat4, Transform},
};

/// Past this many siblings with no names, comparing each with each would take too long.
const MOST_COMPARED: usize = 1_024;
/// Rest transforms that are nearer than this, in sizes of the character, are the same.
const SAME_PLACE: f32 = 1e-3;

pub(super) fn match_joints(from: &Skeleton, to: &Skeleton) -> Vec<Option<usize>> {
    let mut matches = match_names(from, to);
    let [theirs, ours] = [from, to].map(nameless_children);
    if theirs.is_empty() || ours.is_empty() {
        return matches;
    }
    let places = Places::new(from, to);
    for (&parent, children) in &theirs {
        let Some(rivals) = ours.get(&parent.and_then(|parent| matches[parent])) else { continue };
        if parent.is_none_or(|parent| matches[parent].is_some()) {
            places.pair(children, rivals, &mut matches);
        }
    }
    matches
}

fn is_nameless(joint: &Joint) -> bool {
    joint.usual_name().to_string().starts_with('#')
}

fn match_names(from: &Skeleton, to: &Skeleton) -> Vec<Option<usize>> {
    let (from, own) = (from.joints(), to.joints());
    // A node's number says nothing about the node of that number in another file.
    let find =
        |it: &Joint| to.find_joint(&it.usual_name().to_string()).filter(|_| !is_nameless(it));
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

/// The joints that have no name of their own, by their parent.
fn nameless_children(skeleton: &Skeleton) -> BTreeMap<Option<usize>, Vec<usize>> {
    let mut children = BTreeMap::<_, Vec<_>>::new();
    for (index, joint) in skeleton.joints().iter().enumerate().filter(|it| is_nameless(it.1)) {
        children.entry(joint.parent).or_default().push(index);
    }
    children
}

/// Tells joints with no names apart by where they rest.
struct Places<'a> {
    skeletons: [&'a Skeleton; 2],
    rests: [Vec<Mat4>; 2],
    /// Whether the two have the same nodes in the same order, and differ at most in their rests.
    are_twins: bool,
}

impl<'a> Places<'a> {
    fn new(from: &'a Skeleton, to: &'a Skeleton) -> Self {
        let shape = |it: &'a Skeleton| it.joints().iter().map(|joint| (joint.name, joint.parent));
        let skeletons = [from, to];
        let rests = skeletons.map(Skeleton::rest_matrices);
        Self { skeletons, rests, are_twins: shape(from).eq(shape(to)) }
    }

    /// Matches the children of one joint to those of its match.
    fn pair(&self, children: &[usize], rivals: &[usize], matches: &mut [Option<usize>]) {
        let is_scaler = |side: usize, joint| self.skeletons[side].kind(joint) == NodeKind::Scaler;
        let split = |side, joints: &[usize]| -> (Vec<usize>, Vec<usize>) {
            joints.iter().partition(|&&joint| is_scaler(side, joint))
        };
        let ((scalers, children), (own_scalers, rivals)) = (split(0, children), split(1, rivals));
        scalers.iter().zip(own_scalers).for_each(|(&from, to)| matches[from] = Some(to));

        let mut free = BTreeSet::from_iter(rivals.iter().copied());
        let is_at = |from, to| self.distance(from, to) < SAME_PLACE;
        for &child in &children {
            let twin = Some(child).filter(|&twin| self.are_twins && is_at(child, twin));
            let others = if rivals.len() <= MOST_COMPARED { &rivals[..] } else { &[] };
            let mut there = others.iter().copied().filter(|&rival| is_at(child, rival));
            let found = twin.or_else(|| there.next().filter(|_| there.next().is_none()));
            matches[child] = found.filter(|found| free.remove(found));
        }
        // A clip's file may rest in its first frame. One joint left on each side is no guess.
        let mut left = children.iter().filter(|&&child| matches[child].is_none());
        if let (Some(&child), None, 1, true) =
            (left.next(), left.next(), free.len(), self.are_twins)
        {
            matches[child] = free.pop_first();
        }
    }

    /// How far apart two joints rest, from their parents or else in the model.
    fn distance(&self, from: usize, to: usize) -> f32 {
        let offset = |side: usize, joint: usize| {
            let Joint { parent, rest: Transform { translation, .. }, .. } =
                self.skeletons[side].joints()[joint];
            let scale = parent.map_or(1.0, |it| self.rests[side][it].columns()[0].length());
            (translation * scale, self.rests[side][joint].translation())
        };
        let (theirs, ours) = (offset(0, from), offset(1, to));
        (theirs.0 - ours.0).length().min((theirs.1 - ours.1).length()) / self.skeletons[1].size()
    }
}

pub(super) fn match_morphs(
    from: &Skeleton,
    to: &Skeleton,
    joints: &[Option<usize>],
) -> Vec<Option<usize>> {
    let (from, to) = (from.morph_targets().iter(), to.morph_targets().iter());
    let mut matches = vec![None; from.len()];
    pair_up(
        &mut matches,
        from.clone().map(|morph| Some((joints[morph.joint]?, morph.name))),
        to.clone().map(|morph| Some((morph.joint, morph.name))),
    );
    // The mesh's node is often renamed between files; a target's own name is not.
    let named = |morph: &MorphTarget| {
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
