//! Layers that the host adds to one animator, to play actions on.

use std::sync::Arc;

use crate::{
    Name, Result,
    animator::{Layer, LayerOptions, Repertoire},
    error::ensure,
    math::FloatMode,
    world::{AnimatorMut, AnimatorRef},
};

impl<'a> AnimatorRef<'a> {
    /// The names of its layers from the base up: its controller's, and then those that were added.
    pub fn layers(&self) -> impl Iterator<Item = Name> + use<'a> {
        self.view.repertoire.layers().map(|layer| layer.name)
    }
}

impl AnimatorMut<'_> {
    /// Adds a layer with no states above the others. It lasts through saves and reloads.
    pub fn add_layer(&mut self, name: &str, options: &LayerOptions) -> Result<()> {
        let _mode = FloatMode::standard();
        ensure!(!name.is_empty(), InvalidArgument, "a layer's name cannot be empty");
        let repertoire = self.as_ref().view.repertoire.with_layer(Name::intern(name)?, options)?;
        let layer = Layer::new(repertoire.layer(repertoire.layer_count() - 1));
        self.live().animator.stirred = true;
        let (animator, pools) = self.world.state.record_mut(self.id);
        pools.layers.push(&mut animator.layers, layer);
        self.take_repertoire(repertoire);
        Ok(())
    }

    /// Removes a layer that was added. Its windows end, and its clips are interrupted.
    pub fn remove_layer(&mut self, layer: impl Into<Name>) -> Result<()> {
        let (_mode, old) = (FloatMode::standard(), self.as_ref().view.repertoire);
        let index = old.find_layer(layer.into())?;
        let repertoire = old.without_layer(index)?;
        self.live().close_layer(index);
        let (animator, pools) = self.world.state.record_mut(self.id);
        let mut gone = pools.layers.remove(&mut animator.layers, index);
        pools.store.release_layer(&mut gone);
        (animator.stirred, animator.changed) = (true, true);
        self.take_repertoire(repertoire);
        Ok(())
    }

    fn take_repertoire(&mut self, repertoire: Repertoire) {
        let state = &mut self.world.state;
        let key = state.repertoires.acquire(Arc::new(repertoire));
        let old = std::mem::replace(&mut state.record_mut(self.id).0.repertoire, key);
        state.repertoires.release(old);
    }
}
