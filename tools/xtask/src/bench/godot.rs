//! Kineo beside Godot's own nodes and importer. A node's figure counts the engine's whole frame.

use std::process::Command;

use anyhow::Result;

use super::{Row, best, program};
use crate::{
    package::godot as addon,
    support::{
        command, files,
        godot::{Project, clean},
        native::Library,
        shared,
    },
};

pub fn rows(library: &Library) -> Result<Vec<Row>> {
    let project = Project::new("godot-bench")?;
    addon::install(&addon::host_zip()?, &project.path(""))?;
    files::copy("benches/godot", project.path(""))?;
    clean(project.import()?)?;
    let script = |script: &str, arguments: &[&str]| {
        let mut godot = project.headless();
        godot.args(["--fixed-fps", "60", "--script", script, "--"]).args(arguments);
        godot
    };
    let compare = |work: &str, unit, runs: [Command; 2], peer| -> Result<Row> {
        let [kineo, theirs] = best(runs)?;
        Ok(Row { work: work.into(), unit, kineo, peer: Some((peer, theirs)) })
    };
    let (work, peer) = ("10,000 sprites in a `KineoCrowd2D`", "AnimatedSprite2D");
    let runs = ["kineo_crowd", "animated_sprites"].map(|it| script("nodes.gd", &[it, "10000"]));
    let mut rows = vec![compare(work, "ns a sprite", runs, peer)?];

    let Some(shared) = shared("the models and the platformer")? else { return Ok(rows) };
    let from_c = |name: &str, arguments: [&str; 2]| -> Result<Command> {
        let mut run = command(program(name, library)?);
        run.args(arguments).arg(&shared);
        Ok(run)
    };
    let model = |path: &str| shared.join("corpus/skeletal").join(path).display().to_string();

    let works = [
        ("100,000 platformer sprites, all pulled", "platformer"),
        ("The same as instances", "platformer-instances"),
        ("100,000 sprites as a game has them", "game"),
        ("The same as instances", "game-instances"),
        ("And with a tenth given new depths", "game-moving"),
    ];
    let [a, b, c, d, e] = works.map(|(_, name)| from_c("sprites", [name, "100000"]));
    let [nodes, ours @ ..] =
        best([script("nodes.gd", &["animated_sprites", "100000"]), a?, b?, c?, d?, e?])?;
    let row = |((work, _), kineo): ((&str, _), _)| Row {
        work: work.into(),
        unit: "ns a sprite",
        kineo,
        peer: Some((peer, nodes)),
    };
    rows.extend(works.into_iter().zip(ours).map(row));

    let fox = model("khronos/Fox.glb");
    for (work, ours, count) in [
        ("200 blended Foxes under `KineoAnimator`", "kineo_animators", "200"),
        ("The same in a `KineoWorld`", "kineo_world", "200"),
        ("1,000 blended Foxes in a `KineoCrowd3D`", "kineo_crowd_3d", "1000"),
    ] {
        let runs = [ours, "animation_trees"].map(|it| script("nodes.gd", &[it, count, &fox]));
        rows.push(compare(work, "ns a character", runs, "AnimationTree")?);
    }

    let humanoid = shared.join("bench/humanoid/humanoid.glb").display().to_string();
    let runs = [from_c("crowd", ["springs", "200"])?, script("springs.gd", &["200", &humanoid])];
    rows.push(compare("A spring joint", "ns", runs, "SpringBoneSimulator3D")?);

    let runs = [from_c("crowd", ["load", "2"])?, script("load.gd", &[&model("kaykit/Knight.glb")])];
    rows.push(compare("Loading `Knight.glb`", "ms", runs, "GLTFDocument")?);
    Ok(rows)
}
