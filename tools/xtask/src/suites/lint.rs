//! Formatting, clippy and the generated files.

use anyhow::Result;

use crate::{
    generate,
    support::{Run, cargo, root, target},
};

pub fn run(_: &[String]) -> Result<()> {
    generate::check()?;
    for (workspace, build) in [(".", target()), ("tools/generate", target().join("generate"))] {
        let folder = root().join(workspace);
        cargo().args(["fmt", "--all", "--check"]).current_dir(&folder).run()?;
        cargo()
            .args(["clippy", "--locked", "--workspace", "--all-targets", "--target-dir"])
            .arg(build)
            .args(["--", "--deny", "warnings"])
            .current_dir(&folder)
            .run()?;
    }
    // Every importer is optional, and the ABI is the same without them.
    cargo().args(["check", "--package", "kineo", "--no-default-features"]).run()
}
