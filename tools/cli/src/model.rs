//! Models and their poses, for the subcommands that print them.

use kineo::{AnimatorRef, Controller, Space, asset::Skeleton, import::ModelFile, math::Mat4};

use crate::{
    input,
    output::{self, Object, Result},
};

/// A model file, as it is written and as a game plays it. Its takes and its clips are in one order.
pub struct Model {
    pub file: ModelFile,
    pub controller: Controller,
}

impl Model {
    pub fn load(path: &str) -> Result<Self> {
        let file = input::model(path)?;
        let controller = input::controller(path)?;
        output::warn(&controller.warnings());
        Ok(Self { file, controller })
    }
}

/// Each joint's column-major matrix in model space, by its name.
pub fn nodes(animator: &AnimatorRef, skeleton: &Skeleton) -> Result<Object<[f32; 16]>> {
    let mut matrices = vec![Mat4::IDENTITY; skeleton.joints().len()];
    animator.pose().matrices(Space::Model, &mut matrices)?;
    let names = skeleton.joints().iter().map(|joint| joint.name.to_string());
    Ok(Object(names.zip(matrices.iter().map(|matrix| matrix.0)).collect()))
}
