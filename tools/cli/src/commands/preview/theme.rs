//! The colours of a preview: a light stage over a dark panel.

use super::canvas::Color;

pub const STAGE: Color = [226, 231, 239];
pub const FLOOR: Color = [208, 215, 227];
pub const STAGE_LINE: Color = [170, 180, 199];
pub const SHADOW: Color = [74, 84, 116];
pub const STAGE_TEXT: Color = [38, 44, 60];
pub const STAGE_FAINT_TEXT: Color = [98, 108, 130];
pub const PANEL: Color = [28, 32, 44];
pub const PANEL_LINE: Color = [50, 56, 74];
pub const PANEL_TEXT: Color = [240, 243, 250];
pub const PANEL_FAINT_TEXT: Color = [156, 165, 188];

/// Colours that can be told apart, and that show on both the stage and the panel.
pub fn accent(index: usize) -> Color {
    const ACCENTS: [Color; 8] = [
        [66, 133, 244],
        [38, 166, 124],
        [226, 135, 44],
        [163, 108, 230],
        [226, 80, 96],
        [34, 160, 190],
        [212, 96, 176],
        [140, 158, 48],
    ];
    ACCENTS[index % ACCENTS.len()]
}
