//! Springs laid out for the kernel.
//!
//! A *strand* is a run of joints, each the child of the one before. Strands go eight to a *bundle*, one
//! to a lane, and a bundle is solved a *level* at a time from its roots to its tips.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::{
    Flicks,
    asset::{Layout, SpringJoint, Springs, set_lane},
    math::simd::{LANES, Row},
    pose::Bunch,
    time,
};

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(super) bundles: Vec<Bundle>,
    pub(super) levels: Vec<Level>,
    /// The joints that springs hang from, keep out of or are centred on. `None` is the model.
    pub(super) anchors: Vec<Option<usize>>,
    /// The anchor of each collider that is used.
    pub(super) carriers: Vec<Option<usize>>,
    /// Stands for which joint is in which lane. A memory of another shape means nothing.
    pub(super) shape: u64,
    pub(super) step: Flicks,
}

#[derive(Debug)]
pub(super) struct Bundle {
    pub roots: [Root; LANES],
    /// For each lane, the anchor that it hangs from in the end.
    pub anchors: [usize; LANES],
    pub levels: std::ops::Range<usize>,
    /// The anchor in whose space the tails are kept.
    pub center: Option<usize>,
    /// Each set of colliders, with the lanes that it pushes.
    pub sets: Vec<(usize, u8)>,
}

/// What a strand hangs from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Root {
    Anchor(usize),
    /// A level and a lane.
    Strand(usize, usize),
}

/// Forces are the metres that they move a tail in one step.
#[derive(Debug, Default)]
pub(super) struct Level {
    /// Those of the first lanes. The other strands have ended.
    pub bunch: Bunch,
    /// The lanes that swing. The others only lie between joints that do, and have no tail.
    pub lanes: u8,
    /// Whether another strand hangs from any of them.
    pub forks: bool,
    pub tail: [Row; 3],
    pub gravity: [Row; 3],
    pub stiffness: Row,
    pub wind: Row,
    /// The part of its speed that a tail keeps.
    pub keep: Row,
    pub radius: Row,
    /// The cosine of each limit, if any has one.
    pub cosine: Option<Row>,
}

struct Strand {
    joints: Vec<usize>,
    /// How many strands it hangs below.
    depth: usize,
    /// The centre and the set of colliders.
    kind: (Option<usize>, usize),
}

impl Plan {
    pub(crate) fn new(layout: &Layout, springs: &Springs, step: Flicks) -> Self {
        let mut settings = vec![None; layout.slots.len()];
        springs.joints.iter().for_each(|spring| settings[spring.joint] = Some(spring));
        let mut strands = strands(layout, &settings);
        strands.sort_by_key(|it| (it.depth, it.kind, Reverse(it.joints.len())));
        let (mut plan, mut anchors) = (Self { step, ..Self::default() }, BTreeMap::new());
        let mut anchor = |joint: Option<usize>| {
            let next = anchors.len();
            *anchors.entry(joint).or_insert(next)
        };
        let (model, mut places) = (Root::Anchor(anchor(None)), BTreeMap::new());
        plan.carriers = vec![None; springs.colliders.len()];
        let kinds = strands.chunk_by_mut(|a, b| (a.depth, a.kind.0) == (b.depth, b.kind.0));
        for strands in kinds.flat_map(|kind| kind.chunks_mut(LANES)) {
            strands.sort_by_key(|it| Reverse(it.joints.len()));
            let (first, mut roots, mut sets) = (plan.levels.len(), [model; LANES], BTreeMap::new());
            let mut tops = [0; LANES];
            plan.levels.resize_with(first + strands[0].joints.len(), Level::default);
            for (lane, Strand { joints, kind, .. }) in strands.iter().enumerate() {
                let parent = layout.parent(joints[0]);
                let above = parent.and_then(|parent| places.get(&parent).copied());
                roots[lane] = above.unwrap_or_else(|| Root::Anchor(anchor(parent)));
                tops[lane] = match roots[lane] {
                    Root::Anchor(anchor) => anchor,
                    Root::Strand(level, lane) => {
                        plan.levels[level].forks = true;
                        plan.bundles[plan.bundles.partition_point(|it| it.levels.end <= level)]
                            .anchors[lane]
                    }
                };
                *sets.entry(kind.1).or_insert(0) |= 1 << lane;
                for (level, &joint) in (first..).zip(joints) {
                    places.insert(joint, Root::Strand(level, lane));
                    plan.levels[level].push((layout, joint), settings[joint], step);
                }
            }
            for collider in sets.keys().flat_map(|&set| &springs.sets[set]).map(|&it| it as usize) {
                plan.carriers[collider] = Some(anchor(springs.colliders[collider].joint));
            }
            let center = strands[0].kind.0.map(|joint| anchor(Some(joint)));
            let (levels, sets) = (first..plan.levels.len(), sets.into_iter().collect());
            plan.bundles.push(Bundle { roots, anchors: tops, levels, center, sets });
        }
        plan.anchors = vec![None; anchors.len()];
        anchors.into_iter().for_each(|(joint, index)| plan.anchors[index] = joint);
        let joints =
            plan.levels.iter().flat_map(|it| it.bunch.joints.iter().copied().chain([usize::MAX]));
        let centers = plan.bundles.iter().map(|it| it.center);
        let others = plan.anchors.iter().copied().chain(centers).map(|it| it.unwrap_or(usize::MAX));
        let hash =
            |hash: u64, word: usize| (hash ^ u64::from(word as u32)).wrapping_mul(0x100_0000_01b3);
        plan.shape = joints.chain(others).fold(1, hash) | 1;
        plan
    }
}

