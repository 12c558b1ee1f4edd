//! Finding, among what the host gives a load, the controllers and the clips that a save means.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    Controller, Name, Result,
    animator::{Checksum, Loans, ResetKind, Text},
    asset::{Clip, Playable, Rect},
    controller,
    error::{ensure, error, unknown_name},
    program::Program,
    world::{
        rebuild::{Rebuilder, Rebuilt},
        save::content::{Likeness, SavedController, SavedRepertoire},
    },
};

/// What the host has given, and what the save asks for, each by name.
pub(super) struct Assets<'a> {
    controllers: BTreeMap<Name, BTreeMap<u64, &'a Controller>>,
    clips: BTreeMap<Name, Vec<&'a Clip>>,
    saved_controllers: BTreeMap<Name, BTreeSet<SavedController>>,
    saved_digests: BTreeMap<Name, BTreeSet<u64>>,
    /// By the address of a program and a name, the clips of that name that fit it, by digest.
    fitted: BTreeMap<(usize, Name), BTreeMap<u64, Arc<Playable>>>,
}

impl<'a> Assets<'a> {
    pub fn new(
        saved: &[SavedRepertoire],
        controllers: &'a [Controller],
        clips: &'a [Cow<'a, Clip>],
        name_of: fn(&Program) -> Name,
    ) -> Self {
        let (saved_controllers, saved_digests, fitted) = Default::default();
        let mut assets = Self {
            controllers: BTreeMap::new(),
            clips: BTreeMap::new(),
            saved_controllers,
            saved_digests,
            fitted,
        };
        for (controller, program) in controllers.iter().map(|it| (it, it.program())) {
            assets
                .controllers
                .entry(name_of(&program))
                .or_default()
                .entry(program.hash())
                .or_insert(controller);
        }
        clips.iter().for_each(|clip| assets.clips.entry(clip.name).or_default().push(clip));
        for repertoire in saved {
            for controller in repertoire.controllers() {
                assets.saved_controllers.entry(controller.name.0).or_default().insert(controller);
            }
            for (Text(name), likeness) in &repertoire.clips {
                assets
                    .saved_digests
                    .entry(*name)
                    .or_default()
                    .extend(likeness.and_then(|it| it.digest));
            }
        }
        assets
    }

    pub fn rebuild(
        &mut self,
        saved: &SavedRepertoire,
        rebuilder: &mut Rebuilder<'_>,
    ) -> Result<Rebuilt> {
        let controller = self.required_controller(saved.controller)?;
        let (program, mut loans, mut lost) = (controller.program(), Loans::default(), Vec::new());
        loans.layers.extend(saved.layers.iter().map(|layer| layer.restore()));
        if let Some((set, prefix)) = &saved.set {
            loans.set = Some((self.required_controller(*set)?.clone(), prefix[..].into()));
        }
        for (Text(name), art, prefix) in &saved.equipment {
            match self.controller(*art)? {
                Some(art) => loans.equipment.push((*name, art.clone(), prefix[..].into())),
                None => lost.push((ResetKind::Equipment, *name)),
            }
        }
        let (mut edits, mut edited) = (Vec::new(), false);
        for &(Text(name), likeness) in &saved.clips {
            match likeness.map(|it| self.clip(&program, name, it)).transpose()? {
                None => edits.push((name, None)),
                Some(None) => lost.push((ResetKind::Clip, name)),
                Some(Some((clip, differs))) => {
                    edited |= differs;
                    edits.push((name, Some(clip)));
                }
            }
        }
        let hashes = (saved.controller.hash, saved.set.as_ref().map(|(set, _)| set.hash));
        let rebuilt = rebuilder.rebuild((controller, &program), hashes, (loans, &edits), lost)?;
        Ok(Rebuilt { edited: rebuilt.edited || edited, ..rebuilt })
    }

    fn required_controller(&self, wanted: SavedController) -> Result<&'a Controller> {
        let Text(name) = wanted.name;
        self.controller(wanted)?.ok_or_else(|| {
            match self.controllers.contains_key(&name) {
                true => error!(NotFound, "it has more called `{name}`"),
                false => unknown_name("controller", name, self.controllers.keys().copied()),
            }
            .within("the save needs a controller that was not given")
        })
    }

    /// The one that is unchanged, or else the only one that can be an edit of it.
    fn controller(&self, wanted: SavedController) -> Result<Option<&'a Controller>> {
        let Text(name) = wanted.name;
        let Some(given) = self.controllers.get(&name) else { return Ok(None) };
        let saved = &self.saved_controllers[&name];
        if let Some(&unchanged) = given.get(&wanted.hash) {
            return Ok(Some(unchanged));
        }
        let claimed = BTreeSet::from_iter(saved.iter().map(|it| it.hash));
        let mut edits = given.iter().filter(|(hash, _)| !claimed.contains(hash)).map(|(_, &it)| it);
        let has_rival =
            saved.iter().any(|it| it.identity != wanted.identity && !given.contains_key(&it.hash));
        match (edits.next(), edits.next()) {
            (None, _) => {
                let mut versions = saved.iter().filter(|it| it.identity == wanted.identity);
                Ok(versions.find_map(|version| given.get(&version.hash).copied()))
            }
            (Some(edit), None) if !has_rival => Ok(Some(edit)),
            _ => Err(error!(
                InvalidArgument,
                "several controllers are called `{name}`, and as they have been edited since the save, it cannot tell which is which; give each a `name` of its own, or load with only the one that it used"
            )),
        }
    }

    /// As [`Assets::controller`], with whether it is known to differ from what was saved.
    fn clip(
        &mut self,
        program: &Arc<Program>,
        name: Name,
        wanted: Likeness,
    ) -> Result<Option<(Arc<Playable>, bool)>> {
        let given = self.fitted.entry((Arc::as_ptr(program).addr(), name)).or_insert_with(|| {
            let fitted = self
                .clips
                .get(&name)
                .into_iter()
                .flatten()
                .filter_map(|clip| controller::fit(program, clip).ok());
            fitted.map(|clip| (digest(&clip), clip)).collect()
        });
        if let Some(unchanged) = wanted.digest.and_then(|digest| given.get(&digest)) {
            return Ok(Some((unchanged.clone(), false)));
        }
        let saved = &self.saved_digests[&name];
        let mut edits = Vec::from_iter(
            given.iter().filter(|(digest, _)| !saved.contains(digest)).map(|it| it.1),
        );
        let is_as_long = |clip: &&Arc<Playable>| Some(clip.timeline(false).cycle()) == wanted.cycle;
        let has_rival =
            saved.iter().any(|&it| Some(it) != wanted.digest && !given.contains_key(&it));
        if has_rival || edits.iter().any(is_as_long) {
            edits.retain(is_as_long);
        }
        ensure!(
            edits.len() < 2,
            InvalidArgument,
            "several clips are called `{name}`, and the save cannot tell which of them it used"
        );
        Ok(edits.pop().map(|clip| (clip.clone(), wanted.digest.is_some())))
    }
}

