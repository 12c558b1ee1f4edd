//! `cargo xtask`: everything that the project does besides `cargo build`.

mod bench;
mod demo;
mod fuzz;
mod generate;
mod package;
mod sample;
mod suites;
mod support;

use std::{env, process::ExitCode};

use anyhow::Result;

/// A command's name, its arguments, what it does, and its function.
type Task = (&'static str, &'static str, &'static str, fn(&[String]) -> Result<()>);

const TASKS: &[Task] = &[
    ("demo", "[FILE...]", "Animates the sample characters, or yours, from C++", demo::run),
    ("sample", "NAME", "Plays smallest, platformer or character", sample::run),
    ("test", "[SUITE [FILTER]]", "Runs one suite, or all that CI runs", suites::run),
    ("generate", "[--check]", "Writes kineo.h, the C# declarations and the schema", generate::run),
    ("bench", "[GROUP...]", "Measures the library beside its peers", bench::run),
    ("fuzz", "[TARGET...] [SECONDS]", "Fuzzes the readers and the C ABI", fuzz::run),
    ("package", "[PACKAGE] [PLATFORM]", "Makes the packages of a release", package::run),
    ("godot", "", "Sets up the sample project for Godot", package::godot::sample),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let name = arguments.first().map_or("help", String::as_str);
    let Some((.., run)) = TASKS.iter().find(|task| task.0 == name) else {
        eprintln!("usage: cargo xtask COMMAND\n");
        for (name, arguments, summary, _) in TASKS {
            eprintln!("  {:<28}{summary}", format!("{name} {arguments}"));
        }
        eprintln!("\nsuites: {}", suites::names());
        return ExitCode::from(if matches!(name, "help" | "--help" | "-h") { 0 } else { 2 });
    };
    match run(&arguments[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
