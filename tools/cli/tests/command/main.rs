//! The `kineo` command, run as a user runs it.

mod sprites;
mod support;
mod usage;
