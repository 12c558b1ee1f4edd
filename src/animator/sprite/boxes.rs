//! Which hitboxes are active, and which came and went within an update.

use arrayvec::ArrayVec;

use crate::{
    Name,
    animator::{
        AnimatorId, Live, Store, View,
        sprite::Picture,
        voice::playhead::{Pending, Playhead},
    },
    limits,
    program::ClipId,
    sprite::{Hitbox, Showing},
};

/// The pictures that an update has gone through, as far as its hitboxes go.
#[derive(Debug, Default)]
pub(crate) struct BoxWatch {
    /// Each layer's, when they were last noted. Empty for an animator with no hitboxes.
    pictures: Vec<Option<Picture>>,
    /// Whether those are still the ones that the host saw before this update.
    seen: bool,
    /// The layer, the name and the clip of each of their hitboxes, sorted; and room for the next.
    keys: [Vec<(Name, Name, ClipId)>; 2],
    /// The hitboxes that have come up since, and their layers and names, sorted.
    found: Vec<Hitbox>,
    names: Vec<(Name, Name)>,
}

impl View<'_> {
    /// Gives its active hitboxes to `visit`, and then those that the last update passed through.
    #[inline]
    pub fn hitboxes(&self, visit: impl FnMut(&Hitbox)) {
        self.hitboxes_where(|_| true, visit);
    }

    /// As [`View::hitboxes`], for those whose names are `wanted`.
    #[inline(always)]
    pub fn hitboxes_where(&self, wanted: impl Fn(Name) -> bool, mut visit: impl FnMut(&Hitbox)) {
        if self.layers.len() == 1 && self.scene().is_plain() {
            self.plain_boxes(&wanted, &mut visit);
        } else {
            self.stacked_boxes(&wanted, &mut visit);
        }
        if !self.store.fleeting.is_empty() {
            let user_data = self.animator.user_data;
            let fleeting = self.fleeting_boxes().filter(|it| wanted(it.name));
            fleeting.for_each(|&it| visit(&Hitbox { user_data, ..it }));
        }
    }

    #[inline(always)]
    fn plain_boxes(&self, wanted: impl Fn(Name) -> bool, mut visit: impl FnMut(&Hitbox)) {
        let Some(played @ (picture, _)) = self.live_picture_and_head(0) else { return };
        let Some(showing) = self.showing(0, Some(picture)) else { return };
        for slice in showing.region.slices.iter() {
            if wanted(slice.name) && self.is_active(&showing, picture, slice.name) {
                visit(&self.finish_box(&showing, &played, showing.hitbox(slice, [0.0; 2])));
            }
        }
    }

    #[inline(never)]
    fn stacked_boxes(&self, wanted: impl Fn(Name) -> bool, mut visit: impl FnMut(&Hitbox)) {
        let mut layers = ArrayVec::<_, { limits::LAYERS }>::new();
        layers.extend((0..self.layers.len()).map(|index| self.live_picture_and_head(index)));
        self.boxes_of(
            |index| layers[index].as_ref().map(|(picture, _)| *picture),
            |showing, _, it| {
                if let Some(played) = layers[showing.index].as_ref().filter(|_| wanted(it.name)) {
                    visit(&self.finish_box(showing, played, it));
                }
            },
        );
    }

    pub fn fleeting_boxes(&self) -> impl Iterator<Item = &Hitbox> {
        self.store.fleeting[self.store.fleeting_of(self.animator.id)].iter().map(|(_, it)| it)
    }

    /// A layer's picture, unless the layer is silent and so hits nothing.
    fn live_picture(&self, index: usize) -> Option<Picture> {
        self.live_picture_and_head(index).map(|(picture, _)| picture)
    }

    #[inline(always)]
    fn live_picture_and_head(&self, index: usize) -> Option<(Picture, Playhead)> {
        if self.layers[index].is_silent() { None } else { self.picture_and_head(index) }
    }

    #[inline(always)]
    fn is_active(
        &self,
        showing: &Showing<'_>,
        Picture { clip, open, .. }: Picture,
        name: Name,
    ) -> bool {
        match self.repertoire.clip(clip).timeline(false).window_bit(name) {
            // A slice's key holds into the next tags, where nobody meant it to hit.
            0 => !self.repertoire.has_window(name) || showing.playable.times_slice(name),
            window => open & window != 0,
        }
    }

    /// Gives the hitboxes that are active in some pictures to `visit`, each with its layer's clip.
    fn boxes_of(
        &self,
        picture: impl Fn(usize) -> Option<Picture>,
        mut visit: impl FnMut(&Showing<'_>, ClipId, Hitbox),
    ) {
        let layers = (0..self.layers.len()).map(|index| self.showing(index, picture(index)));
        self.scene().hitboxes(layers, |showing, hitbox| {
            if let Some(picture) = picture(showing.index)
                && self.is_active(showing, picture, hitbox.name)
            {
                visit(showing, picture.clip, hitbox);
            }
        });
    }
}

