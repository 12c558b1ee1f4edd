//! `kineo init`

mod blend;
mod cast;
mod document;
mod gait;
mod motion;
mod names;
mod sources;
mod syntax;

use std::path::{self, Component, Path, PathBuf};

use kineo::{
    Controller, Name,
    import::{FileKind, Files, Format},
};

use crate::{
    destination::{Destination, Kind},
    input,
    output::{self, Failure, Result, counted},
};

/// Write a working controller for a sprite file or a model
///
/// Clips with names such as idle, walk, run, jump, fall, land, attack, hurt and death get the usual
/// states and transitions.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo init hero.aseprite                        writes hero.toml beside it
  kineo init art/knight.glb -o game/knight.toml
  kineo init knight.glb idle.fbx walk.bvh         a character, and clips made for any humanoid")]
pub struct Init {
    /// An Aseprite file, a sprite sheet, a folder of PNGs, or a glTF, VRM, FBX or BVH model
    file: String,
    /// More files of clips, which are retargeted if they were made for another rig
    clips: Vec<String>,
    /// The controller to write: TOML, or JSON if it ends in .json [default: FILE with .toml,
    /// or in a Godot project .kineo]
    #[arg(short, long, value_name = "CONTROLLER")]
    output: Option<String>,
    /// Replace the controller if there is one
    #[arg(long)]
    force: bool,
}

const CONTROLLER: Kind = Kind { name: "a controller", recognizes: is_controller };

impl Init {
    pub fn run(self) -> Result {
        let Self { file, clips, output, force } = self;
        let refuse = |cause: &str| Failure::Message(format!("{file}: {cause}"));
        let mut art = input::controller(&file)?;
        for file in [&file].into_iter().chain(&clips) {
            if !matches!(input::kind(file)?, Some(FileKind::Sprites | FileKind::Model)) {
                let cause = "this is a controller already; give a sprite file or a model";
                return Err(Failure::Message(format!("{file}: {cause}")));
            }
        }
        let name = output.map_or_else(|| beside(file.as_ref()), Ok)?;
        let path = Path::new(&name);
        let mut source = reference(&file, path).into();
        if !clips.is_empty() {
            source = sources::list(&file, &clips, |file| reference(file, path))?;
            art = input::unsaved_controller(&name, &format!("format = 1\nsource = {source}\n"))?;
        }
        if art.clips().is_empty() {
            let advice =
                if art.skeleton().is_some() { "; name files of clips after it" } else { "" };
            return Err(refuse(&format!("there are no clips in it to play{advice}")));
        }

        let inputs = art.files().into_iter().filter(|input| *input != name);
        let destination =
            Destination::new(path, &CONTROLLER, inputs.chain([file.clone()]).chain(clips))?;
        if destination.is_taken && !force {
            return Err(Failure::Message(format!("{name} exists already; --force replaces it")));
        }

        let mut text = document::write(source, &art);
        if output::extension(path) == "json" {
            text = as_json(&text).map_err(|cause| refuse(&cause.to_string()))?;
        }
        let controller = input::unsaved_controller(&name, &text)?;
        output::warn(&controller.warnings());
        destination.save(text.as_bytes())?;
        let states = counted(controller.states(Name::NONE)?.len(), "state");
        let parameters = counted(controller.parameters().len(), "parameter");
        output::message("wrote", &format!("{name}, with {states} and {parameters}"));
        Ok(())
    }
}

/// The TOML for some art, to be saved at `path`. Where there is nothing to play, it only names the art.
pub fn starter(file: &str, path: &str, files: &dyn Files) -> String {
    let source = reference(file, path.as_ref());
    match Controller::load_from(file, files) {
        Ok(art) if !art.clips().is_empty() => document::write(source.into(), &art),
        _ => format!("format = 1\nsource = {}\n", toml_edit::Value::from(source)),
    }
}

/// Where the controller goes if the user does not say.
pub fn usual_place(art: &Path) -> PathBuf {
    // Godot imports a controller only under an extension of its own.
    let whole = art.canonicalize().unwrap_or_default();
    let is_godots = whole.ancestors().any(|folder| folder.join("project.godot").is_file());
    art.with_extension(if is_godots { "kineo" } else { "toml" })
}

fn beside(art: &Path) -> Result<String> {
    let path = usual_place(art);
    let name = path.to_string_lossy().into_owned();
    // What came with downloaded art may lead anywhere.
    if path.symlink_metadata().is_ok_and(|it| !it.is_file()) {
        let cause = "it is not an ordinary file; choose another name with -o";
        return Err(Failure::Message(format!("cannot write {name}: {cause}")));
    }
    Ok(name)
}

/// A controller may be too broken to show what it is. Then its extension tells, unless it reads as
/// some other program's settings.
pub fn is_controller(path: &Path, bytes: &[u8]) -> bool {
    let is_other = || {
        let table = toml::from_slice::<serde_json::Map<_, _>>(bytes).ok();
        table.or_else(|| serde_json::from_slice(bytes).ok()).is_some_and(|it| !it.is_empty())
    };
    let format = Format::detect(&path.to_string_lossy(), bytes);
    let is_named_so = |it: Format| it.extensions().contains(&&*output::extension(path));
    Format::is_document(bytes)
        || format.is_some_and(|it| it.kind() == FileKind::Document && is_named_so(it))
            && !is_other()
}

/// What a document calls a file. The loader follows `..` by the text alone, so this does too.
fn reference(file: &str, document: &Path) -> String {
    let plain = |path: &Path| {
        let mut plain = PathBuf::new();
        for part in path::absolute(path).ok()?.components() {
            match part {
                Component::ParentDir => _ = plain.pop(),
                part => plain.push(part),
            }
        }
        Some(plain)
    };
    let relative = || pathdiff::diff_paths(plain(file.as_ref())?, plain(document)?.parent()?);
    relative().map_or(file.into(), |path| path.to_string_lossy().replace('\\', "/"))
}

fn as_json(toml: &str) -> Result<String, Box<dyn std::error::Error>> {
    Ok(serde_json::to_string_pretty(&toml.parse::<toml::Table>()?)? + "\n")
}
