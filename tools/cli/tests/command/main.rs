//! The `kineo` command, run as a user runs it.

mod check;
mod models;
mod sprites;
mod support;
mod trace;
mod usage;
