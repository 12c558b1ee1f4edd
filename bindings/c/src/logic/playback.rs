//! Direct playback.
//!
//! On a layer with no states, the host plays clips itself. The animator, the layer and the
//! clip name a playback, or in place of the clip the alias that it was played under. An unknown clip gives
//! `KN_ERROR_NOT_FOUND`. A layer with states, or a clip that is not on the layer, gives
//! `KN_ERROR_INVALID_STATE`.

use crate::{
    basics::{names::KnName, status::KnStatus},
    logic::{
        animators::KnAnimator,
        states::{KnSeekUnit, seek},
    },
    support::{
        Batch, Buffer, Options, Out, choice, code, filled, flag_word, flags, guard, init_options,
        offsets, read_options, unused,
    },
};
use kineo::{
    Blending, Ease, Name, PlayMode, PlayOptions, PlaybackInfo, PlaybackMut, Result,
    internals::error,
};

/// What a clip does at its end.
pub type KnPlayMode = u32;
/// It loops, unless it has a repeat count; then it holds.
pub const KN_PLAY_AUTO: KnPlayMode = 0;
/// It plays once, and is removed by the fade that it came in by.
pub const KN_PLAY_ONCE: KnPlayMode = 1;
/// It plays once, and holds its end.
pub const KN_PLAY_HOLD: KnPlayMode = 2;
/// It loops.
pub const KN_PLAY_LOOP: KnPlayMode = 3;
/// It plays there and back for ever.
pub const KN_PLAY_PINGPONG: KnPlayMode = 4;
const MODES: [PlayMode; 5] =
    [PlayMode::Auto, PlayMode::Once, PlayMode::Hold, PlayMode::Loop, PlayMode::Pingpong];

/// How a clip joins what a layer is playing.
pub type KnBlending = u32;
/// The others are interrupted and fade out, except those that are additive.
pub const KN_BLENDING_REPLACE: KnBlending = 0;
/// It is mixed with the others. Weights that add up to more than 1 are scaled down.
pub const KN_BLENDING_LINEAR: KnBlending = 1;
/// Its difference from its first pose is added to the others.
pub const KN_BLENDING_ADDITIVE: KnBlending = 2;
const BLENDINGS: [Blending; 3] = [Blending::Replace, Blending::Linear, Blending::Additive];

/// The shape of a fade: where it is slow.
pub type KnEase = u32;
/// At one rate.
pub const KN_EASE_LINEAR: KnEase = 0;
/// Slow at the start.
pub const KN_EASE_IN: KnEase = 1;
/// Slow at the end.
pub const KN_EASE_OUT: KnEase = 2;
/// Slow at both ends.
pub const KN_EASE_IN_OUT: KnEase = 3;
const EASES: [Ease; 4] = [Ease::Linear, Ease::In, Ease::Out, Ease::InOut];

/// Choices for playing a clip.
pub type KnPlayFlags = u32;
/// Start again if it is playing. Without this it keeps its time, speed and mode.
pub const KN_PLAY_FLAG_RESTART: KnPlayFlags = 1;
/// Its fades cut at once and let the difference die away, instead of mixing two clips.
pub const KN_PLAY_FLAG_INERTIAL: KnPlayFlags = 2;
/// Wait until the layer's clips blend out, finish or end a cycle.
pub const KN_PLAY_FLAG_QUEUE: KnPlayFlags = 4;

/// How to play a clip. The weight and the speed are 1 by default, `fade_out` is -1, and all else is 0.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnPlayOptions {
    pub size: u32,
    pub flags: KnPlayFlags,
    /// Seconds in which it reaches its weight.
    pub fade: f64,
    /// Seconds to skip from where it would start.
    pub start_time: f64,
    /// Its weight after the fade, from 0 to 1.
    pub weight: f32,
    /// At a negative speed it starts from its end.
    pub speed: f32,
    pub mode: KnPlayMode,
    pub blending: KnBlending,
    pub ease: KnEase,
    pub reserved: u32,
    /// Seconds before its end at which it reports `KN_EVENT_BLEND_OUT` and begins to lose its weight,
    /// or -1 for none. With this, `KN_PLAY_AUTO` is `KN_PLAY_ONCE`; other modes do not blend out.
    pub fade_out: f64,
    /// A name to stand for the playback in calls and events, so that one clip can play twice at once.
    pub alias: KnName,
}

unsafe impl Options for KnPlayOptions {
    const OFFSETS: &[usize] = offsets!(
        size, flags, fade, start_time, weight, speed, mode, blending, ease, reserved, fade_out,
        alias
    );

