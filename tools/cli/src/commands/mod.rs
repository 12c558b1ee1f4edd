//! A file for each subcommand: its arguments, its help and what it does.

pub mod frame;
pub mod inspect;
