//! From an expression's text to its compiled form, and reasoning about conditions.

mod logic;
mod parser;
mod rename;
mod tokens;

pub(crate) use logic::{Answer, Effort, Situation};
pub(crate) use parser::{Scope, Type};
pub use rename::{rename_parameter, rename_sensed, spell_parameter};
pub(crate) use tokens::{RESERVED, sensor_calls};

/// Why an expression does not compile.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// Bytes from the start of its text.
    pub offset: usize,
    pub message: String,
}
