//! An animator's layers: its program's, and then those that the host has added.

use std::sync::Arc;

use crate::{
    Name, Result,
    animator::{Checksum, Loans, Repertoire},
    asset::Layout,
    error::ensure,
    limits::LAYERS,
    pose::Mask,
    program::{Layer, Reference},
};

/// What a layer that the host adds is like. Each field is as the key of its name in a document.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerOptions {
    /// The joints that it moves, each with all below it; or with none, the whole body.
    pub mask: Vec<Name>,
    /// Whether its clips add their difference from their first poses to the layers below.
    pub additive: bool,
    /// Whether its clips' root motion moves the character, as it does by default.
    pub root_motion: bool,
    /// Whether its sprite, while it has one, takes the place of the base layer's.
    pub covers: bool,
}

impl Default for LayerOptions {
    fn default() -> Self {
        Self { mask: Vec::new(), additive: false, root_motion: true, covers: false }
    }
}

impl Loans {
    /// What tells one list of added layers from another.
    pub fn layers_digest(&self) -> u64 {
        let mut sum = Checksum::default();
        for (name, LayerOptions { mask, additive, root_motion, covers }) in &self.layers {
            sum.names([name].into_iter().chain(mask).copied());
            sum.flags([*additive, *root_motion, *covers]);
        }
        sum.0
    }
}

impl Repertoire {
    #[inline(always)]
    pub fn layer(&self, index: usize) -> &Layer {
        let own = &self.program.layers;
        own.get(index).unwrap_or_else(|| &self.added_layers[index - own.len()])
    }

    pub fn layers(&self) -> impl Iterator<Item = &Layer> + Clone {
        self.program.layers.iter().chain(self.added_layers.iter().map(Arc::as_ref))
    }

    pub fn layer_count(&self) -> usize {
        self.program.layers.len() + self.added_layers.len()
    }

    /// The same with one more layer, on top.
    pub fn with_layer(&self, name: Name, options: &LayerOptions) -> Result<Self> {
        let is_new = self.layers().all(|layer| layer.name != name);
        ensure!(is_new, InvalidArgument, "there is a layer `{name}` already");
        ensure!(
            self.layer_count() < LAYERS,
            LimitExceeded,
            "an animator has at most {LAYERS} layers"
        );
        let mut options = options.clone();
        for joint in &mut options.mask {
            let layout = self.posed_layout()?;
            *joint = layout.skeleton().joints()[layout.find_joint(*joint)?].name;
        }
        options.mask.sort_unstable();
        options.mask.dedup();
        let mut changed = self.clone();
        changed.loans.layers.push((name, options));
        changed.take_up_layers();
        Ok(changed)
    }

    /// The same without a layer that the host added.
    pub fn without_layer(&self, index: usize) -> Result<Self> {
        let (own, name) = (self.program.layers.len(), self.layer(index).name);
        ensure!(
            index >= own,
            InvalidState,
            "layer `{name}` is the document's; switch it off instead"
        );
        let mut changed = self.clone();
        changed.loans.layers.remove(index - own);
        changed.take_up_layers();
        Ok(changed)
    }

    /// Makes the layers of its loans, but for those whose names the program has come to use.
    pub(super) fn take_up_layers(&mut self) {
        let mut names = Vec::from_iter(self.program.layers.iter().map(|layer| layer.name));
        self.loans.layers.retain(|(name, _)| {
            let is_kept = names.len() < LAYERS && !names.contains(name);
            names.extend(is_kept.then_some(name));
            is_kept
        });
        let layer = |(name, options): &(Name, LayerOptions)| Layer {
            mask: self
                .layout()
                .filter(|_| !options.mask.is_empty())
                .map(|it| mask_of(it, &options.mask)),
            additive: options.additive.then(Reference::default),
            root_motion: options.root_motion,
            covers: options.covers,
            ..Layer::direct(*name)
        };
        self.added_layers = self.loans.layers.iter().map(layer).map(Arc::new).collect();
        let has_cover = self.layers().skip(1).any(|layer| layer.covers);
        self.has_cover = has_cover;
        self.renew_flipbook();
    }
}

fn mask_of(layout: &Layout, tops: &[Name]) -> Mask {
    let (skeleton, mut weights) = (layout.skeleton(), vec![0.0_f32; layout.slots.len()]);
    tops.iter().filter_map(|&top| layout.joint(top)).for_each(|top| weights[top] = 1.0);
    for (index, joint) in skeleton.joints().iter().enumerate() {
        weights[index] = weights[index].max(joint.parent.map_or(0.0, |parent| weights[parent]));
    }
    let morphs = Vec::from_iter(skeleton.morph_targets().iter().map(|morph| weights[morph.joint]));
    Mask::new(layout, &weights, &morphs)
}
