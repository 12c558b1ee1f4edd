//! The tests of the crate, the command and the tools.

use anyhow::Result;

use crate::support::{Run, cargo};

pub fn run(filter: &[String]) -> Result<()> {
    cargo().args(["test", "--locked", "--workspace", "--no-fail-fast"]).args(filter).run()
}
