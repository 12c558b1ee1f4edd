//! The pose in which a model's skin was bound. Some files keep it nowhere else: their nodes rest in
//! whatever frame was showing when they were saved.

use crate::{
    asset::{Skeleton, Skin},
    math::{Mat4, Transform, Vec3},
};

/// The cosine of half the least angle, about 2 degrees, at which a joint is posed otherwise.
const SAME: f32 = 0.9998;
const Z_UP: Mat4 = Mat4::from_columns([Vec3::X, Vec3::new(0.0, 0.0, -1.0), Vec3::Y, Vec3::ZERO]);

/// Each joint's transform from its parent. It is empty where that is how they rest, and where the
/// inverse bind matrices are of no pose of these bones. `meshes` are the skinned meshes' nodes.
pub(super) fn find(skeleton: &Skeleton, skins: &[Skin], meshes: &[Mat4]) -> Vec<Transform> {
    let largest = skins.iter().rev().max_by_key(|skin| skin.joints.len());
    largest.and_then(|skin| of_skin(skeleton, skin, meshes)).unwrap_or_default()
}

fn of_skin(skeleton: &Skeleton, skin: &Skin, meshes: &[Mat4]) -> Option<Vec<Transform>> {
    let (joints, rests) = (skeleton.joints(), skeleton.rest_matrices());
    let mut binds = vec![None; joints.len()];
    for (&joint, inverse) in skin.joints.iter().zip(&skin.inverse_binds) {
        binds[joint] = inverse.inverse();
    }
    // The matrices are in the mesh's space, which exporters choose freely.
    let bound = || binds.iter().enumerate().filter_map(|(joint, bind)| Some((joint, (*bind)?)));
    let (top, bind) = bound().next()?;
    let distance = |space: &Mat4| {
        let gaps = bound().map(|(joint, bind)| {
            space.transform_point(bind.translation()) - rests[joint].translation()
        });
        gaps.map(Vec3::length).sum::<f32>() / (bound().count() as f32 * skeleton.size())
    };
    let spaces = meshes.iter().copied().chain(joints[top].parent.map(|parent| rests[parent]));
    let nearer =
        |best: Mat4, next: Mat4| if distance(&next) < 0.8 * distance(&best) { next } else { best };
    let size = |matrix: &Mat4| matrix.columns()[0].length();
    let resized =
        Transform { scale: Vec3::ONE * (size(&rests[top]) / size(&bind)), ..Transform::IDENTITY }
            .to_matrix();
    let space = spaces.chain([resized, resized * Z_UP]).fold(Mat4::IDENTITY, nearer);
    let space = if distance(&space) < 0.3 { space } else { rests[top] * bind.inverse()? };

    let (mut models, mut pose) = (Vec::<Mat4>::new(), Vec::new());
    let (mut length, mut error, mut is_posed) = (0.0, 0.0, false);
    for (joint, bind) in joints.iter().zip(&binds) {
        let parent = joint.parent.map_or(Mat4::IDENTITY, |parent| models[parent]);
        let model = bind.map_or_else(|| parent * joint.rest.to_matrix(), |bind| space * bind);
        let mut local = joint.rest;
        if bind.is_some() {
            // A matrix does not say which of its axes is the mirrored one.
            let signs = local.scale.to_array().map(f32::signum).into();
            let unmirrored = Transform { scale: signs, ..Transform::IDENTITY }.to_matrix();
            local = (parent.inverse()? * model * unmirrored).to_transform();
            local.scale = local.scale * signs;
            is_posed |= local.rotation.dot(joint.rest.rotation).abs() < SAME;
        }
        if joint.parent.is_some_and(|parent| binds[parent].is_some()) {
            let [bound, resting] = [local, joint.rest].map(|it| it.translation.length());
            (length, error) = (length + resting, error + (bound - resting).abs());
        }
        local.to_matrix().0.iter().all(|number| number.is_finite()).then_some(())?;
        models.push(model);
        pose.push(local);
    }
    (is_posed && error < 0.25 * length).then_some(pose)
}
