//! Regions of a sheet, with their pivots and slices. All is in pixels, with y down.

use std::sync::Arc;

use serde::Deserialize;

use super::{Page, Value};
use crate::{Name, Result, error::ensure, limits};

/// A rectangle of whole pixels. A document writes it as `[x, y, w, h]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "[i32; 4]")]
#[repr(C)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    /// Makes a rectangle from its top left corner and its size.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The rectangle as x, y, w, h.
    pub const fn to_array(self) -> [i32; 4] {
        [self.x, self.y, self.w, self.h]
    }

    /// Whether it covers no pixel.
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    pub(crate) fn validate(self) -> Result<()> {
        let numbers = self.to_array();
        ensure!(self.w >= 0 && self.h >= 0, InvalidArgument, "{numbers:?} has a negative size");
        check_coordinates(&numbers)
    }
}

impl From<[i32; 4]> for Rect {
    fn from([x, y, w, h]: [i32; 4]) -> Self {
        Self { x, y, w, h }
    }
}

fn check_coordinates(numbers: &[i32]) -> Result<()> {
    let most = limits::COORDINATE;
    let within = numbers.iter().all(|number| (-most..=most).contains(number));
    ensure!(within, LimitExceeded, "{numbers:?} is past the limit of {most} pixels");
    Ok(())
}

/// A named rectangle on one frame's canvas: a hitbox, an attachment point or a 9-patch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// The name.
    pub name: Name,
    /// Where it is on the canvas.
    pub rect: Rect,
    /// Its own pivot, from its top left corner.
    pub pivot: Option<[i32; 2]>,
    /// The centre of a 9-patch, from its top left corner.
    pub center: Option<Rect>,
    /// The text of its user data.
    pub text: Name,
    /// See [`Slice::value`].
    pub(crate) packed_value: Name,
}

impl Slice {
    /// A plain box.
    pub(crate) fn new(name: Name, rect: Rect) -> Self {
        Self { name, rect, ..Self::default() }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.rect.validate()?;
        check_coordinates(&self.center.unwrap_or_default().to_array())?;
        check_coordinates(&self.pivot.unwrap_or_default())
    }

    /// What it carries, such as a table of damage and stun.
    pub fn value(&self) -> Value {
        Value::unpacked(self.packed_value)
    }

    /// The point on the canvas that it marks: its pivot, or else its middle.
    pub fn point(&self) -> [f32; 2] {
        let [x, y, w, h] = self.rect.to_array().map(|number| number as f32);
        let [right, down] = self.pivot.map_or([w / 2.0, h / 2.0], |at| at.map(|n| n as f32));
        [x + right, y + down]
    }
}

/// A layer of the art that is drawn as a sprite of its own, along with the region that lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SplitLayer {
    /// The layer's name. Layers that were not split, but lie above one that was, have none.
    pub name: Name,
    /// The index of its region in the same sheet.
    pub region: u32,
    /// Its place in this frame: below the listing region if negative, else above.
    pub order: i32,
    /// Whether its blend mode in the art is addition.
    pub additive: bool,
}

/// The part of a sheet that one frame shows.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// A JSON sheet's name for it, an Aseprite frame's index, or nothing.
    pub name: String,
    /// The index of its page.
    pub page: u32,
    /// Where it is on the page. The size is that before rotation, and 0 for a blank frame.
    pub rect: Rect,
    /// Whether it is turned 90° clockwise on the page, and so covers `h` × `w` there.
    pub rotated: bool,
    /// Where the trimmed pixels go on the canvas.
    pub offset: [i32; 2],
    /// The size before trimming.
    pub canvas: [i32; 2],
    /// The point of the canvas that is drawn at the character's position.
    pub pivot: [f32; 2],
    /// The slices that are not empty on this frame.
    pub slices: Arc<[Slice]>,
    /// The layers that were split from it.
    pub split_layers: Vec<SplitLayer>,
}

