//! Finding the shared test data, for the tests of the crate and of the command.

use std::{env, io::Write, path::PathBuf};

/// A path in the shared test data. Without the data this reports a skip, or under CI fails.
pub fn shared(path: &str) -> Option<PathBuf> {
    let package = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let root = package.ancestors().find(|it| it.join("Cargo.lock").exists()).unwrap_or(&package);
    let beside = || root.join("../shared");
    let folder = env::var_os("KINEO_SHARED").map_or_else(beside, PathBuf::from);
    if folder.is_dir() {
        return Some(folder.join(path));
    }
    assert!(env::var("CI").as_deref() != Ok("true"), "no shared data in {}", folder.display());
    // Written directly, because the harness hides what a passing test prints.
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    let notice = format!("skipped {test}: no shared data; set KINEO_SHARED\n");
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
    None
}
