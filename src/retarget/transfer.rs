//! Posing one rig as another is posed, and recording the result.
//!
//! A joint of the target turns from its neutral pose as far as its source has from its own, in the
//! space that the two share. So the joints' own axes never matter.

use std::ops::Range;

use super::{
    motion::{Motion, Player},
    space::angle_between,
    stand::Stand,
};
use crate::{
    Flicks, Result,
    asset::{Channel, Keys, Target},
    error::ensure,
    limits,
    math::{Quat, Transform, Vec3},
};

/// What moves one joint of the target.
#[derive(Clone)]
pub(super) struct Link {
    pub joint: usize,
    /// It turns as the first of these does, or `amount` of the way to how the second does.
    pub from: [usize; 2],
    pub amount: f32,
    /// The joints at the far end of its bone, in the source and the target. The bones stay parallel.
    pub aim: Option<[usize; 2]>,
    pub shift: Shift,
    /// If a clip animates none of these joints of the source, it leaves this one alone.
    pub only_with: Option<Range<usize>>,
}

/// How much of its source's translation a joint takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shift {
    None,
    FromParent,
    Whole,
}

impl Link {
    pub fn new(from: usize, joint: usize) -> Self {
        Self { joint, from: [from; 2], amount: 0.0, aim: None, shift: Shift::None, only_with: None }
    }

    /// Links two chains end to end, and the joints between by how far along they are.
    pub fn along(stands: [&Stand<'_>; 2], [from, to]: [&[usize]; 2]) -> Vec<Self> {
        if from.len() == to.len() {
            return from.iter().zip(to).map(|(&from, &to)| Self::new(from, to)).collect();
        }
        let [known, wanted] = [stations(stands[0], from), stations(stands[1], to)];
        let link = |(&joint, station): (&usize, f32)| {
            let next = known.partition_point(|&it| it < station).min(from.len() - 1);
            let last = next.saturating_sub(1);
            let amount = (station - known[last]) / (known[next] - known[last]).max(1e-6);
            Self { from: [from[last], from[next]], amount: amount.min(1.0), ..Self::new(0, joint) }
        };
        to.iter().zip(wanted).map(link).collect()
    }
}

/// From 0 for a chain's first joint to 1 for its last. Those between are at their bones' middles.
fn stations(stand: &Stand<'_>, chain: &[usize]) -> Vec<f32> {
    let (mut stations, mut total) = (Vec::new(), 0.0);
    for bone in chain.windows(2) {
        let length = (stand.place(bone[1]) - stand.place(bone[0])).length().max(1e-6);
        stations.push(if stations.is_empty() { 0.0 } else { total + 0.5 * length });
        total += length;
    }
    stations.iter().map(|station| station / total).chain([1.0]).collect()
}

/// The work on one take.
pub(super) struct Transfer<'a> {
    pub from: &'a Stand<'a>,
    pub to: &'a Stand<'a>,
    /// The target's size over the source's.
    scale: f32,
    links: Vec<Link>,
    player: Player<'a>,
    pub times: Vec<Flicks>,
    /// The two rigs' frames at the time last posed.
    pub source: Vec<Transform>,
    pub target: Vec<Transform>,
    joints: Vec<Driven>,
    channels: Vec<Channel>,
}

/// A joint of the target that has to be posed.
struct Driven {
    joint: usize,
    /// Whether its frame's rotation, and its position, are set and not carried by its anchor.
    is_turned: bool,
    is_placed: bool,
    is_linked: bool,
    /// Among the links, if it takes a shift.
    link: Option<usize>,
}

/// The joints of the target that the caller sets, besides those that are linked.
#[derive(Default)]
pub(super) struct Extras {
    pub turned: Vec<usize>,
    pub placed: Vec<usize>,
}

