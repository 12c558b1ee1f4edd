//! Counts of what a repertoire's clips hold, so that changing one clip reads no other.

use std::collections::{BTreeMap, btree_map::Entry};

use crate::{
    Name, Result,
    animator::Repertoire,
    asset::{Interpolation, Playable, PropertyTrack, ValueKind},
    error::ensure,
    program::Property,
};

/// How many times each thing occurs. It holds none that does not.
#[derive(Clone, Debug)]
struct Tally<T>(BTreeMap<T, i64>);

impl<T> Default for Tally<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Ord> Tally<T> {
    fn add(&mut self, things: impl IntoIterator<Item = T>, times: i64) {
        for thing in things {
            match self.0.entry(thing) {
                Entry::Occupied(entry) if entry.get() + times == 0 => _ = entry.remove(),
                entry => *entry.or_default() += times,
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Census {
    windows: Tally<Name>,
    split_layers: Tally<Name>,
    /// The most split layers on a frame of each clip that has frames.
    splits: Tally<usize>,
    root_joints: Tally<usize>,
    clips_with_boxes: i64,
    warp_windows: Tally<Name>,
    /// The properties' tracks and declarations, the tracks that step, and those that glide.
    paths: Tally<Name>,
    stepping: Tally<Name>,
    gliding: Tally<Name>,
    /// The type of each of `paths`, and of those that are no longer there.
    kinds: BTreeMap<Name, ValueKind>,
}

impl Census {
    pub fn of(declared: &[Property]) -> Self {
        let mut census = Self {
            kinds: declared.iter().map(|it| (it.path, it.kind)).collect(),
            ..Self::default()
        };
        census.paths.add(declared.iter().map(|it| it.path), 1);
        census
    }

    /// Checks that a clip's properties have the types that they have elsewhere, but in one `replaced`.
    pub fn check(
        &self,
        Playable { clip, .. }: &Playable,
        replaced: Option<&Playable>,
    ) -> Result<()> {
        for &PropertyTrack { path, kind, .. } in &clip.properties {
            let leaving = i64::from(replaced.is_some_and(|it| it.track(path).is_some()));
            if self.paths.0.get(&path).is_some_and(|&count| count > leaving) {
                let (name, wanted) = (clip.name, self.kinds[&path]);
                ensure!(
                    kind == wanted,
                    WrongType,
                    "`{path}` is a {wanted}, but a {kind} in `{name}`"
                );
            }
        }
        Ok(())
    }

    /// Counts a clip in, or with `times` of -1 out.
    pub fn count(&mut self, playable: &Playable, times: i64) {
        let clip = &playable.clip;
        self.count_art(playable, times);
        self.windows.add(playable.timeline(false).windows.iter().copied(), times);
        let warping = clip.windows.iter().filter(|window| window.warp.is_some());
        self.warp_windows.add(warping.map(|window| window.name), times);
        self.root_joints.add(clip.root.iter().map(|root| root.joint), times);
        for PropertyTrack { path, kind, keys, .. } in &clip.properties {
            let steps = keys.interpolation == Interpolation::Constant;
            let glides = !steps && keys.values.iter().any(|value| *value != keys.values[0]);
            self.kinds.insert(*path, *kind);
            self.paths.add([*path], times);
            self.stepping.add(steps.then_some(*path), times);
            self.gliding.add(glides.then_some(*path), times);
        }
    }

    /// As [`Census::count`], for its frames alone.
    pub fn count_art(&mut self, Playable { clip, .. }: &Playable, times: i64) {
        let splits = clip.regions().flat_map(|region| &region.split_layers).map(|split| split.name);
        self.split_layers.add(splits.filter(|name| !name.is_none()), times);
        self.splits.add(clip.regions().map(|region| region.split_layers.len()).max(), times);
        self.clips_with_boxes += times * i64::from(clip.regions().any(|it| !it.slices.is_empty()));
    }
}

impl Repertoire {
    pub(super) fn sum_up(&mut self) {
        self.continuous = self.program.layout.is_some() || !self.properties.is_empty();
        self.has_warps = !self.census.warp_windows.0.is_empty();
        // A warp moves even a character whose clips are all in place.
        let root_joint = self.census.root_joints.0.keys().next().copied();
        self.root_joint = root_joint.or(self.has_warps.then_some(0));
        self.has_boxes = self.census.clips_with_boxes > 0;
    }

    pub fn windows(&self) -> impl Iterator<Item = Name> {
        self.census.windows.0.keys().copied()
    }

    #[inline]
    pub fn warps(&self) -> bool {
        self.has_warps
    }

    pub fn warp_windows(&self) -> impl Iterator<Item = Name> + Clone {
        self.census.warp_windows.0.keys().copied()
    }

    pub fn has_window(&self, name: Name) -> bool {
        self.census.windows.0.contains_key(&name)
    }

    /// The names of the layers that are split from the clips and the equipment.
    pub fn split_layers(&self) -> impl Iterator<Item = Name> {
        self.census.split_layers.0.keys().copied()
    }

    /// The most split layers on any frame, if there are frames.
    pub fn most_split(&self) -> Option<usize> {
        self.census.splits.0.keys().next_back().copied()
    }

    /// Whether a property takes only keyed values: a bool, a string, or one that no track glides.
    #[inline]
    pub fn switches(&self, index: usize) -> bool {
        let (Property { path, kind, .. }, census) = (&self.properties[index], &self.census);
        kind.width() == 0
            || (census.stepping.0.contains_key(path) && !census.gliding.0.contains_key(path))
    }
}
