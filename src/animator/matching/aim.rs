//! From what the host wants to a course to search for, and to the rate and the turn that make up
//! for what the best frame lacks. All is in model space.

use crate::{
    Flicks,
    animator::Place,
    asset::{
        RootMotion,
        matching::{AHEAD, Course, Summary, angle_of, turned, wrapped_angle, yaw_of},
    },
    math::Vec3,
    program::{Goal, Inputs, Level, Matcher},
    time,
};

/// Below this many legs a second, the character is wanted to stand.
const STANDING: f32 = 0.08;
/// Above this many, it runs.
const RUNNING: f32 = 2.4;
/// How far the body is turned from where it should face, so that it goes the right way.
const MOST_SLIP: f32 = 0.6;
/// The seconds over which a gap to the host's capsule is added to the velocity.
const CLOSING: f32 = 0.5;
/// How far ahead the frames are held against the wanted course: half way to its second point.
pub(super) const SOON: Flicks = AHEAD * 3 / 2;
/// The seconds from one point of a course to the next.
const LEG: f32 = AHEAD as f32 / time::SECOND as f32;

pub(super) fn level([x, z]: &Level, inputs: &Inputs<'_>) -> Vec3 {
    let [x, z] = [x, z].map(|axis| axis.number(inputs).clamp(-1e9, 1e9));
    Vec3::new(x, 0.0, z)
}

pub(super) struct Aim {
    /// At the speed of the gait, and so in the clips' own time.
    pub course: Course,
    /// What to search for. It turns no more than the clips can at the rate that they will have.
    pub sought: Course,
    /// The wanted speed, or 0 to stand.
    pub speed: f32,
    /// The nearest velocity that the clips keep up.
    gait: Vec3,
    /// Whether it is wanted to face some way.
    pub turns: bool,
}