impl Likeness {
    pub fn of(clip: &Playable) -> Self {
        Self { cycle: Some(clip.timeline(false).cycle()), digest: Some(digest(clip)) }
    }
}

fn digest(playable @ Playable { clip, travel, .. }: &Playable) -> u64 {
    let mut sum = Checksum::default();
    sum.integers([clip.duration, clip.direction as i64, clip.repeat.into(), clip.held.into()]);
    sum.numbers(travel.to_array());
    for (frame, region) in clip.frames.iter().zip(clip.regions()) {
        let Rect { x, y, w, h } = region.rect;
        sum.integers([x, y, w, h].map(i64::from).into_iter().chain([frame.duration]));
    }
    let timeline = playable.timeline(false);
    sum.names(timeline.windows.iter().copied());
    for span in (0..timeline.span_count()).map(|index| timeline.span(index)) {
        sum.integers([span.start, span.windows.into()]);
    }
    for event in &clip.events {
        sum.words([event.name.0].into_iter().chain(event.value.to_bits()));
    }
    sum.integers(timeline.cues().iter().map(|cue| cue.position));
    sum.integers(clip.markers.iter().map(|marker| marker.time));
    sum.names(clip.properties.iter().flat_map(|track| track.strings.iter().copied()));
    let properties = clip.properties.iter().map(|track| (track.path, &track.keys));
    for (name, keys) in properties.chain(clip.named_keys()) {
        sum.words([name.0, keys.interpolation as u64]);
        sum.integers(keys.times.iter().copied());
        sum.numbers(keys.values.iter().flatten().copied());
    }
    sum.0
}
