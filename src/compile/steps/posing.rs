//! `[planting]` and `[[lod]]`, and what they share with `[ik]`.

use std::ops::RangeInclusive;

use super::Compiler;
use crate::{
    asset::Layout,
    compile::{document, reader::At, report::Place},
    limits,
    math::{Mat4, Vec3},
    pose::{Blender, Lod, Pose, Selection},
    rig::{Chain, Feet, Leg, Limb, level},
    time,
};

pub(super) type Names = At<Vec<At<String>>>;

impl Compiler<'_> {
    pub(super) fn posing(&mut self) {
        let document = self.document;
        for (index, (name, table)) in document.ik.iter().enumerate() {
            if self.report.limit(name.place, index + 1, limits::IK_CHAINS, "IK chains").is_none() {
                break;
            }
            let name = self.name(name);
            let solver = self.solver(table);
            let hold = table.target.as_ref().and_then(|target| self.hold(target, solver.as_ref()));
            self.program.ik.extend(solver.map(|solver| Chain { name, solver, hold }));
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
            let every = level.every.map(|it| At { value: it.value as f32, place: it.place });
            let every = self.ranged("every", every, 1.0..=limits::POSE_INTERVAL as f32);
            self.program
                .lods
                .extend(lod.map(|lod| lod.posed_every(every.map_or(1, |it| it as u8))));
        }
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
            .map(|(name, it)| Some((self.name(name), self.limb(it, 0.0, Some(-Vec3::Z))?)))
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
            toe: toe(&layout, limb.joints[2]),
        };
        let hips = Vec::from_iter(limbs.iter().map(|it| level(rest[it.1.joints[0]].translation())));
        let tilt = self.ranged("tilt", table.tilt, 0.0..=1.0);
        let tilt = tilt.unwrap_or(f32::from(table.lock && hips.len() > 2));
        Some(Feet {
            pelvis: pelvis?,
            legs: limbs.iter().map(leg).collect(),
            damp: damp.map_or(0.05, |damp| time::to_seconds(damp) as f32),
            max_step: max_step.unwrap_or(0.5 * ((knee - hip).length() + (ankle - knee).length())),
            max_slope: libm::tanf(degrees.to_radians()),
            lock: table.lock,
            tilt: if tilt > 0.0 { lengthways(&hips) * tilt } else { Vec3::ZERO },
        })
    }

    /// Where neither its clips nor its rest pose bend it, it bends to the `usual` side of the model.
    pub(super) fn limb(&mut self, names: &Names, soft: f32, usual: Option<Vec3>) -> Option<Limb> {
        let message = format_args!("a limb has three joints, not {}", names.len());
        self.report.require(names.len() == 3, names.place, message).then_some(())?;
        let limb =
            Limb { joints: self.descending(names)?.try_into().ok()?, soft, bend: Vec3::ZERO };
        let layout: &Layout = self.program.layout.as_ref()?;
        let (mut blender, mut pose, mut selection): (Blender, Pose, Selection) = Default::default();
        selection.clear(layout, false);
        selection.add_chain(layout, limb.joints[2]);
        let clips = self.program.clips.iter().map(|it| &it.clip);
        let clips = clips.filter_map(|clip| Some((clip.joints.as_deref()?, clip.duration)));
        let moments =
            clips.take(32).flat_map(|(tracks, end)| (0..4).map(move |at| (tracks, end / 4 * at)));
        let mut bend_at = |moment| {
            pose.show((layout, selection.skip()), moment, &mut blender);
            limb.bend_in(layout, &pose).unwrap_or_default()
        };
        // A limb that is plainly bent at rest was made so to say which way it bends.
        let bend = match bend_at(None) {
            rest if rest.length() > 0.12 => rest,
            rest => moments.map(Some).map(bend_at).fold(rest, |sum, bend| sum + bend),
        };
        let upper = layout.rest_matrices[layout.parent(limb.joints[1])?].inverse();
        let usual = usual.zip(upper).map(|(side, upper)| upper.transform_vector(side));
        let bend = Some(bend).filter(|bend| bend.length() > 0.05).or(usual);
        Some(Limb { bend: bend.and_then(Vec3::normalized).unwrap_or_default(), ..limb })
    }

    /// A vector whose length is finite and not absurd.
    pub(super) fn vector(&mut self, key: &str, given: Option<At<[f32; 3]>>) -> Option<Vec3> {
        let At { value, place } = given?;
        let message = format_args!("`{key}` must be finite, and no longer than 1000000");
        self.report
            .require(Vec3::from(value).length() <= 1e6, place, message)
            .then_some(value.into())
    }

    /// A unit vector.
    pub(super) fn direction(&mut self, key: &str, given: At<[f32; 3]>) -> Option<Vec3> {
        let direction = Vec3::from(given.value).normalized();
        self.report.require(
            direction.is_some(),
            given.place,
            format_args!("`{key}` has no direction"),
        );
        direction
    }

    /// The joint that carries a socket and the socket's matrix there, or else the joint of that name.
    pub(super) fn find_socket(&mut self, name: &At<String>) -> Option<(usize, Mat4)> {
        let skeleton = self.program.layout.as_ref().map(|layout| layout.skeleton().clone());
        let Some(socket) = skeleton.as_ref().and_then(|it| it.socket(crate::Name::new(name)))
        else {
            return Some((self.find_joint(name)?, Mat4::IDENTITY));
        };
        let message = format_args!("`{}` is on no joint, so nothing moves it", name.value);
        self.report.require(socket.joint.is_some(), name.place, message);
        Some((socket.joint?, socket.offset))
    }

    /// The value of a key that a table must have.
    pub(super) fn needed<'v, T>(
        &mut self,
        table: Place,
        what: &str,
        key: &'v Option<T>,
    ) -> Option<&'v T> {
        if key.is_none() {
            self.report.incomplete(table, what);
        }
        key.as_ref()
    }

    /// Joints of which each is below the one before.
    pub(super) fn descending(&mut self, names: &[At<String>]) -> Option<Vec<usize>> {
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

/// The child of an ankle that reaches furthest over the ground.
fn toe(layout: &Layout, ankle: usize) -> Option<usize> {
    let place = |joint: usize| layout.rest_matrices[joint].translation();
    let reach = |joint: usize| level(place(joint) - place(ankle)).length();
    let children =
        layout.skeleton().below(Some(ankle)).filter(|&it| layout.parent(it) == Some(ankle));
    children.max_by(|&a, &b| reach(a).total_cmp(&reach(b)))
}

/// The axis along which some hips lie. A body that is no longer one way than the other faces z.
fn lengthways(hips: &[Vec3]) -> Vec3 {
    let spread = |axis: Vec3| {
        let places = hips.iter().map(|hip| hip.dot(axis));
        places.clone().fold(f32::MIN, f32::max) - places.fold(f32::MAX, f32::min)
    };
    if hips.len() > 2 && spread(Vec3::X) > 1.5 * spread(Vec3::Z) { Vec3::X } else { Vec3::Z }
}
