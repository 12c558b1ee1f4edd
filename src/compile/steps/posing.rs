//! `[ik]`, `[planting]` and `[[lod]]`.

use std::ops::RangeInclusive;

use super::{Compiler, place_of};
use crate::{
    asset::Layout,
    compile::{document, reader::At},
    limits,
    math::Vec3,
    pose::Lod,
    rig::{Chain, Feet, Gaze, Leg, Limb, Solver},
    time,
};

type Names = At<Vec<At<String>>>;

impl Compiler<'_> {
    pub(super) fn posing(&mut self) {
        let document = self.document;
        for (index, (name, table)) in document.ik.iter().enumerate() {
            if self.report.limit(name.place, index + 1, limits::IK_CHAINS, "IK chains").is_none() {
                break;
            }
            let name = self.name(name);
            let solver = self.solver(table);
            self.program.ik.extend(solver.map(|solver| Chain { name, solver }));
        }
        self.program.feet = document.planting.as_ref().and_then(|table| self.planting(table));
        for (index, level) in document.lod.iter().enumerate() {
            if self.report.limit(level.place, index + 1, limits::LODS, "levels of detail").is_none()
            {
                break;
            }
            let joints: Vec<_> = level.skip.iter().filter_map(|it| self.find_joint(it)).collect();
            let lod =
                self.program.layout.as_ref().map(|layout| Lod::new(layout, &joints, level.ik));
            self.program.lods.extend(lod);
        }
    }

    fn solver(&mut self, table: &At<document::Ik>) -> Option<Solver> {
        let document::Ik { two_bone, soft, look_at, max_degrees, forward } = &table.value;
        self.at_most_one(&[("two_bone", place_of(two_bone)), ("look_at", place_of(look_at))])?;
        if let Some(names) = two_bone {
            let keys = [("max_degrees", place_of(max_degrees)), ("forward", place_of(forward))];
            self.refuse(&keys, "applies only to `look_at`");
            let soft = self.ranged("soft", *soft, 0.0..=1.0).unwrap_or(0.0);
            return self.limb(names, soft).map(Solver::TwoBone);
        }
        let Some(names) = look_at else {
            self.report.incomplete(table.place, "an IK chain needs `two_bone` or `look_at`");
            return None;
        };
        self.refuse(&[("soft", place_of(soft))], "applies only to `two_bone`");
        self.gaze(names, table).map(Solver::LookAt)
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
        let forward = table.forward.map_or(Some(Vec3::Z), |At { value, place }| {
            let direction = Vec3::from(value).normalized();
            self.report.require(direction.is_some(), place, "`forward` has no direction");
            direction
        });
        let joints = self.descending(names)?;
        let at_rest = self.program.layout.as_ref()?.rest_matrices[*joints.last()?];
        let forward = at_rest.inverse().unwrap_or_default().transform_vector(forward?);
        let joints = joints.into_iter().zip(limits.into_iter().map(f32::to_radians)).collect();
        Some(Gaze { joints, forward })
    }

    fn planting(&mut self, table: &At<document::Planting>) -> Option<Feet> {
        if table.legs.is_empty() {
            self.report.incomplete(table.place, "`planting` needs `legs`");
        }
        self.report.limit(table.place, table.legs.len(), limits::LEGS, "legs")?;
        let damp = table.damp.as_ref().and_then(|damp| self.seconds("damp", damp));
        let max_step = self.ranged("max_step", table.max_step, 0.0..=1e6);
        let degrees = self.ranged("max_degrees", table.max_degrees, 0.0..=85.0).unwrap_or(45.0);
        let named = table.pelvis.as_ref().map(|name| (name, self.find_joint(name)));
        let limbs: Vec<_> = table
            .legs
            .iter()
            .map(|(name, it)| Some((self.name(name), self.limb(it, 0.0)?)))
            .collect();
        let (limbs, layout) =
            (limbs.into_iter().collect::<Option<Vec<_>>>()?, self.program.layout.clone()?);

        let holds_legs =
            |&joint: &usize| limbs.iter().all(|it| layout.is_below(it.1.joints[0], joint));
        let first = limbs.first()?.1.joints;
        let (pelvis, place) = match named {
            Some((name, joint)) => (Some(joint?).filter(holds_legs), name.place),
            None => (layout.ancestors(first[0]).find(holds_legs), table.place),
        };
        self.report.require(pelvis.is_some(), place, "the pelvis must be a joint above every leg");
        let rest = &layout.rest_matrices;
        let [hip, knee, ankle] = first.map(|joint| rest[joint].translation());
        let leg = |&(name, limb): &(_, Limb)| Leg {
            name,
            limb,
            ankle_height: rest[limb.joints[2]].translation().y,
        };
        Some(Feet {
            pelvis: pelvis?,
            legs: limbs.iter().map(leg).collect(),
            damp: damp.map_or(0.05, |damp| time::to_seconds(damp) as f32),
            max_step: max_step.unwrap_or(0.5 * ((knee - hip).length() + (ankle - knee).length())),
            max_slope: libm::tanf(degrees.to_radians()),
        })
    }

    fn limb(&mut self, names: &Names, soft: f32) -> Option<Limb> {
        let message = format_args!("a limb has three joints, not {}", names.len());
        self.report.require(names.len() == 3, names.place, message).then_some(())?;
        Some(Limb { joints: self.descending(names)?.try_into().ok()?, soft })
    }

    /// Joints of which each is below the one before.
    fn descending(&mut self, names: &[At<String>]) -> Option<Vec<usize>> {
        let joints: Vec<_> = names.iter().map(|name| self.find_joint(name)).collect();
        let joints: Vec<usize> = joints.into_iter().collect::<Option<_>>()?;
        let layout: &Layout = self.program.layout.as_ref()?;
        let mut pairs = joints.windows(2).zip(names.windows(2));
        let Some((_, names)) = pairs.find(|(pair, _)| !layout.is_below(pair[1], pair[0])) else {
            return Some(joints);
        };
        let (upper, lower) = (&names[0].value, &names[1].value);
        self.report.error(names[1].place, format_args!("joint `{lower}` is not below `{upper}`"));
        None
    }

    /// A number, if it is given and in range.
    pub(super) fn ranged(
        &mut self,
        key: &str,
        number: Option<At<f32>>,
        range: RangeInclusive<f32>,
    ) -> Option<f32> {
        let (At { value, place }, low, high) = (number?, range.start(), range.end());
        let message = format_args!("`{key}` is from {low} to {high}, not {value}");
        self.report.require(range.contains(&value), place, message).then_some(value)
    }
}
