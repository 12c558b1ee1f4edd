//! The memory that things hold.
//!
//! It is added up when it is asked for, so ask for a report and not in every frame.

use crate::{
    basics::status::KnStatus,
    loading::controllers::{CONTROLLERS, KnController},
    logic::worlds::KnWorld,
    persistence::snapshots::{KnSnapshot, SNAPSHOTS},
    skeletons::models::{KnModel, MODELS},
    sprites::sprite_files::{KnSpriteFile, SPRITE_FILES},
    support::{Out, guard},
};
use kineo::{Memory, Result};

/// Bytes by kind, without the allocator's own overhead and some small tables. Art that controllers
/// share counts in each of them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnMemory {
    /// The sum of all the kinds.
    pub total: u64,
    /// Parameters, layers, states, transitions and names.
    pub logic: u64,
    /// Frames, events and tracks. A world has those that the host has added to its animators.
    pub clips: u64,
    /// Joints and morph targets.
    pub skeletons: u64,
    /// Vertices, indices and skins.
    pub meshes: u64,
    /// Sheets' pixels, and models' images as they are encoded.
    pub images: u64,
    /// Sheets' regions, and sprite files' tags and slices.
    pub sheets: u64,
    /// Animators' state, with the copies that interpolation keeps.
    pub animators: u64,
    /// The lists of events.
    pub events: u64,
    pub reserved: [u32; 14],
}

unsafe fn report(memory: *mut KnMemory, measure: &dyn Fn() -> Result<Memory>) -> KnStatus {
    guard(|| {
        let (out, it) = (unsafe { Out::new(memory, "memory") }?, measure()?);
        out.set(KnMemory {
            total: it.total() as u64,
            logic: it.logic as u64,
            clips: it.clips as u64,
            skeletons: it.skeletons as u64,
            meshes: it.meshes as u64,
            images: it.images as u64,
            sheets: it.sheets as u64,
            animators: it.animators as u64,
            events: it.events as u64,
            reserved: [0; 14],
        })
    })
}

/// The memory that a controller holds, with its art.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_memory(
    controller: KnController,
    memory: *mut KnMemory,
) -> KnStatus {
    unsafe { report(memory, &|| Ok(CONTROLLERS.get(controller.id)?.memory())) }
}

/// The memory that a model holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_model_memory(model: KnModel, memory: *mut KnMemory) -> KnStatus {
    unsafe { report(memory, &|| Ok(MODELS.get(model.id)?.memory())) }
}

/// The memory that a sprite file holds, with its sheet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_sprite_file_memory(
    file: KnSpriteFile,
    memory: *mut KnMemory,
) -> KnStatus {
    unsafe { report(memory, &|| Ok(SPRITE_FILES.get(file.id)?.memory())) }
}

/// The memory that a world holds, without its controllers'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_world_memory(world: KnWorld, memory: *mut KnMemory) -> KnStatus {
    unsafe { report(memory, &|| world.read(|world| Ok(world.memory()))) }
}

/// The memory that a snapshot holds, without its controllers'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_snapshot_memory(
    snapshot: KnSnapshot,
    memory: *mut KnMemory,
) -> KnStatus {
    unsafe { report(memory, &|| Ok(SNAPSHOTS.get(snapshot.id)?.read().snapshot.memory())) }
}
