//! Running commands.

use std::{
    env,
    ffi::OsStr,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

use super::{root, target};

/// A command that runs in the repository's root.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root()).stdin(Stdio::null());
    // `cargo run` describes xtask in these. Build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    // It also puts the debug build on the library path, where it would win over any other.
    if let Some(path) = env::var_os("LD_LIBRARY_PATH") {
        let others = env::split_paths(&path).filter(|folder| !folder.starts_with(target()));
        let others = env::join_paths(others);
        command.env("LD_LIBRARY_PATH", others.unwrap_or(path));
    }
    command
}

/// The cargo that started xtask.
pub fn cargo() -> Command {
    command(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Ways to run a command for which any status but success is an error.
pub trait Run {
    /// Runs the command and shows its output.
    fn run(&mut self) -> Result<()>;
    /// Runs the command and returns its standard output. A failure shows all its output.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("cannot start {}", describe(self)))?;
        ensure!(status.success(), "{} failed ({status})", describe(self));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| format!("cannot start {}", describe(self)))?;
        let [text, errors] = [&output.stdout, &output.stderr].map(|x| String::from_utf8_lossy(x));
        let status = output.status;
        ensure!(status.success(), "{} failed ({status}):\n{text}{errors}", describe(self));
        Ok(text.into())
    }
}

fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    format!("`{}`", words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" "))
}