impl Region {
    /// An untrimmed region of the first page, with its pivot at the bottom centre.
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, rect: Rect) -> Self {
        let canvas = [rect.w, rect.h];
        Self { name: name.into(), rect, canvas, pivot: bottom_center(canvas), ..Self::default() }
    }

    /// The slice of that name, if this frame has it.
    pub fn slice(&self, name: Name) -> Option<&Slice> {
        self.slices.iter().find(|slice| slice.name == name)
    }

    /// A region's name without the extension of the image that it was packed from.
    pub(crate) fn without_extension(name: &str) -> &str {
        let is_extension = |last: &str| {
            (3..=8).contains(&last.len()) && last.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        name.rsplit_once('.').filter(|(_, last)| is_extension(last)).map_or(name, |(stem, _)| stem)
    }

    pub(super) fn validate(&self, pages: &[Page], regions: usize) -> Result<()> {
        self.rect.validate()?;
        Rect::new(self.offset[0], self.offset[1], self.canvas[0], self.canvas[1]).validate()?;
        let near = self.pivot.iter().all(|number| number.abs() <= limits::COORDINATE as f32);
        ensure!(near, InvalidArgument, "the pivot {:?} is out of range", self.pivot);
        let known = self.split_layers.iter().all(|layer| (layer.region as usize) < regions);
        ensure!(known, InvalidArgument, "a split layer is not in this sheet");
        ensure!((self.page as usize) < pages.len(), NotFound, "there is no page {}", self.page);
        let (page, Rect { x, y, w, h }) = (&pages[self.page as usize], self.rect);
        let (right, bottom) = if self.rotated { (x + h, y + w) } else { (x + w, y + h) };
        let fits = right as u32 <= page.width() && bottom as u32 <= page.height();
        ensure!(x >= 0 && y >= 0, InvalidArgument, "{:?} starts off the image", [x, y, w, h]);
        ensure!(
            fits || page.pixels().is_none(),
            InvalidArgument,
            "{:?} is not within the image, which is {} × {}",
            [x, y, w, h],
            page.width(),
            page.height()
        );
        Ok(())
    }
}

/// The default pivot of a canvas.
pub(crate) fn bottom_center([width, height]: [i32; 2]) -> [f32; 2] {
    [width as f32 / 2.0, height as f32]
}

/// Cells of one size, numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Grid {
    /// The width and height of a cell.
    pub size: [u32; 2],
    /// How many cells are used.
    pub count: u32,
    /// Cells in a row.
    #[serde(default = "one")]
    pub columns: u32,
    /// The first cell that is used.
    #[serde(default)]
    pub start: u32,
    /// Pixels before the first column and the first row.
    #[serde(default)]
    pub margin: u32,
    /// Pixels between cells.
    #[serde(default)]
    pub spacing: u32,
}

fn one() -> u32 {
    1
}

impl Grid {
    /// The first `count` cells of a grid with no margin and no spacing.
    pub fn new(size: [u32; 2], count: u32, columns: u32) -> Self {
        Self { size, count, columns, start: 0, margin: 0, spacing: 0 }
    }

    /// A region for each cell that is used.
    #[doc(hidden)]
    pub fn regions(&self) -> Result<Vec<Region>> {
        let [width, height] = self.size;
        let positive = width > 0 && height > 0 && self.count > 0 && self.columns > 0;
        ensure!(positive, InvalidArgument, "a grid's size, count and columns must be at least 1");
        let (count, most) = (self.count as usize, limits::FRAMES);
        ensure!(count <= most, LimitExceeded, "the grid has {count} frames; the limit is {most}");
        let clamped = |number: u64| i32::try_from(number).unwrap_or(i32::MAX);
        let place = |index: u64, size: u32| {
            let step = u64::from(size) + u64::from(self.spacing);
            clamped(index.saturating_mul(step).saturating_add(self.margin.into()))
        };
        let (start, columns) = (u64::from(self.start), u64::from(self.columns));
        let region = |cell: u64| {
            let (x, y) = (place(cell % columns, width), place(cell / columns, height));
            let rect = Rect::new(x, y, clamped(width.into()), clamped(height.into()));
            rect.validate().map(|()| Region::new("", rect))
        };
        (start..start + count as u64).map(region).collect()
    }
}
