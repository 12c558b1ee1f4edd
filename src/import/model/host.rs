//! Models that a host makes from its own skeletons and clips.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    ModelFile,
    scene::{Node, Scene},
};
use crate::{
    Flicks, Name, Result,
    asset::{Clip, ClipEvent, Direction, Extent, HostNode, Layout, Moment, RootAxes, Take, Window},
    error::ensure,
    limits,
    math::{Axes, FloatMode},
};

/// One of the morph weights of an engine's own model.
#[derive(Clone, Copy, Debug)]
pub struct HostMorph<'a> {
    /// Its name.
    pub name: &'a str,
    /// The index of the joint that holds its mesh.
    pub joint: usize,
    /// Its weight where no clip animates it.
    pub rest: f32,
}

/// An engine's own skeleton and clips, from which to [write](HostModel::write) a model file.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct HostModel<'a> {
    /// The joints, in any order, each with a name of its own.
    pub joints: &'a [HostNode<'a>],
    /// The morph targets.
    pub morph_targets: &'a [HostMorph<'a>],
    /// Clips with joint, morph and property tracks, events and windows, each with a name of its own.
    pub clips: &'a [Clip],
    /// The joint whose motion over the ground, with its turning, is root motion unless a document
    /// says otherwise.
    pub root_motion_joint: Option<&'a str>,
    /// The axes that the rests and the keys are in.
    pub axes: Axes,
}

/// What a host's clip has that a take lacks.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cues {
    pub events: Vec<ClipEvent>,
    pub windows: Vec<Window>,
    pub direction: Direction,
    pub repeat: u32,
    pub root_motion_joint: Option<Name>,
}

impl Cues {
    /// The joint that gives up its motion over the ground, if the skeleton has it.
    pub fn root_motion(&self, layout: &Layout) -> Option<(usize, RootAxes)> {
        let joint = layout.skeleton().find_joint(&self.root_motion_joint?.text()?)?;
        Some((joint, RootAxes { x: true, y: false, z: true, yaw: true }))
    }

    pub fn add_to(&self, clip: &mut Clip) {
        (clip.events, clip.windows) = (self.events.clone(), self.windows.clone());
        // The host chose its length, so a wait before its first key is meant.
        (clip.direction, clip.repeat, clip.start) = (self.direction, self.repeat, 0);
    }

    /// Those between two times, counted from the first.
    pub fn between(&self, from: Flicks, to: Flicks) -> Self {
        let event = |event: &ClipEvent| match event.at {
            Moment::Time(at) if (from..=to).contains(&at) => {
                Some(ClipEvent { at: Moment::Time(at - from), ..*event })
            }
            _ => None,
        };
        let window = |window: &Window| match window.over {
            Extent::Times(start, end) if start.max(from) < end.min(to) => {
                let over = Extent::Times(start.max(from) - from, end.min(to) - from);
                Some(Window { over, ..*window })
            }
            _ => None,
        };
        let events = self.events.iter().filter_map(event).collect();
        Self { events, windows: self.windows.iter().filter_map(window).collect(), ..*self }
    }
}

impl HostModel<'_> {
    /// The bytes of a model file. Give them to a load as a file of any name, which a document can
    /// then name as a source. The runtime alone loads it too, as a controller with clips and no states.
    pub fn write(&self) -> Result<Vec<u8>> {
        let (_mode, back) = (FloatMode::standard(), self.axes.inverse());
        let mut model = self.scene(&back)?.into_model()?;
        let layout = Layout::new(model.skeleton.clone());
        let root =
            self.root_motion_joint.map(|name| layout.find_joint_by_text(name)).transpose()?;
        let root_motion_joint = root.map(|joint| model.skeleton.joints()[joint].name);
        let (mut names, mut animated) = (BTreeSet::new(), vec![false; self.joints.len()]);
        for clip in self.clips {
            let Clip { name, duration, direction, repeat, .. } = *clip;
            ensure!(names.insert(name), InvalidArgument, "two clips are called `{name}`");
            let is_own = clip.frames.is_empty() && (clip.joints.is_none() || clip.has_keys());
            ensure!(is_own, InvalidArgument, "clip `{name}` has sprites' frames, or was imported");
            let channels = clip.channels(&layout, clip.axes.or(self.axes.if_other()));
            let channels = channels.map_err(|error| error.within(format_args!("clip `{name}`")))?;
            channels.iter().filter_map(|it| it.target.joint()).for_each(|it| animated[it] = true);
            let (events, windows) = (clip.events.clone(), clip.windows.clone());
            model.cues.push(Cues { events, windows, direction, repeat, root_motion_joint });
            let (name, properties) = (name.to_string(), clip.properties.clone());
            let take = Take { name, duration, channels, properties };
            take.validate(&model.skeleton).map_err(|error| error.within(&take.name))?;
            model.takes.push(take);
        }
        model.skeleton.measure(&[], &animated);
        crate::bake::write_host_model(model)
    }

    fn scene(&self, back: &Axes) -> Result<Scene> {
        let (count, most) = (self.joints.len(), limits::JOINTS);
        ensure!(count <= most, LimitExceeded, "there are {count} joints; the limit is {most}");
        ensure!(count > 0, InvalidArgument, "a model needs a joint");
        let (mut scene, mut names) = (Scene::default(), BTreeSet::new());
        for &HostNode { name, parent, rest } in self.joints {
            let is_own = !name.is_empty() && names.insert(name);
            ensure!(is_own, InvalidArgument, "joint `{name}` needs a name of its own");
            let is_known = parent.is_none_or(|parent| parent < count);
            ensure!(
                is_known,
                InvalidArgument,
                "the parent of joint `{name}` is not among the {count}"
            );
            let (name, rest) = (name.to_owned(), back.transform(rest));
            scene.nodes.push(Node { name, parent, rest, is_bone: true, ..Node::default() });
        }
        let mut morphs = self.morph_targets.to_vec();
        morphs.sort_by_key(|morph| morph.joint);
        for HostMorph { name, joint, rest } in morphs {
            let is_known = joint < count;
            ensure!(is_known, InvalidArgument, "the joint of `{name}` is not among the {count}");
            scene.add_morph_target(joint, name, rest)?;
        }
        Ok(scene)
    }
}

impl ModelFile {
    /// A copy whose skeleton, skins and meshes are in a host's axes, to go with the poses of a
    /// [world that has them](crate::WorldOptions::axes).
    pub fn in_axes(&self, axes: Axes) -> Result<Self> {
        let _mode = FloatMode::standard();
        let (mut meshes, mut converted) = (self.meshes.clone(), BTreeMap::new());
        for mesh in &mut meshes {
            let copy = converted.entry(Arc::as_ptr(&mesh.geometry));
            mesh.geometry = copy.or_insert_with(|| Arc::new(mesh.geometry.in_axes(&axes))).clone();
        }
        let skins = self.skins.iter().map(|skin| skin.in_axes(&axes)).collect();
        let skeleton = self.skeleton.in_axes(&axes)?;
        let (images, warnings) = (self.images.clone(), self.warnings.clone());
        Ok(Self { skeleton, skins, meshes, images, warnings, ..Self::default() })
    }
}
