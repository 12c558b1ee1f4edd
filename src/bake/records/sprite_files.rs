//! What an artist put in a sprite file, which hosts can ask a controller for.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    Result,
    bake::{
        Reader, Writer,
        section::{Kind, Section},
        wire::{Wire, record},
    },
    import::{SliceKey, SliceTrack, SpriteFile, SpriteFrame, Tag, UserData},
};

impl Section for SpriteFile {
    const KIND: Kind = Kind::SpriteFile;

    fn write(&self, to: &mut Writer) {
        match to.options {
            Some(_) => Wire::write(&Self { warnings: Vec::new(), ..self.clone() }, to),
            None => Wire::write(self, to),
        }
    }

    fn read(from: &mut Reader<'_>) -> Result<Arc<Self>> {
        Wire::read(from).map(Arc::new)
    }
}

record!(SpriteFile {
    1 => name,
    2 => width,
    3 => height,
    4 => sheet,
    5 => frames,
    6 => tags = Vec::new(),
    7 => animations = Vec::new(),
    8 => layers = Vec::new(),
    9 => slices = Vec::new(),
    10 => warnings = Vec::new(),
    11 => related = Vec::new(),
});

record!(SpriteFrame {
    1 => region,
    2 => duration_ms = None,
    3 => events = Vec::new(),
});

record!(Tag {
    1 => name,
    2 => first,
    3 => last,
    4 => direction,
    5 => repeat = 0,
    6 => user_data = UserData::default(),
});

record!(SliceTrack {
    1 => name,
    2 => keys,
    3 => user_data = UserData::default(),
});

record!(SliceKey {
    1 => frame,
    2 => rect,
    3 => pivot = None,
    4 => center = None,
});

record!(UserData {
    1 => text = String::new(),
    2 => color = None,
    3 => properties = BTreeMap::new(),
});
