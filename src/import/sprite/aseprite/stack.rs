//! Draws the layers that an export has split as the file that they came from would be drawn.

use std::{collections::BTreeMap, rc::Rc};

use super::{
    layers::Selection,
    model::{Art, Cel, Frame, Image, Layer, LayerKind, Packing, Style},
};
use crate::{
    Result,
    asset::Region,
    error::{ensure, error},
    import::sprite::{SpriteOptions, draft::Draft, json::StackedLayer, pages::Cuttings},
    limits,
};

/// What an export calls each blend mode, in the order of the file format's numbers.
const MODES: &str = "normal multiply screen overlay darken lighten color_dodge color_burn \
    hard_light soft_light difference exclusion hsl_hue hsl_saturation hsl_color hsl_luminosity \
    addition subtract divide";

/// Each frame lists a layer and one of `regions` for each of its pictures, from the back. It gives
/// new pages and regions, and whether the options leave each layer out.
pub(in crate::import::sprite) fn draw(
    layers: &[StackedLayer],
    frames: &[Vec<(usize, usize)>],
    (regions, cuttings): (&[Region], &Cuttings),
    options: &SpriteOptions,
) -> Result<(Draft, Vec<bool>)> {
    let too_large = |_| error!(LimitExceeded, "a frame is larger than Aseprite's can be");
    let size = |[w, h]: [i32; 2]| {
        let most = limits::CANVAS_PIXELS;
        let fits = w as usize * h as usize <= most;
        ensure!(fits, LimitExceeded, "a frame of {w} × {h} is past the limit of {most} pixels");
        Ok([u16::try_from(w).map_err(too_large)?, u16::try_from(h).map_err(too_large)?])
    };
    let largest = |axis: usize| regions.iter().map(|it| it.canvas[axis]).max().unwrap_or(1);
    let mut art = Art { size: size([largest(0), largest(1)])?, depth: 4, ..Art::default() };
    for StackedLayer { name, parent, mode } in layers {
        let mode = MODES.split(' ').position(|known| known == mode).unwrap_or(0) as u16;
        // The export has applied each layer's opacity already.
        let (name, style) = (name.clone(), Style { mode, ..Style::PLAIN });
        let (kind, parent) = (LayerKind::Image, *parent);
        art.layers.push(Layer { name, kind, parent, siblings_below: 0, visible: true, style });
    }
    for (picture, bytes) in &cuttings.pictures {
        let (size, packing) = (size(*picture)?, Packing::Raw);
        art.images.push(Image { size, packing, bytes, offset: 0, text: String::new() });
    }
    let palette = Rc::new([[0; 4]; 256]);
    for pictures in frames {
        let mut cels = BTreeMap::new();
        for (place, &(layer, region)) in pictures.iter().enumerate() {
            let [x, y] = regions[region].offset.map(i16::try_from);
            let position = [x.map_err(too_large)?, y.map_err(too_large)?];
            let (image, z_index) = (cuttings.indices[region], place as i16 - layer as i16);
            cels.insert(layer, Cel { layer, image, position, opacity: 255, z_index });
        }
        art.frames.push(Frame { duration_ms: 0, palette: palette.clone(), cels });
    }
    let selection = Selection::new(&art, options)?;
    let excluded = (0..layers.len()).map(|layer| selection.excludes(layer)).collect();
    Ok((super::draw(&art, &selection, options)?, excluded))
}
