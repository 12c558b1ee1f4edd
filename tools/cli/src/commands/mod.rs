//! A file for each subcommand: its arguments, its help and what it does.

pub mod bake;
pub mod check;
pub mod edit;
pub mod frame;
pub mod graph;
pub mod init;
pub mod inspect;
pub mod moves;
pub mod names;
pub mod pose;
pub mod preview;
pub mod trace;
