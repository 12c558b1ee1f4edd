//! From a document and its art to a program.

mod document;
mod expression;
mod lints;
pub(crate) mod reader;
pub(crate) mod report;
#[cfg(feature = "schema")]
pub(crate) mod schema;
pub(crate) mod steps;
