//! The tests in C on 32-bit Linux, where pointers are smaller and doubles less strictly aligned.

use anyhow::Result;

use super::c;
use crate::support::{
    Run, cargo, command, files, install, native::Library, platform::Platform, scratch, sysroot,
    target,
};

const TRIPLE: &str = "i686-unknown-linux-gnu";
// Not `gcc -m32`, whose package Debian cannot hold beside any cross compiler.
const COMPILER: &str = "i686-linux-gnu-gcc";
const LIBRARIES: &str = "/usr/i686-linux-gnu/lib";

pub fn run(filter: &[String]) -> Result<()> {
    if Platform::host()? != Platform::LINUX_X64 {
        println!("skipped the 32-bit tests: they run on Linux x64");
        return Ok(());
    }
    install::apt(&["gcc-i686-linux-gnu", "libc6-dev-i386-cross"])?;
    let mut build = cargo();
    sysroot::provide(TRIPLE, &mut build)?;
    build
        .args(["build", "--locked", "--package", "kineo-library", "--target", TRIPLE])
        .args(["--config", "profile.dev.package.'*'.opt-level=0"])
        .env("CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_LINKER", COMPILER)
        .run()?;
    let program = c::tests("c32", files::with_extension("tests/c", "c")?)?
        .compilers(COMPILER, COMPILER)
        // The x87's wider numbers would make the tests' own arithmetic differ.
        .flags(&["-msse2", "-mfpmath=sse"], &[])
        .build(&Library { folder: target().join(TRIPLE).join("debug") })?;
    command(format!("{LIBRARIES}/ld-linux.so.2"))
        .args(["--library-path", LIBRARIES])
        .arg(program)
        .args(filter)
        .env("KINEO_SCRATCH", scratch("test-files")?)
        .run()
}
