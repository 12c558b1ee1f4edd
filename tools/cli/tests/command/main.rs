//! The `kineo` command, run as a user runs it.

mod bake;
mod check;
mod edit;
mod graph;
mod init;
mod models;
mod moves;
mod names;
mod preview;
mod retargeting;
mod rig;
mod safety;
mod sprites;
mod support;
mod trace;
mod usage;
