//! Running the command, and finding data for it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value as Json;
use tempfile::TempDir;

#[path = "../../../../tests/kineo/support/shared.rs"]
mod shared;

pub use shared::shared;

/// A folder of a test's own, in which the command runs.
pub struct Folder(TempDir);

/// How a run of the command ended.
#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kineo"));
        command.args(arguments).current_dir(&self.0);
        command
    }

    pub fn kineo(&self, arguments: &[&str]) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Outcome { status: output.status.code(), out, err }
    }
}

impl Outcome {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Json {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Checks that the run failed with `status`, and said each of `words`.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:?}");
        for word in words {
            assert!(self.err.contains(word), "no `{word}` in: {}", self.err);
        }
    }
}

/// The path of one of the project's sample assets.
pub fn sample(name: &str) -> String {
    format!("{}/../../samples/assets/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Each file below `folder` whose name ends in `suffix`: its path without that, and its text.
pub fn files_ending(folder: &Path, suffix: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files_ending(&path, suffix));
        } else if let Some(stem) = path.to_str().unwrap().strip_suffix(suffix) {
            found.push((stem.to_owned(), fs::read_to_string(&path).unwrap()));
        }
    }
    found.sort();
    found
}

/// A small controller that needs no art.
pub const DOOR: &str = r#"format = 1
initial = "shut"
parameters = { force = 0.0, push = { trigger = true } }
states = { shut = {}, open = { loop = false } }
clips.shut.grid = { size = [8, 16], count = 1 }
clips.open.grid = { size = [8, 16], count = 2, columns = 4, start = 1 }
clips.open.fps = 10
clips.open.events = [{ frame = 1, name = "creak", value = 0.2 }]

[[transitions]]
from = "shut"
to = "open"
when = "push && force > 2"
"#;
