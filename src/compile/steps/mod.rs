//! Checks a document and resolves its names, which gives a [`Program`].
//!
//! Each step reports what is wrong and carries on with a stand-in, so that one load finds every
//! mistake. A program with an error behind it is never used.

mod clips;
mod effects;
mod facing;
mod ik;
mod layers;
mod masks;
mod matched_clips;
mod matching;
mod models;
mod motions;
mod palettes;
mod parameters;
mod posing;
mod properties;
mod regions;
mod retargeting;
mod rig;
mod sensors;
mod skeletal;
mod sources;
mod spellings;
mod springs;
mod sprite_layers;
mod states;
mod ticks;
mod timing;
mod transitions;
mod windows;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    Name, Result,
    asset::{Playable, Sheet, ValueKind},
    compile::{
        document::{Document, Source},
        expression::Scope,
        reader::At,
        report::{Place, Report},
    },
    import::{Art, Files, Links, path},
    program::{Aspect, ClipId, Program},
};

/// The only version of the document so far.
const FORMAT: u32 = 1;

struct Compiler<'a> {
    document: &'a Document,
    files: &'a dyn Files,
    report: &'a mut Report,
    program: Program,
    art: Art,
    /// The parameters by name.
    scope: Scope,
    /// The parameters that no expression has read so far.
    unread: BTreeMap<Name, Place>,
    clip_ids: BTreeMap<String, ClipId>,
    /// The windows of all the clips.
    windows: BTreeSet<Name>,
    /// The type of each property, as declared or as first animated.
    property_kinds: BTreeMap<Name, ValueKind>,
    /// The index in the program of each property that it lists.
    property_indices: BTreeMap<Name, usize>,
    /// The properties that set sprite layers, by their layers and their paths.
    driven: BTreeMap<(Name, Name), (At<String>, Aspect)>,
    /// The sprite sources' paths, in the order of `art.sprites`.
    sprite_paths: Vec<String>,
    /// The sheets that came with another of their multipack.
    related_sheets: BTreeSet<String>,
    /// Stands for the host's own texture, in the grid clips of a document that has no image.
    host_sheet: Option<Arc<Sheet>>,
    /// Whether a source failed to load, so that any clip or joint might have been in it.
    lacks_source: bool,
    directions: facing::Directions<'a>,
    matching: matched_clips::Matching<'a>,
    used: Used,
}

/// How much of each limit that holds for a whole controller has been used.
#[derive(Default)]
struct Used {
    decoded_bytes: usize,
    expression_bytes: usize,
    instants: usize,
    routes: usize,
}

/// Compiles a document. The program is sound only if the report has no errors.
pub(crate) fn document(
    path: &str,
    document: &At<Document>,
    files: &dyn Files,
    report: &mut Report,
) -> (Program, Art) {
    let mut compiler = Compiler::new(document, files, report);
    compiler.check_format(document);
    let stem = At { value: path::stem(path).to_owned(), place: document.place };
    compiler.program.name = compiler.name(document.name.as_ref().unwrap_or(&stem));
    compiler.program.format_1_name = document.nearest_name.as_deref().map(Name::new);
    compiler.tick_rate();
    compiler.parameters();
    compiler.declare_properties();
    let imported = compiler.sources();
    compiler.check_humanoid(&imported);
    compiler.regions();
    compiler.facing(&imported);
    compiler.clips(imported);
    compiler.layers();
    compiler.playable_facings();
    compiler.posing();
    compiler.equipment();
    compiler.sprite_layers();
    compiler.palettes();
    compiler.driven_layers();
    compiler.effects();
    compiler.rig();
    compiler.warn_of_unread_parameters();
    (compiler.program, compiler.art)
}

/// Makes the program of a file that has no document: its clips, and a layer to play them on.
pub(crate) fn bare(
    path: &str,
    bytes: &[u8],
    files: &dyn Files,
    report: &mut Report,
) -> Result<(Program, Art)> {
    let document = Document::default();
    let mut compiler = Compiler::new(&document, files, report);
    compiler.program.name = Name::intern(path::stem(path))?;
    let mut library = sources::Library::default();
    let links = Links { files, art: path, document: None };
    for mut draft in compiler.import(bytes, links, &Source::default(), &mut library)? {
        compiler.make_unique(path, &mut draft, &mut library);
        library.push(draft);
    }
    for draft in library.drafts {
        let tracks = compiler.adopt_tracks(&draft.clip);
        let clip = tracks.and_then(|()| compiler.compress(draft, None)).and_then(Playable::new);
        compiler.program.clips.push(clip.map_err(|error| error.within(path))?);
    }
    compiler.layers();
    compiler.rig();
    Ok((compiler.program, compiler.art))
}

impl<'a> Compiler<'a> {
    fn new(document: &'a Document, files: &'a dyn Files, report: &'a mut Report) -> Self {
        Self {
            document,
            files,
            report,
            program: Program::default(),
            art: Art::default(),
            scope: Scope::new(),
            unread: BTreeMap::new(),
            clip_ids: BTreeMap::new(),
            windows: BTreeSet::new(),
            property_kinds: BTreeMap::new(),
            property_indices: BTreeMap::new(),
            driven: BTreeMap::new(),
            sprite_paths: Vec::new(),
            related_sheets: BTreeSet::new(),
            host_sheet: None,
            lacks_source: false,
            directions: facing::Directions::default(),
            matching: matched_clips::Matching::default(),
            used: Used::default(),
        }
    }

    fn check_format(&mut self, document: &At<Document>) {
        match document.format {
            Some(At { value: FORMAT, .. }) => {}
            Some(At { value, place }) => self.report.error(
                place,
                format_args!("format {value} is not known; this version reads format {FORMAT}"),
            ),
            None => self.report.incomplete(
                document.place,
                format_args!("the key `format` is missing; start with `format = {FORMAT}`"),
            ),
        }
    }

    /// A name that the document gives to something.
    fn name(&mut self, text: &At<String>) -> Name {
        self.report.require(!text.is_empty(), text.place, "a name cannot be empty");
        self.report.accept(text.place, Name::intern(text)).unwrap_or(Name::new(text))
    }

    /// Reports each of the `keys` that is given, since none applies to this kind of thing.
    fn refuse(&mut self, keys: &[(&str, Option<Place>)], why: &str) {
        for (key, place) in keys.iter().filter_map(|&(key, place)| Some((key, place?))) {
            self.report.error(place, format_args!("`{key}` {why}"));
        }
    }

    /// Reports if more than one of the `keys` is given.
    fn at_most_one(&mut self, keys: &[(&str, Option<Place>)]) -> Option<()> {
        let mut given = keys.iter().filter_map(|&(key, place)| Some((key, place?)));
        let (Some((first, _)), Some((second, place))) = (given.next(), given.next()) else {
            return Some(());
        };
        self.report.error(place, format_args!("give `{first}` or `{second}`, not both"));
        None
    }
}

/// Where an optional key's value is written, if it is.
fn place_of<T>(value: &Option<At<T>>) -> Option<Place> {
    value.as_ref().map(|value| value.place)
}
