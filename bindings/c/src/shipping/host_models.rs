//! The engine's own skeletons and clips.
//!
//! `kn_model_write` makes a model file of them in memory. Give it to a load among `files`, and name
//! it as a `source` like any other model: its clips are compressed, shared by all animators, and can
//! be retargeted and baked. It also loads by itself, even in the library with the runtime alone.

use std::{ffi::c_char, ptr};

use crate::{
    basics::{axes::KnAxes, status::KnStatus},
    logic::clips::{CLIPS, KnClip},
    skeletons::matching::KnHostNode,
    support::{
        Buffer, Options, filled, flags, guard, init_options, offsets, optional_text, read_options,
        slice, text, unused,
    },
};
use kineo::{
    Result,
    import::{HostModel, HostMorph},
};

/// One of the morph weights of an engine's own model.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnHostMorph {
    pub name: *const c_char,
    /// The index of the joint that holds its mesh.
    pub joint: u32,
    /// Its weight where no clip animates it.
    pub rest: f32,
    pub reserved: [u32; 2],
}

/// What a model has besides its joints.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnModelOptions {
    pub size: u32,
    /// None are defined.
    pub flags: u32,
    /// With joint, morph and property tracks, events and windows. Each needs a name of its own.
    pub clips: *const KnClip,
    pub clip_count: usize,
    pub morph_targets: *const KnHostMorph,
    pub morph_target_count: usize,
    /// Unless null, the joint whose motion over the ground, with its turning, is root motion unless a
    /// document says otherwise.
    pub root_motion_joint: *const c_char,
    /// The axes that the rests and the keys are in. By default they are Kineo's.
    pub axes: KnAxes,
}

unsafe impl Options for KnModelOptions {
    const OFFSETS: &[usize] = offsets!(
        size,
        flags,
        clips,
        clip_count,
        morph_targets,
        morph_target_count,
        root_motion_joint,
        axes
    );

    fn defaults() -> Self {
        Self {
            size: 0,
            flags: 0,
            clips: ptr::null(),
            clip_count: 0,
            morph_targets: ptr::null(),
            morph_target_count: 0,
            root_motion_joint: ptr::null(),
            axes: KnAxes::KINEO,
        }
    }
}

/// Fills `options` with the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_options_init(
    options: *mut KnModelOptions,
    size: usize,
) -> KnStatus {
    guard(|| unsafe { init_options(options, size) })
}

/// Writes a model file of some joints, which come in any order and each have a name of their own.
/// `KN_ERROR_NOT_FOUND` if a clip moves a joint or a morph target that is not given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_write(
    joints: *const KnHostNode,
    joint_count: usize,
    options: *const KnModelOptions,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| unsafe {
        let (out, options) =
            (Buffer::new(bytes, capacity, count, "bytes")?, read_options(options)?);
        _ = flags(options.flags, 0, "flags")?;
        let joints = slice(joints, joint_count, "joints")?.iter().map(|joint| joint.read());
        let joints = joints.collect::<Result<Vec<_>>>()?;
        let morphs = slice(options.morph_targets, options.morph_target_count, "morph_targets")?;
        let morph = |&KnHostMorph { name, joint, rest, reserved }| {
            unused(&reserved)?;
            Ok(HostMorph { name: text(name, "name")?, joint: joint as usize, rest })
        };
        let morphs = morphs.iter().map(morph).collect::<Result<Vec<_>>>()?;
        let clips = slice(options.clips, options.clip_count, "clips")?.iter();
        let clips = clips.map(|clip| Ok(CLIPS.get(clip.id)?.read().clone()));
        let clips = clips.collect::<Result<Vec<_>>>()?;
        let model = filled!(HostModel {
            joints: &joints,
            morph_targets: &morphs,
            clips: &clips,
            root_motion_joint: optional_text(options.root_motion_joint, "root_motion_joint")?,
            axes: options.axes.checked()?,
        });
        out.copy(&model.write()?)
    })
}
