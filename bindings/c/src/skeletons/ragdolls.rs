//! Ragdolls.
//!
//! Physics is the host's. It starts its bodies from the joints' motion, gives back a pose in each frame,
//! and at last has the character get up. All is in the world, through the character's transform.

use crate::{
    basics::{
        math::{KnQuat, KnVec3},
        status::KnStatus,
    },
    logic::animators::KnAnimator,
    support::{Buffer, Out, guard, slice, unused},
};
use kineo::RagdollJoint;

/// Where a joint is, and how it is moving.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnJointMotion {
    pub position: KnVec3,
    pub rotation: KnQuat,
    /// Of the joint's origin, in metres a second.
    pub velocity: KnVec3,
    /// The axis, times the radians a second.
    pub angular_velocity: KnVec3,
    pub reserved: [u32; 3],
}

/// Where the host's physics has a joint.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnRagdollJoint {
    /// Its index in the skeleton.
    pub joint: u32,
    pub position: KnVec3,
    pub rotation: KnQuat,
    /// From 0, which leaves it animated, to 1.
    pub weight: f32,
    pub reserved: [u32; 3],
}

/// Lists each joint in the skeleton's order, with its velocities. They are those of the clips, plus the
/// character's own as the rig's last step saw it, or else as its root motion has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_joint_motions(
    animator: KnAnimator,
    motions: *mut KnJointMotion,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let (out, mut index) = (unsafe { Buffer::new(motions, capacity, count, "motions") }?, 0);
        animator.read(|animator| {
            out.require(animator.joint_count()?)?;
            animator.joint_motions(|it| {
                let motion = KnJointMotion {
                    position: it.position.into(),
                    rotation: it.rotation.into(),
                    velocity: it.velocity.into(),
                    angular_velocity: it.angular_velocity.into(),
                    reserved: [0; 3],
                };
                out.put(index, motion);
                index += 1;
            })
        })
    })
}

/// Shows some or all of an animator's joints where the host's physics has them, in place of any that it
/// was given before. The others follow their parents. With none, it is animated again at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_set_ragdoll(
    animator: KnAnimator,
    joints: *const KnRagdollJoint,
    joint_count: usize,
) -> KnStatus {
    guard(|| {
        let joints = unsafe { slice(joints, joint_count, "joints") }?.iter().map(|it| {
            unused(&it.reserved)?;
            Ok(RagdollJoint::new(it.joint, it.position.into(), it.rotation.into(), it.weight))
        });
        animator.write(|animator| animator.set_ragdoll_from(joints))
    })
}

/// Whether an animator's ragdoll lies on its back, which tells what clip to get up with. It is an error
/// to have no ragdoll.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_lies_face_up(
    animator: KnAnimator,
    face_up: *mut bool,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(face_up, "face_up") }?;
        out.set(animator.read(|animator| animator.lies_face_up())?)
    })
}

/// Ends a ragdoll. The character is put at the height `floor_height`, with its animated hips under the
/// ragdoll's and facing as they do, and updates then fade to the animation over `fade` seconds. Start the
/// clip to get up with first. Afterwards, move your own object to `kn_animator_transform`.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_get_up(
    animator: KnAnimator,
    floor_height: f32,
    fade: f64,
) -> KnStatus {
    guard(|| animator.write(|animator| animator.get_up(floor_height, fade)))
}
