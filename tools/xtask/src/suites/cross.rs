//! Other platforms, run on Linux: Windows under wine, arm64 under qemu and wasm32 in node. Each must
//! give the determinism hash, and the first two run the C sample and the C tests as well.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::{c, samples};
use crate::{
    sample,
    support::{
        Run, cache, cargo, command, files, install, native::Library, platform::Platform, scratch,
        sysroot, target,
    },
};

const DETERMINISM: &str = "kineo-determinism";

type Check = fn() -> Result<()>;

pub fn run(filter: &[String]) -> Result<()> {
    ensure!(Platform::host()? == Platform::LINUX_X64, "this suite runs on Linux x64");
    let checks: [(&str, Check); 3] = [("windows", windows), ("arm64", arm64), ("wasm32", wasm32)];
    let known = |wanted: &String| checks.iter().any(|check| check.0 == wanted);
    ensure!(filter.iter().all(known), "choose from windows, arm64 and wasm32");
    for (name, check) in checks {
        if filter.is_empty() || filter.iter().any(|wanted| wanted == name) {
            check().context(name)?;
            println!("{name} ... ok");
        }
    }
    Ok(())
}

fn windows() -> Result<()> {
    install::apt(&["gcc-mingw-w64-x86-64", "wine", "wine64"])?;
    let (compiler, library) = ("x86_64-w64-mingw32-gcc", build(Platform::WINDOWS_X64)?);
    // Rust's standard library asks for this DLL, which wine 8 lacks.
    let shim = scratch("wine-shim")?;
    command(compiler)
        .args(["-shared", "tests/cross/bcryptprimitives.c", "-ladvapi32", "-o"])
        .arg(shim.join("bcryptprimitives.dll"))
        .run()?;
    files::copy(library.folder.join("kineo.dll"), shim.join("kineo.dll"))?;
    run_all(&library, compiler, |program| {
        let mut wine = command("wine");
        wine.arg(program.with_extension("exe")).env("WINEPATH", format!("Z:{}", shim.display()));
        wine.env("WINEPREFIX", cache().join("wine")).env("WINEDEBUG", "-all");
        // Otherwise a new prefix offers to download .NET and a browser engine.
        wine.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        wine
    })
}

fn arm64() -> Result<()> {
    install::apt(&["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross", "qemu-user"])?;
    run_all(&build(Platform::LINUX_ARM64)?, "aarch64-linux-gnu-gcc", |program| {
        let mut qemu = command("qemu-aarch64");
        qemu.args(["-L", "/usr/aarch64-linux-gnu"]).arg(program);
        qemu
    })
}

/// The library as it is shipped, and the determinism program.
fn build(platform: Platform) -> Result<Library> {
    platform.cargo_build()?.args(["--package", "kineo-library", "--package", DETERMINISM]).run()?;
    Ok(Library { folder: output(platform.triple) })
}

fn run_all(library: &Library, compiler: &str, emulate: impl Fn(&Path) -> Command) -> Result<()> {
    emulate(&library.folder.join(DETERMINISM)).run()?;
    let smallest = sample::program("smallest")?.compilers(compiler, compiler).build(library)?;
    samples::check_smallest(&emulate(&smallest).read()?)?;
    let tests = c::tests("c-cross", files::with_extension("tests/c", "c")?)?;
    let tests = tests.compilers(compiler, compiler).build(library)?;
    emulate(&tests).env("KINEO_SCRATCH", scratch("test-files")?).run()
}

fn wasm32() -> Result<()> {
    const TRIPLE: &str = "wasm32-unknown-unknown";
    if install::find("node").is_none() {
        install::apt(&["nodejs"])?;
    }
    let mut build = cargo();
    sysroot::provide(TRIPLE, &mut build)?;
    build
        .args(["build", "--release", "--locked", "--package", DETERMINISM, "--target", TRIPLE])
        .run()?;
    let module = output(TRIPLE).join(format!("{DETERMINISM}.wasm"));
    command("node").arg("tests/cross/run-wasm.mjs").arg(module).run()
}

fn output(triple: &str) -> PathBuf {
    target().join(triple).join("release")
}