impl<'a> Transfer<'a> {
    pub fn new(
        [from, to]: [&'a Stand<'a>; 2],
        (links, scale): (&[Link], f32),
        extras: &Extras,
        motion: Motion<'a>,
    ) -> Result<Self> {
        let links = links_for(motion, from, links);
        let sources = links.iter().flat_map(|it| it.from.into_iter().chain(it.aim.map(|it| it[0])));
        let player = Player::new(from.skeleton, motion, &from.needed_for(sources));

        let idle = |joint| Driven {
            joint,
            is_turned: false,
            is_placed: false,
            is_linked: false,
            link: None,
        };
        let mut all = Vec::from_iter((0..to.order.len()).map(idle));
        extras.turned.iter().for_each(|&joint| all[joint].is_turned = true);
        extras.placed.iter().for_each(|&joint| all[joint].is_placed = true);
        for (index, link) in links.iter().enumerate() {
            (all[link.joint].is_turned, all[link.joint].is_linked) = (true, true);
            all[link.joint].link = (link.shift != Shift::None).then_some(index);
        }
        let mut targets = Vec::new();
        for &Driven { joint, is_turned, is_placed, link, .. } in &all {
            let is_loose = to.anchors[joint] != to.parent(joint);
            let moves = is_placed || is_loose || link.is_some();
            targets.extend(moves.then_some(Target::Translation(joint)));
            targets.extend((is_turned || is_loose).then_some(Target::Rotation(joint)));
        }
        let needed = to.needed_for(targets.iter().filter_map(|target| target.joint()));
        let order = to.order.iter().filter(|&&joint| needed[joint]);
        let joints = order.map(|&joint| std::mem::replace(&mut all[joint], idle(joint))).collect();

        let (times, most) = (player.times(), limits::DECODED_BYTES);
        // Feet take about as much to plan as 16 channels do to hold.
        let bytes = times.len().saturating_mul((targets.len() + 16) * size_of::<(Flicks, Quat)>());
        ensure!(bytes <= most, LimitExceeded, "retargeted, it would take more than {most} bytes");
        let channels = targets.into_iter().map(|target| Channel { target, keys: Keys::default() });
        let (source, target) = (from.neutral.clone(), to.neutral.clone());
        let channels = channels.collect();
        Ok(Self { from, to, scale, links, player, times, source, target, joints, channels })
    }

    /// Poses the source at a time, and the target by the links.
    pub fn pose(&mut self, time: Flicks) {
        self.player.pose(time, &self.from.stage, &mut self.source);
        for &Link { joint, from: [first, second], amount, aim, .. } in &self.links {
            let mut turn = self.from.turn_of(&self.source, first);
            if amount > 0.0 {
                turn = turn.slerp(self.from.turn_of(&self.source, second), amount);
            }
            if let Some([source_end, end]) = aim {
                let wanted = self.source[source_end].translation - self.source[first].translation;
                let bone = turn * (self.to.place(end) - self.to.place(joint));
                turn = Quat::between(bone, wanted) * turn;
            }
            self.target[joint].rotation = (turn * self.to.neutral[joint].rotation).normalized();
        }
        self.follow_links();
    }

    /// Carries all but the linked joints along, and forgets what else the caller has set.
    pub fn follow_links(&mut self) {
        self.carry(false);
    }

    /// Sets how far a joint of the target is turned from its neutral pose.
    pub fn set_turn(&mut self, joint: usize, turn: Quat) {
        self.target[joint].rotation = (turn * self.to.neutral[joint].rotation).normalized();
    }

    pub fn turn(&self, joint: usize) -> Quat {
        self.to.turn_of(&self.target, joint)
    }

    pub fn place(&self, joint: usize) -> Vec3 {
        self.target[joint].translation
    }

    /// Moves a joint of the target that is placed, with all that it carries.
    pub fn shift(&mut self, joint: usize, by: Vec3) {
        for &joint in self.to.carried(joint) {
            self.target[joint].translation = self.target[joint].translation + by;
        }
    }

