//! The examples that are typed into a shell.

use std::{env, fs, path::Path, process::Command};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;

use super::{Release, compiled::built, expect};
use crate::{
    Task,
    package::sdk,
    support::{Run, command, files, install, platform::Platform, root, scratch},
};

fn shell(line: &str, folder: &Path) -> Command {
    let mut bash = command("bash");
    bash.args(["-o", "pipefail", "-c", line]).current_dir(folder);
    bash
}

/// Each page's lines run in order, in a folder that starts with only the art and a script.
pub fn command_lines(release: &Release) -> Result<()> {
    install::apt(&["graphviz"])?;
    let kineo = built(|it| it.executable.filter(|_| it.target.name == "kineo").map(Into::into))?;
    let others = env::var_os("PATH").unwrap_or_default();
    let path =
        env::join_paths([kineo.with_file_name("")].into_iter().chain(env::split_paths(&others)))?;
    for example in release.written_in("sh") {
        let folder = release.path(Path::new(&example.page).with_extension(""));
        files::copy("samples/assets/hero.aseprite", folder.join("hero.aseprite"))?;
        files::write(folder.join("jump.jsonl"), release.block("docs/command.md", "json", 1)?)?;
        for line in example.code.lines() {
            let words = Vec::from_iter(line.split_whitespace().take_while(|&word| word != "#"));
            match words[..] {
                ["kineo", ..] => {
                    let printed = shell(line, &folder).env("PATH", &path).read()?;
                    let file = words.iter().skip_while(|&&word| word != "-o").nth(1);
                    let size = file.map(|file| fs::metadata(folder.join(file))).transpose()?;
                    let size = size.map_or(printed.len() as u64, |it| it.len());
                    ensure!(size > 0 || words[1] == "init", "`{line}` gives nothing");
                }
                ["cargo", "xtask", ..] => {
                    _ = Task::try_parse_from(&words[1..]).context(line.to_owned())?
                }
                ["cargo", "run", ..] => _ = shell(line, &root()).read()?,
                // These change the user's machine. The suite `install` runs them.
                ["cargo", "add" | "install", .., folder] => {
                    files::read(format!("{}/Cargo.toml", folder.replace("PATH/TO/kineo", ".")))?;
                }
                // The parts `cmake` and `csharp` do what these do.
                ["cmake" | "dotnet", ..] => {}
                _ => bail!("nothing runs `{line}` of {}", example.page),
            }
        }
    }
    Ok(())
}

/// The quick start in C++, with the SDK as it is shipped.
pub fn cmake(release: &Release) -> Result<()> {
    install::apt(&["cmake", "make", "g++"])?;
    let (platform, unpacked) = (Platform::host()?, scratch("released-sdk")?);
    let archive = sdk::archive(platform)?;
    command("cmake").args(["-E", "tar", "xf"]).arg(archive).current_dir(&unpacked).run()?;
    let block = |language| release.block("docs/cpp.md", language, 1);
    files::write(release.path("CMakeLists.txt"), block("cmake")?)?;
    files::write(release.path("main.cpp"), block("cpp")?)?;
    let line = block("sh")?;
    let placeholder = line.split(['=', ' ']).find(|word| word.starts_with("path/to/"));
    let line = line.replace(placeholder.context("the line names no SDK")?, "\"$SDK\"");
    let sdk = unpacked.join(sdk::folder_name(platform));
    expect(&shell(&line, &release.path("")).env("SDK", sdk).read()?, "enter run")
}
