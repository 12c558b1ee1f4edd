//! The exit status is 0 on success, 1 for bad input and 2 for bad usage, and help has examples.

use crate::support::{Folder, sample};

#[test]
fn every_subcommand_has_examples_in_its_help() {
    let help = Folder::new().kineo(&["--help"]).text();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"inspect"));
    for name in names.into_iter().filter(|name| *name != "help") {
        let help = Folder::new().kineo(&[name, "--help"]).text();
        assert!(help.contains(&format!("Examples:\n  kineo {name} ")), "{help}");
    }
}

#[test]
fn bad_usage_is_status_2() {
    let folder = Folder::new();
    folder.kineo(&[]).fails(2, &["Usage"]);
    folder.kineo(&["inspct"]).fails(2, &["inspect"]);
    folder.kineo(&["frame", "a.ase", "0"]).fails(2, &["--output"]);
    folder.kineo(&["frame", "a.ase", "first", "-o", "a.png"]).fails(2, &["first"]);
}

#[test]
fn bad_input_is_status_1_and_names_the_cause() {
    let pointer = "version https://git-lfs.github.com/spec/v1\n";
    let folder = Folder::new().with("a.ASE", "text").with("b.glb", "text").with("c.glb", pointer);
    for (file, cause) in [
        ("missing.ase", "no such file"),
        ("a.ASE", "Aseprite"),
        ("b.glb", "glTF"),
        ("c.glb", "Git LFS"),
        (".", "no PNG images"),
    ] {
        let outcome = folder.kineo(&["inspect", file, "--json"]);
        outcome.fails(1, &[file, cause]);
        assert_eq!(outcome.out, "");
    }
}

#[test]
fn a_reader_that_leaves_early_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let output = folder.command(&["inspect", &sample("mannequin.glb")]).stdout(writer).output();
    let output = output.unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
