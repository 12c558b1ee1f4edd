//! What the compiler makes of a document's text.

use std::collections::BTreeSet;

use kineo::{Controller, Error, Problem, authoring::Node, import::Files};

use super::{Document, State, names::Names, trees};
use crate::commands::edit::{
    change::{Playable, Trees, Value},
    folder::Seen,
    refusal::{Refusal, Result},
    socket::to_json,
};

/// The keys that use states or parameters, and that clips do not depend on.
const LOGIC: [&str; 12] = [
    "extend",
    "without",
    "parameters",
    "initial",
    "fade",
    "states",
    "transitions",
    "layers",
    "facing",
    "sprite_layers",
    "effects",
    "editor",
];

#[derive(Default)]
pub struct Build {
    /// From the last text that could be read.
    pub trees: Trees,
    /// The trees laid over each other.
    pub value: Value,
    /// The present text's, if it can be read.
    pub nodes: Option<Node>,
    /// Why the present text does not compile, if it does not.
    pub failure: Option<Error>,
    pub warnings: Vec<Problem>,
    /// The last version that compiled, and how many there have been.
    pub controller: Option<Controller>,
    pub compiled: u64,
    /// The latest clips and joints, even while the logic has mistakes.
    pub art: Option<Controller>,
    pub names: Names,
    pub seen: Seen,
}

impl Build {
    /// The names that a state can play, unless there is no telling.
    pub fn playable(&self) -> Playable {
        Some(playable(self.art.as_ref()?, self.controller.as_ref()))
    }
}

/// The clips of some art, and the names that a controller's facings go by.
pub fn playable(art: &Controller, whole: Option<&Controller>) -> BTreeSet<String> {
    let facings = whole.into_iter().flat_map(Controller::facings).map(|it| it.name);
    let clips = art.clips().into_iter().map(|clip| clip.name);
    clips.chain(facings).map(|name| name.to_string()).collect()
}

impl Document {
    /// The trees of a text that an edit starts from or arrives at.
    pub(super) fn trees_of(&self, state: &State, text: &str) -> Result<Trees> {
        if state.build.nodes.is_some() && text == state.text {
            return Ok(state.build.trees.clone());
        }
        let broken = |_| Refusal::new("the text has a mistake of syntax; mend that first");
        Ok(trees::read(&self.file, text, &self.folder.reader()).map_err(broken)?.0)
    }

    pub(super) fn rebuild(&self, State { text, build, .. }: &mut State) {
        let mut files = self.folder.reader();
        files.unsaved.push((&self.file, text));
        let art = part(&build.value, is_art);
        (build.nodes, build.failure) = match trees::read(&self.file, text, &files) {
            Ok((trees, nodes)) => {
                (build.value, build.trees) = (trees.merged(), trees);
                (Some(nodes), self.compile(build, &files).err())
            }
            Err(error) => (None, Some(error)),
        };
        let seen = files.seen.take();
        let is_art_same = seen.stamps == build.seen.stamps && art == part(&build.value, is_art);
        build.seen = seen;
        if build.failure.is_none() {
            build.art = build.controller.clone();
        } else if build.nodes.is_some() && (build.art.is_none() || !is_art_same) {
            self.compile_art(build);
        }
        build.names = Names::of(&build.value, build.art.as_ref());
    }

    fn compile(&self, build: &mut Build, files: &dyn Files) -> kineo::Result<()> {
        let old = build.controller.as_ref().map(Controller::hash);
        let controller = match &build.controller {
            Some(controller) => controller.reload(files).map(|()| controller.clone())?,
            None => Controller::load_from(&self.file, files)?,
        };
        (build.warnings, build.controller) = (controller.problems(), Some(controller.clone()));
        // Moving a node changes nothing that plays.
        build.compiled += u64::from(old != Some(controller.hash()));
        Ok(())
    }

    /// Compiles the document without its logic, or failing that and any earlier art, its sources.
    fn compile_art(&self, build: &mut Build) {
        let load = |is_kept: fn(&str) -> bool| {
            let (text, mut files) = (to_json(&part(&build.value, is_kept)), self.folder.reader());
            files.unsaved.push((&self.file, &text));
            Controller::load_from(&self.file, &files).ok()
        };
        let art = load(is_art).or_else(|| build.art.clone());
        build.art = art.or_else(|| load(|key| key == "source"));
    }
}

fn is_art(key: &str) -> bool {
    !LOGIC.contains(&key)
}

/// A document of some of another's keys.
fn part(whole: &Value, is_kept: fn(&str) -> bool) -> Value {
    let kept = whole.entries().filter(|(key, _)| is_kept(key));
    let entries = kept.map(|(key, value)| (key.clone(), value.clone()));
    Value::Table(entries.chain([("format".into(), Value::Number(1.0))]).collect())
}
