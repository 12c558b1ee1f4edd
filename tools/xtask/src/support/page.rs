//! The editor's page, which Node builds.

use std::{env, path::PathBuf, process::Command};

use anyhow::{Context, Result};

use super::{Run, command, files, install, root};

/// The lock file as it was when the packages were last installed.
const INSTALLED: &str = "editor/node_modules/.installed-lock.json";

/// `npm` in `editor`, with the packages installed.
pub fn npm() -> Result<Command> {
    let lock = files::read("editor/package-lock.json")?;
    if files::read(INSTALLED).ok().as_ref() != Some(&lock) {
        bare_npm()?.args(["ci", "--no-audit", "--no-fund"]).run()?;
        files::write(INSTALLED, lock)?;
    }
    bare_npm()
}

fn bare_npm() -> Result<Command> {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" });
    if install::find("node").is_none() {
        let node = install::conda("nodejs=22").context("the editor is built with Node")?;
        let others = env::var_os("PATH").unwrap_or_default();
        let folders = [node.join("bin"), node].into_iter().chain(env::split_paths(&others));
        npm.env("PATH", env::join_paths(folders)?);
    }
    npm.current_dir(root().join("editor"));
    Ok(npm)
}

/// Builds the page, and returns its folder.
pub fn build() -> Result<PathBuf> {
    npm()?.args(["run", "build"]).read()?;
    Ok(root().join("editor/dist"))
}
