//! One search: what is asked, which frame wins, and the jump to it.

use super::{
    Steering,
    aim::{Aim, SOON},
};
use crate::{
    Flicks,
    animator::{
        MachineDriver, MachineView, Place,
        voice::playhead::{Pending, Playhead},
    },
    asset::matching::{AHEAD, Course, Features, Piece, Query, Spot, yaw_of},
    math::Vec3,
    program::{Fade, Matcher, NO_CLIP},
    time::{self, SECOND},
};

/// A jump must leave at most this share of the cost of playing on, less a margin. At rest the
/// margin is so wide that only something odd is left.
const SHARE: f32 = 0.85;
const MARGIN: f32 = 0.06;
const RESTING_MARGIN: f32 = 1.2;
/// The margin by which a course must be better for a loop to be left, whatever the pose.
const ASTRAY: f32 = 1.0;
/// How far back and ahead in its own piece it does not jump, lest it stick there.
const BEHIND: Flicks = SECOND * 6 / 10;
const BEFORE: Flicks = SECOND / 4;
/// The time over which a playhead's velocity is taken.
const MOMENT: Flicks = SECOND / 10;
/// The seconds in which the rate and the turn go over to what a search wants.
const EASING: f32 = 0.14;

/// What a search starts from.
pub(super) struct Situation<'a> {
    pub features: &'a Features,
    /// Where the playhead is among those.
    pub spot: Option<Spot>,
    pub aim: Aim,
    pub query: Query,
}

impl<'a> MachineView<'a> {
    pub(super) fn situation(
        &self,
        matcher: &'a Matcher,
        head: &Playhead,
        place: &Place,
    ) -> Situation<'a> {
        let (repertoire, inputs) = (self.repertoire, self.inputs());
        let features = repertoire.features(matcher, &matcher.sets[matcher.active_set(&inputs)]);
        let clip = repertoire.clip(head.clip);
        let position = head.position(clip);
        let locate = |features: &'a Features| {
            let spot = features.locate(head.clip, position)?;
            (features.summary.pieces[spot.piece].loops == head.looping).then_some((features, spot))
        };
        let mut sets = matcher.sets.iter().map(|set| repertoire.features(matcher, set));
        let own = locate(features);
        let known = own.or_else(|| sets.find_map(locate));
        let moved = match known {
            Some((it, spot)) => it.summary.pieces[spot.piece].moved(clip, position, MOMENT),
            None => clip.root_motion(head.timeline(clip), (position - MOMENT).max(0), position),
        };
        let current = moved.translation * Vec3::new(1.0, 0.0, 1.0) * (SECOND / MOMENT) as f32;
        let aim = Aim::new(matcher, &features.summary, (&inputs, place), current);
        let query = features.query(&aim.sought, known.map(|(it, spot)| (it, it.frame_at(spot))));
        Situation { features, spot: own.map(|(_, spot)| spot), aim, query }
    }

    pub(super) fn course_at(&self, features: &Features, Spot { piece, position }: Spot) -> Course {
        let piece = &features.summary.pieces[piece];
        piece.course(self.repertoire.clip(piece.clip), position)
    }
}

impl Situation<'_> {
    /// The frame to jump to, unless it is best to play on. `until` is how long that would be for.
    fn choose(&self, until: Flicks, is_resting: bool) -> Option<Spot> {
        let Self { features, query, .. } = self;
        let any = || features.search(query, f32::INFINITY, &|_| true);
        let Some(spot) = self.spot else { return any().map(|frame| features.spot_of(frame)) };
        let piece = &features.summary.pieces[spot.piece];
        let is_elsewhere = |frame: u32| {
            let other = features.spot_of(frame);
            let ahead = other.position - spot.position;
            let laps = if piece.loops { [-piece.end, 0, piece.end] } else { [0; 3] };
            other.piece != spot.piece
                || !laps.iter().any(|lap| (-BEHIND..BEFORE).contains(&(ahead + lap)))
        };
        let found = if piece.left_after(spot.position)
            <= (until as f32 * Matcher::FASTEST) as Flicks
        {
            features.search(query, f32::INFINITY, &is_elsewhere).or_else(any)
        } else if let Some(better) = self.better_loop(spot) {
            features.search(query, f32::INFINITY, &|frame| features.spot_of(frame).piece == better)
        } else {
            let cost: f32 = features.costs(query, features.frame_at(spot)).iter().sum();
            let most = SHARE * cost - if is_resting { RESTING_MARGIN } else { MARGIN };
            (most > 0.0).then(|| features.search(query, most, &is_elsewhere)).flatten()
        };
        found.map(|frame| features.spot_of(frame))
    }

    /// A piece whose course is far better than that of the loop that plays. A loop never changes, so
    /// it has to be left however unlike the poses are.
    fn better_loop(&self, spot: Spot) -> Option<usize> {
        let (features, query) = (self.features, Query { has_pose: false, ..self.query });
        features.summary.pieces[spot.piece].loops.then_some(())?;
        let most =
            0.5 * features.costs(&query, features.frame_at(spot)).iter().sum::<f32>() - ASTRAY;
        let best = (most > 0.0).then(|| features.search(&query, most, &|_| true))??;
        Some(features.spot_of(best).piece).filter(|&piece| piece != spot.piece)
    }
}

