//! `[facing]`, and the clips that a state plays as it turns.

use std::collections::{BTreeMap, BTreeSet};

use super::{Compiler, sources::Library, spellings::Spellings};
use crate::{
    Name,
    compile::{
        document,
        document::{Blend, ClipChoice, Pick},
        reader::{At, Table},
    },
    program::{Expr, FacedName, Facing, FacingClip, Motion, Turning, check_range},
};

/// What the compiler knows of directional states.
#[derive(Default)]
pub(super) struct Directions<'a> {
    pub spellings: Spellings,
    /// For a clip such as `attack_up`, the table that is written for all of `attack`.
    pub shared_tables: BTreeMap<String, &'a document::Clip>,
    /// The tables that only add to their facings, and so are no clips themselves.
    pub abstract_tables: BTreeSet<&'a str>,
    /// Whether the state that is being compiled is directional.
    pub wanted: bool,
    /// The motions that have been resolved so far.
    resolved: BTreeSet<String>,
}

impl<'a> Compiler<'a> {
    /// Reads `[facing]`, and finds the clips that are facings of others. It runs before the clips.
    pub(super) fn facing(&mut self, imported: &Library) {
        let document = self.document;
        let Some(table) = &document.facing else { return };
        self.program.sprites.turning = Some(self.turning(table));

        let defines = |clip: &document::Clip| {
            clip.from.is_some()
                || clip.grid.is_some()
                || clip.regions.is_some()
                || clip.duration.is_some()
        };
        let written = document.clips.iter().filter(|(_, clip)| defines(clip));
        let names = imported.drafts.iter().map(|draft| &draft.name);
        let side = if table.art.step()[0] < 0 { -1 } else { 1 };
        let spellings = Spellings::new(names.chain(written.map(|(name, _)| &name.value)), side);

        let mut asked = BTreeSet::new();
        for states in
            [&document.states].into_iter().chain(document.layers.iter().map(|it| &it.1.states))
        {
            list_directional(states, table.directional, &mut asked);
        }
        // The host may ask too, by playing a name that no clip has.
        let playable = BTreeSet::from_iter(spellings.playable(false).map(|(name, _)| name));
        let is_asked = |name: &str| asked.contains(name) || playable.contains(name);
        for (name, clip) in document.clips.iter().filter(|(name, _)| is_asked(name)) {
            let Some(variants) = spellings.find(name) else { continue };
            let others = variants.names().filter(|&other| *other != name.value);
            self.directions.shared_tables.extend(others.map(|other| (other.clone(), clip)));
            if !defines(clip) && imported.get(name).is_none() {
                self.directions.abstract_tables.insert(name);
            }
        }
        self.directions.spellings = spellings;
    }

    /// Lists the names that the host can play by facing. It runs after the layers.
    pub(super) fn playable_facings(&mut self) {
        let has_player = self.program.layers.iter().any(|layer| layer.states.is_empty());
        let turning = self.program.sprites.turning.as_mut().filter(|_| has_player);
        let Some((turning, table)) = turning.zip(self.document.facing.as_ref()) else { return };
        let mut playable = BTreeMap::new();
        for (name, variants) in self.directions.spellings.playable(table.directional) {
            let clips = Facing::ALL.into_iter().filter_map(|facing| {
                let (clip, flip_x) = variants.resolve(facing, turning.mirrors(facing))?;
                Some((*self.clip_ids.get(clip)?, flip_x))
            });
            if let (Ok(name), Ok(clips)) = (Name::intern(&name), Vec::from_iter(clips).try_into()) {
                playable.insert(name.0, FacedName { name, clips });
            }
        }
        turning.playable = playable.into_values().collect();
    }

