//! What a weight or a reference means does not depend on what else is there.

use kineo::{JointOverride, OverrideMode};

use super::*;

/// How far each joint moves when it is overridden, by its weight, to 1 m from its animated place.
fn moved(weight: impl Fn(Name) -> f32) -> (Stage, Vec<f32>) {
    let mut stage = Stage::mannequin("states.walk = {}");
    let animated = stage.step(0.3).matrices(Space::Model);
    for (joint, matrix) in stage.joint_names().into_iter().zip(&animated) {
        let change = JointOverride::new(OverrideMode::Model, weight(joint));
        stage
            .set()
            .set_joint_override(joint, change.with_translation(matrix.translation() + Vec3::X))
            .unwrap();
    }
    let now = stage.matrices(Space::Model);
    (
        stage,
        now.iter()
            .zip(animated)
            .map(|(a, b)| (a.translation() - b.translation()).length())
            .collect(),
    )
}

#[test]
fn overrides_in_model_space_do_not_add_up_along_a_chain() {
    assert!(moved(|_| 0.2).1.iter().all(|distance| (distance - 0.2).abs() < 1e-4));
    // A joint whose own weight is slight goes with its parent, as one with none does.
    let (stage, distances) = moved(|joint| if joint == Name::new("head") { 1e-4 } else { 0.5 });
    assert!((distances[stage.index("head")] - 0.5).abs() < 1e-3);
}

#[test]
fn an_additive_reference_with_no_joint_tracks_is_the_rest_pose() {
    let mut gltf = Gltf::new();
    gltf.clip("base").turns(1, &[10.0; 2]).clip("lean").turns(1, &[30.0; 2]);
    let document = "clips.neutral.duration = 1\nstates.base = {}\nproperties.glow = 1.0
        clips.lean.properties.glow.keys = [{ time = 0, value = 3 }]
        layers.lean = { additive.clip = 'neutral', states.lean = {} }";
    let mut stage = Stage::built(&gltf, document);
    assert_yaw(stage.step(0.5).local("hand").rotation, 40.0);
    assert_eq!(stage.get().property("glow"), Ok(kineo::Value::Number(3.0)));
}
