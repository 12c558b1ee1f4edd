//! Which of a file's clips plays which part.

use std::collections::BTreeMap;

use kineo::controller::ClipInfo;

use super::names::{Role, without_armature, without_facing, words};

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

pub struct Part {
    pub state: String,
    pub clip: String,
    /// Whether the clip has a repeat count, and so would not loop by itself.
    pub is_counted: bool,
    moves: bool,
}

impl Cast {
    /// There must be a clip.
    pub fn of(clips: &[ClipInfo]) -> Self {
        let part = |clip: &ClipInfo| Part {
            state: String::new(),
            clip: clip.name.to_string(),
            is_counted: clip.repeat > 0,
            moves: clip.frame_count != 1 && clip.duration > 0.05,
        };
        let mut parts: Vec<_> = clips.iter().map(part).collect();
        let ways = clips.iter().all(|clip| clip.frame_count > 0).then(|| merge_facings(&mut parts));
        let mut cast = Self { ways: ways.flatten(), ..Self::default() };
        for role in Role::all() {
            let rank = |(index, part): (usize, &Part)| Some((role.distance(&part.clip)?, index));
            if let Some((_, best)) = parts.iter().enumerate().filter_map(rank).min() {
                cast.roles.insert(role, Part { state: role.state().into(), ..parts.remove(best) });
            }
        }
        if cast.gaits().is_empty() {
            // With nothing to go back to, the roles mean nothing: all are just clips.
            (cast, parts) = (Self::default(), clips.iter().map(part).collect());
            let first = parts.remove(parts.iter().position(|part| part.moves).unwrap_or(0));
            cast.roles.insert(Role::Idle, Part { state: cast.free_state(&first.clip), ..first });
        }
        let is_airborne = [Role::Jump, Role::Fall].iter().any(|role| cast.roles.contains_key(role));
        parts.extend(if is_airborne { None } else { cast.roles.remove(&Role::Land) });
        let has_room = parts.len() <= MOST_ACTIONS || cast.roles.len() == 1;
        for part in parts {
            if has_room && cast.actions.len() < MOST_ACTIONS {
                cast.actions.push(Part { state: cast.free_state(&part.clip), ..part });
            } else {
                cast.spare.push(part.clip);
            }
        }
        cast
    }

    /// The ways of being on the ground, from the slowest.
    pub fn gaits(&self) -> Vec<(Role, &Part)> {
        self.roles.range(..=Role::Run).map(|(role, part)| (*role, part)).collect()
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
    let is_gait = |motion: &str| Role::all().take(3).any(|role| role.distance(motion).is_some());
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
