//! What a state plays: `clip`, `blend` and `pick`.

use super::{Compiler, place_of};
use crate::{
    Name,
    compile::{
        document,
        document::{Blend, ClipChoice, Formula, Pick},
        reader::{At, OneOrMany},
        report::Place,
    },
    limits, program,
    program::{BlendKind, BlendSpace, Expr, Mixer, Motion, NO_CLIP, Point},
};

/// The keys that a state and a point have in common.
#[derive(Clone, Copy)]
struct Choice<'a> {
    clip: &'a Option<At<ClipChoice>>,
    blend: &'a Option<At<Blend>>,
    pick: &'a Option<At<Pick>>,
}

impl Choice<'_> {
    fn is_empty(self) -> bool {
        self.clip.is_none() && self.blend.is_none() && self.pick.is_none()
    }
}

impl Compiler<'_> {
    pub(super) fn state_motion(
        &mut self,
        name: &At<String>,
        state: &document::State,
    ) -> Option<Motion> {
        if let Some(table) = &state.matching {
            return self.matcher(state, table).map(|matcher| Motion::Match(Box::new(matcher)));
        }
        let choice = Choice { clip: &state.clip, blend: &state.blend, pick: &state.pick };
        if choice.is_empty() {
            // The key that would have said what it plays may be the one that has an error.
            let is_in_doubt =
                self.report.is_broken_table(name.place) && !self.clip_ids.contains_key(&name.value);
            return if is_in_doubt { None } else { self.clip_motion(name) };
        }
        let known = self.program.picks.len();
        let motion = self.motion(choice, true)?;
        // Picks are known by where they are written, so that a reload finds them again.
        let layer = self.program.layers.len();
        for (index, pick) in self.program.picks[known..].iter_mut().enumerate() {
            *pick = Name::new(&format!("{layer} {index} {}", name.value)).0;
        }
        if motion.blends() {
            self.report.limit(
                name.place,
                motion.leaf_count(),
                limits::CLIPS_PER_BLEND,
                "clips in the state",
            )?;
        }
        Some(motion)
    }

    fn motion(&mut self, choice: Choice<'_>, is_outermost: bool) -> Option<Motion> {
        let Choice { clip, blend, pick } = choice;
        self.at_most_one(&[
            ("clip", place_of(clip)),
            ("blend", place_of(blend)),
            ("pick", place_of(pick)),
        ])?;
        let (mixer, points) = match (clip, blend, pick) {
            (_, Some(blend), _) => (self.blend(blend, is_outermost), &blend.points),
            (.., Some(pick)) => (self.pick(pick), &pick.points),
            (clip, ..) => {
                let At { value, place } = clip.as_ref()?;
                return match value {
                    ClipChoice::Named(name) => {
                        self.clip_motion(&At { value: name.clone(), place: *place })
                    }
                    ClipChoice::Any(any) => {
                        let message = "expected the name of a clip, or false for none";
                        self.report.require(!any, *place, message).then_some(Motion::Clip(NO_CLIP))
                    }
                };
            }
        };
        let points: Vec<_> = points.iter().map(|point| self.point(point)).collect();
        Some(Motion::Mix(Box::new(mixer?), points.into_iter().collect::<Option<_>>()?))
    }

    fn point(&mut self, point: &At<document::Point>) -> Option<Point> {
        let choice = Choice { clip: &point.clip, blend: &point.blend, pick: &point.pick };
        if choice.is_empty() {
            self.report.incomplete(point.place, "a point needs a `clip`, a `blend` or a `pick`");
        }
        let speed = self.ranged("speed", point.speed, limits::SLOWEST_POINT..=limits::SPEED);
        let motion = self.motion(choice, false)?;
        Some(Point {
            motion,
            flip_x: point.flip_x,
            flip_y: point.flip_y,
            sync: point.sync.unwrap_or(true),
            speed: speed.unwrap_or(1.0),
        })
    }

    fn pick(&mut self, pick: &At<Pick>) -> Option<Mixer> {
        self.count_points(&pick.points, limits::CLIPS)?;
        let choice = match &pick.by {
            Some(by) => {
                let Space { by, at, .. } = self.space(by, &pick.points)?;
                if !pick.keep.is_some_and(|keep| keep.value) {
                    return Some(Mixer::Pick { by, at: at.into() });
                }
                program::Choice::Nearest { by, at: at.into() }
            }
            None => self.random_choice(pick)?,
        };
        let count = self.program.picks.len();
        self.report.limit(
            pick.place,
            count + 1,
            limits::PARAMETERS,
            "picks that are kept or random",
        )?;
        self.program.picks.push(0);
        Some(Mixer::Kept { choice, pick: count as u32 })
    }

    fn random_choice(&mut self, pick: &At<Pick>) -> Option<program::Choice> {
        if pick.points.iter().any(|point| point.at.is_some()) {
            self.report
                .incomplete(pick.place, "the key `by` is missing; a random pick has no `at`");
            return None;
        }
        self.refuse(&[("keep", place_of(&pick.keep))], "applies only to a pick that has a `by`");
        let weights = pick.points.iter().map(|point| match &point.weight {
            Some(weight) => self.number(weight),
            None => Some(Expr::constant(1.0)),
        });
        Vec::from_iter(weights).into_iter().collect::<Option<_>>().map(program::Choice::Random)
    }

    fn blend(&mut self, blend: &At<Blend>, is_outermost: bool) -> Option<Mixer> {
        self.count_points(&blend.points, limits::CLIPS_PER_BLEND)?;
        let Some(by) = &blend.by else { return self.direct_blend(blend) };
        let Space { by, at, is_flat } = self.space(by, &blend.points)?;
        if !is_flat {
            self.refuse(&[("kind", place_of(&blend.kind))], "applies only to a 2D blend");
        }
        if !is_outermost {
            let keys = [("match_speed", place_of(&blend.match_speed))];
            self.refuse(&keys, "applies only to a state's outermost blend");
        }
        let kind = match blend.kind.as_deref() {
            _ if !is_flat => BlendKind::Linear,
            None | Some(document::BlendKind::Triangulated) => BlendKind::Triangulated,
            Some(document::BlendKind::Cartesian) => BlendKind::Cartesian,
            Some(document::BlendKind::Directional) => BlendKind::Directional,
        };
        let space = self.report.accept(blend.points.place, BlendSpace::new(kind, &at))?;
        Some(Mixer::Blend { by, space, match_speed: blend.match_speed.is_some_and(|on| on.value) })
    }

    fn direct_blend(&mut self, blend: &At<Blend>) -> Option<Mixer> {
        if blend.points.iter().any(|point| point.weight.is_none() || point.at.is_some()) {
            let message = "a blend needs a `by`, or a `weight` in place of `at` on every point";
            self.report.incomplete(blend.place, message);
            return None;
        }
        let keys = [("kind", place_of(&blend.kind)), ("match_speed", place_of(&blend.match_speed))];
        self.refuse(&keys, "applies only to a blend that has a `by`");
        let weights = blend.points.iter().flat_map(|point| &point.weight);
        let weights: Vec<_> = weights.map(|weight| self.number(weight)).collect();
        weights.into_iter().collect::<Option<_>>().map(Mixer::Direct)
    }

    fn count_points(&mut self, points: &At<Vec<At<document::Point>>>, most: usize) -> Option<()> {
        if points.is_empty() {
            self.report.incomplete(points.place, "there must be at least one point");
            return None;
        }
        self.report.limit(points.place, points.len(), most, "points")
    }

    fn space(
        &mut self,
        by: &At<OneOrMany<At<Formula>>>,
        points: &[At<document::Point>],
    ) -> Option<Space> {
        let mut axes = self.coordinates(by, by.place)?.into_iter();
        let is_flat = axes.len() == 2;
        let at: Vec<_> =
            points.iter().map(|point| self.position(point, is_flat, point.place)).collect();
        let by = [axes.next()?, axes.next().unwrap_or(Expr::constant(0.0))];
        Some(Space { by, at: at.into_iter().collect::<Option<_>>()?, is_flat })
    }

    fn position(
        &mut self,
        point: &document::Point,
        is_flat: bool,
        place: Place,
    ) -> Option<[f32; 2]> {
        self.refuse(
            &[("weight", place_of(&point.weight))],
            "applies only in a blend or a pick that has no `by`",
        );
        let Some(at) = &point.at else {
            self.report.incomplete(place, "the key `at` is missing");
            return None;
        };
        match (&at[..], is_flat) {
            (&[x], false) => return Some([x, 0.0]),
            (&[x, y], true) => return Some([x, y]),
            (_, false) => self.report.incomplete(at.place, "`at` must be one number, as `by` is"),
            (_, true) => self.report.incomplete(at.place, "`at` must be a pair, as `by` is"),
        }
        None
    }
}

/// Points with places, and the position that is held against them.
struct Space {
    by: [Expr; 2],
    at: Vec<[f32; 2]>,
    /// Whether it has two dimensions.
    is_flat: bool,
}
