//! A compressed clip stays within its stated error, keeps its steps, and is no larger than ozz's or ACL's.

use kineo::{
    PlayMode, PlayOptions, Seek,
    import::{DiskFiles, ModelFile},
};

use super::*;
use crate::{
    model_corpus::{check_samples, corpus_files, raw_pose},
    support::shared,
};

impl Stage {
    fn show(&mut self, clip: Name, seconds: f64) -> (Vec<Mat4>, Vec<f32>) {
        let mut options = PlayOptions::default();
        options.mode = PlayMode::Hold;
        self.set().play_with(Name::NONE, clip, &options).unwrap();
        self.set().seek(Name::NONE, Seek::Time(seconds)).unwrap();
        let mut weights = vec![0.0; self.controller.skeleton().unwrap().morph_targets().len()];
        self.get().pose().morph_weights(&mut weights).unwrap();
        (self.matrices(Space::Model), weights)
    }

    /// How far any joint strays from the file's own keys, in sizes of the skeleton.
    fn worst_error(&mut self, file: &ModelFile, take: usize, samples: usize) -> f32 {
        let rest = file.skeleton.rest_matrices();
        let side = |axis: usize| {
            let places = rest.iter().map(|matrix| matrix.translation().to_array()[axis]);
            places.clone().fold(f32::MIN, f32::max) - places.fold(f32::MAX, f32::min)
        };
        let size = Some(Vec3::new(side(0), side(1), side(2)).length()).filter(|&size| size > 1e-6);
        let (clip, mut worst) = (self.controller.clips()[take], 0.0_f32);
        for sample in 0..samples {
            let seconds = clip.duration * (0.3 + sample as f64 * 0.618_034).fract();
            let (found, wanted) = (
                self.show(clip.name, seconds),
                raw_pose(&file.skeleton, &file.takes[take], seconds),
            );
            let places =
                found.0.iter().zip(&wanted.0).map(|(a, b)| a.translation() - b.translation());
            let weights = found.1.iter().zip(&wanted.1).map(|(a, b)| (a - b).abs());
            let errors = places.map(|gap| gap.length() / size.unwrap_or(1.0)).chain(weights);
            worst = errors.chain([worst]).max_by(f32::total_cmp).unwrap();
        }
        worst
    }

    fn bytes(&self, clip: &str) -> usize {
        self.controller.clips().iter().find(|info| info.name == Name::new(clip)).unwrap().bytes
    }
}

#[test]
fn the_corpus_gives_its_expected_poses_and_keeps_to_the_default_error() {
    for (path, expected) in corpus_files() {
        let mut stage = Stage::new(Controller::load(&path).unwrap());
        let file = ModelFile::load(path.to_str().unwrap(), &DiskFiles::default()).unwrap();
        let clips = stage.controller.clips();
        check_samples(&path, &expected, &file, (1e-3, 2e-3), |take, seconds| {
            stage.show(clips[take].name, seconds)
        });
        for (take, clip) in clips.iter().enumerate() {
            let error = stage.worst_error(&file, take, 60_usize.div_ceil(file.takes.len()));
            assert!(error <= 5e-4, "{} `{}` is off by {error}", path.display(), clip.name);
        }
    }
}

#[test]
fn clips_are_no_larger_than_those_of_ozz() {
    let Some(path) = shared("bench/humanoid/humanoid.glb") else { return };
    let stage = Stage::new(Controller::load(path).unwrap());
    let sizes = ["walk", "run"].map(|clip| stage.bytes(clip));
    assert!(sizes[0] <= 11_153 && sizes[1] <= 7_437, "{sizes:?}");
}

#[test]
fn models_clips_are_no_larger_than_those_of_acl() {
    for (model, acl) in [
        ("bench/humanoid/humanoid.glb", 15_059),
        ("corpus/skeletal/kaykit/Knight.glb", 386_286),
        ("corpus/skeletal/quaternius/AnimationLibrary_Godot_Standard.gltf", 230_736),
    ] {
        let Some(path) = shared(model) else { return };
        let clips = Controller::load(path).unwrap().clips();
        let bytes: usize = clips.iter().map(|clip| clip.bytes).sum();
        assert!(bytes <= acl, "{model} takes {bytes}");
    }
}

/// A chain whose joints all tumble, each about an axis of its own. The first three roll right round.
fn tumbling_chain(scale: [f32; 3]) -> Gltf {
    let (mut gltf, mut dice, joints) = (Gltf::new(), Dice(3), 12);
    let node = |at: usize| match at + 1 == joints {
        true => json!({"translation": [0, 0.1, 0]}),
        false => json!({"translation": [0, 0.1, 0], "children": [at + 1]}),
    };
    gltf.json["nodes"] = (0..joints).map(node).collect();
    gltf.json["nodes"][4]["scale"] = json!(scale);
    for node in (0..joints).filter(|&node| node != 6) {
        let (axis, sway) = (dice.point().normalized().unwrap(), dice.point());
        let keys = (0..91).flat_map(|key| {
            let turn = key as f32 / 90.0 * std::f32::consts::TAU;
            let lean = Quat::from_axis_angle(Vec3::X, sway.x * (3.0 * turn).sin() * 0.3);
            let angle = if node < 3 { turn } else { sway.y * (2.0 * turn).cos() };
            (Quat::from_axis_angle(axis, angle) * lean).to_array()
        });
        let target = json!({"node": node, "path": "rotation"});
        gltf.animate(target, "LINEAR", &even_times(91), 4, &Vec::from_iter(keys));
    }
    gltf
}

