//! Poses.
//!
//! A pose is worked out when it is asked for and changes nothing, so a character that is not drawn
//! costs nothing, and threads can each pose a part of a crowd. Each call packs its animators' records
//! in order, and `count` is their total. The animators must be of one world and have skeletons.
//! Joints come in the order of `kn_model_joints`, unless the options give another.

use std::ptr;

use crate::{
    basics::{
        math::{KnMat4, KnTransform},
        names::KnName,
        status::KnStatus,
    },
    loading::controllers::{CONTROLLERS, KnController},
    logic::animators::KnAnimator,
    support::{
        Batch, Buffer, Options, Out, choice, guard, init_options, offsets, read_options, slice,
    },
};
use kineo::{
    Name, Result, Space,
    internals::{Output, Sink},
};

/// What a joint's matrix is relative to.
pub type KnSpace = u32;
/// Its parent.
pub const KN_SPACE_LOCAL: KnSpace = 0;
/// The character.
pub const KN_SPACE_MODEL: KnSpace = 1;
/// The bind pose: the model matrix times the inverse bind matrix, which is what a skinning shader
/// takes. There is one for each joint of the skin, in the order of `kn_model_skin`.
pub const KN_SPACE_SKIN: KnSpace = 2;

/// In a joint map, a joint of the host's that the skeleton lacks. It gets the identity.
pub const KN_NO_JOINT: u32 = 0xffffffff;

/// The top three rows of a matrix, one after another: the translation is elements 3, 7 and 11.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnMat3x4 {
    pub m: [f32; 12],
}

/// Which pose to take, and how to order it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnPoseOptions {
    pub size: u32,
    /// From the update before last (0) to the last (1, the default). Below 1 it needs a world that
    /// was created with interpolation.
    pub between: f32,
    /// The index of the skin for `KN_SPACE_SKIN`.
    pub skin: u32,
    pub joint_count: u32,
    /// Unless null, the host's own order: a record for each of these indices in the skeleton. See
    /// `kn_controller_joint_map`. With `KN_SPACE_SKIN`, a joint outside the skin gets the identity.
    pub joints: *const u32,
}

unsafe impl Options for KnPoseOptions {
    const OFFSETS: &[usize] = offsets!(size, between, skin, joint_count, joints);

    fn defaults() -> Self {
        Self { size: 0, between: 1.0, skin: 0, joint_count: 0, joints: ptr::null() }
    }
}

/// Fills `options` with the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_pose_options_init(
    options: *mut KnPoseOptions,
    size: usize,
) -> KnStatus {
    guard(|| unsafe { init_options(options, size) })
}

/// Writes a matrix for each joint of each animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_poses(
    animators: *const KnAnimator,
    animator_count: usize,
    space: KnSpace,
    matrices: *mut KnMat4,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    unsafe {
        kn_poses_with(animators, animator_count, space, ptr::null(), matrices, capacity, count)
    }
}

/// As `kn_poses`, with options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_poses_with(
    animators: *const KnAnimator,
    animator_count: usize,
    space: KnSpace,
    options: *const KnPoseOptions,
    matrices: *mut KnMat4,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let out = Buffer::new(matrices, capacity, count, "matrices")?;
        let request = Request::new(animators, animator_count, options)?;
        request.write(Output::Matrices(request.space(space)?), &out)
    })
}

/// As `kn_poses_with`, with the three rows that many shaders take in place of a whole matrix.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_poses_3x4(
    animators: *const KnAnimator,
    animator_count: usize,
    space: KnSpace,
    options: *const KnPoseOptions,
    matrices: *mut KnMat3x4,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let out = Buffer::new(matrices, capacity, count, "matrices")?;
        let request = Request::new(animators, animator_count, options)?;
        request.write(Output::Matrices3x4(request.space(space)?), &out)
    })
}

/// Writes each joint's transform from its parent, for a host that has a skeleton of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_pose_transforms(
    animators: *const KnAnimator,
    animator_count: usize,
    options: *const KnPoseOptions,
    transforms: *mut KnTransform,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let out = Buffer::new(transforms, capacity, count, "transforms")?;
        Request::new(animators, animator_count, options)?.write(Output::Transforms, &out)
    })
}

