//! The C header. cbindgen writes the declarations sorted by kind; this sorts them by subject.

use std::collections::HashMap;

use anyhow::{Context, Result};
use cbindgen::{Config, DocumentationStyle, Language, Style};

use crate::{chapter::Chapter, text};

const WIDTH: usize = 100;

const OPENING: &str = r#"
// Generated from bindings/c/src by `cargo xtask generate`. SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef KINEO_H
#define KINEO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
"#;

const CLOSING: &str = "
#ifdef __cplusplus
}
#endif

#endif
";

pub fn generate(chapters: &[Chapter]) -> Result<String> {
    let constants = chapters.iter().flat_map(|chapter| chapter.constants.clone()).collect();
    let mut writer = Writer { unwritten: declarations(chapters)?, constants, text: String::new() };
    let (preface, chapters) = chapters.split_first().context("there is no module")?;
    writer.comment(&preface.text);
    writer.text += "//\n// Contents\n//\n";
    for chapter in chapters {
        writer.text += &format!("// -{}\n", title(chapter)?);
    }
    writer.text += OPENING;
    for chapter in chapters {
        let rule = format!("// {}\n", "=".repeat(WIDTH - 3));
        writer.text += &format!("\n{rule}//{}\n", title(chapter)?);
        writer.comment(&chapter.text[1..]);
        writer.text += &rule;
        chapter.items.iter().for_each(|name| writer.declare(name));
    }
    Ok(writer.text + CLOSING)
}

fn title(chapter: &Chapter) -> Result<&str> {
    let first = chapter.text.first().map(|line| line.trim_end_matches('.'));
    first.with_context(|| format!("{} needs a `//!` title", chapter.path.display()))
}

struct Writer {
    unwritten: HashMap<String, String>,
    constants: Vec<(String, String)>,
    text: String,
}

impl Writer {
    fn comment(&mut self, lines: &[String]) {
        for line in lines.iter().filter(|line| !line.trim().starts_with("```")) {
            self.text += &format!("//{line}\n");
        }
    }

    /// Writes a declaration, after any type that it needs and that a later chapter holds.
    fn declare(&mut self, name: &str) {
        let Some(declaration) = self.unwritten.remove(name) else { return };
        for word in words(&declaration).filter(|word| word.starts_with("Kn")) {
            self.declare(word);
        }
        self.text.push('\n');
        self.write(&declaration);
        // The values of an enum stand directly under its type.
        for (_, value) in self.constants.clone().iter().filter(|(kind, _)| kind == name) {
            let definition = self.unwritten.remove(value).unwrap_or_default();
            self.write(&definition);
        }
    }

    fn write(&mut self, declaration: &str) {
        self.text.extend(declaration.lines().map(|line| text::wrap_prototype(line, WIDTH) + "\n"));
    }
}

/// The text that cbindgen gives each public item, with its comment.
fn declarations(chapters: &[Chapter]) -> Result<HashMap<String, String>> {
    let names: Vec<_> = chapters.iter().flat_map(|chapter| chapter.items.clone()).collect();
    let mut config = Config {
        language: Language::C,
        style: Style::Both,
        no_includes: true,
        usize_is_size_t: true,
        documentation_style: DocumentationStyle::Cxx,
        line_length: usize::MAX / 2,
        tab_width: 4,
        ..Config::default()
    };
    config.export.include = names.clone();
    let builder = cbindgen::Builder::new().with_config(config);
    let mut output = Vec::new();
    // The first chapter is `lib.rs`, from which cbindgen finds the others.
    builder.with_src(&chapters[0].path).generate()?.write(&mut output);

    // Records go by their typedef names everywhere but in their own definitions.
    let output = String::from_utf8(output)?.replace("typedef struct ", "typedef struct\t");
    let output = output.replace("struct Kn", "Kn").replace('\t', " ");
    let blocks = output.split("\n\n").map(|block| block.trim_matches('\n'));
    let found: HashMap<_, _> =
        blocks.filter_map(|block| Some((declared(block)?.into(), block.into()))).collect();
    for name in &names {
        found.get(name).with_context(|| format!("cbindgen cannot declare `{name}` in C"))?;
    }
    Ok(found)
}

/// The name that a declaration declares.
fn declared(declaration: &str) -> Option<&str> {
    let last = declaration.lines().last()?;
    if last.starts_with("#define") {
        words(last).nth(1)
    } else if let Some((_, pointer)) = last.split_once("(*") {
        words(pointer).next()
    } else {
        words(last.split('(').next()?).last()
    }
}

/// The identifiers outside comments.
fn words(code: &str) -> impl Iterator<Item = &str> {
    code.lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        .filter(|word| !word.is_empty())
}
