//! The examples of the manual: today's, and the last release's, which are frozen in one file.

use std::fmt::Write;

use anyhow::{Context, Result};

use super::{Run, command, files};

const FROZEN: &str = "tests/released/examples.md";

/// A fenced block of a page.
pub struct Example {
    pub page: String,
    pub language: String,
    pub code: String,
    /// The table that follows it, if that says what it does.
    results: String,
}

/// The examples of one of today's pages.
pub fn current(page: &str) -> Result<Vec<Example>> {
    Ok(examples(page, &files::read(page)?))
}

/// The examples of the last release, with its sample controllers as pages of their own.
pub fn released() -> Result<Vec<Example>> {
    let text = files::read(FROZEN)?;
    let pages = text.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    Ok(pages.flat_map(|(page, text)| examples(page, text)).collect())
}

fn examples(page: &str, text: &str) -> Vec<Example> {
    let parts = Vec::from_iter(text.split("```").skip(1));
    let example = |[block, after]: &[&str; 2]| {
        let (fence, code) = block.split_once('\n')?;
        let after = Some(after.trim_start()).filter(|it| it.starts_with("| The host sets |"));
        let rows = after.into_iter().flat_map(str::lines).take_while(|it| it.starts_with('|'));
        Some(Example {
            page: page.into(),
            language: fence.split(',').next()?.into(),
            code: code.into(),
            results: rows.flat_map(|row| ["\n", row]).collect(),
        })
    };
    parts.as_chunks().0.iter().filter_map(example).collect()
}

/// `cargo xtask freeze`
pub fn freeze(release: &str) -> Result<()> {
    let git = |arguments: &[&str]| command("git").args(arguments).read();
    let commit = git(&["rev-parse", "--short", "--verify", release]).context("no such commit")?;
    let commit = commit.trim();
    let mut text = format!(
        "# The examples of {commit}\n\n`cargo xtask freeze` wrote this, and `cargo xtask test released` runs it.\n"
    );
    let folders = ["README.md", "docs/", "samples/assets/"];
    for path in git(&[&["ls-tree", "--name-only", commit][..], &folders].concat())?.lines() {
        let read = || git(&["show", &format!("{commit}:{path}")]);
        let found = match path.rsplit('.').next() {
            Some("md") => examples(path, &read()?),
            Some("toml") => examples(path, &format!("```toml\n{}```", read()?)),
            _ => continue,
        };
        if !found.is_empty() {
            writeln!(text, "\n## {path}")?;
        }
        for Example { language, code, results, .. } in found {
            let end = if results.is_empty() { "" } else { "\n" };
            write!(text, "\n```{language}\n{code}```\n{results}{end}")?;
        }
    }
    files::write(FROZEN, text)
}
