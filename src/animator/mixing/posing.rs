//! Working out an animator's pose, which changes nothing.

use arrayvec::ArrayVec;

use crate::{
    Name,
    animator::{
        AdjustmentKind, LayerView, Lingering, Role, View,
        mixing::{guides::Guides, samples::Sources},
    },
    asset::Layout,
    limits,
    math::prefetch,
    pose::{Blender, LayerPlan, Lod, Pose, Selection, Skip},
    rig::{Feet, Footing, IkTarget, override_joints},
};

/// How much of a pose to work out.
#[derive(Clone, Copy, Default)]
pub(crate) struct PoseScope<'a> {
    /// `None` for all of it.
    pub selection: Option<&'a Selection>,
    pub lod: Option<&'a Lod>,
    /// Whether to run IK and foot planting.
    pub ik: bool,
}

impl PoseScope<'_> {
    #[inline]
    pub fn skip(&self) -> Skip<'_> {
        self.selection.map(Selection::skip).or(self.lod.map(Lod::skip)).unwrap_or_default()
    }

    fn has(&self, joint: usize) -> bool {
        self.selection.is_none_or(|selection| selection.has(joint))
    }
}

impl LayerView<'_> {
    /// Gives the layer's part in the pose to `use_plan`.
    #[inline(always)]
    fn with_plan(&self, guides: &Guides, use_plan: impl FnOnce(&LayerPlan<'_>)) {
        let mut sources = Sources::new();
        self.each_sample(|sample| {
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
            false => self.with_residue(guides.layout, &plan, use_plan),
        }
    }
}

impl<'a> View<'a> {
    /// Blends the layers, then applies the host's overrides, its ground and its IK targets.
    #[inline]
    pub fn pose(&self, layout: &Layout, scope: &PoseScope, blender: &mut Blender, pose: &mut Pose) {
        let skip = scope.skip();
        for index in 0..self.layers.len() {
            let layer = self.layer(index);
            if index == 0 || layer.weight() > 0.0 {
                let guides = Guides { view: self, layout, index };
                layer
                    .with_plan(&guides, |plan| blender.apply(layout, plan, skip, index == 0, pose));
            }
        }
        if let Some(lod) = scope.lod {
            lod.settle(layout, pose);
        }
        if !self.animator.adjustments.is_empty() {
            self.adjust_pose(layout, scope, pose);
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

    fn adjust_pose(&self, layout: &Layout, scope: &PoseScope, pose: &mut Pose) {
        let overrides = self.adjustments().iter().map_while(|adjustment| match &adjustment.kind {
            AdjustmentKind::Joint(change) => Some((layout.joint(adjustment.subject), change)),
            _ => None,
        });
        let overrides = overrides
            .filter_map(|(joint, change)| Some((joint.filter(|&it| scope.has(it))?, change)));
        override_joints(layout, pose, overrides);
        if !scope.ik {
            return;
        }
        if let Some((feet, footings)) = self.footings().filter(|(it, _)| scope.has(it.pelvis)) {
            feet.plant(layout, pose, &footings);
        }
        for chain in &self.repertoire.program.ik {
            if let Some(target) = self.target(chain.name).filter(|_| scope.has(chain.tip())) {
                chain.solve(layout, pose, target);
            }
        }
    }

    /// Widens a selection by the joints that IK reads in order to move the selected ones.
    pub fn select_for_ik(&self, layout: &Layout, selection: &mut Selection) {
        for chain in self.repertoire.program.ik.iter().rev() {
            if selection.has(chain.base()) && self.target(chain.name).is_some() {
                selection.add_chain(layout, chain.tip());
            }
        }
        if let Some((feet, _)) = self.footings().filter(|(it, _)| selection.has(it.pelvis)) {
            feet.legs.iter().for_each(|leg| selection.add_chain(layout, leg.limb.joints[2]));
        }
    }

    fn target(&self, chain: Name) -> Option<&'a IkTarget> {
        self.adjustments().iter().find_map(|adjustment| match &adjustment.kind {
            AdjustmentKind::Ik(target) if adjustment.subject == chain => Some(target),
            _ => None,
        })
    }

    /// Each leg's smoothed ground, if any has some.
    fn footings(&self) -> Option<(&'a Feet, ArrayVec<Footing, { limits::LEGS }>)> {
        let feet = self.repertoire.program.feet.as_ref()?;
        let footing = |leg: Name| {
            self.adjustments().iter().find_map(|adjustment| match adjustment.kind {
                AdjustmentKind::Foot(_, footing) if adjustment.subject == leg => Some(footing),
                _ => None,
            })
        };
        let footings: ArrayVec<_, _> =
            feet.legs.iter().map(|leg| footing(leg.name).unwrap_or_default()).collect();
        footings.iter().any(|footing| footing.weight > 0.0).then_some((feet, footings))
    }
}
