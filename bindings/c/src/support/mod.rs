//! What every entry point is made of. A function here that takes a pointer is unsafe for one
//! reason: a pointer that is not null must point to as much memory as the header says.

mod allocator;
mod batch;
mod guard;
mod handle;
mod input;
mod options;
mod output;
mod table;

pub use allocator::Allocator;
pub(crate) use allocator::{Hooks, choose as choose_allocator};
pub(crate) use batch::{Batch, one_world};
pub(crate) use guard::{guard, last_error};
pub(crate) use handle::{Kind, Registry};
pub(crate) use input::{choice, flags, item, optional_text, record, slice, text, unused};
pub(crate) use options::{Options, filled, init_options, offsets, read_options, write_options};
pub(crate) use output::{Buffer, Out, code, flag_word, same_codes};
pub(crate) use table::Table;
