//! The addon, unzipped into fresh projects and run in Godot.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use crate::{
    package::godot as addon,
    support::{
        Run, cargo, command, files,
        godot::{Project, clean, log},
        install,
        manual::{self, Example},
        platform::Platform,
        root, scratch, shared,
    },
};

/// A part's name, and its function, which is given the zip and a folder for screenshots.
type Part = (&'static str, fn(&Path, &Path) -> Result<()>);

const PARTS: &[Part] = &[
    ("lint", lint),
    ("nodes", nodes),
    ("editor", editor),
    ("examples", examples),
    ("import", import),
    ("sample", sample),
];

const TESTS: &str = "bindings/godot/tests";

pub fn run(filter: &[String]) -> Result<()> {
    let names = Vec::from_iter(PARTS.iter().map(|part| part.0));
    ensure!(filter.iter().all(|it| names.contains(&&**it)), "the parts are {}", names.join(", "));
    let (zip, screenshots) = (addon::host_zip()?, scratch("godot-screenshots")?);
    for (name, run) in PARTS.iter().filter(|it| filter.is_empty() || filter.contains(&it.0.into()))
    {
        println!("godot: {name}");
        run(&zip, &screenshots).with_context(|| format!("in its part `{name}`"))?;
    }
    Ok(())
}

fn lint(_: &Path, _: &Path) -> Result<()> {
    addon::in_workspace(cargo().args(["fmt", "--check"])).run()?;
    // As a release, so as not to generate the engine's bindings a second time.
    let clippy = ["clippy", "--release", "--locked", "--", "--deny", "warnings"];
    addon::in_workspace(cargo().args(clippy)).run()?;
    let programs = install::pip("gdtoolkit-4.5.0", &["gdtoolkit==4.5.0"])?;
    let folders = ["bindings/godot/addon", TESTS, "samples/godot", "benches/godot"];
    command(programs.join("gdlint")).args(folders).run()?;
    command(programs.join("gdformat")).arg("--check").args(folders).run()
}

/// A project with the addon, the sample art and the tests.
fn test_project(name: &str, zip: &Path) -> Result<Project> {
    let project = Project::new(name)?;
    addon::install(zip, &project.path(""))?;
    addon::copy_assets(&project.path("assets"))?;
    files::copy(TESTS, project.path("tests"))?;
    fs::rename(project.path("tests/project.godot"), project.path("project.godot"))?;
    Ok(project)
}

/// Runs a folder of GDScript tests. They fail on any error that they do not expect.
fn run_tests(mut godot: std::process::Command, folder: &str, screenshots: &Path) -> Result<()> {
    godot.args(["--fixed-fps", "60", "--script", "res://tests/run.gd", "--", folder]);
    report(&log(godot.env("KINEO_SCREENSHOTS", screenshots))?)
}

fn report(log: &str) -> Result<()> {
    let lines = Vec::from_iter(log.lines().filter(|line| line.starts_with("tests: ")));
    let passed = lines.last().is_some_and(|last| last.ends_with(" 0 failed"));
    ensure!(passed && !log.contains("leaked"), "the tests failed or leaked:\n{log}");
    println!("{}", lines.join("\n"));
    Ok(())
}

fn nodes(zip: &Path, screenshots: &Path) -> Result<()> {
    let project = test_project("godot-nodes", zip)?;
    clean(project.import()?)?;
    let mut headless = project.headless();
    headless.env("KINEO_SHARED", shared("Godot's scenarios and poses")?.unwrap_or_default());
    run_tests(headless, "headless", screenshots)?;
    run_tests(project.rendering()?, "rendered", screenshots)
}

fn examples(zip: &Path, _: &Path) -> Result<()> {
    run_examples(zip, &manual::current("docs/godot.md")?)
}

/// Runs the examples of `docs/godot.md`, each of which starts with a comment that names its file.
pub fn run_examples<'a>(zip: &Path, examples: impl IntoIterator<Item = &'a Example>) -> Result<()> {
    let project = test_project("godot-examples", zip)?;
    for Example { code, .. } in examples {
        let name = code.lines().next().and_then(|line| line.strip_prefix("# "));
        files::write(project.path("assets").join(name.context("a block has no file name")?), code)?;
    }
    clean(project.import()?)?;
    run_tests(project.headless(), "examples", &project.path(""))
}

