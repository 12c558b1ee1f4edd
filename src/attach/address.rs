//! How an editor finds a game: by a file that only their user can read, which the game keeps locked.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{Result, error::error};

/// Where a game listens, and the secrets by which it and an editor know each other.
#[derive(Debug, Serialize, Deserialize)]
pub struct Address {
    /// What the game calls itself.
    pub name: String,
    /// The name of the file, without its extension.
    pub id: String,
    /// On loopback.
    pub port: u16,
    /// What an editor says first.
    pub key: String,
    /// What the game answers.
    pub proof: String,
}

/// The letters in a key.
pub(super) const KEY_LENGTH: usize = 32;

/// The folder of addresses.
pub fn folder() -> Result<PathBuf> {
    let chosen = env::var_os("KINEO_GAMES").map(PathBuf::from);
    chosen
        .or_else(|| Some(env::home_dir()?.join(".kineo").join("games")))
        .ok_or_else(|| error!(Io, "there is no home folder; name a private one in KINEO_GAMES"))
}

impl Address {
    pub(super) fn new(name: &str, port: u16) -> io::Result<Self> {
        Ok(Self { name: name.to_owned(), id: secret()?, port, key: secret()?, proof: secret()? })
    }

    /// The games that are running, by name. It removes the files of those that have ended.
    pub fn all(folder: &Path) -> Vec<Self> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
        let files = paths.filter(|path| path.extension().is_some_and(|it| it == "game"));
        let mut all = Vec::from_iter(files.filter_map(|path| Self::read(&path)));
        all.sort_by(|a, b| (&a.name, &a.id).cmp(&(&b.name, &b.id)));
        all
    }

    fn read(path: &Path) -> Option<Self> {
        let file = fs::File::open(path).ok()?;
        let address = serde_json::from_reader(io::BufReader::new(&file)).ok()?;
        if file.try_lock().is_ok() {
            _ = fs::remove_file(path);
            return None;
        }
        Some(address)
    }

    pub(super) fn post(&self, folder: &Path) -> io::Result<Posting> {
        let (mut folders, mut options) = (fs::DirBuilder::new(), fs::OpenOptions::new());
        #[cfg(unix)]
        {
            std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        folders.recursive(true).create(folder)?;
        // It takes its real name once it is locked, or it could be removed as an ended game's.
        let path = folder.join(&self.id);
        let file = options.read(true).write(true).create_new(true).open(&path)?;
        let mut posting = Posting { path, file };
        posting.file.write_all(&serde_json::to_vec(self)?)?;
        posting.file.lock_shared()?;
        let path = posting.path.with_extension("game");
        fs::rename(&posting.path, &path)?;
        posting.path = path;
        Ok(posting)
    }
}

/// A game's file, for as long as it is offered.
#[derive(Debug)]
pub(super) struct Posting {
    path: PathBuf,
    file: fs::File,
}

impl Drop for Posting {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

fn secret() -> io::Result<String> {
    let mut bytes = [0; KEY_LENGTH / 2];
    getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
