//! The integration tests, in one program so that the library is linked once.

mod action;
mod allocations;
mod baking;
mod blending;
mod combat;
mod document;
mod fuzz;
mod gltf_fixture;
mod machine;
mod manual;
mod matching;
mod model_corpus;
mod model_import;
mod playback;
mod poses;
mod random;
mod retargeting;
mod robustness;
mod rollback;
mod rules;
mod sprite_import;
mod sprites;
mod stage;
mod support;
mod timelines;
