//! A state's `match`.

use super::{Compiler, matched_clips::fits, place_of};
use crate::{
    Flicks,
    asset::matching::Recipe,
    compile::{
        document::{self, Match},
        reader::{At, OneOrMany, Short},
    },
    limits,
    program::{ClipId, ClipSet, Expr, Goal, Level, Matcher},
    time::{self, SECOND},
};

/// What a weight of 1 in the document is, by part.
const WEIGHTS: [f32; 6] = [2.0, 1.0, 1.0, 1.3, 1.3, 0.5];

impl Compiler<'_> {
    pub(super) fn matcher(
        &mut self,
        state: &document::State,
        table: &At<Match>,
    ) -> Option<Matcher> {
        let keys = [
            ("clip", place_of(&state.clip)),
            ("blend", place_of(&state.blend)),
            ("pick", place_of(&state.pick)),
            ("speed", place_of(&state.speed)),
            ("duration", place_of(&state.duration)),
            ("then", place_of(&state.then)),
        ];
        self.refuse(
            &keys,
            "does not go with `match`, which chooses clips and speeds and never ends",
        );
        let goal = self.goal(table);
        let facing = table.facing.as_ref().and_then(|it| self.level("facing", it));
        let follow = table.follow.as_ref().and_then(|it| self.level("follow", it));
        if table.follow.is_none() {
            self.refuse(&[("max_distance", place_of(&table.max_distance))], "needs `follow`");
        }
        let max_distance =
            self.ranged("max_distance", table.max_distance, 0.0..=1e6).unwrap_or(0.2);
        let interval = self.interval(table);
        let fade = table.fade.and_then(|it| self.seconds("fade", &it)).unwrap_or(SECOND * 3 / 10);
        if let Some(given) = table.fade {
            self.report.require(
                fade <= Matcher::LONGEST_FADE,
                given.place,
                "`fade` is at most 2 seconds",
            );
        }
        let response = self.ranged("response", table.response, Matcher::RESPONSES).unwrap_or(0.25);
        let max_turn = self.ranged("max_turn", table.max_turn, 0.0..=3_600.0).unwrap_or(360.0);
        let (weights, mut excluded) = (self.weights(&table.weights), self.exclusions(table));

        let mut lists = Vec::new();
        self.report.limit(
            table.place,
            table.narrow.len(),
            limits::MATCHED_SETS - 1,
            "narrowings",
        )?;
        let body = self.matching.body.clone();
        for narrowing in &table.narrow {
            let when = self.condition(&narrowing.when);
            lists.push((when, self.listed(table, &narrowing.clips, &[]), narrowing.clips.place));
        }
        lists.push((None, self.listed(table, &table.clips, &table.narrow), table.clips.place));
        // What remains is slow, and a load that has failed has no use for it.
        let (goal, body) = goal.zip(body).filter(|_| !self.report.has_errors())?;

        let mut mirrors = Vec::new();
        if let Some(At { value: true, place }) = table.mirror {
            for (_, clips, _) in &mut lists {
                for id in clips.clone() {
                    let image = self.mirror_image(id, place)?;
                    clips.push(image);
                    mirrors.push([id, image]);
                }
            }
            let images = excluded
                .iter()
                .filter_map(|&(id, from, to)| Some((*self.matching.mirrors.get(&id)?, from, to)));
            excluded.extend(Vec::from_iter(images));
        }
        excluded.sort_unstable();
        let runway = (interval * 2).max(SECOND * 3 / 10);
        let recipe = Recipe { body, weights, excluded, runway };
        let sets = lists
            .into_iter()
            .map(|(when, clips, place)| self.clip_set(when, At { value: clips, place }, &recipe));
        let (sets, follow) = (sets.collect::<Option<_>>()?, follow.map(|it| (it, max_distance)));
        let max_turn = max_turn.to_radians();
        Some(Matcher {
            goal,
            facing,
            follow,
            sets,
            mirrors,
            recipe,
            interval,
            fade,
            response,
            max_turn,
        })
    }

    fn clip_set(
        &mut self,
        when: Option<Expr>,
        clips: At<Vec<ClipId>>,
        recipe: &Recipe,
    ) -> Option<ClipSet> {
        let At { value: mut clips, place } = clips;
        clips.sort_unstable();
        let playables =
            Vec::from_iter(clips.iter().map(|&id| (id, &*self.program.clips[id as usize])));
        let features = recipe.measure(self.program.layout.as_ref()?, &playables);
        let features = self.report.accept(place, features)?;
        self.matching.frames += features.frames();
        self.report.limit(
            place,
            self.matching.frames,
            limits::MATCHED_FRAMES,
            "frames to match",
        )?;
        let shortest = time::to_seconds(recipe.runway);
        let message =
            format_args!("there is nothing to match: a clip must loop, or last {shortest} s");
        self.report.require(features.frames() > 0, place, message).then_some(())?;
        Some(ClipSet { when, clips, features })
    }

    fn goal(&mut self, table: &At<Match>) -> Option<Goal> {
        let Match { velocity, trajectory, .. } = &table.value;
        self.at_most_one(&[
            ("velocity", place_of(velocity)),
            ("trajectory", place_of(trajectory)),
        ])?;
        if let Some(places) = trajectory {
            let [a, b, c] = places.each_ref().map(|it| self.level("trajectory", it));
            return Some(Goal::Trajectory([a?, b?, c?]));
        }
        let Some(velocity) = velocity else {
            self.report.incomplete(table.place, "`match` needs a `velocity` or a `trajectory`");
            return None;
        };
        self.level("velocity", velocity).map(Goal::Velocity)
    }

    fn level(&mut self, key: &str, given: &document::Level) -> Option<Level> {
        let axes = if matches!(given.len(), 1 | 2) {
            self.coordinates(given, given.place)?
        } else {
            Vec::new()
        };
        let message = format_args!("`{key}` takes a vec2 parameter, or a pair of expressions");
        self.report.require(axes.len() == 2, given.place, message);
        axes.try_into().ok()
    }

    fn interval(&mut self, table: &Match) -> Flicks {
        let given = table.interval.and_then(|given| {
            let interval = self.seconds("interval", &given)?;
            let message = "`interval` is from 0.001 to 0.5 seconds";
            let fits = Matcher::INTERVALS.contains(&interval);
            self.report.require(fits, given.place, message).then_some(interval)
        });
        given.unwrap_or(SECOND / 10)
    }

    fn weights(&mut self, table: &document::MatchWeights) -> [f32; 6] {
        let &document::MatchWeights { path, facing, feet, foot_velocity, hips } = table;
        let mut weights = WEIGHTS;
        for (weight, given) in
            weights.iter_mut().zip([path, facing, None, feet, foot_velocity, hips])
        {
            *weight *= self.ranged("weights", given, 0.0..=4.0).unwrap_or(1.0);
        }
        weights
    }

    fn exclusions(&mut self, table: &Match) -> Vec<(ClipId, Flicks, Flicks)> {
        let is_planned = self.matching.body.is_some();
        for name in table.excluded_names().filter(|_| is_planned) {
            self.check_pattern(&At { value: name.value.into(), place: name.place });
        }
        let range = |it: &At<Short<String, document::Exclusion>>| {
            let Short::Full(document::Exclusion { clip, times }) = &it.value else { return None };
            let id = self.find_clip(clip)?;
            let clip = self.program.clips[id as usize].clone();
            let [from, to] =
                times.map(|value| self.time_within(&clip.clip, &At { value, place: times.place }));
            let is_rising = self.report.require(from? <= to?, times.place, "`times` must rise");
            is_rising.then_some((id, from?, to?))
        };
        table.exclude.iter().filter_map(range).collect()
    }

    /// Reports a name or a pattern that no clip has.
    fn check_pattern(&mut self, pattern: &At<String>) {
        if !self.clip_ids.keys().any(|name| fits(pattern, name)) {
            self.find_clip(pattern);
        }
    }

    /// The clips of a list. Its patterns leave out those that are kept for `others`.
    fn listed(
        &mut self,
        table: &Match,
        list: &At<OneOrMany<At<String>>>,
        others: &[At<document::Narrowing>],
    ) -> Vec<ClipId> {
        if self.matching.body.is_none() {
            return Vec::new();
        }
        list.iter().for_each(|pattern| self.check_pattern(pattern));
        let mut clips = Vec::new();
        for (name, &id) in self.clip_ids.iter().filter(|it| self.matching.takes(table, list, it.0))
        {
            let named = list.iter().find(|it| it.value == *name);
            let is_kept = || others.iter().any(|it| self.matching.takes(table, &it.clips, name));
            let clip = &self.program.clips[id as usize].clip;
            let has_joints = clip.joints.is_some() || self.report.has_errors();
            if let Some(named) = named {
                self.report.require(
                    has_joints,
                    named.place,
                    format_args!("clip `{name}` moves no joints"),
                );
            }
            clips.extend((has_joints && (named.is_some() || !is_kept())).then_some(id));
        }
        clips.sort_unstable();
        let message = "no clip is left to match; a `*` leaves out those that other states play";
        self.report.require(!clips.is_empty() || self.report.has_errors(), list.place, message);
        clips
    }
}
