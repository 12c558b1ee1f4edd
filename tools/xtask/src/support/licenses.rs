//! The licences of all that is linked into a package.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Context, Result};
use cargo_metadata::MetadataCommand;

use super::{Run, cargo, files, root};

const PREFACE: &str = "\
Kineo is MIT OR Apache-2.0: see LICENSE-MIT and LICENSE-APACHE.

Its binaries also hold Rust's standard library (MIT OR Apache-2.0, copyright The Rust Project
Developers), may hold parts of the compiler's runtime (LLVM's: Apache-2.0 WITH LLVM-exception;
mingw-w64's: ZPL-2.1 or public domain), and hold the crates below.
";

/// The crate of the command's font has only the licence of its own code.
const FONT: (&str, &str) = (
    "noto-sans-mono-bitmap",
    "Its bitmaps are of Noto Sans Mono, copyright The Noto Project Authors, under this licence:",
);

/// Writes Kineo's licences into `folder`, and those of the crates that `packages` link. They are
/// packages of the workspace in `workspace`.
pub fn write(workspace: &str, packages: &[&str], triple: &str, folder: &Path) -> Result<()> {
    for name in ["LICENSE-MIT", "LICENSE-APACHE"] {
        files::copy(name, folder.join(name))?;
    }
    let workspace = root().join(workspace);
    let metadata = MetadataCommand::new()
        .other_options(["--filter-platform".into(), triple.into()])
        .current_dir(&workspace)
        .exec()?;
    // The metadata has one set of features for the whole workspace, so it lists more than is linked.
    let tree = cargo()
        .args(["tree", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}"])
        .args(["--target", triple])
        .args(packages.iter().flat_map(|package| ["--package", package]))
        .current_dir(&workspace)
        .read()?;
    let linked = BTreeSet::from_iter(tree.lines().map(|line| line.trim_end_matches(" (*)")));
    let mut text = PREFACE.to_owned();
    for package in metadata.packages.iter().filter(|package| package.source.is_some()) {
        let name = format!("{} v{}", package.name, package.version);
        if !linked.contains(&*name) {
            continue;
        }
        let license = package.license.as_deref().unwrap_or_default();
        text += &format!("\n{}\n{name}: {license}\n", "=".repeat(80));
        for path in files::under(package.manifest_path.with_file_name(""))? {
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if ["LICEN", "UNLICEN", "COPYING", "NOTICE"].iter().any(|it| file.starts_with(it)) {
                text += &format!("\n{}\n", String::from_utf8_lossy(&fs::read(path)?).trim());
            }
        }
        if package.name == FONT.0 {
            let license = spdx::license_id("OFL-1.1").context("SPDX lists no OFL-1.1")?;
            text += &format!("\n{}\n\n{}\n", FONT.1, license.text().trim());
        }
    }
    files::write(folder.join("THIRD-PARTY.txt"), text)
}
