//! Costs that could be out of all proportion to their causes.

use anyhow::{Context, Result};

use super::{Row, best, program};
use crate::support::{Run, command, native::Library};

pub(super) fn rows(library: &Library) -> Result<Vec<Row>> {
    let output = command(program("cliffs", library)?).read()?;
    let (table, worst) = output.trim_end().rsplit_once('\n').context("there is no table")?;
    println!("\n{table}\n");
    let (work, peer) = ("The dearest sprite after or beside any of that", Some(("before", 100.0)));
    let mut rows =
        vec![Row { work: work.into(), unit: "%", kineo: 100.0 * worst.parse::<f64>()?, peer }];

    let costs = program("costs", library)?;
    for (work, unit, peer, name, sizes) in [
        (
            "100 sprites that are left of 100,000",
            "ns an update",
            "a new world",
            "shrunk",
            ["100000", "100"],
        ),
        ("Setting a parameter that is not there", "ns", "one that is", "setting", ["99", "15"]),
        ("A world of one sprite with 64 frames", "bytes", "with one frame", "world", ["64", "1"]),
        ("Travelling along 2,000 states", "ns a hop", "along 100", "hop", ["2000", "100"]),
    ] {
        if unit == "bytes" && !cfg!(target_os = "linux") {
            println!("skipped a world's memory: it is measured on Linux");
            continue;
        }
        let [kineo, theirs] = best(sizes.map(|size| {
            let mut run = command(&costs);
            run.args([name, size]);
            run
        }))?;
        rows.push(Row { work: work.into(), unit, kineo, peer: Some((peer, theirs)) });
    }
    Ok(rows)
}
