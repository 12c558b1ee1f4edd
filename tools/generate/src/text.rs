//! Comments, carried from C to another language.

pub const NOTICE: &str = "// Generated from bindings/c/src by `cargo xtask generate`.\n";

/// A function's comment without the sentences on what a wrapper does for its caller.
pub fn without_chores(doc: &str) -> String {
    let is_chore = |sentence: &&str| {
        let starts = ["Release it with", "Destroy it with", "`count`", "`capacity`", "`size` is"];
        starts.iter().any(|start| sentence.starts_with(start))
    };
    let kept: String = doc.split_inclusive(". ").filter(|sentence| !is_chore(sentence)).collect();
    kept.trim().into()
}

/// Rewrites each `quoted` part of a comment.
pub fn requote(doc: &str, rewrite: impl Fn(&str) -> String) -> String {
    let parts = doc.split('`').enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { rewrite(part) } else { part.into() }).collect()
}

/// Lines that each begin with `start`, and are no longer than `width` if they can be.
pub fn wrap(text: &str, start: &str, width: usize) -> String {
    let options = textwrap::Options::new(width).initial_indent(start).subsequent_indent(start);
    let options = options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

/// Breaks a long prototype between its parameters.
pub fn wrap_prototype(line: &str, width: usize) -> String {
    let open = line.rfind('(').filter(|_| !line.trim_start().starts_with("//"));
    let Some(open) = open else { return line.into() };
    let mut lines = vec![String::new()];
    for part in line.split_inclusive(", ") {
        let last = lines.len() - 1;
        if !lines[last].is_empty() && lines[last].len() + part.trim_end().len() > width {
            lines.push(" ".repeat(open + 1) + part);
        } else {
            lines[last] += part;
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
