//! The platforms that Kineo ships for, and building for each.

use std::{
    env::{self, consts},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result};

use super::{Run, cargo, command, install, sysroot, target};

#[derive(Clone, Copy, PartialEq)]
pub struct Platform {
    /// As in the names of archives.
    pub name: &'static str,
    /// As in `std::env::consts::OS`.
    pub os: &'static str,
    pub triple: &'static str,
}

/// The oldest glibc on which the Linux builds run.
pub const GLIBC: &str = "2.17";

impl Platform {
    pub const LINUX_X64: Self = Self::new("linux-x64", "linux", "x86_64-unknown-linux-gnu");
    pub const LINUX_ARM64: Self = Self::new("linux-arm64", "linux", "aarch64-unknown-linux-gnu");
    pub const WINDOWS_X64: Self = Self::new(
        "windows-x64",
        "windows",
        if cfg!(target_env = "msvc") { "x86_64-pc-windows-msvc" } else { "x86_64-pc-windows-gnu" },
    );
    pub const MACOS_X64: Self = Self::new("macos-x64", "macos", "x86_64-apple-darwin");
    pub const MACOS_ARM64: Self = Self::new("macos-arm64", "macos", "aarch64-apple-darwin");

    const ALL: [Self; 5] =
        [Self::LINUX_X64, Self::LINUX_ARM64, Self::WINDOWS_X64, Self::MACOS_X64, Self::MACOS_ARM64];

    const fn new(name: &'static str, os: &'static str, triple: &'static str) -> Self {
        Self { name, os, triple }
    }

    /// This machine.
    pub fn host() -> Result<Self> {
        let is_host = |it: &Self| it.os == consts::OS && it.triple.starts_with(consts::ARCH);
        Self::ALL.into_iter().find(is_host).context("Kineo has no package for this platform")
    }

    /// Those that this machine can build: Linux builds all, and other systems their own.
    pub fn buildable() -> Vec<Self> {
        Self::ALL.into_iter().filter(|it| consts::OS == "linux" || it.os == consts::OS).collect()
    }

    /// `cargo build --release` for this platform, with its toolchain installed. Add the package.
    pub fn cargo_build(self) -> Result<Command> {
        let (mut build, triple) = if consts::OS != "linux" || self.os == "windows" {
            if consts::OS == "linux" {
                install::apt(&["gcc-mingw-w64-x86-64"])?;
            }
            let mut build = cargo();
            build.arg("build");
            (build, self.triple.into())
        } else {
            let version = if self.os == "linux" { format!(".{GLIBC}") } else { String::new() };
            (zigbuild()?, format!("{}{version}", self.triple))
        };
        sysroot::provide(self.triple, &mut build)?;
        build.args(["--release", "--locked", "--target", &triple]);
        Ok(build)
    }

    /// Builds the libraries and the command as they are shipped, and returns their folder.
    pub fn build(self) -> Result<PathBuf> {
        self.cargo_build()?.args(["--package", "kineo-library", "--package", "kineo-cli"]).run()?;
        Ok(target().join(self.triple).join("release"))
    }

    /// The file name of the shared library that is called `name`.
    pub fn shared_library(self, name: &str) -> String {
        match self.os {
            "windows" => format!("{name}.dll"),
            "macos" => format!("lib{name}.dylib"),
            _ => format!("lib{name}.so"),
        }
    }
}

/// Zig's linker has the symbols of old glibcs and of macOS, which no other toolchain on Linux has.
fn zigbuild() -> Result<Command> {
    let programs = install::pip("zig-0.17.1", &["ziglang==0.17.1", "cargo-zigbuild==0.24.1"])?;
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([programs.clone()].into_iter().chain(env::split_paths(&path)))?;
    let mut build = command(programs.join("cargo-zigbuild"));
    build.arg("zigbuild").env("PATH", path);
    Ok(build)
}
