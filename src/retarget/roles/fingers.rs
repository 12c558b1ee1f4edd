//! Telling a hand's fingers apart.

use super::tree::Tree;
use crate::{
    math::Vec3,
    retarget::{
        labels::Part,
        space::{best, unit},
    },
};

/// The most joints below a hand that are looked at.
const MOST_JOINTS: usize = 64;

/// The joints of each finger from the thumb on: two or three, or none.
pub(super) fn find(tree: &Tree<'_>, hand: usize, forward: Vec3, has_tips: bool) -> [Vec<usize>; 5] {
    let (mut fingers, mut unnamed): ([Vec<usize>; 5], _) = (Default::default(), Vec::new());
    for chain in chains(tree, hand).into_iter().filter_map(|it| trimmed(tree, hand, it, has_tips)) {
        match number(tree, &chain) {
            Some(finger) if fingers[finger].is_empty() => fingers[finger] = chain,
            Some(_) => {}
            None => unnamed.push(chain),
        }
    }
    let is_finger = |chain: &Vec<usize>| matches!(tree.part(chain[0]), Some(Part::Finger(_)));
    if unnamed.iter().any(is_finger) {
        unnamed.retain(is_finger);
    } else if unnamed.len() < 2 && fingers.iter().all(Vec::is_empty) {
        // One chain alone is as likely to hold a weapon.
        unnamed.clear();
    }
    let base = |chain: &[usize]| tree.places[chain[0]];
    if fingers[0].is_empty()
        && let Some(thumb) = thumb(tree, hand, &unnamed)
    {
        fingers[0] = unnamed.remove(thumb);
    }
    // The knuckles lie in a row, which starts beside the thumb or else at the front.
    let rank = |place: Vec3| match fingers[0].get(1) {
        Some(&thumb) => (place - tree.places[thumb]).length(),
        None => -place.dot(forward),
    };
    let knuckles = || unnamed.iter().map(|chain| base(chain));
    let furthest = |from: Vec3| best(knuckles(), |&it| (it - from).length()).unwrap_or(from);
    let end = furthest(knuckles().next().unwrap_or_default());
    let first = best([end, furthest(end)], |&it| -rank(it)).unwrap_or(end);
    unnamed.sort_by(|a, b| (base(a) - first).length().total_cmp(&(base(b) - first).length()));
    for (free, chain) in fingers[1..].iter_mut().filter(|it| it.is_empty()).zip(unnamed) {
        *free = chain;
    }
    fingers
}

fn number(tree: &Tree<'_>, chain: &[usize]) -> Option<usize> {
    chain.iter().find_map(|&joint| match tree.part(joint)? {
        Part::Finger(number) => number,
        _ => None,
    })
}

/// The runs of joints below a hand from which no other finger branches.
fn chains(tree: &Tree<'_>, hand: usize) -> Vec<Vec<usize>> {
    let (mut chains, mut pending) = (Vec::new(), tree.children[hand].clone());
    for _ in 0..MOST_JOINTS {
        let Some(first) = pending.pop() else { break };
        let chain = tree.chain(first);
        match chain.iter().find(|&&joint| tree.fans_out(joint)) {
            Some(&fork) => pending.extend(&tree.children[fork]),
            None => chains.push(chain),
        }
    }
    chains.reverse();
    chains
}

/// Without the bones of the palm and the tip.
fn trimmed(
    tree: &Tree<'_>,
    hand: usize,
    mut chain: Vec<usize>,
    has_tips: bool,
) -> Option<Vec<usize>> {
    let (is_thumb, reach) = (number(tree, &chain) == Some(0), tree.reaches[hand]);
    chain.retain(|&joint| {
        let is_on_wrist = !is_thumb && tree.distance(joint, hand) < 0.02 * reach;
        !is_on_wrist && !matches!(tree.part(joint), Some(Part::Palm | Part::Hand))
    });
    let is_unnamed = chain.last().is_some_and(|&tip| tree.part(tip).is_none());
    if has_tips && is_unnamed {
        chain.pop();
    }
    // A bone of the palm is longer than the way from the wrist to it, and a finger's is shorter.
    if let [first, second, _, _, ..] = chain[..]
        && !is_thumb
        && tree.distance(first, second) > 0.8 * tree.distance(hand, first)
    {
        chain.remove(0);
    }
    chain.truncate(3);
    (chain.len() >= 2).then_some(chain)
}

/// The one that starts much nearer the wrist than the others, or points well away from them.
fn thumb(tree: &Tree<'_>, hand: usize, chains: &[Vec<usize>]) -> Option<usize> {
    let start = |chain: &Vec<usize>| tree.distance(hand, chain[0]);
    let way = |chain: &Vec<usize>| unit(tree.places[chain[1]] - tree.places[hand]);
    let oddness = |&index: &usize| {
        let others = || chains.iter().enumerate().filter(|it| it.0 != index).map(|it| it.1);
        let usual_start = others().map(start).sum::<f32>() / others().count() as f32;
        let usual_way = unit(others().map(way).fold(Vec3::ZERO, |sum, way| sum + way));
        2.0 - start(&chains[index]) / usual_start - way(&chains[index]).dot(usual_way)
    };
    best(0..chains.len(), oddness).filter(|it| chains.len() >= 5 || oddness(it) > 0.25)
}