#[test]
fn rounding_does_not_add_up_along_a_chain_whatever_its_scales() {
    let sizes = [[1.0; 3], [-2.0; 3], [1.0, 1.0, -1.0], [0.2, 1.0, 3.0]].map(|scale| {
        let gltf = tumbling_chain(scale);
        let mut stage = Stage::built(&gltf, "");
        let error = stage.worst_error(&gltf.load().unwrap(), 0, 200);
        assert!(error <= 5e-4, "with a scale of {scale:?} it is off by {error}");
        stage.bytes("move")
    });
    assert!(sizes[0] < 11 * 91 * 6 && sizes[0] < sizes[2], "{sizes:?}");
}

#[test]
fn the_axes_at_the_end_of_a_tumbling_chain_keep_to_twice_the_error() {
    let gltf = tumbling_chain([1.0; 3]);
    let (file, mut stage) = (gltf.load().unwrap(), Stage::built(&gltf, ""));
    for seconds in (0..360).map(|step| f64::from(step) / 360.0) {
        let [found, wanted] = [
            stage.show(Name::new("move"), seconds).0,
            raw_pose(&file.skeleton, &file.takes[0], seconds).0,
        ];
        assert!(gap(&found, &wanted) <= 1e-3, "{} at {seconds}", gap(&found, &wanted));
    }
}

#[test]
fn a_larger_error_makes_a_smaller_clip_and_each_is_kept_to() {
    let file = ModelFile::load("model.glb", &mannequin_files()).unwrap();
    let walk = file.takes.iter().position(|take| take.name == "walk").unwrap();
    let sizes = [0.0, 0.0005, 0.05].map(|error: f32| {
        let mut stage = Stage::mannequin(&format!("max_error = {error:?}"));
        let found = stage.worst_error(&file, walk, 50);
        assert!(found <= error.max(1e-6), "{found} is past {error}");
        stage.bytes("walk")
    });
    assert!(sizes[0] > sizes[1] && sizes[1] > sizes[2], "{sizes:?}");
}

#[test]
fn a_step_key_stays_a_step_beside_a_smooth_channel() {
    let mut gltf = Gltf::new();
    gltf.clip("move").turns(1, &[0.0, 90.0]);
    let target = json!({"node": 0, "path": "translation"});
    gltf.animate(target, "STEP", &[0.0, 0.337, 0.9], 3, &[0., 0., 0., 0., 1., 0., 0., 1.0002, 0.]);
    let mut stage = Stage::built(&gltf, "");
    let mut height = |seconds| stage.show(Name::new("move"), seconds).0[0].translation().y;
    let [start, before, after, held, last] =
        [0.0, 0.336_999, 0.337, 0.899_999, 0.9].map(&mut height);
    assert_eq!((start, after), (before, held));
    assert!(before.abs() < 1e-4 && (after - 1.0).abs() < 1e-4 && last > held);
}

#[test]
fn awkward_channels_keep_to_the_error() {
    let mut gltf = Gltf::new();
    gltf.add_mesh();
    gltf.clip("far").moves(0, &[[0.0; 3], [100.3, 0.0, 7.0], [900.0, 0.0, 0.0]]);
    gltf.clip("spin").turns(0, &[0.0, 179.0, 350.0, 200.0]);
    gltf.clip("overshoot");
    let slopes = [[0.0; 3], [1.0; 3], [9.0; 3], [9.0; 3], [1.0; 3], [0.0; 3]];
    gltf.animate(
        json!({"node": 0, "path": "scale"}),
        "CUBICSPLINE",
        &[0.0, 1.0],
        3,
        slopes.as_flattened(),
    );
    gltf.clip("face");
    gltf.animate(
        json!({"node": 1, "path": "weights"}),
        "LINEAR",
        &[0.2, 1.0],
        1,
        &[0., 1., 1., 0.5],
    );
    gltf.clip("jump");
    let places = [[0.0; 3], [1.0; 3], [-1.0; 3], [0.0; 3]];
    let target = json!({"node": 1, "path": "translation"});
    gltf.animate(target, "LINEAR", &[0.0, 0.5, 0.5, 1.0], 3, places.as_flattened());
    let (file, mut stage) = (gltf.load().unwrap(), Stage::built(&gltf, ""));
    for (index, take) in file.takes.iter().enumerate() {
        let error = stage.worst_error(&file, index, 200);
        assert!(error <= 5e-4, "`{}` is off by {error}", take.name);
    }
}

#[test]
fn channels_with_unrelated_key_times_do_not_multiply_in_memory() {
    let (mut gltf, mut dice) = (Gltf::new(), Dice(1));
    let (joints, keys) = (100, 20);
    gltf.json["nodes"] = (0..joints).map(|node| json!({"translation": [node, 0, 0]})).collect();
    for node in 0..joints {
        let times: Vec<_> = (0..keys).map(|key| key as f32 + 0.5 + 0.4 * dice.number()).collect();
        let places: Vec<_> = (0..keys * 3).map(|_| dice.number() * 50.0).collect();
        gltf.animate(json!({"node": node, "path": "translation"}), "LINEAR", &times, 3, &places);
    }
    let mut stage = Stage::built(&gltf, "");
    assert!(stage.bytes("move") < joints * keys * 40, "{}", stage.bytes("move"));
    assert!(stage.worst_error(&gltf.load().unwrap(), 0, 20) <= 5e-4);
}
