//! Rollback and saving, for a crowd. Its members' positions are the node's, and not the world's.

use godot::prelude::*;
use kineo::Result;

use super::KineoCrowd2D;
use crate::{
    convert::invalid,
    node::snapshot::{self, KineoSnapshot},
};

pub fn restore(crowd: &mut KineoCrowd2D, from: Option<Gd<KineoSnapshot>>) -> Result<()> {
    snapshot::restore(&mut crowd.stage, Some(&mut crowd.positions), from)
}

pub fn load(crowd: &mut KineoCrowd2D, save: &[u8], positions: &[Vector2]) -> Result<()> {
    snapshot::load(crowd, save, |world| {
        let (count, given) = (world.len(), positions.len());
        if count != given {
            return Err(invalid(format!("the save has {count} members, but {given} positions")));
        }
        let members = world.animators().flat_map(|id| world.animator(id));
        let mut places = Vec::from_iter(members.map(|member| member.user_data()));
        places.sort_unstable();
        let is_crowd = places.into_iter().eq(0..count as u64);
        is_crowd.then_some(()).ok_or_else(|| invalid("the save is not of a KineoCrowd2D"))
    })?;
    crowd.positions = positions.into();
    Ok(())
}
