//! The examples in C, C++ and Rust.

use std::{
    env::{self, consts::EXE_SUFFIX},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message};

use super::{Release, expect};
use crate::support::{
    Run, cargo, command, files,
    native::{Library, Program},
    target,
};

pub fn c(release: &Release) -> Result<()> {
    let output = run_native(release, "c")?;
    ["frame 1 is at", "frame 4 is at"].iter().try_for_each(|words| expect(&output, words))
}

pub fn cpp(release: &Release) -> Result<()> {
    let output = run_native(release, "cpp")?;
    ["enter run", "draw the rect at"].iter().try_for_each(|words| expect(&output, words))
}

fn run_native(release: &Release, language: &str) -> Result<String> {
    let library = Library::debug()?;
    run_all(release, language, language, |source| {
        Program::new("released", [source]).build(&library)
    })
}

pub fn rust(release: &Release) -> Result<()> {
    let rlib = built(|artifact| {
        let files = artifact.filenames.into_iter().filter(|it| it.extension() == Some("rlib"));
        files.filter(|_| artifact.target.name == "kineo").map(Into::into).next()
    })?;
    let output = run_all(release, "rust", "rs", |source| {
        let program = release.path(format!("example{EXE_SUFFIX}"));
        let mut rustc = command(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "-L"]).arg(target().join("debug/deps"));
        rustc.arg(format!("--extern=kineo={}", rlib.display())).arg(source).arg("-o").arg(&program);
        rustc.read().map(|_| program)
    })?;
    ["dust in run", "draw "].iter().try_for_each(|words| expect(&output, words))
}

/// The file that `choose` takes from what a plain `cargo build` makes.
pub fn built(choose: impl Fn(Artifact) -> Option<PathBuf>) -> Result<PathBuf> {
    let log = cargo().args(["build", "--message-format=json-render-diagnostics"]).read()?;
    let found = Message::parse_stream(log.as_bytes()).find_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => choose(artifact),
        _ => None,
    });
    found.context("`cargo build` no longer makes what the examples need")
}

/// Builds and runs the file of a language's fragments and each of its whole programs. Gives what
/// the programs print.
fn run_all(
    release: &Release,
    language: &str,
    extension: &str,
    build: impl Fn(&Path) -> Result<PathBuf>,
) -> Result<String> {
    let run = |code: &str| {
        let source = release.path("example").with_extension(extension);
        files::write(&source, code)?;
        command(build(&source)?).current_dir(release.path("")).read()
    };
    let host = format!("fragments.{extension}");
    let fragments = release.fill(&host, language)?;
    run(&fragments).with_context(|| format!("in {host}"))?;
    let mut output = String::new();
    for example in release.written_in(language).filter(|it| !fragments.contains(&it.code)) {
        ensure!(example.code.contains(" main("), "{host} lacks a fragment of {}", example.page);
        output += &run(&example.code).with_context(|| format!("in {}", example.page))?;
    }
    Ok(output)
}
