//! BVH is read as tools write it, and a damaged file gets an error that names the line.

use std::fs;

use kineo::{
    ErrorKind,
    import::{DiskFiles, ModelFile},
};

use super::*;
use crate::{
    model_corpus::{check_samples, raw_pose},
    support::shared,
};

const SMALL: &str = include_str!("../small.bvh");

fn read(bytes: impl Into<Vec<u8>>) -> kineo::Result<ModelFile> {
    ModelFile::load("walk.bvh", &MemoryFiles::default().with("walk.bvh", bytes.into()))
}

#[test]
fn every_capture_gives_its_expected_poses() {
    let Some(folder) = shared("corpus/mocap") else { return };
    let mut count = 0;
    for entry in ["spellings", "takes", "locomotion"]
        .into_iter()
        .flat_map(|it| fs::read_dir(folder.join(it)).unwrap())
    {
        let path = entry.unwrap().path();
        let expected = fs::read(path.with_extension("poses.json")).ok();
        let Some(expected) = expected.filter(|_| path.extension().unwrap() == "bvh") else {
            continue;
        };
        let file = ModelFile::load(path.to_str().unwrap(), &DiskFiles::default()).unwrap();
        check_samples(
            &path,
            &serde_json::from_slice(&expected).unwrap(),
            &file,
            (1e-4, 2e-4),
            |take, seconds| raw_pose(&file.skeleton, &file.takes[take], seconds),
        );
        count += 1;
    }
    assert_eq!(count, 25);
}

#[test]
fn positions_that_would_leave_the_bones_no_length_add_to_their_offsets() {
    let Some(path) = shared("corpus/mocap/spellings/makehuman-zero-positions.bvh") else { return };
    let file = ModelFile::load(path.to_str().unwrap(), &DiskFiles::default()).unwrap();
    let (pose, joint) = (raw_pose(&file.skeleton, &file.takes[0], 0.0).0, |name| {
        file.skeleton.find_joint(name).unwrap()
    });
    let height = (pose[joint("head")].translation() - pose[joint("foot.L")].translation()).z;
    assert!((13.0..17.0).contains(&height), "{height}");
}

#[test]
fn the_captures_of_other_tools_are_humanoids_whose_clips_stand_a_character_on_its_feet() {
    let Some(folder) = shared("corpus/mocap/spellings") else { return };
    for (name, knee) in [
        ("blender", "DEF-shin.L"),
        ("cmu-3dsmax", "LeftKnee"),
        ("cmu-daz", "lShin"),
        ("pybvh-mixed-orders", "LeftLeg"),
        ("pybvh-yxz-crlf", "LeftKnee"),
        ("makehuman-zero-positions", "lowerleg01.L"),
    ] {
        let files = pairs::with(MemoryFiles::default(), "rig", &puppet::Puppet::new().gltf());
        let files = files.with("move", fs::read(folder.join(name).with_extension("bvh")).unwrap());
        let model = ModelFile::load("move", &files).unwrap();
        let found =
            model.humanoid().expect(name).joint(kineo::asset::Role::named("leftLowerLeg").unwrap());
        assert_eq!(found, model.skeleton.find_joint(knee), "{name}");
        let mut actor =
            Actor::new(load("source = ['rig', { file = 'move', retarget = true }]", &files));
        let [head, left, right] =
            ["head", "toe_l", "toe_r"].map(|it| actor.place("move", 0.0, it).y);
        assert!(
            head > 1.1 && (-0.02..0.12).contains(&left.min(right)),
            "{name}: {head} {left} {right}"
        );
    }
}

