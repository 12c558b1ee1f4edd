//! Time as an integer.

use crate::{Result, error::ensure, limits};

/// A time in flicks, 1/705,600,000 s, which hold milliseconds and the usual frame rates exactly.
pub type Flicks = i64;

/// Flicks in a second.
pub const SECOND: Flicks = 705_600_000;
/// Flicks in a millisecond.
pub(crate) const MILLISECOND: Flicks = SECOND / 1000;
/// Where clocks stop, after two centuries, well short of overflowing.
pub(crate) const END: Flicks = 1 << 62;
/// A speed of 1, in the millionths in which speeds are held.
pub(crate) const UNIT_SPEED: i32 = 1_000_000;

const SNAP_SECONDS: f64 = 100e-9;

/// Rounds to flicks. A time within 100 ns of a whole millisecond or of n/720 s snaps to it.
pub(crate) fn from_seconds(seconds: f64) -> Flicks {
    snapped(seconds, SNAP_SECONDS)
}

/// As [`from_seconds`], for a time that was stored as an `f32` and so may be off by one step.
pub(crate) fn from_f32_seconds(seconds: f32) -> Flicks {
    let step = seconds.abs().next_up() - seconds.abs();
    snapped(f64::from(seconds), f64::from(step).max(SNAP_SECONDS))
}

fn snapped(seconds: f64, tolerance: f64) -> Flicks {
    let exact = seconds * SECOND as f64;
    let [milliseconds, ticks] =
        [MILLISECOND, SECOND / 720].map(|grid| libm::round(exact / grid as f64) * grid as f64);
    let nearest =
        if (milliseconds - exact).abs() <= (ticks - exact).abs() { milliseconds } else { ticks };
    let snaps = (nearest - exact).abs() <= tolerance * SECOND as f64;
    (if snaps { nearest } else { libm::round(exact) }) as Flicks
}

/// As [`from_seconds`], for a time from the host or a document, which `what` names.
pub(crate) fn checked(what: &str, seconds: f64) -> Result<Flicks> {
    let most = limits::SECONDS;
    let valid = seconds >= 0.0 && seconds.is_finite();
    ensure!(valid, InvalidArgument, "{what} must be finite and not negative, but is {seconds}");
    ensure!(seconds <= most, LimitExceeded, "{what} is {seconds} s; the limit is {most} s");
    Ok(from_seconds(seconds))
}

/// The nearest whole number of ticks, or with a `tick` of 0 the time itself.
pub(crate) fn to_ticks(time: Flicks, tick: Flicks) -> Flicks {
    if tick == 0 { time } else { (time + tick / 2) / tick * tick }
}

/// The end of the tick that follows a time.
#[inline]
pub(crate) fn next_tick(time: Flicks, tick: Flicks) -> Flicks {
    (time / tick + 1) * tick
}

/// The time in seconds.
pub(crate) fn to_seconds(time: Flicks) -> f64 {
    time as f64 / SECOND as f64
}

/// A speed in millionths. A short decimal that an `f32` holds only roughly, such as 0.1, comes out
/// exact. Any other is rounded up, so that a clip at a speed such as 12 / 7 does not miss its tick.
pub(crate) fn to_millionths(speed: f32) -> i32 {
    let exact = f64::from(speed.abs()) * f64::from(UNIT_SPEED);
    let (short, error) =
        (libm::round(exact / 100.0) * 100.0, exact * f64::from(f32::EPSILON) * 2.0);
    let size = match exact {
        ..0.5 => 0.0,
        _ if (short - exact).abs() <= error => short,
        _ => libm::ceil(exact + error),
    };
    size.copysign(speed.into()) as i32
}

/// The speed that `millionths` stands for.
pub(crate) fn from_millionths(millionths: i32) -> f32 {
    (f64::from(millionths) / f64::from(UNIT_SPEED)) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rough_frame_times_snap() {
        assert_eq!(from_seconds(0.016_666_7), SECOND / 60);
        assert_eq!(from_seconds(f64::from(1.0_f32 / 144.0)), SECOND / 144);
        assert_eq!(from_f32_seconds(100.033_33), 100 * SECOND + SECOND / 30);
    }

    #[test]
    fn other_times_only_round() {
        assert_eq!(from_seconds(0.012_345), 8_710_632);
    }
}