    /// Carries the other joints along, once the caller has set all of its own.
    pub fn settle(&mut self) {
        self.carry(true);
    }

    fn carry(&mut self, with_extras: bool) {
        for &Driven { joint, is_turned, is_placed, is_linked, link } in &self.joints {
            let mut frame = self.to.carry(&self.target, joint);
            if is_linked || is_turned && with_extras {
                frame.rotation = self.target[joint].rotation;
            }
            if is_placed && with_extras {
                frame.translation = self.target[joint].translation;
            } else if let Some(&Link { from: [from, _], shift, .. }) =
                link.map(|it| &self.links[it])
            {
                let start = match shift {
                    Shift::FromParent => self.from.carry(&self.source, from).translation,
                    _ => self.from.place(from),
                };
                let moved = (self.source[from].translation - start) * self.scale;
                frame.translation = frame.translation + moved;
            }
            self.target[joint] = frame;
        }
    }

    /// Adds the target's pose as the next key. There must be one for each of the times.
    pub fn record(&mut self) {
        for Channel { target, keys } in &mut self.channels {
            let local = self.to.local(&self.target, target.joint().unwrap_or(0));
            keys.values.push(part_of(&local, *target));
        }
    }

    /// The channels, with one key for all else in which the rig stands otherwise than it rests.
    pub fn finish(mut self) -> Vec<Channel> {
        self.channels.iter_mut().for_each(|channel| channel.keys.times.clone_from(&self.times));
        let mut recorded = Vec::from_iter(self.channels.iter().map(|channel| channel.target));
        recorded.sort_unstable();
        for (joint, local) in self.to.locals.iter().enumerate() {
            let differing = differences(joint, local, &self.to.skeleton.joints()[joint].rest);
            let unset = differing.filter(|target| recorded.binary_search(target).is_err());
            self.channels
                .extend(unset.map(|target| still(target, self.times[0], part_of(local, target))));
        }
        self.channels
    }
}

fn links_for(motion: Motion<'_>, from: &Stand<'_>, links: &[Link]) -> Vec<Link> {
    let (mut animated, mut moved) = (vec![false; from.order.len()], vec![false; from.order.len()]);
    for channel in &motion.take.channels {
        let Some(joint) = channel.target.joint() else { continue };
        animated[joint] = true;
        moved[joint] |= channel.target == Target::Translation(joint);
    }
    let is_used =
        |link: &&Link| link.only_with.clone().is_none_or(|it| animated[it].contains(&true));
    let fitted = |link: &Link| match link.shift {
        Shift::FromParent if !moved[link.from[0]] => Link { shift: Shift::None, ..link.clone() },
        _ => link.clone(),
    };
    links.iter().filter(is_used).map(fitted).collect()
}

/// The parts of a joint in which two transforms differ by more than rounding.
pub(super) fn differences(
    joint: usize,
    a: &Transform,
    b: &Transform,
) -> impl Iterator<Item = Target> + use<> {
    let differ = |a: Vec3, b: Vec3| (a - b).length() > 1e-4 * a.length().max(b.length());
    [
        differ(a.translation, b.translation).then_some(Target::Translation(joint)),
        (angle_between(a.rotation, b.rotation) > 1e-4).then_some(Target::Rotation(joint)),
        differ(a.scale, b.scale).then_some(Target::Scale(joint)),
    ]
    .into_iter()
    .flatten()
}

pub(super) fn part_of(transform: &Transform, target: Target) -> [f32; 4] {
    let padded = |Vec3 { x, y, z }| [x, y, z, 0.0];
    match target {
        Target::Rotation(_) => transform.rotation.to_array(),
        Target::Scale(_) => padded(transform.scale),
        Target::Translation(_) | Target::Morph(_) => padded(transform.translation),
    }
}

pub(super) fn still(target: Target, time: Flicks, value: [f32; 4]) -> Channel {
    Channel { target, keys: Keys { times: vec![time], values: vec![value], ..Keys::default() } }
}
