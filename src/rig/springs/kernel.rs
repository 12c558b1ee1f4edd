//! One pass over every spring: the Verlet step of VRM's specification, eight strands at a time.

use super::{
    Tails,
    plan::{Bundle, Level, Plan, Root},
};
use crate::{
    asset::{Shape, Springs, set_lane},
    math::{
        Mat4, Quats, Vec3, Vectors,
        simd::{Kernel, Lanes, Row},
    },
    pose::Pose,
};

/// The three axes and the origin of a level's joints.
pub(super) type Frame = [[Row; 3]; 4];

/// A collider where it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub shape: Shape,
    pub start: Vec3,
    /// To a capsule's other end, or a plane's unit normal.
    pub span: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// Puts the tails where they are animated.
    Start,
    Step,
    /// Shows this part of the next step, and keeps nothing else of it.
    Peek(f32),
}

pub(super) struct Swing<'a> {
    pub plan: &'a Plan,
    pub springs: &'a Springs,
    pub pass: Pass,
    pub anchors: &'a [Mat4],
    pub obstacles: &'a [Obstacle],
    /// As it is animated.
    pub pose: &'a Pose,
    pub wind: Vec3,
    /// The character's scale, by which forces and radii grow.
    pub size: f32,
    pub frames: &'a mut [Frame],
    pub tails: &'a mut [Tails],
}

#[derive(Clone, Copy)]
struct Affine<L> {
    axes: [Vectors<L>; 3],
    origin: Vectors<L>,
}

impl<L: Lanes> Affine<L> {
    #[inline(always)]
    fn splat(matrix: &Mat4) -> Self {
        let [x, y, z, origin] = matrix.columns();
        let axes = [Vectors::splat(x), Vectors::splat(y), Vectors::splat(z)];
        Self { axes, origin: Vectors::splat(origin) }
    }

    #[inline(always)]
    fn point(&self, point: Vectors<L>) -> Vectors<L> {
        point.through(self.axes) + self.origin
    }

    /// The direction within it that leads along one outside.
    #[inline(always)]
    fn way_within(&self, way: Vectors<L>) -> Vectors<L> {
        let [x, y, z] = self.axes;
        let (a, b, c) = (y.cross(z), z.cross(x), x.cross(y));
        let within = Vectors { x: a.dot(way), y: b.dot(way), z: c.dot(way) };
        within.with_length(L::splat(1.0).flip_by(a.dot(x)))
    }
}

impl Kernel for Swing<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        for bundle in &self.plan.bundles {
            let center = bundle.center.map(|anchor| self.anchors[anchor]);
            let center = center.map(|it| [it, it.inverse().unwrap_or_default()]);
            let mut parent = self.roots::<L>(bundle);
            for index in bundle.levels.clone() {
                let (swing, own) = self.solve(bundle, index, &parent, center.as_ref());
                let forks = self.plan.levels[index].forks;
                if forks || index + 1 < bundle.levels.end {
                    let ([x, y, z], turn) = (own.axes, Vectors::axes(swing));
                    let axes = [
                        x.through(turn).through(parent.axes),
                        y.through(turn).through(parent.axes),
                        z.through(turn).through(parent.axes),
                    ];
                    parent = Affine { axes, origin: own.origin };
                }
                if forks {
                    let Affine { axes: [x, y, z], origin } = parent;
                    self.frames[index] = [x.to_rows(), y.to_rows(), z.to_rows(), origin.to_rows()];
                }
            }
        }
    }
}

