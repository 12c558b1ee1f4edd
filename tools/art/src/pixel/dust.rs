//! A puff of dust, for steps and landings.

use super::{
    canvas::{Canvas, add},
    file::{self, Frame},
};

/// For each frame: how far the clouds have spread, how high they have risen, and their radius.
const STAGES: [[f32; 3]; 6] = [
    [2.0, 1.0, 2.0],
    [4.0, 2.0, 3.2],
    [6.0, 3.0, 3.2],
    [7.5, 4.0, 2.5],
    [8.5, 5.5, 1.7],
    [9.5, 6.5, 0.9],
];

pub fn build() -> Vec<u8> {
    let frames = STAGES.map(|[spread, rise, radius]| {
        let mut canvas = Canvas::new([32, 16], [16, 16]);
        for [reach, height, size] in
            [[-0.45, 0.5, 0.7], [0.4, 0.6, 0.65], [-1.0, 1.0, 1.0], [1.0, 1.1, 0.9]]
        {
            let middle = [spread * reach, -rise * height - 0.5];
            let lit = add(middle, [0.0, -0.8]);
            canvas.stroke(middle, middle, radius * size, 'u');
            canvas.stroke(lit, lit, radius * size * 0.8, 'U');
        }
        Frame::new(60, vec![canvas])
    });
    file::write(&["dust"], &[("puff".to_owned(), frames.into())])
}
