//! `cargo xtask generate`: the committed files that follow from `bindings/c/src` and the document's types.

use std::{
    collections::BTreeMap,
    env::consts::EXE_SUFFIX,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
};

use anyhow::{Result, ensure};

use crate::{
    builders,
    support::{Run, cargo, command, files, install, root, scratch, target},
};

/// Folders that hold nothing but generated files.
const FOLDERS: [&str; 2] = ["include/kineo/generated", "bindings/csharp/Kineo/Generated"];

pub fn run() -> Result<()> {
    stale()?.into_iter().try_for_each(|(path, text)| match text {
        Some(text) => files::write(path, text),
        None => Ok(fs::remove_file(root().join(path))?),
    })
}

/// Fails if a generated file differs from what the source gives now.
pub fn check() -> Result<()> {
    let stale: Vec<_> = stale()?.into_keys().map(|path| path.display().to_string()).collect();
    ensure!(stale.is_empty(), "out of date: {}; run `cargo xtask generate`", stale.join(", "));
    Ok(())
}

/// The files that have to change, each with its new text, or with none if it has to go.
fn stale() -> Result<BTreeMap<PathBuf, Option<String>>> {
    let fresh = scratch("generate")?;
    command(generator()?).arg(&fresh).run()?;
    let schema = files::read(schema()?)?;
    files::write(fresh.join(builders::PATH), builders::generate(&schema)?)?;
    files::write(fresh.join("docs/controller.schema.json"), schema)?;
    let mut wanted = BTreeMap::new();
    for folder in FOLDERS.into_iter().filter(|folder| root().join(folder).exists()) {
        for path in files::under(folder)? {
            wanted.insert(path.strip_prefix(root())?.into(), None);
        }
    }
    for path in files::under(&fresh)? {
        wanted.insert(path.strip_prefix(&fresh)?.into(), Some(files::read(&path)?));
    }
    wanted.retain(|path: &PathBuf, text| files::read(path).ok() != *text);
    Ok(wanted)
}

/// The program of `tools/generate`, built once for each version of its source.
fn generator() -> Result<PathBuf> {
    let source = root().join("tools/generate");
    let mut hasher = DefaultHasher::new();
    for path in files::under(source.join("src"))?.into_iter().chain([source.join("Cargo.lock")]) {
        fs::read(path)?.hash(&mut hasher);
    }
    let program = format!("kineo-generate{EXE_SUFFIX}");
    let folder = install::cached(&format!("generate-{:016x}", hasher.finish()), |folder| {
        let build = target().join("generate");
        cargo()
            .args(["build", "--locked", "--target-dir"])
            .arg(&build)
            .current_dir(source)
            .run()?;
        files::copy(build.join("debug").join(&program), folder.join(&program))
    })?;
    Ok(folder.join(program))
}

/// The document's JSON Schema, made once for each version of the files whose types are in it.
fn schema() -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    for path in files::under(root().join("src"))? {
        let text = files::read(path)?;
        if text.contains("JsonSchema") {
            text.hash(&mut hasher);
        }
    }
    let lock = files::read(root().join("Cargo.lock"))?;
    lock.split("[[package]]").find(|entry| entry.contains("name = \"schemars\"")).hash(&mut hasher);
    let folder = install::cached(&format!("schema-{:016x}", hasher.finish()), |folder| {
        // A folder of its own, since other features would make every other build start again.
        let schema = cargo()
            .args(["run", "--package", "kineo", "--example", "schema"])
            .args(["--no-default-features", "--features", "schema"])
            .args(["--config", "profile.dev.package.'*'.opt-level=0", "--target-dir"])
            .arg(target().join("schema"))
            .read()?;
        files::write(folder.join("schema.json"), &schema)
    })?;
    Ok(folder.join("schema.json"))
}
