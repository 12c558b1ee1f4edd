//! Root motion for a take that is to be matched.
//!
//! A capture starts anywhere, faces anywhere, and has only hips that sway. Its root is made to
//! follow them smoothly and to face as the body does, so that like poses have like numbers.

use super::{Body, angle_of, measure::mean, turned, wrapped_angle};
use crate::{
    Flicks, Result,
    asset::{
        Keys, Layout, RootAxes, RootMotion, RootTrack, Take, Target,
        authored::Chain,
        root::{replace, without, yaw_near},
    },
    math::{Quat, Vec3},
    time::{self, SECOND},
};

/// The time between two keys of a path.
const GAP: Flicks = SECOND / 30;
/// By x, y, z and yaw, the seconds to either side over which a path is smoothed.
const SMOOTHING: [f32; 4] = [0.3, 0.3, 0.3, 0.45];
const LEVEL: Vec3 = Vec3::new(1.0, 0.0, 1.0);

impl Body {
    /// Whether a take ends in the pose that it began in, wherever the body then is.
    pub(super) fn is_cycle(&self, take: &Take, layout: &Layout) -> bool {
        take.channels.iter().all(|channel| match channel.target {
            Target::Rotation(joint) if joint != self.hips && !layout.is_below(self.hips, joint) => {
                let [first, last] = [0, take.duration].map(|at| Quat::from(channel.sample(at)));
                first.normalized().dot(last.normalized()).abs() > 0.999_95
            }
            _ => true,
        })
    }

    /// Takes the root motion out of a take, whose document may have `declared` from where.
    pub fn root_motion(
        &self,
        (take, whole): (&mut Take, Option<&Take>),
        layout: &Layout,
        declared: Option<(usize, RootAxes)>,
        is_capture: bool,
    ) -> Result<Option<RootTrack>> {
        take.validate(layout.skeleton())?;
        let (top, hips) = (self.top(take, layout), Chain::new(take, layout.skeleton(), self.hips));
        let place = |chain: &Chain<'_>, time| chain.model(time).translation();
        let foot = Chain::new(take, layout.skeleton(), self.feet[0]);
        let leg = (place(&hips, 0) - place(&foot, 0)).length();
        let travel = (place(&hips, take.duration) - place(&hips, 0)) * LEVEL;
        let (travels, has_root) = (travel.length() > 0.3 * leg, top != self.hips);
        let is_cycle = self.is_cycle(take, layout);
        if !is_cycle && (is_capture || travels && !has_root) {
            return self.steady(take, layout, (top, leg)).map(Some);
        }
        if let Some(keys) =
            (is_cycle && !travels).then(|| self.treading(take, layout, leg)).flatten()
        {
            keys.validate(take.duration)?;
            return Ok(Some(RootTrack { joint: declared.map_or(top, |it| it.0), keys }));
        }
        let own = (top, RootAxes { x: true, y: false, z: true, yaw: has_root });
        let root = declared.or(Some(own).filter(|_| travels || has_root));
        root.map(|root| RootTrack::extract(take, whole, layout, root)).transpose()
    }

    /// The highest joint that moves the hips and the feet, or else the lowest that holds them.
    fn top(&self, take: &Take, layout: &Layout) -> usize {
        let holds_feet = |&joint: &usize| self.feet.iter().all(|&it| layout.is_below(it, joint));
        let upwards = [self.hips].into_iter().chain(layout.ancestors(self.hips));
        let holders = Vec::from_iter(upwards.filter(holds_feet));
        let moving = Chain::new(take, layout.skeleton(), self.hips);
        let highest = moving.moving(0).filter_map(|it| it.target.joint()).min();
        highest.filter(|it| holders.contains(it)).or(holders.first().copied()).unwrap_or(self.hips)
    }

    /// The path of a loop that is played on the spot, from how its feet slide while they are down.
    fn treading(&self, take: &Take, layout: &Layout, leg: f32) -> Option<Keys> {
        const LOOKS: Flicks = 64;
        let (start, mut slides, mut together) = (take.start(), Vec::new(), 0.0);
        let [left, right] = self.feet.map(|foot| {
            let chain = Chain::new(take, layout.skeleton(), foot);
            let time = |look| start + (take.duration - start) * look / LOOKS;
            Vec::from_iter((0..=LOOKS).map(|it| chain.model(time(it)).translation()))
        });
        for (own, other) in [(&left, &right), (&right, &left)] {
            let floor = own.iter().map(|it| it.y).fold(f32::MAX, f32::min) + 0.03 * leg;
            for (own, other) in own.windows(2).zip(other.windows(2)) {
                if own[0].y.max(own[1].y) < floor {
                    slides.push((own[0] - own[1]) * LOOKS as f32);
                    together += ((own[0] - own[1]) * LEVEL).dot(other[0] - other[1]);
                }
            }
        }
        // Feet that swing together, as a swimmer's do, take no steps.
        (together < 0.0).then_some(())?;
        let [x, z] = [Vec3::X, Vec3::Z].map(|axis| {
            slides.sort_by(|a, b| a.dot(axis).total_cmp(&b.dot(axis)));
            slides.get(slides.len() / 2).map_or(0.0, |slide| slide.dot(axis))
        });
        let seconds = time::to_seconds(take.duration - start) as f32;
        let (times, values) = (vec![start, take.duration], vec![[0.0; 4], [x, 0.0, z, 0.0]]);
        (libm::hypotf(x, z) > 0.3 * leg * seconds).then(|| Keys {
            times,
            values,
            ..Keys::default()
        })
    }

