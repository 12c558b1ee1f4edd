//! What a `KineoController` is saved as: its baked form, and what it takes to notice a changed source.

use std::collections::BTreeMap;

use godot::{classes::FileAccess, prelude::*};
use kineo::{BakeOptions, Controller, Result, import::Files, internals::is_godot_resource};

use crate::{
    convert::record,
    files::{self, Contents, Recorder},
};

/// What a controller was made from.
#[derive(Clone, Default)]
pub struct Sources {
    /// The hash of each file that was asked for, which is empty for one that could not be read.
    hashes: BTreeMap<String, String>,
    /// What was given as text, and so has no file to read again.
    pub given: Contents,
    pub warnings: Vec<String>,
    /// The Root Scale that Godot imports its model with, of which an exported game has no record.
    pub root_scale: Option<f32>,
}

impl Sources {
    pub fn new(files: Recorder, core: &Controller) -> Self {
        let (read, mut warnings) = (files.read.into_inner(), files.converter.into_inner().warnings);
        warnings.extend(core.warnings());
        let is_read = |path: &&String| read.contains_key(*path) && !is_godot_resource(path);
        let root_scale = core.files().iter().filter(is_read).find_map(|path| root_scale(path));
        let hash = |(path, bytes): (&String, &Option<PackedByteArray>)| {
            (path.clone(), bytes.as_ref().map(|it| digest(it.as_slice())).unwrap_or_default())
        };
        let (hashes, mut given) = (read.iter().map(hash).collect(), read);
        given.retain(|path, bytes| bytes.is_some() && !files::exists(path));
        Self { hashes, given, warnings, root_scale }
    }

    pub fn paths(&self) -> Vec<String> {
        self.hashes.keys().cloned().collect()
    }

    /// Whether a file differs from what was read. An exported game has none to look at.
    pub fn have_changed(&self) -> bool {
        let differs = |path: &str, hash: &str| {
            Recorder::default().read(path).is_ok_and(|it| digest(&it) != hash)
        };
        self.hashes.iter().any(|(path, hash)| files::exists(path) && differs(path, hash))
    }

    /// Whether every file that was read can be read again.
    pub fn are_at_hand(&self) -> bool {
        let is_there = |path: &String| self.given.contains_key(path) || files::exists(path);
        self.hashes.iter().all(|(path, hash)| hash.is_empty() || is_there(path))
    }
}

fn root_scale(model: &str) -> Option<f32> {
    let record = Some(format!("{model}.import")).filter(|it| files::exists(it))?;
    let text = FileAccess::get_file_as_string(&record).to_string();
    let scale =
        text.lines().find_map(|line| line.strip_prefix("nodes/root_scale="))?.parse().ok()?;
    Some(if text.contains("nodes/apply_root_scale=false") { 1.0 } else { scale })
}

fn digest(bytes: &[u8]) -> String {
    format!("{:016x}", kineo::internals::file_hash(bytes))
}

pub fn store(
    (path, choice): (&str, &str),
    core: &Controller,
    sources: &Sources,
) -> Result<VarDictionary> {
    // Godot draws its own import of a model.
    let mut options = BakeOptions::default();
    options.meshes = false;
    let baked = PackedByteArray::from(Controller::bake(std::slice::from_ref(core), options)?);
    let (mut hashes, mut given) = (VarDictionary::new(), VarDictionary::new());
    for (path, hash) in &sources.hashes {
        hashes.set(&path.to_variant(), &hash.to_variant());
    }
    for (path, bytes) in &sources.given {
        given.set(&path.to_variant(), &bytes.clone().unwrap_or_default().to_variant());
    }
    let warnings = PackedStringArray::from_iter(sources.warnings.iter().map(GString::from));
    Ok(record! {
        path: path,
        controller: choice,
        baked: baked,
        hashes: hashes,
        files: given,
        warnings: warnings,
        root_scale: sources.root_scale.unwrap_or(1.0),
    })
}

/// The path, the files to load, and if they are the baked form, what it was made from. Before baking,
/// `files` held a copy of every source.
pub fn restore(data: &VarDictionary) -> Option<(String, Contents, Option<Sources>)> {
    let entries = |key: &str| {
        Some(data.get(key)?.try_to::<VarDictionary>().ok()?.iter_shared().collect::<Vec<_>>())
    };
    let path = data.get("path")?.to_string();
    let files =
        entries("files")?.into_iter().map(|(path, it)| (path.to_string(), it.try_to().ok()));
    let Some(baked) = data.get("baked") else { return Some((path, files.collect(), None)) };
    let hashes =
        entries("hashes")?.into_iter().map(|(path, it)| (path.to_string(), it.to_string()));
    let warnings = data.get("warnings")?.try_to::<PackedStringArray>().ok()?;
    let warnings = warnings.as_slice().iter().map(GString::to_string).collect();
    let root_scale = data.get("root_scale").and_then(|it| it.try_to().ok());
    let sources =
        Sources { hashes: hashes.collect(), given: files.collect(), warnings, root_scale };
    Some((path.clone(), [(path, baked.try_to().ok())].into(), Some(sources)))
}
