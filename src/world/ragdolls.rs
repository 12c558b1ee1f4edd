//! Handing a character over to the host's physics, and taking it back.

use super::{AnimatorMut, AnimatorRef};
use crate::{
    Error, Name, Result,
    animator::{Adjustment, AdjustmentKind, checked_transform},
    error::{ensure, error},
    limits,
    math::{Axes, FloatMode},
    pose::Scratch,
    rig::{JointMotion, RagdollJoint, Recovery},
    time,
};

fn no_ragdoll() -> Error {
    error!(InvalidState, "the animator has been given no ragdoll")
}

impl AnimatorRef<'_> {
    /// The number of joints in its skeleton.
    #[doc(hidden)]
    pub fn joint_count(&self) -> Result<usize> {
        Ok(self.view.repertoire.posed_layout()?.slots.len())
    }

    /// Gives `visit` each joint in the skeleton's order, with its velocities, for the host to start its
    /// bodies from. They are those of the clips, plus the character's own as the rig's last step saw
    /// it, or else as its root motion has it.
    pub fn joint_motions(&self, mut visit: impl FnMut(JointMotion)) -> Result<()> {
        let (_mode, axes) = (FloatMode::standard(), self.world.axes());
        let layout = self.view.repertoire.posed_layout()?;
        // A blow that starts a ragdoll often starts a hit-stop too, which must not take its speed away.
        let pace = self.world.time_scale() * self.time_scale();
        Scratch::with(|scratch| {
            self.view.each_motion((layout, &self.scope()), pace, scratch, |it| {
                visit(JointMotion {
                    position: axes.point(it.position),
                    rotation: axes.rotation(it.rotation),
                    velocity: axes.point(it.velocity),
                    angular_velocity: axes.direction(it.angular_velocity) * axes.hand,
                });
            });
        });
        Ok(())
    }

    /// Whether its ragdoll lies on its back, which tells what clip to get up with.
    pub fn lies_face_up(&self) -> Result<bool> {
        let (_mode, layout) = (FloatMode::standard(), self.view.repertoire.posed_layout()?);
        Scratch::with(|it| self.view.lies_face_up((layout, &self.scope()), it))
            .ok_or_else(no_ragdoll)
    }
}

impl AnimatorMut<'_> {
    /// Shows some or all of its joints where the host's physics has them, in place of any that it was
    /// given before. The others follow their parents. With none, it is animated again at once.
    pub fn set_ragdoll(&mut self, joints: &[RagdollJoint]) -> Result<()> {
        self.set_ragdoll_from(joints.iter().map(|&joint| Ok(joint)))
    }

    /// Checks every joint, and then takes them all.
    #[doc(hidden)]
    pub fn set_ragdoll_from(
        &mut self,
        joints: impl Iterator<Item = Result<RagdollJoint>> + Clone,
    ) -> Result<()> {
        let (_mode, back) = (FloatMode::standard(), self.world.axes.as_ref().map(Axes::inverse));
        let mut live = self.live();
        let (repertoire, mut seen) = (live.repertoire, [0_u64; limits::JOINTS.div_ceil(64)]);
        repertoire.posed_layout()?;
        let request = |joint: RagdollJoint| {
            let kind = AdjustmentKind::Body(joint).in_axes(back.as_ref());
            Adjustment { subject: Name::NONE, kind }.checked(repertoire)
        };
        for joint in joints.clone() {
            let joint = joint?;
            let name = request(joint)?.subject;
            let (word, bit) = (&mut seen[joint.joint as usize / 64], 1 << (joint.joint % 64));
            ensure!(*word & bit == 0, InvalidArgument, "the ragdoll has joint `{name}` twice");
            *word |= bit;
        }
        live.set_ragdoll(joints.filter_map(|joint| request(joint.ok()?).ok()));
        Ok(())
    }

    /// Ends a ragdoll. The character is put at the height `floor`, with its animated hips under the
    /// ragdoll's and facing as they do, and updates then fade to the animation over `fade` seconds.
    ///
    /// Start the clip to get up with first. Afterwards, move the host's own object to
    /// [`AnimatorRef::transform`].
    pub fn get_up(&mut self, floor: f32, fade: f64) -> Result<()> {
        let (_mode, animator) = (FloatMode::standard(), self.as_ref());
        let duration = time::to_seconds(time::checked("the fade", fade)?) as f32;
        let (layout, floor) =
            (animator.view.repertoire.posed_layout()?, floor / self.world.axes().unit);
        let subject = (layout, &animator.scope());
        let place = Scratch::with(|it| animator.view.place_under_ragdoll(subject, floor, it));
        let place = checked_transform(place.ok_or_else(no_ragdoll)?)?;
        animator.memories().write(self.id.to_bits(), |memory| memory.locks.forget());
        // A pose between two updates is shown at the new place too.
        for past in self.world.past.iter_mut().flat_map(|past| past.iter_mut()) {
            if past.ids.contains_key(self.id) {
                past.live(self.id).place().transform = place;
            }
        }
        let mut live = self.live();
        // It is no teleport: the body stays where it lies, and so does its hair.
        live.place().transform = place;
        let kind = AdjustmentKind::Recovery(Recovery { left: duration, duration });
        match duration > 0.0 {
            true => live.adjust(Adjustment { subject: Name::NONE, kind }),
            false => live.set_ragdoll(std::iter::empty()),
        }
        Ok(())
    }
}
