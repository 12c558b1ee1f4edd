//! The addon for Godot, and the sample project that uses it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::support::{
    Run, VERSION, cargo, command, dist, files, install, licenses, platform::Platform, root,
    scratch, target,
};

const WORKSPACE: &str = "bindings/godot";
const LIBRARY: &str = "kineo_godot";

pub fn package(platforms: &[Platform]) -> Result<()> {
    let build = |&platform: &Platform| {
        in_workspace(&mut platform.cargo_build()?).run()?;
        Ok((platform, build_folder().join(platform.triple).join("release")))
    };
    let linkable = platforms.iter().filter(|platform| platform.has_toolchain());
    zip(&linkable.map(build).collect::<Result<Vec<_>>>()?, &dist()).map(drop)
}

pub fn build_for_host() -> Result<()> {
    in_workspace(cargo().args(["build", "--release", "--locked"])).run()
}

/// The zip for this machine alone, which needs no other toolchain.
pub fn host_zip() -> Result<PathBuf> {
    build_for_host()?;
    zip(&[(Platform::host()?, build_folder().join("release"))], &scratch("godot-zip")?)
}

fn build_folder() -> PathBuf {
    target().join("godot")
}

/// Points a cargo command at the addon's workspace.
pub fn in_workspace(cargo: &mut Command) -> &mut Command {
    cargo.current_dir(root().join(WORKSPACE)).env("CARGO_TARGET_DIR", build_folder())
}

/// Zips the addon with the library in each platform's folder.
fn zip(libraries: &[(Platform, PathBuf)], into: &Path) -> Result<PathBuf> {
    let staging = scratch("godot-addon")?;
    let addon = staging.join("addons/kineo");
    files::copy(format!("{WORKSPACE}/addon"), &addon)?;
    files::copy("docs", addon.join("docs"))?;
    // The manual's picture is not for the game to import.
    files::write(addon.join("docs/.gdignore"), "")?;
    for (platform, built) in libraries {
        // A universal export for macOS puts both libraries in one folder.
        let name = match platform.name.strip_prefix("macos-") {
            Some(architecture) => format!("{LIBRARY}_{architecture}"),
            None => LIBRARY.into(),
        };
        let folder = addon.join("bin").join(platform.name);
        let [file, shipped] = [LIBRARY, &name].map(|it| platform.shared_library(it));
        files::copy(built.join(file), folder.join(shipped))?;
        licenses::write(WORKSPACE, &["kineo-godot"], platform.triple, &folder)?;
    }
    fs::create_dir_all(into)?;
    let zip = into.join(format!("kineo-godot-{VERSION}.zip"));
    archiver(&staging)?.arg("cf").arg(&zip).args(["--format=zip", "addons"]).run()?;
    Ok(zip)
}

fn archiver(folder: &Path) -> Result<Command> {
    install::apt(&["cmake"])?;
    let mut cmake = command("cmake");
    cmake.args(["-E", "tar"]).current_dir(folder);
    Ok(cmake)
}

/// Unzips the addon into a project.
pub fn install(zip: &Path, project: &Path) -> Result<()> {
    // Without a window, Godot aborts if it is the import that first finds an extension.
    files::write(
        project.join(".godot/extension_list.cfg"),
        "res://addons/kineo/kineo.gdextension\n",
    )?;
    archiver(project)?.arg("xf").arg(zip).run()
}

/// Copies the sample art into a folder, with the controllers under the extension that Godot imports.
pub fn copy_assets(folder: &Path) -> Result<()> {
    for path in files::under("samples/assets")? {
        let is_controller = path.extension().is_some_and(|extension| extension == "toml");
        let name = if is_controller { path.with_extension("kineo") } else { path.clone() };
        files::copy(path, folder.join(name.file_name().unwrap_or_default()))?;
    }
    Ok(())
}

pub fn lay_out_sample(zip: &Path, project: &Path) -> Result<()> {
    files::copy("samples/godot", project)?;
    copy_assets(&project.join("assets"))?;
    install(zip, project)
}

/// `cargo xtask godot`
pub fn sample() -> Result<()> {
    let project = target().join("godot-sample");
    lay_out_sample(&host_zip()?, &project)?;
    println!("open {} in Godot", project.join("project.godot").display());
    Ok(())
}
