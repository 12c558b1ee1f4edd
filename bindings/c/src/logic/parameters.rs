//! Parameters.
//!
//! They are a controller's inputs, and take effect at the next update. Each function gives
//! `KN_ERROR_NOT_FOUND` for an unknown parameter, and `KN_ERROR_WRONG_TYPE` for one of another type.

use crate::{
    basics::{math::KnVec2, names::KnName, status::KnStatus, values::KnValue},
    logic::animators::KnAnimator,
    support::{Batch, Out, guard, one_world, record, slice},
};
use kineo::{Name, Value};

/// Sets a number. A damped one heads for the value.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_float(
    animator: KnAnimator,
    parameter: KnName,
    value: f32,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.set_float(Name(parameter), value)))
}

/// Sets a vec2. A damped one heads for the value.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_vec2(
    animator: KnAnimator,
    parameter: KnName,
    value: KnVec2,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.set_vec2(Name(parameter), value.into())))
}

/// Puts a damped parameter at the value that was last set, as for a spawn or a teleport. With no
/// name, it does so for all.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_snap_parameter(animator: KnAnimator, parameter: KnName) -> KnStatus {
    guard(|| animator.write(|animator| animator.snap_parameter(Name(parameter))))
}

/// Sets a bool.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_bool(
    animator: KnAnimator,
    parameter: KnName,
    value: bool,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.set_bool(Name(parameter), value)))
}

/// Sets a string, given as its name.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_string(
    animator: KnAnimator,
    parameter: KnName,
    value: KnName,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.set_string(Name(parameter), Name(value))))
}

/// Sets a parameter of any type but a trigger.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_set_parameter(
    animator: KnAnimator,
    parameter: KnName,
    value: *const KnValue,
) -> KnStatus {
    guard(|| {
        let value = unsafe { record(value, "value") }?.try_into()?;
        animator.write(|animator| animator.set_parameter(Name(parameter), value))
    })
}

/// Makes a trigger live, until its buffer runs out or a transition consumes it.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_trigger(animator: KnAnimator, parameter: KnName) -> KnStatus {
    guard(|| animator.write(|animator| animator.set_trigger(Name(parameter))))
}

/// Takes a trigger back.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_reset_trigger(animator: KnAnimator, parameter: KnName) -> KnStatus {
    guard(|| animator.write(|animator| animator.reset_trigger(Name(parameter))))
}

/// Reads a parameter. A damped one gives how far it has got, and a trigger whether it is live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_parameter(
    animator: KnAnimator,
    parameter: KnName,
    value: *mut KnValue,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(value, "value") }?;
        out.set(animator.read(|animator| animator.parameter(Name(parameter)))?.into())
    })
}

/// The batch form of `kn_animator_set_float`, with one of `values` for each animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_set_float(
    animators: *const KnAnimator,
    animator_count: usize,
    parameter: KnName,
    values: *const f32,
) -> KnStatus {
    unsafe { set_each(animators, animator_count, parameter, values, Value::Number) }
}

/// The batch form of `kn_animator_set_vec2`, with one of `values` for each animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_set_vec2(
    animators: *const KnAnimator,
    animator_count: usize,
    parameter: KnName,
    values: *const KnVec2,
) -> KnStatus {
    unsafe { set_each(animators, animator_count, parameter, values, |it| Value::Vec2(it.into())) }
}

/// The batch form of `kn_animator_set_bool`, with one of `values` for each animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_set_bool(
    animators: *const KnAnimator,
    animator_count: usize,
    parameter: KnName,
    values: *const bool,
) -> KnStatus {
    // As bytes, because another language's true need not be 1.
    let bytes = values.cast::<u8>();
    unsafe { set_each(animators, animator_count, parameter, bytes, |it| Value::Bool(it != 0)) }
}

/// The batch form of `kn_animator_set_string`, with one of `values` for each animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_set_string(
    animators: *const KnAnimator,
    animator_count: usize,
    parameter: KnName,
    values: *const KnName,
) -> KnStatus {
    unsafe { set_each(animators, animator_count, parameter, values, |it| Value::String(Name(it))) }
}

/// The batch form of `kn_animator_set_trigger`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_set_trigger(
    animators: *const KnAnimator,
    animator_count: usize,
    parameter: KnName,
) -> KnStatus {
    guard(|| {
        let batch = unsafe { Batch::new(animators, animator_count) }?;
        batch.write(|world| world.set_triggers(batch.ids(), Name(parameter)))
    })
}

/// A new value for a parameter.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnParameterChange {
    pub animator: KnAnimator,
    pub parameter: KnName,
    pub value: KnValue,
}

/// The batch form of `kn_animator_set_parameter`: any parameters of any animators, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_set_parameters(
    changes: *const KnParameterChange,
    change_count: usize,
) -> KnStatus {
    guard(|| {
        let changes = unsafe { slice(changes, change_count, "changes") }?.iter();
        let Some(world) = one_world(changes.clone().map(|it| it.animator))? else { return Ok(()) };
        changes.clone().try_for_each(|change| Value::try_from(change.value).map(drop))?;
        let changes = changes.map(|change| {
            let value = change.value.try_into().unwrap_or_default();
            (change.animator.key().unwrap_or_default(), Name(change.parameter), value)
        });
        world.write(|world| world.set_parameters(changes))
    })
}

#[inline]
unsafe fn set_each<T: Copy>(
    animators: *const KnAnimator,
    animator_count: usize,
    parameter: KnName,
    values: *const T,
    value: impl Fn(T) -> Value + Copy,
) -> KnStatus {
    guard(|| unsafe {
        let batch = Batch::new(animators, animator_count)?;
        let changes = batch.zip(values, "values")?.map(|(id, it)| (id, Name(parameter), value(it)));
        batch.write(|world| world.set_parameters(changes))
    })
}
