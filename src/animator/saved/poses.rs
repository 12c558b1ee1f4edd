//! The poses that a fade holds, to and from joints by name, so that they suit any later layout.

use std::collections::{BTreeMap, VecDeque};

use crate::{
    Name,
    animator::{
        Driver, Frozen, Inertia, Jump, LayerView, Lingering, Offset, Pacing, Partial, Residue, Run,
        Text,
        records::{SavedJoint, SavedJump, SavedProperty},
        sections::{SavedFrozen, SavedInertia, SavedOffset},
        wire::Convert,
    },
    asset::Layout,
    pose,
    pose::Places,
};

fn joint_names(layout: &Layout) -> impl Iterator<Item = Name> {
    layout.skeleton().joints().iter().map(|joint| joint.name)
}

fn morph_names(layout: &Layout) -> impl Iterator<Item = Name> {
    layout.skeleton().morph_targets().iter().map(|morph| morph.name)
}

fn named<T>(names: impl Iterator<Item = Name>, item: impl Fn(usize) -> T) -> Vec<(Text, T)> {
    names.enumerate().map(|(index, name)| (Text(name), item(index))).collect()
}

/// Gives each saved item to `place` with the index that has its name; namesakes go in order. It
/// gives whether all had one.
fn place_by_name<T>(
    names: impl Iterator<Item = Name>,
    saved: &[(Text, T)],
    mut place: impl FnMut(usize, &T),
) -> bool {
    let mut indices = BTreeMap::<_, VecDeque<_>>::new();
    names.enumerate().for_each(|(index, name)| indices.entry(name).or_default().push_back(index));
    let placed = saved.iter().filter_map(|(name, item)| {
        indices.get_mut(&name.0)?.pop_front().map(|index| place(index, item))
    });
    placed.count() == saved.len()
}

fn scatter(numbers: &mut [f32], places: &[usize], values: impl IntoIterator<Item = f32>) {
    places.iter().zip(values).for_each(|(&place, value)| numbers[place] = value);
}

impl<L: Lingering> LayerView<'_, L> {
    pub(super) fn save_frozen(&self, Frozen { weight, pose, properties }: Frozen) -> SavedFrozen {
        let (mut joints, mut morphs, numbers) = (Vec::new(), Vec::new(), &self.store.numbers[pose]);
        if let Some(layout) = self.repertoire.layout() {
            let joint = |joint| {
                SavedJoint::from_numbers(Places::frozen(layout, joint).map(|at| numbers[at]))
            };
            joints = named(joint_names(layout), joint);
            morphs = named(morph_names(layout), |it| {
                Places::frozen_morph(layout, it).map(|at| numbers[at])
            });
        }
        SavedFrozen {
            weight: weight.convert(),
            joints,
            morphs,
            properties: self.save_partials(properties),
        }
    }

    pub(super) fn save_inertia(
        &self,
        Inertia { progress, properties, momentum, offsets: _ }: Inertia,
    ) -> SavedInertia {
        let save = |offset: &Offset| Some(self.save_offset(offset, self.repertoire.layout()?));
        SavedInertia {
            progress: progress.convert(),
            offsets: self.offsets().iter().filter_map(save).collect(),
            properties: self.save_partials(properties),
            momentum: momentum.convert(),
        }
    }

    fn save_offset(&self, &Offset { progress, jump }: &Offset, layout: &Layout) -> SavedOffset {
        let numbers = self.numbers_of(jump, layout).get().to_vec();
        let read = |at: usize| numbers[at];
        let joint = |joint| {
            let (halves, shown) = Places::offset(layout, joint);
            let [offset, velocity] = halves.map(|half| SavedJoint::from_jump(half.map(read)));
            SavedJump { offset, velocity, shown: shown.map(read) }
        };
        let morph = |index| Places::offset_morph(layout, index).map(|half| half.map(read));
        SavedOffset {
            progress: progress.convert(),
            joints: named(joint_names(layout), joint),
            morphs: named(morph_names(layout), morph),
        }
    }

    fn save_partials(&self, partials: Run<Partial>) -> Vec<SavedProperty> {
        let properties = self.repertoire.properties.iter().zip(&self.store.partials[partials]);
        properties
            .map(|(it, partial)| (Text(it.path), it.kind.convert(), partial.convert()))
            .collect()
    }
}

impl<L: Lingering> Driver<'_, '_, L> {
    /// Gives whether every joint and morph target that was fading is still there.
    pub(super) fn restore_residue(
        &mut self,
        frozen: Option<&SavedFrozen>,
        inertia: Option<&SavedInertia>,
        pacing: Option<Pacing>,
    ) -> bool {
        let mut whole = true;
        let frozen = frozen.map(|it| self.restore_frozen(it, &mut whole));
        let inertia = inertia.map(|it| self.restore_inertia(it, &mut whole));
        self.change_residue(|residue, _| *residue = Residue { frozen, inertia, pacing });
        whole
    }

    fn restore_frozen(&mut self, saved: &SavedFrozen, whole: &mut bool) -> Frozen {
        let layout = self.repertoire.layout();
        let mut numbers = vec![0.0; layout.map_or(0, pose::frozen_len)];
        if let Some(layout) = layout {
            *whole &= place_by_name(joint_names(layout), &saved.joints, |joint, it| {
                scatter(&mut numbers, &Places::frozen(layout, joint), it.numbers());
            });
            *whole &= place_by_name(morph_names(layout), &saved.morphs, |index, &it| {
                scatter(&mut numbers, &Places::frozen_morph(layout, index), it);
            });
        }
        *whole &= layout.is_some() || saved.joints.is_empty();
        let (pose, properties) =
            (self.store.numbers.insert(&numbers), self.restore_partials(&saved.properties));
        Frozen { weight: saved.weight.convert(), pose, properties }
    }

    fn restore_inertia(&mut self, saved: &SavedInertia, whole: &mut bool) -> Inertia {
        let mut offsets = Vec::new();
        for offset in &saved.offsets {
            let Some(layout) = self.repertoire.layout() else {
                *whole = false;
                break;
            };
            let mut numbers = vec![0.0; pose::offset_len(layout)];
            *whole &= place_by_name(joint_names(layout), &offset.joints, |joint, it| {
                let (halves, shown) = Places::offset(layout, joint);
                scatter(
                    &mut numbers,
                    halves.as_flattened(),
                    it.offset.jump_numbers().chain(it.velocity.jump_numbers()),
                );
                scatter(&mut numbers, &shown, it.shown);
            });
            *whole &= place_by_name(morph_names(layout), &offset.morphs, |index, it| {
                scatter(
                    &mut numbers,
                    Places::offset_morph(layout, index).as_flattened(),
                    it.concat(),
                );
            });
            let jump = Jump::Joints(self.store.numbers.insert(&numbers));
            offsets.push(Offset { progress: offset.progress.convert(), jump });
        }
        Inertia {
            progress: saved.progress.convert(),
            properties: self.restore_partials(&saved.properties),
            momentum: saved.momentum.convert(),
            offsets: self.store.offsets.insert(&offsets),
        }
    }

    fn restore_partials(&mut self, saved: &[SavedProperty]) -> Run<Partial> {
        let properties = &self.repertoire.properties;
        let run = self.store.partials.allocate(properties.len(), Partial::default());
        for (path, kind, partial) in saved {
            let index = self.repertoire.property_index(path.0);
            if let Some(index) = index.filter(|&index| properties[index].kind == kind.convert()) {
                self.store.partials[run][index] = partial.convert();
            }
        }
        run
    }
}
