//! Pulling sprites and hitboxes.

use std::cell::Cell;

use crate::{
    Name, Result,
    animator::{AnimatorId, Glance},
    error::ensure,
    math::{FloatMode, prefetch},
    profile::Zone,
    sprite::{Arena, Hitbox, Overlap, Sprite},
    world::{AnimatorRef, World, part::SLOTS},
};

/// How many animators ahead a glance is fetched from memory.
const AHEAD: usize = 16;

thread_local! {
    /// Where animators are sorted. It is kept so that a steady frame allocates nothing.
    static ORDER: Cell<Vec<(f32, AnimatorId)>> = const { Cell::new(Vec::new()) };
    static ARENA: Cell<Option<Box<Arena>>> = const { Cell::new(None) };
}

impl World {
    /// Gives every sprite to `visit` in drawing order: by rising depth, then by animator, and
    /// within an animator from the back.
    #[inline]
    pub fn sprites(&self, visit: impl FnMut(AnimatorId, &Sprite)) {
        let _mode = FloatMode::standard();
        let _zone = Zone::begin(c"kineo sprites");
        let mut outfits = self.state.parts.iter().flat_map(|part| part.pools.store.outfits.items());
        if outfits.all(|outfit| outfit.look.depth == 0.0) {
            return self.sprites_of_all(false, visit);
        }
        let mut order = ORDER.try_with(Cell::take).unwrap_or_default();
        order.clear();
        order.extend(self.state.views().map(|view| (view.look().depth, view.animator.id)));
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.slot().cmp(&b.1.slot())));
        self.sprites_of(order.iter().map(|&(_, id)| id), false, visit);
        _ = ORDER.try_with(|kept| kept.set(order));
    }

    /// Gives to `visit` all the sprites of each animator whose picture the last update changed, or
    /// that the host changed before it; in order of animator, whatever their depth. One that has
    /// been left with none gives a blank sprite whose `count` is 0.
    #[inline]
    pub fn changed_sprites(&self, visit: impl FnMut(AnimatorId, &Sprite)) {
        let _mode = FloatMode::standard();
        let _zone = Zone::begin(c"kineo sprites");
        if self.all_changed {
            return self.sprites_of_all(true, visit);
        }
        let changed = &self.outputs.changed;
        let ids = changed.iter().enumerate().map(|(index, &id)| {
            let coming = changed.get(index + AHEAD);
            coming.and_then(|&id| self.state.glance(id)).into_iter().for_each(prefetch);
            id
        });
        self.sprites_of(ids, true, visit);
    }

    #[inline(always)]
    fn sprites_of_all(&self, blanks: bool, mut visit: impl FnMut(AnimatorId, &Sprite)) {
        for (first, part) in (0..).step_by(SLOTS).zip(&self.state.parts) {
            for (slot, glance) in (first..).zip(&part.glances) {
                if !glance.is_vacant() {
                    self.sprites_of_one(glance.id(slot), glance, blanks, &mut visit);
                }
            }
        }
    }

    /// The sprites of those of the animators that still exist.
    #[inline(always)]
    fn sprites_of(
        &self,
        ids: impl Iterator<Item = AnimatorId>,
        blanks: bool,
        mut visit: impl FnMut(AnimatorId, &Sprite),
    ) {
        for id in ids {
            let glance = self.state.glance(id).filter(|it| it.id(id.slot()) == id);
            if let Some(glance) = glance {
                self.sprites_of_one(id, glance, blanks, &mut visit);
            }
        }
    }

    #[inline(always)]
    fn sprites_of_one(
        &self,
        id: AnimatorId,
        glance: &Glance,
        blanks: bool,
        visit: &mut impl FnMut(AnimatorId, &Sprite),
    ) {
        match self.state.repertoires.flipbook(glance).and_then(|book| glance.sprite(book)) {
            Some(sprite) => visit(id, &sprite),
            None => self.sprites_from_record(id, blanks, visit),
        }
    }

    #[inline(never)]
    fn sprites_from_record(
        &self,
        id: AnimatorId,
        blanks: bool,
        visit: &mut impl FnMut(AnimatorId, &Sprite),
    ) {
        let Some(view) = self.state.view(id).ok() else {
            return;
        };
        let mut has_any = false;
        view.sprites(|sprite| {
            has_any = true;
            visit(id, sprite);
        });
        if blanks
            && !has_any
            && (view.repertoire.most_split().is_some() || view.repertoire.layout().is_none())
        {
            visit(id, &view.blank_sprite());
        }
    }

    /// Gives every active hitbox to `visit`, in order of animator.
    pub fn hitboxes(&self, mut visit: impl FnMut(AnimatorId, &Hitbox)) {
        let _mode = FloatMode::standard();
        let _zone = Zone::begin(c"kineo hitboxes");
        self.state.views().for_each(|view| view.hitboxes(|hitbox| visit(view.animator.id, hitbox)));
    }

    /// Gives to `visit` each overlap between a hitbox of the first name and another animator's of the
    /// second, with each animator at its place in pixels. They come in the order of the list, by the
    /// first box and then the second. Boxes that only touch do not overlap.
    pub fn overlaps(
        &self,
        placed: impl IntoIterator<Item = (AnimatorId, [f32; 2])>,
        names: [impl Into<Name>; 2],
        visit: impl FnMut(&Overlap),
    ) -> Result<()> {
        let placed = placed.into_iter().map(|(id, [x, y])| {
            ensure!(x.is_finite() && y.is_finite(), InvalidArgument, "a place is [{x}, {y}]");
            Ok((self.animator(id)?, move |[left, top, w, h]: [f32; 4]| [x + left, y + top, w, h]))
        });
        overlaps(placed, names.map(Into::into), visit)
    }

    /// No fewer than [`World::sprites`] gives, or [`World::changed_sprites`], and quick to find.
    #[doc(hidden)]
    pub fn most_sprites(&self, changed_only: bool) -> usize {
        let (mut frames, mut split) = (1, 0);
        for (_, repertoire) in self.state.repertoires.iter() {
            frames = frames.max(repertoire.layer_count() + repertoire.program.sprites.layers.len());
            split = split.max(repertoire.most_split().unwrap_or(0));
        }
        let animators =
            if changed_only && !self.all_changed { self.outputs.changed.len() } else { self.len() };
        let slots =
            self.state.parts.iter().map(|part| part.pools.store.sprite_layers.items().len()).sum();
        (animators.saturating_mul(frames).saturating_add(slots)).saturating_mul(1 + split)
    }
}

