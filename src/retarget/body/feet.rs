//! Where the target's feet and hips go, so that a foot is planted when the source's is.
//!
//! Legs that only point as the source's do would miss the floor and slide, by as much as the two
//! differ in their proportions. This finds the least correction over the whole clip that stops it.
//! Lengths are in the target's legs, and a height is above where that joint is when standing.

use super::curve::Curve;
use crate::{
    Flicks,
    math::Vec3,
    retarget::space::{LEVEL, mix, ramp},
    time::{self, SECOND},
};

/// How far a planted foot may be off the floor.
const SLACK: f32 = 0.004;
/// The furthest that a foot is held back from where its leg would put it.
const LEASH: f32 = 0.45;
/// The seconds over which a correction fades: on a foot in the air, and on one that is planted.
const LOOSE: f32 = 0.06;
const FIRM: f32 = 4.0;

/// What one leg may ask of the hips' height more than the other before the pelvis tilts, and the
/// tangent of the furthest that it does.
const UNEVEN: f32 = 0.015;
const TILT: f32 = 0.42;

/// One foot at one time.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// The ankle and the ball of the foot.
    pub source: [Vec3; 2],
    pub target: [Vec3; 2],
    /// From the target's ankle to the top of its leg.
    pub leg: Vec3,
    /// From the middle of the target to the top of this leg.
    pub aside: Vec3,
}

/// What to add to the target at one time.
#[derive(Clone, Copy, Default)]
pub(super) struct Correction {
    pub hips: Vec3,
    /// The radians by which the pelvis turns about y.
    pub turn: f32,
    /// How far it tilts: the top of the left leg rises by this, and that of the right falls.
    pub lift: f32,
    pub ankles: [Vec3; 2],
}

/// What the source's foot is doing. Each but the first two is from 0 to 1.
#[derive(Clone, Copy)]
struct Contact {
    height: f32,
    speed: f32,
    is_low: f32,
    is_planted: f32,
    /// How far it stands on its ball, and not its heel.
    on_ball: f32,
}

fn height([ankle, ball]: [Vec3; 2]) -> f32 {
    ankle.y.min(ball.y)
}

impl Contact {
    /// From one key to the same or the next, counting motion along `axes`.
    fn over(times: &[Flicks], foot: &[Sample], [first, last]: [usize; 2], axes: Vec3) -> Self {
        // From one frame to the next, a fast capture is mostly noise.
        let (middle, reach) = (times[first].midpoint(times[last]), SECOND / 61);
        let before = times.partition_point(|&it| it <= middle - reach).saturating_sub(1);
        let after = times.partition_point(|&it| it < middle + reach).min(times.len() - 1);
        let seconds = (time::to_seconds(times[after] - times[before]) as f32).max(1e-6);
        let moved = |part: usize| (foot[after].source[part] - foot[before].source[part]) * axes;
        let [heel, ball] = [0, 1].map(|part| moved(part).length() / seconds);
        let height = 0.5 * (height(foot[first].source) + height(foot[last].source));
        let (speed, is_low) = (heel.min(ball), 1.0 - ramp(height.abs(), 0.06, 0.13));
        let is_planted = is_low * (1.0 - ramp(speed, 0.45, 1.0));
        let on_ball = ramp(heel / (heel + ball + 0.005), 0.42, 0.58);
        Self { height, speed, is_low, is_planted, on_ball }
    }
}

fn contacts(times: &[Flicks], foot: &[Sample]) -> Vec<Contact> {
    (0..times.len()).map(|key| Contact::over(times, foot, [key; 2], Vec3::ONE)).collect()
}

/// The height of the floor under a source that does not show it: where its feet come to rest.
pub(super) fn floor(times: &[Flicks], feet: &[Vec<Sample>; 2]) -> f32 {
    let mut all = Vec::from_iter(feet.iter().flat_map(|foot| contacts(times, foot)));
    all.sort_by(|a, b| a.height.total_cmp(&b.height));
    let lowest = all[all.len() / 50].height;
    all.retain(|contact| contact.speed < 0.3 && contact.height < lowest + 0.08);
    // Feet that never rest may be running on the spot, or falling.
    let restless = if lowest < 0.15 { lowest } else { 0.0 };
    all.get(all.len() / 2).map_or(restless, |contact| contact.height)
}