impl Live<'_> {
    /// Notes the pictures that an update starts with. One that has yet to begin has not been seen.
    #[inline]
    pub fn watch_boxes(&mut self) {
        if !self.repertoire.has_boxes {
            return;
        }
        let mut pictures = std::mem::take(&mut self.sink.workspace.boxes.pictures);
        let view = self.view();
        let has_begun =
            |index| view.layer(index).voice().is_some_and(|it| it.head.pending != Pending::Start);
        pictures.clear();
        pictures.extend(
            (0..view.layers.len())
                .map(|index| view.live_picture(index).filter(|it| has_begun(it.source))),
        );
        let watch = &mut self.sink.workspace.boxes;
        (watch.pictures, watch.seen) = (pictures, true);
    }

    /// Notes the hitboxes that have come up, before the update moves on from them.
    #[inline]
    pub fn note_boxes(&mut self) {
        let is_same = |(index, noted): (usize, &_)| self.view().live_picture(index) == *noted;
        if self.repertoire.has_boxes
            && !self.sink.workspace.boxes.pictures.iter().enumerate().all(is_same)
        {
            let mut watch = std::mem::take(&mut self.sink.workspace.boxes);
            watch.note(&self.view());
            self.sink.workspace.boxes = watch;
        }
    }

    /// Keeps, until the next update, the hitboxes that came up in this one and have gone again.
    #[inline]
    pub fn keep_fleeting_boxes(&mut self) {
        if self.sink.workspace.boxes.found.is_empty() {
            return;
        }
        let mut watch = std::mem::take(&mut self.sink.workspace.boxes);
        let (view, BoxWatch { found, names: active, .. }) = (self.view(), &mut watch);
        active.clear();
        view.boxes_of(
            |index| view.live_picture(index),
            |_, _, it| active.push((it.layer, it.name)),
        );
        active.sort_unstable();
        found.retain(|it| active.binary_search(&(it.layer, it.name)).is_err());
        self.store.keep_fleeting(self.animator.id, found);
        found.clear();
        active.clear();
        self.sink.workspace.boxes = watch;
    }
}

impl BoxWatch {
    fn note(&mut self, view: &View<'_>) {
        let Self { pictures, seen, keys: [before, now], found, names } = self;
        if std::mem::take(seen) {
            before.clear();
            view.boxes_of(
                |index| pictures[index],
                |_, clip, it| before.push((it.layer, it.name, clip)),
            );
            before.sort_unstable();
        }
        pictures
            .iter_mut()
            .enumerate()
            .for_each(|(index, picture)| *picture = view.live_picture(index));
        now.clear();
        view.boxes_of(
            |index| pictures[index],
            |showing, clip, it| {
                let key = (it.layer, it.name, clip);
                let is_new = before.binary_search(&key).is_err()
                    && names.binary_search(&(it.layer, it.name)).is_err();
                let layer = is_new.then(|| view.picture_and_head(showing.index)).flatten();
                found.extend(layer.map(|played| view.finish_box(showing, &played, it)));
                now.push(key);
            },
        );
        now.sort_unstable();
        std::mem::swap(before, now);
        names.extend(found[names.len()..].iter().map(|it| (it.layer, it.name)));
        names.sort_unstable();
    }
}

impl Store {
    fn fleeting_of(&self, id: AnimatorId) -> std::ops::Range<usize> {
        let before = |slot| self.fleeting.partition_point(|(other, _)| other.slot() < slot);
        before(id.slot())..before(id.slot() + 1)
    }

    pub fn keep_fleeting(&mut self, id: AnimatorId, boxes: &[Hitbox]) {
        self.fleeting.splice(self.fleeting_of(id), boxes.iter().map(|&hitbox| (id, hitbox)));
    }
}
