//! The editor's page: its linters, and its tests in a browser against the real command.

use std::{
    env::{self, consts::EXE_SUFFIX},
    path::PathBuf,
};

use anyhow::{Context, Result};

use crate::{
    sample,
    support::{Run, cargo, install, native::Library, page, target},
};

pub fn run(filter: &[String]) -> Result<()> {
    if filter.is_empty() {
        page::npm()?.args(["run", "lint"]).run()?;
    }
    page::build()?;
    // The same build as the `rust` suite's.
    cargo().args(["test", "--locked", "--workspace", "--test", "command", "--no-run"]).run()?;
    let mut test = page::npm()?;
    test.env("KINEO", target().join(format!("debug/kineo{EXE_SUFFIX}")));
    test.env("KINEO_PLATFORMER", sample::program("platformer")?.build(&Library::debug()?)?);
    test.env("CHROMIUM", browser()?).args(["test", "--"]).args(filter).run()
}

fn browser() -> Result<PathBuf> {
    let installed = || ["chromium", "google-chrome"].into_iter().find_map(install::find);
    if let Some(browser) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(installed) {
        return Ok(browser);
    }
    install::apt(&["chromium"])?;
    installed().context("install Chromium, or set CHROMIUM to the path of Chrome")
}
