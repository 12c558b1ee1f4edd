//! The integration tests, in one program so that the library is linked once.

mod model_corpus;
mod sprite_import;
mod support;
