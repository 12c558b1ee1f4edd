//! The array that a batch hands to the renderer. It is kept, so that a frame in which few members
//! change copies only theirs.

use godot::prelude::*;

#[derive(Default)]
pub struct Changes {
    sent: PackedFloat32Array,
    /// Those that differ from `sent`, perhaps more than once each.
    members: Vec<usize>,
    /// The numbers for each member in `sent`.
    stride: usize,
}

impl Changes {
    #[inline]
    pub fn note(&mut self, member: usize) {
        if self.members.last() != Some(&member) {
            self.members.push(member);
        }
    }

    pub fn any(&self) -> bool {
        !self.members.is_empty()
    }

    /// Brings the array up to date with `numbers`, of which each member has `stride`.
    pub fn apply(&mut self, numbers: &[f32], stride: usize) -> &PackedFloat32Array {
        let is_reshaped = (self.sent.len(), self.stride) != (numbers.len(), stride);
        if is_reshaped {
            (self.sent, self.stride) = (numbers.into(), stride);
        } else if self.members.len() * stride > numbers.len() / 2 {
            self.sent.as_mut_slice().copy_from_slice(numbers);
        } else {
            let sent = self.sent.as_mut_slice();
            for own in self.members.iter().map(|member| member * stride..(member + 1) * stride) {
                sent[own.clone()].copy_from_slice(&numbers[own]);
            }
        }
        self.members.clear();
        &self.sent
    }
}
