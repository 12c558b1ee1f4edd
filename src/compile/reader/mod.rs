//! Reads a document's text into its types, remembering where each value is written.
//!
//! TOML and JSON become one kind of tree. `extend` lays trees over each other, and serde reads the
//! result, so both formats have the same keys, the same errors and the same inheritance.

mod deserializer;
mod editor_table;
mod extend;
mod json;
mod locate;
mod outline;
mod shapes;
mod tree;
mod without;

pub(crate) use editor_table::without_editor_table;
pub use extend::{Keys, overlay};
pub(crate) use locate::locate;
pub use outline::Outline;
pub(crate) use shapes::{At, OneOrMany, Short, Table};
pub use tree::{Data, Entry, Node};

use super::{document::Document, report::Report};
use crate::{Result, import::Files, limits};

/// Reads the document at `path`, and those that it extends. A value that is wrong is reported and
/// left out, so that the rest can still be checked.
pub(crate) fn read(
    path: &str,
    bytes: &[u8],
    files: &dyn Files,
    report: &mut Report,
) -> Result<At<Document>> {
    let root = tree::parse(path, bytes, report)?;
    let root = root.and_then(|root| extend::resolve(path, root, files, report));
    let document = root.and_then(|(root, nearest_name)| {
        report.limit(root.place, root.size(), limits::DOCUMENT_VALUES, "values in the document")?;
        let document = deserializer::read(&root, report);
        report.tree = Some(root);
        let At { value, place } = document?;
        Some(At { value: Document { nearest_name, ..value }, place })
    });
    document.ok_or_else(|| report.to_error())
}
