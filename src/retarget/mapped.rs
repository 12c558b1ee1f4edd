//! Retargeting between any two rigs, by a map of joints and chains. Each keeps its own stance.

use super::{
    Rig,
    motion::Motion,
    space::{AXES, basis, best},
    stand::Stand,
    transfer::{Extras, Link, Shift, Transfer},
};
use crate::{
    Result,
    asset::Channel,
    math::{Quat, Transform, Vec3},
};

/// The first joint and the last of a chain in the source, and of one in the target. A single joint
/// is both.
pub(crate) type ChainPair = [[usize; 2]; 2];

pub(super) struct Mapped<'a> {
    stands: [Stand<'a>; 2],
    links: Vec<Link>,
    scale: f32,
}

impl<'a> Mapped<'a> {
    /// Each chain's last joint must be its first, or below that.
    pub fn new([from, to]: [&Rig<'a>; 2], chains: &[ChainPair]) -> Result<Self> {
        let stand = |rig: &Rig<'a>, rotation: Quat| {
            let stage = Transform { rotation, ..Transform::IDENTITY };
            Stand::new(rig.skeleton, stage, rig.plain_pose(), &[])
        };
        let (unturned, to) = (stand(from, Quat::IDENTITY)?, stand(to, Quat::IDENTITY)?);
        let ends = chains.iter().flat_map(|[from, to]| [(from[0], to[0]), (from[1], to[1])]);
        let places = Vec::from_iter(ends.map(|(a, b)| [unturned.place(a), to.place(b)]));
        let (turn, spread) = align(&places);
        let from = stand(from, turn)?;

        let mut links: Vec<Option<Link>> = vec![None; to.order.len()];
        for [source, target] in chains {
            let paths = [from.path(source[0], source[1]), to.path(target[0], target[1])];
            for link in Link::along([&from, &to], [&paths[0], &paths[1]]) {
                let joint = link.joint;
                links[joint] = Some(link);
            }
        }
        // A joint with none above it carries the creature. Others move only as far as their keys say.
        let mut is_carried = vec![false; links.len()];
        for (joint, link) in links.iter_mut().enumerate() {
            is_carried[joint] = to.parent(joint).is_some_and(|parent| is_carried[parent]);
            if let Some(link) = link {
                link.shift = match is_carried[joint] {
                    false => Shift::Whole,
                    true if link.amount == 0.0 => Shift::FromParent,
                    true => Shift::None,
                };
                is_carried[joint] = true;
            }
        }
        let links = Vec::from_iter(links.into_iter().flatten());
        let scale = height_ratio([&from, &to], &links).unwrap_or(spread);
        Ok(Self { stands: [from, to], links, scale })
    }

    pub fn counterpart(&self, joint: usize) -> Option<usize> {
        let is_its = |link: &&Link| link.from[usize::from(link.amount > 0.5)] == joint;
        self.links.iter().find(is_its).map(|link| link.joint)
    }

    pub fn top(&self) -> usize {
        self.links.first().map_or(0, |link| link.joint)
    }

    pub fn apply(&self, motion: Motion<'_>) -> Result<Vec<Channel>> {
        let links = (&self.links[..], self.scale);
        let mut work = Transfer::new(self.stands.each_ref(), links, &Extras::default(), motion)?;
        for time in work.times.clone() {
            work.pose(time);
            work.record();
        }
        Ok(work.finish())
    }
}

/// The quarter turns that lay the first places of some pairs best over the second, and the ratio of
/// their sizes. Creatures differ, so it takes a clear gain to turn one, and more to tip it over.
fn align(pairs: &[[Vec3; 2]]) -> (Quat, f32) {
    let centred = |side: usize| {
        let sum = pairs.iter().fold(Vec3::ZERO, |sum, pair| sum + pair[side]);
        Vec::from_iter(pairs.iter().map(|pair| pair[side] - sum * (1.0 / pairs.len() as f32)))
    };
    let (from, to) = (centred(0), centred(1));
    let [a, b] = [&from, &to].map(|all| all.iter().map(|it| it.dot(*it)).sum::<f32>().sqrt());
    if a.min(b) < 1e-6 {
        return (Quat::IDENTITY, 1.0);
    }
    let turns = AXES.into_iter().flat_map(|up| {
        AXES.into_iter().filter(move |left| left.dot(up) == 0.0).map(move |left| basis(left, up))
    });
    let fit = |&turn: &Quat| {
        let overlap: f32 = from.iter().zip(&to).map(|(&from, &to)| (turn * from).dot(to)).sum();
        overlap / (a * b) + 0.1 * (turn * Vec3::X).x.max(0.0) + 0.25 * (turn * Vec3::Y).y.max(0.0)
    };
    (best(turns, fit).unwrap_or_default(), b / a)
}

/// How much higher the target carries its body, by the first joint that is well above all its feet.
fn height_ratio(stands: [&Stand<'_>; 2], links: &[Link]) -> Option<f32> {
    let height = |stand: &Stand<'_>, joint: usize| {
        let below = stand.carried(joint).iter().map(|&it| stand.place(joint) - stand.place(it));
        let (drop, reach) =
            below.fold((0.0_f32, 0.0_f32), |(a, b), it| (a.max(it.y), b.max(it.length())));
        Some(drop).filter(|&drop| drop > 0.15 * reach)
    };
    let ratio =
        |link: &Link| Some(height(stands[1], link.joint)? / height(stands[0], link.from[0])?);
    links.iter().take(3).find_map(ratio)
}
