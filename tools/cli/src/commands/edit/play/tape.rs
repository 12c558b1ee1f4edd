//! The inputs and the steps of a run. They are lines of a script, and are applied as `kineo trace`
//! applies them.

use kineo::AnimatorMut;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{output::Result, script};

pub type Line = Map<String, Value>;

/// One thing that the host does.
#[derive(Clone)]
pub struct Input {
    line: Line,
    /// Whether the controller took it when it was last given. After an edit, it may not.
    taken: bool,
}

/// An update, and what comes before it.
pub struct Step {
    pub inputs: Vec<Input>,
    pub dt: f64,
}

impl Input {
    /// Takes a line apart, so that a parameter which an edit removes takes no other with it.
    pub fn all_of(line: Line) -> Vec<Self> {
        let parts = line.into_iter().flat_map(|(key, value)| {
            let values = match (key.as_str(), value) {
                ("set" | "ik" | "warp", Value::Object(table)) => {
                    table.into_iter().map(|pair| Value::from_iter([pair])).collect()
                }
                ("trigger", Value::Array(names)) => names.iter().map(|it| json!([it])).collect(),
                (_, value) => vec![value],
            };
            values.into_iter().map(move |value| Line::from_iter([(key.clone(), value)]))
        });
        parts.map(|line| Self { line, taken: false }).collect()
    }

    pub fn apply(&mut self, animator: &mut AnimatorMut) -> Result<(), String> {
        self.taken = false;
        let line = Value::Object(timed(self.line.clone(), 0.0, 1));
        let step = script::Step::deserialize(line).map_err(|error| error.to_string())?;
        step.apply(animator).map_err(|error| error.to_string())?;
        self.taken = true;
        Ok(())
    }

    /// For an input that holds until the next of its kind: its key, and the name under that.
    pub fn setting(&self) -> Option<(&str, &str, &Value)> {
        let (key, table) = self.line.iter().next().filter(|_| self.taken)?;
        let (name, value) = table.as_object()?.iter().next()?;
        matches!(key.as_str(), "set" | "ik" | "warp").then_some((key, name, value))
    }
}

fn timed(mut line: Line, dt: f64, repeat: usize) -> Line {
    line.insert("dt".into(), dt.into());
    line.extend((repeat != 1).then(|| ("repeat".into(), repeat.into())));
    line
}

/// The text of a script that makes the same calls.
pub fn script(steps: &[Step]) -> String {
    let is_quiet = |step: &Step| step.inputs.iter().all(|input| !input.taken);
    let mut lines = Vec::new();
    for group in steps.chunk_by(|before, step| step.dt == before.dt && is_quiet(step)) {
        let mut line = Line::new();
        for input in group[0].inputs.iter().filter(|input| input.taken) {
            // A line sets its parameters first. Anything else ends it, to keep the order.
            if line.keys().any(|key| key != "set") {
                lines.push(timed(std::mem::take(&mut line), 0.0, 0));
            }
            match (line.get_mut("set").and_then(Value::as_object_mut), input.setting()) {
                (Some(set), Some(("set", name, value))) => {
                    _ = set.insert(name.into(), value.clone())
                }
                _ => line.extend(input.line.clone()),
            }
        }
        lines.push(timed(line, group[0].dt, group.len()));
    }
    lines.into_iter().map(|line| format!("{}\n", Value::Object(line))).collect()
}
