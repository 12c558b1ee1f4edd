//! Reading a document's text into values.

use std::path::Path;

use kineo::{
    authoring::{Data, Keys, Node, Outline},
    import::{Files, Format},
};

use crate::commands::edit::change::{Trees, Value};

/// Also gives the document's own nodes, which know where they are written.
pub fn read(file: &str, text: &str, files: &dyn Files) -> kineo::Result<(Trees, Node)> {
    let Outline { own, mut inherited, paths } = Outline::read(file, text, files)?;
    if let Some(Node { data: Data::Table(entries), .. }) = &mut inherited {
        for entry in entries.iter_mut().filter(|it| matches!(&*it.key, "source" | "equipment")) {
            rebase(&mut entry.value, Keys::Fixed.below(&entry.key), &paths);
        }
    }
    let is_json = Format::detect(file, text.as_bytes()) == Some(Format::Json);
    let inherited = inherited.as_ref().map_or(Value::Null, Value::of);
    Ok((Trees { is_json, own: Value::of(&own), inherited }, own))
}

/// Makes a base's paths of art relative to the document, in which they may be compared or copied.
fn rebase(node: &mut Node, keys: Keys, paths: &[String]) {
    match &mut node.data {
        Data::Text(reference) => {
            let [own, base] = [0, node.place.document as usize].map(|it| Path::new(&paths[it]));
            if let Some(way) = base.parent().zip(own.parent()).and_then(way_between) {
                *reference = kineo::internals::normalize(&way.join(&*reference).to_string_lossy());
            }
        }
        Data::List(items) => items.iter_mut().for_each(|item| rebase(item, keys, paths)),
        Data::Table(entries) => {
            let files = entries.iter_mut().filter(|it| keys == Keys::Names || it.key == "file");
            files.for_each(|entry| rebase(&mut entry.value, Keys::Fixed, paths));
        }
        _ => {}
    }
}

fn way_between((to, from): (&Path, &Path)) -> Option<std::path::PathBuf> {
    pathdiff::diff_paths(to, from).filter(|_| to != from)
}