/// A correction for each time. For a clip that `loops`, the last is the same as the first.
pub(super) fn plant(times: &[Flicks], feet: &[Vec<Sample>; 2], loops: bool) -> Vec<Correction> {
    let curve = Curve { times, loops };
    let contacts = feet.each_ref().map(|foot| contacts(times, foot));
    let mut corrections = vec![Correction::default(); times.len()];
    let sway = sway(&curve, feet, &contacts);
    for side in 0..2 {
        let held = hold(&curve, &feet[side], &sway);
        for (index, correction) in corrections.iter_mut().enumerate() {
            let (contact, sample) = (contacts[side][index], feet[side][index]);
            let snap = snap(times, &feet[side], index, contact);
            let wanted = mix(contact.height, contact.height.clamp(-SLACK, SLACK), snap);
            correction.ankles[side] = held[index] + Vec3::Y * (wanted - height(sample.target));
        }
    }
    let stance = |index: usize, ankles: [Vec3; 2], lift: f32| {
        [0, 1].map(|side| {
            let hip = sway[index].at_hip(&feet[side][index]) + Vec3::Y * [lift, -lift][side];
            Stance::of(feet[side][index].leg, ankles[side] - hip, contacts[side][index])
        })
    };
    // A source may stand with one hip far higher than the other: its hips are wide, or its clip
    // slides a leg in its socket. Level hips over the same feet would bend one knee by all of that.
    let lifts = corrections.iter().enumerate().map(|(index, correction)| {
        let [a, b] = stance(index, correction.ankles, 0.0);
        let (apart, most) = (a.easy - b.easy, TILT * (feet[0][index].aside * LEVEL).length());
        let lift = 0.5 * (apart - apart.clamp(-UNEVEN, UNEVEN));
        lift.min(most).max(-most) * (a.load * a.grip).min(b.load * b.grip)
    });
    let lifts = curve.relax(&Vec::from_iter(lifts), |_| (LOOSE, 0.0));
    let easy = corrections.iter().enumerate().map(|(index, correction)| {
        let [a, b] = stance(index, correction.ankles, lifts[index]);
        (a.load * a.easy + b.load * b.easy) / (a.load + b.load).max(0.2)
    });
    let easy = curve.relax(&Vec::from_iter(easy), |_| (0.04, 0.0));
    for (index, Correction { hips, turn, lift, ankles }) in corrections.iter_mut().enumerate() {
        (*turn, *lift) = (sway[index].turn, lifts[index]);
        let highest = stance(index, *ankles, *lift).map(|it| mix(easy[index], it.highest, it.grip));
        *hips = sway[index].shift + Vec3::Y * easy[index].min(highest[0]).min(highest[1]);
        for (side, ankle) in ankles.iter_mut().enumerate() {
            // A foot in the air goes with the hips, but never through the floor.
            let lift = contacts[side][index].height;
            let least = ankle.y - (lift - 0.03).max(0.0);
            ankle.y = mix(ankle.y, hips.y, ramp(lift.abs(), 0.06, 0.2)).max(least);
        }
    }
    if loops {
        close(&mut corrections);
    }
    corrections
}

/// How far a foot is taken to be on the floor: one that is below it, one that is planted, and one
/// that is just about to be or has just been.
fn snap(times: &[Flicks], foot: &[Sample], key: usize, contact: Contact) -> f32 {
    if contact.height < 0.0 {
        return contact.is_low;
    }
    let steps = [[key.saturating_sub(1), key], [key, (key + 1).min(times.len() - 1)]];
    let [before, after] = steps.map(|step| Contact::over(times, foot, step, LEVEL).is_planted);
    contact.is_planted.max(before.max(after) * (1.0 - ramp(contact.height, 0.03, 0.08)))
}

/// How the hips give way to the feet that bear them.
#[derive(Clone, Copy, Default)]
struct Sway {
    shift: Vec3,
    /// Radians about y. Wide hips on short legs cannot turn as far over planted feet.
    turn: f32,
}

impl Sway {
    fn at_hip(self, sample: &Sample) -> Vec3 {
        self.shift + Vec3::Y.cross(sample.aside) * self.turn
    }
}

