//! The platforms that Kineo ships for, and building for each.

use std::{
    env::{self, consts},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result};

use super::{Run, cargo, command, install, native::RUNTIME_ALONE, sysroot, target};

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

/// The oldest API level on which the Android builds run.
const ANDROID_API: u32 = 24;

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

    const ALL: [Self; 9] = [
        Self::LINUX_X64,
        Self::LINUX_ARM64,
        Self::WINDOWS_X64,
        Self::MACOS_X64,
        Self::MACOS_ARM64,
        Self::new("android-arm64", "android", "aarch64-linux-android"),
        Self::new("android-x64", "android", "x86_64-linux-android"),
        Self::new("ios-arm64", "ios", "aarch64-apple-ios"),
        Self::new("iossimulator-arm64", "ios", "aarch64-apple-ios-sim"),
    ];

    const fn new(name: &'static str, os: &'static str, triple: &'static str) -> Self {
        Self { name, os, triple }
    }

    /// This machine.
    pub fn host() -> Result<Self> {
        let is_host = |it: &Self| it.os == consts::OS && it.triple.starts_with(consts::ARCH);
        Self::ALL.into_iter().find(is_host).context("Kineo has no package for this platform")
    }

    /// Those that this machine can build: Linux builds all, and other systems their own and the mobile.
    pub fn buildable() -> Vec<Self> {
        let can_build = |it: &Self| consts::OS == "linux" || it.os == consts::OS || it.is_mobile();
        Self::ALL.into_iter().filter(can_build).collect()
    }

    pub fn is_mobile(self) -> bool {
        matches!(self.os, "android" | "ios")
    }

    /// Whether there is a linker and a C compiler for it: for Android the NDK's, and for iOS Xcode's.
    pub fn has_toolchain(self) -> bool {
        match self.os {
            "android" => ndk_programs().is_some(),
            "ios" => consts::OS == "macos",
            _ => true,
        }
    }

    /// `cargo build --release` for this platform, with its toolchain installed. Add the package.
    pub fn cargo_build(self) -> Result<Command> {
        self.cargo("build", "release")
    }

    /// A cargo command for this platform. Only the mobile ones take another than `build`.
    pub fn cargo(self, verb: &str, profile: &str) -> Result<Command> {
        let (mut build, triple) =
            if consts::OS != "linux" || self.os == "windows" || self.is_mobile() {
                if consts::OS == "linux" && self.os == "windows" {
                    install::apt(&["gcc-mingw-w64-x86-64"])?;
                }
                let mut build = cargo();
                build.arg(verb);
                (build, self.triple.into())
            } else {
                let version = if self.os == "linux" { format!(".{GLIBC}") } else { String::new() };
                (zigbuild()?, format!("{}{version}", self.triple))
            };
        if let Some(programs) = ndk_programs().filter(|_| self.os == "android") {
            let suffix = if cfg!(windows) { ".cmd" } else { "" };
            let clang = programs.join(format!("{}{ANDROID_API}-clang{suffix}", self.triple));
            let key = self.triple.replace('-', "_");
            build.env(format!("CARGO_TARGET_{}_LINKER", key.to_uppercase()), &clang);
            build
                .env(format!("CC_{key}"), clang)
                .env(format!("AR_{key}"), programs.join("llvm-ar"));
        }
        sysroot::provide(self.triple, &mut build)?;
        build.args(["--profile", profile, "--locked", "--target", &triple]);
        Ok(build)
    }

    /// Builds the libraries and, but for a mobile platform, the command, as they are shipped. Returns
    /// their folder.
    pub fn build(self) -> Result<PathBuf> {
        let command = if self.is_mobile() { &[][..] } else { &["--package", "kineo-cli"] };
        self.cargo_build()?.args(["--package", "kineo-library"]).args(command).run()?;
        Ok(target().join(self.triple).join("release"))
    }

    /// Builds the libraries with the runtime alone, and returns their folder.
    pub fn build_runtime(self) -> Result<PathBuf> {
        self.cargo("build", "runtime")?.args(RUNTIME_ALONE).run()?;
        Ok(target().join(self.triple).join("runtime"))
    }

    /// The file name of the `kineo` command.
    pub fn command(self) -> &'static str {
        if self.os == "windows" { "kineo.exe" } else { "kineo" }
    }

    /// The file name of the shared library that is called `name`.
    pub fn shared_library(self, name: &str) -> String {
        match self.os {
            "windows" => format!("{name}.dll"),
            "macos" | "ios" => format!("lib{name}.dylib"),
            _ => format!("lib{name}.so"),
        }
    }
}

/// The folder of the NDK's compilers, if `ANDROID_NDK_HOME` is set.
fn ndk_programs() -> Option<PathBuf> {
    let system = if consts::OS == "macos" { "darwin" } else { consts::OS };
    let ndk = PathBuf::from(env::var_os("ANDROID_NDK_HOME")?);
    Some(ndk.join(format!("toolchains/llvm/prebuilt/{system}-x86_64/bin")))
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