fn editor(zip: &Path, screenshots: &Path) -> Result<()> {
    let project = test_project("godot-editor", zip)?;
    clean(project.import()?)?;
    let mut editor = project.rendering()?;
    let settings = files::read(project.path("project.godot"))?;
    let plugin = "[editor_plugins]\nenabled=PackedStringArray(\"res://tests/editor/plugin.cfg\")\n";
    files::write(project.path("project.godot"), settings + plugin)?;
    editor.args(["--editor", "--resolution", "1400x900"]).env("KINEO_SCREENSHOTS", screenshots);
    report(&log(&mut editor)?)
}

/// What `godot --import` does from one run to the next, as on a build machine.
fn import(zip: &Path, screenshots: &Path) -> Result<()> {
    let project = test_project("godot-import", zip)?;
    let write = |name: &str, text: &str| files::write(project.path("rules").join(name), text);
    write("settings.toml", "volume = 1\n")?;
    write("level.json", "{\"width\": 3}\n")?;
    write("cut off.ase", "no art")?;
    write("misspelt.kineo", "format = 1\nsource = '../assets/hero.aseprite'\nstates.idel = {}\n")?;
    write("late.kineo", "format = 1\nsource = 'late.aseprite'\n")?;
    write("derived.kineo", "{\"format\": 1, \"extend\": \"base.toml\"}\n")?;
    write("base.toml", "format = 1\nsource = '../assets/hero.aseprite'\nstates.idle = {}\n")?;
    files::copy("samples/assets/hero.aseprite", project.path("rules/unarmed.aseprite"))?;
    let options = "layers/exclude=PackedStringArray(\"sword\")\npivot/from=\"point\"\npivot/point=Vector2(0, 0)";
    write(
        "unarmed.aseprite.import",
        &format!("[remap]\nimporter=\"kineo.aseprite\"\n[params]\n{options}\n"),
    )?;

    files::copy("samples/assets/hero.aseprite", project.path("rules/glowing.aseprite"))?;
    let options = "maps/emission=\"sword\"\nmaps/normal=\"unarmed.aseprite\"";
    write(
        "glowing.aseprite.import",
        &format!("[remap]\nimporter=\"kineo.aseprite\"\n[params]\n{options}\n"),
    )?;

    write("frames.kineo", "format = 1\nsource = 'frames'\n")?;
    files::copy("docs/demo.png", project.path("rules/frames/run_1.png"))?;
    write("packed.atlas", "frames/run_1.png\nturned\nbounds:0,0,2,1\nrotate:true\n")?;
    let region = "<SubTexture name='cut0000' x='0' y='0' width='2' height='1'/>";
    write(
        "sheet.xml",
        &format!("<TextureAtlas imagePath='frames/run_1.png'>{region}</TextureAtlas>"),
    )?;
    write("sparrow.kineo", "format = 1\nsource = 'sheet.xml'\n")?;

    let animation = |length| {
        format!("[gd_resource type=\"Animation\" format=3]\n[resource]\nlength = {length}.0\n")
    };
    write("wait.tres", &animation(2))?;
    write("timed.kineo", "format = 1\nsource = 'wait.tres'\n")?;

    add_models(&project)?;

    let first = project.import()?;
    for message in
        ["misspelt.kineo:3", "did you mean `idle`", "cut off.ase: ", "late.aseprite: no such"]
    {
        ensure!(first.contains(message), "the editor's log lacks \"{message}\":\n{first}");
    }
    fs::remove_file(project.path("rules/misspelt.kineo"))?;
    fs::remove_file(project.path("rules/cut off.ase"))?;
    files::copy("samples/assets/dust.aseprite", project.path("rules/late.aseprite"))?;
    files::copy("docs/demo.png", project.path("rules/frames/run_2.png"))?;
    write("base.toml", "format = 1\nsource = '../assets/hero.aseprite'\nstates.run = {}\n")?;
    write("wait.tres", &animation(3))?;
    clean(project.import()?)?;
    // The addon's own command reads a controller whose source only Godot can.
    let host = Platform::host()?;
    let kineo = project.path("addons/kineo/tools").join(host.name).join(host.command());
    command(kineo).arg("check").arg(project.path("models/straight.kineo")).read()?;
    run_tests(project.headless(), "imported", screenshots)
}

