//! A node that rides on another. Each has its own world, so the carrier updates its riders.

use godot::prelude::*;
use kineo::{Result, math::Mat4};

use super::Single;
use crate::{
    convert::{invalid, name},
    node::{Ride, carrier},
};

pub fn attach<T: Single>(
    this: &mut Gd<T>,
    to: Option<Gd<Node>>,
    [point, grip]: [StringName; 2],
) -> Result<()> {
    let to = to.and_then(|to| to.try_cast::<T>().ok());
    let mut to = to.ok_or_else(|| invalid(format!("the carrier must be a {}", T::class_id())))?;
    if std::iter::successors(Some(to.clone()), |it| carrier(&*it.bind())).any(|it| it == *this) {
        return Err(invalid("a node cannot ride on itself or on its own rider"));
    }
    let ride = Ride { carrier: to.instance_id(), point: name(&point)?, grip: name(&grip)? };
    to.bind().animator()?.check_point(ride.point)?;
    this.bind().animator()?.check_point(ride.grip)?;
    this.bind_mut().stage_mut().ride = Some(ride);
    let (id, mut to) = (this.instance_id(), to.bind_mut());
    let riders = &mut to.stage_mut().riders;
    riders.retain(|&rider| rider != id && rider.lookup_validity());
    riders.push(id);
    Ok(())
}

/// The carrier, and the rider's place in its space.
pub fn place<T: Single>(rider: &T) -> Option<(Gd<T>, Mat4)> {
    let (Ride { point, grip, .. }, carrier) = (rider.stage().ride?, carrier(rider)?);
    let offset = rider.animator().ok()?.offset_on(&carrier.bind().animator().ok()?, point, grip)?;
    Some((carrier, offset))
}
