//! Telling whether two worlds are in step, and finding where they are not.

use std::collections::VecDeque;

use crate::{
    animator::{Checksum, Dump, Recorder, View},
    math::FloatMode,
    world::{
        AnimatorRef, World,
        state::State,
        update::{Outputs, Step},
    },
};

/// How many updates a sync test remembers, to compare with when the host plays them again.
const REMEMBERED: usize = 64;

/// What a world keeps while it is being tested.
#[derive(Debug, Default)]
pub(super) struct SyncTest {
    /// What the last updates left when they were first played, oldest first.
    played: VecDeque<State>,
    replay: State,
    desync: Option<String>,
}

impl State {
    fn add_own(&self, sum: &mut impl Recorder) {
        let own = [self.time_scale.into(), self.carry.into(), self.paused.into()];
        sum.integers("time_scale carry paused", own);
    }

    fn add_animator(&self, view: &View<'_>, sum: &mut impl Recorder) {
        if let Some(ride) = self.ride_of(view.animator.id) {
            sum.words("carrier", [ride.carrier.slot() as u64]);
            sum.names("point grip", [ride.point, ride.grip]);
        }
        view.add_to(sum);
    }

    fn checksum(&self) -> u64 {
        let mut sum = Checksum::default();
        self.add_own(&mut sum);
        self.each_view(|view| {
            sum.words([view.animator.id.slot() as u64]);
            self.add_animator(&view, &mut sum);
        });
        sum.0
    }

    fn dump(&self) -> String {
        let mut dump = Dump::default();
        dump.turn_to("world".into());
        self.add_own(&mut dump);
        self.each_view(|view| {
            dump.turn_to(format!("animator {}", view.animator.id.slot()));
            self.add_animator(&view, &mut dump);
        });
        dump.text
    }

    /// The first line in which a replay differs from this.
    fn difference(&self, replay: &Self) -> Option<String> {
        (self.checksum() != replay.checksum()).then_some(())?;
        let [first, again] = [self, replay].map(Self::dump);
        let [first, again] = [&first, &again].map(|it| it.lines().chain(["nothing more"]));
        let (first, again) = first.zip(again).find(|(first, again)| first != again)?;
        Some(format!("update {} first gave `{first}`, and then `{again}`", self.tick))
    }
}

impl SyncTest {
    /// Updates a world, and a copy of it that has been rolled back.
    pub fn update(&mut self, state: &mut State, step: Step, out: &mut Outputs) {
        self.replay.copy_from(state);
        state.update(step, out);
        self.replay.update(step, &mut Outputs::default());
        let earlier = self.played.iter().find(|played| played.tick == state.tick);
        let difference = || state.difference(&self.replay).or_else(|| earlier?.difference(state));
        self.desync = self.desync.take().or_else(difference);
        if earlier.is_none() {
            let oldest = (self.played.len() == REMEMBERED).then(|| self.played.pop_front());
            let mut copy = oldest.flatten().unwrap_or_default();
            copy.copy_from(state);
            self.played.push_back(copy);
        }
    }
}

impl World {
    /// A number that is equal on two worlds whose logic is in step, on any platform.
    ///
    /// It leaves out what is the host's own or only for the eye, which may differ between peers:
    /// user data, tints and other looks, IK targets and other changes to poses, and camera shake.
    pub fn checksum(&self) -> u64 {
        let _mode = FloatMode::standard();
        self.state.checksum()
    }

    /// All that the checksum covers, with a line for each value, for two peers to compare. Times
    /// are in flicks. The layout may change between versions.
    pub fn dump(&self) -> String {
        let _mode = FloatMode::standard();
        self.state.dump()
    }

    /// Starts or ends a sync test, which is slow. Each update is then played twice from one state.
    /// And when the host restores a snapshot and plays one of the last 64 updates again, the result is
    /// compared with the first: so the host must give it the same inputs.
    pub fn set_sync_test(&mut self, on: bool) {
        self.sync_test = on.then(Box::default);
    }

    /// The update, the animator and the field in which a sync test first found a difference.
    pub fn desync(&self) -> Option<&str> {
        self.sync_test.as_ref()?.desync.as_deref()
    }
}

impl AnimatorRef<'_> {
    /// As [`World::checksum`], for this animator alone.
    pub fn checksum(&self) -> u64 {
        let (_mode, mut sum) = (FloatMode::standard(), Checksum::default());
        self.world.state.add_animator(&self.view, &mut sum);
        sum.0
    }
}
