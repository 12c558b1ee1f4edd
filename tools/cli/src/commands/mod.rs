//! A file for each subcommand: its arguments, its help and what it does.

pub mod check;
pub mod frame;
pub mod inspect;
pub mod pose;
pub mod trace;
