//! Clips, and the properties that they animate.

use std::collections::BTreeMap;

use super::{Validator, require};
use crate::{
    Flicks, Result,
    asset::{Clip, Take, ValueKind},
    limits,
    program::{Program, Property},
};

impl Validator<'_> {
    pub(super) fn clips(&self) -> Result<()> {
        let Program { clips, properties, sprites, .. } = self.program;
        self.distinct("clips", limits::CLIPS, clips.iter().map(|it| it.clip.name))?;
        let worn = sprites.equipment.iter().flat_map(|piece| piece.playables());
        for clip in clips.iter().map(|it| &it.clip).chain(worn.map(|it| &it.clip)) {
            self.clip(clip).map_err(|error| error.within(format_args!("clip `{}`", clip.name)))?;
        }
        self.distinct("properties", usize::MAX, properties.iter().map(|it| it.path))?;
        for &Property { path, kind, default } in properties {
            let fits = [ValueKind::None, kind].contains(&default.kind()) && default.is_finite();
            require!(fits && kind != ValueKind::None, "the default of `{path}` is not a {kind}");
        }
        let mut kinds: BTreeMap<_, _> = properties.iter().map(|it| (it.path, it.kind)).collect();
        for track in clips.iter().flat_map(|playable| &playable.clip.properties) {
            let (path, kind) = (track.path, track.kind);
            require!(*kinds.entry(path).or_insert(kind) == kind, "`{path}` is of two types");
        }
        Ok(())
    }

    fn clip(&self, clip: &Clip) -> Result<()> {
        let regions = clip.sheet.as_ref().map_or(0, |sheet| sheet.regions().len());
        let drawn = clip.frames.iter().all(|frame| (frame.region as usize) < regions);
        require!(drawn, "a frame has no region");
        let shown = clip.sequence.iter().all(|&frame| (frame as usize) < clip.frames.len());
        require!(shown, "it shows a frame that it lacks");
        let pass = clip.pass().map(|(_, duration)| duration).fold(0, Flicks::saturating_add);
        require!(clip.frames.is_empty() || pass == clip.duration, "its frames do not fill it");
        clip.validate()?;
        for track in &clip.properties {
            let strings = if track.kind == ValueKind::String { track.keys.times.len() } else { 0 };
            let is_whole = track.strings.len() == strings && track.kind != ValueKind::None;
            require!(is_whole, "track `{}` lacks a value for each key", track.path);
        }
        if let Some(root) = &clip.root {
            root.validate(clip.duration, self.layout()?.slots.len())?;
        }
        let Some(tracks) = &clip.joints else { return Ok(()) };
        let layout = self.layout()?;
        require!(tracks.fit(layout), "its joints' tracks do not fit the skeleton");
        let channels = tracks.loose.to_vec();
        Take { duration: clip.duration, channels, ..Take::default() }.validate(layout.skeleton())
    }
}
