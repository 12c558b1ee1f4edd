//! The tests in C: every file of `tests/c` is part of one program.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::support::{
    Run, command, files,
    native::{Library, Program},
    root, scratch,
};

pub fn run(filter: &[String]) -> Result<()> {
    let program = tests("c", files::with_extension("tests/c", "c")?)?.build(&Library::debug()?)?;
    run_tests(&program, filter)
}

/// A program that runs every `TEST(name)` in `sources`.
pub fn tests(name: &str, mut sources: Vec<PathBuf>) -> Result<Program> {
    let mut list = String::new();
    for path in &sources {
        let file = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = files::read(path)?;
        let tests = text.lines().filter_map(|line| line.strip_prefix("TEST(")?.split_once(')'));
        list.extend(tests.map(|(test, _)| format!("ENTRY(\"{file}\", {test})\n")));
    }
    let folder = scratch(&format!("{name}-list"))?;
    files::write(folder.join("tests.inc"), list)?;
    sources.extend(files::with_extension("tests/harness", "c")?);
    Ok(Program::new(name, sources).strict().include(folder).include(root().join("tests/harness")))
}

/// Runs such a program in the repository's root, with a folder in which it may write.
pub fn run_tests(program: &Path, filter: &[String]) -> Result<()> {
    let folder = scratch("test-files")?;
    command(program)
        .args(filter)
        .env("KINEO_SCRATCH", &folder)
        .env("KINEO_GAMES", folder.join("games"))
        .run()
}
