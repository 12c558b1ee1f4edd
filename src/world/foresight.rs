//! Asking what a clip will do, without playing it.

use crate::{
    Name, Result,
    animator::{Route, Viewing},
    asset::RootMotion,
    error::unknown_name,
    math::FloatMode,
    time,
    world::AnimatorRef,
};

impl AnimatorRef<'_> {
    /// Whether its logic or its rig reads its transform, so that a binding need give it to no other.
    #[doc(hidden)]
    pub fn needs_transform(&self) -> bool {
        self.view.repertoire.needs_place()
    }

    /// The names of its clips' windows that have `warp`.
    #[doc(hidden)]
    pub fn warp_windows(&self) -> impl Iterator<Item = Name> {
        self.view.repertoire.warp_windows()
    }

    /// How one of its clips moves the character between two times, in its own space at the first.
    /// Times past the clip's end count on through its loops.
    pub fn clip_root_motion(
        &self,
        clip: impl Into<Name>,
        from: f64,
        to: f64,
    ) -> Result<RootMotion> {
        let (_mode, repertoire) = (FloatMode::standard(), self.view.repertoire);
        let (id, _) = repertoire.find_played_clip(clip.into(), self.view.animator.facing)?;
        let [from, to] = [from, to].map(|seconds| time::checked("a time", seconds));
        let clip = repertoire.clip(id);
        Ok(self.in_axes(clip.root_motion(clip.timeline(false), from?, to?)))
    }

    /// The seconds, on its own clock and at its present speed, until a layer's clip next fires an
    /// event or begins a window of that name. It is 0 within the window, and `None` if that will not
    /// come. It follows loops and sections, and foresees no transition.
    pub fn time_until(&self, layer: impl Into<Name>, mark: impl Into<Name>) -> Result<Option<f64>> {
        let (layer, mark, repertoire) = (self.layer(layer)?, mark.into(), self.view.repertoire);
        let distance = layer.voice().and_then(|voice| {
            let (head, clip) = (layer.caught_up(voice).head, repertoire.clip(voice.head.clip));
            let (route, rate) = match layer.role() {
                Viewing::Machine(_) => (Route { head: &head, clip, redirects: None }, head.rate),
                Viewing::Player(player) => {
                    let track = &player.tracks()[player.last_played()?];
                    (player.route(track, &head), if track.paused { 0 } else { voice.speed })
                }
            };
            Some((
                time::to_seconds(route.distance_to_mark(mark)?),
                time::from_millionths(rate).abs(),
            ))
        });
        let events = || repertoire.clip_ids().flat_map(|id| &repertoire.clip(id).clip.events);
        let known = || events().map(|event| event.name).chain(repertoire.windows());
        match distance {
            Some((0.0, _)) => Ok(Some(0.0)),
            Some((seconds, speed)) => Ok((speed > 0.0).then(|| seconds / f64::from(speed))),
            None if known().any(|name| name == mark) => Ok(None),
            None => Err(unknown_name("event or window", mark, known())),
        }
    }
}
