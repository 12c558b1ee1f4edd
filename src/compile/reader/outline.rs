//! A document apart from those that it extends, as an editor needs it.

use super::{
    extend,
    tree::{self, Node},
};
use crate::{Result, compile::report::Report, import::Files};

/// What a document says, whether or not that makes sense.
#[doc(hidden)]
pub struct Outline {
    pub own: Node,
    /// What it gets from its bases, if it has any and they can be read.
    pub inherited: Option<Node>,
    /// The paths of the documents, by the numbers in the nodes' places.
    pub paths: Vec<String>,
}

impl Outline {
    /// Fails only if the text itself is no TOML or JSON document.
    pub fn read(path: &str, text: &str, files: &dyn Files) -> Result<Self> {
        let mut report = Report::default();
        let own = tree::parse(path, text.as_bytes(), &mut report)?;
        let own = own.ok_or_else(|| report.to_error())?;
        let bases = extend::bases(path, &own, files, &mut report);
        let inherited = bases.and_then(|bases| extend::inherited(bases, &own, &mut report));
        Ok(Self { own, inherited, paths: report.paths() })
    }
}