/// Writes the morph weights, in the order of `kn_model_morph_targets`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_pose_morph_weights(
    animators: *const KnAnimator,
    animator_count: usize,
    options: *const KnPoseOptions,
    weights: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let out = Buffer::new(weights, capacity, count, "weights")?;
        Request::new(animators, animator_count, options)?.write(Output::MorphWeights, &out)
    })
}

/// Writes one joint's model matrix for each animator, at the cost of that joint's chain: the place
/// for a weapon or a camera.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_pose_sockets(
    animators: *const KnAnimator,
    animator_count: usize,
    joint: KnName,
    options: *const KnPoseOptions,
    matrices: *mut KnMat4,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let out = Buffer::new(matrices, capacity, count, "matrices")?;
        Request::new(animators, animator_count, options)?.write(Output::Socket(Name(joint)), &out)
    })
}

/// As `kn_pose_sockets`, for one animator and with the default options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_socket(
    animator: KnAnimator,
    joint: KnName,
    matrix: *mut KnMat4,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(matrix, "matrix") }?;
        out.set(animator.read(|animator| animator.socket(Name(joint)))?.into())
    })
}

/// Finds the index in the skeleton of each of the host's joints, or `KN_NO_JOINT`. Here and wherever
/// a joint is given as a name, its prefix may be left out, or be one of Mixamo's, such as "mixamorig:".
/// `kn_model_match_nodes` takes text, and so any prefix. Ask again after a reload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_joint_map(
    controller: KnController,
    names: *const KnName,
    name_count: usize,
    joints: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let out = Buffer::new(joints, capacity, count, "joints")?;
        let names = slice(names, name_count, "names")?.iter().map(|&name| Name(name));
        out.copy(&CONTROLLERS.get(controller.id)?.joint_map(names))
    })
}

/// Sets the level of detail: 0 for all, or one of the document's `lod` levels counted from 1. A level
/// past the last is the last; with none in the document, any level just skips IK and foot planting.
/// It affects poses only, and snapshots and saves leave it out.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_lod(animator: KnAnimator, level: u8) -> KnStatus {
    guard(|| {
        animator.write(|animator| {
            animator.set_lod(level);
            Ok(())
        })
    })
}

/// The batch form of `kn_animator_set_lod`, with one of `levels` for each animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animators_set_lod(
    animators: *const KnAnimator,
    animator_count: usize,
    levels: *const u8,
) -> KnStatus {
    guard(|| unsafe {
        let batch = Batch::new(animators, animator_count)?;
        let levels = batch.zip(levels, "levels")?;
        batch.write(|world| world.set_lods(levels))
    })
}

/// Reads the level of detail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_lod(animator: KnAnimator, level: *mut u8) -> KnStatus {
    guard(|| unsafe { Out::new(level, "level") }?.set(animator.read(|it| Ok(it.lod()))?))
}

/// The checked arguments that all the pose calls share.
struct Request<'a> {
    batch: Batch<'a>,
    options: KnPoseOptions,
    joints: Option<&'a [u32]>,
}

impl Request<'_> {
    unsafe fn new(
        animators: *const KnAnimator,
        count: usize,
        options: *const KnPoseOptions,
    ) -> Result<Self> {
        let (batch, options) = unsafe { (Batch::new(animators, count)?, read_options(options)?) };
        let joints = unsafe { slice(options.joints, options.joint_count as usize, "joints") }?;
        Ok(Self { batch, options, joints: (!options.joints.is_null()).then_some(joints) })
    }

    fn space(&self, space: KnSpace) -> Result<Space> {
        choice(
            space,
            &[Space::Local, Space::Model, Space::Skin(self.options.skin as usize)],
            "space",
        )
    }

    fn write<T: Copy>(&self, output: Output, out: &Buffer<T>) -> Result<()> {
        self.batch.read(|world| {
            let poses = world.poses(&[]).between(self.options.between);
            let poses = self.joints.map_or(poses, |joints| poses.joints(joints));
            let bytes = out.bytes(poses.measure(self.batch.ids(), output)?)?;
            poses.write(self.batch.ids(), output, Sink::from_bytes(bytes))
        })
    }
}
