//! The tests of the crate, the command and the tools.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::support::{Run, cargo};

pub fn run(filter: &[String]) -> Result<()> {
    cargo().args(["test", "--locked", "--workspace", "--no-fail-fast"]).args(filter).run()?;
    if filter.is_empty() {
        let alone = ["--package", "kineo-c", "--test", "runtime_alone", "--", "--ignored"];
        cargo().args(["test", "--locked"]).args(alone).run()?;
        check_sample(cargo().args(["run", "--locked", "--example", "terminal"]))?;
    }
    Ok(())
}

/// Runs `samples/rust/terminal.rs`, which lists its states when it has no terminal to draw on.
pub fn check_sample(command: &mut Command) -> Result<()> {
    let output = command.read()?;
    let states: Vec<_> = output.lines().filter_map(|line| line.strip_prefix("enter ")).collect();
    let expected = ["idle", "run", "idle", "run", "idle", "attack", "combo", "idle"];
    ensure!(states == expected, "the Rust sample printed:\n{output}");
    println!("Rust sample ... ok");
    Ok(())
}
