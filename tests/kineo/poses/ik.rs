//! IK reaches what it can, stays finite where it cannot, and obeys its weights and limits.

use kineo::{ErrorKind, IkTarget, JointOverride, OverrideMode, Snapshot};

use super::*;

/// An arm of lengths 0.4 and 0.3 with a twist joint in it, under a parent of some scale.
fn arm(scale: [f32; 3], wrist: [f32; 3], keys: &str) -> Stage {
    let mut gltf = Gltf::new();
    gltf.json["nodes"] = json!([
        {"name": "body", "children": [1], "scale": scale, "rotation": yaw(30.0).to_array()},
        {"name": "shoulder", "children": [2], "translation": [0, 1, 0]},
        {"name": "twist", "children": [3], "translation": [0.1, 0, 0], "rotation": [0.6, 0, 0, 0.8]},
        {"name": "elbow", "children": [4], "translation": [0.3, 0, 0]},
        {"name": "wrist", "translation": wrist},
    ]);
    gltf.clip("still").turns(4, &[0.0; 2]);
    Stage::built(&gltf, &format!("[ik.arm]\ntwo_bone = ['shoulder', 'elbow', 'wrist']\n{keys}"))
}

const BENT: [f32; 3] = [0.18, 0.24, 0.0];
const STRAIGHT: [f32; 3] = [0.3, 0.0, 0.0];

impl Stage {
    fn reach(&mut self, target: IkTarget) -> Vec3 {
        self.set().set_ik_target("arm", target).unwrap();
        self.place("wrist")
    }
}

#[test]
fn two_bones_reach_any_reachable_target_with_the_elbow_towards_the_pole() {
    let mut dice = Dice(3);
    for scale in [[1.0; 3], [0.01; 3], [40.0; 3], [-2.0, 2.0, 2.0]] {
        for wrist in [BENT, STRAIGHT, [-0.3, 0.0, 0.0]] {
            let (mut stage, unit) = (arm(scale, wrist, ""), scale[1]);
            let shoulder = stage.place("shoulder");
            let behind = (shoulder - stage.place("wrist")).normalized().unwrap();
            for round in 0..60 {
                let way = if round < 4 { behind } else { dice.point().normalized().unwrap() };
                let distance = [0.1, 0.7, 0.4 + 0.3 * dice.number()][(round % 7).min(2)];
                let (position, pole) = (shoulder + way * (distance * unit), dice.point());
                let target = IkTarget::new(position, 1.0);
                assert_near(stage.reach(target), position.to_array(), 7e-4 * unit);
                let found = stage.reach(target.with_pole(shoulder + pole * unit));
                assert_near(found, position.to_array(), 7e-4 * unit);
                let side = |offset: Vec3| way.cross(offset).normalized().unwrap();
                let elbow = stage.place("elbow") - shoulder;
                assert!(!(0.12..0.68).contains(&distance) || side(elbow).dot(side(pole)) > 0.999);
            }
        }
    }
}

#[test]
fn a_soft_limit_straightens_smoothly_and_never_fully() {
    let mut stage = arm([1.0; 3], BENT, "soft = 0.2");
    let mut reached = |distance| stage.reach(IkTarget::new(Vec3::new(0.0, 1.0, distance), 1.0)).z;
    assert!((reached(0.5) - 0.5).abs() < 1e-4);
    let spans = [0.56, 0.6, 0.7, 0.8, 1.2].map(&mut reached);
    assert!(spans.is_sorted() && spans[2] < 0.66 && spans[4] < 0.7 && spans[4] > 0.69, "{spans:?}");
}

#[test]
fn a_target_has_a_weight_and_may_have_a_rotation() {
    let mut stage = arm([2.0; 3], BENT, "");
    let (animated, position) = (stage.locals(), Vec3::new(0.3, 2.2, 0.6));
    let target = |weight| IkTarget::new(position, weight).with_rotation(yaw(70.0));
    stage.reach(target(1.0));
    assert_yaw(stage.model("wrist").to_transform().rotation, 70.0);
    let full = stage.locals();
    stage.reach(target(0.25));
    for ((animated, part), full) in animated.iter().zip(stage.locals()).zip(full) {
        let [some, all] = [part, full].map(|it| degrees_between(animated.rotation, it.rotation));
        assert!((some - 0.25 * all).abs() < 0.05);
    }
    stage.reach(target(0.0));
    assert_eq!(stage.locals(), animated);
}

