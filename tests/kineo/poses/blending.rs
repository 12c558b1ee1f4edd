//! Blends, masks and additive layers agree with the plain evaluator, on every SIMD path.

use kineo::{IkTarget, import::ModelFile, math::force_baseline};

use super::{reference::Reference, *};

const LAYERED: &str = r#"
    [parameters]
    speed = 0.7
    [states.move]
    blend = { by = "speed", points = [{ clip = "walk", at = 0 }, { clip = "run", at = 1 }] }
    [states.jump]
    [[transitions]]
    from = "move"
    to = "jump"
    when = "speed > 2"
    fade = { duration = 0.4, inertial = true }
    [layers.arms]
    weight = 0.8
    mask = { spine = 0.5, chest = 1, left_upper_arm = 0 }
    states.wave = {}
    [layers.sway]
    weight = 0.6
    additive = true
    states.strafe_left = {}
    [ik.arm]
    two_bone = ["left_upper_arm", "left_forearm", "left_hand"]
"#;

#[test]
fn a_layered_pose_matches_the_plain_evaluator() {
    let file = ModelFile::load("model.glb", &mannequin_files()).unwrap();
    let take = |name: &str| file.takes.iter().find(|take| take.name == name).unwrap();
    for (error, tolerance) in [(0.0, 2e-5), (0.0005, 1.5e-3)] {
        let mut stage = Stage::mannequin(&format!("max_error = {error:?}\n{LAYERED}"));
        let mut mask = Vec::new();
        for joint in file.skeleton.joints() {
            mask.push(match joint.name.to_string().as_str() {
                "spine" => 0.5,
                "chest" => 1.0,
                "left_upper_arm" => 0.0,
                _ => joint.parent.map_or(0.0, |parent| mask[parent]),
            });
        }
        for frame in 0..40 {
            let layered = frame % 2 == 0;
            stage.set().set_layer_enabled("arms", layered).unwrap();
            stage.set().set_layer_enabled("sway", layered).unwrap();
            let status = |stage: &Stage, layer: Name| stage.get().status(layer).unwrap();
            let phase = status(stage.step(0.047), Name::NONE).normalized_time;
            let at = |name, weight| {
                (take(name), phase * stage.controller.clip(name).unwrap().duration(), weight)
            };
            let mut reference = Reference::at_rest(&file.skeleton);
            reference.blend(&[at("walk", 0.3), at("run", 0.7)], |_| 1.0);
            if layered {
                let wave = (take("wave"), status(&stage, "arms".into()).time, 1.0);
                reference.blend(&[wave], |joint| 0.8 * mask[joint]);
                reference.add((take("strafe_left"), status(&stage, "sway".into()).time, 0.6));
            }
            let gap = gap(&stage.matrices(Space::Model), &reference.matrices());
            assert!(gap <= tolerance, "frame {frame} is off by {gap} at an error of {error}");
        }
    }
}

#[test]
fn the_baseline_gives_the_same_bits_as_the_widest_path() {
    let [widest, baseline] = [false, true].map(|forced| {
        force_baseline(forced);
        let (mut stage, mut bits) = (Stage::mannequin(LAYERED), Vec::new());
        for frame in 0..30 {
            stage.set().set_float("speed", frame as f32 * 0.11).unwrap();
            stage.set().set_layer_enabled("arms", frame % 3 > 0).unwrap();
            stage.set().set_ik_target("arm", IkTarget::new(Vec3::new(0.3, 1.2, 0.3), 0.5)).unwrap();
            stage.step(1.0 / 60.0);
            let mut between = stage.matrices(Space::Skin(0));
            stage.get().pose().between(0.3).matrices(Space::Skin(0), &mut between).unwrap();
            let matrices = stage.matrices(Space::Model).into_iter().chain(between);
            bits.extend(matrices.flat_map(|matrix| matrix.0.map(f32::to_bits)));
        }
        bits
    });
    force_baseline(false);
    assert!(widest == baseline);
}

fn two_clips(first: impl Fn(&mut Gltf), second: impl Fn(&mut Gltf), document: &str) -> Stage {
    let mut gltf = Gltf::new();
    first(gltf.clip("a"));
    second(gltf.clip("b"));
    Stage::built(&gltf, document)
}

const HALF_AND_HALF: &str = r#"states.mix.blend.points = [
    { clip = "a", weight = 0.5 }, { clip = "b", weight = 0.5 }]"#;

#[test]
fn rotations_take_the_short_way() {
    let stage =
        two_clips(|a| _ = a.turns(0, &[170.0; 2]), |b| _ = b.turns(0, &[-170.0; 2]), HALF_AND_HALF);
    assert_yaw(stage.local("hips").rotation, 180.0);
}

