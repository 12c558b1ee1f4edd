//! Where the joints that warp windows name are at those windows' ends, so that an update need not pose.

use crate::{
    animator::Repertoire,
    asset::Extent,
    math::Vec3,
    pose::{LayerPlan, Scratch, Skip, Source},
    program::ClipId,
};

impl Repertoire {
    /// In model space, for a window by its index in a clip.
    pub fn anchor(&self, clip: ClipId, window: usize) -> Vec3 {
        self.anchors.get(&(clip, window)).copied().unwrap_or_default()
    }

    pub(super) fn find_anchors(&mut self, id: ClipId) {
        let mut anchors = std::mem::take(&mut self.anchors);
        while let Some((&old, _)) = anchors.range((id, 0)..(id + 1, 0)).next() {
            anchors.remove(&old);
        }
        let clip = &self.clip(id).clip;
        for (index, window) in clip.windows.iter().enumerate() {
            if let (Some(warp), Extent::Times(_, time)) = (window.warp, window.over)
                && let Some(layout) = self.layout().filter(|_| !warp.joint.is_none())
            {
                let tracks = clip.joints.as_deref();
                let source =
                    tracks.map(|tracks| Source { tracks, time, weight: 1.0, reference: None });
                let anchor = Scratch::with(|Scratch { blender, pose, .. }| {
                    blender.apply(
                        layout,
                        &LayerPlan::of(source.as_slice()),
                        Skip::default(),
                        true,
                        pose,
                    );
                    pose.model_matrix(layout, layout.joint(warp.joint)).translation()
                });
                anchors.insert((id, index), anchor);
            }
        }
        self.anchors = anchors;
    }
}
