//! Makes one frame of the samples of each shot.

use std::{collections::BTreeMap, mem};

use super::{
    Export,
    reading::Reading,
    shots::{Shot, Shots},
};
use crate::{
    Name, Result,
    asset::{Rect, Region, SplitLayer},
    error::ensure,
    import::{SpriteFrame, SpriteOptions, sprite::draft::Draft},
    limits,
};

/// A layer that samples were split from.
pub(in crate::import::sprite) struct StackedLayer {
    pub name: String,
    /// The index of its group, which comes before it.
    pub parent: Option<usize>,
    /// Its blend mode, as the export calls it.
    pub mode: String,
}

/// Gives the draft a frame for each shot. It says which of the export's layers the options leave out.
pub(super) fn compose(
    draft: &mut Draft,
    export: &Export,
    (reading, shots): (&Reading, &Shots),
    owners: &[Option<usize>],
    options: &SpriteOptions,
) -> Result<Vec<bool>> {
    let (samples, timed) = (mem::take(&mut draft.regions), mem::take(&mut draft.frames));
    let mut nearest = shots.list.iter().find_map(|shot| shot.samples.first()).map_or(0, |&it| it);
    for (index, shot) in shots.list.iter().enumerate() {
        if index > 0 && shots.list[index - 1].sprite != shot.sprite {
            let own = shots.list[index..].iter().find_map(|shot| shot.samples.first());
            nearest = own.map_or(nearest, |&sample| sample);
        }
        nearest = shot.samples.first().map_or(nearest, |&sample| sample);
        let mut region = samples[nearest].clone();
        if shot.samples.len() != 1 || reading.layer(nearest).is_some() {
            region.name = format!("{} {}", reading.titles[shot.sprite], shot.source);
        }
        if shot.samples.is_empty() {
            (region.rect, region.offset) = (Rect::default(), [0, 0]);
        }
        draft.regions.push(region);
        draft.frames.push(SpriteFrame { region: index as u32, ..timed[nearest].clone() });
    }
    let is_split = (0..samples.len()).any(|sample| reading.layer(sample).is_some());
    let is_stacked = shots.list.iter().any(|shot| shot.samples.len() > 1);
    if !is_split || !is_stacked && options.refuse_layers().is_ok() {
        return options.refuse_layers().map(|()| vec![false; export.layers.len()]);
    }

    let mut stack = Stack::new(export, owners)?;
    let frames = shots.list.iter().map(|shot| stack.order(shot, reading));
    let frames = frames.collect::<Result<Vec<_>>>()?;
    #[cfg(feature = "aseprite")]
    if draft.pages.iter().all(|page| page.pixels().is_some()) {
        use crate::import::sprite::{aseprite::stack, pages::Cuttings};

        let cuttings = Cuttings::new(mem::take(&mut draft.pages), &samples)?;
        let (drawn, excluded) =
            stack::draw(&stack.layers, &frames, (&samples, &cuttings), options)?;
        let plain = mem::replace(&mut draft.regions, drawn.regions);
        for (index, Region { name, canvas, pivot, .. }) in plain.into_iter().enumerate() {
            let split = draft.regions[index].split_layers.clone();
            for own in split.iter().map(|layer| layer.region as usize).chain([index]) {
                (draft.regions[own].canvas, draft.regions[own].pivot) = (canvas, pivot);
            }
            draft.regions[index].name = name;
        }
        draft.pages = drawn.pages;
        return Ok(excluded);
    }
    // With no pixels to merge, each layer is a sprite of its own on the host's texture.
    let needs = "layers are included, excluded or split only where the sheet's PNG can be read";
    ensure!(options.refuse_layers().is_ok(), InvalidArgument, "{needs}");
    for (index, pictures) in frames.iter().enumerate() {
        for (&(layer, sample), order) in pictures.iter().zip(0..) {
            if order == 0 {
                let name = mem::take(&mut draft.regions[index].name);
                draft.regions[index] = Region { name, ..samples[sample].clone() };
                continue;
            }
            let (region, additive) =
                (draft.regions.len() as u32, stack.layers[layer].mode == "addition");
            let split = SplitLayer { name: Name::NONE, region, order, additive };
            draft.regions[index].split_layers.push(split);
            draft.regions.push(samples[sample].clone());
        }
    }
    Ok(vec![false; export.layers.len()])
}

