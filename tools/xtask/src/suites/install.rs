//! The crate and the command as a Rust user gets them: from git, and from their packages.

use std::{
    env::consts::EXE_SUFFIX,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use super::rust;
use crate::support::{Outside, Run, VERSION, cargo, command, files, install, root, target};

pub fn run(_: &[String]) -> Result<()> {
    install::apt(&["cmake", "git"])?;
    let outside = &Outside::new("install")?.0;
    files::copy("samples/assets", outside.join("samples/assets"))?;

    let url = format!("file://{}", root().display());
    install_and_preview(
        cargo().args(["install", "--locked", "--git", &url, "kineo-cli"]),
        outside,
    )?;
    println!("the command, from git ... ok");

    let package = ["package", "--locked", "--allow-dirty", "--no-verify"];
    cargo().args(package).args(["--package", "kineo", "--package", "kineo-cli"]).run()?;
    let (library, cli) = (unpack("kineo", outside)?, unpack("kineo-cli", outside)?);
    // The command's package names the library by its version, which may not be published yet.
    let patch = format!("patch.crates-io.kineo.path='{}'", library.display());
    install_and_preview(cargo().args(["install", "--config", &patch, "--path"]).arg(cli), outside)?;
    println!("the command, from its package ... ok");

    let manifest = "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n[dependencies]\n";
    let game = outside.join("game");
    files::write(
        game.join("Cargo.toml"),
        format!("{manifest}kineo.path = '{}'", library.display()),
    )?;
    files::copy("samples/rust/terminal.rs", game.join("src/main.rs"))?;
    let mut run = cargo();
    run.args(["run", "--manifest-path"]).arg(game.join("Cargo.toml"));
    rust::check_sample(in_folder(&mut run, outside))
}

/// Runs cargo outside the checkout. All three builds share their dependencies.
fn in_folder<'a>(cargo: &'a mut Command, outside: &Path) -> &'a mut Command {
    cargo.current_dir(outside).env("CARGO_TARGET_DIR", target().join("installed"))
}

fn unpack(name: &str, into: &Path) -> Result<PathBuf> {
    let package = target().join(format!("package/{name}-{VERSION}.crate"));
    command("cmake").args(["-E", "tar", "xf"]).arg(package).current_dir(into).run()?;
    Ok(into.join(format!("{name}-{VERSION}")))
}

/// Installs the command, and has it preview a file that is in another folder than the one it runs in.
fn install_and_preview(install: &mut Command, outside: &Path) -> Result<()> {
    in_folder(install, outside).args(["--debug", "--force", "--root", "tools"]).run()?;
    let (folder, picture) = (outside.join("tools"), "preview.gif");
    command(folder.join(format!("bin/kineo{EXE_SUFFIX}")))
        .args(["preview", "../samples/assets/hero.aseprite", "--clip", "run", "--output", picture])
        .current_dir(&folder)
        .run()?;
    ensure!(std::fs::read(folder.join(picture))?.starts_with(b"GIF89a"), "the preview is no GIF");
    Ok(std::fs::remove_file(folder.join(picture))?)
}
