//! What the rig is doing, as lines over the character.

use kineo::{LineKind, math::Vec3};

use super::{camera::Camera, on_stage};
use crate::commands::preview::{canvas::Canvas, play::Moment, theme};

/// The most dots on one line, however far off the picture its ends are.
const DOTS: f32 = 4_096.0;

/// `travel` is how far over the ground the camera has followed the character.
pub fn draw(moment: &Moment<'_>, travel: Vec3, camera: &Camera, canvas: &mut Canvas) {
    let place = moment.animator.transform();
    let to_stage = on_stage(place, travel) * place.to_matrix().inverse().unwrap_or_default();
    moment.animator.debug_lines(|line| {
        let ends = [line.from, line.to].map(|end| camera.project(to_stage.transform_point(end)));
        let [Some((from, _)), Some((to, _))] = ends else { return };
        let color = match line.kind {
            LineKind::Bone => theme::STAGE_TEXT,
            other => theme::accent(other as usize),
        };
        let dots = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil().clamp(1.0, DOTS);
        for dot in 0..=dots as u32 {
            let [x, y] =
                [0, 1].map(|at| (from[at] + (to[at] - from[at]) * dot as f32 / dots) as i32);
            canvas.blend(x, y, color, 1.0);
        }
    });
}
