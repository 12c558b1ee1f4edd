//! `cargo xtask generate`: the committed files that follow from `src/ffi`.

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};

use crate::support::{Run, cargo, command, files, install, root, scratch, target};

const OUTPUTS: [&str; 2] = ["include/kineo.h", "bindings/csharp/Kineo/Interop/NativeMethods.g.cs"];

pub fn run(arguments: &[String]) -> Result<()> {
    match arguments {
        [] => stale()?.iter().try_for_each(|(path, text)| files::write(root().join(path), text)),
        [flag] if flag == "--check" => check(),
        _ => bail!("usage: cargo xtask generate [--check]"),
    }
}

/// Fails if a generated file differs from what `src/ffi` gives now.
pub fn check() -> Result<()> {
    let stale: Vec<_> = stale()?.into_iter().map(|(path, _)| path).collect();
    ensure!(stale.is_empty(), "out of date: {}; run `cargo xtask generate`", stale.join(", "));
    Ok(())
}

/// The outputs that have to change, with their new text.
fn stale() -> Result<Vec<(&'static str, String)>> {
    let folder = scratch("generate")?;
    let fresh = [folder.join("header"), folder.join("csharp")];
    command(generator()?).arg("src/ffi").args(&fresh).run()?;
    let mut stale = Vec::new();
    for (path, fresh) in OUTPUTS.into_iter().zip(fresh) {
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