    fn defaults() -> Self {
        let PlayOptions { fade, start_time, weight, speed, .. } = PlayOptions::default();
        let (mode, blending, ease) = (KN_PLAY_AUTO, KN_BLENDING_REPLACE, KN_EASE_LINEAR);
        Self {
            size: 0,
            flags: 0,
            fade,
            start_time,
            weight,
            speed,
            mode,
            blending,
            ease,
            reserved: 0,
            fade_out: -1.0,
            alias: 0,
        }
    }
}

unsafe fn play_options(options: *const KnPlayOptions) -> Result<PlayOptions> {
    let options = unsafe { read_options(options) }?;
    unused(&[options.reserved])?;
    let known = KN_PLAY_FLAG_RESTART | KN_PLAY_FLAG_INERTIAL | KN_PLAY_FLAG_QUEUE;
    let has = flags(options.flags, known, "flags")?;
    Ok(filled!(PlayOptions {
        fade: options.fade,
        ease: choice(options.ease, &EASES, "ease")?,
        weight: options.weight,
        speed: options.speed,
        start_time: options.start_time,
        mode: choice(options.mode, &MODES, "mode")?,
        blending: choice(options.blending, &BLENDINGS, "blending")?,
        restart: has(KN_PLAY_FLAG_RESTART),
        inertial: has(KN_PLAY_FLAG_INERTIAL),
        queue: has(KN_PLAY_FLAG_QUEUE),
        fade_out: Some(options.fade_out).filter(|&seconds| seconds != -1.0),
        alias: Name(options.alias)
    }))
}

/// Fills `options` with the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_play_options_init(
    options: *mut KnPlayOptions,
    size: usize,
) -> KnStatus {
    guard(|| unsafe { init_options(options, size) })
}

/// Plays a clip, by default in place of the others. One that is playing is left alone, so this may
/// be called in every frame. Its end is reported as `KN_EVENT_FINISHED` or `KN_EVENT_INTERRUPTED`.
/// With a `[facing]`, a name such as `walk` plays `walk_down` and the rest as the animator turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_play(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    options: *const KnPlayOptions,
) -> KnStatus {
    guard(|| {
        let options = unsafe { play_options(options) }?;
        animator.write(|animator| animator.play_with(Name(layer), Name(clip), &options))
    })
}

/// As `kn_animator_play`, but with no such clip it does nothing and gives false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_try_play(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    options: *const KnPlayOptions,
    played: *mut bool,
) -> KnStatus {
    guard(|| {
        let (out, options) = unsafe { (Out::new(played, "played")?, play_options(options)?) };
        animator.write(|animator| out.set(animator.try_play(Name(layer), Name(clip), &options)?))
    })
}

/// The batch form of `kn_animator_play`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_play(
    animators: *const KnAnimator,
    animator_count: usize,
    layer: KnName,
    clip: KnName,
    options: *const KnPlayOptions,
) -> KnStatus {
    guard(|| unsafe {
        let (batch, options) = (Batch::new(animators, animator_count)?, play_options(options)?);
        batch.write(|world| world.play_all(batch.ids(), Name(layer), Name(clip), &options))
    })
}

/// As `kn_animator_play`, with a fade of that many seconds as the only option.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_crossfade(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    fade: f64,
) -> KnStatus {
    let options = filled!(PlayOptions { fade: fade });
    guard(|| animator.write(|animator| animator.play_with(Name(layer), Name(clip), &options)))
}

/// Whether a clip is on a layer, and neither paused nor finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_is_playing(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    result: *mut bool,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(result, "result") }?;
        out.set(animator.read(|animator| animator.is_playing(Name(layer), Name(clip)))?)
    })
}

/// What is true of a playback.
pub type KnPlaybackFlags = u32;
/// It is added to the others.
pub const KN_PLAYBACK_ADDITIVE: KnPlaybackFlags = 1;
/// It has been paused or stopped.
pub const KN_PLAYBACK_PAUSED: KnPlaybackFlags = 2;
/// It holds its end.
pub const KN_PLAYBACK_FINISHED: KnPlaybackFlags = 4;
/// It has begun to blend out.
pub const KN_PLAYBACK_BLENDING_OUT: KnPlaybackFlags = 8;

/// A clip that was played directly, and is still on its layer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnPlaybackInfo {
    /// The clip, or the alias that it was played under.
    pub clip: KnName,
    /// Seconds into the cycle, or if it does not loop into all its passes.
    pub time: f64,
    /// `time` as a fraction of the whole.
    pub normalized_time: f64,
    /// Its weight now.
    pub weight: f32,
    pub speed: f32,
    /// Frames a second at that speed, or 0 if it has no frames.
    pub fps: f32,
    /// The frame on show, from 0, or -1 if it has no frames.
    pub frame: i32,
    /// Never `KN_PLAY_AUTO`.
    pub mode: KnPlayMode,
    pub flags: KnPlaybackFlags,
    /// The section that it is in, or none.
    pub section: KnName,
    pub reserved: [u32; 2],
}

