//! What `kineo inspect` says of a model.

use std::io::Write;

use kineo::import::{DiskFiles, ModelFile};
use serde::Serialize;

use crate::output::{self, Result, counted, table};

#[derive(Serialize)]
struct Report {
    joints: Vec<JointReport>,
    clips: Vec<ClipReport>,
}

#[derive(Serialize)]
struct JointReport {
    name: String,
    /// The parent's index, or -1 for a root.
    parent: isize,
}

#[derive(Serialize)]
struct ClipReport {
    index: usize,
    name: String,
    duration: f64,
}

pub fn inspect(path: &str, json: bool) -> Result {
    let file = ModelFile::load(path, &DiskFiles::default())?;
    output::warn(&file.warnings);
    let joints = file.skeleton.joints().iter().map(|joint| JointReport {
        name: joint.name.to_string(),
        parent: joint.parent.map_or(-1, |parent| parent as isize),
    });
    let clips = file.takes.iter().enumerate().map(|(index, take)| ClipReport {
        index,
        name: take.name.clone(),
        duration: take.duration as f64 / 705_600_000.0,
    });
    let report = Report { joints: joints.collect(), clips: clips.collect() };
    output::print(|out| if json { output::json_line(out, &report) } else { show(out, &report) })
}

fn show(out: &mut dyn Write, Report { joints, clips }: &Report) -> Result {
    writeln!(out, "{}, {}", counted(joints.len(), "joint"), counted(clips.len(), "clip"))?;
    let clips = clips
        .iter()
        .map(|clip| [clip.index.to_string(), clip.name.clone(), format!("{:.3}", clip.duration)]);
    table(out, ["index", "clip", "seconds"], clips)?;
    let rows = joints.iter().map(|joint| {
        let parent = usize::try_from(joint.parent).map(|parent| joints[parent].name.clone());
        [joint.name.clone(), parent.unwrap_or_default()]
    });
    table(out, ["joint", "parent"], rows)
}