impl<'a> MachineDriver<'_, 'a> {
    /// Searches if it is time to, and gives whether it has.
    #[inline]
    pub fn search_if_due(&mut self) -> bool {
        let is_due = self.repertoire.matches
            && self.view().matcher().is_some()
            && self.view().steering().is_some_and(|it| it.due <= self.now);
        if is_due {
            self.search(None);
        }
        is_due
    }

    /// Finds the first frame of a state that has just been started over the playhead `before`.
    #[inline]
    pub fn start_matching(&mut self, before: &Playhead) {
        if self.repertoire.matches {
            let none = Playhead { clip: NO_CLIP, ..Playhead::default() };
            self.search(Some(if self.started { before } else { &none }));
        }
    }

    #[inline(never)]
    fn search(&mut self, before: Option<&Playhead>) {
        let (tick, view) = (self.repertoire.tick, self.view());
        let Some((matcher, steering)) = view.matcher().zip(view.steering()) else { return };
        let place = self.store.places.get(self.place).copied().unwrap_or_default();
        let situation = view.situation(matcher, before.unwrap_or(&self.layer.voice.head), &place);
        let Situation { features, aim, .. } = &situation;

        let interval = time::to_ticks(matcher.interval, tick).max(tick);
        let until = interval - (self.now - time::to_ticks(steering.due, tick)).rem_euclid(interval);
        let stands = |spot| view.course_at(features, spot).calm(features.summary.leg) == 1.0;
        let is_resting = aim.speed == 0.0
            && aim.course.turns[2].abs() < 0.2
            && situation.spot.is_some_and(stands);
        let jump = situation.choose(until, is_resting);
        let spot =
            jump.or(situation.spot).map(|it| (features.summary.pieces[it.piece], it.position));
        let (mut rate, mut spin) = (1.0, 0.0);
        if let Some((piece, position)) = spot {
            let seconds = time::to_seconds(interval) as f32;
            let eased = |from: f32, to: f32| match before.is_some() || (to - from).abs() < 0.01 {
                true => to,
                false => from + (to - from) * (seconds / EASING).min(1.0),
            };
            let moved = |time: Flicks, rate: f32| {
                piece.moved(
                    self.repertoire.clip(piece.clip),
                    position,
                    (time as f32 * rate) as Flicks,
                )
            };
            let was =
                time::from_millionths(self.layer.voice.head.rate).clamp(0.0, Matcher::FASTEST);
            rate = eased(was, aim.rate(&features.summary, |rate| moved(AHEAD, rate).translation));
            let own = yaw_of(moved(interval, rate).rotation) / seconds;
            spin = eased(steering.spin, own + aim.correction(matcher, moved(SOON, rate), interval));
        }

        let duration = if is_resting { 2 * matcher.fade } else { matcher.fade };
        let old = self.layer.voice;
        self.play(spot.filter(|_| jump.is_some() || before.is_some()), rate);
        if jump.is_some() && before.is_none() {
            self.fade_from(old, Fade { duration, inertial: true, ..Fade::default() }, false);
            // A gate on a window may have opened.
            self.layer.settled = false;
        }
        let spin = if spin.abs() < Steering::FASTEST { spin } else { 0.0 };
        self.set_steering(Steering { due: self.now + until, spin });
    }

    /// Plays on at a rate, from another place if there is one.
    fn play(&mut self, from: Option<(Piece, Flicks)>, rate: f32) {
        let (repertoire, voice) = (self.repertoire, &mut self.layer.voice);
        let (head, rate) = (&mut voice.head, time::to_millionths(rate));
        if let Some((piece, position)) = from {
            let (clip, played) = (repertoire.clip(head.clip), head.played);
            (head.looping, head.finished, head.pending) = (piece.loops, false, Pending::Nothing);
            head.switch(clip, (repertoire, piece.clip), (position, 0), self.sink);
            head.played = played;
        }
        head.set_rate(rate, repertoire.clip(head.clip));
        voice.speed = rate;
    }
}
