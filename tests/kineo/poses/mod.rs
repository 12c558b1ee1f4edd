//! Poses, from a document through a world to the host's buffers.

mod axes;
mod blending;
mod compression;
mod fades;
mod far;
mod feet;
mod first_keys;
mod half_turns;
mod host_models;
mod ik;
mod look_at;
mod other_files;
mod output;
mod reference;
mod rig;
mod root_motion;
mod root_speed;
mod sockets;
mod weights;

use std::{fs, path::Path};

use kineo::{
    AnimatorId, AnimatorMut, AnimatorRef, Controller, Name, Result, Space, World, WorldOptions,
    import::MemoryFiles,
    math::{Mat4, Quat, Transform, Vec3},
};
use serde_json::json;

use crate::gltf_fixture::Gltf;

/// One animator in a world that keeps its last two updates.
struct Stage {
    world: World,
    id: AnimatorId,
    controller: Controller,
}

impl Stage {
    fn new(controller: Controller) -> Self {
        let mut options = WorldOptions::default();
        options.interpolation = true;
        let mut world = World::with_options(&options);
        Self { id: world.create_animator(&controller).unwrap(), world, controller }
    }

    fn mannequin(document: &str) -> Self {
        Self::new(load(mannequin_files(), "model.glb", document).unwrap())
    }

    fn built(gltf: &Gltf, document: &str) -> Self {
        Self::new(load(gltf.files(), "model.gltf", document).unwrap())
    }

    /// Plays a document of `reports/art` in the shared data.
    fn reported(document: &str) -> Option<Self> {
        let path = crate::support::shared("reports/art")?.join(document);
        Some(Self::new(Controller::load(path.to_str().unwrap()).unwrap()))
    }

    fn get(&self) -> AnimatorRef<'_> {
        self.world.animator(self.id).unwrap()
    }

    fn set(&mut self) -> AnimatorMut<'_> {
        self.world.animator_mut(self.id).unwrap()
    }

    fn step(&mut self, seconds: f64) -> &mut Self {
        self.world.update(seconds).unwrap();
        self.world.validate().unwrap();
        self
    }

    fn matrices(&self, space: Space) -> Vec<Mat4> {
        let pose = self.get().pose();
        let mut matrices = vec![Mat4::IDENTITY; pose.count(space).unwrap()];
        pose.matrices(space, &mut matrices).unwrap();
        matrices
    }

    fn locals(&self) -> Vec<Transform> {
        let pose = self.get().pose();
        let mut locals = vec![Transform::IDENTITY; pose.count(Space::Local).unwrap()];
        pose.transforms(&mut locals).unwrap();
        locals
    }

    fn index(&self, joint: &str) -> usize {
        self.controller.joint_map([joint])[0] as usize
    }

    fn local(&self, joint: &str) -> Transform {
        self.locals()[self.index(joint)]
    }

    fn model(&self, joint: &str) -> Mat4 {
        self.matrices(Space::Model)[self.index(joint)]
    }

    fn place(&self, joint: &str) -> Vec3 {
        self.model(joint).translation()
    }

    fn joint_names(&self) -> Vec<Name> {
        self.controller.skeleton().unwrap().joints().iter().map(|joint| joint.name).collect()
    }
}

fn load(files: MemoryFiles, source: &str, document: &str) -> Result<Controller> {
    let document = format!("format = 1\nsource = '{source}'\n{document}");
    Controller::load_from("poses.toml", &files.with("poses.toml", document))
}

fn model_files(path: &Path) -> MemoryFiles {
    MemoryFiles::default().with("model.glb", fs::read(path).unwrap())
}

fn mannequin_files() -> MemoryFiles {
    model_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/assets/mannequin.glb"))
}

/// Builders for clips on the fixture's nodes.
impl Gltf {
    /// Starts the clip that later channels go into.
    fn clip(&mut self, name: &str) -> &mut Self {
        let animations = self.json["animations"].as_array_mut().unwrap();
        animations.retain(|animation| animation["channels"] != json!([]));
        animations.insert(0, json!({"name": name, "channels": [], "samplers": []}));
        self
    }

    /// Moves a node in straight lines through evenly spaced places, over one second.
    fn moves(&mut self, node: usize, places: &[[f32; 3]]) -> &mut Self {
        let target = json!({"node": node, "path": "translation"});
        self.animate(target, "LINEAR", &even_times(places.len()), 3, places.as_flattened());
        self
    }

    /// Turns a node about y through evenly spaced angles in degrees, over one second.
    fn turns(&mut self, node: usize, degrees: &[f32]) -> &mut Self {
        let keys: Vec<f32> = degrees.iter().flat_map(|&angle| yaw(angle).to_array()).collect();
        let target = json!({"node": node, "path": "rotation"});
        self.animate(target, "LINEAR", &even_times(degrees.len()), 4, &keys);
        self
    }
}

fn even_times(count: usize) -> Vec<f32> {
    (0..count).map(|key| key as f32 / (count - 1) as f32).collect()
}

fn yaw(degrees: f32) -> Quat {
    Quat::from_axis_angle(Vec3::Y, degrees.to_radians())
}

fn degrees_between(a: Quat, b: Quat) -> f32 {
    let Quat { x, y, z, w } = a.inverse() * b;
    2.0 * Vec3::new(x, y, z).length().atan2(w.abs()).to_degrees()
}

/// The furthest that any axis or origin is from its counterpart.
fn gap(a: &[Mat4], b: &[Mat4]) -> f32 {
    assert_eq!(a.len(), b.len());
    let columns = a.iter().flat_map(Mat4::columns).zip(b.iter().flat_map(Mat4::columns));
    columns.map(|(a, b)| (a - b).length()).max_by(f32::total_cmp).map_or(0.0, f32::abs)
}

#[track_caller]
fn assert_near(found: Vec3, wanted: [f32; 3], tolerance: f32) {
    assert!((found - wanted.into()).length() <= tolerance, "{found:?} is not {wanted:?}");
}

#[track_caller]
fn assert_yaw(found: Quat, degrees: f32) {
    assert!(degrees_between(found, yaw(degrees)) < 0.05, "{found:?} is not a yaw of {degrees}");
}

/// Repeatable numbers from -1 to 1.
struct Dice(u32);

impl Dice {
    fn number(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        (self.0 >> 8) as f32 / (1 << 23) as f32 - 1.0
    }

    fn point(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }
}
