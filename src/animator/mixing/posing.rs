//! Working out an animator's pose, which changes nothing.

use crate::{
    Flicks,
    animator::{
        LayerView, Lingering, Role, View,
        mixing::{guides::Guides, samples::Sources},
    },
    asset::Layout,
    math::prefetch,
    pose::{Blender, LayerPlan, Lod, Pose, Selection, Skip},
    rig::Memories,
};

/// How much of a pose to work out.
#[derive(Clone, Copy, Default)]
pub(crate) struct PoseScope<'a> {
    /// `None` for all of it.
    pub selection: Option<&'a Selection>,
    pub lod: Option<&'a Lod>,
    /// The level of detail, which chooses the rig's nodes.
    pub level: u8,
    /// Those of the animator's part of its world.
    pub memories: Option<&'a Memories>,
}

impl PoseScope<'_> {
    #[inline]
    pub fn skip(&self) -> Skip<'_> {
        self.selection.map(Selection::skip).or(self.lod.map(Lod::skip)).unwrap_or_default()
    }

    pub(in crate::animator) fn has(&self, joint: usize) -> bool {
        self.selection.is_none_or(|selection| selection.has(joint))
    }
}

impl LayerView<'_> {
    /// Gives the layer's part in the pose to `use_plan`, as it was `earlier` ago.
    #[inline(always)]
    fn with_plan(&self, guides: &Guides, earlier: Flicks, use_plan: impl FnOnce(&LayerPlan<'_>)) {
        let mut sources = Sources::new();
        self.each_sample_at(earlier, |sample| {
            if let Some(source) = self.source(sample) {
                sources.push(source);
            }
        });
        let (weight, mask) = (self.weight(), self.spec.mask.as_ref());
        let plan = LayerPlan {
            sources: &sources,
            weight,
            mask,
            frozen: None,
            offsets: &[],
            fades: Some(guides),
        };
        match self.layer.residue().is_empty() {
            true => use_plan(&plan),
            false => LayerView { now: self.now - earlier, ..*self }.with_residue(
                guides.layout,
                &plan,
                use_plan,
            ),
        }
    }
}

impl<'a> View<'a> {
    /// Blends the layers, and then runs the rig.
    #[inline]
    pub fn pose(&self, layout: &Layout, scope: &PoseScope, blender: &mut Blender, pose: &mut Pose) {
        if !self.animator.adjustments.is_empty() || self.repertoire.program.rig.is_some() {
            return self.pose_with_rig((layout, scope), 0, blender, pose);
        }
        let skip = scope.skip();
        self.each_plan(layout, 0, |index, plan| {
            blender.apply(layout, plan, skip, index == 0, pose)
        });
        if let Some(lod) = scope.lod {
            lod.settle(layout, pose);
        }
    }

    /// Blends the layers as they were `earlier` ago. `own` is room for a layer in model space.
    #[inline(never)]
    pub(in crate::animator) fn mix(
        &self,
        (layout, scope): (&Layout, &PoseScope),
        earlier: Flicks,
        blender: &mut Blender,
        [pose, own]: [&mut Pose; 2],
    ) {
        let (skip, program) = (scope.skip(), &self.repertoire.program);
        let in_model = program.rig.as_ref().map_or(&[][..], |rig| &rig.model_layers);
        self.each_plan(layout, earlier, |index, plan| {
            match in_model.iter().find(|it| it.layer == self.layer(index).spec.name) {
                Some(layer) => layer.apply((layout, plan, skip), index == 0, blender, [pose, own]),
                None => blender.apply(layout, plan, skip, index == 0, pose),
            }
        });
        if let Some(lod) = scope.lod {
            lod.settle(layout, pose);
        }
    }

    #[inline(always)]
    fn each_plan(
        &self,
        layout: &Layout,
        earlier: Flicks,
        mut visit: impl FnMut(usize, &LayerPlan<'_>),
    ) {
        for index in 0..self.layers.len() {
            let layer = self.layer(index);
            if index == 0 || layer.weight() > 0.0 {
                let guides = Guides { view: self, layout, index };
                layer.with_plan(&guides, earlier, |plan| visit(index, plan));
            }
        }
    }

    /// Starts to bring what a pose reads into the cache, for several animators at once. Writing a
    /// crowd's matrices pushes it out, and fetching it link by link would leave the processor idle.
    #[inline]
    pub fn prefetch<'v>(views: impl Iterator<Item = &'v Self> + Clone)
    where
        'a: 'v,
    {
        for view in views.clone() {
            view.layers.iter().for_each(prefetch);
            view.adjustments().iter().for_each(prefetch);
        }
        for view in views {
            for layer in view.layers {
                match &layer.role {
                    Role::Machine(machine) => {
                        view.store.strands[machine.voice.strands].iter().for_each(prefetch);
                        view.store.leaving[machine.leaving].iter().for_each(prefetch);
                    }
                    Role::Player(player) => {
                        view.store.tracks[player.tracks].iter().for_each(prefetch)
                    }
                }
            }
        }
    }
}
