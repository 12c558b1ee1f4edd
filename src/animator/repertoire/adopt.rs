//! Carries an animator over to other clips of the same controller.

use crate::{
    Flicks,
    animator::{
        Driving, Former, Lingering, Live, Pool, Repertoire, Residue, Run, Sink, Track,
        voice::{
            Voice,
            blend::{Strand, count_strides},
            playhead::rescale,
        },
    },
    asset::Playable,
    program::{ClipId, Fade},
};

impl Live<'_> {
    /// Lets go of the clips that are about to change. One that is `removed` stops.
    pub fn let_go_of_clips(&mut self, removed: Option<ClipId>) {
        for index in 0..self.layers.len() {
            let mut driver = self.driver(index);
            if let Driving::Player(mut player) = driver.role() {
                let plays = |track: &Track| Some(track.voice.head.clip) == removed;
                while let Some(track) = player.view().tracks().iter().rposition(plays) {
                    player.remove_track(track, Fade::default());
                }
                let name = removed.map(|clip| player.repertoire.clip_name(clip));
                player.clear_queue(|request| Some(request.clip) == name);
            }
            driver.keep_offsets();
        }
    }

    /// Keeps each voice's fraction played, now that its clips have changed.
    pub fn adopt_clips(&mut self, former: &Former) {
        let repertoire = self.repertoire;
        for index in 0..self.layers.len() {
            let mut driver = self.driver(index);
            driver.store.each_voice(driver.layer, |voice, strands| {
                voice.adopt(former, repertoire, strands, driver.sink);
            });
            if let Driving::Machine(mut machine) = driver.role() {
                machine.refresh();
            }
        }
        if let Some(places) = &former.properties {
            self.adopt_properties(places);
        }
        if repertoire.needs_place() {
            self.place();
        }
        self.animator.stirred = true;
    }

    fn adopt_properties(&mut self, places: &[Option<usize>]) {
        fn rearrange<T: Copy + Default>(
            pool: &mut Pool<T>,
            run: &mut Run<T>,
            places: &[Option<usize>],
        ) {
            let items = Vec::from_iter(
                places.iter().map(|it| it.map_or(T::default(), |at| pool[*run][at])),
            );
            pool.release(run);
            *run = pool.insert(&items);
        }
        let store = &mut *self.store;
        rearrange(&mut store.properties, &mut self.animator.properties, places);
        for layer in &*self.layers {
            for Residue { frozen, inertia, .. } in &mut store.residues[layer.residue()] {
                let frozen = frozen.iter_mut().map(|it| &mut it.properties);
                let runs = frozen.chain(inertia.iter_mut().map(|it| &mut it.properties));
                runs.for_each(|run| rearrange(&mut store.partials, run, places));
            }
        }
    }
}

impl Voice {
    fn adopt(
        &mut self,
        former: &Former,
        new: &Repertoire,
        strands: &mut [Strand],
        sink: &mut Sink<'_>,
    ) {
        let (id, looping) = (self.head.clip, self.head.looping);
        let old = |id| former.clips.get(&id).map(|it| it.as_deref().unwrap_or(Playable::empty()));
        for strand in &mut *strands {
            if let Some(old) = old(strand.clip) {
                let (before, after) = (old.length(looping), strand.length(new, looping));
                strand.position = rescale(strand.position.into(), before, after) as Flicks;
            }
        }
        count_strides(strands, looping, new);
        if let Some(old) = old(id) {
            let place = self.head.same_fraction(old, new.clip(id));
            self.head.switch(old, (new, id), place, sink);
            if let Some(heaviest) = strands.get_mut(usize::from(self.heaviest)) {
                (heaviest.position, heaviest.fraction) = place;
            }
        }
    }
}
