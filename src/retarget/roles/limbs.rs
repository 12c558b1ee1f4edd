//! Finding pairs of limbs, and the three main joints of each.

use super::tree::Tree;
use crate::{
    math::Vec3,
    retarget::{
        labels::Part,
        space::{best, middle, unit},
    },
};

/// The most children of one joint, and the most pairs of a rig, that are weighed: the longest.
const MOST_CHILDREN: usize = 16;
const MOST_PAIRS: usize = 48;
/// What a name that plainly agrees is worth, against measures that differ by about 1.
const NAME: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Limb {
    Arm,
    Leg,
}

impl Limb {
    /// Which of the three main joints a part is, if it can only be one.
    fn place_of(self, part: Part) -> Option<usize> {
        let parts = match self {
            Self::Arm => [Part::UpperArm, Part::Forearm, Part::Hand],
            Self::Leg => [Part::Thigh, Part::Shin, Part::Foot],
        };
        parts.iter().position(|&it| it == part)
    }

    fn has(self, part: Part) -> bool {
        self.place_of(part).is_some() || part == [Part::Arm, Part::Leg][self as usize]
    }
}

/// Two chains from one joint that are built alike.
pub(super) struct Pair {
    pub holder: usize,
    pub chains: [Vec<usize>; 2],
    /// Half way between where they start, and between where they end.
    pub start: Vec3,
    pub end: Vec3,
    /// From the second to the first.
    pub across: Vec3,
    pub reach: f32,
    /// How far their bones' lengths differ, as a fraction.
    pub mismatch: f32,
}

pub(super) fn pairs(tree: &Tree<'_>) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (holder, children) in tree.children.iter().enumerate().filter(|it| it.1.len() >= 2) {
        let mut long = Vec::from_iter(children.iter().copied().filter(|&it| tree.depths[it] >= 3));
        long.sort_by(|&a, &b| tree.reaches[b].total_cmp(&tree.reaches[a]));
        let chains = Vec::from_iter(long.iter().take(MOST_CHILDREN).map(|&it| tree.chain(it)));
        for (index, first) in chains.iter().enumerate() {
            pairs.extend(
                chains[..index].iter().filter_map(|it| Pair::of(tree, holder, [it, first])),
            );
        }
    }
    let worth = |pair: &Pair| pair.reach * (1.0 - 2.0 * pair.mismatch);
    pairs.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    pairs.truncate(MOST_PAIRS);
    pairs
}

impl Pair {
    fn of(tree: &Tree<'_>, holder: usize, chains: [&Vec<usize>; 2]) -> Option<Self> {
        let [a, b] = chains;
        let (mut total, mut difference) = (0.0, 0.0);
        for (a, b) in a.windows(2).zip(b.windows(2)).take(if tree.fans_out(a[2.min(a.len() - 1)]) {
            2
        } else {
            3
        }) {
            let [a, b] = [a, b].map(|bone| tree.distance(bone[0], bone[1]));
            (total, difference) = (total + a.max(b), difference + (a - b).abs());
        }
        let sides = chains.map(|chain| chain.iter().find_map(|&it| tree.labels[it].side));
        let most = match sides {
            [Some(a), Some(b)] if a == b => return None,
            [Some(_), Some(_)] => 0.45,
            _ => 0.15,
        };
        let place = |joint: usize| tree.places[joint];
        (a.len() >= 3 && b.len() >= 3 && difference < most * total).then(|| Self {
            holder,
            start: middle(chains.map(|chain| place(chain[0]))),
            end: middle(chains.map(|chain| place(chain[chain.len() - 1]))),
            across: unit(place(a[0]) - place(b[0]) + place(a[1]) - place(b[1])),
            reach: tree.reaches[a[0]].min(tree.reaches[b[0]]),
            mismatch: difference / total,
            chains: chains.map(Vec::clone),
        })
    }

