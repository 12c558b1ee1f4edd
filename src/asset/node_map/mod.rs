//! Matches an engine's own copy of a skeleton to Kineo's.
//!
//! The engine's importer may have renamed, dropped, added and scaled nodes. Names go first. A node
//! that is left gets the joint that rests where it does. Throughout, a node's joint lies below the
//! joints of its ancestors.

mod spellings;

use std::ops::Range;

use super::Skeleton;
use crate::{
    Result,
    error::ensure,
    math::{FloatMode, Mat4, Transform, Vec3},
};

/// How far two rests may differ and be alike, as a part of the skeleton's size or an axis's length.
const TOLERANCE: f32 = 1e-3;
/// Joints are sorted along this, which no limb is likely to lie square to.
const SKEW: Vec3 = Vec3::new(0.48, 0.64, 0.6);

/// A node of an engine's own skeleton.
#[derive(Clone, Copy, Debug)]
pub struct HostNode<'a> {
    /// Its name in the engine.
    pub name: &'a str,
    /// The index of its parent, which may come before or after it.
    pub parent: Option<usize>,
    /// Its transform from the parent at rest.
    pub rest: Transform,
}

/// What an engine's importer does to a skeleton.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct NodeOptions {
    /// Whether a root stands for the character's own transform, and so follows no joint.
    pub fixed_roots: bool,
    /// Whether nodes' axes may have been turned and their limbs straightened, so that only their
    /// places in the model are kept, or else their bones' lengths.
    pub turned_axes: bool,
}

/// What one of an engine's nodes follows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeLink {
    /// Its joint, if it has one.
    pub joint: Option<usize>,
    /// The joint of its nearest ancestor that has one.
    pub anchor: Option<usize>,
    /// The inverse of the rests of the engine's nodes between that ancestor and itself.
    pub undo: Mat4,
}

/// How a pose is carried to an engine's nodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeMap {
    /// The engine's units in one metre, as measured from the two rest poses.
    pub scale: f32,
    /// One for each node.
    pub links: Vec<NodeLink>,
}

impl NodeMap {
    /// A node's matrix from its parent, given the joints' local transforms. There is none for a
    /// node that follows no joint. Across dropped nodes it may have shear.
    pub fn matrix(&self, skeleton: &Skeleton, node: usize, pose: &[Transform]) -> Option<Mat4> {
        let (link, mut matrix) = (self.links.get(node)?, Mat4::IDENTITY);
        let mut joint = Some(link.joint?);
        while let Some(index) = joint.filter(|_| joint != link.anchor) {
            matrix = pose.get(index)?.to_matrix() * matrix;
            joint = skeleton.joints().get(index)?.parent;
        }
        Some(link.undo * with_units(matrix, self.scale))
    }
}

impl Skeleton {
    /// Finds the joint that each of an engine's nodes stands for. It knows how Godot and Stride
    /// rewrite names, so give them as the engine has them.
    pub fn match_nodes(&self, nodes: &[HostNode<'_>], options: NodeOptions) -> Result<NodeMap> {
        let _mode = FloatMode::standard();
        let order = parents_first(nodes)?;
        let rests = self.rest_matrices();
        let mut along: Vec<_> =
            rests.iter().map(|it| it.translation().dot(SKEW)).zip(0..).collect();
        along.sort_by(|a, b| a.0.total_cmp(&b.0));
        let matcher = Matcher { skeleton: self, nodes, options, order, rests, along };

        let named = spellings::candidates(self, nodes);
        let unmatched = vec![None; nodes.len()];
        let by_name = matcher.extend(unmatched, |node, _, fits| {
            named[node].iter().copied().find(|&joint| fits(joint))
        });
        let scale = matcher.scale(&by_name);
        let mut joints = matcher.by_rest(by_name.clone(), scale);
        if options.turned_axes {
            joints = matcher.by_place(&joints);
        }
        matcher.drop_bare_guesses(&mut joints, &by_name);
        let link = |(place, &joint): (Place, _)| NodeLink {
            joint,
            anchor: place.anchor.map(|(_, joint)| joint),
            undo: place.between.inverse().unwrap_or(Mat4::IDENTITY),
        };
        let links = matcher.places(&joints).into_iter().zip(&joints).map(link).collect();
        Ok(NodeMap { scale: matcher.scale(&joints), links })
    }
}

/// Each node's joint so far.
type Joints = Vec<Option<usize>>;

/// Where a node hangs.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Its nearest ancestor that has a joint, and that joint.
    anchor: Option<(usize, usize)>,
    /// The rests of the nodes between the two.
    between: Mat4,
}

struct Matcher<'a> {
    skeleton: &'a Skeleton,
    nodes: &'a [HostNode<'a>],
    options: NodeOptions,
    order: Vec<usize>,
    rests: Vec<Mat4>,
    /// The joints by how far along [`SKEW`] they rest.
    along: Vec<(f32, usize)>,
}

