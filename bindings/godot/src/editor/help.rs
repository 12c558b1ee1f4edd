//! The editor's class docs, made from the reference in `docs`.
//!
//! There a section belongs to each class that its heading names. Its text describes them, and each
//! row of its tables is a declaration in backticks and what it does.

use std::fmt::Write;

const REFERENCE: &str = include_str!("../../../../docs/godot-reference.md");

const CLASSES: [(&str, &str); 9] = [
    ("KineoAction", "RefCounted"),
    ("KineoAnimator", "Node"),
    ("KineoController", "Resource"),
    ("KineoCrowd2D", "Node2D"),
    ("KineoCrowd3D", "Node3D"),
    ("KineoEditor", "Object"),
    ("KineoSnapshot", "RefCounted"),
    ("KineoSprite2D", "Node2D"),
    ("KineoWorld", "Node"),
];

/// Each class's docs, in Godot's XML.
pub fn class_docs() -> impl Iterator<Item = String> {
    CLASSES.into_iter().map(|(class, base)| class_xml(class, base))
}

fn class_xml(class: &str, base: &str) -> String {
    let [mut description, mut members, mut methods, mut signals, mut constants] =
        <[String; 5]>::default();
    for section in REFERENCE.split("\n## ").skip(1) {
        let (heading, body) = section.split_once('\n').unwrap_or_default();
        if !heading.contains(class) {
            continue;
        }
        let mut kind = "";
        for line in body.lines() {
            let row =
                line.strip_prefix("| `").and_then(|row| row.strip_suffix(" |")?.split_once("` | "));
            let Some((declaration, text)) = row.map(|(it, text)| (escaped(it), markup(text)))
            else {
                match line.strip_prefix("| ") {
                    Some(titles) if titles.starts_with("---") => {}
                    Some(titles) => kind = titles.split(' ').next().unwrap_or_default(),
                    None if kind.is_empty() => {
                        description += &markup(line);
                        description.push(if line.is_empty() { '\n' } else { ' ' });
                    }
                    None => {}
                }
                continue;
            };
            match kind {
                "Property" => members += &member(&declaration, &text),
                "Method" => methods += &function("method", &declaration, &text),
                "Signal" => signals += &function("signal", &declaration, &text),
                "Constant" => {
                    let (name, value) = declaration.split_once(" = ").unwrap_or_default();
                    _ = write!(
                        constants,
                        r#"<constant name="{name}" value="{value}">{text}</constant>"#
                    );
                }
                _ => {}
            }
        }
    }
    let (brief, description) = description.trim().split_once(". ").unwrap_or_default();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8" ?><class name="{class}" inherits="{base}">
        <brief_description>{brief}.</brief_description><description>{description}</description>
        <methods>{methods}</methods><members>{members}</members>
        <signals>{signals}</signals><constants>{constants}</constants></class>"#
    )
}

/// The attributes of `name: Type = default`.
fn attributes(declaration: &str) -> String {
    let (name, rest) = declaration.split_once(": ").unwrap_or_default();
    match rest.split_once(" = ") {
        Some((kind, default)) => format!(r#"name="{name}" type="{kind}" default="{default}""#),
        None => format!(r#"name="{name}" type="{rest}""#),
    }
}

fn member(declaration: &str, text: &str) -> String {
    format!(r#"<member {} setter="" getter="">{text}</member>"#, attributes(declaration))
}

/// Takes `name(parameters) -> Type`, where the type is optional.
fn function(tag: &str, declaration: &str, text: &str) -> String {
    let (call, result) = declaration.split_once(" -&gt; ").unwrap_or((declaration, "void"));
    let (name, parameters) = call.trim_end_matches(')').split_once('(').unwrap_or_default();
    let mut xml = format!(r#"<{tag} name="{name}"><return type="{result}" />"#);
    for (index, parameter) in parameters.split(", ").filter(|it| !it.is_empty()).enumerate() {
        _ = write!(xml, r#"<param index="{index}" {} />"#, attributes(parameter));
    }
    format!("{xml}<description>{text}</description></{tag}>")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Turns what is in backticks into Godot's markup for code.
fn markup(text: &str) -> String {
    let tags = ["[code]", "[/code]"].into_iter().cycle();
    let mut parts = text.split('`').map(escaped);
    let first = parts.next().unwrap_or_default();
    parts.zip(tags).fold(first, |all, (part, tag)| all + tag + &part)
}
