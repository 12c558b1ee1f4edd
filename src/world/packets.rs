//! Keeping an animator in step with one on another machine, by packets of its logic.

use crate::{
    Result,
    math::FloatMode,
    time,
    world::{AnimatorMut, AnimatorRef},
};

impl AnimatorRef<'_> {
    /// Its logic in a few dozen bytes, for [`AnimatorMut::apply_packet`] on another machine.
    /// [`packet_difference`](crate::packet_difference) makes them fewer.
    pub fn packet(&self) -> Vec<u8> {
        let _mode = FloatMode::standard();
        self.view.packet(self.world.tick())
    }
}

impl AnimatorMut<'_> {
    /// Follows a packet that was made `late` seconds ago: by pace where it is a little off, and
    /// otherwise by a fade. Events that it passes on the way lead the next update's.
    ///
    /// It gives `false`, and changes nothing, for a packet that is no newer than the last. One that
    /// is damaged or from another controller is an error.
    pub fn apply_packet(&mut self, packet: &[u8], late: f64) -> Result<bool> {
        let _mode = FloatMode::standard();
        let late = time::checked("a packet's lateness", late)?;
        self.live().apply_packet(packet, late)
    }
}
