//! Without the compiler and the importers, a load says which feature the build lacks.
//!
//! A build of the whole workspace turns them on, so run it as
//! `cargo test -p kineo-c --test runtime_alone -- --ignored`.

use kineo::{
    Controller, ErrorKind,
    import::{MemoryFiles, ModelFile, SpriteFile, SpriteOptions},
};

#[test]
#[ignore = "needs a build with no features"]
fn every_load_names_the_feature_that_it_needs() {
    let files = MemoryFiles::default()
        .with("a.toml", "format = 1")
        .with("a.ase", *include_bytes!("../../../samples/assets/dust.aseprite"))
        .with("a.png", *b"\x89PNG")
        .with("a.glb", *b"glTF");
    let sprites = |path| SpriteFile::load(path, &files, &SpriteOptions::default()).map(drop);
    for (loaded, feature) in [
        (Controller::load_from("a.toml", &files).map(drop), "`compile`"),
        (sprites("a.ase"), "`aseprite`"),
        (sprites("a.png"), "`compile`"),
        (ModelFile::load("a.glb", &files).map(drop), "`gltf`"),
    ] {
        let error = loaded.unwrap_err();
        assert!(
            error.kind() == ErrorKind::Unsupported && error.message().contains(feature),
            "{error}"
        );
    }
}
