//! `[springs]` and `[colliders]`, over those that the first model brings.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{Compiler, place_of};
use crate::{
    Flicks,
    asset::{Collider, Layout, Shape, SpringJoint, Springs},
    compile::{
        document::{self, Taper},
        reader::{At, Short},
    },
    limits,
    math::Vec3,
    program::SpringsNode,
    time::SECOND,
};

/// A joint that swings, the joint that it points at, and how far it is along its spring from 0 to 1.
type Link = (usize, Option<usize>, f32);

impl Compiler<'_> {
    pub(super) fn springs(&mut self) -> Option<SpringsNode> {
        let document = self.document;
        let rate = self.ranged("spring_rate", document.rig.spring_rate, 10.0..=1_000.0);
        let (is_on, tables) = match document.springs.as_deref() {
            Some(Short::Full(tables)) => (true, &tables[..]),
            other => (!matches!(other, Some(Short::Plain(false))), &[][..]),
        };
        let brought = self.program.layout.as_ref().filter(|_| is_on);
        let mut springs =
            brought.map(|it| it.skeleton().anatomy.springs.clone()).unwrap_or_default();
        let mut colliders = BTreeMap::new();
        for (name, table) in document.colliders.iter() {
            let index = springs.colliders.len();
            self.report.limit(name.place, index + 1, limits::COLLIDERS, "colliders")?;
            let collider = self.collider(table);
            colliders.insert(name.as_str(), collider.map(|_| index as u32));
            springs.colliders.extend(collider);
        }
        let (brought, mut taken) = (std::mem::take(&mut springs.joints), BTreeMap::new());
        for (name, table) in tables {
            let start = springs.joints.len();
            self.spring(table, &colliders, &mut springs);
            let mut added = springs.joints[start..].iter();
            if let Some(other) = added.find_map(|it| taken.insert(it.joint, name.as_str())) {
                let message = format_args!("it has a joint that already swings in `{other}`");
                self.report.error(name.place, message);
                return None;
            }
        }
        springs.joints.extend(brought);
        springs.sort();
        let step = (SECOND as f64 / f64::from(rate.unwrap_or(60.0))) as Flicks;
        let checked = springs.validate(self.program.layout.as_ref()?.skeleton());
        self.report.accept(place_of(&document.springs).unwrap_or_default(), checked)?;
        (!springs.joints.is_empty()).then(|| SpringsNode {
            springs,
            step,
            plan: Default::default(),
        })
    }

    fn spring(
        &mut self,
        table: &At<document::Spring>,
        colliders: &BTreeMap<&str, Option<u32>>,
        springs: &mut Springs,
    ) -> Option<()> {
        let stiffness = self.taper("stiffness", &table.stiffness, 0.0..=1e6);
        let drag = self.taper("drag", &table.drag, 0.0..=1.0);
        let wind = self.taper("wind", &table.wind, 0.0..=1e6);
        let radius = self.taper("radius", &table.radius, 0.0..=1e6);
        let degrees = self.taper("max_degrees", &table.max_degrees, 0.0..=180.0);
        let gravity = table.gravity.as_ref().and_then(|At { value, place }| {
            let value = match value[..] {
                [down] => [0.0, -*down, 0.0],
                [x, y, z] => [*x, *y, *z],
                _ => {
                    self.report.error(*place, "`gravity` is one number, or x, y and z");
                    return None;
                }
            };
            self.vector("gravity", Some(At { value, place: *place }))
        });
        let mut set = Vec::new();
        for name in table.colliders.iter().flat_map(|names| names.iter()) {
            match colliders.get(name.as_str()) {
                Some(index) => set.extend(*index),
                None => self.report.unknown(name.place, "collider", name, colliders.keys()),
            }
        }
        set.extend(colliders.values().flatten().filter(|_| table.colliders.is_none()));
        set.sort_unstable();
        set.dedup();
        let center = table.center.as_ref().and_then(|name| self.find_joint(name));
        let (links, layout, set) =
            (self.links(table)?, self.program.layout.clone()?, springs.set(set));
        for (joint, tip, along) in links {
            let place = |joint: usize| layout.rest_matrices[joint].translation();
            // A joint with nothing below it goes on as the bone before it does.
            let bone = match tip {
                Some(tip) => place(tip) - place(joint),
                None => place(joint) - place(layout.parent(joint).unwrap_or(joint)),
            };
            let usual = SpringJoint::new(joint, set);
            springs.joints.push(SpringJoint {
                tail: layout.rest_matrices[joint]
                    .inverse()
                    .unwrap_or_default()
                    .transform_vector(bone),
                stiffness: taper_at(&stiffness, along).unwrap_or(8.0 * bone.length()),
                drag: taper_at(&drag, along).map_or(usual.drag, |drag| drag.min(1.0)),
                gravity: gravity.unwrap_or_default(),
                wind: taper_at(&wind, along).unwrap_or(usual.wind),
                radius: taper_at(&radius, along).unwrap_or(usual.radius),
                max_angle: taper_at(&degrees, along)
                    .unwrap_or(180.0)
                    .to_radians()
                    .min(usual.max_angle),
                center,
                ..usual
            });
        }
        Some(())
    }

    fn links(&mut self, table: &At<document::Spring>) -> Option<Vec<Link>> {
        let document::Spring { joints, roots, .. } = &table.value;
        self.at_most_one(&[("joints", place_of(joints)), ("roots", place_of(roots))])?;
        let names = joints.as_ref().or(roots.as_ref()).filter(|names| !names.is_empty());
        let names = *self.needed(table.place, "a spring needs `joints` or `roots`", &names)?;
        let child = |layout: &Layout, joint| layout.skeleton().below(Some(joint)).next();
        if joints.is_some() {
            let (joints, layout) = (self.descending(names)?, self.program.layout.as_ref()?);
            let last = (joints.len() - 1).max(1) as f32;
            let link = |(at, &joint): (usize, &usize)| {
                (joint, joints.get(at + 1).copied().or(child(layout, joint)), at as f32 / last)
            };
            return Some(joints.iter().enumerate().map(link).collect());
        }
        let mut roots = Vec::from_iter(names.iter().filter_map(|name| self.find_joint(name)));
        let (layout, mut links) = (self.program.layout.as_ref()?, Vec::<Link>::new());
        roots.sort_unstable();
        for root in roots {
            if links.last().is_some_and(|last| last.0 >= root) {
                continue;
            }
            let first = links.len();
            links.push((root, child(layout, root), 0.0));
            for joint in layout.skeleton().below(Some(root)) {
                let depth = links[first + layout.parent(joint)? - root].2 + 1.0;
                links.push((joint, child(layout, joint), depth));
            }
            let deepest = links[first..].iter().map(|link| link.2).fold(1.0, f32::max);
            links[first..].iter_mut().for_each(|link| link.2 /= deepest);
        }
        Some(links)
    }

    fn taper(&mut self, key: &str, given: &Taper, range: RangeInclusive<f32>) -> Vec<f32> {
        let numbers = given.iter().flat_map(|numbers| numbers.iter());
        numbers.filter_map(|&number| self.ranged(key, Some(number), range.clone())).collect()
    }

    fn collider(&mut self, table: &At<document::Collider>) -> Option<Collider> {
        let document::Collider { radius, end, end_joint, normal, inside, .. } = &table.value;
        self.at_most_one(&[("radius", place_of(radius)), ("normal", place_of(normal))])?;
        let ends = [("end", place_of(end)), ("end_joint", place_of(end_joint))];
        self.at_most_one(&ends)?;
        let joint = match &table.joint {
            Some(name) => Some(self.find_joint(name)?),
            None => None,
        };
        let other = end_joint.as_ref().and_then(|name| self.find_joint(name));
        let rest = &self.program.layout.clone()?.rest_matrices;
        let carrier = joint.map(|joint| rest[joint]).unwrap_or_default();
        let start = self.vector("offset", table.offset).unwrap_or_default();
        let (shape, end, radius) = match *normal {
            Some(normal) => {
                self.refuse(&ends, "applies only to a capsule");
                (Shape::Plane, start + self.direction("normal", normal)?, 0.0)
            }
            None => {
                self.needed(table.place, "a collider needs `radius` or `normal`", radius)?;
                let other = other.map(|it| rest[it].translation() - carrier.translation());
                let end = self.vector("end", *end).or(other).unwrap_or(start);
                let shape = if *inside { Shape::Hollow } else { Shape::Capsule };
                (shape, end, self.ranged("radius", *radius, 0.0..=1e6)?)
            }
        };
        let within = |point: Vec3| carrier.inverse().unwrap_or_default().transform_vector(point);
        Some(Collider { joint, shape, ends: [start, end].map(within), radius })
    }
}

/// The number that lies from 0 to 1 of the way along a list.
fn taper_at(numbers: &[f32], along: f32) -> Option<f32> {
    let place = along * numbers.len().checked_sub(1)? as f32;
    let [from, to] = [0, 1].map(|next| numbers[(place as usize + next).min(numbers.len() - 1)]);
    Some((from + (to - from) * place.fract()).max(0.0))
}
