//! Undo and redo. A step is a splice of the text, so it covers every kind of edit, to the byte.

use std::collections::VecDeque;

use crate::commands::edit::change::Renaming;

/// Past this, the oldest steps are forgotten.
const MOST_BYTES: usize = 256 << 20;

/// A tab, and its name for a drag or a burst of typing.
pub type Gesture = (u64, String);

#[derive(Default)]
pub struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
    /// That of the last step, while more may be added to it.
    gesture: Option<Gesture>,
    /// Those that lead from the saved text to the present one.
    pub renamings: Vec<Renaming>,
}

struct Step {
    label: String,
    at: usize,
    /// How many bytes to take out.
    length: usize,
    /// What to put there.
    text: String,
    /// Those that taking it makes.
    renamings: Vec<Renaming>,
}

impl Step {
    /// The step from one text to another.
    fn between(label: &str, from: &str, to: &str) -> Self {
        let mut at = from.bytes().zip(to.bytes()).take_while(|(a, b)| a == b).count();
        while !to.is_char_boundary(at) {
            at -= 1;
        }
        let ends = from[at..].bytes().rev().zip(to[at..].bytes().rev());
        let mut kept = ends.take_while(|(a, b)| a == b).count();
        while !to.is_char_boundary(to.len() - kept) {
            kept -= 1;
        }
        let text = to[at..to.len() - kept].to_owned();
        Self {
            label: label.to_owned(),
            at,
            length: from.len() - kept - at,
            text,
            renamings: Vec::new(),
        }
    }

    /// Takes the step, and gives the one back.
    fn take(self, text: &mut String, made: &mut Vec<Renaming>) -> Self {
        let renamings = note(self.renamings, made);
        let span = self.at..self.at + self.length;
        let old = text[span.clone()].to_owned();
        text.replace_range(span, &self.text);
        Self { length: self.text.len(), text: old, renamings, label: self.label, at: self.at }
    }
}

/// Adds renames to those that have been `made`, and gives the ones that would undo them.
fn note(renamings: Vec<Renaming>, made: &mut Vec<Renaming>) -> Vec<Renaming> {
    for renaming in &renamings {
        if made.pop_if(|last| last.clone().reversed() == *renaming).is_none() {
            made.push(renaming.clone());
        }
    }
    reversed(renamings)
}

pub fn reversed(renamings: Vec<Renaming>) -> Vec<Renaming> {
    renamings.into_iter().rev().map(Renaming::reversed).collect()
}

impl History {
    pub fn record(
        &mut self,
        label: &str,
        gesture: Option<Gesture>,
        [old, new]: [&str; 2],
        mut renamings: Vec<Renaming>,
    ) {
        let mut before = old.to_owned();
        if gesture.is_some()
            && gesture == self.gesture
            && let Some(step) = self.done.pop_back()
        {
            renamings.splice(..0, step.take(&mut before, &mut self.renamings).renamings);
        }
        let renamings = note(renamings, &mut self.renamings);
        self.undone.clear();
        // A gesture may come back to where it began.
        self.gesture = gesture.filter(|_| before != new);
        self.done.extend(
            (before != new).then(|| Step { renamings, ..Step::between(label, new, &before) }),
        );
        let mut bytes: usize = self.done.iter().map(|step| step.text.len()).sum();
        while bytes > MOST_BYTES {
            bytes -= self.done.pop_front().map_or(bytes, |step| step.text.len());
        }
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Gives whether there was a step to undo.
    pub fn undo(&mut self, text: &mut String) -> bool {
        self.end_gesture();
        self.done
            .pop_back()
            .map(|step| self.undone.push(step.take(text, &mut self.renamings)))
            .is_some()
    }

    pub fn redo(&mut self, text: &mut String) -> bool {
        self.undone
            .pop()
            .map(|step| self.done.push_back(step.take(text, &mut self.renamings)))
            .is_some()
    }

    /// The labels of the steps that undo and redo would take.
    pub fn labels(&self) -> [Option<&str>; 2] {
        [self.done.back(), self.undone.last()].map(|step| Some(&*step?.label))
    }
}
