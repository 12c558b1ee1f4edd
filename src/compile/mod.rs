//! From a document and its art to a program.

mod document;
mod expression;
mod lints;
mod reader;
mod report;
#[cfg(feature = "schema")]
pub(crate) mod schema;
mod steps;

pub(crate) use reader::without_editor_table;
use report::Report;

use crate::{
    Result,
    error::error,
    import::{Art, FileKind, Files, Format},
    math::FloatMode,
    name,
    program::Program,
};

/// What the editor reads and rewrites documents with.
pub(crate) mod authoring {
    pub use super::{
        expression::{rename_parameter, rename_sensed, spell_parameter},
        reader::{Data, Entry, Keys, Node, Outline, overlay},
        report::Place,
    };
}

/// Compiles a document, or a file of art alone. It also gives the files of art that a host can ask
/// for.
pub(crate) fn file(path: &str, bytes: &[u8], files: &dyn Files) -> Result<(Program, Art)> {
    name::keep_if_ok(|| {
        let (_mode, mut report) = (FloatMode::standard(), Report::default());
        let (mut program, mut art) = match Format::detect(path, bytes).map(Format::kind) {
            Some(FileKind::Sprites | FileKind::Model) => {
                steps::bare(path, bytes, files, &mut report)?
            }
            _ => {
                let document = reader::read(path, bytes, files, &mut report)?;
                steps::document(path, &document, files, &mut report)
            }
        };
        if report.has_errors() {
            return Err(report.to_error());
        }
        (program.names, art.warnings) = (name::pending(), report.warnings());
        art.problems = report.problems();
        if cfg!(debug_assertions) {
            let unsound = |cause| error!(Internal, "{path}: the program is unsound: {cause}");
            program.validate().map_err(unsound)?;
        }
        Ok((program, art))
    })
}
