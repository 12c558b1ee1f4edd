//! Finding when a clip's feet come down.

use super::{Clip, ClipEvent, Marker, Moment, Skeleton, Take, Value, authored::Chain};
use crate::{Flicks, Name, math::FloatMode, time::SECOND};

/// A foot is down below this part of its lift, and up again above the next.
const DOWN: f32 = 0.2;
const UP: f32 = 0.6;

impl Clip {
    /// Adds a `footstep` event for each footfall, unless it has some of its own.
    pub(crate) fn add_footsteps(&mut self, take: &Take, skeleton: &Skeleton, feet: &[usize]) {
        let is_new = |&name: &Name| self.events.iter().all(|event| event.name != name);
        let Some(name) = Name::intern("footstep").ok().filter(is_new) else { return };
        self.events.extend(detect_markers(take, skeleton, feet).into_iter().map(|footfall| {
            ClipEvent { name, value: Value::String(footfall.name), at: Moment::Time(footfall.time) }
        }));
    }
}

/// A marker for each time that a foot is planted, in order, named after its joint. The take is
/// read as a cycle. A foot that barely lifts, as in an idle, gives none.
pub(crate) fn detect_markers(take: &Take, skeleton: &Skeleton, feet: &[usize]) -> Vec<Marker> {
    let _mode = FloatMode::standard();
    let mut markers = Vec::new();
    if take.validate(skeleton).is_err() {
        return Vec::new();
    }
    let samples = (take.duration / (SECOND / 120)).clamp(8, 8_192);
    let time_of = |sample: usize| take.duration * sample as Flicks / samples;
    let least_lift = 0.005 * skeleton.size();
    for (foot, &joint) in feet.iter().enumerate().filter(|(_, j)| **j < skeleton.joints().len()) {
        let chain = Chain::new(take, skeleton, joint);
        let height = |sample| {
            let (parent, local) = chain.sample(time_of(sample));
            parent.transform_point(local.translation).y
        };
        let heights: Vec<f32> = (0..samples as usize).map(height).collect();
        let lowest = heights.iter().copied().fold(f32::MAX, f32::min);
        let peak = (0..heights.len()).max_by(|&a, &b| heights[a].total_cmp(&heights[b]));
        let Some(peak) = peak.filter(|&peak| heights[peak] - lowest > least_lift) else { continue };
        let mut lifted = true;
        for sample in (peak..heights.len()).chain(0..peak) {
            let lift = (heights[sample] - lowest) / (heights[peak] - lowest);
            if lifted && lift < DOWN {
                markers.push((foot, time_of(sample)));
            }
            lifted = lift > UP || lifted && lift >= DOWN;
        }
    }
    markers.sort_by_key(|&(foot, time)| (time, foot));
    let marker =
        |(foot, time): (usize, _)| Marker { name: skeleton.joints()[feet[foot]].name, time };
    markers.into_iter().map(marker).collect()
}
