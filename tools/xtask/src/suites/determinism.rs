//! The long runs of the scripted game: its hash from sources and baked, and 10,000 ticks of rollback.

use anyhow::Result;

use crate::support::{Run, cargo};

/// Optimised, both for speed and because the optimiser must not change a bit either.
pub fn run(filter: &[String]) -> Result<()> {
    let tests = ["--package", "kineo-determinism", "--test", "long_runs", "--test", "baked"];
    // With link-time optimisation, each test program would compile all of Kineo again.
    let once = [("CARGO_PROFILE_RELEASE_LTO", "off"), ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "4")];
    cargo().envs(once).args(["test", "--locked", "--release"]).args(tests).args(filter).run()
}
