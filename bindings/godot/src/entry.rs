//! The entry point.

#![allow(unsafe_code)]

use godot::{prelude::*, sys};

use crate::editor;

struct Kineo;

// SAFETY: this is the library's one extension.
#[gdextension(entry_symbol = kineo_godot_init)]
unsafe impl ExtensionLibrary for Kineo {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Editor {
            editor::help::class_docs().for_each(|xml| load_help(&xml));
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            kineo::attach::withdraw();
        }
    }
}

/// The crate can register only doc comments, so this calls Godot's C interface.
fn load_help(xml: &str) {
    // SAFETY: the editor is running, and has read the text by the time that this returns.
    unsafe {
        let load = sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len);
        load(xml.as_ptr().cast(), xml.len() as i64);
    }
}
