//! Pulling the host's own values that clips animate.

use crate::{
    Name, Result,
    animator::{AnimatorId, View},
    asset::Value,
    error::unknown_name,
    math::FloatMode,
    world::{AnimatorRef, World},
};

/// The value that an animator gives one of the host's properties.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PropertyValue {
    /// The animator.
    pub animator: AnimatorId,
    /// The animator's user data.
    pub user_data: u64,
    /// The property's path.
    pub path: Name,
    /// Its value.
    pub value: Value,
}

impl<'a> AnimatorRef<'a> {
    /// A property's value: [`Value::None`] where nothing animates it and it has no default.
    pub fn property(&self, path: impl Into<Name>) -> Result<Value> {
        let (_mode, path) = (FloatMode::standard(), path.into());
        let index = self.view.repertoire.property_index(path);
        let paths = self.view.repertoire.properties.iter().map(|property| property.path);
        Ok(self.view.property(index.ok_or_else(|| unknown_name("property", path, paths))?))
    }

    /// The properties that have a value.
    pub fn properties(&self) -> impl Iterator<Item = PropertyValue> + use<'a> {
        self.values(|view, index| view.property(index))
    }

    /// The properties to which the last update gave another value.
    pub fn changed_properties(&self) -> impl Iterator<Item = PropertyValue> + use<'a> {
        let all = self.world.all_changed;
        self.values(move |view, index| {
            let shown = view.store.properties[view.animator.properties][index];
            if shown.changed || all { shown.value } else { Value::None }
        })
    }

    /// The properties `amount` of the way from the update before last (0) to the last (1). The
    /// world must have [`interpolation`](super::WorldOptions::interpolation).
    pub fn properties_between(
        &self,
        amount: f32,
    ) -> Result<impl Iterator<Item = PropertyValue> + use<'a>> {
        let earlier = self.earlier(amount)?;
        Ok(self.values(move |view, index| view.property_since(&earlier, index, amount)))
    }

    fn values<F: Fn(&View<'a>, usize) -> Value>(
        &self,
        value: F,
    ) -> impl Iterator<Item = PropertyValue> + use<'a, F> {
        let (animator, view) = (self.id, self.view);
        view.repertoire.properties.iter().enumerate().filter_map(move |(index, property)| {
            let (_mode, user_data) = (FloatMode::standard(), view.animator.user_data);
            let value = Some(value(&view, index)).filter(|&value| value != Value::None)?;
            Some(PropertyValue { animator, user_data, path: property.path, value })
        })
    }
}

impl World {
    /// Every animator's [`AnimatorRef::properties`].
    pub fn properties(&self) -> impl Iterator<Item = PropertyValue> {
        self.each_animator().flat_map(|animator| animator.properties())
    }

    /// Every animator's [`AnimatorRef::changed_properties`].
    pub fn changed_properties(&self) -> impl Iterator<Item = PropertyValue> {
        self.each_animator().flat_map(|animator| animator.changed_properties())
    }

    pub(super) fn each_animator(&self) -> impl Iterator<Item = AnimatorRef<'_>> {
        self.animators()
            .filter(|&id| !self.state.is_folded(id))
            .filter_map(|id| self.animator(id).ok())
    }
}
