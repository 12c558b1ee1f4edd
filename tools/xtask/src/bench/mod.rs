//! `cargo xtask bench`: the release library through its C ABI, beside its peers, in one table.

mod cliffs;
mod crowd;
mod csharp;
mod godot;
mod matching;
mod retarget;
mod shipping;
mod sprites;

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result};

use crate::support::{
    Run,
    native::{Library, Program},
};

/// A group's name, and the function that measures its rows.
type Group = (&'static str, fn(&Library) -> Result<Vec<Row>>);

const GROUPS: &[Group] = &[
    ("crowd", crowd::rows),
    ("csharp", csharp::rows),
    ("matching", matching::rows),
    ("retarget", retarget::rows),
    ("sprites", sprites::rows),
    ("cliffs", cliffs::rows),
    ("shipping", shipping::rows),
    ("godot", godot::rows),
];

/// How often each program is run. Kineo and its peer take turns, and each keeps its best.
const ROUNDS: usize = 5;

/// One piece of work. Less is better in every unit.
struct Row {
    work: String,
    unit: &'static str,
    kineo: f64,
    /// The peer's name and figure.
    peer: Option<(&'static str, f64)>,
}

pub fn names() -> Vec<&'static str> {
    GROUPS.iter().map(|group| group.0).collect()
}

pub fn run(names: &[String]) -> Result<()> {
    let (library, mut rows) = (Library::release()?, Vec::new());
    for (name, measure) in GROUPS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            println!("measuring {name}");
            rows.extend(measure(&library)?);
        }
    }
    print_table(&rows);
    Ok(())
}

/// Builds `benches/NAME.cpp`.
fn program(name: &str, library: &Library) -> Result<PathBuf> {
    let source = [format!("benches/{name}.cpp")];
    Program::new(&format!("bench-{name}"), source).flags(&["-O2"], &["/O2"]).strict().build(library)
}

/// Runs commands that each end by printing one number, in turns, and gives the lowest of each.
fn best<const N: usize>(mut commands: [Command; N]) -> Result<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let text = command.read()?;
            let last = text.lines().last().unwrap_or_default();
            *best = best.min(last.parse().with_context(|| format!("`{text}` is no number"))?);
        }
    }
    Ok(best)
}

/// Prints Markdown, for pasting into docs/performance.md.
fn print_table(rows: &[Row]) {
    let figure = |value: f64| format!("{value:.*}", usize::from(value < 100.0));
    let cells = |row: &Row| {
        let ratio = row.peer.map(|(_, peer)| peer / row.kineo);
        [
            row.work.clone(),
            format!("{} {}", figure(row.kineo), row.unit),
            row.peer.map(|(name, it)| format!("{} ({name})", figure(it))).unwrap_or_default(),
            ratio.map(|ratio| format!("{ratio:.2}")).unwrap_or_default(),
        ]
    };
    let head = [["Work", "Kineo", "Peer", "Ratio"], ["---"; 4]];
    let head = head.into_iter().map(|line| line.map(String::from));
    let lines: Vec<_> = head.chain(rows.iter().map(cells)).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    println!();
    for line in &lines {
        for (column, cell) in line.iter().enumerate() {
            print!("| {cell:0$} ", width(column).unwrap_or(0));
        }
        println!("|");
    }
}
