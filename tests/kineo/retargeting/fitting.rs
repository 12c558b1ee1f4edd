//! A retargeted clip moves a rig as it moves its own, whatever their poses, axes and builds.

use kineo::math::Quat;

use super::{
    puppet::{Puppet, turn},
    *,
};

const JOINTS: [&str; 8] =
    ["head", "forearm_l", "hand_l", "hand_r", "shin_l", "foot_l", "toe_l", "toe_r"];

fn in_a_pose(puppet: Puppet) -> Puppet {
    let puppet =
        puppet.bent("forearm_l", turn(Vec3::Y, -40.0)).bent("forearm_r", turn(Vec3::Y, 40.0));
    puppet.bent("upper_arm_l", turn(Vec3::Z, -45.0)).bent("upper_arm_r", turn(Vec3::Z, 45.0))
}

/// How far a joint has turned from how it rests.
fn turn_of(actor: &mut Actor, seconds: f64, joint: &str) -> Quat {
    let rests = actor.controller.model().unwrap().skeleton.rest_matrices();
    let rest = rests[actor.controller.find_joint(joint).unwrap()].to_transform().rotation;
    actor.matrix("move", seconds, joint).to_transform().rotation * rest.inverse()
}

#[track_caller]
fn assert_turn(found: Quat, wanted: Quat) {
    let degrees = 2.0 * found.dot(wanted).abs().min(1.0).acos().to_degrees();
    assert!(degrees < 0.5, "{found:?} is {degrees} degrees from {wanted:?}");
}

#[test]
fn pose_roll_facing_up_axis_and_unit_make_no_difference() {
    let source = Puppet::new().with_any_axes(1).moving();
    let mut wanted = source.actor();
    for (stance, size) in [
        (Quat::IDENTITY, 1.0),
        (turn(Vec3::Y, 180.0), 0.5),
        (turn(Vec3::Y, 90.0), 1.0),
        (turn(Vec3::X, 90.0), 100.0),
    ] {
        let target = in_a_pose(Puppet::new()).with_any_axes(2).bent("root", stance).sized(size);
        let mut actor = target.playing(&source, "true");
        for (seconds, joint) in
            [0.0, 0.4, 1.0].into_iter().flat_map(|it| JOINTS.map(|joint| (it, joint)))
        {
            let found = stance.inverse() * actor.place("move", seconds, joint) * (1.0 / size);
            assert_near(found, wanted.place("move", seconds, joint), 3e-3);
        }
    }
}

#[test]
fn a_source_in_an_a_pose_that_is_z_up_and_in_centimetres_leaves_no_twist() {
    let up = turn(Vec3::X, 90.0);
    let source = in_a_pose(Puppet::new()).with_any_axes(3).bent("root", up).sized(100.0);
    let source = source.key(&[], Vec3::ZERO).key(&[], up * Vec3::new(0.0, 0.0, 50.0));
    let mut actor = Puppet::new().with_any_axes(4).playing(&source, "true");
    assert_turn(turn_of(&mut actor, 1.0, "hand_l"), turn(Vec3::Z, -45.0) * turn(Vec3::Y, -40.0));
    assert_near(actor.place("move", 1.0, "hips"), Vec3::new(0.0, 1.0, 0.5), 2e-3);
}

#[test]
fn a_rig_that_is_mirrored_by_its_scale_is_fitted_too() {
    let (source, mut target) = (Puppet::new().moving(), Puppet::new().gltf());
    let thigh =
        target.json["nodes"].as_array_mut().unwrap().iter_mut().find(|it| it["name"] == "thigh_l");
    thigh.unwrap()["scale"] = serde_json::json!([-1, 1, 1]);
    let files = pairs::with(
        Puppet::new().beside(&source.clone().renamed(|it| format!("a_{it}"))),
        "rig",
        &target,
    );
    let mut actor =
        Actor::new(load("source = ['rig', { file = 'move', retarget = true }]", &files));
    assert_near(
        actor.place("move", 1.0, "toe_l"),
        source.actor().place("move", 1.0, "toe_l"),
        3e-3,
    );
}

#[test]
fn a_bend_is_spread_over_a_spine_of_any_length() {
    let long = Puppet::new().with(
        "back1 spine 0 1.15 0\n back2 back1 0 1.2 0\n back3 back2 0 1.25 0\n chest back3 0 1.3 0",
    );
    let bend = [("spine", turn(Vec3::X, 30.0)), ("chest", turn(Vec3::X, 30.0))];
    let mut actor = long.playing(&Puppet::new().key(&bend, Vec3::ZERO), "true");
    let lean = ["spine", "back1", "back2", "back3", "chest"]
        .map(|joint| degrees_between(turn_of(&mut actor, 0.0, joint) * Vec3::Y, Vec3::Y));
    assert!(lean.is_sorted_by(|a, b| a + 3.0 < *b) && (lean[4] - 60.0).abs() < 0.5, "{lean:?}");

    let bend = ["back1", "back2", "back3"].map(|joint| (joint, turn(Vec3::X, 20.0)));
    let mut actor = Puppet::new()
        .without("spine")
        .without("neck")
        .playing(&long.key(&bend, Vec3::ZERO), "true");
    assert_turn(turn_of(&mut actor, 0.0, "chest"), turn(Vec3::X, 60.0));
    assert_turn(turn_of(&mut actor, 0.0, "head"), turn(Vec3::X, 60.0));
}

