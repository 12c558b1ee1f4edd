//! Carries an animator over to other clips of the same controller.

use super::{
    Live, NO_STATE, Repertoire, Sink, blend::Strand, playhead::rescale, properties::Shown,
    voice::Voice,
};
use crate::{Flicks, program::Fade};

impl Live<'_> {
    /// Stops the clips played directly that `next` lacks. The animator is still on its old repertoire.
    pub fn stop_clips_missing_from(&mut self, next: &Repertoire) {
        for index in 0..self.layers.len() {
            let mut driver = self.driver(index);
            if driver.layer.state != NO_STATE {
                continue;
            }
            for track in (0..driver.layer.tracks.len()).rev() {
                if next.existing_clip(driver.view().tracks()[track].voice.head.clip).is_none() {
                    driver.remove_track(track, Fade::default());
                }
            }
        }
    }

    /// Keeps each voice's fraction played, now that the animator has left the repertoire `old`.
    pub fn adopt_clips(&mut self, old: &Repertoire) {
        let repertoire = self.repertoire;
        for index in 0..self.layers.len() {
            let mut driver = self.driver(index);
            let (layer, store) = (&mut *driver.layer, &mut *driver.store);
            let tracks = store.tracks[layer.tracks].iter_mut().map(|track| &mut track.voice);
            for voice in tracks.chain([&mut layer.voice]) {
                voice.adopt(old, repertoire, &mut store.strands[voice.strands], driver.sink);
            }
            if layer.state != NO_STATE {
                driver.refresh();
            }
        }
        if old.properties != repertoire.properties {
            self.adopt_properties(old);
        }
        self.animator.stirred = true;
    }

    fn adopt_properties(&mut self, old: &Repertoire) {
        let (store, run) = (&mut *self.store, &mut self.animator.properties);
        let places = self.repertoire.properties.iter().map(|property| {
            old.properties
                .iter()
                .position(|it| (it.path, it.kind) == (property.path, property.kind))
        });
        let places: Vec<_> = places.collect();
        fn moved<T: Copy + Default>(places: &[Option<usize>], items: &[T]) -> Vec<T> {
            places
                .iter()
                .map(|place| place.and_then(|at| items.get(at).copied()).unwrap_or_default())
                .collect()
        }
        let shown: Vec<Shown> = moved(&places, &store.properties[*run]);
        store.properties.release(run);
        *run = store.properties.insert(&shown);
        for layer in &*self.layers {
            let frozen = store.frozen[layer.frozen].iter_mut().map(|it| &mut it.properties);
            for run in
                frozen.chain(store.inertia[layer.inertia].iter_mut().map(|it| &mut it.properties))
            {
                let partials = moved(&places, &store.partials[*run]);
                store.partials.release(run);
                *run = store.partials.insert(&partials);
            }
        }
    }
}

impl Voice {
    fn adopt(
        &mut self,
        old: &Repertoire,
        new: &Repertoire,
        strands: &mut [Strand],
        sink: &mut Sink<'_>,
    ) {
        let (id, looping) = (self.head.clip, self.head.looping);
        for strand in &mut *strands {
            let [before, after] =
                [old, new].map(|it| it.clip(strand.clip).timeline(false).length(looping));
            strand.position = rescale(strand.position.into(), before, after) as Flicks;
        }
        if !std::ptr::eq(old.clip(id), new.clip(id)) {
            let place = self.head.same_fraction(old.clip(id), new.clip(id));
            self.head.switch(old, (new, id), place, sink);
            if let Some(heaviest) = strands.get_mut(usize::from(self.heaviest)) {
                (heaviest.position, heaviest.fraction) = place;
            }
        }
    }
}