impl Matcher<'_> {
    fn is_fixed(&self, node: usize) -> bool {
        self.options.fixed_roots && self.nodes[node].parent.is_none()
    }

    fn rest(&self, node: usize) -> Mat4 {
        if self.is_fixed(node) { Mat4::IDENTITY } else { self.nodes[node].rest.to_matrix() }
    }

    fn anchor_rest(&self, place: Place) -> Mat4 {
        place.anchor.map_or(Mat4::IDENTITY, |(_, joint)| self.rests[joint])
    }

    fn place(&self, node: usize, joints: &Joints, places: &[Place]) -> Place {
        let Some(parent) = self.nodes[node].parent else { return Place::default() };
        match joints[parent] {
            Some(joint) => Place { anchor: Some((parent, joint)), between: Mat4::IDENTITY },
            None => Place { between: places[parent].between * self.rest(parent), ..places[parent] },
        }
    }

    fn places(&self, joints: &Joints) -> Vec<Place> {
        let mut places = vec![Place::default(); joints.len()];
        self.order.iter().for_each(|&node| places[node] = self.place(node, joints, &places));
        places
    }

    /// For each node, the lowest and the highest joint of the nodes below it.
    fn held(&self, joints: &Joints) -> Vec<Option<[usize; 2]>> {
        let mut held: Vec<Option<[usize; 2]>> = vec![None; joints.len()];
        for &node in self.order.iter().rev() {
            let Some(parent) = self.nodes[node].parent else { continue };
            let all = [held[parent], held[node], joints[node].map(|joint| [joint; 2])];
            held[parent] =
                all.into_iter().flatten().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        }
        held
    }

    /// Lets `choose` give a joint to each node that has none, among those that fit the hierarchy.
    fn extend(
        &self,
        mut joints: Joints,
        choose: impl Fn(usize, Place, &dyn Fn(usize) -> bool) -> Option<usize>,
    ) -> Joints {
        let (held, mut places) = (self.held(&joints), vec![Place::default(); joints.len()]);
        let mut taken = vec![false; self.rests.len()];
        joints.iter().flatten().for_each(|&joint| taken[joint] = true);
        for &node in &self.order {
            places[node] = self.place(node, &joints, &places);
            if joints[node].is_some() || self.is_fixed(node) {
                continue;
            }
            let within = self.skeleton.below(places[node].anchor.map(|(_, joint)| joint));
            let holds =
                |below: Range<usize>| held[node].iter().flatten().all(|it| below.contains(it));
            let fits = |joint: usize| {
                !taken[joint] && within.contains(&joint) && holds(self.skeleton.below(Some(joint)))
            };
            joints[node] = choose(node, places[node], &fits);
            joints[node].iter().for_each(|&joint| taken[joint] = true);
        }
        joints
    }

    /// The first joint that rests at a point in the model and is `wanted`.
    fn joint_at(&self, point: Vec3, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let (reach, at) = (TOLERANCE * self.skeleton.size(), point.dot(SKEW));
        let first = self.along.partition_point(|&(along, _)| along < at - reach);
        let near = self.along[first..].iter().take_while(|&&(along, _)| along <= at + reach);
        let is_there = |joint: usize| (self.rests[joint].translation() - point).length() <= reach;
        near.map(|&(_, joint)| joint).filter(|&joint| wanted(joint) && is_there(joint)).min()
    }

    /// Of a joint's children that are as far from it as `offset` is long, the nearest to that.
    fn child_as_far(
        &self,
        parent: usize,
        offset: Vec3,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let (below, reach) = (self.skeleton.below(Some(parent)), TOLERANCE * self.skeleton.size());
        let next = |&child: &usize| {
            Some(self.skeleton.below(Some(child)).end).filter(|it| below.contains(it))
        };
        let children = std::iter::successors(below.clone().next(), next).filter(|&it| wanted(it));
        let ours =
            |child: usize| self.rests[child].translation() - self.rests[parent].translation();
        let as_far =
            children.filter(|&child| (ours(child).length() - offset.length()).abs() <= reach);
        as_far.min_by(|&a, &b| (ours(a) - offset).length().total_cmp(&(ours(b) - offset).length()))
    }

    /// Matches nodes whose whole transform from their anchor is a joint's.
    fn by_rest(&self, joints: Joints, scale: f32) -> Joints {
        self.extend(joints, |node, place, fits| {
            let local = with_units(place.between * self.rest(node), 1.0 / scale);
            let rest = self.anchor_rest(place) * local;
            let is_alike = |joint: usize| {
                let mut axes = rest.columns().into_iter().zip(self.rests[joint].columns()).take(3);
                axes.all(|(a, b)| (a - b).length() <= TOLERANCE * b.length())
            };
            self.joint_at(rest.translation(), |joint| fits(joint) && is_alike(joint))
        })
    }

    /// Matches nodes that lie as far from their anchor, and the same way in the model, as a joint.
    fn by_place(&self, joints: &Joints) -> Joints {
        let in_model = self.places(&vec![None; joints.len()]).into_iter().enumerate();
        let points: Vec<_> =
            in_model.map(|(node, it)| (it.between * self.rest(node)).translation()).collect();
        let offset = |node: usize, place: Place| {
            points[node] - place.anchor.map_or(Vec3::ZERO, |(anchor, _)| points[anchor])
        };
        let measured = self.places(joints).into_iter().enumerate().filter_map(|(node, place)| {
            let ours =
                self.rests[joints[node]?].translation() - self.anchor_rest(place).translation();
            ratio(offset(node, place), ours)
        });
        // With every name changed, the scale can only be told from how far the two reach.
        let furthest = |points: &mut dyn Iterator<Item = Vec3>| {
            points.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
        };
        let ours = furthest(&mut self.rests.iter().map(Mat4::translation));
        let overall = ratio(furthest(&mut points.iter().copied()), ours);
        let attempt = |scale: f32| {
            self.extend(joints.clone(), |node, place, fits| {
                let (from, offset) =
                    (self.anchor_rest(place).translation(), offset(node, place) * (1.0 / scale));
                let bent = || self.child_as_far(place.anchor?.1, offset, fits);
                self.joint_at(from + offset, fits).or_else(bent)
            })
        };
        // A straightened limb reaches further, but is no longer.
        let (our_bones, their_bones) =
            (self.skeleton.joints().iter(), self.nodes.iter().zip(&points));
        let ours = our_bones.zip(&self.rests).filter_map(|(it, rest)| {
            Some(rest.translation() - self.rests[it.parent?].translation())
        });
        let theirs = their_bones.filter_map(|(it, &point)| Some(point - points[it.parent?]));
        let total = theirs.map(Vec3::length).sum::<f32>() / ours.map(Vec3::length).sum::<f32>();
        let scales =
            [Some(total).filter(|it| it.is_normal()), overall, Some(1.0), median(measured)];
        let attempts = scales.into_iter().flatten().map(attempt);
        attempts.max_by_key(|joints| joints.iter().flatten().count()).unwrap_or_default()
    }

    /// The median ratio of bones' lengths, which a few joints that differ cannot move.
    fn scale(&self, joints: &Joints) -> f32 {
        let ratios = self.places(joints).into_iter().enumerate().filter_map(|(node, place)| {
            let ours = self.anchor_rest(place).inverse()? * self.rests[joints[node]?];
            ratio((place.between * self.rest(node)).translation(), ours.translation())
        });
        median(ratios).filter(|median| (median - 1.0).abs() >= TOLERANCE).unwrap_or(1.0)
    }

    /// All roots at the origin look alike, so one with a name of its own needs more to go by.
    fn drop_bare_guesses(&self, joints: &mut Joints, by_name: &Joints) {
        let (held, places) = (self.held(joints), self.places(joints));
        for (node, joint) in joints.iter_mut().enumerate() {
            let is_alone = places[node].anchor.is_none() && held[node].is_none();
            joint.take_if(|&mut joint| {
                let is_named = !self.skeleton.joints()[joint].name.to_string().starts_with('#');
                let is_bare = self.rests[joint].translation() == Vec3::ZERO;
                by_name[node].is_none() && is_alone && is_named && is_bare
            });
        }
    }
}

