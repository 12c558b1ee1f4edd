//! How a sprite file is imported.

use serde::Deserialize;

use crate::{Result, error::ensure, limits};

/// How a sprite file is imported. The layer options apply to Aseprite files and to their exports
/// with Split Layers, and the atlas options to those and to folders.
///
/// A layer is given by its name, or by its path, such as `arms/left`. A group stands for all in it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SpriteOptions {
    /// The only layers to draw, even if they are hidden. Empty for all that are visible.
    pub include: Vec<String>,
    /// Layers to leave out.
    pub exclude: Vec<String>,
    /// Layers that become sprites of their own, even if they are hidden.
    pub split: Vec<String>,
    /// The pivot of every frame. By default it is that of the slice `pivot` or `origin`, or of the
    /// first slice that has one, or the sheet's own, or else the bottom centre.
    pub pivot: Option<Pivot>,
    /// Whether to cut the transparent edges from each frame. True by default.
    pub trim: bool,
    /// Transparent pixels between frames in the atlas; 1 by default.
    pub padding: u32,
    /// How many times a frame's outer pixels are repeated around it; 1 by default.
    pub extrude: u32,
    /// The width and height past which the atlas takes another page; 2048 by default. A frame that
    /// is larger gets a page to itself.
    pub page_size: u32,
}

/// Where a pivot is.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a pivot: [x, y] in pixels, or the name of a slice")]
#[non_exhaustive]
pub enum Pivot {
    /// In pixels from the canvas's top left corner.
    Point([f32; 2]),
    /// At the pivot of the slice of this name, or else at its middle.
    Slice(String),
}

impl Default for SpriteOptions {
    fn default() -> Self {
        Self {
            include: Vec::new(),
            exclude: Vec::new(),
            split: Vec::new(),
            pivot: None,
            trim: true,
            padding: 1,
            extrude: 1,
            page_size: 2048,
        }
    }
}

impl SpriteOptions {
    pub(super) fn refuse_layers(&self) -> Result<()> {
        let none = self.include.is_empty() && self.exclude.is_empty() && self.split.is_empty();
        ensure!(
            none,
            InvalidArgument,
            "only an Aseprite file has layers to include, exclude or split, or its export with Split Layers"
        );
        Ok(())
    }

    pub(super) fn validate(&self) -> Result<()> {
        for (key, value, range) in [
            ("padding", self.padding, 0..=limits::ATLAS_BORDER),
            ("extrude", self.extrude, 0..=limits::ATLAS_BORDER),
            ("page_size", self.page_size, 1..=limits::PAGE_SIZE),
        ] {
            let (least, most) = (range.start(), range.end());
            ensure!(
                range.contains(&value),
                InvalidArgument,
                "`{key}` is {value}; it must be from {least} to {most}"
            );
        }
        Ok(())
    }
}
