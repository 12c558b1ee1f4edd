//! The stage of a model: its meshes or its bones, on a floor, before a camera that follows it.

mod camera;
mod floor;
mod lines;
mod raster;
mod shapes;
mod texture;
mod trajectories;

use std::sync::Arc;

use kineo::{
    Space,
    import::ModelFile,
    math::{Mat4, Transform, Vec3},
};

use self::{
    camera::{Bounds, Camera},
    floor::Floor,
    raster::Triangle,
    texture::Texture,
};
use super::{canvas::Canvas, play::Moment};
use crate::output::{self, Result};

/// A model at one moment, with its root motion put back.
#[derive(Clone)]
pub struct Pose {
    joints: Vec<Mat4>,
    morph_weights: Vec<f32>,
    /// How far over the ground the root motion has gone, which `joints` leave out.
    travel: Vec3,
}

/// Where a character is drawn, once the camera has followed it over the ground by `travel`.
fn on_stage(place: Transform, travel: Vec3) -> Mat4 {
    let (translation, rotation) = (place.translation - travel, place.rotation);
    Transform { translation, rotation, ..Transform::IDENTITY }.to_matrix()
}

impl Pose {
    pub fn of(moment: &Moment<'_>, model: &ModelFile) -> Result<Self> {
        let mut joints = vec![Mat4::IDENTITY; model.skeleton.joints().len()];
        let mut morph_weights = vec![0.0; model.skeleton.morph_targets().len()];
        moment.animator.pose().matrices(Space::Model, &mut joints)?;
        moment.animator.pose().morph_weights(&mut morph_weights)?;
        let place = moment.animator.transform();
        let travel = level(place.translation);
        let root = on_stage(place, travel);
        joints.iter_mut().for_each(|joint| *joint = root * *joint);
        Ok(Self { joints, morph_weights, travel })
    }

    /// Holds a joint over the origin, as if its travel were root motion too.
    fn following(mut self, carrier: Option<usize>) -> Self {
        let travel = carrier.map_or(Vec3::ZERO, |joint| level(self.joints[joint].translation()));
        let back = Transform { translation: -travel, ..Transform::IDENTITY }.to_matrix();
        self.joints.iter_mut().for_each(|joint| *joint = back * *joint);
        Self { travel: self.travel + travel, ..self }
    }
}

fn level(point: Vec3) -> Vec3 {
    Vec3 { y: 0.0, ..point }
}

/// What a pose is drawn as.
struct Figure {
    model: Arc<ModelFile>,
    textures: Vec<Option<Texture>>,
    /// The size of the skeleton, if it is drawn in place of the meshes.
    bones: Option<f32>,
}

impl Figure {
    fn triangles(&self, pose: &Pose) -> Vec<Triangle<'_>> {
        match self.bones {
            Some(size) => shapes::bones(&self.model.skeleton, pose, size),
            None => shapes::meshes(&self.model, &self.textures, pose),
        }
    }

    /// Enough of its corners to frame it by.
    fn outline(&self, pose: &Pose) -> Vec<Vec3> {
        const MOST_TRIANGLES: usize = 2000;

        let triangles = self.triangles(pose);
        let some = triangles.iter().step_by(triangles.len() / MOST_TRIANGLES + 1);
        some.flat_map(|triangle| triangle.corners.map(|corner| corner.position)).collect()
    }
}

pub struct Stage {
    figure: Figure,
    /// The joint that the camera follows, in clips that carry the character away.
    carrier: Option<usize>,
    camera: Camera,
    floor: Floor,
}

impl Stage {
    /// Frames the `poses`, of which there must be one, in a picture of that size.
    pub fn new(
        model: Arc<ModelFile>,
        poses: Vec<Pose>,
        size: [i32; 2],
        yaw: f32,
        bones: bool,
    ) -> Self {
        let bones = bones || model.meshes.iter().all(|mesh| mesh.geometry.indices.is_empty());
        let decode = |(index, image)| {
            let left_out = |cause: &String| {
                output::message("warning", &format!("image {index} is left out: {cause}"))
            };
            Texture::decode(image).inspect_err(left_out).ok()
        };
        let textures = model.images.iter().enumerate().filter(|_| !bones).map(decode).collect();
        let bones = bones.then(|| Bounds::of(poses[0].joints.iter().map(Mat4::translation)).size());
        let figure = Figure { model, textures, bones };

        let first = Bounds::of(figure.outline(&poses[0]));
        let carrier = find_carrier(&figure.model, &poses, first.size());
        let outlines = poses.into_iter().map(|pose| figure.outline(&pose.following(carrier)));
        let points: Vec<_> = outlines.flatten().collect();
        let all = Bounds::of(points.iter().copied());
        // A character stands on 0, even if a sword or a fall goes through the floor.
        let stands = first.low.y.abs() < first.size() * 0.15;
        let center = Vec3 { y: if stands { 0.0 } else { all.low.y }, ..all.center() };
        let camera = Camera::framing(&points, yaw, size.map(|pixels| pixels as f32));
        Self { figure, carrier, camera, floor: Floor { center, size: all.size() } }
    }

    pub fn draw(
        &self,
        moment: &Moment<'_>,
        [plain, lines]: [bool; 2],
        canvas: &mut Canvas,
    ) -> Result {
        let pose = Pose::of(moment, &self.figure.model)?.following(self.carrier);
        let triangles = self.figure.triangles(&pose);
        self.floor.draw_grid(pose.travel, &self.camera, canvas);
        self.floor.draw_shadow(&triangles, &self.camera, canvas);
        if !plain {
            trajectories::draw(moment, self.floor.center.y, &self.camera, canvas)?;
        }
        raster::draw(&triangles, &self.camera, canvas);
        if lines {
            lines::draw(moment, pose.travel, &self.camera, canvas);
        }
        Ok(())
    }
}

/// The first joint that holds most of a skinned character and travels far over the ground.
fn find_carrier(model: &ModelFile, poses: &[Pose], size: f32) -> Option<usize> {
    let joints = model.skeleton.joints();
    let mut held = vec![1; joints.len()];
    for (index, joint) in joints.iter().enumerate().rev() {
        joint.parent.inspect(|&parent| held[parent] += held[index]);
    }
    let travels = |joint: usize| {
        let Bounds { low, high } =
            Bounds::of(poses.iter().map(|pose| pose.joints[joint].translation()));
        level(high - low).length() > size * 0.6
    };
    (0..joints.len())
        .find(|&joint| held[joint] >= 5 && held[joint] * 2 > joints.len() && travels(joint))
}
