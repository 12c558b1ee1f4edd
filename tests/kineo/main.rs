//! The integration tests, in one program so that the library is linked once.

mod document;
mod gltf_fixture;
mod model_corpus;
mod model_import;
mod poses;
mod sprite_import;
mod support;
