//! Where the host wants warp windows to end.

use crate::{
    Name, Result,
    animator::{Live, View, checked_transform},
    error::unknown_name,
    math::{Axes, Quat, Transform, Vec3},
};

/// Where a warp window is to end, in the world. What is left out is as the clip has it, and with
/// nothing there is no target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WarpTarget {
    /// Of the character's origin, or of the window's joint.
    pub position: Option<Vec3>,
    /// The character's. Only the turn about its own up axis counts.
    pub rotation: Option<Quat>,
    /// A point for the character to face, in place of any rotation.
    pub face: Option<Vec3>,
}

impl WarpTarget {
    /// A target for the position alone.
    pub fn at(position: Vec3) -> Self {
        Self { position: Some(position), ..Self::default() }
    }

    pub(crate) fn in_axes(self, axes: &Axes) -> Self {
        let [position, face] = [self.position, self.face].map(|it| it.map(|it| axes.point(it)));
        Self { position, rotation: self.rotation.map(|it| axes.rotation(it)), face }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        let checked = checked_transform(Transform {
            translation: self.position.unwrap_or_default(),
            rotation: self.rotation.unwrap_or_default(),
            scale: self.face.unwrap_or_default(),
        })?;
        Ok(Self { rotation: self.rotation.and(Some(checked.rotation)), ..self })
    }
}

impl<'a> View<'a> {
    #[inline]
    pub fn warp_targets(&self) -> &'a [(Name, WarpTarget)] {
        self.place().map_or(&[], |place| &self.store.warp_targets[place.warp_targets])
    }
}

impl Live<'_> {
    pub fn set_warp_target(&mut self, window: Name, target: WarpTarget) -> Result<()> {
        let (target, known) = (target.checked()?, self.repertoire.warp_windows());
        let found = self.view().warp_targets().binary_search_by_key(&window, |it| it.0);
        if found.is_err() && !known.clone().any(|name| name == window) {
            return Err(unknown_name("warp window", window, known));
        }
        let mut targets = self.place().warp_targets;
        let pool = &mut self.store.warp_targets;
        match (found, target == WarpTarget::default()) {
            (Ok(index), false) => pool[targets][index].1 = target,
            (Ok(index), true) => _ = pool.remove(&mut targets, index),
            (Err(index), false) => {
                pool.push(&mut targets, (window, target));
                pool[targets][index..].rotate_right(1);
            }
            (Err(_), true) => {}
        }
        self.place().warp_targets = targets;
        Ok(())
    }
}
