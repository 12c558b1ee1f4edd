//! What a model's joints and keys say of how it gets about.

use kineo::{
    asset::Target,
    import::ModelFile,
    math::{Mat4, Vec3},
};

use super::names::words;

/// How a clip carries the character over the ground.
pub struct Stride {
    pub joint: String,
    /// Metres a second.
    pub speed: f32,
}

/// Finds the joint that ends a clip well away from where it began, if there is one.
pub fn stride(model: &ModelFile, clip: &str, seconds: f64) -> Option<Stride> {
    let take = model.takes.iter().find(|take| take.name == clip)?;
    let (joints, rest) = (model.skeleton.joints(), model.skeleton.rest_matrices());
    let size = rest.iter().map(|matrix| matrix.translation().length()).fold(0.0, f32::max);
    let travels = take.channels.iter().filter_map(|channel| {
        let Target::Translation(joint) = channel.target else { return None };
        let [start, end] = [0, take.duration].map(|time| {
            let [x, y, z, _] = channel.keys.sample(time, false);
            Vec3::new(x, y, z)
        });
        let parent = joints[joint].parent.map_or(Mat4::IDENTITY, |parent| rest[parent]);
        let travel = parent.transform_vector(end - start);
        Some((joint, travel.x.hypot(travel.z)))
    });
    let far = travels.filter(|&(_, distance)| distance > size * 0.2);
    let (joint, distance) = far.min_by_key(|&(joint, _)| joint)?;
    let speed = distance / seconds as f32;
    speed.is_normal().then(|| Stride { joint: joints[joint].name.to_string(), speed })
}

/// The joints that are plainly a left and a right foot, if there are just those two.
pub fn feet(model: &ModelFile) -> Option<[String; 2]> {
    let is_foot = |name: &String| {
        let words = words(name);
        let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
        has(&["foot"])
            && has(&["left", "right", "l", "r"])
            && !has(&["ik", "control", "end", "roll"])
    };
    let names = model.skeleton.joints().iter().map(|joint| joint.name.to_string());
    names.filter(is_foot).collect::<Vec<_>>().try_into().ok()
}
