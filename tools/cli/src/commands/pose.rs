//! `kineo pose`

use kineo::{AnimatorRef, Name, PlayMode, PlayOptions, Seek, World, asset::Skeleton};
use serde::Serialize;

use crate::{
    model::{self, Model},
    output::{self, Failure, Object, Result},
};

/// Print a model's pose at one time of one clip, as JSON
///
/// The clip plays alone, holds its end and keeps its root motion in the pose.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo pose knight.glb --clip 2 --time 0.25
  kineo pose knight.glb --clip Walking_A")]
pub struct Pose {
    /// A glTF, GLB or FBX file
    model: String,
    /// The clip's index, as `kineo inspect` lists it, or its name
    #[arg(long)]
    clip: String,
    /// Seconds from the clip's start
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, allow_negative_numbers = true)]
    time: f64,
}

#[derive(Serialize)]
struct Report {
    nodes: Object<[f32; 16]>,
    weights: Object<Vec<f32>>,
}

impl Pose {
    pub fn run(self) -> Result {
        let Model { file, controller } = Model::load(&self.model)?;
        let clips = controller.clips();
        let clip = match self.clip.parse::<usize>() {
            Ok(index) => clips.get(index).map(|clip| clip.name).ok_or_else(|| {
                let (model, count) = (&self.model, clips.len());
                Failure::Message(format!("{model}: there is no clip {index}; the file has {count}"))
            })?,
            Err(_) => Name::intern(&self.clip)?,
        };
        let mut world = World::new();
        let id = world.create_animator(&controller)?;
        let mut animator = world.animator_mut(id)?;
        let mut options = PlayOptions::default();
        options.mode = PlayMode::Hold;
        animator.play_with(Name::NONE, clip, &options).map_err(|it| it.within(&self.model))?;
        animator.seek(Name::NONE, Seek::Time(self.time)).map_err(|it| it.within("--time"))?;
        let animator = animator.as_ref();
        let report = Report {
            nodes: model::nodes(&animator, &file.skeleton)?,
            weights: morph_weights(&animator, &file.skeleton)?,
        };
        output::print(|out| output::json_line(out, &report))
    }
}

/// The weights of each mesh's morph targets, by the name of the node that holds it.
fn morph_weights(animator: &AnimatorRef, skeleton: &Skeleton) -> Result<Object<Vec<f32>>> {
    let mut weights = vec![0.0; skeleton.morph_targets().len()];
    animator.pose().morph_weights(&mut weights)?;
    let mut by_joint = vec![Vec::new(); skeleton.joints().len()];
    for (target, weight) in skeleton.morph_targets().iter().zip(weights) {
        by_joint[target.joint].push(weight);
    }
    let named = skeleton.joints().iter().map(|joint| joint.name.to_string()).zip(by_joint);
    Ok(Object(named.filter(|(_, weights)| !weights.is_empty()).collect()))
}
