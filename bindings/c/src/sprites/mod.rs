//! Drawing in 2D.

pub mod drawing;

pub mod instances;

pub mod combat;

pub mod sheets;

pub mod looks;

pub mod effects;

pub mod sprite_files;