/// Splits the joints that swing, and those that lie between them, into strands.
fn strands(layout: &Layout, settings: &[Option<&SpringJoint>]) -> Vec<Strand> {
    let mut carries = Vec::from_iter(settings.iter().map(Option::is_some));
    for joint in (0..settings.len()).rev() {
        if let Some(parent) = layout.parent(joint) {
            carries[parent] |= carries[joint];
        }
    }
    let (mut strands, mut owners) = (Vec::<Strand>::new(), vec![None::<usize>; settings.len()]);
    for joint in (0..settings.len()).filter(|&joint| carries[joint]) {
        let (parent, own) =
            (layout.parent(joint), settings[joint].map(|it| (it.center, it.colliders)));
        let above = parent.and_then(|parent| owners[parent]);
        let Some(kind) = own.or(above.map(|above| strands[above].kind)) else { continue };
        let goes_on =
            |&it: &usize| strands[it].kind == kind && strands[it].joints.last() == parent.as_ref();
        let owner = above.filter(goes_on).unwrap_or(strands.len());
        if owner == strands.len() {
            let depth = above.map_or(0, |above| strands[above].depth + 1);
            strands.push(Strand { joints: Vec::new(), depth, kind });
        }
        strands[owner].joints.push(joint);
        owners[joint] = Some(owner);
    }
    strands
}

impl Level {
    fn push(
        &mut self,
        (layout, joint): (&Layout, usize),
        spring: Option<&SpringJoint>,
        step: Flicks,
    ) {
        let lane = self.bunch.joints.len();
        self.bunch.push(layout, joint);
        let Some(spring) = spring else { return };
        // Settings are for a sixtieth of a second, and mean the same at any other step.
        let sixtieths = (time::to_seconds(step) * 60.0) as f32;
        let keep = libm::powf(1.0 - spring.drag, sixtieths);
        let push = sixtieths / 60.0
            * if spring.drag > 1e-4 { (1.0 - keep) / spring.drag } else { sixtieths };
        self.lanes |= 1 << lane;
        set_lane(&mut self.tail, lane, spring.tail.to_array());
        set_lane(&mut self.gravity, lane, (spring.gravity * push).to_array());
        (self.stiffness.0[lane], self.wind.0[lane]) = (spring.stiffness * push, spring.wind * push);
        (self.keep.0[lane], self.radius.0[lane]) = (keep, spring.radius);
        if spring.max_angle < std::f32::consts::PI {
            self.cosine.get_or_insert(Row([-1.0; LANES])).0[lane] = libm::cosf(spring.max_angle);
        }
    }
}