#[test]
fn the_clip_is_called_after_its_file_and_lengths_stand_unless_there_is_a_unit() {
    let files = MemoryFiles::default().with("walk.bvh", SMALL);
    let knee = |document| Actor::new(load(document, &files)).place("walk", 0.5, "Left Knee");
    assert_near(knee("source = 'walk.bvh'"), Vec3::new(10.0, 90.0, -30.0), 0.1);
    assert_near(
        knee("source = { file = 'walk.bvh', unit = 0.01 }"),
        Vec3::new(0.1, 0.9, -0.3),
        1e-3,
    );
    assert_refused("source = { file = 'walk.bvh', unit = 0 }", &files, "`unit` is 0");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let wanted = read(SMALL).unwrap();
    let utf16 =
        [0xfeff].into_iter().chain(SMALL.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        SMALL.replace('\n', "\r"),
        SMALL.replace('\n', " \r\n\r\n"),
        format!("\n\n{SMALL}\u{1a}"),
        format!("{SMALL}\0\0\0"),
        SMALL.replace('.', ","),
        SMALL.replace("Frames:", "frames :").replace("Time: ", "Time:").replace("JOINT", "Joint"),
        SMALL.replace("0 90 10 ", "0 90 10\n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(
            read(bytes.clone()),
            Ok(wanted.clone()),
            "{:?}",
            String::from_utf8_lossy(&bytes)
        );
    }
    let latin = SMALL
        .replace("Knee", "Kn?")
        .bytes()
        .map(|it| if it == b'?' { 0xe4 } else { it })
        .collect::<Vec<_>>();
    assert!(read(latin).unwrap().skeleton.find_joint("Left Knä").is_some());
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_its_cause() {
    for (from, to, cause) in [
        ("OFFSET 10 0 0", "OFFSET 10 0", "line 9: expected a finite number, but found `CHANNELS`"),
        ("CHANNELS 6", "CHANNELS 99999999999", "line 5: expected one list of 0 to 9 channels"),
        ("Xposition", "Wposition", "line 5: expected a channel such as `Xrotation`"),
        ("0 90 10 ", "0 nan 10 ", "line 25: expected a finite number, but found `nan`"),
        ("0 90 10 ", "0 90 10 7 ", "line 25: this row is too long"),
        ("0 90 10 ", "0 90 ", "line 25: the last row is cut off"),
        ("Time: 0.5", "Time: 0", "line 23: `Frame Time` must be above 0"),
        ("}\nMOTION", "MOTION", "expected `OFFSET`, a joint or `}`, but found `MOTION`"),
    ] {
        let error = read(SMALL.replace(from, to)).unwrap_err();
        assert!(
            error.message().starts_with("walk.bvh: ") && error.message().contains(cause),
            "{error}"
        );
    }
    for length in 0..SMALL.find("Time").unwrap() {
        assert_eq!(read(&SMALL[..length]).unwrap_err().kind(), ErrorKind::InvalidData);
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let deep = format!("HIERARCHY\n{}", "ROOT a {\n".repeat(kineo::limits::JOINTS + 1));
    for text in [deep, SMALL.replace("Time: 0.5", "Time: 4000")] {
        assert_eq!(read(text).unwrap_err().kind(), ErrorKind::LimitExceeded);
    }
}

#[test]
fn a_first_frame_that_is_only_a_reference_pose_goes_when_retargeting() {
    let Some(folder) = shared("corpus/mocap/locomotion") else { return };
    let files = pairs::with(MemoryFiles::default(), "rig", &puppet::Puppet::new().gltf());
    for (name, dropped) in [("16_21", 1.0), ("16_36", 1.0), ("16_22", 0.0), ("16_45", 0.0)] {
        let files =
            files.clone().with("move", fs::read(folder.join(name).with_extension("bvh")).unwrap());
        let whole = Actor::new(load("source = 'move'", &files)).duration("move");
        let mut actor =
            Actor::new(load("source = ['rig', { file = 'move', retarget = true }]", &files));
        assert!((whole - actor.duration("move") - dropped / 60.0).abs() < 1e-4, "{name}");
        assert!(actor.place("move", 0.0, "hand_l").y < 1.3, "{name}");
    }
}