#[test]
fn twist_joints_take_their_share() {
    let target = Puppet::new().with(
        "arm_twist@ upper_arm@ 0.275 1.45 0
        half@ forearm@ 0.63 1.45 0
        hand@ half@ 0.76 1.45 0
        wrist_twist@ forearm@ 0.695 1.45 0",
    );
    let twists = [("upper_arm_l", turn(Vec3::X, 40.0)), ("hand_r", turn(Vec3::X, 80.0))];
    let source = Puppet::new().renamed(|it| format!("a_{it}"));
    let twists = twists.map(|(joint, turn)| (format!("a_{joint}"), turn));
    let source = source.key(&twists.each_ref().map(|(joint, turn)| (&**joint, *turn)), Vec3::ZERO);
    let mut actor = target.with_any_axes(5).playing(&source, "true");
    for (joint, degrees) in [
        ("arm_twist_l", 10.0),
        ("forearm_l", 40.0),
        ("forearm_r", 0.0),
        ("half_r", 40.0),
        ("wrist_twist_r", 60.0),
        ("hand_r", 80.0),
    ] {
        assert_turn(turn_of(&mut actor, 0.0, joint), turn(Vec3::X, degrees));
    }
}

const FINGERS: &str = "
    thumb1@ hand@ 0.79 1.45 0.03
    thumb2@ thumb1@ 0.82 1.45 0.06
    index1@ hand@ 0.85 1.45 0.03
    index2@ index1@ 0.89 1.45 0.03
    index3@ index2@ 0.92 1.45 0.03
    pinky1@ hand@ 0.85 1.45 -0.03
    pinky2@ pinky1@ 0.88 1.45 -0.03";

#[test]
fn fingers_curl_as_the_source_s_do_and_otherwise_stay_as_they_rest() {
    let curl = [("index1_l", turn(Vec3::Z, -50.0)), ("index2_l", turn(Vec3::Z, -40.0))];
    let target = Puppet::new()
        .with(FINGERS)
        .bent("index2_l", turn(Vec3::Z, -20.0))
        .bent("forearm_l", turn(Vec3::X, 60.0));
    let target = target.with_any_axes(6);
    let mut actor = target.playing(&Puppet::new().with(FINGERS).key(&curl, Vec3::ZERO), "true");
    let mut bone = |from, to| actor.place("move", 0.0, to) - actor.place("move", 0.0, from);
    assert!(degrees_between(bone("index2_l", "index3_l"), -Vec3::Y) < 0.5);
    assert!(degrees_between(bone("pinky1_l", "index1_l"), Vec3::Z) < 0.5);

    let mut actor = target.playing(&Puppet::new().moving(), "true");
    let hand = turn_of(&mut actor, 1.0, "hand_l");
    assert_turn(turn_of(&mut actor, 1.0, "index2_l"), hand);
}

#[test]
fn feet_that_hang_from_the_root_follow_their_legs() {
    let source = Puppet::new().moving();
    let mut actor =
        Puppet::new().with("foot@ root 0.1 0.1 0").with_any_axes(7).playing(&source, "true");
    assert_near(
        actor.place("move", 1.0, "toe_l"),
        source.actor().place("move", 1.0, "toe_l"),
        3e-3,
    );
}

fn stocky() -> Puppet {
    Puppet::new().with(
        "hips root 0 0.55 0
        thigh@ hips 0.2 0.525 0
        shin@ thigh@ 0.2 0.27 0
        foot@ shin@ 0.2 0.1 0
        toe@ foot@ 0.2 0.02 0.2
        upper_arm@ collar@ 0.35 1.45 0
        forearm@ upper_arm@ 0.65 1.45 0
        hand@ forearm@ 0.91 1.45 0",
    )
}

#[test]
fn root_motion_scales_with_the_legs_whichever_joint_it_is_taken_from() {
    for joint in ["hips", "root"] {
        let document = format!(
            "source = ['rig', {{ file = 'move', retarget = true }}]\nroot_motion.joint = '{joint}'"
        );
        let mut actor = Actor::new(load(&document, &stocky().beside(&Puppet::new().moving())));
        let travel = actor.travel("move");
        assert_near(travel.translation, Vec3::new(0.15, 0.0, 0.5), 5e-3);
        assert_turn(travel.rotation, turn(Vec3::Y, 40.0));
        assert_near(actor.place("move", 1.0, "hips") * Vec3::new(1.0, 0.0, 1.0), Vec3::ZERO, 5e-3);
    }
}

