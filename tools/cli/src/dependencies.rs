//! Tells a build system which files an output was made from.

use std::{
    collections::BTreeSet,
    path::{self, Path, PathBuf},
};

use kineo::Controller;

use crate::{
    destination::{Destination, Kind},
    output::Result,
};

const DEPFILE: Kind =
    Kind { name: "a depfile", recognizes: |_, bytes| bytes.windows(4).any(|it| it == b": \\\n") };
const LIST: Kind = Kind {
    name: "a list of inputs",
    recognizes: |_, bytes| {
        str::from_utf8(bytes).is_ok_and(|text| text.lines().all(|it| Path::new(it).is_absolute()))
    },
};

#[derive(clap::Args)]
pub struct Dependencies {
    /// Also write the files that it read as a rule for Make, Ninja or CMake
    #[arg(long, value_name = "FILE", requires = "output")]
    depfile: Option<PathBuf>,
    /// Also write the files that it read, one on each line
    #[arg(long, value_name = "FILE", requires = "output")]
    inputs: Option<PathBuf>,
}

impl Dependencies {
    /// Writes what was made of some controllers, and the lists that were asked for.
    pub fn save(&self, output: &Path, kind: &Kind, bytes: &[u8], from: &[Controller]) -> Result {
        let read = from.iter().flat_map(Controller::files);
        let read = read.filter(|path| Path::new(path).exists()).map(path::absolute);
        let read = read.collect::<std::io::Result<BTreeSet<_>>>()?;
        let made = Destination::new(output, kind, &read)?;
        let lists = [
            (&self.depfile, &DEPFILE, rule(&path::absolute(output)?, &read)),
            (&self.inputs, &LIST, read.iter().map(|it| format!("{}\n", it.display())).collect()),
        ];
        let mut outputs = Vec::new();
        for (path, kind, text) in lists {
            let place =
                path.as_ref().map(|path| Destination::new(path, kind, &read)).transpose()?;
            outputs.extend(place.map(|place| (place, text)));
        }
        // The output is last, so that a build never finds it newer than a list that is stale.
        outputs.iter().try_for_each(|(place, text)| place.save(text.as_bytes()))?;
        made.save(bytes)
    }
}

fn rule(target: &Path, inputs: &BTreeSet<PathBuf>) -> String {
    let escaped = |path: &Path| {
        let text = path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/");
        text.replace('$', "$$").replace('#', "\\#").replace(' ', "\\ ")
    };
    // An image that is added changes the time of its own folder only.
    let folders = BTreeSet::from_iter(inputs.iter().map(PathBuf::as_path).filter(|it| it.is_dir()));
    let is_within = |path: &&Path| path.ancestors().any(|above| folders.contains(above));
    let within = inputs.iter().flat_map(|input| input.ancestors().filter(is_within));
    let inputs = BTreeSet::from_iter(inputs.iter().map(PathBuf::as_path).chain(within));
    let inputs = inputs.iter().map(|input| format!(" \\\n  {}", escaped(input)));
    format!("{}:{}\n", escaped(target), String::from_iter(inputs))
}
