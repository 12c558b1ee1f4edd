//! The document orders the nodes, weighs them, and switches them off by level of detail.

use kineo::{JointOverride, LineKind, OverrideMode};

use super::*;
use crate::stage::assert_fails;

const ARM: &str =
    "states.idle = {}\nik.arm.two_bone = ['left_upper_arm', 'left_forearm', 'left_hand']";
const POINT: Vec3 = Vec3::new(0.3, 1.3, 0.3);

#[test]
fn nodes_run_in_the_order_that_the_document_sets() {
    for (order, reaches) in
        [("[]", true), ("['ik.arm', 'overrides']", false), ("['springs', 'overrides', 'ik']", true)]
    {
        let mut stage = Stage::mannequin(&format!("{ARM}\nrig.order = {order}"));
        let lean = JointOverride::new(OverrideMode::Additive, 1.0).with_rotation(yaw(30.0));
        stage
            .aim("arm", IkTarget::new(POINT, 1.0))
            .set()
            .set_joint_override("spine", lean)
            .unwrap();
        assert_eq!((stage.place("left_hand") - POINT).length() < 1e-4, reaches, "{order}");
    }
}

#[test]
fn a_clip_s_curve_weighs_a_chain_as_the_pose_blends_it() {
    let clips = "properties.grip = 0.0\nparameters.go = false\nstates.held = {}
        clips.held = { from = 'idle', properties.grip.keys = [{ time = 0, value = 1 }] }
        transitions = [{ from = 'idle', to = 'held', when = 'go', fade = { duration = 1, ease = 'linear' } }]";
    let [mut curved, mut plain] = ["ik.arm.weight = \"property('grip')\"", ""]
        .map(|weight| Stage::mannequin(&format!("{ARM}\n{clips}\n{weight}")));
    for (stage, weight) in [(&mut curved, 1.0), (&mut plain, 0.25)] {
        stage
            .step(0.1)
            .aim("arm", IkTarget::new(POINT, weight))
            .set()
            .set_bool("go", true)
            .unwrap();
        stage.step(0.25);
    }
    assert!(most_turn(&curved.locals(), &plain.locals()) < 0.01);
    assert_eq!(curved.world.dump(), plain.world.dump());
    assert_near(curved.step(1.0).place("left_hand"), POINT.to_array(), 1e-4);
}

#[test]
fn levels_of_detail_switch_nodes_off() {
    let document = "states.still = {}\nsprings.tail = { roots = 't3', gravity = 2 }\nik.look.look_at = ['t0']
        lod = [{ keep = 'springs' }, { keep = ['ik.look'] }, { keep = 'springs', skip = 't3' }, {}]";
    let mut stage = Stage::built(&tailed(), document);
    stage.aim("look", IkTarget::new(Vec3::new(9.0, 1.0, 9.0), 1.0));
    for (level, wanted) in
        (0..).zip([[true, true], [false, true], [true, false], [false; 2], [false; 2], [false; 2]])
    {
        stage.set().set_lod(level);
        stage.frames(20);
        let turned = ["t0", "t3"]
            .map(|joint| degrees_between(stage.local(joint).rotation, Quat::IDENTITY) > 1.0);
        assert_eq!(turned, wanted, "level {level}");
    }
}

#[test]
fn there_are_lines_for_all_that_the_rig_does() {
    let mut stage = Stage::mannequin(&format!(
        "{ARM}\n{LEGS}\nplanting.lock = true\nsprings.head.joints = 'head'\ncolliders.back = {{ joint = 'spine', end_joint = 'neck', radius = 0.1 }}"
    ));
    stage.aim("arm", IkTarget::new(POINT, 1.0));
    (0..20).for_each(|frame| _ = stage.put(at(10.0, 0.0, frame as f32 * 0.005)).frame(FRAME));
    let mut lines = Vec::new();
    // The host may ask for poses as it draws.
    stage.get().debug_lines(|line| lines.push((line, stage.in_world("head"))));
    use LineKind::*;
    let counts = [Bone, Target, Collider, Contact, Path, Spring]
        .map(|kind| lines.iter().filter(|it| it.0.kind == kind).count());
    assert_eq!(counts, [19, 4, 100, 32, 7, 1]);
    let (spring, head) = lines.iter().find(|it| it.0.kind == Spring).unwrap();
    assert_near(spring.from, head.to_array(), 1e-5);
}

