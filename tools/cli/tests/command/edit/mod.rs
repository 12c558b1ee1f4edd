//! `kineo edit`, spoken to as its page speaks to it.

mod changes;
mod extend;
mod files;
mod guard;
mod heirs;
mod opening;
mod random;
mod renames;
mod session;