#[test]
fn unreachable_and_degenerate_targets_give_finite_poses() {
    let look = "[ik.look]\nlook_at = ['shoulder', 'wrist']";
    for (scale, wrist) in
        [([1.0; 3], STRAIGHT), ([1.0; 3], [0.0; 3]), ([0.0; 3], BENT), ([1e-9; 3], BENT)]
    {
        let mut stage = arm(scale, wrist, look);
        let points = [stage.place("shoulder"), stage.place("wrist"), Vec3::ZERO, Vec3::ONE * 1e9];
        for (position, pole) in points.into_iter().flat_map(|a| points.map(|b| (a, b))) {
            let target = IkTarget::new(position, 0.9).with_pole(pole).with_rotation(yaw(180.0));
            stage.set().set_ik_target("look", target).unwrap();
            stage.reach(target);
            assert!(stage.matrices(Space::Model).iter().flat_map(|it| it.0).all(f32::is_finite));
        }
    }
    let far = IkTarget::new(Vec3::new(0.0, 1.0, 50.0), 1.0);
    assert_near(arm([1.0; 3], BENT, "").reach(far), [0.0, 1.0, 0.7], 1e-4);
}

#[test]
fn a_look_at_chain_faces_its_target_within_its_limits() {
    let document = "ik.look = { look_at = ['chest', 'neck', 'head'], max_degrees = [10, 20, 40] }";
    let mut stage = Stage::mannequin(document);
    let (rest, forward) =
        (stage.locals(), stage.model("head").inverse().unwrap().transform_vector(Vec3::Z));
    let target = Vec3::new(2.0, 2.5, 3.0);
    stage.set().set_ik_target("look", IkTarget::new(target, 1.0)).unwrap();
    let wanted = (target - stage.place("head")).normalized().unwrap();
    assert_near(stage.model("head").transform_vector(forward), wanted.to_array(), 1e-4);

    stage.set().set_ik_target("look", IkTarget::new(Vec3::new(3.0, 1.6, -3.0), 1.0)).unwrap();
    for (joint, limit) in [("spine", 0.0), ("chest", 10.0), ("neck", 20.0), ("head", 40.0)] {
        let turned =
            degrees_between(rest[stage.index(joint)].rotation, stage.local(joint).rotation);
        assert!((turned - limit).abs() < 0.01, "{joint} turned {turned}");
    }
}

#[test]
fn overrides_replace_add_and_place() {
    let mut stage = arm([2.0; 3], STRAIGHT, "");
    let animated = stage.locals();
    let half = JointOverride::new(OverrideMode::Local, 0.5).with_rotation(yaw(80.0));
    stage.set().set_joint_override("wrist", half.with_translation(Vec3::X)).unwrap();
    assert_yaw(stage.local("wrist").rotation, 40.0);
    assert_near(stage.local("wrist").translation, [0.65, 0.0, 0.0], 1e-6);

    // Set after its child's, but applied before it.
    let placed = JointOverride::new(OverrideMode::Model, 1.0).with_rotation(yaw(10.0));
    stage.set().set_joint_override("wrist", placed.with_translation(Vec3::ONE)).unwrap();
    let added = JointOverride::new(OverrideMode::Additive, 1.0).with_rotation(yaw(15.0));
    stage.set().set_joint_override("body", added.with_scale(Vec3::ONE * 1.5)).unwrap();
    assert_yaw(stage.local("body").rotation, 45.0);
    assert_near(stage.local("body").scale, [3.0; 3], 1e-6);
    assert_near(stage.place("wrist"), [1.0; 3], 1e-5);
    assert_yaw(stage.model("wrist").to_transform().rotation, 10.0);

    for joint in ["wrist", "body"] {
        stage.set().set_joint_override(joint, JointOverride::default()).unwrap();
    }
    assert_eq!(stage.locals(), animated);
}

