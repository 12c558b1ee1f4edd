//! `cargo xtask edit`: builds the editor and opens it.

use std::env::{self, consts::EXE_SUFFIX};

use anyhow::Result;

use crate::support::{Run, cargo, command, page, root, target};

pub fn run(arguments: &[String]) -> Result<()> {
    let page = page::build()?;
    cargo().args(["build", "--release", "--package", "kineo-cli"]).run()?;
    let mut edit = command(target().join(format!("release/kineo{EXE_SUFFIX}")));
    edit.arg("edit").env("KINEO_EDITOR", page).current_dir(env::current_dir()?);
    if arguments.first().is_none_or(|first| first.starts_with('-')) {
        edit.arg(root().join("samples/assets/hero.toml"));
    }
    edit.args(arguments).run()
}
