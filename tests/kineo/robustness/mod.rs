//! Files from artists and modders: past a limit, outside their folder, or saved in odd ways.

mod limits;
mod links;
mod names;
mod parts;
mod paths;
mod reloads;
mod saved;

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A new folder with these files in it.
fn folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("robustness").join(name);
    _ = fs::remove_dir_all(&folder);
    for (path, bytes) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    }
    folder
}

const DUST: &[u8] = include_bytes!("../../../samples/assets/dust.aseprite");
