//! The examples of the last release's manual, built and run against today's code.
//!
//! A block that is not a whole program runs within a file of `tests/released`, in place of a line such
//! as `// example: docs/rollback.md 2`. That counts the page's blocks in the file's language.

mod compiled;
mod csharp;
mod shell;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{
    package,
    support::{
        Outside, Run, cargo, files,
        manual::{self, Example},
    },
};

/// A part's name, the languages of its blocks, and its function.
type Part = (&'static str, &'static [&'static str], fn(&Release) -> Result<()>);

const PARTS: &[Part] = &[
    ("documents", &["toml", "text"], documents),
    ("command", &["sh", "json"], shell::command_lines),
    ("c", &["c"], compiled::c),
    ("cpp", &["cpp"], compiled::cpp),
    ("rust", &["rust"], compiled::rust),
    ("cmake", &["cmake"], shell::cmake),
    ("csharp", &["csharp", "xml"], csharp::run),
    ("godot", &["gdscript"], godot),
];

pub fn run(filter: &[String]) -> Result<()> {
    let names = Vec::from_iter(PARTS.iter().map(|part| part.0));
    ensure!(filter.iter().all(|it| names.contains(&&**it)), "the parts are {}", names.join(", "));
    let release = Release::new()?;
    for Example { page, language, .. } in &release.examples {
        let is_known = PARTS.iter().any(|part| part.1.contains(&&**language));
        ensure!(is_known, "no part runs the `{language}` of {page}");
    }
    for (name, _, run) in
        PARTS.iter().filter(|it| filter.is_empty() || filter.contains(&it.0.into()))
    {
        run(&release).with_context(|| format!("in its part `{name}`"))?;
        println!("released: {name} ... ok");
    }
    Ok(())
}

struct Release {
    examples: Vec<Example>,
    /// Where they run. It has the sample art and that release's controllers, wherever they look.
    folder: Outside,
}

impl Release {
    fn new() -> Result<Self> {
        let this = Self { examples: manual::released()?, folder: Outside::new("released")? };
        files::copy("samples/assets", this.path("samples/assets"))?;
        for sample in this.examples.iter().filter(|it| it.page.starts_with("samples/")) {
            files::write(this.path(&sample.page), &sample.code)?;
        }
        files::copy(this.path("samples/assets"), this.path("assets"))?;
        Ok(this)
    }

    fn path(&self, within: impl AsRef<Path>) -> PathBuf {
        self.folder.0.join(within)
    }

    fn written_in(&self, language: &str) -> impl Iterator<Item = &Example> {
        self.examples.iter().filter(move |example| example.language == language)
    }

    /// A page's block in a language, counted from 1.
    fn block(&self, page: &str, language: &str, number: usize) -> Result<&str> {
        let found = self.written_in(language).filter(|it| it.page == page).nth(number - 1);
        Ok(&found.with_context(|| format!("{page} has no `{language}` number {number}"))?.code)
    }

    /// A file of `tests/released`, with the examples that it names in their places.
    fn fill(&self, host: &str, language: &str) -> Result<String> {
        let fill = |line: &str| match line
            .trim()
            .strip_prefix("// example: ")
            .and_then(|it| it.split_once(' '))
        {
            Some((page, number)) => Ok(self.block(page, language, number.parse()?)?.to_owned()),
            None => Ok(format!("{line}\n")),
        };
        files::read(format!("tests/released/{host}"))?.lines().map(fill).collect()
    }
}

fn expect(output: &str, words: &str) -> Result<()> {
    ensure!(output.contains(words), "`{words}` is not in this output:\n{output}");
    Ok(())
}

/// The crate's tests know how to check the tables of results.
fn documents(_: &Release) -> Result<()> {
    let tests = ["test", "--locked", "--workspace", "--test", "kineo", "document::released"];
    expect(&cargo().args(tests).read()?, "ok. 2 passed")
}

fn godot(release: &Release) -> Result<()> {
    let page = Vec::from_iter(release.examples.iter().filter(|it| it.page == "docs/godot.md"));
    for quoted in release.written_in("gdscript") {
        let is_run = page.iter().any(|example| example.code.contains(&quoted.code));
        ensure!(is_run, "the GDScript of {} is not run", quoted.page);
    }
    super::godot::run_examples(&package::godot::host_zip()?, page)
}
