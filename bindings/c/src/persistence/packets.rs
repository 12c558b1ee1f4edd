//! Replication.
//!
//! A packet is an animator's logic in a few dozen bytes, for a game that sends state and does not roll
//! back. Both ends need the same controller and the same version of Kineo.

use crate::{
    basics::status::KnStatus,
    logic::animators::KnAnimator,
    support::{Buffer, Out, guard, slice},
};

/// Its logic, for `kn_animator_apply_packet` on another machine. `count` is in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_packet(
    animator: KnAnimator,
    data: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let buffer = unsafe { Buffer::new(data, capacity, count, "data") }?;
        buffer.copy(&animator.read(|animator| Ok(animator.packet()))?)
    })
}

/// Follows a packet that was made `late` seconds ago: by pace where it is a little off, and otherwise by
/// a fade. Events that it passes on the way lead the next update's. It gives false, and changes nothing,
/// for a packet that is no newer than the last. `KN_ERROR_INVALID_DATA` if the packet is damaged, and
/// `KN_ERROR_INVALID_ARGUMENT` if it is from another controller.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_apply_packet(
    animator: KnAnimator,
    packet: *const u8,
    packet_count: usize,
    late: f64,
    applied: *mut bool,
) -> KnStatus {
    guard(|| {
        let (out, packet) =
            unsafe { (Out::new(applied, "applied")?, slice(packet, packet_count, "packet")?) };
        animator.write(|animator| out.set(animator.apply_packet(packet, late)?))
    })
}

/// A packet as its difference from an earlier one that the receiver is known to have. `count` is in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_packet_difference(
    packet: *const u8,
    packet_count: usize,
    earlier: *const u8,
    earlier_count: usize,
    data: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let (packet, earlier) =
            (slice(packet, packet_count, "packet")?, slice(earlier, earlier_count, "earlier")?);
        Buffer::new(data, capacity, count, "data")?.copy(&kineo::packet_difference(packet, earlier))
    })
}

/// The reverse of `kn_packet_difference`. `KN_ERROR_INVALID_DATA` if the difference is damaged, or
/// `earlier` is not the packet that was meant. `count` is in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_packet_from_difference(
    difference: *const u8,
    difference_count: usize,
    earlier: *const u8,
    earlier_count: usize,
    data: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let buffer = Buffer::new(data, capacity, count, "data")?;
        let difference = slice(difference, difference_count, "difference")?;
        buffer.copy(&kineo::packet_from_difference(
            difference,
            slice(earlier, earlier_count, "earlier")?,
        )?)
    })
}
