//! Humanoid roles, retargeting, mirroring, and the formats that bring rigs and captures.
//!
//! It reads `corpus/{humanoids,mocap,skeletal,springs}` and `bench/humanoid` of the shared data.

mod bvh;
mod conventions;
mod corpus;
mod documents;
mod fitting;
mod measure;
mod mirroring;
mod pairs;
mod puppet;
mod roles;
mod running;
mod vrm;

use kineo::{
    AnimatorId, Controller, Name, PlayMode, PlayOptions, Seek, Space, World,
    import::MemoryFiles,
    math::{Mat4, Vec3},
};

fn try_load(document: &str, files: &MemoryFiles) -> kineo::Result<Controller> {
    Controller::load_from(
        "it.toml",
        &files.clone().with("it.toml", format!("format = 1\n{document}")),
    )
}

#[track_caller]
fn load(document: &str, files: &MemoryFiles) -> Controller {
    try_load(document, files).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_refused(document: &str, files: &MemoryFiles, cause: &str) {
    let error = try_load(document, files).unwrap_err();
    assert!(error.message().contains(cause), "{error}");
}

/// One animator, which shows any moment of a clip.
struct Actor {
    controller: Controller,
    world: World,
    id: AnimatorId,
}

impl Actor {
    fn new(controller: Controller) -> Self {
        let mut world = World::new();
        let id = world.create_animator(&controller).unwrap();
        Self { controller, world, id }
    }

    fn duration(&self, clip: &str) -> f64 {
        self.world.animator(self.id).unwrap().clip(clip).unwrap().duration()
    }

    fn hold(&mut self, clip: &str) {
        let mut options = PlayOptions::default();
        options.mode = PlayMode::Hold;
        self.world.animator_mut(self.id).unwrap().play_with(Name::NONE, clip, &options).unwrap();
    }

    fn pose(&mut self, clip: &str, seconds: f64) -> Vec<Mat4> {
        self.hold(clip);
        let mut animator = self.world.animator_mut(self.id).unwrap();
        animator.seek(Name::NONE, Seek::Time(seconds)).unwrap();
        let animator = animator.as_ref();
        let mut matrices = vec![Mat4::IDENTITY; animator.pose().count(Space::Model).unwrap()];
        animator.pose().matrices(Space::Model, &mut matrices).unwrap();
        matrices
    }

    fn matrix(&mut self, clip: &str, seconds: f64, joint: &str) -> Mat4 {
        self.pose(clip, seconds)[self.controller.find_joint(joint).unwrap()]
    }

    fn place(&mut self, clip: &str, seconds: f64, joint: &str) -> Vec3 {
        self.matrix(clip, seconds, joint).translation()
    }

    /// The root motion of all of a clip.
    fn travel(&mut self, clip: &str) -> kineo::asset::RootMotion {
        self.pose(clip, 0.0);
        self.world.update(self.duration(clip)).unwrap();
        self.world.animator(self.id).unwrap().root_motion()
    }
}

fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}

/// The furthest that a joint, or a point 0.1 m along one of its axes, is from where it is in another pose.
fn gap(a: &[Mat4], b: &[Mat4]) -> f32 {
    let points = |it: &Mat4| {
        let [x, y, z, place] = it.columns();
        [x, y, z].map(|axis| place + axis.normalized().unwrap() * 0.1)
    };
    let pairs = a.iter().flat_map(points).zip(b.iter().flat_map(points));
    pairs.map(|(a, b)| (a - b).length()).fold(0.0, f32::max)
}

#[track_caller]
fn assert_near(found: Vec3, wanted: Vec3, most: f32) {
    assert!((found - wanted).length() <= most, "{found:?} is not {wanted:?}");
}
