//! A million updates, which take too long for CI.

use anyhow::Result;

use crate::support::{Run, cargo};

pub fn run(_: &[String]) -> Result<()> {
    let test = ["--package", "kineo", "--test", "soak", "--", "--ignored", "--nocapture"];
    cargo().args(["test", "--locked", "--release"]).args(test).run()
}
