//! Properties.
//!
//! A clip can animate any value of the host's, by path. Where no clip does, a property has its
//! declared default. With no default it is not listed, so the host's own value stays.

use crate::{
    basics::{names::KnName, status::KnStatus, values::KnValue},
    logic::{animators::KnAnimator, worlds::KnWorld},
    support::{Batch, Buffer, Out, guard},
};
use kineo::{Name, PropertyValue};

/// The value that an animator gives one of the host's properties.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnProperty {
    pub animator: KnAnimator,
    /// The animator's user data.
    pub user_data: u64,
    /// Only the host interprets it.
    pub path: KnName,
    pub value: KnValue,
    /// None are defined.
    pub flags: u32,
    pub reserved: [u32; 3],
}

fn convert(world: KnWorld) -> impl Fn(PropertyValue) -> KnProperty {
    move |property| KnProperty {
        animator: KnAnimator::new(world, property.animator),
        user_data: property.user_data,
        path: property.path.0,
        value: property.value.into(),
        flags: 0,
        reserved: [0; 3],
    }
}

/// Reads one property: `KN_VALUE_NONE` if nothing animates it now and it has no default.
/// `KN_ERROR_NOT_FOUND` if no clip and no declaration has that path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_property(
    animator: KnAnimator,
    path: KnName,
    value: *mut KnValue,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(value, "value") }?;
        out.set(animator.read(|animator| animator.property(Name(path)))?.into())
    })
}

/// Lists the properties of some animators, `between` of the way from the update before last (0) to
/// the last (1). Any value but 1 needs `KN_WORLD_INTERPOLATION`, or gives `KN_ERROR_INVALID_STATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_properties(
    animators: *const KnAnimator,
    animator_count: usize,
    between: f32,
    properties: *mut KnProperty,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let batch = Batch::new(animators, animator_count)?;
        let out = Buffer::new(properties, capacity, count, "properties")?;
        batch.read(|world| {
            let of = |id| world.animator(id)?.properties_between(between);
            batch.ids().try_for_each(|id| of(id).map(drop))?;
            out.fill_counted(|| Ok(batch.ids().flat_map(of).flatten().map(convert(batch.world()))))
        })
    })
}

/// Lists the properties of one animator to which the last update gave another value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_changed_properties(
    animator: KnAnimator,
    properties: *mut KnProperty,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(properties, capacity, count, "properties") }?;
        animator.read(|it| {
            out.fill_counted(|| Ok(it.changed_properties().map(convert(animator.world))))
        })
    })
}

/// Lists the properties of every animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_properties(
    world: KnWorld,
    properties: *mut KnProperty,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(properties, capacity, count, "properties") }?;
        world.read(|it| out.fill_counted(|| Ok(it.properties().map(convert(world)))))
    })
}

/// Lists the properties of every animator to which the last update gave another value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_changed_properties(
    world: KnWorld,
    properties: *mut KnProperty,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(properties, capacity, count, "properties") }?;
        world.read(|it| out.fill_counted(|| Ok(it.changed_properties().map(convert(world)))))
    })
}
