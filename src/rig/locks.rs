//! Keeping a foot that is down where it is in the world, and the body steady on stairs.
//!
//! All of it is held in model space, and carried against the character's motion at each step.

use super::{
    Contact, Feet, Footing, Ground, Passage, angle_about,
    feet::shared_shift,
    level,
    planting::{Carriage, Stand},
    shortened, smooth, within, yaw,
};
use crate::{
    asset::Layout,
    math::{Mat4, Quat, Vec3},
    pose::Pose,
};

/// Seconds for a foot that has let go to get back to its animation.
const RELEASE: f32 = 0.25;
/// The most radians that a foot is turned from its animation. Past that it pivots.
const TWIST: f32 = 1.05;
/// A foot lets go when it is this far from its animation, in lengths of its leg,
const STRAY: f32 = 0.55;
/// or when the body would have to sink this far to reach it.
const STRAIN: f32 = 0.09;
/// The rate at which a body that has sunk comes up again, for each second.
const RISING: f32 = 18.0;
/// The lifts of the heel over which the hold passes from the ankle to the toe, in lengths of the leg.
const ROLL: [f32; 2] = [-0.002, 0.014];

/// What locked feet remember.
#[derive(Clone, Debug, Default)]
pub(crate) struct Locks {
    pub legs: Vec<Lock>,
    /// How the ground last asked for the body to be carried.
    wanted: Carriage,
    /// For each part of that, how far behind it the body is, and how fast that changes.
    lags: [[f32; 2]; 2],
    /// How far it has sunk for a foot's sake, and how fast that changes.
    sag: [f32; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lock {
    /// From the animated foot to the one that shows.
    pub offset: Vec3,
    /// Radians about the vertical.
    pub twist: f32,
    /// How fast the offset is changing.
    speed: Vec3,
    grip: Grip,
    /// The host's, at the last step.
    ground: Footing,
}

#[derive(Clone, Copy, Debug, Default)]
enum Grip {
    #[default]
    Free,
    /// The ankle, the way from there to the toe, and the foot's rotation.
    Held { ankle: Vec3, sole: Vec3, rotation: Quat },
    /// With `lift` the foot is still down in its clips, and takes a step of its own.
    Leaving { offset: Vec3, speed: Vec3, twist: f32, elapsed: f32, lift: Option<f32> },
}

impl Locks {
    pub(crate) fn forget(&mut self) {
        self.legs.clear();
        (self.lags, self.sag) = Default::default();
    }

    pub(super) fn sag(&self) -> f32 {
        self.sag[0]
    }

    pub(super) fn lag(&self) -> Carriage {
        self.lags.map(|[lag, _]| lag)
    }

    pub(crate) fn step(
        &mut self,
        (feet, layout, pose): (&Feet, &Layout, &Pose),
        (contacts, grounds, footings): (&[Contact], &[Ground], &[Footing]),
        passage: &Passage,
    ) {
        let carry = passage.carry().filter(|_| !passage.teleported && !passage.is_cut);
        let is_new = carry.is_none() || self.legs.len() != feet.legs.len();
        if is_new {
            self.forget();
            self.legs.resize(feet.legs.len(), Lock::default());
        }
        let (carry, seconds) = (carry.unwrap_or_default(), passage.seconds());
        let mut stands = feet.stands((layout, pose), None, 0.0);
        for ((lock, stand), contact) in self.legs.iter_mut().zip(&mut stands).zip(contacts) {
            lock.step(stand, contact, &carry, seconds);
            stand.goal = stand.goal + lock.offset;
        }
        let jumps = self.legs.iter_mut().zip(grounds).filter_map(|(lock, now)| {
            let before = std::mem::replace(&mut lock.ground, feet.wanted(now));
            let jump = now.point.y - before.height_at(now.point);
            (before.weight > 0.0 && now.weight > 0.0).then_some(jump)
        });
        let shift = shared_shift(jumps, -carry.translation().y);
        let shift = shift * footings.iter().map(|it| it.weight).fold(0.0, f32::max);
        let wanted = feet.settle(&mut stands, footings);
        let changes = [wanted[0] - self.wanted[0] - shift, wanted[1] - self.wanted[1]];
        let limits = [feet.max_step, feet.max_slope];
        for ((lag, change), most) in self.lags.iter_mut().zip(changes).zip(limits) {
            *lag = match is_new || feet.damp <= 0.0 {
                true => [0.0; 2],
                false => ease([within(lag[0] - change, most), lag[1]], 0.7 / feet.damp, seconds),
            };
        }
        self.wanted = wanted;
        // It sinks as soon as it must, and comes up gently.
        let needed = feet.sag(&stands, [0, 1].map(|at| wanted[at] + self.lags[at][0]));
        let eased = ease(self.sag, RISING, seconds);
        self.sag = match needed > eased[0] {
            true => {
                [needed, within((needed - self.sag[0]) / seconds.max(1e-6), 0.5 * stands[0].length)]
            }
            false => eased,
        };
        let numbers = self.legs.iter().map(|it| it.offset.length() + it.speed.length() + it.twist);
        if !numbers.chain(wanted).chain(self.lag()).chain(self.sag).all(f32::is_finite) {
            self.forget();
        }
    }
}

/// A gap and its speed, after closing for some seconds as fast as they can without overshooting.
fn ease([gap, speed]: [f32; 2], rate: f32, seconds: f32) -> [f32; 2] {
    let (fall, push) = (libm::expf(-rate * seconds), (speed + rate * gap) * seconds);
    let next = [(gap + push) * fall, (speed - rate * push) * fall];
    if next[0].abs() + next[1].abs() < 1e-7 { [0.0; 2] } else { next }
}

impl Lock {
    pub(super) fn is_held(&self) -> bool {
        matches!(self.grip, Grip::Held { .. })
    }

    fn step(&mut self, stand: &Stand, contact: &Contact, carry: &Mat4, seconds: f32) {
        let before = self.offset;
        let [heel, toe] = [stand.ankle.y - contact.floors[0], stand.toe.y - contact.floors[1]];
        // Where the clips disagree, the height of the foot that they add up to decides.
        let low = stand.length * if self.is_held() { 0.02 } else { 0.012 };
        let may_be_down = contact.down > 0.3 || (contact.lingers && self.is_held());
        let is_down = contact.down > 0.95 || (may_be_down && heel.min(toe) < low);
        if let Grip::Held { ankle, sole, rotation } = self.grip {
            let roll = smooth(((heel - toe) / stand.length - ROLL[0]) / (ROLL[1] - ROLL[0]));
            let held = self.hold(stand, (ankle, sole, rotation), roll, carry);
            let is_strained = held.offset.length() > STRAY * stand.length
                || stand.shortfall(stand.hip, stand.ankle + held.offset) > STRAIN * stand.length;
            match is_down && !is_strained {
                true => *self = held,
                false => self.let_go(is_down.then(|| {
                    (0.25 * before.length()).max(0.05 * stand.length).min(0.08 * stand.length)
                })),
            }
        }
        self.leave(seconds);
        if seconds > 0.0 {
            self.speed =
                shortened(level(self.offset - before) * (1.0 / seconds), 3.0 * stand.length);
        }
        if is_down && matches!(self.grip, Grip::Free | Grip::Leaving { lift: None, .. }) {
            self.grip = self.grip_on(stand);
        }
    }

    /// Takes hold where the foot shows.
    fn grip_on(&self, stand: &Stand) -> Grip {
        let (turn, ankle) = (yaw(self.twist), stand.ankle + self.offset);
        Grip::Held {
            ankle,
            sole: turn * (stand.toe - stand.ankle),
            rotation: turn * stand.rotation,
        }
    }

    /// The lock if it still holds: at the ankle, or with `roll` at 1 and the heel up, at the toe.
    fn hold(
        mut self,
        stand: &Stand,
        (ankle, sole, rotation): (Vec3, Vec3, Quat),
        roll: f32,
        carry: &Mat4,
    ) -> Self {
        let [x, _, z, _] = carry.columns();
        let rotation = (yaw(libm::atan2f(z.x - x.z, x.x + z.z)) * rotation).normalized();
        let twist = angle_about(Vec3::Y, rotation * stand.rotation.inverse());
        self.twist = within(twist, TWIST);
        let rolled = carry.transform_vector(sole) - yaw(self.twist) * (stand.toe - stand.ankle);
        self.offset = level(carry.transform_point(ankle) + rolled * roll - stand.ankle);
        self.grip = self.grip_on(stand);
        if let Grip::Held { rotation: kept, .. } = &mut self.grip {
            *kept = yaw(self.twist - twist) * rotation;
        }
        self
    }

    fn let_go(&mut self, lift: Option<f32>) {
        let Self { offset, speed, twist, .. } = *self;
        self.grip = Grip::Leaving { offset, speed, twist, elapsed: 0.0, lift };
    }

    /// Goes back to the animation along a curve that starts at the speed that the foot had.
    fn leave(&mut self, seconds: f32) {
        let Grip::Leaving { offset, speed, twist, elapsed, lift } = &mut self.grip else { return };
        *elapsed += seconds;
        let done = (*elapsed / RELEASE).min(1.0);
        let (left, arch) = (1.0 - smooth(done), 4.0 * done * (1.0 - done));
        let coast = RELEASE * done * (1.0 - done) * (1.0 - done);
        self.offset =
            *offset * left + *speed * coast + Vec3::Y * (lift.unwrap_or(0.0) * arch * arch);
        self.twist = *twist * left;
        if done == 1.0 {
            self.grip = Grip::Free;
        }
    }
}