    fn turning(&mut self, table: &document::Turning) -> Turning {
        let is_known = |ways: &At<u8>| {
            self.report.require([2, 4, 8].contains(&ways.value), ways.place, "`ways` is 2, 4 or 8")
        };
        let ways = table.ways.filter(is_known).map_or(2, |ways| ways.value);
        let by = table.by.as_ref().and_then(|by| {
            let mut axes = self.coordinates(by, by.place)?.into_iter();
            let message = "with 4 or 8 `ways`, `by` is a pair of expressions or a vec2 parameter";
            self.report.require(ways == 2 || axes.len() == 2, by.place, message);
            Some([axes.next()?, axes.next().unwrap_or(Expr::constant(0.0))])
        });
        let mut number = |key, given: Option<At<f32>>, usual, most| {
            given.map_or(usual, |given| {
                self.report.accept(given.place, check_range(key, given.value, most));
                given.value
            })
        };
        let dead_zone = number("`dead_zone`", table.dead_zone, 0.1, f32::MAX);
        let hysteresis = number("`hysteresis`", table.hysteresis, 5.0, 20.0);
        let level = if table.art.step()[0] < 0 { Facing::Left } else { Facing::Right };
        let turning = Turning {
            ways,
            by,
            dead_zone,
            hold: libm::cos((180.0 / f64::from(ways) + f64::from(hysteresis)).to_radians()),
            art: table.art,
            initial: table.initial.map_or(if ways == 2 { level } else { Facing::Down }, |it| *it),
            resolved: Vec::new(),
            playable: Vec::new(),
        };
        if let Some(At { value, place }) = table.initial {
            let message = format_args!("`{value}` is not one of the {ways} ways");
            self.report.require(turning.allows(value), place, message);
        }
        turning
    }

    /// Says whether the state that is compiled next looks for facings in its clips' names.
    pub(super) fn ask_for_directions(&mut self, directional: Option<At<bool>>) {
        let table = self.document.facing.as_ref();
        if let Some(At { value: true, place }) = directional {
            let has_table = table.is_some() || self.report.is_broken("facing");
            self.report.require(has_table, place, "a `directional` state needs a `[facing]` table");
        }
        let usual = table.is_some_and(|table| table.directional);
        self.directions.wanted = directional.map_or(usual, |given| given.value);
    }

    /// The motion that a clip's name stands for.
    pub(super) fn clip_motion(&mut self, name: &At<String>) -> Option<Motion> {
        let Directions { spellings, wanted, resolved, .. } = &mut self.directions;
        let (Some(turning), Some(variants)) =
            (&mut self.program.sprites.turning, spellings.find(name).filter(|_| *wanted))
        else {
            let clip = self.find_clip(name)?;
            return Some(match &self.program.sprites.turning {
                Some(turning) => {
                    Motion::Facing(Facing::ALL.map(|to| (clip, turning.mirrors(to))).into())
                }
                None => Motion::Clip(clip),
            });
        };
        let (is_new, mut choices) = (resolved.insert(name.value.clone()), Vec::new());
        for facing in Facing::ALL {
            let (clip, flip_x) = variants.resolve(facing, turning.mirrors(facing))?;
            choices.push((*self.clip_ids.get(clip)?, flip_x));
            if is_new && turning.allows(facing) {
                let (name, clip) = (Name::intern(name).unwrap_or_default(), Name::new(clip));
                turning.resolved.push(FacingClip { name, facing, clip, flip_x });
            }
        }
        Some(Motion::Facing(choices.into()))
    }
}

/// Adds the names of the clips that directional states ask for.
fn list_directional<'a>(
    states: &'a Table<document::State>,
    usual: bool,
    asked: &mut BTreeSet<&'a str>,
) {
    for (name, state) in states.iter() {
        let directional = state.directional.map_or(usual, |given| given.value);
        list_directional(&state.states, directional, asked);
        if directional && state.states.is_empty() {
            let names_none = state.clip.is_none() && state.blend.is_none() && state.pick.is_none();
            asked.extend(names_none.then_some(name.as_str()));
            list_clips(&state.clip, &state.blend, &state.pick, asked);
        }
    }
}

fn list_clips<'a>(
    clip: &'a Option<At<ClipChoice>>,
    blend: &'a Option<At<Blend>>,
    pick: &'a Option<At<Pick>>,
    asked: &mut BTreeSet<&'a str>,
) {
    if let Some(ClipChoice::Named(name)) = clip.as_deref() {
        asked.insert(name);
    }
    let lists = blend.iter().map(|blend| &blend.points).chain(pick.iter().map(|pick| &pick.points));
    for point in lists.flat_map(|points| points.iter()) {
        list_clips(&point.clip, &point.blend, &point.pick, asked);
    }
}