    fn steady(
        &self,
        take: &mut Take,
        layout: &Layout,
        (top, leg): (usize, f32),
    ) -> Result<RootTrack> {
        let path = self.steady_path(take, layout, leg);
        let frame = |[x, _, z, yaw]: [f32; 4]| RootMotion {
            translation: Vec3::new(x, 0.0, z),
            rotation: Quat::from_axis_angle(Vec3::Y, yaw),
        };
        let (chain, first) = (Chain::new(take, layout.skeleton(), top), path.values[0]);
        let times = chain.sample_times(GAP);
        let left = times.iter().map(|&time| {
            let (parent, local) = chain.sample(time);
            without(frame(path.sample(time, false)), parent, local)
        });
        let (translations, rotations) = left.unzip();
        let since = |&[x, _, z, yaw]: &[f32; 4]| {
            let moved = turned(Vec3::new(x - first[0], 0.0, z - first[2]), -first[3]);
            [moved.x, 0.0, moved.z, yaw - first[3]]
        };
        let keys = Keys { values: path.values.iter().map(since).collect(), ..path };
        keys.validate(take.duration)?;
        let linear = |values| Keys { times: times.clone(), values, ..Keys::default() };
        replace(take, Target::Translation(top), linear(translations));
        replace(take, Target::Rotation(top), linear(rotations));
        Ok(RootTrack { joint: top, keys })
    }

    /// Where the root is in the take's own space: x, y, z and yaw.
    fn steady_path(&self, take: &Take, layout: &Layout, leg: f32) -> Keys {
        let chain = |joint| Chain::new(take, layout.skeleton(), joint);
        let (hips, forward) = (chain(self.hips), self.forward(layout));
        let sides = Vec::from_iter(self.sides.iter().map(|pair| pair.map(chain)));
        let (unturn, gaps) =
            (hips.model(0).inverse().unwrap_or_default(), (take.duration / GAP).max(1));
        let mut times = Vec::from_iter((0..=gaps).map(|it| take.duration / gaps * it));
        times[gaps as usize] = take.duration;
        times.dedup();
        let mut yaw = 0.0;
        let raw = Vec::from_iter(times.iter().map(|&time| {
            let model = hips.model(time);
            // The shoulders swing against the hips, so together they hardly do.
            let across = sides.iter().fold(Vec3::ZERO, |sum, [left, right]| {
                let across = left.model(time).translation() - right.model(time).translation();
                sum + across.normalized().unwrap_or_default()
            });
            yaw = match forward {
                Some(forward) => {
                    yaw + wrapped_angle(angle_of(across.cross(Vec3::Y)) - forward - yaw)
                }
                None => yaw_near(model * unturn, yaw),
            };
            [model.translation().x, 0.0, model.translation().z, yaw]
        }));
        let centre = [0, 1, 2, 3].map(|part| mean(raw.iter().map(|it| it[part])));
        let is_near = |key: &[f32; 4]| {
            libm::hypotf(key[0] - centre[0], key[2] - centre[2]) < 0.12 * leg
                && (key[3] - centre[3]).abs() < 0.2
        };
        // One that stands must not creep, however often it is played.
        let (stands, rest) =
            (raw.iter().all(is_near), layout.rest_matrices[self.hips].translation());
        let values = (0..raw.len()).map(|key| {
            let [x, _, z, yaw] =
                if stands { centre } else { [0, 1, 2, 3].map(|it| smoothed(&raw, key, it)) };
            let anchor = turned(rest, yaw);
            [x - anchor.x, 0.0, z - anchor.z, yaw]
        });
        Keys { values: values.collect(), times, ..Keys::default() }
    }
}

/// A key's part on the line that fits its neighbours best. A mean would slow a take at its ends.
fn smoothed(keys: &[[f32; 4]], key: usize, part: usize) -> f32 {
    let reach = SMOOTHING[part] * (SECOND / GAP) as f32;
    let (first, last) =
        (key.saturating_sub(reach as usize), (key + reach as usize).min(keys.len() - 1));
    let [mut whole, mut at, mut squares, mut sum, mut products] = [0.0_f32; 5];
    for (other, values) in (first..).zip(&keys[first..=last]) {
        let (x, y) = ((other as f32 - key as f32) / reach, values[part] - keys[key][part]);
        let weight = (1.0 - x * x) * (1.0 - x * x);
        (whole, at, squares) = (whole + weight, at + weight * x, squares + weight * x * x);
        (sum, products) = (sum + weight * y, products + weight * x * y);
    }
    keys[key][part] + (squares * sum - at * products) / (whole * squares - at * at).max(1e-9)
}
