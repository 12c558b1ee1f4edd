//! The colours of a palette, from an indexed Aseprite file or from the pixels of a PNG.

use crate::{
    Result,
    asset::Page,
    error::error,
    import::{Files, Format},
};

/// In the palette's order, with none where it is transparent.
pub(crate) struct PaletteColors(pub Vec<Option<[u8; 3]>>);

impl PaletteColors {
    pub fn load(path: &str, files: &dyn Files) -> Result<Self> {
        let bytes = files.load(path)?;
        let colors = match Format::detect(path, &bytes) {
            Some(Format::Png) => Page::from_png(&bytes)
                .map(|page| Self::of(page.pixels().unwrap_or_default().as_chunks().0)),
            Some(Format::Aseprite) => Self::of_aseprite(&bytes),
            _ => Err(error!(InvalidData, "a palette is an indexed Aseprite file or a PNG")),
        };
        colors.map_err(|error| error.within(path))
    }

    /// Those of a file, if it is an indexed Aseprite file.
    pub fn indexed(path: &str, files: &dyn Files) -> Option<Self> {
        Self::of_aseprite(&files.load(path).ok()?).ok()
    }

    fn of(colors: &[[u8; 4]]) -> Self {
        Self(colors.iter().map(|&[r, g, b, alpha]| (alpha > 0).then_some([r, g, b])).collect())
    }

    fn of_aseprite(bytes: &[u8]) -> Result<Self> {
        #[cfg(feature = "aseprite")]
        return super::aseprite::palette(bytes).map(|colors| Self::of(&colors));
        #[cfg(not(feature = "aseprite"))]
        Err(Format::Aseprite.left_out())
    }
}