#[test]
fn a_loop_ends_as_it_starts() {
    let Some(library) = corpus::find("quaternius") else { return };
    let files = pairs::with(MemoryFiles::default(), "rig", &stocky().gltf());
    for name in ["Walk_Loop", "Idle_Loop", "Jog_Fwd_Loop"] {
        let files = pairs::with(files.clone(), "move", &library.copy(Some(library.take(name))));
        let mut actor =
            Actor::new(load("source = ['rig', { file = 'move', retarget = true }]", &files));
        let seam = |actor: &mut Actor| {
            gap(&actor.pose("move", 0.0), &actor.pose("move", actor.duration("move")))
        };
        let (found, own) =
            (seam(&mut actor), seam(&mut Actor::new(load("source = 'move'", &files))));
        assert!(found < own + 2e-3, "{name}: {found} from {own}");
    }
}

#[test]
fn hands_that_meet_can_be_made_to_meet_on_broader_shoulders() {
    let clap =
        [("upper_arm_l", -80.0), ("forearm_l", -60.0), ("upper_arm_r", 80.0), ("forearm_r", 60.0)];
    let source = Puppet::new()
        .key(&[], Vec3::ZERO)
        .key(&clap.map(|(it, by)| (it, turn(Vec3::Y, by))), Vec3::ZERO);
    let apart = |actor: &mut Actor, seconds| {
        (actor.place("move", seconds, "hand_l") - actor.place("move", seconds, "hand_r")).length()
    };
    let (wanted, mut joined) =
        (apart(&mut source.actor(), 1.0), stocky().playing(&source, "{ hands = true }"));
    assert!(apart(&mut stocky().playing(&source, "true"), 1.0) > wanted + 0.29);
    assert!((apart(&mut joined, 1.0) - wanted).abs() < 3e-3);
    assert!((apart(&mut joined, 0.0) - 1.82).abs() < 3e-3);
}

#[test]
fn a_clip_retargeted_to_its_own_rig_comes_back() {
    for (name, clip) in [
        ("Knight", "Dodge_Left"),
        ("quaternius", "Roll_RM"),
        ("locomotions", "run"),
        ("kenney", "Take 001"),
    ] {
        let Some(rig) = corpus::find(name) else { return };
        let files = pairs::with(MemoryFiles::default(), "move", &rig.copy(Some(rig.take(clip))));
        let mut actor = Actor::new(load(
            "source = ['move', { file = 'move', prefix = 'back_', retarget = true }]",
            &files,
        ));
        for seconds in [0.0, 0.13, 0.37] {
            assert!(
                gap(&actor.pose("move", seconds), &actor.pose("back_move", seconds)) < 1e-3,
                "{name}"
            );
        }
    }
}

#[test]
fn a_clip_that_binds_by_name_and_plainly_does_not_fit_is_fitted_unasked() {
    let source = Puppet::new().moving();
    let mut rolled = Puppet::new();
    rolled
        .bones
        .iter_mut()
        .filter(|it| it.name.contains("arm"))
        .for_each(|it| it.axes = turn(Vec3::X, 90.0));
    for target in [Puppet::new().with_any_axes(8), rolled, stocky()] {
        let mut unasked = Actor::new(load("source = ['rig', 'move']", &target.beside(&source)));
        let [asked, plain] =
            ["true", "false"].map(|it| target.playing(&source, it).pose("move", 1.0));
        assert_eq!(unasked.pose("move", 1.0), asked);
        assert!(gap(&asked, &plain) > 0.1);
    }
    let near = Puppet::new().with("shin@ thigh@ 0.1 0.51 0").bent("thigh_l", turn(Vec3::X, -70.0));
    let mut unasked = Actor::new(load("source = ['rig', 'move']", &near.beside(&source)));
    assert_eq!(unasked.pose("move", 1.0), near.playing(&source, "false").pose("move", 1.0));
}

#[test]
fn joints_with_no_role_come_along_where_both_rigs_have_them() {
    let tail = "tail hips 0 0.9 -0.1\n tail2 tail 0 0.9 -0.4";
    let source = Puppet::new().with(tail).key(&[("tail", turn(Vec3::Y, 30.0))], Vec3::ZERO);
    let mut actor = Puppet::new().with(tail).with_any_axes(9).playing(&source, "true");
    assert_turn(turn_of(&mut actor, 0.0, "tail2"), turn(Vec3::Y, 30.0));
}

#[test]
fn a_capture_whose_rest_has_no_shape_goes_by_its_first_frame() {
    // With no rotations the bones lie in a heap, and it takes the first key to stand them up.
    let mut source = Puppet::new().with_any_axes(10).moving().gltf();
    let nodes = source.json["nodes"].as_array_mut().unwrap().iter_mut();
    nodes.for_each(|node| node["rotation"] = serde_json::json!([0, 0, 0, 1]));
    let files = pairs::with(stocky().beside(&Puppet::new()), "move", &source);
    let mut actor =
        Actor::new(load("source = ['rig', { file = 'move', retarget = true }]", &files));
    let mut wanted = stocky().playing(&Puppet::new().moving(), "true");
    assert!(gap(&actor.pose("move", 1.0), &wanted.pose("move", 1.0)) < 5e-3);
}
