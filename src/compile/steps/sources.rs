//! `source`: files of art, as clips that the document may still change.

use std::{collections::BTreeMap, sync::Arc};

use super::Compiler;
use crate::{
    Name, Result,
    asset::{Clip, Keys, Take},
    compile::{
        document::Source,
        reader::{At, Short},
        report::Place,
    },
    error::{ensure, error},
    import::{Cues, FileKind, Format, Links, ModelFile, SpriteFile, path},
    limits,
};

/// A clip that is not finished yet.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub name: String,
    /// Where it is defined, or where its source is named.
    pub place: Place,
    pub clip: Clip,
    /// Its joints' keys, on the controller's skeleton.
    pub take: Option<Arc<Take>>,
    /// The take that `take` was cut from.
    pub whole: Option<Arc<Take>>,
    /// What a host gave with the take.
    pub cues: Option<Cues>,
    /// Whether its file is a raw capture, which may start anywhere and face any way.
    pub is_capture: bool,
}

/// Drafts in order, and by name.
#[derive(Default)]
pub(super) struct Library {
    pub drafts: Vec<Draft>,
    pub indices: BTreeMap<String, usize>,
    /// The last number that was given to a clip of each name.
    numbers: BTreeMap<String, usize>,
}

impl Library {
    pub fn push(&mut self, draft: Draft) {
        self.indices.insert(draft.name.clone(), self.drafts.len());
        self.drafts.push(draft);
    }

    pub fn get(&self, name: &str) -> Option<&Draft> {
        self.indices.get(name).map(|&index| &self.drafts[index])
    }
}

