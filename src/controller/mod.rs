//! Controllers: loading and reloading one, and what a host can learn of it.

#[cfg(feature = "compile")]
mod atlas;
mod baking;
mod editing;
pub(crate) mod joints;
mod listing;
mod load;
mod matching;
mod reload;
mod retargeting;
#[cfg(not(feature = "compile"))]
mod runtime_alone;
mod sprites;

use std::sync::Arc;

#[doc(hidden)]
pub use editing::blend_weights;
pub use listing::{ClipInfo, LayerInfo, ParameterInfo, PropertyInfo, StateInfo, TransitionInfo};
pub use matching::{MatchCoverage, MatchFrames};
use parking_lot::{Mutex, RwLock};
pub(crate) use reload::reload_count;
pub(crate) use retargeting::fit;

#[cfg(feature = "schema")]
pub use crate::compile::schema::json_schema;
pub use crate::program::ParameterKind;
use crate::{
    Problem, Result,
    error::error,
    import::{Bounds, DiskFiles, Files},
    program::Program,
};

/// How one kind of character animates: its clips, parameters, layers and states.
///
/// It belongs to no world. A clone is another reference to the same controller.
#[derive(Clone, Debug)]
pub struct Controller(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    path: String,
    /// Which of a baked file's controllers it is, if that was said.
    choice: Option<String>,
    /// Those of the first load, which hold for every reload.
    bounds: Bounds,
    version: RwLock<Arc<load::Version>>,
    reloads: Mutex<reload::Reloads>,
    /// Its clips, as they have been lent to other skeletons.
    retargeted: Mutex<Vec<retargeting::Retargeted>>,
}

impl Controller {
    /// Loads a TOML or JSON document with the art that it names, a sprite or model file alone, or a
    /// [baked](Controller::bake) file. Art that another controller has loaded is shared with it.
    ///
    /// The error of a document lists every mistake in it, each with its file and its line.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = path.as_ref();
        let not_text = || error!(InvalidArgument, "{}: the path is not Unicode", path.display());
        Self::load_from(path.to_str().ok_or_else(not_text)?, &DiskFiles::default())
    }

    /// As [`Controller::load`], with every file read from `files`.
    pub fn load_from(path: &str, files: &dyn Files) -> Result<Self> {
        let bounds = Bounds::of_load(files);
        Ok(Self::new(path, None, bounds, load::attempt(path, None, files).0?))
    }

    fn new(path: &str, choice: Option<String>, bounds: Bounds, version: load::Version) -> Self {
        let (version, reloads) = (RwLock::new(Arc::new(version)), Mutex::default());
        Self(Arc::new(Shared {
            path: path.into(),
            choice,
            bounds,
            version,
            reloads,
            retargeted: Mutex::default(),
        }))
    }

    /// What is useless or odd in the document and its art, but did not stop the load.
    pub fn warnings(&self) -> Vec<String> {
        self.version().art.warnings.clone()
    }

    /// The same [warnings](Controller::warnings) as data. A failed load has
    /// [`Error::problems`](crate::Error::problems).
    pub fn problems(&self) -> Vec<Problem> {
        self.version().art.problems.clone()
    }

    /// The memory that it holds, with its art. It is added up at each call.
    pub fn memory(&self) -> crate::Memory {
        let version = self.version();
        crate::bake::memory_of(&version.program, &version.art)
    }

    /// The current version.
    pub(crate) fn program(&self) -> Arc<Program> {
        self.0.version.read().program.clone()
    }

    fn version(&self) -> Arc<load::Version> {
        self.0.version.read().clone()
    }
}

/// Two references are equal if they are to the same controller.
impl PartialEq for Controller {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Controller {}
