//! A version of a controller, with the clips that an animator has in place of its own.

use std::{collections::BTreeSet, sync::Arc};

use super::Flipbook;
use crate::{
    Controller, Name, Result,
    asset::{Layout, Playable, Value},
    error::{ensure, unknown},
    program::{ClipId, Equipment, ParameterKind, Program, Property, Slot},
};

slotmap::new_key_type! {
    /// A repertoire within its world.
    pub(crate) struct RepertoireKey;
}

impl RepertoireKey {
    /// Its place among the world's repertoires, from 1.
    #[inline]
    pub fn slot(self) -> usize {
        self.0.as_ffi() as u32 as usize
    }
}

/// How an animator's clips differ from its controller's. They outlast a reload.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClipEdits {
    /// The controller whose clips stand in, and the prefix of their names there.
    pub set: Option<(Controller, Arc<str>)>,
    /// Clips added or replaced, or with `None` removed.
    pub overrides: Vec<(Name, Option<Arc<Playable>>)>,
    /// Equipment that the host has added: its name, its art, and the prefix of its clips there.
    pub equipment: Vec<(Name, Controller, Arc<str>)>,
}

impl ClipEdits {
    /// Whether they hold nothing that is one animator's own.
    pub fn can_be_shared(&self) -> bool {
        self.overrides.is_empty() && self.equipment.is_empty()
    }
}

/// All the shared data that an animator reads. It never changes: an edit makes another.
#[derive(Debug)]
pub(crate) struct Repertoire {
    pub controller: Controller,
    pub program: Arc<Program>,
    pub edits: ClipEdits,
    /// The version of the set that the clips were taken from.
    pub set_program: Option<Arc<Program>>,
    /// The program's clips and then the added ones. An edit moves none.
    clips: Vec<(Name, Option<Arc<Playable>>)>,
    /// The declared properties, and then the others that the clips animate.
    pub properties: Vec<Property>,
    pub triggers: Vec<Slot>,
    /// Whether there is a pose or a property, which fades blend and which moves in every update.
    pub continuous: bool,
    pub moves_root: bool,
    /// The equipment of `edits`.
    pub equipment: Vec<Arc<Equipment>>,
    /// The versions of the art that it was taken from.
    pub equipment_programs: Vec<Arc<Program>>,
    /// The names of the clips' windows, sorted.
    pub windows: Vec<Name>,
    /// The names of the layers that are split from the clips and the equipment.
    pub split_layers: Vec<Name>,
    /// The most split layers on any frame, if there are frames.
    pub most_split: Option<usize>,
    /// Present if many animators can share it, and each is one sprite until it is given a look.
    pub flipbook: Option<Flipbook>,
}

impl Repertoire {
    pub fn new(controller: Controller, program: Arc<Program>, edits: ClipEdits) -> Result<Self> {
        let own = program.clips.iter().map(|clip| (clip.clip.name, Some(clip.clone())));
        let mut clips: Vec<_> = own.collect();
        let set_program = edits.set.as_ref().map(|(set, _)| set.program());
        if let Some(((_, prefix), set)) = edits.set.as_ref().zip(set_program.as_ref()) {
            swap_in(&mut clips, &program, set, prefix)?;
        }
        for (name, clip) in &edits.overrides {
            match clips.iter_mut().find(|(known, _)| known == name) {
                Some((_, slot)) => slot.clone_from(clip),
                None => clips.push((*name, clip.clone())),
            }
        }
        let playables = || clips.iter().filter_map(|(_, clip)| clip.as_deref());
        let properties = list_properties(&program, playables())?;
        let triggers = program.parameters.iter().filter(|it| it.kind == ParameterKind::Trigger);
        let equipment_programs: Vec<_> = edits.equipment.iter().map(|it| it.1.program()).collect();
        let pieces = edits.equipment.iter().zip(&equipment_programs);
        let pieces = pieces.map(|((name, _, prefix), art)| {
            Equipment::new(*name, &art.clips, prefix).map(Arc::new)
        });
        let equipment: Vec<_> = pieces.collect::<Result<_>>()?;
        let worn = equipment.iter().chain(&program.sprites.equipment).flat_map(|it| it.playables());
        let splits =
            playables().chain(worn).flat_map(|it| it.clip.regions()).map(|it| &it.split_layers);
        let (mut split_layers, mut most_split) = (BTreeSet::new(), None);
        for layers in splits {
            split_layers.extend(layers.iter().map(|it| it.name).filter(|name| !name.is_none()));
            most_split = most_split.max(Some(layers.len()));
        }
        let windows = playables().flat_map(|it| &it.clip.windows).map(|window| window.name);
        let continuous = program.layout.is_some() || !properties.is_empty();
        let is_whole = most_split == Some(0) && program.sprites.layers.is_empty();
        let is_plain = is_whole && !continuous && program.layers.len() == 1;
        let mut repertoire = Self {
            flipbook: None,
            windows: windows.collect::<BTreeSet<_>>().into_iter().collect(),
            split_layers: split_layers.into_iter().collect(),
            most_split,
            triggers: triggers.map(|trigger| trigger.slot).collect(),
            continuous,
            moves_root: playables().any(|playable| playable.clip.root.is_some()),
            controller,
            program,
            edits,
            set_program,
            clips,
            properties,
            equipment,
            equipment_programs,
        };
        if is_plain && repertoire.edits.can_be_shared() {
            repertoire.flipbook = Flipbook::new(&repertoire);
        }
        Ok(repertoire)
    }

