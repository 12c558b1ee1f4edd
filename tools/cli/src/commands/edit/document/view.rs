//! All that the page shows of a document: the protocol's `DocumentView`.

use std::collections::BTreeSet;

use kineo::{Key, Problem, Severity};
use serde::Serialize;

use super::{Document, State, names::Names, places::Span};
use crate::commands::edit::{change::Value, socket::to_json};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View<'a> {
    path: &'a str,
    format: &'static str,
    revision: u64,
    text: &'a str,
    parses: bool,
    value: &'a Value,
    own: Option<&'a Value>,
    inherited: Option<&'a Value>,
    key_orders: Vec<KeyOrder<'a>>,
    problems: Vec<ProblemView<'a>>,
    names: &'a Names,
    compiled: u64,
    unsaved: bool,
    exists: bool,
    recovered: bool,
    draft_failure: Option<&'a str>,
    conflict: Option<Conflict<'a>>,
    outside: &'a BTreeSet<String>,
    followers: &'a [String],
    undo: Option<&'a str>,
    redo: Option<&'a str>,
}

#[derive(Serialize)]
struct KeyOrder<'a> {
    path: Vec<Key>,
    keys: Vec<&'a String>,
}

#[derive(Serialize)]
struct Conflict<'a> {
    disk: Option<&'a str>,
}

#[derive(Default, Serialize)]
struct ProblemView<'a> {
    severity: &'static str,
    message: String,
    file: Option<&'a str>,
    span: Option<Span>,
    line: Option<usize>,
    path: Option<&'a [Key]>,
}

impl Document {
    /// The view as JSON, after its serial.
    pub fn view(&self) -> (u64, String) {
        let state = &*self.state.lock();
        let (build, [undo, redo]) = (&state.build, state.history.labels());
        let (extends, empty) = (build.trees.inherited != Value::Null, Value::table());
        let disk = state.disk.as_ref().map(|disk| &*disk.text);
        let view = View {
            path: self.path(),
            format: if build.trees.is_json { "json" } else { "toml" },
            revision: state.revision,
            text: &state.text,
            parses: build.nodes.is_some(),
            value: if build.value.is_table() { &build.value } else { &empty },
            own: extends.then_some(&build.trees.own),
            inherited: extends.then_some(&build.trees.inherited),
            key_orders: key_orders(&build.value),
            problems: self.problems(state),
            names: &build.names,
            compiled: build.compiled,
            unsaved: state.is_unsaved(),
            exists: disk.is_some(),
            recovered: state.recovered,
            draft_failure: state.draft.failure.as_deref(),
            conflict: state.has_conflict().then_some(Conflict { disk }),
            outside: &build.seen.outside,
            followers: &state.followers,
            undo,
            redo,
        };
        (state.serial, to_json(&view))
    }

    fn problems<'a>(&'a self, state: &'a State) -> Vec<ProblemView<'a>> {
        let problems = match &state.build.failure {
            None => &state.build.warnings,
            Some(error) if error.problems().is_empty() => {
                let message = self.shortened(error.message());
                let file = Some(self.path());
                return vec![ProblemView {
                    severity: "error",
                    message,
                    file,
                    ..Default::default()
                }];
            }
            Some(error) => error.problems(),
        };
        let view = |problem: &'a Problem| {
            let place = problem.location.as_ref();
            let own = place.filter(|place| place.file == self.file);
            ProblemView {
                severity: if problem.severity == Severity::Error { "error" } else { "warning" },
                message: self.shortened(&problem.message),
                file: place.map(|place| self.folder.relative(&place.file)),
                span: own.map(|place| Span::of(&state.text, place.span.clone())),
                line: place.map(|place| place.line),
                path: place.and_then(|place| place.keys.as_deref()),
            }
        };
        problems.iter().map(view).collect()
    }

    /// A message whose paths are from the project's folder.
    fn shortened(&self, message: &str) -> String {
        match self.folder.path() {
            "/" => message.to_owned(),
            folder => message.replace(folder, ""),
        }
    }
}

/// The order of each table whose keys JavaScript would sort as numbers.
fn key_orders(root: &Value) -> Vec<KeyOrder<'_>> {
    let mut orders = Vec::new();
    root.walk(&mut |path, value| {
        let keys = || value.entries().map(|(key, _)| key);
        if keys().any(|key| key.parse::<u32>().is_ok()) {
            orders.push(KeyOrder { path: path.to_vec(), keys: keys().collect() });
        }
    });
    orders
}
