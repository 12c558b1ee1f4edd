//! Saving and restoring where an animator is in the host's world.

use crate::{
    animator::{Live, Place, View, sections::SavedPlace, wire::Convert},
    math::Transform,
};

impl View<'_> {
    pub(super) fn save_place(&self) -> Option<Box<SavedPlace>> {
        let Place { transform, teleports: _ } = self.place()?;
        Some(Box::new(SavedPlace { transform: transform.convert() }))
    }
}

impl Live<'_> {
    pub(super) fn restore_place(&mut self, saved: &SavedPlace) {
        self.place().transform = saved.transform.convert();
    }
}

impl SavedPlace {
    pub(super) fn is_valid(&self) -> bool {
        let transform: Transform = self.transform.convert();
        transform.to_array().into_iter().all(f32::is_finite)
    }
}