    /// What their names and their fingers say for their being such limbs. Nothing rules them out.
    pub fn evidence(&self, tree: &Tree<'_>, limb: Limb) -> Option<f32> {
        let joints = || self.chains.iter().flatten().copied();
        let named = |limb: Limb| {
            joints().filter(|&it| tree.part(it).is_some_and(|it| limb.has(it))).count()
        };
        let [arm, leg] = [Limb::Arm, Limb::Leg].map(named);
        let (agreeing, others) = if limb == Limb::Arm { (arm, leg) } else { (leg, arm) };
        let has_fingers = limb == Limb::Arm && joints().any(|joint| tree.fans_out(joint));
        (others <= agreeing)
            .then(|| NAME * f32::from(agreeing > 0) + f32::from(has_fingers) - 10.0 * self.mismatch)
    }
}

/// The places in a chain of the limb's top, its middle and its end. Joints before them are collar
/// bones and the like, and joints between them share a twist.
pub(super) fn main_joints(
    tree: &Tree<'_>,
    chain: &[usize],
    limb: Limb,
    up: Vec3,
    centre: Vec3,
) -> Option<[usize; 3]> {
    let count = chain.len();
    let triples = (0..count).flat_map(|top| {
        (top + 1..count).flat_map(move |mid| (mid + 1..count).map(move |end| [top, mid, end]))
    });
    let length = |from: usize, to: usize| tree.distance(chain[from], chain[to]);
    // A joint that shares a bone's twist lies well within it.
    let skipping = |from: usize, to: usize| {
        let is_odd = |it: usize| {
            length(it, to) < 0.25 * length(from, to) || tree.children[chain[it]].len() > 1
        };
        let cost = |it: usize| if is_odd(it) { 0.6 } else { 0.15 };
        (from + 1..to).map(cost).sum::<f32>()
    };
    let real = triples.filter(|&[top, mid, end]| length(top, mid).min(length(mid, end)) > 1e-6);
    best(real, |&[top, mid, end]| {
        let (upper, lower) = (length(top, mid), length(mid, end));
        let (whole, place) = (upper + lower, |index: usize| tree.places[chain[index]]);
        let winding: f32 = (top..end).map(|index| length(index, index + 1)).sum();
        let shape = libm::logf(whole)
            - 2.0 * (libm::logf(upper / lower) - 0.05).abs()
            - 12.0 * (winding / whole - 1.0)
            - skipping(top, mid)
            - skipping(mid, end);
        let aside = (place(top) - centre).across(up).length() / whole;
        let is_central = aside < if limb == Limb::Arm { 0.15 } else { 0.03 };
        let own = match limb {
            Limb::Arm => {
                let goes_on = end + 1 < count && length(end, end + 1) > 0.7 * lower;
                let is_past_hand = chain[mid..end].iter().any(|&joint| tree.fans_out(joint));
                let is_hand = tree.fans_out(chain[end]);
                1.5 * (f32::from(is_hand) - f32::from(is_past_hand) - f32::from(is_central))
                    - 0.7 * f32::from(goes_on && !is_hand)
            }
            Limb::Leg => {
                let slant = |from: usize, to: usize| 1.0 + unit(place(to) - place(from)).dot(up);
                let lost_height = (place(0) - place(top)).dot(up) / whole;
                -3.0 * (slant(top, mid) + slant(mid, end))
                    - 2.0 * lost_height
                    - f32::from(is_central)
            }
        };
        shape + own + named(tree, chain, limb, [top, mid, end])
    })
}

/// Of several joints with one name, as the halves of a bone are, the first is meant.
fn named(tree: &Tree<'_>, chain: &[usize], limb: Limb, choice: [usize; 3]) -> f32 {
    let score = |(place, index): (usize, usize)| {
        let Some(part) = tree.part(chain[index]) else { return 0.0 };
        let is_first = chain[..index].iter().all(|&joint| tree.part(joint) != Some(part));
        match (limb.place_of(part), part) {
            (Some(own), _) if own == place => NAME * f32::from(is_first),
            (Some(_), _) | (_, Part::Collar | Part::Palm | Part::Finger(_) | Part::Toe) => -NAME,
            (_, Part::Shoulder | Part::Hips) if place > 0 => -NAME,
            (_, Part::Arm) if place == 0 && is_first => 1.0,
            _ => 0.0,
        }
    };
    choice.into_iter().enumerate().map(score).sum()
}