/// There is none at the ends of a clip, so that its travel stays as it was.
fn sway(curve: &Curve<'_>, feet: &[Vec<Sample>; 2], contacts: &[Vec<Contact>; 2]) -> Vec<Sway> {
    let (times, none) = (curve.times, vec![Sway::default(); curve.times.len()]);
    let held = [0, 1].map(|side| hold(curve, &feet[side], &none));
    let (shifts, turns): (Vec<_>, Vec<_>) = (0..times.len())
        .map(|index| {
            let [a, b] = [0, 1].map(|side| contacts[side][index].is_planted);
            let (left, right) = (held[0][index], held[1][index]);
            let lever = Vec3::Y.cross(feet[0][index].aside);
            let turn = a * b * (left - right).dot(lever) / (2.0 * lever.dot(lever) + 0.2);
            ((left * a + right * b) * (1.0 / (a + b).max(1.0)), turn.clamp(-0.5, 0.5))
        })
        .unzip();
    let shifts = curve.relax_level(&shifts, |_| (LOOSE, Vec3::ZERO));
    let faded = |((shift, turn), &at): ((Vec3, f32), &Flicks)| {
        let from_end = time::to_seconds((at - times[0]).min(times[times.len() - 1] - at));
        let fade = ramp(from_end as f32, 0.0, 0.2);
        Sway { shift: shift * fade, turn: turn * fade }
    };
    shifts.zip(curve.relax(&turns, |_| (LOOSE, 0.0))).zip(times).map(faded).collect()
}

/// The level corrections of one foot, which in the air goes with its hip.
fn hold(curve: &Curve<'_>, foot: &[Sample], sway: &[Sway]) -> Vec<Vec3> {
    let steps = Vec::from_iter((1..foot.len()).map(|key| {
        let Contact { speed, is_planted, on_ball, .. } =
            Contact::over(curve.times, foot, [key - 1, key], LEVEL);
        let moved = |rig: fn(&Sample) -> [Vec3; 2]| {
            let [before, after] = [rig(&foot[key - 1]), rig(&foot[key])];
            (after[0] - before[0]).lerp(after[1] - before[1], on_ball)
        };
        // The source's own creep is dropped, and what it means to do is kept.
        let wanted = moved(|it| it.source) * ramp(speed, 0.1, 0.4);
        let slip = (wanted - moved(|it| it.target)) * LEVEL * (4.0 * is_planted).min(1.0);
        (LOOSE + FIRM * is_planted * is_planted, slip)
    }));
    let pulls = Vec::from_iter(sway.iter().zip(foot).map(|(sway, sample)| sway.at_hip(sample)));
    let leashed = |(held, &hip): (Vec3, &Vec3)| {
        hip + (held - hip) * (LEASH / (held - hip).length().max(LEASH))
    };
    curve.relax_level(&pulls, |step| steps[step]).zip(&pulls).map(leashed).collect()
}

/// What one leg asks of the height of the hips.
struct Stance {
    /// The correction at which its knee stays bent as it is, and how much of the weight it bears.
    easy: f32,
    load: f32,
    /// The correction past which it cannot reach its foot, and how much that matters.
    highest: f32,
    grip: f32,
}

impl Stance {
    fn of(leg: Vec3, ankle: Vec3, contact: Contact) -> Self {
        let (length, to_hip) = (leg.length(), leg - ankle);
        let aside = (to_hip * LEVEL).length();
        let rise = |length: f32| (length * length - aside * aside).max(0.0).sqrt() - to_hip.y;
        // Raising the hips does nothing for a leg that lies along the floor.
        let is_upright = ramp(leg.y, 0.3, 0.6);
        Self {
            easy: mix(ankle.y, rise(length), is_upright),
            load: (1.0 - ramp(contact.height.abs(), 0.03, 0.15))
                * mix(0.2, 1.0, contact.is_planted),
            highest: rise(length.max(0.998)),
            grip: is_upright * (2.0 * contact.is_planted).min(1.0),
        }
    }
}

/// Spreads what is left between the two ends of a loop over all of it.
fn close(corrections: &mut [Correction]) {
    let (last, start) = (corrections.len() - 1, corrections[0]);
    let end = corrections[last];
    for (index, Correction { hips, lift, ankles, .. }) in corrections.iter_mut().enumerate() {
        let part = index as f32 / last.max(1) as f32 - 0.5;
        *hips = *hips - (end.hips - start.hips) * part;
        *lift -= (end.lift - start.lift) * part;
        *ankles = [0, 1].map(|side| ankles[side] - (end.ankles[side] - start.ankles[side]) * part);
    }
}