fn parents_first(nodes: &[HostNode<'_>]) -> Result<Vec<usize>> {
    let (count, mut pending) = (nodes.len(), Vec::new());
    let mut children = vec![Vec::new(); count];
    for (index, HostNode { name, parent, rest }) in nodes.iter().enumerate().rev() {
        let known = parent.is_none_or(|parent| parent < count);
        ensure!(known, InvalidArgument, "the parent of node `{name}` is not among the {count}");
        let finite = rest.to_matrix().0.iter().all(|number| number.is_finite());
        ensure!(finite, InvalidArgument, "node `{name}` has a NaN or infinite transform");
        parent.map_or(&mut pending, |parent| &mut children[parent]).push(index);
    }
    let mut order = Vec::with_capacity(count);
    while let Some(index) = pending.pop() {
        order.push(index);
        pending.append(&mut children[index]);
    }
    ensure!(order.len() == count, InvalidArgument, "the nodes' parents form a cycle");
    Ok(order)
}

fn with_units(matrix: Mat4, scale: f32) -> Mat4 {
    let [x, y, z, translation] = matrix.columns();
    Mat4::from_columns([x, y, z, translation * scale])
}

fn ratio(theirs: Vec3, ours: Vec3) -> Option<f32> {
    let ratio = theirs.length() / ours.length();
    (ours.length() > 1e-5 && ratio.is_normal()).then_some(ratio)
}

fn median(numbers: impl Iterator<Item = f32>) -> Option<f32> {
    let mut numbers: Vec<f32> = numbers.collect();
    numbers.sort_by(f32::total_cmp);
    numbers.get(numbers.len() / 2).copied()
}
