//! Worlds.
//!
//! A world holds animators, and updates them together. An update moves clocks, states and root
//! motion and lists what happened. It calls nothing back, and computes no pose until one is asked for.

use crate::{
    basics::{axes::KnAxes, status::KnStatus},
    support::{
        Options, Out, Table, filled, flag_word, flags, guard, init_options, offsets, read_options,
    },
};
use kineo::{Result, World, WorldOptions};

static WORLDS: Table<World> = Table::new();

/// A world.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct KnWorld {
    pub id: u64,
}

impl KnWorld {
    /// [`World::validate`], for the fuzzer. C does not see it.
    #[doc(hidden)]
    pub fn validate(self) -> Result<()> {
        self.read(World::validate)
    }

    /// Runs `call` under the world's shared lock.
    #[inline]
    pub(crate) fn read<R>(self, call: impl FnOnce(&World) -> Result<R>) -> Result<R> {
        WORLDS.read(self.id, |world| world.require_no_update().and_then(|()| call(world)))
    }

    /// Runs `call` under the world's exclusive lock.
    #[inline]
    pub(crate) fn write<R>(self, call: impl FnOnce(&mut World) -> Result<R>) -> Result<R> {
        WORLDS.write(self.id, |world| world.require_no_update().and_then(|()| call(world)))
    }
}

/// Choices for a world.
pub type KnWorldFlags = u32;
/// Keep the update before last, so that poses and properties can be read between the two. It costs
/// a copy of the animators in each update.
pub const KN_WORLD_INTERPOLATION: KnWorldFlags = 1;

/// How to make a world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnWorldOptions {
    pub size: u32,
    /// None by default.
    pub flags: KnWorldFlags,
    /// The host's own, for all that is spatial of skeletons. By default they are Kineo's.
    pub axes: KnAxes,
}

unsafe impl Options for KnWorldOptions {
    const OFFSETS: &[usize] = offsets!(size, flags, axes);

    fn defaults() -> Self {
        Self { size: 0, flags: 0, axes: KnAxes::KINEO }
    }
}

/// Fills `options` with the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_options_init(
    options: *mut KnWorldOptions,
    size: usize,
) -> KnStatus {
    guard(|| unsafe { init_options(options, size) })
}

/// Makes an empty world. Destroy it with `kn_world_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_create(
    options: *const KnWorldOptions,
    world: *mut KnWorld,
) -> KnStatus {
    guard(|| unsafe {
        let out = Out::new(world, "world")?;
        let options = read_options(options)?;
        let (has, axes) =
            (flags(options.flags, KN_WORLD_INTERPOLATION, "flags")?, options.axes.checked()?);
        let options =
            filled!(WorldOptions { interpolation: has(KN_WORLD_INTERPOLATION), axes: axes });
        out.set(KnWorld { id: WORLDS.insert(World::with_options(&options))? })
    })
}

/// Destroys a world and its animators, once the calls that other threads are making on it return.
#[unsafe(no_mangle)]
pub extern "C" fn kn_world_destroy(world: KnWorld) -> KnStatus {
    guard(|| WORLDS.remove(world.id))
}

/// Moves every animator on by `dt` seconds, which may be 0 but not negative. One long update gives
/// the same states and events as many short ones.
#[unsafe(no_mangle)]
pub extern "C" fn kn_world_update(world: KnWorld, dt: f64) -> KnStatus {
    guard(|| world.write(|world| world.update(dt)))
}

/// Begins an update as `kn_world_update` would do it, for the host's own threads to share, and gives
/// the number of its jobs: one for each 1,024 animators. Until `kn_world_end_update`, any call on the
/// world or its animators but `kn_world_run_job` and `kn_world_destroy` gives `KN_ERROR_INVALID_STATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_begin_update(
    world: KnWorld,
    dt: f64,
    jobs: *mut u32,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(jobs, "jobs") }?;
        out.set(world.write(|world| world.lend_parts(dt))? as u32)
    })
}

/// Does one job of the update that has begun, on any thread and in any order. It returns at once if
/// that job has been begun, so each thread may simply go through them all; or if no update has.
#[unsafe(no_mangle)]
pub extern "C" fn kn_world_run_job(world: KnWorld, job: u32) -> KnStatus {
    guard(|| WORLDS.read(world.id, |world| world.run_job(job as usize)))
}

/// Waits for the jobs that are running, does those that are left, and lists the events. The result is
/// that of `kn_world_update` to the bit. If no update has begun, it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn kn_world_end_update(world: KnWorld) -> KnStatus {
    guard(|| {
        WORLDS.write(world.id, |world| {
            world.end_update();
            Ok(())
        })
    })
}

/// Sets what multiplies every `dt`: 0 or more.
#[unsafe(no_mangle)]
pub extern "C" fn kn_world_set_time_scale(world: KnWorld, scale: f32) -> KnStatus {
    guard(|| world.write(|world| world.set_time_scale(scale)))
}

/// Stops or restarts the world's time. While it is stopped, an update has a `dt` of 0.
#[unsafe(no_mangle)]
pub extern "C" fn kn_world_set_paused(world: KnWorld, paused: bool) -> KnStatus {
    guard(|| {
        world.write(|world| {
            world.set_paused(paused);
            Ok(())
        })
    })
}

/// What is true of a world's or an animator's clock.
pub type KnClockFlags = u32;
pub const KN_CLOCK_PAUSED: KnClockFlags = 1;

/// Where a world is.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnWorldInfo {
    /// The number of updates so far.
    pub tick: u64,
    /// The seconds that have passed, after the time scale and pauses.
    pub time: f64,
    pub time_scale: f32,
    pub animator_count: u32,
    pub flags: KnClockFlags,
    /// The events that the host has caused since the last update. They lead the next list, so
    /// whoever starts to wait for a clip's end now skips that many.
    pub pending_event_count: u32,
    pub reserved: [u32; 4],
}

/// Reads where a world is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_info(world: KnWorld, info: *mut KnWorldInfo) -> KnStatus {
    guard(|| {
        world.read(|world| {
            unsafe { Out::new(info, "info") }?.set(KnWorldInfo {
                tick: world.tick(),
                time: world.time(),
                time_scale: world.time_scale(),
                animator_count: world.len() as u32,
                flags: flag_word([(KN_CLOCK_PAUSED, world.is_paused())]),
                pending_event_count: world.pending_event_count() as u32,
                reserved: [0; 4],
            })
        })
    })
}
