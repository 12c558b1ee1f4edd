//! What `KineoCrowd2D` and `KineoCrowd3D` have in common: members with no nodes, known by numbers.

mod class;

use godot::prelude::*;
use kineo::{AnimatorId, AnimatorMut, AnimatorOptions, AnimatorRef, Result, World};

pub(crate) use class::{crowd_methods, crowd_node};

use crate::{
    character::playback,
    convert::{self, invalid},
    node::{self, Behavior},
};

pub fn number(id: AnimatorId) -> i64 {
    id.to_bits().cast_signed()
}

/// A member's index in the crowd's lists.
fn place_of(world: &World, id: AnimatorId) -> Result<usize> {
    world.with_animator(id, |it| Ok(it.user_data() as usize))
}

pub trait Crowd: Behavior {
    fn members(&self) -> &[AnimatorId];

    fn members_mut(&mut self) -> &mut Vec<AnimatorId>;

    /// Takes note that the member at `index` has gone, and that any last one has taken its place.
    fn removed(&mut self, index: usize) -> Result<()>;

    fn index(&self, member: i64) -> Result<usize> {
        let id = AnimatorId::from_bits(member.cast_unsigned());
        let missing = |_| invalid(format!("there is no member {member}; it may have been removed"));
        place_of(&self.stage().world(), id).map_err(missing)
    }

    fn check_count(&self, given: usize) -> Result<()> {
        match self.members().len() {
            count if count == given => Ok(()),
            count => Err(invalid(format!("there are {count} members, but {given} values"))),
        }
    }

    fn read<T: Default>(&self, member: i64, read: impl FnOnce(AnimatorRef) -> Result<T>) -> T {
        let id = self.index(member).map(|index| self.members()[index]);
        self.reported(id.and_then(|id| self.stage().world().with_animator(id, read)))
    }

    fn change(&mut self, member: i64, change: impl FnOnce(&mut AnimatorMut) -> Result<()>) {
        let id = self.index(member).map(|index| self.members()[index]);
        self.reported(id.and_then(|id| change(&mut self.stage().world_mut().animator_mut(id)?)));
    }

    /// Adds a member at the end, unless `place` fails.
    fn add(
        &mut self,
        autoplay: &StringName,
        place: impl FnOnce(&mut AnimatorMut) -> Result<()>,
    ) -> Result<i64> {
        let (core, autoplay) = (self.stage().require()?, convert::name(autoplay)?);
        let (mut world, mut options) = (self.stage().world_mut(), AnimatorOptions::default());
        options.user_data = self.members().len() as u64;
        let id = world.create_animator_with(core, &options)?;
        let mut animator = world.animator_mut(id)?;
        if let Err(error) =
            place(&mut animator).and_then(|()| playback::start(&mut animator, autoplay))
        {
            return world.destroy_animator(id).and(Err(error));
        }
        drop(world);
        self.members_mut().push(id);
        node::show_later(self);
        Ok(number(id))
    }

    fn remove(&mut self, member: i64) -> Result<()> {
        let index = self.index(member)?;
        let gone = self.members_mut().swap_remove(index);
        self.stage().world_mut().destroy_animator(gone)?;
        if let Some(&moved) = self.members().get(index) {
            self.stage().world_mut().animator_mut(moved)?.set_user_data(index as u64);
        }
        node::show_later(self);
        self.removed(index)
    }

    /// Lists the members of a world that has been restored or loaded.
    fn find_members(&mut self) {
        let mut members = std::mem::take(self.members_mut());
        let world = self.stage().world();
        members.resize(world.len(), AnimatorId::default());
        for id in world.animators() {
            place_of(&world, id).into_iter().for_each(|place| members[place] = id);
        }
        drop(world);
        *self.members_mut() = members;
    }
}

/// Checks that a loaded world's animators are numbered as members are.
pub fn check_save(world: &World) -> Result<()> {
    let mut places = Vec::from_iter(world.animators().flat_map(|id| place_of(world, id)));
    places.sort_unstable();
    let is_crowd = places.into_iter().eq(0..world.len());
    is_crowd.then_some(()).ok_or_else(|| invalid("the save is not of a crowd"))
}
