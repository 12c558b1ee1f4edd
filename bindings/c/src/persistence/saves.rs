//! Checksums, saving and loading.
//!
//! A save is bytes that this and every later version can load, on any platform. It goes by names, so
//! it still loads after a controller has been edited, and it holds no assets.

use std::ptr;

use crate::{
    basics::{names::KnName, status::KnStatus},
    loading::controllers::{CONTROLLERS, KnController},
    logic::{
        animators::KnAnimator,
        clips::{CLIPS, KnClip},
        worlds::KnWorld,
    },
    support::{
        Buffer, Options, Out, flags, guard, init_options, offsets, read_options, same_codes, slice,
    },
};
use kineo::{Reset, ResetKind, Result};

/// A number that is equal on two worlds whose logic is in step, on any platform. It leaves out user
/// data and what is only for the eye, in which peers may differ: IK targets, ground, joint overrides,
/// levels of detail, tints, depths, flashes, squashes and camera shake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_checksum(world: KnWorld, checksum: *mut u64) -> KnStatus {
    guard(|| world.read(|world| unsafe { Out::new(checksum, "checksum") }?.set(world.checksum())))
}

/// Saves every animator, the world's time, and the events that the host has caused since the last
/// update. `count` is in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_save(
    world: KnWorld,
    data: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(data, capacity, count, "data") }?;
        buffer.copy(&world.read(|world| Ok(world.save()))?)
    })
}

/// Saves one animator, for `kn_world_load`. `count` is in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_save(
    animator: KnAnimator,
    data: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(data, capacity, count, "data") }?;
        buffer.copy(&animator.read(|animator| Ok(animator.save()))?)
    })
}

/// The assets that a save's animators need. Those that it does not need are ignored.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnWorldLoadOptions {
    pub size: u32,
    /// None yet.
    pub flags: u32,
    /// Every controller that they used, also for swapped clips and equipment. A save knows each by
    /// its document's `name`, which by default is that of its file, and those of one name by content.
    pub controllers: *const KnController,
    pub controller_count: usize,
    /// The clips that had been added to them, which a save knows by name.
    pub clips: *const KnClip,
    pub clip_count: usize,
}

unsafe impl Options for KnWorldLoadOptions {
    const OFFSETS: &[usize] =
        offsets!(size, flags, controllers, controller_count, clips, clip_count);

    fn defaults() -> Self {
        let (controllers, clips) = (ptr::null(), ptr::null());
        Self { size: 0, flags: 0, controllers, controller_count: 0, clips, clip_count: 0 }
    }
}

/// Fills `options` with the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_load_options_init(
    options: *mut KnWorldLoadOptions,
    size: usize,
) -> KnStatus {
    guard(|| unsafe { init_options(options, size) })
}

/// An animator that a load has made.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnLoadedAnimator {
    pub animator: KnAnimator,
    /// As it was saved.
    pub user_data: u64,
    pub reserved: [u32; 2],
}

/// Adds the animators of a save to a world, and lists them in the order in which they were saved.
/// A world with no animators also takes a saved world's time, and goes on exactly as that would have.
/// `KN_ERROR_INVALID_DATA` if the save is cut off or altered, `KN_ERROR_UNSUPPORTED` if it is of a
/// later format, and `KN_ERROR_NOT_FOUND` if a controller is not given. It is refused if it
/// cannot tell which of several edited controllers of one name it used. With too small a buffer it
/// loads nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_load(
    world: KnWorld,
    data: *const u8,
    size: usize,
    options: *const KnWorldLoadOptions,
    animators: *mut KnLoadedAnimator,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(animators, capacity, count, "animators") }?;
        let options = unsafe { read_options(options) }?;
        _ = flags(options.flags, 0, "flags")?;
        let controllers =
            unsafe { slice(options.controllers, options.controller_count, "controllers") }?;
        let controllers = controllers.iter().map(|controller| CONTROLLERS.get(controller.id));
        let controllers: Vec<_> = controllers.collect::<Result<_>>()?;
        let clips = unsafe { slice(options.clips, options.clip_count, "clips") }?.iter();
        let clips = clips.map(|clip| Ok(CLIPS.get(clip.id)?.read().clone()));
        let clips: Vec<_> = clips.collect::<Result<_>>()?;
        let bytes = unsafe { slice(data, size, "data") }?;
        world.write(|target| {
            let save = target.check_save(bytes, &controllers, &clips)?;
            if save.animator_count() > capacity {
                return buffer.require(save.animator_count());
            }
            let ids = target.load_checked(&save);
            buffer.fill(ids.into_iter().map(|id| KnLoadedAnimator {
                animator: KnAnimator::new(world, id),
                user_data: target.animator(id).map_or(0, |animator| animator.user_data()),
                reserved: [0; 2],
            }))
        })
    })
}

/// What kind of thing a load or a reload could not keep.
pub type KnResetKind = u32;
/// The named parameter is gone, or has another type and is at its default.
pub const KN_RESET_PARAMETER: KnResetKind = 0;
/// The named layer is gone.
pub const KN_RESET_LAYER: KnResetKind = 1;
/// The named state is gone, and its layer has started again.
pub const KN_RESET_STATE: KnResetKind = 2;
/// The named clip is gone: one that was playing, or one that the host had added.
pub const KN_RESET_CLIP: KnResetKind = 3;
/// A fade was cut short, because a clip or the skeleton that it showed is gone.
pub const KN_RESET_FADE: KnResetKind = 4;
/// The clips of the named controller could not be swapped in again.
pub const KN_RESET_CLIP_SET: KnResetKind = 5;
/// The named IK chain, leg or joint is gone, and with it its target, ground or override.
pub const KN_RESET_ADJUSTMENT: KnResetKind = 6;
/// The named equipment could not be put on again.
pub const KN_RESET_EQUIPMENT: KnResetKind = 7;
/// The layer was travelling to the named state, and no longer is.
pub const KN_RESET_JOURNEY: KnResetKind = 8;
/// It faced a way that the controller no longer has.
pub const KN_RESET_FACING: KnResetKind = 9;
same_codes!(ResetKind {
    Parameter: KN_RESET_PARAMETER,
    Layer: KN_RESET_LAYER,
    State: KN_RESET_STATE,
    Clip: KN_RESET_CLIP,
    Fade: KN_RESET_FADE,
    ClipSet: KN_RESET_CLIP_SET,
    Adjustment: KN_RESET_ADJUSTMENT,
    Equipment: KN_RESET_EQUIPMENT,
    Journey: KN_RESET_JOURNEY,
    Facing: KN_RESET_FACING,
});

/// Something that an animator had, and that its controller no longer has a place for.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnReset {
    pub animator: KnAnimator,
    /// The layer that it was on, if any.
    pub layer: KnName,
    /// Its name, if it had one.
    pub name: KnName,
    pub kind: KnResetKind,
    pub reserved: [u32; 3],
}

/// Lists what could not be kept by the last load, or by the last update if it took up a reload. The
/// next load or update clears the list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_resets(
    world: KnWorld,
    resets: *mut KnReset,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(resets, capacity, count, "resets") }?;
        let convert = |Reset { animator, kind, layer, name, .. }| KnReset {
            animator: KnAnimator::new(world, animator),
            layer: layer.0,
            name: name.0,
            kind: kind as KnResetKind,
            reserved: [0; 3],
        };
        world.read(|source| buffer.fill(source.resets().iter().copied().map(convert)))
    })
}
