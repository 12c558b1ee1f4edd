//! Rust's standard library for another target: from rustup, or else built from its source.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use super::{Run, command, files, install, scratch};

/// Makes a cargo command able to build for `triple`.
pub fn provide(triple: &str, cargo: &mut Command) -> Result<()> {
    if installed()?.join("lib/rustlib").join(triple).exists() {
        return Ok(());
    }
    let name = format!("std-{}-{triple}", version()?);
    let built_before = super::cache().join(&name).exists();
    if !built_before && command("rustup").args(["target", "add", triple]).read().is_ok() {
        return Ok(());
    }
    let sysroot = install::cached(&name, |folder| build(triple, folder))?;
    cargo.env("CARGO_ENCODED_RUSTFLAGS", format!("--sysroot={}", sysroot.display()));
    Ok(())
}

/// The cargo of a copy of the toolchain that has the standard library's source, for `-Zbuild-std`.
pub fn cargo_with_source() -> Result<Command> {
    let version = version()?;
    let toolchain = install::cached(&format!("toolchain-{version}"), |folder| {
        for part in ["bin", "lib"] {
            files::copy(installed()?.join(part), folder.join(part))?;
        }
        let source = "lib/rustlib/src";
        if !folder.join(source).exists() {
            let package = install::conda(&format!("rust-src={version}"))?;
            files::copy(package.join(source), folder.join(source))?;
        }
        Ok(())
    })?;
    let mut cargo = command(toolchain.join("bin/cargo"));
    // rustc finds its sysroot from its own libraries, and rustup's path leads to the original's.
    cargo.env_remove("LD_LIBRARY_PATH");
    cargo.env("RUSTC", toolchain.join("bin/rustc")).env("RUSTC_BOOTSTRAP", "1");
    Ok(cargo)
}

fn build(triple: &str, sysroot: &Path) -> Result<()> {
    let empty = scratch("empty-crate")?;
    files::write(empty.join("Cargo.toml"), "[package]\nname = 'empty'\n[workspace]\n")?;
    files::write(empty.join("src/lib.rs"), "")?;
    cargo_with_source()?
        .args(["build", "--release", "-Zbuild-std=std,panic_abort,panic_unwind"])
        .args(["--target-dir", "target", "--target", triple])
        .env("RUSTFLAGS", "-Cembed-bitcode=yes")
        .current_dir(&empty)
        .run()?;
    let libraries = sysroot.join("lib/rustlib").join(triple).join("lib");
    files::copy(empty.join("target").join(triple).join("release/deps"), &libraries)?;
    if triple.ends_with("windows-gnu") {
        build_startup_objects(triple, sysroot, &libraries)?;
    }
    Ok(())
}

fn build_startup_objects(triple: &str, sysroot: &Path, libraries: &Path) -> Result<()> {
    let toolchain = super::cache().join(format!("toolchain-{}", version()?));
    for name in ["rsbegin", "rsend"] {
        command("rustc")
            .env("RUSTC_BOOTSTRAP", "1")
            .args(["--emit=obj", "--target", triple, "--sysroot"])
            .arg(sysroot)
            .arg(toolchain.join(format!("lib/rustlib/src/rust/library/rtstartup/{name}.rs")))
            .arg("-o")
            .arg(libraries.join(format!("{name}.o")))
            .run()?;
    }
    Ok(())
}

/// The sysroot of the toolchain in use.
pub fn installed() -> Result<PathBuf> {
    Ok(command("rustc").args(["--print", "sysroot"]).read()?.trim().into())
}

fn version() -> Result<String> {
    let text = command("rustc").arg("--version").read()?;
    Ok(text.split(' ').nth(1).context("rustc gave no version")?.into())
}
