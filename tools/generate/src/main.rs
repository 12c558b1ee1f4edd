//! Writes the C header and the C# declarations. `cargo xtask generate` runs it as
//! `kineo-generate FFI_FOLDER HEADER CSHARP`.

mod chapter;
mod csharp;
mod header;

use std::{env, fs, path::PathBuf};

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [ffi, header, csharp] = arguments.as_slice() else {
        bail!("usage: kineo-generate FFI_FOLDER HEADER CSHARP");
    };
    let chapters = chapter::read(&ffi.join("lib.rs"))?;
    fs::write(header, header::generate(&chapters)?)?;
    csharp::generate(&chapters, csharp)
}
