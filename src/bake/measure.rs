//! The memory that assets hold. Baking visits every field, so it counts them too.

use std::sync::Arc;

use super::{Writer, section::Kind, wire::Wire};
use crate::{
    Memory,
    import::{Art, ModelFile, SpriteFile},
    program::Program,
};

impl Kind {
    /// What a section of this kind counts towards.
    pub(super) fn share_of(self, memory: &mut Memory) -> &mut usize {
        match self {
            Self::Program | Self::Equipment => &mut memory.logic,
            Self::Clip | Self::JointTracks | Self::RootTrack => &mut memory.clips,
            Self::Skeleton | Self::Layout => &mut memory.skeletons,
            Self::Model | Self::Geometry => &mut memory.meshes,
            Self::Pages => &mut memory.images,
            Self::Sheet | Self::SpriteFile => &mut memory.sheets,
        }
    }
}

fn measure(write: &dyn Fn(&mut Writer)) -> Memory {
    let mut writer = Writer::in_memory();
    writer.memory = Some(Memory::default());
    write(&mut writer);
    writer.memory.unwrap_or_default()
}

pub(crate) fn memory_of(program: &Program, art: &Art) -> Memory {
    measure(&|to| _ = to.controller(program, art))
}

impl ModelFile {
    /// The memory that its skeleton, meshes and images hold.
    pub fn memory(self: &Arc<Self>) -> Memory {
        measure(&|to| self.write(to))
    }
}

impl SpriteFile {
    /// The memory that it holds, with its sheet.
    pub fn memory(self: &Arc<Self>) -> Memory {
        measure(&|to| self.write(to))
    }
}
