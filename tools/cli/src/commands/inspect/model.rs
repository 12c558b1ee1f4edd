//! What `kineo inspect` says of a model.

use std::io::Write;

use serde::Serialize;

use crate::{
    model::Model,
    output::{self, Result, counted, table},
};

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
    bytes: usize,
}

pub fn inspect(path: &str, json: bool) -> Result {
    let Model { file, controller } = Model::load(path)?;
    let joints = file.skeleton.joints().iter().map(|joint| JointReport {
        name: joint.name.to_string(),
        parent: joint.parent.map_or(-1, |parent| parent as isize),
    });
    let clips = file.takes.iter().zip(controller.clips()).enumerate();
    let clips = clips.map(|(index, (take, clip))| ClipReport {
        index,
        name: take.name.clone(),
        duration: clip.duration,
        bytes: clip.bytes,
    });
    let report = Report { joints: joints.collect(), clips: clips.collect() };
    output::print(|out| if json { output::json_line(out, &report) } else { show(out, &report) })
}

fn show(out: &mut dyn Write, Report { joints, clips }: &Report) -> Result {
    writeln!(out, "{}, {}", counted(joints.len(), "joint"), counted(clips.len(), "clip"))?;
    let clips = clips.iter().map(|ClipReport { index, name, duration, bytes }| {
        [index.to_string(), name.clone(), format!("{duration:.3}"), bytes.to_string()]
    });
    table(out, ["index", "clip", "seconds", "bytes"], clips)?;
    let rows = joints.iter().map(|joint| {
        let parent = usize::try_from(joint.parent).map(|parent| joints[parent].name.clone());
        [joint.name.clone(), parent.unwrap_or_default()]
    });
    table(out, ["joint", "parent"], rows)
}
