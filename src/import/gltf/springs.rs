//! The spring bones of VRM 0.x and of VRM 1.0's `VRMC_springBone`.
//!
//! A model is of use without them, so what is wrong with them is a warning.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::json::Node;
use crate::{
    Result,
    asset::{Collider, Shape, SpringJoint, Springs},
    error::{ensure, error},
    import::model::{geometry::Budget, scene::Scene},
    limits,
    math::Vec3,
};

/// Exporters write -1 for no node.
type Index = Option<f64>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct New {
    colliders: Vec<NewCollider>,
    collider_groups: Vec<NewGroup>,
    springs: Vec<NewSpring>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NewCollider {
    node: Index,
    shape: Shapes,
    extensions: ColliderExtensions,
}

#[derive(Default, Deserialize)]
struct ColliderExtensions {
    #[serde(rename = "VRMC_springBone_extended_collider")]
    extended: Option<Extended>,
}

#[derive(Deserialize)]
struct Extended {
    shape: Option<Shapes>,
}

#[derive(Default, Deserialize)]
struct Shapes {
    sphere: Option<Solid>,
    capsule: Option<Solid>,
    plane: Option<Solid>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Solid {
    offset: [f32; 3],
    tail: [f32; 3],
    normal: Option<[f32; 3]>,
    radius: f32,
    inside: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NewGroup {
    colliders: Vec<Index>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct NewSpring {
    joints: Vec<NewJoint>,
    collider_groups: Vec<Index>,
    center: Index,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NewJoint {
    node: Index,
    hit_radius: Option<f32>,
    stiffness: Option<f32>,
    gravity_power: Option<f32>,
    gravity_dir: Option<[f32; 3]>,
    drag_force: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Old {
    bone_groups: Vec<OldSpring>,
    collider_groups: Vec<OldGroup>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct OldSpring {
    /// As the specification spells it.
    stiffiness: Option<f32>,
    gravity_power: Option<f32>,
    gravity_dir: Option<Point>,
    drag_force: Option<f32>,
    hit_radius: Option<f32>,
    center: Index,
    bones: Vec<Index>,
    collider_groups: Vec<Index>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldGroup {
    node: Index,
    colliders: Vec<OldCollider>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldCollider {
    offset: Point,
    radius: f32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Point {
    x: f32,
    y: f32,
    z: f32,
}

/// Springs on nodes, each with the node that it points at. Their tails wait for the skeleton.
struct Found<'a> {
    nodes: &'a [Node],
    budget: &'a Budget,
    springs: Springs,
    tips: Vec<Option<usize>>,
    /// For each group, its colliders.
    groups: Vec<Vec<u32>>,
}

pub(super) fn read(
    [new, old]: [Option<&RawValue>; 2],
    nodes: &[Node],
    budget: &Budget,
    scene: &mut Scene,
) {
    let mut found =
        Found { nodes, budget, springs: Springs::default(), tips: Vec::new(), groups: Vec::new() };
    let damaged = |cause| error!(InvalidData, "{cause}");
    let read = match (new, old) {
        (Some(new), _) => {
            serde_json::from_str(new.get()).map_err(damaged).and_then(|it| found.add_new(&it))
        }
        (_, Some(old)) => {
            serde_json::from_str(old.get()).map_err(damaged).and_then(|it| found.add_old(&it))
        }
        (None, None) => return,
    };
    if let Err(cause) = read {
        return scene.warnings.push(format!("its springs are left out: {:.200}", cause.message()));
    }
    let Found { springs, tips, .. } = found;
    if springs.joints.is_empty() {
        return;
    }
    let swinging = springs.joints.iter().flat_map(|it| [Some(it.joint), it.center]);
    let used =
        swinging.chain(springs.colliders.iter().map(|it| it.joint)).chain(tips.iter().copied());
    used.flatten().for_each(|node| scene.nodes[node].is_bone = true);
    (scene.anatomy.springs, scene.spring_tips) = (springs, tips);
}

fn index(what: &str, index: Index, count: usize) -> Result<Option<usize>> {
    let Some(index) = index.filter(|&it| it >= 0.0) else { return Ok(None) };
    ensure!((index as usize) < count, InvalidData, "{what} {index} is past the file's {count}");
    Ok(Some(index as usize))
}

impl Found<'_> {
    fn node(&self, node: Index) -> Result<Option<usize>> {
        index("node", node, self.nodes.len())
    }

    /// Gives its index, unless it is on no node.
    fn collider(
        &mut self,
        node: Index,
        shape: Shape,
        ends: [Vec3; 2],
        radius: f32,
    ) -> Result<Option<u32>> {
        let (count, most) = (self.springs.colliders.len(), limits::COLLIDERS);
        ensure!(count < most, LimitExceeded, "there are over {most} colliders");
        let Some(node) = self.node(node)? else { return Ok(None) };
        self.springs.colliders.push(Collider {
            joint: Some(node),
            shape,
            ends,
            radius: radius.max(0.0),
        });
        Ok(Some(count as u32))
    }

    /// The set of all the colliders of some groups.
    fn set(&mut self, groups: &[Index]) -> Result<usize> {
        let (mut set, mut seen) = (Vec::new(), BTreeSet::new());
        for &group in groups {
            let Some(group) = index("collider group", group, self.groups.len())? else { continue };
            self.budget.spend::<u64>(self.groups[group].len())?;
            set.extend(self.groups[group].iter().filter(|&&collider| seen.insert(collider)));
        }
        Ok(self.springs.set(set))
    }

    fn joint(
        &mut self,
        joint: usize,
        tip: Option<usize>,
        given: &NewJoint,
        (center, set): (Option<usize>, usize),
    ) {
        let usual = SpringJoint::new(joint, set);
        let down = given.gravity_dir.map_or(-Vec3::Y, Vec3::from);
        self.tips.push(tip);
        self.springs.joints.push(SpringJoint {
            stiffness: given.stiffness.unwrap_or(usual.stiffness).max(0.0),
            drag: given.drag_force.unwrap_or(usual.drag).clamp(0.0, 1.0),
            gravity: down * given.gravity_power.unwrap_or(0.0),
            radius: given.hit_radius.unwrap_or(usual.radius).max(0.0),
            center,
            ..usual
        });
    }

    fn add_new(&mut self, file: &New) -> Result<()> {
        let mut colliders = Vec::new();
        for NewCollider { node, shape, extensions } in &file.colliders {
            let extended = extensions.extended.as_ref().and_then(|it| it.shape.as_ref());
            let Shapes { sphere, capsule, plane } = extended.unwrap_or(shape);
            let Some(solid) = sphere.as_ref().or(capsule.as_ref()).or(plane.as_ref()) else {
                colliders.push(None);
                continue;
            };
            let start = Vec3::from(solid.offset);
            let round = if solid.inside { Shape::Hollow } else { Shape::Capsule };
            let (shape, end) = match (sphere, capsule) {
                (Some(_), _) => (round, start),
                (_, Some(_)) => (round, solid.tail.into()),
                _ => (Shape::Plane, start + solid.normal.map_or(Vec3::Z, Vec3::from)),
            };
            colliders.push(self.collider(*node, shape, [start, end], solid.radius)?);
        }
        for group in &file.collider_groups {
            let listed = group.colliders.iter().map(|&it| index("collider", it, colliders.len()));
            let listed = listed.collect::<Result<Vec<_>>>()?;
            self.groups.push(listed.into_iter().filter_map(|it| colliders[it?]).collect());
        }
        for spring in &file.springs {
            let shared = (self.node(spring.center)?, self.set(&spring.collider_groups)?);
            for pair in spring.joints.windows(2) {
                if let (Some(joint), Some(tip)) =
                    (self.node(pair[0].node)?, self.node(pair[1].node)?)
                {
                    self.joint(joint, Some(tip), &pair[0], shared);
                }
            }
        }
        Ok(())
    }

    /// Every node at or below a group's bones swings, and points at its first child.
    fn add_old(&mut self, file: &Old) -> Result<()> {
        for OldGroup { node, colliders } in &file.collider_groups {
            let mut group = Vec::new();
            for &OldCollider { offset: Point { x, y, z }, radius } in colliders {
                // These alone are left in Unity's axes.
                group.extend(self.collider(
                    *node,
                    Shape::Capsule,
                    [Vec3::new(x, y, -z); 2],
                    radius,
                )?);
            }
            self.groups.push(group);
        }
        let mut seen = BTreeSet::new();
        for spring in &file.bone_groups {
            let shared = (self.node(spring.center)?, self.set(&spring.collider_groups)?);
            let given = NewJoint {
                node: None,
                hit_radius: spring.hit_radius,
                stiffness: spring.stiffiness,
                gravity_power: spring.gravity_power,
                gravity_dir: spring.gravity_dir.map(|Point { x, y, z }| [x, y, z]),
                drag_force: spring.drag_force,
            };
            let roots = spring.bones.iter().filter_map(|&bone| self.node(bone).transpose());
            let mut pending = roots.collect::<Result<Vec<_>>>()?;
            while let Some(node) = pending.pop() {
                if seen.insert(node) {
                    let children = self.nodes[node].children.iter().map(|child| child.0);
                    self.joint(node, children.clone().next(), &given, shared);
                    pending.extend(children);
                }
            }
        }
        Ok(())
    }
}
