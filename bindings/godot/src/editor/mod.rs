//! The way into the editor. What it does there is in GDScript, in the addon's `editor` folder.

pub mod failures;
pub mod help;
pub mod paths;

use godot::{
    classes::{EditorPlugin, GDScript, IEditorPlugin},
    prelude::*,
};
use kineo::import::{FileKind, Format};

use crate::{engine, node::preview};

const SCRIPT: &str = "res://addons/kineo/editor/plugin.gd";

/// Godot adds an extension's plugins by itself, so the addon works without being enabled.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct KineoEditorPlugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl KineoEditorPlugin {
    #[func]
    fn get_aseprite_extensions() -> PackedStringArray {
        Format::Aseprite.extensions().iter().map(|&it| GString::from(it)).collect()
    }

    /// Those of the formats that are text, and so can name other files by their paths, in quotes.
    #[func]
    fn get_text_extensions() -> PackedStringArray {
        let is_sheet = |format| matches!(format, Format::Sheet | Format::Sparrow);
        let formats = Format::all().filter(|&it| it.kind() == FileKind::Document || is_sheet(it));
        formats.flat_map(Format::extensions).map(|&it| GString::from(it)).collect()
    }

    /// Those of the formats that are models, or else of those that are sprites.
    #[func]
    fn get_art_extensions(of_models: bool) -> PackedStringArray {
        let kind = if of_models { FileKind::Model } else { FileKind::Sprites };
        let formats = Format::all().filter(|it| it.kind() == kind);
        formats.flat_map(Format::extensions).map(|&it| GString::from(it)).collect()
    }

    #[func]
    fn reclaim_paths() {
        paths::reclaim();
    }

    #[func]
    fn restore_copy(node: Gd<Object>) {
        preview::restore_copy(node);
    }
}

#[godot_api]
impl IEditorPlugin for KineoEditorPlugin {
    fn ready(&mut self) {
        let made =
            try_load::<GDScript>(SCRIPT).ok().and_then(|mut it| it.try_call("new", &[]).ok());
        match made.and_then(|it| it.try_to::<Gd<Node>>().ok()) {
            Some(plugin) => self.base_mut().add_child(&plugin),
            None => engine::error(format_args!("Kineo cannot import without {SCRIPT}")),
        }
    }
}