#[test]
fn what_a_clip_leaves_alone_is_at_rest_or_shows_the_layer_below() {
    let a = |a: &mut Gltf| _ = a.turns(0, &[80.0; 2]).moves(1, &[[3.0, 0.0, 0.0]; 2]);
    let b = |b: &mut Gltf| _ = b.turns(1, &[40.0; 2]);
    let mixed = two_clips(a, b, HALF_AND_HALF);
    assert_yaw(mixed.local("hips").rotation, 40.0);
    assert_yaw(mixed.local("hand").rotation, 20.0);
    assert_near(mixed.local("hand").translation, [2.0, 0.0, 0.0], 1e-5);

    let layered = two_clips(a, b, "states.a = {}\nlayers.top.states.b = {}");
    assert_yaw(layered.local("hips").rotation, 80.0);
    assert_yaw(layered.local("hand").rotation, 40.0);
    assert_near(layered.local("hand").translation, [3.0, 0.0, 0.0], 1e-5);
}

#[test]
fn an_additive_clip_over_its_reference_pose_gives_the_clip() {
    let additive = "states.idle = {}\n[layers.add]\nadditive.clip = 'idle'\nstates.run = {}";
    let still = additive.replace("states.idle = {}", "states.idle = { speed = 0 }");
    let [added, plain] = [&still, "states.run = {}"]
        .map(|document| Stage::mannequin(document).step(0.3).matrices(Space::Model));
    assert!(gap(&added, &plain) < 1e-4, "{}", gap(&added, &plain));
}

#[test]
fn morph_weights_blend_and_follow_their_joints_mask() {
    let mut gltf = Gltf::new();
    gltf.add_mesh();
    gltf.animate(
        json!({"node": 1, "path": "weights"}),
        "LINEAR",
        &[0.0, 1.0],
        1,
        &[1., 0., 1., 1.],
    );
    let mut stage = Stage::built(&gltf, "[layers.face]\nmask.hand = 0.5\nstates.move = {}");
    let mut weights = [0.0; 2];
    stage.step(0.5).get().pose().morph_weights(&mut weights).unwrap();
    assert_near(Vec3::new(weights[0], weights[1], 0.0), [0.625, 0.25, 0.0], 1e-4);
}

#[test]
fn a_strafe_blend_is_continuous_all_the_way_round() {
    for kind in ["triangulated", "cartesian", "directional"] {
        let mut stage = Stage::mannequin(&format!(
            r#"parameters.heading = [0.0, 0.0]
            [states.move.blend]
            by = "heading"
            kind = "{kind}"
            points = [{{ clip = "idle", at = [0, 0], sync = false }}, {{ clip = "walk", at = [0, 1] }},
                {{ clip = "walk_backwards", at = [0, -1] }}, {{ clip = "strafe_left", at = [1, 0] }},
                {{ clip = "strafe_right", at = [-1, 0] }}]"#
        ));
        let mut last = stage.step(0.3).locals();
        for step in 0..200 {
            let (angle, radius) = (step as f32 * 0.035, step as f32 * 0.008);
            stage.set().set_vec2("heading", [radius * angle.cos(), radius * angle.sin()]).unwrap();
            let locals = stage.step(0.0).locals();
            let total: f32 =
                stage.get().clip_weights(Name::NONE).unwrap().map(|it| it.weight).sum();
            assert!((total - 1.0).abs() < 1e-5);
            for (a, b) in locals.iter().zip(&last) {
                assert!(degrees_between(a.rotation, b.rotation) < 5.0, "{kind} pops at {step}");
            }
            last = locals;
        }
    }
}

#[test]
fn an_additive_clip_multiplies_the_scale() {
    let mut gltf = Gltf::new();
    let mut scales = |clip, from: f32, to: f32| {
        let keys = [[from; 3], [to, to, from]];
        gltf.clip(clip).animate(
            json!({"node": 1, "path": "scale"}),
            "LINEAR",
            &[0.0, 1.0],
            3,
            keys.as_flattened(),
        );
    };
    scales("big", 2.0, 2.0);
    scales("swell", 0.5, 1.5);
    for (weight, grown) in [(1.0, 6.0), (0.5, 4.0)] {
        let layer =
            format!("[layers.top]\nadditive = true\nweight = {weight}\nstates.swell.loop = false");
        let mut stage = Stage::built(&gltf, &format!("states.big = {{}}\n{layer}"));
        assert_near(stage.step(1.0).local("hand").scale, [grown, grown, 2.0], 1e-3);
    }
    let mut options = kineo::PlayOptions::default();
    (options.blending, options.mode) = (kineo::Blending::Additive, kineo::PlayMode::Hold);
    let mut stage = Stage::built(&gltf, "");
    stage.set().play("big").unwrap();
    stage.set().play_with(Name::NONE, "swell", &options).unwrap();
    assert_near(stage.step(1.0).local("hand").scale, [6.0, 6.0, 2.0], 1e-3);

    let Some(mut stage) = Stage::reported("05-additive-scale/swell.toml") else { return };
    assert_near(stage.step(1.0).local("Head").scale, [3.0; 3], 5e-3);
    assert_near(stage.local("Hand").scale, [0.25; 3], 5e-3);
}
