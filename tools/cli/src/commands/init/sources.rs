//! The `source` of a character whose clips are in other files.

use std::{collections::BTreeSet, path::Path};

use kineo::import::{FileKind, ModelFile};
use toml_edit::{Array, Value};

use super::syntax::inline;
use crate::{input, output::Result};

/// Parts of the names that exporters give a take when its author has not.
const STAND_INS: [&str; 7] =
    ["mixamo.com", "take", "animation", "action", "scene", "layer0", "motion"];

/// `reference` gives what the document calls a file.
pub fn list(
    character: &str,
    clips: &[String],
    reference: impl Fn(&str) -> String,
) -> Result<Value> {
    let model = |file: &str| match input::kind(file)? {
        Some(FileKind::Model) => input::model(file).map(Some),
        _ => Ok(None),
    };
    let (rig, mut list) = (model(character)?, Array::from_iter([reference(character)]));
    let mut taken = BTreeSet::from_iter(rig.iter().flat_map(|rig| clip_names(rig, character)));
    for file in clips {
        let mut keys = Vec::new();
        if let Some(source) = model(file)? {
            if rig.as_ref().is_some_and(|rig| source.needs_retargeting_to(rig)) {
                keys.push(("retarget", true.into()));
            }
            keys.extend(naming(&clip_names(&source, file), &stem(file), &mut taken));
        }
        list.push(match keys.is_empty() {
            true => Value::from(reference(file)),
            false => inline([("file", reference(file).into())].into_iter().chain(keys)).into(),
        });
    }
    list.iter_mut().for_each(|source| source.decor_mut().set_prefix("\n    "));
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    Ok(list.into())
}

fn stem(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn clip_names(model: &ModelFile, file: &str) -> Vec<String> {
    let name = |(index, name): (usize, &String)| match (name.is_empty(), model.takes.len()) {
        (false, _) => name.clone(),
        (true, 1) => stem(file),
        (true, _) => format!("#{index}"),
    };
    model.takes.iter().map(|take| &take.name).enumerate().map(name).collect()
}

/// The keys that call a file's one clip after the file, where its own name says nothing, and that
/// keep its others apart from those that are `taken`.
fn naming(
    names: &[String],
    stem: &str,
    taken: &mut BTreeSet<String>,
) -> Vec<(&'static str, Value)> {
    let is_stand_in = |name: &&String| {
        let last = name.rsplit('|').next().unwrap_or(name).to_lowercase();
        let bare = last.trim_end_matches(|it: char| !it.is_alphabetic() && last != "layer0");
        STAND_INS.iter().any(|stand_in| bare.ends_with(stand_in))
    };
    let main = match names {
        [only] => Some(only).filter(|it| is_stand_in(it) || taken.contains(*it)),
        _ => names.iter().find(|name| name.contains("mixamo.com")),
    };
    let (main, mut keys) = (main.filter(|it| *it != stem && !taken.contains(stem)), Vec::new());
    if let Some(main) = main {
        keys.push(("rename", Value::from_iter([(main.as_str(), stem)])));
        taken.insert(stem.to_owned());
    }
    let others = names.iter().filter(|&name| Some(name) != main);
    let clashes = others.clone().any(|name| taken.contains(name));
    let prefix = if clashes { format!("{stem}_") } else { String::new() };
    taken.extend(others.map(|name| format!("{prefix}{name}")));
    keys.extend(clashes.then(|| ("prefix", prefix.into())));
    keys
}