    pub fn layout(&self) -> Option<&Layout> {
        self.program.layout.as_deref()
    }

    /// The clip, if it is one and has not been removed.
    #[inline]
    pub fn existing_clip(&self, id: ClipId) -> Option<&Playable> {
        self.clips.get(id as usize)?.1.as_deref()
    }

    /// The clip, or an empty one in its place.
    #[inline]
    pub fn clip(&self, id: ClipId) -> &Playable {
        self.existing_clip(id).unwrap_or_else(|| Playable::empty())
    }

    /// The name that the animator knows a clip by, which a swap does not change.
    pub fn clip_name(&self, id: ClipId) -> Name {
        self.clips.get(id as usize).map_or(Name::NONE, |(name, _)| *name)
    }

    /// The clips that exist.
    pub fn clip_ids(&self) -> impl Iterator<Item = ClipId> {
        (0..self.clips.len() as ClipId).filter(|&id| self.existing_clip(id).is_some())
    }

    pub fn find_clip(&self, name: Name) -> Result<ClipId> {
        let found = self.clip_ids().find(|&id| self.clip_name(id) == name);
        let names = self.clip_ids().map(|id| self.clip_name(id).to_string());
        found.ok_or_else(|| unknown("clip", name, names))
    }

    /// The name, if some clip has or had a window of it.
    pub fn known_window(&self, name: Name) -> Result<Name> {
        let current = self.clips.iter().filter_map(|(_, clip)| clip.as_ref());
        let mut windows =
            current.chain(&self.program.clips).flat_map(|it| &it.timeline(false).windows);
        let names = windows.clone().map(Name::to_string);
        windows.find(|&&known| known == name).copied().ok_or_else(|| unknown("window", name, names))
    }

    /// The index of a layer, where [`Name::NONE`] is the base layer.
    pub fn find_layer(&self, name: Name) -> Result<usize> {
        let layers = self.program.layers.iter();
        let found = layers.clone().position(|layer| name.is_none() || layer.name == name);
        found.ok_or_else(|| unknown("layer", name, layers.map(|layer| layer.name.to_string())))
    }

    /// The edits with one clip added, replaced or removed.
    pub fn edits_with(&self, name: Name, clip: Option<Arc<Playable>>) -> ClipEdits {
        let mut edits = self.edits.clone();
        let is_own = |name| self.program.clips.iter().any(|own| own.clip.name == name);
        let overrides = &mut edits.overrides;
        let same = overrides.iter().position(|(known, _)| *known == name);
        let vacant =
            || overrides.iter().position(|(known, clip)| clip.is_none() && !is_own(*known));
        match same.or_else(|| vacant().filter(|_| !is_own(name))) {
            Some(index) => overrides[index] = (name, clip),
            None => overrides.push((name, clip)),
        }
        edits
    }
}

fn swap_in(
    clips: &mut [(Name, Option<Arc<Playable>>)],
    program: &Program,
    set: &Program,
    prefix: &str,
) -> Result<()> {
    let same_layout = || {
        let [ours, theirs] =
            [program, set].map(|it| it.layout.as_ref().map(|layout| layout.skeleton()));
        theirs.is_none() || ours == theirs
    };
    ensure!(same_layout(), InvalidArgument, "the clips of `{}` are for another skeleton", set.name);
    let mut swapped = false;
    for (name, slot) in clips {
        let wanted = Name::new(&format!("{prefix}{name}"));
        if let Some(found) = set.clips.iter().find(|other| other.clip.name == wanted) {
            *slot = Some(found.clone());
            swapped = true;
        }
    }
    let (ours, theirs) = (program.name, set.name);
    ensure!(swapped, NotFound, "no clip of `{theirs}` is named `{prefix}` and a clip of `{ours}`");
    Ok(())
}

fn list_properties<'a>(
    program: &Program,
    clips: impl Iterator<Item = &'a Playable>,
) -> Result<Vec<Property>> {
    let mut properties = program.properties.clone();
    for Playable { clip, .. } in clips {
        for track in &clip.properties {
            let (path, kind) = (track.path, track.kind);
            let Some(known) = properties.iter().find(|known| known.path == path) else {
                properties.push(Property { path, kind, default: Value::None });
                continue;
            };
            let (name, wanted) = (clip.name, known.kind);
            ensure!(kind == wanted, WrongType, "`{path}` is a {wanted}, but a {kind} in `{name}`");
        }
    }
    Ok(properties)
}
