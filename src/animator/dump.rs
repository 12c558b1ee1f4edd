//! All that the checksum covers, as lines for two peers to compare.

use std::fmt::{Display, Write};

use crate::{
    Name,
    animator::{Recorder, life::parameters::split_word},
    program::{ParameterKind, Program},
};

/// Lines such as `animator 3: base.state = run`.
#[derive(Default)]
pub(crate) struct Dump {
    pub text: String,
    subject: String,
    parts: Vec<String>,
}

impl Dump {
    /// Starts on an animator, or on the world.
    pub fn turn_to(&mut self, subject: String) {
        (self.subject, self.parts) = (subject, Vec::new());
    }

    /// Values past the last label take that one.
    fn lines<T: Display>(&mut self, labels: &str, values: impl IntoIterator<Item = T>) {
        let labels = labels.split(' ').chain(labels.rsplit(' ').take(1).cycle());
        labels.zip(values).for_each(|(label, value)| self.line(label, value));
    }

    fn line(&mut self, label: impl Display, value: impl Display) {
        let line = format!("{}: {}{label} = {value}", self.subject, self.parts.concat());
        // A name may hold anything.
        _ = writeln!(self.text, "{}", line.replace(char::is_control, "?"));
    }
}

macro_rules! as_lines {
    ($($method:ident: $item:ty),+) => {
        $(fn $method(&mut self, labels: &str, items: impl IntoIterator<Item = $item>) {
            self.lines(labels, items);
        })+
    };
}

impl Recorder for Dump {
    as_lines!(words: u64, integers: i64, numbers: f32, flags: bool, names: Name);

    fn parameters(&mut self, program: &Program, words: &[u64]) {
        for parameter in &program.parameters {
            let words = words[parameter.range(program.layers.len())].iter();
            let values = words.map(|&word| match (parameter.kind, split_word(word)) {
                (ParameterKind::Bool, _) => (word != 0).to_string(),
                (ParameterKind::String, _) => format!("'{}'", Name(word)),
                (ParameterKind::Trigger, _) => format!("live before {word}"),
                (_, (value, target)) if value.to_bits() == target.to_bits() => value.to_string(),
                (_, (value, target)) => format!("{value} towards {target}"),
            });
            let label = format_args!("parameter {}", parameter.name);
            self.line(label, Vec::from_iter(values).join(", "));
        }
        self.lines("forced", &words[program.forced_slot(0)..]);
    }

    fn part(&mut self, depth: usize, name: impl Display) {
        self.parts.truncate(depth);
        self.parts.resize(depth, String::new());
        self.parts.push(format!("{name}."));
    }
}
