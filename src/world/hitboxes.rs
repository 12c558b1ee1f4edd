//! Pulling hitboxes, and finding which overlap.

use std::cell::Cell;

use crate::{
    Name, Result,
    animator::{AnimatorId, View},
    error::ensure,
    math::FloatMode,
    profile::Zone,
    sprite::{Arena, Hitbox, Overlap},
    world::{AnimatorRef, World},
};

thread_local! {
    /// It is kept so that a steady frame allocates nothing.
    static ARENA: Cell<Option<Box<Arena>>> = const { Cell::new(None) };
}

impl World {
    /// Gives every active hitbox to `visit`, in order of animator.
    pub fn hitboxes(&self, mut visit: impl FnMut(AnimatorId, &Hitbox)) {
        let _mode = FloatMode::standard();
        let _zone = Zone::begin(c"kineo hitboxes");
        self.state.each_view(|view| view.hitboxes(|hitbox| visit(view.animator.id, hitbox)));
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
        let names = names.map(Into::into);
        let gather = |arena: &mut Arena| {
            (0..).zip(placed).try_for_each(|(index, (id, [x, y]))| {
                ensure!(x.is_finite() && y.is_finite(), InvalidArgument, "a place is [{x}, {y}]");
                let place = |[left, top, w, h]: [f32; 4]| [x + left, y + top, w, h];
                self.state.peek(id, |view| add_boxes(arena, (&view, index), names, place))
            })
        };
        find_overlaps(gather, names, visit)
    }
}

/// As [`World::overlaps`], for animators of any worlds, each with what places its rectangles.
#[doc(hidden)]
pub fn overlaps<'a>(
    placed: impl Iterator<Item = Result<(AnimatorRef<'a>, impl Fn([f32; 4]) -> [f32; 4])>>,
    names: [Name; 2],
    visit: impl FnMut(&Overlap),
) -> Result<()> {
    let gather = |arena: &mut Arena| {
        (0..).zip(placed).try_for_each(|(index, placed)| {
            placed.map(|(animator, place)| add_boxes(arena, (&animator.view, index), names, place))
        })
    };
    find_overlaps(gather, names, visit)
}

fn find_overlaps(
    gather: impl FnOnce(&mut Arena) -> Result<()>,
    names: [Name; 2],
    visit: impl FnMut(&Overlap),
) -> Result<()> {
    let _mode = FloatMode::standard();
    let mut arena = ARENA.try_with(Cell::take).ok().flatten().unwrap_or_default();
    arena.clear();
    let found = gather(&mut arena).map(|()| arena.overlaps(names[0] == names[1], visit));
    _ = ARENA.try_with(|kept| kept.set(Some(arena)));
    found
}

#[inline(always)]
fn add_boxes(
    arena: &mut Arena,
    (view, index): (&View<'_>, u32),
    [first, second]: [Name; 2],
    place: impl Fn([f32; 4]) -> [f32; 4],
) {
    view.hitboxes_where(
        |name| name == first || name == second,
        |it| {
            arena.add(
                (view.animator.id, index),
                it,
                place(it.rect),
                [it.name == first, it.name == second],
            )
        },
    );
}

impl AnimatorRef<'_> {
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
