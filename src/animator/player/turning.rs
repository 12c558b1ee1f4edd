//! Playing a name that stands for a clip in each facing, as `walk` does for `walk_down` and the rest.

use crate::{
    Name, Result,
    animator::{PlayerDriver, Repertoire, Track},
    program::{ClipId, Facing},
};

impl Repertoire {
    /// The clip that a name with facings shows in one of them, and whether it is mirrored.
    fn faced_clip(&self, name: Name, facing: u8) -> Option<(ClipId, bool)> {
        let (clip, flip_x) = self.program.sprites.turning.as_ref()?.faced(name, facing)?;
        self.existing_clip(clip).map(|_| (clip, flip_x))
    }

    /// The clip that a name plays in a facing; and if the name has facings, whether that is mirrored.
    /// A clip that the host has added under the name goes before them.
    pub fn played_clip(&self, name: Name, facing: u8) -> Option<(ClipId, Option<bool>)> {
        let own = self.clip_named(name).filter(|&id| self.existing_clip(id).is_some());
        let is_added = own.is_some_and(|id| id as usize >= self.program.clips.len());
        let faced = self.faced_clip(name, facing).filter(|_| !is_added);
        faced.map(|(clip, flip_x)| (clip, Some(flip_x))).or(own.map(|clip| (clip, None)))
    }

    pub fn find_played_clip(&self, name: Name, facing: u8) -> Result<(ClipId, Option<bool>)> {
        self.played_clip(name, facing).map_or_else(|| Ok((self.find_clip(name)?, None)), Ok)
    }
}

impl Track {
    /// The name that it was played by.
    #[inline]
    pub fn played_name(&self, repertoire: &Repertoire) -> Name {
        match self.faced_name.is_none() {
            true => repertoire.clip_name(self.voice.head.clip),
            false => self.faced_name,
        }
    }
}

impl PlayerDriver<'_, '_> {
    /// Gives each track that has facings the clip of the animator's, at the same fraction.
    pub fn turn(&mut self) {
        let (repertoire, facing) = (self.repertoire, self.facing);
        let Some(turning) = &repertoire.program.sprites.turning else { return };
        let tracks = self.store.tracks[self.layer.tracks].iter_mut();
        for track in tracks.filter(|track| !track.leaving && !track.faced_name.is_none()) {
            // A reload may have left the name with one clip, or with none.
            let found = repertoire.played_clip(track.faced_name, facing);
            let Some((id, flip_x)) = found else { continue };
            let flip_x = flip_x.unwrap_or(turning.mirrors(Facing::from_index(facing)));
            self.sink.changed |= track.voice.flip_x != flip_x;
            (track.voice.facing, track.voice.flip_x) = (facing, flip_x);
            let head = &mut track.voice.head;
            if id != head.clip {
                let (old, new) = (repertoire.clip(head.clip), repertoire.clip(id));
                head.switch(old, (repertoire, id), head.same_fraction(old, new), self.sink);
                track.apply_speed(new);
            }
        }
    }
}
