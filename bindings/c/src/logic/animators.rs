//! Animators.
//!
//! An animator is one character: an instance of a controller in a world.

use crate::{
    basics::status::{KN_OK, KnStatus},
    loading::controllers::{CONTROLLERS, KnController},
    logic::worlds::{KN_CLOCK_PAUSED, KnClockFlags, KnWorld},
    support::{
        Batch, Buffer, Kind, Options, Out, filled, flag_word, flags, guard, init_options, offsets,
        read_options,
    },
};
use kineo::{AnimatorId, AnimatorMut, AnimatorOptions, AnimatorRef, Result};

/// An animator. The same calls on any machine give the same `id`, but not the same `world`.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct KnAnimator {
    pub world: KnWorld,
    pub id: u64,
}

impl KnAnimator {
    #[inline]
    pub(crate) fn new(world: KnWorld, id: AnimatorId) -> Self {
        Self { world, id: Kind::ANIMATOR.handle(id.to_bits()) }
    }

    /// Its id within its world.
    #[inline]
    pub(crate) fn key(self) -> Result<AnimatorId> {
        Kind::ANIMATOR.key(self.id).map(AnimatorId::from_bits)
    }

    /// Runs `call` under its world's shared lock.
    #[inline]
    pub(crate) fn read<R>(self, call: impl FnOnce(AnimatorRef<'_>) -> Result<R>) -> Result<R> {
        let id = self.key()?;
        self.world.read(|world| world.with_animator(id, call))
    }

    /// Runs `call` under its world's exclusive lock.
    #[inline]
    pub(crate) fn write<R>(
        self,
        call: impl FnOnce(&mut AnimatorMut<'_>) -> Result<R>,
    ) -> Result<R> {
        let id = self.key()?;
        self.world.write(|world| call(&mut world.animator_mut(id)?))
    }

    /// As [`KnAnimator::write`], for a change that cannot fail.
    #[inline]
    pub(crate) fn change(self, call: impl FnOnce(&mut AnimatorMut<'_>)) -> Result<()> {
        self.write(|animator| {
            call(animator);
            Ok(())
        })
    }
}

/// Choices for an animator.
pub type KnAnimatorFlags = u32;
/// Report `KN_EVENT_FRAME_BEGIN` and `KN_EVENT_FRAME_END`.
pub const KN_ANIMATOR_FRAME_EVENTS: KnAnimatorFlags = 1;

/// How to make an animator.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnAnimatorOptions {
    pub size: u32,
    /// None by default.
    pub flags: KnAnimatorFlags,
    /// The host's own number, which comes back with events, sprites and properties. 0 by default.
    pub user_data: u64,
}

unsafe impl Options for KnAnimatorOptions {
    const OFFSETS: &[usize] = offsets!(size, flags, user_data);

    fn defaults() -> Self {
        Self { size: 0, flags: 0, user_data: 0 }
    }
}

/// Fills `options` with the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_options_init(
    options: *mut KnAnimatorOptions,
    size: usize,
) -> KnStatus {
    guard(|| unsafe { init_options(options, size) })
}

/// Adds an animator to a world, which owns it. Its first frame and pose can be read at once, and
/// its first update starts with `KN_EVENT_ENTER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_create(
    world: KnWorld,
    controller: KnController,
    options: *const KnAnimatorOptions,
    animator: *mut KnAnimator,
) -> KnStatus {
    guard(|| unsafe {
        let (out, options) = (Out::new(animator, "animator")?, read_options(options)?);
        let has = flags(options.flags, KN_ANIMATOR_FRAME_EVENTS, "flags")?;
        let options = filled!(AnimatorOptions {
            user_data: options.user_data,
            frame_events: has(KN_ANIMATOR_FRAME_EVENTS)
        });
        let controller = CONTROLLERS.get(controller.id)?;
        let id = world.write(|world| world.create_animator_with(&controller, &options))?;
        out.set(KnAnimator::new(world, id))
    })
}

/// Removes an animator. Its open windows report their end in the next update's events.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_destroy(animator: KnAnimator) -> KnStatus {
    guard(|| {
        let id = animator.key()?;
        animator.world.write(|world| world.destroy_animator(id))
    })
}

/// Makes an animator what a new one of its controller would be, for a pool. It keeps only its handle,
/// its user data and what it reports. Its open windows end and its clips are interrupted.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_reset(animator: KnAnimator) -> KnStatus {
    guard(|| animator.write(|animator| animator.reset()))
}

/// Whether the animator exists. If not, `kn_last_error` says why.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_exists(animator: KnAnimator) -> bool {
    guard(|| animator.read(|_| Ok(()))) == KN_OK
}

/// Lists a world's animators, in the order of their events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_animators(
    world: KnWorld,
    animators: *mut KnAnimator,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(animators, capacity, count, "animators") }?;
        world.read(|it| out.fill(it.animators().map(|id| KnAnimator::new(world, id))))
    })
}

/// What the host has set on an animator.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnAnimatorInfo {
    pub user_data: u64,
    pub time_scale: f32,
    pub flags: KnClockFlags,
    pub reserved: [u32; 8],
}

/// Reads what the host has set on an animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_info(
    animator: KnAnimator,
    info: *mut KnAnimatorInfo,
) -> KnStatus {
    guard(|| {
        animator.read(|animator| {
            unsafe { Out::new(info, "info") }?.set(KnAnimatorInfo {
                user_data: animator.user_data(),
                time_scale: animator.time_scale(),
                flags: flag_word([(KN_CLOCK_PAUSED, animator.is_paused())]),
                reserved: [0; 8],
            })
        })
    })
}

/// Sets the host's own number.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_user_data(animator: KnAnimator, user_data: u64) -> KnStatus {
    guard(|| animator.change(|animator| animator.set_user_data(user_data)))
}

/// Stops or restarts an animator's clock, and with it its gates and its triggers' buffers.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_paused(animator: KnAnimator, paused: bool) -> KnStatus {
    guard(|| animator.change(|animator| animator.set_paused(paused)))
}

/// Sets whether an animator reports `KN_EVENT_FRAME_BEGIN` and `KN_EVENT_FRAME_END`.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_frame_events(animator: KnAnimator, report: bool) -> KnStatus {
    guard(|| animator.change(|animator| animator.set_frame_events(report)))
}

/// Sets what multiplies an animator's time: 0 or more.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_time_scale(animator: KnAnimator, scale: f32) -> KnStatus {
    guard(|| animator.write(|animator| animator.set_time_scale(scale)))
}

/// The batch form of `kn_animator_set_time_scale`, with one of `scales` for each animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_set_time_scale(
    animators: *const KnAnimator,
    animator_count: usize,
    scales: *const f32,
) -> KnStatus {
    guard(|| unsafe {
        let batch = Batch::new(animators, animator_count)?;
        let scales = batch.zip(scales, "scales")?;
        batch.write(|world| world.set_time_scales(scales))
    })
}