impl Compiler<'_> {
    pub(super) fn sources(&mut self) -> Library {
        let (sources, mut library) = (&self.document.source, Library::default());
        self.lacks_source = self.report.is_broken("source") || self.report.is_broken("file");
        if let Some(source) = sources.get(limits::SOURCES) {
            self.report.limit(source.place, sources.len(), limits::SOURCES, "sources");
            self.lacks_source = true;
            return library;
        }
        for source in sources.iter() {
            let added = match &source.value {
                Short::Full(table) => self.source(table, &mut library),
                Short::Plain(file) => {
                    let file = At { value: file.clone(), place: source.place };
                    self.source(&Source { file, ..Source::default() }, &mut library)
                }
            };
            self.lacks_source |= added.is_none();
            if self.used.decoded_bytes > limits::DECODED_BYTES {
                break;
            }
        }
        library
    }

    fn source(&mut self, source: &Source, library: &mut Library) -> Option<()> {
        let place = source.file.place;
        let path =
            self.report.accept(place, path::resolve(self.report.path(place), &source.file))?;
        // Any sheet of a multipack gives all its clips, so to list the others adds nothing.
        let is_plain =
            source.prefix.is_empty() && source.rename.is_empty() && source.import.is_none();
        if is_plain && self.related_sheets.contains(&path) {
            return Some(());
        }
        let bytes = self.report.accept(place, self.files.load_art(&path))?;
        if source.import.is_some() && kind_of(&path, &bytes) == Some(FileKind::Model) {
            self.refuse(
                &[("import", super::place_of(&source.import))],
                "applies only to sprite files",
            );
        }
        if kind_of(&path, &bytes) == Some(FileKind::Sprites) {
            let keys = [
                ("unit", super::place_of(&source.unit)),
                ("retarget", super::place_of(&source.retarget)),
            ];
            self.refuse(&keys, "applies only to a model");
        }
        let document = self.report.path(place).to_owned();
        let links = Links { files: self.files, art: &path, document: Some(&document) };
        let drafts = self.import(&bytes, links, source, library);
        let drafts = self.report.accept(place, drafts)?;
        self.report.limit(place, library.drafts.len() + drafts.len(), limits::CLIPS, "clips")?;

        let mut renames: BTreeMap<_, _> =
            source.rename.iter().map(|pair| (&*pair.0, pair)).collect();
        let names: Vec<_> = drafts.iter().map(|draft| draft.name.clone()).collect();
        for mut draft in drafts {
            draft.name = match renames.remove(&draft.name) {
                Some((_, new)) => new.clone(),
                None => format!("{}{}", source.prefix, draft.name),
            };
            self.make_unique(&path, &mut draft, library);
            library.push(Draft { place, ..draft });
        }
        for (old, new) in renames.into_values() {
            self.report.unknown(old.place, "clip", old, &names);
            self.report.mark_broken(new);
        }
        Some(())
    }

    /// Numbers a clip whose name is taken, so that it stays within reach.
    pub(super) fn make_unique(&mut self, path: &str, draft: &mut Draft, library: &mut Library) {
        let name = &draft.name;
        if library.get(name).is_some() {
            let number = library.numbers.entry(name.clone()).or_insert(1);
            let mut free = name.clone();
            while library.indices.contains_key(&free) {
                *number += 1;
                free = format!("{name}#{number}");
            }
            let advice = "give the source a `prefix` or a `rename`";
            let warning =
                format!("there is a clip `{name}` already, so this is `{free}`; {advice}");
            self.report.warn_of_file(path, &warning);
            draft.name = free;
        }
    }

    /// Reads a file of art. The first model gives the skeleton, and later ones are fitted to it.
    pub(super) fn import(
        &mut self,
        bytes: &[u8],
        links: Links<'_>,
        source: &Source,
        library: &mut Library,
    ) -> Result<Vec<Draft>> {
        let (path, options) = (links.art, &source.import.as_deref().cloned().unwrap_or_default());
        let drafts = match kind_of(path, bytes) {
            Some(FileKind::Sprites) => {
                self.sprites(path, SpriteFile::import(bytes, links, options)?)
            }
            Some(FileKind::Model) => {
                self.model((path, source), ModelFile::import(bytes, links)?, library)
            }
            _ => Err(error!(InvalidData, "this is not a sprite file or a model")),
        };
        let drafts = drafts.map_err(|error| error.within(path))?;
        let (count, most) = (drafts.len(), limits::CLIPS);
        ensure!(
            count <= most,
            LimitExceeded,
            "{path}: there are {count} clips; the limit is {most}"
        );
        Ok(drafts)
    }

    pub(super) fn sprites(&mut self, path: &str, mut file: SpriteFile) -> Result<Vec<Draft>> {
        self.related_sheets.extend(file.related.drain(..));
        file.warnings.iter().for_each(|warning| self.report.warn_of_file(path, warning));
        let clips = file.clips()?;
        let pixels = file.sheet.pages().iter().filter_map(|page| page.pixels()).map(<[u8]>::len);
        let regions = size_of_val(file.sheet.regions());
        let frames =
            clips.iter().map(|clip| size_of_val(clip.frames()) + size_of_val(&*clip.events));
        self.count_bytes(pixels.chain(frames).sum::<usize>() + regions)?;
        self.sprite_paths.push(path.to_owned());
        self.program.sprites.sources.push(file.sheet.clone());
        self.art.sprites.push(Arc::new(file));
        let draft = |clip: Clip| Draft { name: clip.name.to_string(), clip, ..Draft::default() };
        Ok(clips.into_iter().map(draft).collect())
    }

    /// Counts memory that the controller's art takes, which many files or copies could make vast.
    pub(super) fn count_bytes(&mut self, bytes: usize) -> Result<()> {
        self.used.decoded_bytes = self.used.decoded_bytes.saturating_add(bytes);
        let most = limits::DECODED_BYTES;
        let fits = self.used.decoded_bytes <= most;
        ensure!(fits, LimitExceeded, "the controller's art is past the limit of {most} bytes");
        Ok(())
    }
}

impl Draft {
    pub fn from_take(take: Take, cues: Option<Cues>) -> Result<Self> {
        let (name, properties) = (Name::intern(&take.name)?, take.properties.clone());
        let mut clip = Clip {
            name,
            duration: take.duration,
            start: take.start(),
            properties,
            ..Clip::default()
        };
        cues.iter().for_each(|cues| cues.add_to(&mut clip));
        Ok(Self {
            name: take.name.clone(),
            clip,
            cues,
            take: Some(Arc::new(take)),
            ..Self::default()
        })
    }
}

fn kind_of(path: &str, bytes: &[u8]) -> Option<FileKind> {
    Format::detect(path, bytes).map(Format::kind)
}

pub(super) fn take_bytes(take: &Take) -> usize {
    let keys = take.channels.iter().map(|channel| &channel.keys);
    let keys = keys.chain(take.properties.iter().map(|track| &track.keys));
    keys.map(Keys::bytes).sum()
}
