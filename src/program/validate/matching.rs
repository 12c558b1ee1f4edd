//! States that match motion.

use super::{Validator, check_time, require};
use crate::{
    Result, limits,
    program::{Goal, Matcher, check_range},
};

impl Validator<'_> {
    pub(super) fn matcher(&self, matcher: &Matcher) -> Result<()> {
        let Matcher { goal, facing, follow, sets, mirrors, recipe, .. } = matcher;
        let goals = match goal {
            Goal::Velocity(velocity) => std::slice::from_ref(velocity),
            Goal::Trajectory(places) => places,
        };
        let levels = goals.iter().chain(facing).chain(follow.as_ref().map(|it| &it.0));
        levels.flatten().try_for_each(|axis| self.number(axis))?;
        follow.iter().try_for_each(|it| check_range("`max_distance`", it.1, 1e6))?;
        check_range("`max_turn`", matcher.max_turn, 1e3)?;
        let is_in_range = Matcher::INTERVALS.contains(&matcher.interval)
            && (0..=Matcher::LONGEST_FADE).contains(&matcher.fade)
            && Matcher::RESPONSES.contains(&matcher.response)
            && recipe.weights.iter().all(|weight| Matcher::WEIGHTS.contains(weight))
            && recipe.excluded.is_sorted();
        require!(is_in_range, "a setting of its matching is out of range");
        let mut times = recipe.excluded.iter().flat_map(|it| [it.1, it.2]).chain([recipe.runway]);
        times.try_for_each(|time| check_time("a time of its matching", time))?;
        let body = &recipe.body;
        require!(body.tips.len() + body.sides.len() <= 8, "it matches too many joints");
        body.joints().chain(body.sides.concat()).try_for_each(|joint| self.joint(joint))?;
        let has_last = sets.last().is_some_and(|set| set.when.is_none());
        require!(has_last && sets.len() <= limits::MATCHED_SETS, "it lacks clips to match");
        let mut clips = matcher.clips().chain(mirrors.iter().flatten().copied());
        require!(clips.all(|clip| self.has_clip(clip)), "it matches a clip that does not exist");
        for set in sets {
            set.when.iter().try_for_each(|when| self.condition(when))?;
            require!(set.clips.is_sorted_by(|a, b| a < b), "its clips are out of order");
            for piece in &set.features.summary.pieces {
                let clip = set.clips.binary_search(&piece.clip).map(|_| piece.clip as usize);
                let timeline = clip.map(|it| self.program.clips[it].played(false, piece.loops));
                let fits = timeline.is_ok_and(|it| piece.end <= it.cycle());
                require!(fits, "it matches frames that its clips lack");
            }
        }
        Ok(())
    }
}
