//! The file of a model that a host has made: a skeleton and takes, in a baked file's envelope.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    BakeOptions, BakedFile, Whole, Writer,
    file::{blame_file, seal},
    wire::record,
};
use crate::{
    Name, Result, Value,
    asset::{Clip, JointTracks, Layout, Playable, RootTrack, Skeleton, Table, Take},
    error::ensure,
    import::{Art, Cues, HOST_MODEL_MARK, ModelFile, path},
    math::FloatMode,
    name::{self, Texts},
    program::{Layer, Program, validate_clip},
};

struct BakedHostModel {
    skeleton: Arc<Skeleton>,
    clips: Vec<(Take, Cues)>,
}

record!(BakedHostModel {
    1 => skeleton,
    2 => clips = Vec::new(),
});

record!(Take {
    1 => name,
    2 => duration,
    3 => channels = Vec::new(),
    4 => properties = Vec::new(),
});

record!(Cues {
    1 => events = Vec::new(),
    2 => windows = Vec::new(),
    3 => direction,
    4 => repeat = 0,
    5 => root_motion_joint = None,
});

pub(crate) fn write_host_model(model: ModelFile) -> Result<Vec<u8>> {
    let clips = model.takes.into_iter().zip(model.cues).collect();
    let model = BakedHostModel { skeleton: Arc::new(model.skeleton), clips };
    // The names' text comes first, so a first pass finds them.
    let mut writer = Writer::in_memory();
    writer.names = Some(BTreeSet::new());
    writer.unshared(&model);
    // A table's keys and strings are names within its own.
    let text = |value| if let Value::String(text) = value { text } else { Name::NONE };
    let within = |name| Table(name).fields().flat_map(move |(key, value)| [key, text(value)]);
    let names = writer.names.into_iter().flatten().flat_map(|name| within(name).chain([name]));
    let texts = Texts::from_iter(names.filter_map(|name| Some((name, name.text()?))));
    let mut writer = Writer::for_file(BakeOptions::default());
    let index = writer.unshared(&(texts, model));
    seal(HOST_MODEL_MARK, vec![(String::new(), index)], writer)
}

pub(crate) fn read_host_model(bytes: &[u8]) -> Result<ModelFile> {
    let read = || {
        let (_, BakedHostModel { skeleton, clips }): (Texts, _) =
            BakedFile::open_marked(HOST_MODEL_MARK, bytes)?.read_first()?;
        for (take, cues) in &clips {
            let checked = take.validate(&skeleton).and_then(|()| unpacked(take, cues));
            checked.and_then(|clip| validate_clip(&clip)).map_err(|it| it.within(&take.name))?;
        }
        let (takes, cues) = clips.into_iter().unzip();
        Ok(ModelFile { skeleton: Skeleton::clone(&skeleton), takes, cues, ..ModelFile::default() })
    };
    read().map_err(blame_file)
}

/// A clip with all but its joints.
fn unpacked(take: &Take, cues: &Cues) -> Result<Clip> {
    let (name, properties) = (Name::intern(&take.name)?, take.properties.clone());
    let mut clip = Clip { name, duration: take.duration, properties, ..Clip::default() };
    cues.add_to(&mut clip);
    Ok(clip)
}

/// The controller of such a file alone: its clips, and a layer to play them on. It needs no compiler.
pub(crate) fn load_host_model(path: &str, bytes: &[u8]) -> Result<Whole> {
    let _mode = FloatMode::standard();
    name::keep_if_ok(|| {
        let mut model = read_host_model(bytes)?;
        let layout = Arc::new(Layout::new(model.skeleton.clone()));
        let (mut program, mut bytes) = (Program::default(), 0_usize);
        for (mut take, cues) in model.takes.drain(..).zip(model.cues.drain(..)) {
            let mut clip = unpacked(&take, &cues)?;
            if let Some(root) = cues.root_motion(&layout) {
                clip.root = Some(RootTrack::extract(&mut take, None, &layout, root)?.into());
                program.clip_defaults.root_motion = Some(root);
            }
            clip.joints = Some(JointTracks::compress(&take, &layout, JointTracks::DEFAULT_ERROR)?);
            clip.skeleton = Some(layout.skeleton().clone());
            bytes += clip.bytes();
            let most = crate::limits::DECODED_BYTES;
            ensure!(bytes <= most, LimitExceeded, "its clips take over {most} bytes");
            program.clips.push(Playable::new(clip)?);
        }
        program.name = Name::intern(path::stem(path))?;
        program.layers.push(Layer::direct(Name::intern(Layer::BASE)?));
        (program.layout, program.names) = (Some(layout), name::pending());
        program.validate().map_err(blame_file)?;
        Ok(Whole { program, art: Art { model: Some(Arc::new(model)), ..Art::default() } })
    })
}