impl From<PlaybackInfo> for KnPlaybackInfo {
    fn from(playback: PlaybackInfo) -> Self {
        Self {
            clip: playback.clip.0,
            time: playback.time,
            normalized_time: playback.normalized_time,
            weight: playback.weight,
            speed: playback.speed,
            fps: playback.fps,
            frame: playback.frame.map_or(-1, |frame| frame as i32),
            mode: code(playback.mode, &MODES),
            flags: flag_word([
                (KN_PLAYBACK_ADDITIVE, playback.additive),
                (KN_PLAYBACK_PAUSED, playback.paused),
                (KN_PLAYBACK_FINISHED, playback.finished),
                (KN_PLAYBACK_BLENDING_OUT, playback.blending_out),
            ]),
            section: playback.section.0,
            reserved: [0; 2],
        }
    }
}

/// Lists the clips on a layer, oldest first. Those that only fade out are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_playbacks(
    animator: KnAnimator,
    layer: KnName,
    playbacks: *mut KnPlaybackInfo,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(playbacks, capacity, count, "playbacks") }?;
        animator.read(|it| out.fill_counted(|| Ok(it.playbacks(Name(layer))?.map(Into::into))))
    })
}

/// Reads one playback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_playback_info(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    playback: *mut KnPlaybackInfo,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(playback, "playback") }?;
        let found = animator.read(|animator| animator.playback(Name(layer), Name(clip)))?;
        let absent = || error!(InvalidState, "clip `{}` is not playing on the layer", Name(clip));
        out.set(found.ok_or_else(absent)?.into())
    })
}

/// How many plays under the name are on the layer or in its queue, and have not finished. They end in the
/// order in which they were asked for, so this tells a binding which event ends the latest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_playback_pending(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    plays: *mut u32,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(plays, "plays") }?;
        out.set(animator.read(|it| it.pending_plays(Name(layer), Name(clip)))? as u32)
    })
}

/// Pauses or resumes a playback.
#[unsafe(no_mangle)]
pub extern "C" fn kn_playback_set_paused(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    paused: bool,
) -> KnStatus {
    change(animator, layer, clip, |mut playback| playback.set_paused(paused))
}

/// Interrupts and rewinds a playback. It shows its first frame until it is resumed or played.
#[unsafe(no_mangle)]
pub extern "C" fn kn_playback_stop(animator: KnAnimator, layer: KnName, clip: KnName) -> KnStatus {
    change(animator, layer, clip, |mut playback| playback.stop())
}

/// Plays it again from its start.
#[unsafe(no_mangle)]
pub extern "C" fn kn_playback_restart(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
) -> KnStatus {
    change(animator, layer, clip, |mut playback| playback.restart())
}

/// Interrupts a playback, and takes it off the layer over a fade of that many seconds.
#[unsafe(no_mangle)]
pub extern "C" fn kn_playback_remove(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    fade: f64,
) -> KnStatus {
    change(animator, layer, clip, |playback| playback.remove(fade))
}

/// Takes its weight to a value from 0 to 1, over a fade of that many seconds.
#[unsafe(no_mangle)]
pub extern "C" fn kn_playback_set_weight(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    weight: f32,
    fade: f64,
) -> KnStatus {
    change(animator, layer, clip, |mut playback| playback.set_weight(weight, fade))
}

/// Sets its speed, which may be 0 or negative.
#[unsafe(no_mangle)]
pub extern "C" fn kn_playback_set_speed(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    speed: f32,
) -> KnStatus {
    change(animator, layer, clip, |mut playback| playback.set_speed(speed))
}

/// Sets its speed to that at which it shows `fps` frames a second.
#[unsafe(no_mangle)]
pub extern "C" fn kn_playback_set_fps(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    fps: f32,
) -> KnStatus {
    change(animator, layer, clip, |mut playback| playback.set_fps(fps))
}

/// Sets what it does at its end: whether it loops, for one.
#[unsafe(no_mangle)]
pub extern "C" fn kn_playback_set_mode(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    mode: KnPlayMode,
) -> KnStatus {
    change(animator, layer, clip, |mut playback| playback.set_mode(choice(mode, &MODES, "mode")?))
}

/// Sets its time, normalised time or frame. Nothing that is skipped fires, and there is no root
/// motion.
#[unsafe(no_mangle)]
pub extern "C" fn kn_playback_seek(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    unit: KnSeekUnit,
    position: f64,
) -> KnStatus {
    change(animator, layer, clip, |mut playback| playback.seek(seek(unit, position)?))
}

pub(crate) fn change(
    animator: KnAnimator,
    layer: KnName,
    clip: KnName,
    call: impl FnOnce(PlaybackMut<'_, '_>) -> Result<()>,
) -> KnStatus {
    guard(|| animator.write(|animator| call(animator.playback_mut(Name(layer), Name(clip))?)))
}
