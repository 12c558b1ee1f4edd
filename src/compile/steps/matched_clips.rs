//! Which clips are matched, and what is done to them for that.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Compiler,
    retargeting::trimmed_capture,
    sources::{Draft, Library},
};
use crate::{
    Name, Result, Value,
    asset::{Playable, Role, Side, matching::Body},
    compile::{
        document::{self, ClipChoice, Match},
        reader::{At, Short, Table},
        report::Place,
    },
    limits,
    program::ClipId,
    retarget::{Rig, mirror_clip, other_side},
};

/// What the compiler knows of a document's matching before it comes to the states.
#[derive(Default)]
pub(super) struct Matching<'a> {
    tables: Vec<&'a At<Match>>,
    /// The clips that other states play.
    played: BTreeSet<&'a str>,
    pub body: Option<Body>,
    /// The mirror image of each clip that has one so far.
    pub mirrors: BTreeMap<ClipId, ClipId>,
    pub frames: usize,
}

/// Whether a name fits a pattern in which `*` stands for any text.
pub(super) fn fits(pattern: &str, name: &str) -> bool {
    let Some((first, others)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = others.rsplit_once('*').unwrap_or(("", others));
    let rest = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let after = |rest: &'_ str, part| rest.find(part).map(|at| at + str::len(part));
    rest.and_then(|rest| {
        middle.split('*').try_fold(rest, |rest, it| Some(&rest[after(rest, it)?..]))
    })
    .is_some()
}

impl Match {
    fn lists(&self) -> impl Iterator<Item = &[At<String>]> {
        [&self.clips].into_iter().chain(self.narrow.iter().map(|it| &it.clips)).map(|it| &it[..])
    }

    pub(super) fn excluded_names(&self) -> impl Iterator<Item = At<&str>> {
        self.exclude.iter().filter_map(|it| match &it.value {
            Short::Plain(name) => Some(At { value: name.as_str(), place: it.place }),
            Short::Full(_) => None,
        })
    }
}

impl<'a> Matching<'a> {
    fn survey(&mut self, states: &'a Table<document::State>) {
        for (name, state) in states.iter() {
            self.tables.extend(&state.matching);
            let is_silent = state.clip.is_none() && state.blend.is_none() && state.pick.is_none();
            if is_silent && state.matching.is_none() && state.states.is_empty() {
                self.played.insert(name);
            }
            self.note(&state.clip, &state.blend, &state.pick);
            self.survey(&state.states);
        }
    }

    fn note(
        &mut self,
        clip: &'a Option<At<ClipChoice>>,
        blend: &'a Option<At<document::Blend>>,
        pick: &'a Option<At<document::Pick>>,
    ) {
        if let Some(ClipChoice::Named(name)) = clip.as_deref() {
            self.played.insert(name);
        }
        let lists = blend.iter().map(|it| &it.points).chain(pick.iter().map(|it| &it.points));
        for point in lists.flat_map(|points| points.iter()) {
            self.note(&point.clip, &point.blend, &point.pick);
        }
    }

    /// Whether one of a table's lists takes in a clip.
    pub fn takes(&self, table: &Match, list: &[At<String>], clip: &str) -> bool {
        let is_free = !self.played.contains(clip);
        list.iter().any(|it| **it == clip || is_free && fits(it, clip))
            && !table.excluded_names().any(|it| fits(&it, clip))
    }

    /// The body to match a clip by, if any state matches it.
    pub fn body_for(&self, clip: &str) -> Option<&Body> {
        let takes = |table: &&At<Match>| table.lists().any(|list| self.takes(table, list, clip));
        self.body.as_ref().filter(|_| self.tables.iter().any(takes))
    }
}

impl Compiler<'_> {
    pub(super) fn plan_matching(&mut self, library: &Library) {
        let (document, mut plan) = (self.document, Matching::default());
        plan.survey(&document.states);
        document.layers.iter().for_each(|(_, layer)| plan.survey(&layer.states));
        let Some(place) = plan.tables.first().map(|table| table.place) else { return };
        let names =
            |it: &&At<Match>| it.lists().map(<[_]>::len).sum::<usize>() + it.exclude.len() + 1;
        let count = plan.tables.iter().map(names).sum();
        if self
            .report
            .limit(place, count, limits::MATCHED_NAMES, "names of clips to match")
            .is_some()
        {
            plan.body = self.body(library, place);
        }
        self.matching = plan;
    }

    fn body(&mut self, library: &Library, place: Place) -> Option<Body> {
        let Some(layout) = self.program.layout.clone() else {
            self.report.require(self.lacks_source, place, "`match` needs a source that is a model");
            return None;
        };
        let roles = Rig::new(layout.skeleton(), library.first_take()).known_roles();
        let both = |role: Role| {
            let [left, right] = Side::BOTH.map(|side| roles.joint(role.on(side)));
            Some([left?, right?])
        };
        let feet = match self.program.clip_defaults.feet[..] {
            [] => both(Role::FOOT),
            [only] => Some([only; 2]),
            [first, second, ..] => Some([first, second]),
        };
        let Some(feet) = feet else {
            let message =
                "`match` needs to know the feet: give `feet`, or their roles in `[humanoid]`";
            self.report.require(
                self.document.feet.iter().flatten().next().is_some(),
                place,
                message,
            );
            return None;
        };
        let holder = || layout.ancestors(feet[0]).find(|&joint| layout.is_below(feet[1], joint));
        let hips = roles.joint(Role::HIPS).or_else(holder).unwrap_or(feet[0]);
        let tips =
            roles.joint(Role::HEAD).into_iter().chain(both(Role::HAND).into_iter().flatten());
        let sides = [Role::UPPER_LEG, Role::UPPER_ARM].into_iter().filter_map(both).collect();
        Some(Body { hips, feet, tips: tips.collect(), sides })
    }

    /// A matched capture does without a first frame that is only a reference pose.
    pub(super) fn trim_matched(&mut self, name: &str, draft: Draft) -> Result<Draft> {
        let is_matched = self.matching.body_for(name).is_some();
        let own = draft.take.as_deref().zip(self.program.layout.as_ref()).filter(|_| is_matched);
        match own.and_then(|(take, layout)| trimmed_capture(layout.skeleton(), take)) {
            Some(take) => Ok(Draft { is_capture: true, ..Draft::from_take(take, None)? }),
            None => Ok(draft),
        }
    }

    /// The mirror image of a clip, which is added to the program when it is first asked for.
    pub(super) fn mirror_image(&mut self, id: ClipId, place: Place) -> Option<ClipId> {
        if let Some(&image) = self.matching.mirrors.get(&id) {
            return Some(image);
        }
        let (layout, image) = (self.program.layout.clone()?, self.program.clips.len());
        self.report.limit(place, image + 1, limits::CLIPS, "clips")?;
        let original = self.program.clips[id as usize].clone();
        let name = format!("{}#mirrored", original.clip.name);
        let is_free = !self.clip_ids.contains_key(&name);
        let taken = format_args!("`mirror` needs the name `{name}`, which a clip has already");
        self.report.require(is_free, place, taken).then_some(())?;
        let made = mirror_clip(&original.clip, &layout).and_then(|mut clip| {
            clip.set_name(&name)?;
            let names = BTreeSet::from_iter(clip.events.iter().map(|event| event.name));
            let other = |name: Name| other_side(&name.to_string());
            for event in &mut clip.events {
                let twin =
                    other(event.name).map(|it| Name::new(&it)).filter(|it| names.contains(it));
                event.name = twin.unwrap_or(event.name);
                let is_text = matches!(event.value, Value::String(_));
                if let Some(text) = event.value.name().filter(|_| is_text).and_then(other) {
                    event.value = Value::String(Name::intern(&text)?);
                }
            }
            self.count_bytes(clip.joints.as_ref().map_or(0, |tracks| tracks.bytes()))?;
            Playable::new(clip)
        });
        let made = self.report.accept(place, made)?;
        self.count_instants(made.timeline(false).cues().len() / 2, place)?;
        self.program.clips.push(made);
        self.matching.mirrors.insert(id, image as ClipId);
        Some(image as ClipId)
    }
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn a_star_stands_for_any_text() {
        for pattern in ["*", "**", "walk_*", "*_left", "w*_*t", "walk_left*", "walk_left"] {
            assert!(fits(pattern, "walk_left"), "{pattern}");
        }
        for pattern in ["", "walk", "*walk", "walk_l*left", "*left*walk*"] {
            assert!(!fits(pattern, "walk_left"), "{pattern}");
        }
    }
}
