//! Rollback and saving, for a crowd. Its members' positions are the node's, and not the world's.

use godot::prelude::*;
use kineo::Result;

use super::KineoCrowd2D;
use crate::{
    convert::invalid,
    node::snapshot::{self, KineoSnapshot},
};

pub fn restore(crowd: &mut KineoCrowd2D, from: Option<Gd<KineoSnapshot>>) -> Result<()> {
    snapshot::restore(crowd, from).map(|it| crowd.positions.clone_from(&it.bind().positions))
}

pub fn load(crowd: &mut KineoCrowd2D, save: &[u8], positions: &[Vector2]) -> Result<()> {
    snapshot::load(crowd, save, |world| {
        let (count, given) = (world.len(), positions.len());
        if count != given {
            return Err(invalid(format!("the save has {count} members, but {given} positions")));
        }
        crate::crowd::check_save(world)
    })?;
    crowd.positions = positions.into();
    Ok(())
}
