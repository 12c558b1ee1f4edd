//! What retargeting adds to a load, beside loading the same clips on their own rig.

use anyhow::Result;

use super::{Row, best, program};
use crate::support::{command, native::Library, shared};

const KNIGHT: &str = "'kaykit/Knight.glb'";
const CLIPS: &str = "'quaternius/AnimationLibrary_Godot_Standard.gltf'";

pub fn rows(library: &Library) -> Result<Vec<Row>> {
    let Some(shared) = shared("retargeting")? else { return Ok(Vec::new()) };
    let program = program("retarget", library)?;
    let both = format!("[{KNIGHT}, {{ file = {CLIPS}, prefix = 'q_', retarget = true }}]");
    let [both, knight, clips] = best([&both, KNIGHT, CLIPS].map(|sources| {
        let mut run = command(&program);
        run.arg(shared.join("corpus/skeletal")).arg(sources);
        run
    }))?;
    let work = "Load 46 clips, retargeted to the Knight".into();
    Ok(vec![Row {
        work,
        unit: "ms",
        kineo: both - knight,
        peer: Some(("on their own rig", clips)),
    }])
}