/// Models with the import options that change their nodes and bones.
fn add_models(project: &Project) -> Result<()> {
    let (mannequin, gate) = ("samples/assets/mannequin.glb", format!("{TESTS}/imported/gate.gltf"));
    let ufbx = "fbx/importer=0\nanimation/trimming=false\n";
    let scaled = "nodes/root_scale=2.0\n";
    let mapped = |straightens: bool| {
        let map = r#""retarget/bone_map": Resource("res://tests/imported/bone_map.tres")"#;
        let fix = format!(r#""retarget/rest_fixer/fix_silhouette/enable": {straightens}"#);
        format!(r#"_subresources={{"nodes": {{"PATH:Skeleton3D": {{{map}, {fix}}}}}}}"#)
    };
    let add = |name: &str, content: &[u8], options: &str| {
        files::write(project.path("models").join(name), content)?;
        let record =
            format!("[remap]\nimporter=\"scene\"\nimporter_version=1\n[params]\n{options}\n");
        files::write(project.path(format!("models/{name}.import")), record)
    };
    if let Some(shared) = shared("the FBX with a pivot")? {
        // With no start, Godot makes its clip 1 ms long.
        let (start, stop) =
            ("P: \"LocalStart\", \"KTime\", \"Time\", \"\",0\n", "P: \"LocalStop\"");
        let lever = fs::read_to_string(shared.join("reports/godot/project/art/lever.fbx"))?;
        let lever = lever.replace(stop, &(start.to_owned() + stop));
        add("lever.fbx", lever.as_bytes(), ufbx)?;
        add("long_lever.fbx", lever.as_bytes(), &(scaled.to_owned() + ufbx))?;
    }
    for (from, name, options) in [
        (mannequin, "scaled.glb", scaled.into()),
        (mannequin, "mapped.glb", mapped(false)),
        (mannequin, "straight.glb", scaled.to_owned() + &mapped(true)),
        (&gate, "gate.gltf", scaled.into()),
    ] {
        add(name, &fs::read(root().join(from))?, &options)?;
    }
    let document = "format = 1\nsource = 'straight.glb.import'\n";
    files::write(project.path("models/straight.kineo"), document)?;
    files::copy(mannequin, project.path("models/clips.glb"))?;
    let options = r#"retarget/onto="res://models/scaled.glb""#;
    let record = format!("[remap]\nimporter=\"kineo.clips\"\n[params]\n{options}\n");
    files::write(project.path("models/clips.glb.import"), record)
}

/// The sample is played and rendered from an exported pack, after its sources have been deleted.
fn sample(zip: &Path, screenshots: &Path) -> Result<()> {
    let project = Project::new("godot-sample")?;
    addon::lay_out_sample(zip, &project.path(""))?;
    for part in ["run.gd", "runner.gd", "case.gd", "sample"] {
        files::copy(format!("{TESTS}/{part}"), project.path("tests").join(part))?;
    }
    clean(project.import()?)?;
    let game = Project::new("godot-game")?;
    let pack = game.path("game.pck");
    clean(log(project.headless().args(["--export-pack", "Linux"]).arg(&pack))?)?;
    // A full export, which needs Godot's templates, would put the library beside the pack itself.
    files::copy(project.path("addons/kineo/bin"), game.path("addons/kineo/bin"))?;
    fs::remove_file(game.path("project.godot"))?;
    drop(project);
    let mut godot = game.rendering()?;
    godot.arg("--main-pack").arg(pack);
    run_tests(godot, "sample", screenshots)
}
