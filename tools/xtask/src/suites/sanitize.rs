//! The C and C++ tests under AddressSanitizer, which finds leaks too, and under ThreadSanitizer.
//! The library is instrumented as well as the tests.

use anyhow::{Result, bail, ensure};

use super::{c, cpp};
use crate::support::{
    Run, cargo, files, install, native::Library, platform::Platform, sysroot, target,
};

pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the sanitizers are set up for Linux only");
    install::apt(&["clang", "libclang-rt-dev"])?;
    match arguments.first().map(String::as_str) {
        Some("address") => run_under("address", "asan", &[]),
        Some("thread") => run_under("thread", "tsan", &["threads".into()]),
        Some(other) => bail!("`{other}` is neither `address` nor `thread`"),
        None => ["address", "thread"].into_iter().try_for_each(|name| run(&[name.into()])),
    }
}

fn run_under(sanitizer: &str, runtime: &str, filter: &[String]) -> Result<()> {
    let triple = Platform::host()?.triple;
    let build = target().join(runtime);
    // ThreadSanitizer must see every atomic operation, the standard library's too.
    let needs_std = sanitizer == "thread";
    (if needs_std { sysroot::cargo_with_source()? } else { cargo() })
        .args([
            "build",
            "--locked",
            "--package",
            "kineo-library",
            "--target",
            triple,
            "--target-dir",
        ])
        .arg(&build)
        .args(needs_std.then_some("-Zbuild-std"))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTFLAGS", format!("-Zsanitizer={sanitizer}"))
        .run()?;
    let library = Library { folder: build.join(triple).join("debug") };

    // Rust's runtime, because clang's may be older than the code that rustc has instrumented.
    let mut runtimes = files::under(sysroot::installed()?.join("lib/rustlib").join(triple))?;
    runtimes.retain(|path| path.to_string_lossy().ends_with(&format!("_rt.{runtime}.a")));
    let [runtime] = runtimes.as_slice() else { bail!("this Rust has no {runtime} runtime") };
    let flags = [
        "-g",
        &format!("-fsanitize={sanitizer}"),
        "-fno-sanitize-link-runtime",
        "-Wno-unused-command-line-argument",
        "-rdynamic",
        &format!("-Wl,--whole-archive,{},--no-whole-archive", runtime.display()),
    ];
    let mut programs = vec![cpp::tests()?];
    if filter.is_empty() {
        programs.push(c::tests("c", files::with_extension("tests/c", "c")?)?);
    }
    programs.into_iter().try_for_each(|program| {
        let program = program.compilers("clang", "clang++").flags(&flags, &[]);
        c::run_tests(&program.build(&library)?, filter)
    })
}
