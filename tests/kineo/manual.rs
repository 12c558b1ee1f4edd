//! The README's code is taken from code that the suites run, and the manual's links lead somewhere.

use std::{fs, path::Path};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

#[test]
fn the_readme_quotes_tested_code() {
    let readme = read("README.md");
    for (language, tested) in [
        ("c", "samples/c/main.c"),
        ("cpp", "tests/consumer/main.cpp"),
        ("csharp", "docs/monogame.md"),
        ("gdscript", "docs/godot.md"),
    ] {
        let block = readme.split("```").find_map(|it| it.strip_prefix(&format!("{language}\n")));
        let source = read(tested);
        let mut lines = source.lines().map(str::trim);
        for quoted in block.unwrap().lines().map(str::trim) {
            let is_code = !quoted.is_empty() && !quoted.starts_with("//");
            assert!(!is_code || lines.any(|line| line == quoted), "`{quoted}` is not in {tested}");
        }
    }
}

#[test]
fn links_lead_to_files() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "CONTRIBUTING.md"].map(|page| root().join(page)));
    for page in pages.filter(|page| page.extension().is_some_and(|it| it == "md")) {
        let text = read(&page);
        let prose = text.split("```").step_by(2);
        for link in prose.flat_map(|prose| prose.split("](").skip(1)) {
            let target = link.split([')', '#']).next().unwrap();
            let is_there = target.contains("://") || page.parent().unwrap().join(target).exists();
            assert!(is_there, "{} links to {target}", page.display());
        }
    }
}