impl Aim {
    /// `current` is the velocity of the frame that plays, in its clip's own time.
    pub fn new(
        matcher: &Matcher,
        summary: &Summary,
        (inputs, place): (&Inputs<'_>, &Place),
        current: Vec3,
    ) -> Self {
        let read = |it: &Level| place.model_level(level(it, inputs));
        let (mut velocity, given) = match &matcher.goal {
            Goal::Velocity(velocity) => (read(velocity), None),
            Goal::Trajectory(places) => {
                let places = places.each_ref().map(read);
                (places[1] * (0.5 / LEG), Some(places))
            }
        };
        let goes = velocity.length() > STANDING * summary.leg;
        if let Some((capsule, _)) = matcher.follow.as_ref().filter(|_| goes) {
            let gap = place.model_level(level(capsule, inputs) - place.transform.translation);
            let share = (0.5 * velocity.length() / gap.length().max(1e-9)).min(1.0 / CLOSING);
            velocity = velocity + gap * share;
        }
        let facing = matcher.facing.as_ref().map(read).filter(|it| it.length() > 1e-4);
        let facing = facing.map(|it| wrapped_angle(angle_of(it) - summary.forward));
        let (mut speed, mut gait, mut turn, mut goal) = (0.0, Vec3::ZERO, facing, Vec3::ZERO);
        if goes {
            speed = velocity.length().min(summary.top_speed().map_or(1e9, |top| 1.1 * top));
            let way = angle_of(velocity);
            let own_way = facing.map_or(summary.forward, |facing| way - facing);
            gait = summary.gait_for(turned(Vec3::Z * speed, own_way), current);
            turn = Some(wrapped_angle(way - summary.forward - summary.slip_of(gait)));
            goal = turned(Vec3::Z * gait.length(), way);
        }
        let mut course = spring(current, goal, turn.unwrap_or(0.0), matcher.response);
        let kept = if goes { (speed / gait.length()).min(1.0) } else { 1.0 };
        let less = (kept * turn.unwrap_or(0.0)).clamp(-summary.widest_turn, summary.widest_turn);
        let mut sought = spring(current, turned(gait, less), less, matcher.response);
        if let Some(places) = given {
            course.places =
                places.map(|it| if goes { it * (gait.length() / velocity.length()) } else { it });
            if goes && facing.is_none() {
                let ways = [places[1], places[2] - places[0], places[2] - places[1]];
                let mut turn = turn.unwrap_or(0.0);
                course.turns = ways.map(|way| {
                    if way.length() > STANDING * summary.leg * LEG {
                        turn += wrapped_angle(angle_of(way) - angle_of(gait) - turn);
                    }
                    turn
                });
            }
            let excess = |turn: f32| turn - turn.clamp(-summary.widest_turn, summary.widest_turn);
            let places = course.places.map(|it| turned(it, -excess(course.turns[0])));
            sought = Course { places, turns: course.turns.map(|it| it - excess(it)) };
        }
        Self { course, sought, speed, gait, turns: turn.is_some() }
    }

    /// The rate at which the gait has the wanted speed.
    pub fn natural_rate(&self) -> f32 {
        if self.speed > 0.0 { self.speed / self.gait.length() } else { 1.0 }
    }

    /// The rate to play frames at that move by `ahead` in the next [`AHEAD`] at a rate.
    pub fn rate(&self, summary: &Summary, ahead: impl Fn(f32) -> Vec3) -> f32 {
        if self.speed == 0.0 {
            // With no clip to stand in, it can only halt in its stride.
            return f32::from(summary.can_stand);
        }
        let natural = self.natural_rate();
        let pace = natural.clamp(0.05, 1.0);
        let own = ahead(pace).length() / (LEG * pace);
        // A run that has yet to slow down to the gait is not played in slow motion.
        let is_running = own > (1.6 * self.gait.length()).max(RUNNING * summary.leg);
        let slowest = if is_running { 0.65 } else { 0.05 };
        let fastest = (1.25 * natural.max(1.0)).min(Matcher::FASTEST);
        // The fastest frames are hardly hurried, or their joints would outrun all that the clips show.
        let fastest =
            summary.top_speed().map_or(fastest, |top| fastest.min((0.85 * top / own).max(1.1)));
        (self.speed / own.max(1e-9)).max(slowest).min(fastest)
    }

    /// The radians a second to turn at, over what the frames do, which is `soon` in the next [`SOON`].
    pub fn correction(&self, matcher: &Matcher, soon: RootMotion, interval: Flicks) -> f32 {
        if !self.turns {
            return 0.0;
        }
        let own = yaw_of(soon.rotation);
        let going = (soon.translation.length() / (LEG * self.speed).max(1e-9)).min(1.0);
        let slip = wrapped_angle(angle_of(soon.translation) - 0.5 * own - angle_of(self.gait));
        let slip = if self.speed > 0.0 { going * slip.clamp(-MOST_SLIP, MOST_SLIP) } else { 0.0 };
        let seconds = (0.9 * matcher.response).max(1.5 * time::to_seconds(interval) as f32);
        // What the frames will do later may never be played, so not all of it is counted on.
        // A spring has made 88 % of a turn by then, and so the slip counts by as much.
        let error = 0.5 * (self.course.turns[0] + self.course.turns[1]) - 0.88 * slip - 0.7 * own;
        (error / seconds).clamp(-matcher.max_turn, matcher.max_turn)
    }
}

/// The course of a critically damped spring from one velocity to another, and through a turn.
fn spring(from: Vec3, to: Vec3, turn: f32, response: f32) -> Course {
    let (stiffness, mut course) = (2.146 / response, Course::default());
    for index in 0..3 {
        let seconds = LEG * (index + 1) as f32;
        let (gone, left) = (stiffness * seconds, libm::expf(-stiffness * seconds));
        course.places[index] =
            to * seconds + (from - to) * ((2.0 - (2.0 + gone) * left) / stiffness);
        course.turns[index] = turn * (1.0 - (1.0 + gone) * left);
    }
    course
}
