//! Giving imported controllers back their paths.
//!
//! The Script screen takes a file's path by force when it opens the file as text. A scene would then
//! embed the controller, which has no path, in place of referring to it.

use std::sync::Mutex;

use godot::{
    classes::{FileAccess, ResourceLoader},
    prelude::*,
};

static IMPORTED: Mutex<Vec<(InstanceId, String)>> = Mutex::new(Vec::new());

/// Notes a controller that is being loaded from its imported copy of the file at `path`.
pub fn note(controller: &Gd<Resource>, path: &str) {
    if controller.get_path() == path {
        let mut imported = IMPORTED.lock().expect("nothing panics while it holds the list");
        imported.retain(|(id, _)| *id != controller.instance_id() && id.lookup_validity());
        imported.push((controller.instance_id(), path.to_owned()));
    }
}

pub fn reclaim() {
    let imported = IMPORTED.lock().expect("nothing panics while it holds the list").clone();
    for (id, path) in imported {
        if let Ok(mut controller) = Gd::<Resource>::try_from_instance_id(id)
            && controller.get_path().is_empty()
            && FileAccess::file_exists(&path)
            && !ResourceLoader::singleton().has_cached(&path)
        {
            controller.take_over_path(&path);
        }
    }
}
