//! Which of a file's clips plays which part.

use std::collections::BTreeMap;

use kineo::{Controller, controller::ClipInfo};

use super::{
    motion::Motion,
    names::{Role, is_material, without_armature, without_facing, words},
};

/// Past this many clips that have no role, a state for each would bury the machine.
const MOST_ACTIONS: usize = 16;

#[derive(Default)]
pub struct Cast {
    /// The clip of each role. There is always one for standing, walking or running.
    pub roles: BTreeMap<Role, Part>,
    /// Clips with no role, which the host asks for by name.
    pub actions: Vec<Part>,
    /// Clips that get no state.
    pub spare: Vec<String>,
    /// How many ways the character faces, if its clips' names have facings.
    pub ways: Option<u8>,
}

#[derive(Clone)]
pub struct Part {
    pub state: String,
    pub clip: String,
    /// Whether the clip has a repeat count, and so would not loop by itself.
    pub is_counted: bool,
    /// Whether it ends otherwise than it began, and so would jump if it looped.
    pub ends: bool,
    moves: bool,
    /// Whether it is worth a state. A model's rest pose, or a take with no curves, is not.
    is_shown: bool,
}

impl Part {
    fn of(clip: &ClipInfo, art: &Controller) -> Self {
        let name = clip.name.to_string();
        let motion = (clip.frame_count == 0).then(|| Motion::of(art, clip.name, 7)).flatten();
        let moves =
            clip.duration > 0.05 && motion.as_ref().map_or(clip.frame_count != 1, Motion::moves);
        Self {
            state: String::new(),
            is_counted: clip.repeat > 0,
            ends: Role::Death.distance(&name).is_some()
                || motion.as_ref().is_some_and(|motion| !motion.closes()),
            moves,
            is_shown: motion.is_none() || moves && !is_material(&name),
            clip: name,
        }
    }
}

impl Cast {
    /// There must be a clip.
    pub fn of(art: &Controller) -> Self {
        let clips = art.clips();
        let all: Vec<_> = clips.iter().map(|clip| Part::of(clip, art)).collect();
        let mut parts = all.clone();
        let ways = clips.iter().all(|clip| clip.frame_count > 0).then(|| merge_facings(&mut parts));
        let mut cast = Self { ways: ways.flatten(), ..Self::default() };
        for role in Role::all() {
            let rank = |(index, part): (usize, &Part)| Some((role.distance(&part.clip)?, index));
            if let Some((_, best)) = parts.iter().enumerate().filter_map(rank).min() {
                cast.roles.insert(role, Part { state: role.state().into(), ..parts.remove(best) });
            }
        }
        parts.extend(cast.settle_runs(art.skeleton().is_some()));
        if cast.gaits().is_empty() {
            // With nothing to go back to, the roles mean nothing: all are just clips.
            (cast, parts) = (Self::default(), all);
            let merit = |&index: &usize| {
                let Part { moves, is_shown, ends, .. } = parts[index];
                (!moves, !is_shown, ends)
            };
            let first = parts.remove((0..parts.len()).min_by_key(merit).unwrap_or(0));
            cast.roles.insert(Role::Idle, Part { state: cast.free_state(&first.clip), ..first });
        }
        let is_airborne = [Role::Jump, Role::Fall].iter().any(|role| cast.roles.contains_key(role));
        parts.extend(if is_airborne { None } else { cast.roles.remove(&Role::Land) });
        let shown = parts.iter().filter(|part| part.is_shown).count();
        let has_room = shown <= MOST_ACTIONS || cast.roles.len() == 1;
        for part in parts {
            if part.is_shown && has_room && cast.actions.len() < MOST_ACTIONS {
                cast.actions.push(Part { state: cast.free_state(&part.clip), ..part });
            } else {
                cast.spare.push(part.clip);
            }
        }
        cast
    }

    /// Makes a jog or a sprint the run, if there is no other. Only a model's blend has a use for
    /// more than one, so it gives back a sprite's others.
    fn settle_runs(&mut self, is_blended: bool) -> Vec<Part> {
        let others = [Role::Jog, Role::Sprint];
        let count = others.iter().filter(|role| self.roles.contains_key(role)).count();
        if !self.roles.contains_key(&Role::Run)
            && (count == 1 || !is_blended)
            && let Some(part) = others.iter().find_map(|role| self.roles.remove(role))
        {
            self.roles.insert(Role::Run, Part { state: Role::Run.state().into(), ..part });
        }
        others.iter().filter(|_| !is_blended).filter_map(|role| self.roles.remove(role)).collect()
    }

    /// The ways of being on the ground, from the slowest.
    pub fn gaits(&self) -> Vec<(Role, &Part)> {
        self.roles
            .iter()
            .filter(|(role, _)| role.is_gait())
            .map(|(role, part)| (*role, part))
            .collect()
    }

    /// A plain name for a clip's state that nothing has yet.
    fn free_state(&self, clip: &str) -> String {
        let name = words(without_armature(clip)).join("_");
        let name =
            if name.starts_with(char::is_alphabetic) { name } else { format!("clip_{name}") };
        let name = name.trim_end_matches('_');
        let is_free = |name: &String| {
            let states = self.roles.values().chain(&self.actions).map(|part| part.state.as_str());
            states.chain(["move", "none", "exit"]).all(|taken| taken != name)
        };
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        std::iter::once(name.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    }
}

/// Makes one part of all the facings of a motion, and gives the number of ways. It does nothing
/// unless a gait has facings, since `jump_up` and `jump_down` in a platformer are none.
fn merge_facings(parts: &mut Vec<Part>) -> Option<u8> {
    let mut motions: BTreeMap<String, Vec<u8>> = BTreeMap::new();
    for (motion, ways) in parts.iter().filter_map(|part| without_facing(&part.clip)) {
        motions.entry(motion).or_default().push(ways);
    }
    motions.retain(|_, facings| facings.len() > 1);
    let is_gait =
        |motion: &str| Role::all().any(|it| it.is_gait() && it.distance(motion).is_some());
    // Clips that are named only by a facing are taken for the walk, if there is no other.
    if parts.iter().any(|part| Role::Walk.distance(&part.clip).is_some()) {
        motions.remove("");
    }
    let of_gaits = motions.iter().filter(|(motion, _)| motion.is_empty() || is_gait(motion));
    let ways = of_gaits.flat_map(|(_, facings)| facings).copied().max()?;

    let mut merged: Vec<Part> = Vec::new();
    for mut part in parts.drain(..) {
        let faced = without_facing(&part.clip).map(|(motion, _)| motion);
        let mut spellings = faced.into_iter().chain([words(&part.clip).join("_")]);
        if let Some(motion) = spellings.find(|motion| motions.contains_key(motion)) {
            part.clip = if motion.is_empty() { Role::Walk.state().into() } else { motion };
        }
        match merged.iter_mut().find(|earlier| earlier.clip == part.clip) {
            Some(earlier) => earlier.is_counted |= part.is_counted,
            None => merged.push(part),
        }
    }
    *parts = merged;
    Some(ways)
}
