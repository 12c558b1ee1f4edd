//! Crowds of sprites.

use anyhow::Result;

use super::{Row, best, program};
use crate::support::{command, native::Library, shared};

pub(super) fn rows(library: &Library) -> Result<Vec<Row>> {
    let Some(shared) = shared("the sprites")? else { return Ok(Vec::new()) };
    let sprites = program("sprites", library)?;
    let works = [
        ("100,000 sprites, changed ones pulled", "quiet", "100000"),
        ("1,000,000 sprites, changed ones pulled", "quiet", "1000000"),
        ("100,000 platformer sprites, all pulled", "platformer", "100000"),
    ];
    let figures = best(works.map(|(_, work, count)| {
        let mut run = command(&sprites);
        run.args([work, count]).arg(&shared);
        run
    }))?;
    let row = |((work, ..), kineo): ((&str, _, _), f64)| Row {
        work: work.into(),
        unit: "ns a sprite",
        kineo,
        peer: None,
        target: None,
    };
    Ok(works.into_iter().zip(figures).map(row).collect())
}
