//! The addon's nodes beside Godot's own, with the engine's whole frame counted on both sides.

use anyhow::Result;

use super::{Row, best};
use crate::{
    package::godot as addon,
    support::{
        files,
        godot::{Project, clean},
        native::Library,
        shared,
    },
};

pub fn rows(_: &Library) -> Result<Vec<Row>> {
    let project = Project::new("godot-bench")?;
    addon::install(&addon::host_zip()?, &project.path(""))?;
    files::copy("benches/godot", project.path(""))?;
    clean(project.import()?)?;
    let fox = shared("the Foxes in Godot")?.map(|it| it.join("corpus/skeletal/khronos/Fox.glb"));
    let compare = |work: &str, count: &str, crowds: [&str; 2], peer, target| -> Result<Row> {
        let [kineo, theirs] = best(crowds.map(|crowd| {
            let mut godot = project.headless();
            godot
                .args(["--fixed-fps", "60", "--script", "nodes.gd", "--", crowd, count])
                .args(&fox);
            godot
        }))?;
        let (work, peer) = (work.into(), Some((peer, theirs)));
        Ok(Row { work, unit: "ns each", kineo, peer, target: Some(target) })
    };
    let (work, crowds) = ("Godot, 10,000 sprites", ["kineo_crowd", "animated_sprites"]);
    let mut rows = vec![compare(work, "10000", crowds, "AnimatedSprite2D", 10.0)?];
    if fox.is_some() {
        let (work, crowds) = ("Godot, 200 blended Foxes", ["kineo_animators", "animation_trees"]);
        rows.push(compare(work, "200", crowds, "AnimationTree", 2.0)?);
    }
    Ok(rows)
}