/// As [`World::overlaps`], for animators of any worlds, each with what places its rectangles.
#[doc(hidden)]
pub fn overlaps<'a>(
    placed: impl Iterator<Item = Result<(AnimatorRef<'a>, impl Fn([f32; 4]) -> [f32; 4])>>,
    names: [Name; 2],
    visit: impl FnMut(&Overlap),
) -> Result<()> {
    let _mode = FloatMode::standard();
    let mut arena = ARENA.try_with(Cell::take).ok().flatten().unwrap_or_default();
    arena.clear();
    let gathered = (0..).zip(placed).try_for_each(|(index, placed)| {
        let (AnimatorRef { id, view, .. }, place) = placed?;

        view.hitboxes_named(names, |it| {
            arena.add((id, index), it, place(it.rect), names.map(|name| name == it.name))
        });
        Ok(())
    });
    if gathered.is_ok() {
        arena.overlaps(names[0] == names[1], visit);
    }
    _ = ARENA.try_with(|kept| kept.set(Some(arena)));
    gathered
}

impl AnimatorRef<'_> {
    /// Gives its sprites to `visit`, from the back.
    pub fn sprites(&self, visit: impl FnMut(&Sprite)) {
        let _mode = FloatMode::standard();
        self.view.sprites(visit);
    }

    /// Gives its active hitboxes to `visit`, and those that came and went within the last update.
    /// One that has the name of a window is active only while that window is open.
    pub fn hitboxes(&self, visit: impl FnMut(&Hitbox)) {
        let _mode = FloatMode::standard();
        self.view.hitboxes(visit);
    }

    /// Its first active hitbox of that name, if it has one now.
    pub fn hitbox(&self, name: impl Into<Name>) -> Option<Hitbox> {
        let (name, mut found) = (name.into(), None);
        self.hitboxes(|hitbox| found = found.or((hitbox.name == name).then_some(*hitbox)));
        found
    }
}
