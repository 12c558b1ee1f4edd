//! Which layers are drawn, into which sprite, and in what order.

use super::model::{Art, Cel, Frame, Style};
use crate::{Name, Result, error::unknown, import::SpriteOptions};

/// What the options make of each layer.
pub(super) struct Selection {
    roles: Vec<Role>,
    /// The name of each split layer, and the index of the first layer that the name matches.
    splits: Vec<(Name, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Excluded,
    /// Not drawn, though its cels still give events.
    Hidden,
    Merged,
    Split(usize),
}

/// The cels of one frame that make one sprite.
pub(super) struct Run {
    /// The split layer, or none for layers that are merged.
    pub name: Name,
    pub additive: bool,
    pub cels: Vec<Cel>,
}

impl Selection {
    pub fn new(art: &Art, options: &SpriteOptions) -> Result<Self> {
        let include = matches(art, &options.include)?;
        let exclude = matches(art, &options.exclude)?;
        let split = matches(art, &options.split)?;
        let role = |layer: usize| {
            let lineage = || std::iter::once(layer).chain(art.ancestors(layer));
            let asked = |index: &usize| include[*index].or(split[*index]).is_some();
            // Asking for a layer shows it, but not what is hidden within it.
            let shown = lineage().take_while(|i| !asked(i)).all(|i| art.layers[i].visible);
            let wanted = options.include.is_empty() || lineage().any(|index| asked(&index));
            match lineage().find_map(|index| split[index]) {
                _ if lineage().any(|index| exclude[index].is_some()) => Role::Excluded,
                _ if !(shown && wanted) => Role::Hidden,
                Some(index) => Role::Split(index),
                None => Role::Merged,
            }
        };
        let describe = |(index, name): (usize, &String)| {
            let first = split.iter().position(|&found| found == Some(index));
            Ok((Name::intern(name)?, first.unwrap_or_default()))
        };
        Ok(Self {
            roles: (0..art.layers.len()).map(role).collect(),
            splits: options.split.iter().enumerate().map(describe).collect::<Result<_>>()?,
        })
    }

    pub fn excludes(&self, layer: usize) -> bool {
        self.roles[layer] == Role::Excluded
    }

    /// A frame's sprites from the bottom up. At least one is of merged layers, and there is one
    /// for each split layer, whether or not it has a cel here.
    pub fn runs(&self, art: &Art, frame: &Frame) -> Vec<Run> {
        let drawn = |cel: &&Cel| matches!(self.roles[cel.layer], Role::Merged | Role::Split(_));
        let mut cels: Vec<Cel> = frame.cels.values().filter(drawn).copied().collect();
        cels.sort_by_cached_key(|cel| depth(art, cel));
        let split_run = |&(name, layer): &(Name, usize)| Run {
            name,
            additive: art.layers[layer].style.mode == Style::ADDITION,
            cels: Vec::new(),
        };
        let merged_run = || Run { name: Name::NONE, additive: false, cels: Vec::new() };
        let mut runs: Vec<Run> = Vec::new();
        for cel in cels {
            let (found, fresh) = match self.roles[cel.layer] {
                Role::Split(index) => {
                    let fresh = split_run(&self.splits[index]);
                    (runs.iter_mut().find(|run| run.name == fresh.name), fresh)
                }
                _ => (runs.last_mut().filter(|run| run.name.is_none()), merged_run()),
            };
            match found {
                Some(run) => run.cels.push(cel),
                None => runs.push(Run { cels: vec![cel], ..fresh }),
            }
        }
        if !runs.iter().any(|run| run.name.is_none()) {
            runs.insert(0, merged_run());
        }
        for split in &self.splits {
            if !runs.iter().any(|run| run.name == split.0) {
                runs.push(split_run(split));
            }
        }
        runs
    }
}

/// For each layer, the index of the first of `names` that is its name or its path.
fn matches(art: &Art, names: &[String]) -> Result<Vec<Option<usize>>> {
    let is_path = |layer: usize, path: &str| {
        let inner = path.strip_suffix(art.layers[layer].name.as_str());
        let rest = art.ancestors(layer).fold(inner, |rest, group| {
            rest?.strip_suffix('/')?.strip_suffix(art.layers[group].name.as_str())
        });
        rest == Some("")
    };
    let mut found = vec![None; art.layers.len()];
    for (index, name) in names.iter().enumerate().rev() {
        let is_named = |&layer: &usize| art.layers[layer].name == *name || is_path(layer, name);
        let mut layers = (0..art.layers.len()).filter(is_named).peekable();
        if layers.peek().is_none() {
            return Err(unknown("layer", name, art.layers.iter().map(|layer| &layer.name)));
        }
        layers.for_each(|layer| found[layer] = Some(index));
    }
    Ok(found)
}

/// Sorts cels into drawing order. A z-index moves a cel by that many layers; where groups are
/// composed apart, it moves only among those of its own group.
fn depth(art: &Art, cel: &Cel) -> (bool, Vec<(i32, i16, usize)>) {
    let place = |layer: usize, z_index: i16| {
        let rank = if art.composes_groups { art.layers[layer].siblings_below } else { layer };
        (rank as i32 + i32::from(z_index), z_index, layer)
    };
    let groups = art.ancestors(cel.layer).filter(|_| art.composes_groups);
    let mut places = vec![place(cel.layer, cel.z_index)];
    places.extend(groups.map(|group| place(group, 0)));
    places.reverse();
    (!art.layers[cel.layer].style.background, places)
}
