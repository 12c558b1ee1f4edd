//! `cargo xtask generate`: the committed files that follow from `bindings/c/src` and the document's types.

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
};

use anyhow::{Result, ensure};

use crate::support::{Run, cargo, command, files, install, root, scratch, target};

const OUTPUTS: [&str; 3] = [
    "include/kineo.h",
    "bindings/csharp/Kineo/Interop/NativeMethods.g.cs",
    "docs/controller.schema.json",
];

pub fn run() -> Result<()> {
    stale()?.iter().try_for_each(|(path, text)| files::write(root().join(path), text))
}

/// Fails if a generated file differs from what the source gives now.
pub fn check() -> Result<()> {
    let stale: Vec<_> = stale()?.into_iter().map(|(path, _)| path).collect();
    ensure!(stale.is_empty(), "out of date: {}; run `cargo xtask generate`", stale.join(", "));
    Ok(())
}

/// The outputs that have to change, with their new text.
fn stale() -> Result<Vec<(&'static str, String)>> {
    let folder = scratch("generate")?;
    let fresh = [folder.join("header"), folder.join("csharp")];
    command(generator()?).arg("bindings/c/src").args(&fresh).run()?;
    let mut stale = Vec::new();
    for (path, fresh) in OUTPUTS.into_iter().zip(fresh.into_iter().chain([schema()?])) {
        let text = files::read(fresh)?;
        if files::read(root().join(path)).ok().as_ref() != Some(&text) {
            stale.push((path, text));
        }
    }
    Ok(stale)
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
