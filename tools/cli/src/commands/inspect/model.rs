//! What `kineo inspect` says of a model.

use std::io::Write;

use serde::Serialize;

use crate::{
    model::Model,
    output::{self, Object, Result, counted, table},
};

#[derive(Serialize)]
struct Report {
    joints: Vec<JointReport>,
    clips: Vec<ClipReport>,
    sockets: Vec<JointReport>,
    /// Each role's joint, unless the rig is no humanoid.
    humanoid: Option<Object<String>>,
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
    let sockets = file.skeleton.sockets().iter().map(|socket| JointReport {
        name: socket.name.to_string(),
        parent: socket.joint.map_or(-1, |joint| joint as isize),
    });
    let humanoid = file.humanoid().ok().map(|humanoid| {
        let name = |joint: usize| file.skeleton.joints()[joint].name.to_string();
        Object(
            humanoid.roles().map(|(role, joint)| (role.name().to_owned(), name(joint))).collect(),
        )
    });
    let (joints, clips, sockets) = (joints.collect(), clips.collect(), sockets.collect());
    let report = Report { joints, clips, sockets, humanoid };
    output::print(|out| if json { output::json_line(out, &report) } else { show(out, &report) })
}

fn show(out: &mut dyn Write, Report { joints, clips, sockets, humanoid }: &Report) -> Result {
    writeln!(out, "{}, {}", counted(joints.len(), "joint"), counted(clips.len(), "clip"))?;
    let clips = clips.iter().map(|ClipReport { index, name, duration, bytes }| {
        [index.to_string(), name.clone(), format!("{duration:.3}"), bytes.to_string()]
    });
    table(out, ["index", "clip", "seconds", "bytes"], clips)?;
    let row = |joint: &JointReport| {
        let parent = usize::try_from(joint.parent).map(|parent| joints[parent].name.clone());
        [joint.name.clone(), parent.unwrap_or_default()]
    };
    table(out, ["joint", "parent"], joints.iter().map(row))?;
    if let Some(Object(roles)) = humanoid {
        table(out, ["role", "joint"], roles.iter().cloned().map(Into::into))?;
    }
    if sockets.is_empty() {
        Ok(())
    } else {
        table(out, ["socket", "parent"], sockets.iter().map(row))
    }
}
