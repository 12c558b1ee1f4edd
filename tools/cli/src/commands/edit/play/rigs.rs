//! A source's rig beside the first model's, each with its roles and one clip.
//!
//! They are loaded apart from the document, which does not compile while a role is missing.

use kineo::{
    Controller, Name, PlayMode, PlayOptions, Result, Seek, Space, World, asset::Role, math::Mat4,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// Poses a second, and the most of one clip.
const RATE: f64 = 30.0;
const MOST_POSES: f64 = 600.0;
/// Keeps the source's clips apart from the model's own.
const PREFIX: &str = "source:";

/// Parts of the document.
#[derive(Deserialize)]
pub struct Question {
    model: Map<String, Value>,
    humanoid: Value,
    source: Option<Map<String, Value>>,
    /// By its name in the source's file. By default the first.
    clip: Option<String>,
}

#[derive(Default, Serialize)]
pub struct Rigs {
    /// Every role, and whether a humanoid must have it.
    roles: Vec<Value>,
    model: Option<Rig>,
    source: Option<Rig>,
    clips: Vec<String>,
    clip: Option<String>,
    duration: f64,
    /// Why something could not be loaded or fitted.
    fault: Option<String>,
}

#[derive(Serialize)]
struct Rig {
    joints: Vec<Value>,
    rest: Vec<[f32; 3]>,
    /// At even steps from the clip's start to its end.
    poses: Vec<Vec<[f32; 3]>>,
}

impl Question {
    /// `load` compiles a document that lies where the open one does.
    pub fn answer(self, load: impl Fn(Value) -> Result<Controller>) -> Rigs {
        let role = |role: Role| json!({ "name": role.name(), "required": role.is_required() });
        let mut rigs = Rigs { roles: Role::all().map(role).collect(), ..Rigs::default() };
        rigs.fault = self.fill(&mut rigs, load).err().map(|error| error.to_string());
        rigs
    }

    fn fill(self, rigs: &mut Rigs, load: impl Fn(Value) -> Result<Controller>) -> Result<()> {
        let Self { model, humanoid, source, clip } = self;
        let with =
            |sources: Value| load(json!({ "format": 1, "source": sources, "humanoid": humanoid }));
        rigs.model = Rig::of(&with(json!([model]))?, None)?;
        let Some(mut source) = source else { return Ok(()) };
        source.remove("rename");
        source.insert("prefix".into(), PREFIX.into());

        let alone = load(json!({ "format": 1, "source": [source] }))?;
        rigs.clips = alone.map_clips(|clip| clip.name().to_string().split_off(PREFIX.len()));
        rigs.clip = clip.filter(|clip| rigs.clips.contains(clip)).or(rigs.clips.first().cloned());
        let clip = rigs.clip.as_ref().map(|clip| Name::new(&format!("{PREFIX}{clip}")));
        rigs.source = Rig::of(&alone, clip)?;
        rigs.duration = clip.map_or(Ok(0.0), |clip| alone.clip(clip).map(|it| it.duration()))?;
        rigs.model = Rig::of(&with(json!([model, source]))?, clip)?;
        Ok(())
    }
}

impl Rig {
    fn of(controller: &Controller, clip: Option<Name>) -> Result<Option<Self>> {
        let Some(skeleton) = controller.skeleton() else { return Ok(None) };
        let (roles, mut matrices) = (controller.known_roles()?, skeleton.rest_matrices());
        let joints = skeleton.joints().iter().enumerate().map(|(index, joint)| {
            let role = roles.roles().find(|&(_, own)| own == index).map(|(role, _)| role.name());
            json!({ "name": joint.name.to_string(), "parent": joint.parent, "role": role })
        });
        let places =
            |pose: &[Mat4]| Vec::from_iter(pose.iter().map(|it| it.translation().to_array()));
        let mut rig = Self { joints: joints.collect(), rest: places(&matrices), poses: Vec::new() };
        let Some(clip) = clip else { return Ok(Some(rig)) };

        let (mut world, mut options) = (World::new(), PlayOptions::default());
        options.mode = PlayMode::Hold;
        let id = world.create_animator(controller)?;
        let mut animator = world.animator_mut(id)?;
        animator.play_with(Name::NONE, clip, &options)?;
        let steps = (controller.clip(clip)?.duration() * RATE).ceil().clamp(1.0, MOST_POSES);
        for step in 0..=steps as u32 {
            animator.seek(Name::NONE, Seek::NormalizedTime(f64::from(step) / steps))?;
            animator.as_ref().pose().matrices(Space::Model, &mut matrices)?;
            rig.poses.push(places(&matrices));
        }
        Ok(Some(rig))
    }
}
