//! `kineo bake`

use std::{
    collections::BTreeSet,
    path::{self, Path, PathBuf},
};

use kineo::{BakeOptions, Controller, import::Format};

use crate::{
    destination::{Destination, Kind},
    input,
    output::{self, Failure, Result, counted},
    text::visible,
};

const BAKED: Kind = Kind {
    name: "a baked file",
    recognizes: |_, bytes| Format::detect("", bytes) == Some(Format::Baked),
};
const DEPFILE: Kind =
    Kind { name: "a depfile", recognizes: |_, bytes| bytes.windows(4).any(|it| it == b": \\\n") };
const LIST: Kind = Kind {
    name: "a list of inputs",
    recognizes: |_, bytes| {
        str::from_utf8(bytes).is_ok_and(|text| text.lines().all(|it| Path::new(it).is_absolute()))
    },
};

/// Turn controllers and all their art into one file to ship
///
/// Whatever takes a controller takes the result, and plays it exactly as it plays the sources.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo bake hero.toml -o hero.knb
  kineo bake hero.toml bat.toml slime.toml --atlas -o game.knb
  kineo trace game.knb --controller bat --script flap.jsonl")]
pub struct Bake {
    /// Controller documents, files of art alone, or baked files
    #[arg(required = true)]
    controllers: Vec<String>,
    /// The file to write, usually with the extension .knb
    #[arg(short, long)]
    output: PathBuf,
    /// Put all the sprites on one atlas, so that a scene of them is one draw call
    #[arg(long)]
    atlas: bool,
    /// The width and height past which the atlas takes another page
    #[arg(long, value_name = "PIXELS", default_value_t = 4096, requires = "atlas")]
    page_size: u32,
    /// Leave out models' meshes and images, for a host that has its own
    #[arg(long)]
    no_meshes: bool,
    /// Leave out models' images, and the pixels of sheets that are image files
    #[arg(long)]
    no_images: bool,
    /// Write nothing, and exit with status 1, if there is a warning
    #[arg(long)]
    strict: bool,
    /// Also write the files that it read as a rule for Make, Ninja or CMake
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Also write the files that it read, one on each line
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
}

impl Bake {
    pub fn run(self) -> Result {
        let mut controllers = Vec::new();
        for path in &self.controllers {
            controllers.extend(input::controllers(path)?);
        }
        let warnings = Vec::from_iter(controllers.iter().flat_map(Controller::warnings));
        output::warn(&warnings);
        if self.strict && !warnings.is_empty() {
            let count = counted(warnings.len(), "warning");
            return Err(Failure::Message(format!("{count}, with --strict")));
        }
        let mut options = BakeOptions::default();
        (options.meshes, options.images) = (!self.no_meshes, !self.no_images);
        options.atlas = self.atlas.then_some(self.page_size);
        let bytes = Controller::bake(&controllers, options)?;

        let read = controllers.iter().flat_map(Controller::files);
        let read = read.filter(|path| Path::new(path).exists()).map(path::absolute);
        let read = read.collect::<std::io::Result<BTreeSet<_>>>()?;
        let baked = Destination::new(&self.output, &BAKED, &read)?;
        let lists = [
            (&self.depfile, &DEPFILE, rule(&path::absolute(&self.output)?, &read)),
            (&self.inputs, &LIST, read.iter().map(|it| format!("{}\n", it.display())).collect()),
        ];
        let mut outputs = Vec::new();
        for (path, kind, text) in lists {
            let place =
                path.as_ref().map(|path| Destination::new(path, kind, &read)).transpose()?;
            outputs.extend(place.map(|place| (place, text)));
        }
        // The baked file is last, so that a build never finds it newer than a list that is stale.
        outputs.iter().try_for_each(|(place, text)| place.save(text.as_bytes()))?;
        baked.save(&bytes)?;
        let path = self.output.display().to_string();
        let (count, size) =
            (counted(controllers.len(), "controller"), counted(bytes.len(), "byte"));
        output::print(|out| Ok(writeln!(out, "{}: {count}, {size}", visible(&path))?))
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
