//! Controllers: the document, its expressions, its validation and its compiled form.

mod blend_space;
mod compile;
mod document;
pub(crate) mod effect;
mod expression;
pub(crate) mod facing;
pub(crate) mod joints;
mod lints;
mod listing;
mod load;
mod motion;
pub(crate) mod program;
mod reader;
mod reload;
mod report;
#[cfg(feature = "schema")]
mod schema;
pub(crate) mod sprite_layer;
mod sprites;

use std::sync::Arc;

use parking_lot::{Mutex, RwLock};

pub(crate) use self::{
    blend_space::{BlendKind, BlendSpace},
    effect::{Effect, Flash, Occasion, Squash, check_color, check_range},
    expression::Expr,
    facing::{Facing, FacingClip, Turning},
    load::Origin,
    motion::*,
    program::*,
    reload::reload_count,
    sprite_layer::{BlendMode, Equipment, LayerStyle, OrderRule, SpriteLayer},
    sprites::Sprites,
};
pub use listing::{ClipInfo, LayerInfo, ParameterInfo, PropertyInfo, StateInfo, TransitionInfo};
pub use program::ParameterKind;
#[cfg(feature = "schema")]
pub use schema::json_schema;

use crate::{
    Result,
    error::error,
    import::{DiskFiles, Files},
};

/// How one kind of character animates: its clips, parameters, layers and states.
///
/// It belongs to no world. A clone is another reference to the same controller.
#[derive(Clone, Debug)]
pub struct Controller(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    program: RwLock<Arc<Program>>,
    /// Held for the length of a reload, so that an older one cannot finish last.
    reloads: Mutex<reload::Reloads>,
}

impl Controller {
    /// Loads a TOML or JSON document with the art that it names, or a sprite or model file alone.
    ///
    /// The error of a document lists every mistake in it, each with its file and its line.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = path.as_ref();
        let not_text = || error!(InvalidArgument, "{}: the path is not Unicode", path.display());
        Self::load_from(path.to_str().ok_or_else(not_text)?, &DiskFiles::default())
    }

    /// As [`Controller::load`], with every file read from `files`.
    pub fn load_from(path: &str, files: &dyn Files) -> Result<Self> {
        let program = RwLock::new(Arc::new(load::attempt(path, files).0?));
        Ok(Self(Arc::new(Shared { program, reloads: Mutex::default() })))
    }

    /// What is useless or odd in the document and its art, but did not stop the load.
    pub fn warnings(&self) -> Vec<String> {
        self.program().origin.warnings.clone()
    }

    /// The current version.
    pub(crate) fn program(&self) -> Arc<Program> {
        self.0.program.read().clone()
    }
}

/// Two references are equal if they are to the same controller.
impl PartialEq for Controller {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Controller {}
