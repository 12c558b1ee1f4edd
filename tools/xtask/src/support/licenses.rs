//! The licences of all that is linked into a package.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Context, Result};

use super::{Run, cargo, files, root};

const PREFACE: &str = "\
Kineo is MIT OR Apache-2.0: see LICENSE-MIT and LICENSE-APACHE.

Its binaries also hold Rust's standard library (MIT OR Apache-2.0, copyright The Rust Project
Developers), may hold parts of the compiler's runtime (LLVM's: Apache-2.0 WITH LLVM-exception;
mingw-w64's: ZPL-2.1 or public domain), and hold the crates below.
";

/// The crate of the command's font has only the licence of its own code.
const FONT: (&str, &str) = (
    "noto-sans-mono-bitmap ",
    "Its bitmaps are of Noto Sans Mono, copyright The Noto Project Authors, under this licence:",
);

/// Writes Kineo's licences into `folder`, and those of the crates that `packages` link. They are
/// packages of the workspace in `workspace`.
pub fn write(workspace: &str, packages: &[&str], triple: &str, folder: &Path) -> Result<()> {
    for name in ["LICENSE-MIT", "LICENSE-APACHE"] {
        files::copy(name, folder.join(name))?;
    }
    let workspace = root().join(workspace);
    let metadata = cargo()
        .args(["metadata", "--format-version=1", "--filter-platform", triple])
        .current_dir(&workspace)
        .read()?;
    let manifests = metadata.split("\"manifest_path\":\"").skip(1);
    let sources: Vec<_> =
        manifests.filter_map(|rest| Path::new(rest.split('"').next()?).parent()).collect();
    let tree = cargo()
        .args(["tree", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}|{l}|"])
        .args(["--target", triple])
        .args(packages.iter().flat_map(|package| ["--package", package]))
        .current_dir(&workspace)
        .read()?;
    let crates = tree.lines().filter_map(|line| line.rsplit_once('|')?.0.split_once('|'));
    let mut text = PREFACE.to_owned();
    // The project's own packages are listed with their paths, in parentheses.
    for (name, license) in crates.filter(|it| !it.0.contains('(')).collect::<BTreeSet<_>>() {
        text += &format!("\n{}\n{name}: {license}\n", "=".repeat(80));
        let source = sources.iter().find(|path| path.ends_with(name.replace(" v", "-")));
        for path in files::under(source.with_context(|| format!("no source for {name}"))?)? {
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if ["LICEN", "UNLICEN", "COPYING", "NOTICE"].iter().any(|it| file.starts_with(it)) {
                text += &format!("\n{}\n", String::from_utf8_lossy(&fs::read(path)?).trim());
            }
        }
        if name.starts_with(FONT.0) {
            let license = spdx::license_id("OFL-1.1").context("SPDX lists no OFL-1.1")?;
            text += &format!("\n{}\n\n{}\n", FONT.1, license.text().trim());
        }
    }
    files::write(folder.join("THIRD-PARTY.txt"), text)
}
