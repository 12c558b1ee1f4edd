//! Motion matching. A search alone is out of the C ABI's reach, so its program is in Rust.

use anyhow::{Result, bail};

use super::Row;
use crate::support::{Run, cargo, native::Library, shared};

pub fn rows(_: &Library) -> Result<Vec<Row>> {
    let Some(shared) = shared("motion matching")? else { return Ok(Vec::new()) };
    let text =
        cargo().args(["bench", "--quiet", "--bench", "matching", "--"]).arg(shared).read()?;
    let row = |line: &'static str| match Vec::from_iter(line.split('\t'))[..] {
        [work, unit, kineo, peer, figure] => Ok(Row {
            work: work.into(),
            unit,
            kineo: kineo.parse()?,
            peer: Some((peer, figure.parse()?)),
        }),
        _ => bail!("`{line}` is no row"),
    };
    text.leak().lines().map(row).collect()
}
