//! `[ik]`.

use super::{Compiler, place_of, posing::Names};
use crate::{
    asset::Layout,
    compile::{
        document,
        reader::{At, Short},
    },
    limits,
    math::{Quat, Vec3},
    rig::{Chain, Gaze, Hold, IkTarget, JointLimit, LongChain, Sight, Solver},
};

impl Compiler<'_> {
    pub(super) fn solver(&mut self, table: &At<document::Ik>) -> Option<Solver> {
        let document::Ik { two_bone, chain, soft, look_at, .. } = &table.value;
        self.at_most_one(&[
            ("two_bone", place_of(two_bone)),
            ("chain", place_of(chain)),
            ("look_at", place_of(look_at)),
        ])?;
        if chain.is_none() {
            let limits = table.limits.first().map(|(name, _)| name.place);
            self.refuse(&[("limits", limits)], "applies only to `chain`");
        }
        if let Some(names) = look_at {
            self.refuse(&[("soft", place_of(soft))], "applies only to `two_bone` and `chain`");
            return self.gaze(names, table).map(Solver::LookAt);
        }
        let needs = "an IK chain needs `two_bone` or `look_at`, or for more joints `chain`";
        let names = *self.needed(table.place, needs, &two_bone.as_ref().or(chain.as_ref()))?;
        let keys = [
            ("max_degrees", place_of(&table.max_degrees)),
            ("forward", place_of(&table.forward)),
            ("aim", place_of(&table.aim)),
            ("axis", place_of(&table.axis)),
            ("offset", place_of(&table.offset)),
        ];
        self.refuse(&keys, "applies only to `look_at`");
        let soft = self.ranged("soft", *soft, 0.0..=1.0).unwrap_or(0.0);
        match two_bone {
            Some(_) => self.limb(names, soft, None).map(Solver::TwoBone),
            None => self.long_chain(names, table, soft).map(Solver::Long),
        }
    }

    fn gaze(&mut self, names: &Names, table: &document::Ik) -> Option<Gaze> {
        let count = names.len();
        self.report.limit(names.place, count, limits::JOINTS_PER_CHAIN, "joints in the chain")?;
        self.report.require(count > 0, names.place, "`look_at` needs a joint");
        let mut limits = vec![180.0_f32; count];
        if let Some(given) = &table.max_degrees {
            let message = format_args!("give one angle, or one for each of the {count} joints");
            self.report.require([1, count].contains(&given.len()), given.place, message);
            for (limit, &angle) in limits.iter_mut().zip(given.iter().cycle()) {
                *limit = self.ranged("max_degrees", Some(angle), 0.0..=180.0).unwrap_or(0.0);
            }
        }
        let forward = table.forward.map_or(Some(Vec3::Z), |it| self.direction("forward", it));
        let joints = self.descending(names)?;
        let (layout, last) = (self.program.layout.clone()?, *joints.last()?);
        let joints = joints.into_iter().zip(limits.into_iter().map(f32::to_radians)).collect();
        let within = |joint: usize, way| {
            layout.rest_matrices[joint].inverse().unwrap_or_default().transform_vector(way)
        };
        let Some(name) = &table.aim else {
            let keys = [("axis", place_of(&table.axis)), ("offset", place_of(&table.offset))];
            self.refuse(&keys, "applies only with `aim`");
            return Some(Gaze { joints, forward: within(last, forward?), sight: None });
        };
        self.at_most_one(&[("forward", place_of(&table.forward)), ("axis", place_of(&table.axis))]);
        let (joint, socket) = self.find_socket(name)?;
        let message =
            format_args!("`{}` is not at or below the last joint of `look_at`", name.value);
        self.report.require(joint == last || layout.is_below(joint, last), name.place, message);
        let forward = match table.axis {
            Some(axis) => socket.transform_vector(self.direction("axis", axis)?),
            None => within(joint, forward?),
        };
        let offset =
            socket.transform_point(self.vector("offset", table.offset).unwrap_or_default());
        Some(Gaze { joints, forward, sight: Some(Sight { joint, offset }) })
    }

    fn long_chain(&mut self, names: &Names, table: &document::Ik, soft: f32) -> Option<LongChain> {
        let (count, most) = (names.len(), limits::JOINTS_PER_LONG_CHAIN);
        self.report.limit(names.place, count, most, "joints in the chain")?;
        self.report
            .require(count > 1, names.place, "`chain` needs two joints or more")
            .then_some(())?;
        let (joints, layout) = (self.descending(names)?, self.program.layout.clone()?);
        let bow = bow(&layout, &joints);
        let mut joints = Vec::from_iter(joints.into_iter().map(|joint| (joint, JointLimit::Free)));
        for (name, given) in table.limits.iter() {
            let Some(joint) = self.find_joint(name) else { continue };
            match joints[..count - 1].iter_mut().find(|it| it.0 == joint) {
                Some(it) => it.1 = self.joint_limit(&layout, joint, given).unwrap_or(it.1),
                None => {
                    let why = "a limit is for a joint of `chain` before the last";
                    self.report
                        .error(name.place, format_args!("`{}` does not bend; {why}", name.value));
                }
            }
        }
        Some(LongChain { joints, soft, bow })
    }

    fn joint_limit(
        &mut self,
        layout: &Layout,
        joint: usize,
        table: &At<document::JointLimit>,
    ) -> Option<JointLimit> {
        let document::JointLimit { cone, hinge, degrees } = table.value;
        self.at_most_one(&[("cone", place_of(&cone)), ("hinge", place_of(&hinge))])?;
        if cone.is_some() {
            self.refuse(&[("degrees", place_of(&degrees))], "applies only to `hinge`");
            return Some(JointLimit::Cone(self.ranged("cone", cone, 0.0..=180.0)?.to_radians()));
        }
        let hinge = *self.needed(table.place, "a limit needs `cone` or `hinge`", &hinge)?;
        let axis = self.direction("hinge", hinge)?;
        let range = self.range("degrees", degrees, -180.0..=180.0).unwrap_or([-180.0, 180.0]);
        let parent = layout.parent(joint).map(|it| layout.rest_matrices[it]).unwrap_or_default();
        let axis =
            parent.inverse()?.transform_vector(axis) * 1.0_f32.copysign(parent.determinant());
        Some(JointLimit::Hinge(axis.normalized()?, range.map(f32::to_radians)))
    }

    /// Two numbers in range, the lesser first.
    pub(super) fn range(
        &mut self,
        key: &str,
        given: Option<At<[f32; 2]>>,
        range: std::ops::RangeInclusive<f32>,
    ) -> Option<[f32; 2]> {
        let At { value, place } = given?;
        let [least, most] =
            value.map(|value| self.ranged(key, Some(At { value, place }), range.clone()));
        let message = format_args!("`{key}` gives the least first, and then the most");
        self.report.require(least? <= most?, place, message).then_some(value)
    }

    pub(super) fn hold(
        &mut self,
        target: &At<Short<String, document::Grip>>,
        solver: Option<&Solver>,
    ) -> Option<Hold> {
        let (name, table) = match &target.value {
            Short::Plain(name) => (&At { value: name.clone(), place: target.place }, None),
            Short::Full(table) => (&table.joint, Some(table)),
        };
        let ((joint, socket), solver) = (self.find_socket(name)?, solver?);
        let looks = matches!(solver, Solver::LookAt(_));
        let base = Chain { name: crate::Name::NONE, solver: solver.clone(), hold: None }.base();
        let is_moved = joint == base || self.program.layout.as_ref()?.is_below(joint, base);
        let message = format_args!("the chain moves `{}`, so it could never reach it", name.value);
        self.report.require(!is_moved, name.place, message);
        let Some(table) = table else {
            return Some(Hold { joint, grip: looks.then(|| (socket.translation(), None)) });
        };
        let rotation = table.rotation.map(|At { value, place }| {
            let is_turn = (1e-12..1e12).contains(&Quat::from(value).dot(value.into()));
            self.report.require(is_turn, place, "`rotation` is zero, NaN or infinite");
            Quat::from(value).normalized()
        });
        let position = self.vector("position", table.position).unwrap_or_default();
        let grip = IkTarget { rotation, ..IkTarget::new(position, 1.0) }.through(&socket);
        Some(Hold { joint, grip: Some((grip.position, grip.rotation)) })
    }
}

/// The side to which a chain bows at rest, in the space of its first joint. One that is straight bows
/// forwards if it is upright, and otherwise sags.
fn bow(layout: &Layout, joints: &[usize]) -> Vec3 {
    let first = layout.rest_matrices[joints[0]];
    let place = |joint: usize| layout.rest_matrices[joint].translation() - first.translation();
    let span = place(joints[joints.len() - 1]);
    let way = span.normalized().unwrap_or(Vec3::Y);
    let bulge = joints.iter().fold(Vec3::ZERO, |sum, &joint| sum + place(joint).across(way));
    let bow = match bulge.length() > 0.01 * span.length() {
        true => bulge,
        false => if way.y.abs() > 0.7 { Vec3::Z } else { -Vec3::Y }.across(way),
    };
    first.inverse().and_then(|it| it.transform_vector(bow).normalized()).unwrap_or_default()
}
