//! A layer whose joints keep their model-space rotations, whatever those below it do to their parents.

use super::{rest_rotation, rotation_within};
use crate::{
    Name,
    asset::Layout,
    math::Quat,
    pose::{Blender, LayerPlan, Mask, Pose, Skip},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ModelLayer {
    pub layer: Name,
    /// The joints that its mask weighs more than their parents, parents first.
    pub pivots: Vec<usize>,
}

impl ModelLayer {
    pub(crate) fn new(layout: &Layout, layer: Name, mask: &Mask) -> Self {
        let weight = |joint| mask.weight(layout, joint);
        let rises =
            |&joint: &usize| layout.parent(joint).is_some_and(|it| weight(joint) > weight(it));
        Self { layer, pivots: (0..layout.slots.len()).filter(rises).collect() }
    }

    /// As [`Blender::apply`]. `own` is room for the pose that the layer would give with no mask.
    pub(crate) fn apply(
        &self,
        (layout, plan, skip): (&Layout, &LayerPlan, Skip),
        first: bool,
        blender: &mut Blender,
        [pose, own]: [&mut Pose; 2],
    ) {
        own.show((layout, skip), None, blender);
        // What is below shows through a layer that is fading, but not through a clip that was made
        // with no track for a parent.
        for joint in self.pivots.iter().flat_map(|&it| layout.ancestors(it)).filter(|_| !first) {
            let sources = plan.sources.iter().filter(|it| it.reference.is_none());
            let untracked = sources.filter(|it| !it.tracks.turns(layout, joint));
            let resting = untracked.map(|it| it.weight).sum::<f32>().min(1.0);
            let below = pose.rotation(layout, joint).slerp(rest_rotation(layout, joint), resting);
            own.set_rotation(layout, joint, below);
        }
        blender.apply(layout, &LayerPlan { weight: 1.0, mask: None, ..*plan }, skip, false, own);
        blender.apply(layout, plan, skip, first, pose);
        for &joint in &self.pivots {
            let [shown, meant] = [&*pose, &*own].map(|pose| {
                rotation_within(layout, (layout.parent(joint), None), |it| {
                    pose.rotation(layout, it)
                })
            });
            let weight = plan.weight * plan.mask.map_or(1.0, |mask| mask.weight(layout, joint));
            pose.turn(layout, joint, Quat::IDENTITY.slerp(shown.inverse() * meant, weight));
        }
    }
}