#[test]
fn a_snapshot_holds_the_targets() {
    let (mut stage, mut snapshot) = (arm([1.0; 3], BENT, ""), Snapshot::new());
    let reached = stage.reach(IkTarget::new(Vec3::new(0.2, 1.2, 0.2), 1.0));
    stage.world.take_snapshot(&mut snapshot);
    assert_ne!(stage.reach(IkTarget::default()), reached);
    stage.world.restore_snapshot(&snapshot).unwrap();
    assert_eq!(stage.place("wrist"), reached);
}

#[test]
fn a_bad_request_names_its_cause_and_its_batch_changes_nothing() {
    let mut stage = arm([1.0; 3], BENT, "");
    let (before, good) = (stage.locals(), IkTarget::new(Vec3::ONE, 1.0));
    for (chain, target, words) in [
        ("arn", good, "did you mean `arm`"),
        ("arm", IkTarget::new(Vec3::ONE * f32::NAN, 1.0), "position"),
        ("arm", IkTarget::new(Vec3::ONE, 1.5), "weight"),
        ("arm", good.with_pole(Vec3::ONE * f32::INFINITY), "pole"),
        ("arm", good.with_rotation([0.0; 4].into()), "rotation"),
    ] {
        let batch = [(stage.id, "arm".into(), good), (stage.id, chain.into(), target)];
        let error = stage.world.set_ik_targets(batch).unwrap_err();
        assert!(error.message().contains(words), "{error}");
        assert_eq!(stage.locals(), before);
    }
}

#[test]
fn overrides_have_a_limit() {
    let (mut gltf, most) = (Gltf::new(), kineo::limits::OVERRIDES);
    gltf.json["nodes"] = (0..=most).map(|node| json!({"name": node.to_string()})).collect();
    (0..=most).for_each(|node| _ = gltf.turns(node, &[0.0; 2]));
    let mut stage = Stage::built(&gltf, "");
    let change = JointOverride::new(OverrideMode::Local, 1.0);
    let all: Vec<_> =
        stage.joint_names().into_iter().map(|joint| (stage.id, joint, change)).collect();
    assert_eq!(
        stage.world.set_joint_overrides(all.clone()).unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );
    stage.world.set_joint_overrides(all[1..].to_vec()).unwrap();
    stage.world.set_joint_overrides(all[1..].to_vec()).unwrap();
}

#[test]
fn mistakes_in_the_document_name_their_cause() {
    for (document, words) in [
        ("ik.a = {}", "needs `two_bone` or `look_at`"),
        ("ik.a.two_bone = ['hips', 'spine']", "three joints, not 2"),
        ("ik.a.two_bone = ['hips', 'head', 'neck']", "`neck` is not below `head`"),
        ("ik.a = { two_bone = ['hips', 'neck', 'head'], soft = 2 }", "`soft` is from 0 to 1"),
        ("ik.a.look_at = ['haed']", "did you mean `head`"),
        ("ik.a.look_at = []", "needs a joint"),
        ("ik.a = { look_at = ['head'], max_degrees = [1, 2] }", "one for each of the 1 joints"),
        ("ik.a = { look_at = ['head'], forward = [0, 0, 0] }", "no direction"),
        ("planting = {}", "needs `legs`"),
        (
            "planting = { pelvis = 'head', legs.l = ['left_thigh', 'left_shin', 'left_foot'] }",
            "above every leg",
        ),
        ("lod = [{ skip = 'toes' }]", "unknown joint `toes`"),
    ] {
        let error = load(mannequin_files(), "model.glb", document).unwrap_err();
        assert!(
            error.message().contains(words) && error.message().contains("poses.toml:3"),
            "{error}"
        );
    }
}

#[test]
fn the_example_in_the_manual_loads_with_no_warning() {
    let page = include_str!("../../../docs/skeletons.md");
    let example = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let files = crate::document::art().with("posing.toml", example);
    let controller = Controller::load_from("posing.toml", &files).unwrap();
    assert_eq!(controller.warnings(), [""; 0]);
    assert_eq!(controller.ik_chains(), ["left_hand", "gaze"].map(Name::new));
    assert_eq!(controller.legs(), ["left", "right"].map(Name::new));
}
