//! Writes all that follows from the C ABI's source. `cargo xtask generate` runs it in the
//! repository's root as `kineo-generate FOLDER`, and each file goes to its own path in that folder.

mod abi;
mod chapter;
mod cpp;
mod csharp;
mod header;
mod method;
mod role;
mod table;
mod text;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

/// Files, each as its name and its text.
type Files = Vec<(String, String)>;

fn main() -> Result<()> {
    let output = PathBuf::from(env::args_os().nth(1).context("usage: kineo-generate FOLDER")?);
    let write = |folder: &str, files: Files| -> Result<()> {
        let folder = output.join(folder);
        fs::create_dir_all(&folder)?;
        files.iter().try_for_each(|(name, text)| Ok(fs::write(folder.join(name), text)?))
    };
    let chapters = chapter::read(Path::new("bindings/c/src/lib.rs"))?;
    let abi = abi::Abi::read(&chapters)?;
    let table = table::Table::read(&abi)?;
    write("bindings/c", vec![("abi.json".into(), abi.to_json()?)])?;
    write("include", vec![("kineo.h".into(), header::generate(&chapters)?)])?;
    write("include/kineo/generated", cpp::generate(&abi, &table)?)?;
    let folder = "bindings/csharp/Kineo/Generated";
    write(folder, csharp::generate(&abi, &table)?)?;
    csharp::native::generate(&chapters, &output.join(folder).join("NativeMethods.g.cs"))
}
