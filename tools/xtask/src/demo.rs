//! `cargo xtask demo`: a C++ host drives two characters, prints their events and draws them.

use std::path::{self, PathBuf};

use anyhow::Result;

use crate::support::{
    Run, command,
    native::{Library, Program},
    picture::Picture,
    target,
};

pub fn run(files: &[PathBuf]) -> Result<()> {
    let files: Vec<_> = files.iter().map(path::absolute).collect::<Result<_, _>>()?;
    let (host, picture) = (program().build(&Library::release()?)?, target().join("demo.bmp"));
    command(host).arg(&picture).args(files).run()?;
    Picture::convert(&picture)?;
    println!("the picture is {}", picture.with_extension("png").display());
    Ok(())
}

pub fn program() -> Program {
    Program::new("demo", ["samples/cpp/demo/main.cpp"]).flags(&["-O1"], &["/O1"])
}
