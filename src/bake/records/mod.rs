//! The tag of every field that is baked. A tag is never used again for something else, and a field's
//! type and default never change.

mod clips;
mod expressions;
mod machines;
mod matching;
mod models;
mod program;
mod rig;
mod sheets;
mod sprite_files;
mod sprites;
mod tracks;
