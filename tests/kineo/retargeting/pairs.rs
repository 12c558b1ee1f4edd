//! Every humanoid of the corpus plays a clip from every other, with its limbs and feet in place.

use std::fs;

use serde_json::json;

use super::{
    corpus::{self, Labelled},
    measure::{Recording, STEP},
    *,
};
use crate::{gltf_fixture::Gltf, model_corpus::SECOND, support::shared};

/// The clips of the rigs that have their own. Each of the others passes on a capture.
const OWN_CLIPS: [(&str, &str); 6] = [
    ("Knight", "2H_Melee_Attack_Spin"),
    ("quaternius", "Sword_Attack_RM"),
    ("human-addon", "Run"),
    ("locomotions", "walk"),
    ("CesiumMan", ""),
    ("kenney", "Take 001"),
];

/// Adds a rig as the file `name`, whatever its format.
pub fn with(files: MemoryFiles, name: &str, gltf: &Gltf) -> MemoryFiles {
    let (mut json, buffer) = (gltf.json.clone(), format!("{name}.bin"));
    json["buffers"][0]["uri"] = buffer.clone().into();
    files.with(name, json.to_string()).with(&buffer, gltf.buffer.clone())
}

/// A capture's rows from one second up to another, at 30 a second.
fn capture(path: &str, [from, to]: [f64; 2]) -> String {
    let text = fs::read_to_string(shared("corpus").unwrap().join(path)).unwrap();
    let (head, rest) = text.split_once("Frame Time:").unwrap();
    let seconds: f64 = rest.lines().next().unwrap().trim().parse().unwrap();
    let [from, to, step] = [from, to, STEP].map(|time| (time / seconds).round() as usize);
    let rows = Vec::from_iter(rest.lines().skip(1).take(to + 1).skip(from).step_by(step));
    format!("{head}Frame Time: {STEP}\n{}", rows.join("\n"))
}

fn with_target(files: MemoryFiles, rig: &Labelled) -> MemoryFiles {
    match rig.path.ends_with(".bvh") {
        true => files.with("rig", capture(&rig.path, [0.1, 1.3])),
        false => with(files, "rig", &rig.copy(None)),
    }
}

/// The file `move`, with one clip of that name.
fn source(rig: &Labelled) -> MemoryFiles {
    let files = MemoryFiles::default();
    if rig.path.ends_with(".bvh") {
        return files.with("move", capture(&rig.path, [0.5, 1.5]));
    }
    if let Some((_, name)) = OWN_CLIPS.iter().find(|(path, _)| rig.path.contains(path)) {
        let take = rig.model.takes.iter().find(|take| take.name.starts_with(name)).unwrap();
        return with(
            files,
            "move",
            &rig.copy(Some(&take.cut(0, take.duration.min(SECOND)).unwrap())),
        );
    }
    let turning = with_target(files.clone(), rig)
        .with("move", capture("mocap/locomotion/16_17.bvh", [1.5, 2.5]));
    let mut actor = Actor::new(load(RETARGETED, &turning));
    let times = Vec::from_iter((0..30).map(|step| step as f32 * STEP as f32));
    let poses = Vec::from_iter(times.iter().map(|&time| actor.pose("move", time.into())));
    let mut gltf = rig.copy(None);
    gltf.json["animations"] = Gltf::new().json["animations"].clone();
    for (index, joint) in actor.controller.skeleton().unwrap().joints().iter().enumerate() {
        let node = rig.model.skeleton.find_joint(&joint.name.to_string()).unwrap();
        let holder =
            |pose: &[Mat4]| joint.parent.map_or(Mat4::IDENTITY, |it| pose[it].inverse().unwrap());
        let locals =
            Vec::from_iter(poses.iter().map(|pose| (holder(pose) * pose[index]).to_transform()));
        let turns = Vec::from_iter(locals.iter().flat_map(|it| it.rotation.to_array()));
        let places = Vec::from_iter(locals.iter().flat_map(|it| it.translation.to_array()));
        if locals.iter().any(|it| it.rotation.dot(joint.rest.rotation).abs() < 0.99999) {
            gltf.animate(json!({"node": node, "path": "rotation"}), "LINEAR", &times, 4, &turns);
        }
        if locals.iter().any(|it| (it.translation - joint.rest.translation).length() > 1e-3) {
            gltf.animate(
                json!({"node": node, "path": "translation"}),
                "LINEAR",
                &times,
                3,
                &places,
            );
        }
    }
    with(files, "move", &gltf)
}

