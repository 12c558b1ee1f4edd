//! Game feel: flash, squash, hit-stop and camera shake.
//!
//! Each is a function of the time, so the frame rate does not change it. A document's `[[effects]]`
//! start them from states, events and windows; these calls start them from the game.

use crate::{
    basics::{
        math::{KnColor, KnVec2},
        status::KnStatus,
    },
    logic::{animators::KnAnimator, worlds::KnWorld},
    support::{
        Options, Out, filled, guard, init_options, offsets, read_options, unused, write_options,
    },
};
use kineo::sprite::{Flash, ShakeOptions, Squash};

/// A colour that covers a sprite for a moment.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnFlashOptions {
    pub size: u32,
    /// How many times a second it goes on and off. At 0, the default, it holds for half its
    /// duration and then fades.
    pub flicker: f32,
    /// The alpha is how far it replaces the sprite's own colours. All 1 by default.
    pub color: KnColor,
    /// 0.12 by default.
    pub duration: f64,
}

unsafe impl Options for KnFlashOptions {
    const OFFSETS: &[usize] = offsets!(size, flicker, color, duration);

    fn defaults() -> Self {
        let Flash { color, duration, flicker, .. } = Flash::default();
        Self { size: 0, flicker, color: color.into(), duration }
    }
}

/// Fills `options` with the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_flash_options_init(
    options: *mut KnFlashOptions,
    size: usize,
) -> KnStatus {
    guard(|| unsafe { init_options(options, size) })
}

/// Starts a flash, in place of any that is under way. It runs on through a pause and a hit-stop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_flash(
    animator: KnAnimator,
    options: *const KnFlashOptions,
) -> KnStatus {
    guard(|| {
        let KnFlashOptions { flicker, color, duration, .. } = unsafe { read_options(options) }?;
        animator.write(|it| {
            it.flash(&filled!(Flash { color: color.into(), duration: duration, flicker: flicker }))
        })
    })
}

/// Scales an animator's sprites about the pivot, from where they spring back within `duration` of
/// its own clock. It takes the place of any squash that is under way.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_squash(
    animator: KnAnimator,
    scale: KnVec2,
    duration: f64,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.squash(&Squash::new(scale.into(), duration))))
}

/// Stops an animator's clock for `duration` of the world's time, unless it is stopped for longer.
/// Inputs that are given meanwhile wait for its end, unless they lead to a state of higher priority.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_hit_stop(animator: KnAnimator, duration: f64) -> KnStatus {
    guard(|| animator.write(|animator| animator.hit_stop(duration)))
}

/// Ends an animator's hit-stop now, if it has one. Inputs that were waiting for that take effect in the
/// next update.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_end_hit_stop(animator: KnAnimator) -> KnStatus {
    guard(|| animator.change(|animator| animator.end_hit_stop()))
}

/// How a world turns trauma into shake.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnShakeOptions {
    pub size: u32,
    /// How many times a second the camera changes course; 25 by default.
    pub frequency: f32,
    /// The furthest that it moves; 8 and 8 by default.
    pub offset: KnVec2,
    /// The furthest that it turns; 0.05 by default.
    pub angle: f32,
    pub reserved: u32,
    /// The time in which a trauma of 1 dies away; 0.8 by default.
    pub duration: f64,
    /// Chooses the noise; 0 by default.
    pub seed: u64,
}

unsafe impl Options for KnShakeOptions {
    const OFFSETS: &[usize] = offsets!(size, frequency, offset, angle, reserved, duration, seed);

    fn defaults() -> Self {
        Self::new(ShakeOptions::default())
    }
}

impl KnShakeOptions {
    fn new(ShakeOptions { seed, offset, angle, frequency, duration, .. }: ShakeOptions) -> Self {
        Self { size: 0, frequency, offset: offset.into(), angle, reserved: 0, duration, seed }
    }
}

/// Fills `options` with the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_shake_options_init(
    options: *mut KnShakeOptions,
    size: usize,
) -> KnStatus {
    guard(|| unsafe { init_options(options, size) })
}

/// Sets how a world turns trauma into shake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_set_shake_options(
    world: KnWorld,
    options: *const KnShakeOptions,
) -> KnStatus {
    guard(|| {
        let KnShakeOptions { frequency, offset, angle, duration, seed, reserved, .. } =
            unsafe { read_options(options) }?;
        unused(&[reserved])?;
        let options = filled!(ShakeOptions {
            seed: seed,
            offset: offset.into(),
            angle: angle,
            frequency: frequency,
            duration: duration
        });
        world.write(|world| world.set_shake_options(&options))
    })
}

/// Reads how a world turns trauma into shake. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_shake_options(
    world: KnWorld,
    options: *mut KnShakeOptions,
    size: usize,
) -> KnStatus {
    guard(|| {
        let now = world.read(|world| Ok(world.shake_options()))?;
        unsafe { write_options(KnShakeOptions::new(now), options, size) }
    })
}

/// Adds from 0 to 1 to a world's trauma, which stops at 1 and dies away with the world's time.
#[unsafe(no_mangle)]
pub extern "C" fn kn_world_add_trauma(world: KnWorld, amount: f32) -> KnStatus {
    guard(|| world.write(|world| world.add_trauma(amount)))
}

/// What to add to the camera.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnShake {
    /// The move.
    pub offset: KnVec2,
    /// The turn.
    pub angle: f32,
    /// From 0 to 1. The shake grows with its square.
    pub trauma: f32,
    pub reserved: [u32; 4],
}

/// Reads what to add to the camera now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_shake(world: KnWorld, shake: *mut KnShake) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(shake, "shake") }?;
        let now = world.read(|world| Ok(world.shake()))?;
        out.set(KnShake {
            offset: now.offset.into(),
            angle: now.angle,
            trauma: now.trauma,
            reserved: [0; 4],
        })
    })
}
