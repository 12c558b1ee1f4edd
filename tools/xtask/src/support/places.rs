//! Where things are.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use tempfile::TempDir;

/// The version of every package.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The root of the repository.
pub fn root() -> PathBuf {
    // As `cargo run` gives it, because cargo does not build xtask again when the checkout moves.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).ancestors().nth(2).expect("xtask is in tools/xtask").into()
}

/// Cargo's build folder.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Where finished packages go.
pub fn dist() -> PathBuf {
    target().join("dist")
}

/// Where downloaded tools are kept, for all checkouts: `$KINEO_CACHE`, or the user's cache.
pub fn cache() -> PathBuf {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let user = variable("XDG_CACHE_HOME").or(variable("LOCALAPPDATA"));
    let user = user.or(variable("HOME").map(|home| home.join(".cache")));
    variable("KINEO_CACHE").unwrap_or_else(|| user.unwrap_or_else(target).join("kineo"))
}

/// The shared test data. Without it this says that `what` was skipped, or under CI fails.
pub fn shared(what: &str) -> Result<Option<PathBuf>> {
    let folder = root().join(env::var_os("KINEO_SHARED").unwrap_or("../shared".into()));
    if folder.is_dir() {
        return Ok(Some(folder));
    }
    ensure!(env::var("CI").as_deref() != Ok("true"), "no shared data in {}", folder.display());
    println!("skipped {what}: no shared data; set KINEO_SHARED");
    Ok(None)
}

/// An empty folder under the build folder.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let folder = target().join("xtask").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// An empty folder outside the checkout, as a user's project is. Dropping it deletes it.
pub struct Outside(pub PathBuf, #[expect(dead_code, reason = "it is only dropped")] TempDir);

impl Outside {
    pub fn new(name: &str) -> Result<Self> {
        let folder = TempDir::with_prefix(format!("kineo-{name}-"))?;
        Ok(Self(folder.path().into(), folder))
    }
}