const RETARGETED: &str = "source = ['rig', { file = 'move', retarget = true }]";

fn check(sources: impl Iterator<Item = (&'static Labelled, MemoryFiles)>, targets: &[&Labelled]) {
    let (mut faults, mut plants, mut pairs) = (Vec::new(), 0, 0);
    let copies = Vec::from_iter(targets.iter().map(|rig| {
        let files = with_target(MemoryFiles::default(), rig);
        ["rig", "rig.bin"].map(|name| kineo::import::Files::read(&files, name).unwrap_or_default())
    }));
    for (from, files) in sources {
        let source = Recording::new(from, &mut Actor::new(load("source = 'move'", &files)), "move");
        for (to, [rig, buffer]) in targets.iter().zip(&copies).filter(|it| it.0.path != from.path) {
            let files = files.clone().with("rig", rig.clone()).with("rig.bin", buffer.clone());
            let errors = Recording::new(to, &mut Actor::new(load(RETARGETED, &files)), "move")
                .errors_from(&source);
            let line = format!("{} on {}: {errors:.3?}", from.path, to.path);
            println!("{line}");
            faults.extend((!errors.are_allowed()).then_some(line));
            (plants, pairs) = (plants + errors.plants, pairs + 1);
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(plants >= 10 * pairs, "only {plants} planted feet were measured in {pairs} pairs");
}

fn check_half(half: usize) {
    let sources = corpus::humanoids().skip(half).step_by(2).map(|rig| (rig, source(rig)));
    check(sources, &Vec::from_iter(corpus::humanoids()));
}

#[test]
fn half_of_the_humanoids_lend_a_clip_to_every_other() {
    check_half(0);
}

#[test]
fn the_other_half_lend_a_clip_to_every_other() {
    check_half(1);
}

#[test]
fn hard_motions_suit_the_oddest_builds() {
    let Some(actor) = corpus::find("16_21") else { return };
    let names = ["Knight", "bunny", "unreal-child", "rocketbox", "mannequiny", "debug-robot"];
    let captures = [
        ("takes/16_05_jump", [0.5, 2.4]),
        ("locomotion/16_33", [0.5, 2.3]),
        ("locomotion/16_41", [0.0, 1.2]),
    ];
    let captures = captures.map(|(path, range)| {
        (actor, MemoryFiles::default().with("move", capture(&format!("mocap/{path}.bvh"), range)))
    });
    let library = corpus::find("quaternius").unwrap();
    let clips =
        ["Roll_RM", "Crouch_Idle_Loop", "Sitting_Enter", "Death01", "Dance_Loop", "Sprint_Loop"];
    let clips = clips.map(|name| {
        (library, with(MemoryFiles::default(), "move", &library.copy(Some(library.take(name)))))
    });
    check(captures.into_iter().chain(clips), &names.map(|name| corpus::find(name).unwrap()));
}

/// The Knight aims with one leg drawn up into its hip by a ninth of its length.
#[test]
fn a_lopsided_stance_on_short_legs_suits_long_ones() {
    let Some(knight) = corpus::find("Knight") else { return };
    let clips = ["1H_Ranged_Aiming", "1H_Ranged_Shoot", "2H_Ranged_Aiming"].map(|name| {
        (knight, with(MemoryFiles::default(), "move", &knight.copy(Some(knight.take(name)))))
    });
    let targets = ["mixamorig", "rocketbox", "mannequiny", "bench/humanoid"];
    check(clips.into_iter(), &targets.map(|name| corpus::find(name).unwrap()));
}
