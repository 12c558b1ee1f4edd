//! Godot's own resources as sources. Only Godot can read them, so its addon leaves a model file for
//! each in the project's cache, which the command and the editor then read in its place.

use std::path::{Path, PathBuf};

/// Whether a path is that of a scene, of another resource, or of the record of an import.
pub fn is_godot_resource(path: &str) -> bool {
    matches!(&*super::path::extension(path), "tscn" | "scn" | "tres" | "res" | "import")
}

/// The model file that stands for a resource. Both paths are from the project's folder.
pub fn godot_copy(resource: &str) -> String {
    format!(".godot/kineo/{resource}.knm")
}

/// That model file on the disk, if the path is a resource's in a Godot project.
pub(super) fn find_copy(path: &str) -> Option<PathBuf> {
    let whole = is_godot_resource(path).then(|| Path::new(path).canonicalize())?.ok()?;
    let project = whole.ancestors().find(|folder| folder.join("project.godot").is_file())?;
    Some(project.join(godot_copy(whole.strip_prefix(project).ok()?.to_str()?)))
}