#[test]
fn mistakes_are_named() {
    for (keys, cause) in [
        ("rig.order = ['ik.leg']", "unknown node `ik.leg`"),
        ("rig.order = ['ik', 'ik.arm']", "already listed"),
        ("ik.arm.target = 'left_hand'", "could never reach"),
        ("ik.arm.weight = \"property('grip')\"", "unknown property"),
        ("ik.b = { chain = ['hips', 'head'], limits.head.cone = 5 }", "does not bend"),
        (
            "ik.b = { chain = ['hips', 'head'], limits.hips = { hinge = [1, 0, 0], degrees = [9, 1] } }",
            "least first",
        ),
        ("ik.b = { look_at = ['neck'], aim = 'left_hand' }", "not at or below"),
        ("springs.a.stiffness = 1", "needs `joints` or `roots`"),
        ("springs.a = { joints = 'head', drag = 2 }", "`drag` is from 0 to 1"),
        ("springs.a = { joints = 'head', colliders = 'skull' }", "unknown collider"),
        ("springs = { a.roots = 'neck', b.joints = 'head' }", "already swings in `a`"),
        ("colliders.a.joint = 'head'", "needs `radius` or `normal`"),
        ("stride.velocity = 1", "needs the `legs`"),
        ("copy.a = { joint = 'neck', from = 'head' }", "one that it carries"),
        (
            "layers.a = { mask = 'neck', space = 'model', additive = true }",
            "replaces what is below",
        ),
    ] {
        assert_fails(load(mannequin_files(), "model.glb", &format!("{ARM}\n{keys}")), cause);
    }
}

#[test]
fn the_manual_s_examples_load() {
    let mut gltf = Gltf::new();
    gltf.json["nodes"] = json!([{"name": "hips", "children": []}]);
    let limbs = [
        "hips spine chest neck head",
        "hips tail_1 tail_2 tail_3 tail_4",
        "hips left_thigh left_shin left_foot",
        "hips right_thigh right_shin right_foot",
        "chest left_upper_arm left_forearm left_forearm_twist left_hand",
        "chest right_hand muzzle",
        "chest cloak_left",
        "chest cloak_right",
        "chest left_shoulder_plate",
    ];
    let mut names = vec!["hips"];
    for pair in limbs.iter().flat_map(|it| it.split(' ').zip(it.split(' ').skip(1))) {
        let node = gltf
            .push("/nodes", json!({"name": pair.1, "children": [], "translation": [0, 0.1, 0]}));
        gltf.push(
            &format!("/nodes/{}/children", names.iter().position(|it| *it == pair.0).unwrap()),
            json!(node),
        );
        names.push(pair.1);
    }
    gltf.json["skins"] =
        json!([{"joints": Vec::from_iter((0..names.len()).filter(|&it| names[it] != "muzzle"))}]);
    gltf.clip("idle").turns(0, &[0.0; 2]);
    let examples =
        Vec::from_iter(include_str!("../../../../docs/rig.md").split("```toml\n").skip(1));
    assert!(examples.len() > 5);
    for example in examples {
        let files = gltf.files().with("hero.gltf", gltf.json.to_string());
        let files = files.with("hero.toml", example.split("```").next().unwrap());
        let controller = Controller::load_from("hero.toml", &files).unwrap();
        assert_eq!(controller.warnings(), [""; 0]);
        Stage::new(controller).frames(2).locals();
    }
}