impl Swing<'_> {
    #[inline(always)]
    fn roots<L: Lanes>(&self, bundle: &Bundle) -> Affine<L> {
        let mut frame = Frame::default();
        for (lane, root) in bundle.roots.iter().enumerate() {
            let columns = match *root {
                Root::Anchor(anchor) => self.anchors[anchor].columns().map(Vec3::to_array),
                Root::Strand(level, lane) => {
                    self.frames[level].each_ref().map(|it| it.each_ref().map(|row| row.0[lane]))
                }
            };
            frame.iter_mut().zip(columns).for_each(|(rows, column)| set_lane(rows, lane, column));
        }
        let [x, y, z, origin] = &frame;
        let axes = [Vectors::load(x), Vectors::load(y), Vectors::load(z)];
        Affine { axes, origin: Vectors::load(origin) }
    }

    /// Moves one level's tails, and gives its joints' swings, their animated axes within their parents,
    /// and their heads.
    #[inline(always)]
    fn solve<L: Lanes>(
        &mut self,
        bundle: &Bundle,
        index: usize,
        parent: &Affine<L>,
        center: Option<&[Mat4; 2]>,
    ) -> (Quats<L>, Affine<L>) {
        let (level, one) = (&self.plan.levels[index], L::splat(1.0));
        let [tx, ty, tz, sx, sy, sz] = self.pose.linear_of(&level.bunch);
        let scale = Vectors::<L>::load(&[sx, sy, sz]);
        let [x, y, z] = Vectors::axes(Quats::<L>::load(&self.pose.rotations_of(&level.bunch)));
        let own = [x.scaled(scale.x), y.scaled(scale.y), z.scaled(scale.z)];
        let head = parent.point(Vectors::load(&[tx, ty, tz]));
        let bone = Vectors::load(&level.tail).through(own);
        let rest = bone.through(parent.axes);
        let length = rest.length();
        let along = rest.scaled(one / length);
        let mut tail = head + rest;
        if self.pass != Pass::Start {
            let pulled = self.pull(level, &self.tails[index], along, center);
            let way = limit(level, (pulled - head).with_length(one), along);
            tail = self.collide((bundle, level), head + way.scaled(length), (head, length));
        }
        let (from, to) = (bone.with_length(one), parent.way_within(tail - head));
        let axis = from.cross(to);
        let w = (one + from.dot(to)).max(L::splat(1e-6));
        let swing = Quats { x: axis.x, y: axis.y, z: axis.z, w }.with_length(one);

        let tails = &mut self.tails[index];
        tails.swing = swing.to_rows();
        if !matches!(self.pass, Pass::Peek(_)) {
            let kept = match center {
                Some([_, into]) => Affine::splat(into).point(tail).to_rows(),
                None => tail.to_rows(),
            };
            (tails.before, tails.now) =
                (if self.pass == Pass::Step { tails.now } else { kept }, kept);
        }
        (swing, Affine { axes: own, origin: head })
    }

    /// Where the tails' speed and the forces on them take them.
    #[inline(always)]
    fn pull<L: Lanes>(
        &self,
        level: &Level,
        tails: &Tails,
        along: Vectors<L>,
        center: Option<&[Mat4; 2]>,
    ) -> Vectors<L> {
        let mut now = Vectors::<L>::load(&tails.now);
        let mut speed = now - Vectors::load(&tails.before);
        if let Some([center, _]) = center {
            let center = Affine::splat(center);
            (now, speed) = (center.point(now), speed.through(center.axes));
        }
        let forces = along.scaled(L::load(&level.stiffness.0))
            + Vectors::load(&level.gravity)
            + Vectors::splat(self.wind).scaled(L::load(&level.wind.0));
        let moved = speed.scaled(L::load(&level.keep.0)) + forces.scaled(L::splat(self.size));
        now + moved.scaled(L::splat(if let Pass::Peek(part) = self.pass { part } else { 1.0 }))
    }

    #[inline(always)]
    fn collide<L: Lanes>(
        &self,
        (bundle, level): (&Bundle, &Level),
        mut tail: Vectors<L>,
        (head, length): (Vectors<L>, L),
    ) -> Vectors<L> {
        let (zero, one) = (L::splat(0.0), L::splat(1.0));
        let radius = L::load(&level.radius.0) * L::splat(self.size);
        for &(set, lanes) in &bundle.sets {
            let pushed = L::load(&Row::ones(lanes & level.lanes).0);
            for &index in &self.springs.sets[set] {
                let Obstacle { shape, start, span, radius: own } = self.obstacles[index as usize];
                let (mut away, spans) = (tail - Vectors::splat(start), Vectors::<L>::splat(span));
                if shape != Shape::Plane && span != Vec3::ZERO {
                    let share = away.dot(spans) / L::splat(span.dot(span).max(1e-30));
                    away = away - spans.scaled(one - (one - share.max(zero)).max(zero));
                }
                let (way, depth) = match shape {
                    Shape::Plane => (spans, radius - away.dot(spans)),
                    Shape::Capsule => {
                        let reach = (L::splat(own) + radius) * pushed;
                        if away.dot(away).all_at_least(reach * reach) {
                            continue;
                        }
                        (away.with_length(one), reach - away.length())
                    }
                    Shape::Hollow => {
                        (away.with_length(zero - one), away.length() + radius - L::splat(own))
                    }
                };
                let depth = depth.max(zero) * pushed;
                if zero.all_at_least(depth) {
                    continue;
                }
                let mut bone = tail + way.scaled(depth) - head;
                if shape != Shape::Capsule {
                    // It slides along the wall, or its length would take it through again.
                    let height = bone.dot(way);
                    let aside = ((length - height) * (length + height)).max(zero).sqrt();
                    bone = way.scaled(height) + (bone - way.scaled(height)).with_length(aside);
                }
                tail = head + bone.with_length(length);
            }
        }
        tail
    }
}

/// The nearest directions to `way` that are within each joint's limit of `along`.
#[inline(always)]
fn limit<L: Lanes>(level: &Level, way: Vectors<L>, along: Vectors<L>) -> Vectors<L> {
    let Some(least) = &level.cosine else { return way };
    let (one, cosine, least) = (L::splat(1.0), way.dot(along), L::load(&least.0));
    if cosine.all_at_least(least) {
        return way;
    }
    // Worked out from the side's own length, a lane that is within its limit stays as it is.
    let (side, kept) = (way - along.scaled(cosine), cosine.max(least));
    let sine = (side.dot(side) + (cosine - kept) * (cosine + kept)).max(L::splat(0.0)).sqrt();
    (along.scaled(kept) + side.with_length(sine)).with_length(one)
}