/// The export's layers, and then those that only the samples name.
struct Stack<'a> {
    layers: Vec<StackedLayer>,
    listed: usize,
    /// The layers that have pictures, by their sprite, if it is known, and their name.
    by_name: BTreeMap<(Option<usize>, &'a str), Vec<usize>>,
    /// By the layer and the frame.
    z_indices: BTreeMap<(usize, i32), i32>,
}

impl<'a> Stack<'a> {
    fn new(export: &'a Export, owners: &[Option<usize>]) -> Result<Self> {
        let (mut layers, mut groups) = (Vec::<StackedLayer>::new(), BTreeMap::new());
        let (mut by_name, mut z_indices) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        let has_modes = export.layers.iter().any(|layer| layer.blend_mode.is_some());
        for (index, layer) in export.layers.iter().enumerate() {
            let parent = layer.group.as_deref().and_then(|group| groups.get(group).copied());
            let (depth, most) = (
                std::iter::successors(parent, |&it: &usize| layers[it].parent).count(),
                limits::ART_NESTING,
            );
            ensure!(depth <= most, LimitExceeded, "groups are nested over {most} deep");
            if layer.blend_mode.is_none() {
                groups.insert(&*layer.name, index);
            }
            if layer.blend_mode.is_some() || !has_modes {
                by_name.entry((owners[index], &*layer.name)).or_default().push(index);
            }
            let cels = layer.cels.iter().flat_map(|cels| &cels.0).map(|(_, cel)| cel);
            z_indices.extend(cels.filter_map(|cel| Some(((index, cel.frame.0), cel.z_index?.0))));
            let mode = layer.blend_mode.clone().unwrap_or_default();
            layers.push(StackedLayer { name: layer.name.clone(), parent, mode });
        }
        Ok(Self { listed: layers.len(), layers, by_name, z_indices })
    }

    /// A shot's samples from the back, each after its layer.
    fn order(&mut self, shot: &Shot, reading: &'a Reading) -> Result<Vec<(usize, usize)>> {
        let (mut pictures, mut uses) = (Vec::new(), BTreeMap::<_, usize>::new());
        for &sample in &shot.samples {
            let name = reading.layer(sample).unwrap_or_default();
            let owner =
                Some(shot.sprite).filter(|&it| self.by_name.contains_key(&(Some(it), name)));
            let (known, used) =
                (self.by_name.entry((owner, name)).or_default(), uses.entry(name).or_default());
            if known.len() == *used {
                let most = limits::ART_LAYERS;
                ensure!(self.layers.len() < most, LimitExceeded, "there are over {most} layers");
                known.push(self.layers.len());
                self.layers.push(StackedLayer {
                    name: name.into(),
                    parent: None,
                    mode: String::new(),
                });
            }
            pictures.push((known[*used], sample));
            *used += 1;
        }
        // The samples come in the layers' order, unless a tool has sorted them.
        if pictures.iter().all(|&(layer, _)| layer < self.listed && reading.titles.len() == 1) {
            pictures.sort_unstable();
        }
        let z_index =
            |layer| self.z_indices.get(&(layer, shot.source as i32)).copied().unwrap_or(0);
        if pictures.iter().any(|&(layer, _)| z_index(layer) != 0) {
            pictures.sort_by_key(|&(layer, _)| {
                (layer as i64 + i64::from(z_index(layer)), z_index(layer))
            });
        }
        Ok(pictures)
    }
}
