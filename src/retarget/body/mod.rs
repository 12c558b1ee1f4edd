//! Retargeting from one humanoid to another.

mod curve;
mod feet;
mod figure;
mod limbs;
mod links;
mod straighten;
mod travel;

use feet::{Correction, Sample};
pub(super) use figure::Figure;
use limbs::Twist;
use travel::Travel;

use super::{
    Options, Rig,
    motion::Motion,
    space::angle_between,
    transfer::{Extras, Link, Transfer},
};
use crate::{
    Flicks, Result,
    asset::{Channel, NodeKind, Purpose, Role, Side},
    math::{Quat, Vec3},
};

pub(super) struct Bodies<'a> {
    from: Figure<'a>,
    to: Figure<'a>,
    links: Vec<Link>,
    twists: Vec<Twist>,
    /// The target's legs over the source's.
    scale: f32,
    /// Whether the two differ only in size, so that the feet need no help.
    are_alike: bool,
    joins_hands: bool,
    /// Whether they call their limbs by different names.
    pub are_strangers: bool,
    /// A joint above the target's hips that takes the clip's travel.
    carrier: Option<usize>,
}

/// What a first pass over a clip finds.
struct Survey {
    feet: [Vec<Sample>; 2],
    travel: Travel,
    loops: bool,
}

impl<'a> Bodies<'a> {
    /// `namesakes` has the target's joint for each of the source's, if the rigs are of one family.
    pub fn new(
        rigs: [&Rig<'a>; 2],
        [from, to]: [Figure<'a>; 2],
        namesakes: Option<&[Option<usize>]>,
        options: &Options,
    ) -> Self {
        let (mut links, mut twists) = (links::between(&from, &to), Vec::new());
        for side in Side::BOTH {
            let limbs = [Role::ARM, Role::LEG].map(|roles| to.limb(roles, side));
            let of = |limb, is_upper| Twist::of(&to, rigs[1].labels(), limb, is_upper);
            twists.extend(
                limbs.into_iter().flat_map(|limb| [of(limb, true), of(limb, false)]).flatten(),
            );
            let is_capture = rigs[0].skeleton.anatomy.purpose == Purpose::Capture;
            let relies = is_capture
                || !Twist::of(&from, rigs[0].labels(), from.limb(Role::ARM, side), false)
                    .is_empty();
            if relies && of(limbs[0], false).is_empty() {
                twists.push(Twist::of_whole_forearm(&to, limbs[0]));
            }
        }
        if let Some(matches) = namesakes {
            let taken = links.iter().map(|it| it.joint).chain(twists.iter().map(|it| it.joint));
            links.extend(links::namesakes([&from, &to], matches, taken));
        }
        let scale = to.leg / from.leg;
        let are_alike = Side::BOTH.into_iter().all(|side| {
            let shape = |it: &Figure<'_>| {
                let groin = it.groin(&it.stand.neutral);
                let [hip, knee, _] =
                    it.limb(Role::LEG, side).map(|joint| it.stand.place(joint) - groin);
                [hip, knee, it.balls[side as usize]].map(|way| way * (1.0 / it.leg))
            };
            shape(&from).into_iter().zip(shape(&to)).all(|(a, b)| (a - b).length() < 1e-3)
        });
        let root = to.root().filter(|&it| to.stand.skeleton.kind(it) == NodeKind::Bone);
        let carrier =
            options.root.or(root).filter(|&it| it != to.hips() && to.stand.carries(it, to.hips()));
        let (joins_hands, are_strangers) = (options.hands, namesakes.is_none());
        Self { from, to, links, twists, scale, are_alike, joins_hands, are_strangers, carrier }
    }

    /// The target's joint for one of the source's that has a role.
    pub fn counterpart(&self, joint: usize) -> Option<usize> {
        self.to.roles.joint(self.from.roles.roles().find(|&(_, own)| own == joint)?.0)
    }

    pub fn top(&self) -> usize {
        self.carrier.unwrap_or(self.to.hips())
    }

    pub fn apply(&self, motion: Motion<'_>) -> Result<Vec<Channel>> {
        let Self { from, to, .. } = self;
        let turned = self.twists.iter().map(|twist| twist.joint).chain(self.carrier).collect();
        let extras =
            Extras { turned, placed: [to.hips()].into_iter().chain(self.carrier).collect() };
        let links = (&self.links[..], self.scale);
        let mut work = Transfer::new([&from.stand, &to.stand], links, &extras, motion)?;
        let times = work.times.clone();
        let Survey { mut feet, travel, loops } = self.survey(&mut work, &times);

        // A capture is wherever the actor stood in the studio, over a floor that it does not state.
        let mut origin = Vec3::ZERO;
        if !from.shows_floor {
            let start = travel.start() * (1.0 / from.leg);
            origin = if start.length() > 0.5 { start } else { origin };
            origin.y = feet::floor(&times, &feet);
        }
        for Sample { source, target, .. } in feet.iter_mut().flatten() {
            source.iter_mut().chain(target).for_each(|place| *place = *place - origin);
        }
        let corrections = (!self.are_alike).then(|| feet::plant(&times, &feet, loops));
        let (origin, path) = (origin * to.leg, travel.path(from.leg));
        for (index, &time) in times.iter().enumerate() {
            self.pose(&mut work, time, origin);
            if let Some(corrections) = &corrections {
                self.correct(&mut work, corrections[index]);
            }
            if self.joins_hands {
                limbs::join_hands(&mut work, from, to);
            }
            self.twists.iter().for_each(|twist| twist.apply(&mut work));
            if let Some(carrier) = self.carrier {
                let level = Vec3::new(origin.x, 0.0, origin.z);
                let step = path.as_ref().map(|it| (it[index].0 * self.scale - level, it[index].1));
                let (moved, heading) = step.unwrap_or((Vec3::ZERO, Quat::IDENTITY));
                work.target[carrier].translation = to.stand.place(carrier) + moved;
                work.set_turn(carrier, heading);
            }
            work.settle();
            work.record();
        }
        Ok(work.finish())
    }

    /// Turns the target's joints as the source's are, and puts its hips where its legs' length says.
    fn pose(&self, work: &mut Transfer<'_>, time: Flicks, origin: Vec3) {
        let Self { from, to, .. } = self;
        work.pose(time);
        let above_ankles = from.groin(&work.source) - Vec3::Y * from.ankle_height;
        let groin = above_ankles * self.scale + Vec3::Y * to.ankle_height - origin;
        work.shift(to.hips(), groin - to.groin(&work.target));
    }

    fn survey(&self, work: &mut Transfer<'_>, times: &[Flicks]) -> Survey {
        let Self { from, to, .. } = self;
        let (mut feet, mut travel) = ([Vec::new(), Vec::new()], Travel::new(from));
        let mut first = None;
        for &time in times {
            self.pose(work, time, Vec3::ZERO);
            first.get_or_insert_with(|| work.source.clone());
            travel.add(from, &work.source);
            for side in Side::BOTH {
                let [hip, _, ankle] = to.limb(Role::LEG, side);
                feet[side as usize].push(Sample {
                    source: from.sole(&work.source, side).map(|it| it * (1.0 / from.leg)),
                    target: to.sole(&work.target, side).map(|it| it * (1.0 / to.leg)),
                    leg: (work.place(hip) - work.place(ankle)) * (1.0 / to.leg),
                    aside: (work.place(hip) - to.groin(&work.target)) * (1.0 / to.leg),
                });
            }
        }
        let mut legs = Side::BOTH.into_iter().flat_map(|side| from.limb(Role::LEG, side));
        let loops = first.is_some_and(|first| {
            legs.all(|it| angle_between(first[it].rotation, work.source[it].rotation) < 0.03)
        });
        Survey { feet, travel, loops }
    }

    fn correct(&self, work: &mut Transfer<'_>, correction: Correction) {
        let Correction { hips, turn, lift, ankles } = correction;
        let legs = Side::BOTH.map(|side| self.to.limb(Role::LEG, side));
        let goals = [0, 1].map(|side| work.place(legs[side][2]) + ankles[side] * self.to.leg);
        let (joint, groin) = (self.to.hips(), self.to.groin(&work.target) + hips * self.to.leg);
        let across = work.place(legs[0][0]) - work.place(legs[1][0]);
        let tilt = Quat::between(across, across + Vec3::Y * (2.0 * lift * self.to.leg));
        work.set_turn(joint, Quat::from_axis_angle(Vec3::Y, turn) * tilt * work.turn(joint));
        work.follow_links();
        work.shift(joint, groin - self.to.groin(&work.target));
        for (leg, goal) in legs.into_iter().zip(goals) {
            limbs::reach(work, leg, goal, Vec3::Z);
        }
    }
}
