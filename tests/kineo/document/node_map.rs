//! An engine's copy of a skeleton is matched to Kineo's, whatever its importer did to it.

use kineo::{
    asset::{HostNode, NodeOptions, Skeleton},
    math::{Quat, Transform, Vec3},
};
use serde_json::json;

use crate::gltf_fixture::Gltf;

const RESTS: [[f32; 3]; 5] =
    [[0.0, 1.0, 0.0], [0.0, 0.4, 0.1], [0.3, 0.0, 0.0], [-0.3, 0.0, 0.0], [-0.2, -0.1, 0.0]];
const PARENTS: [Option<usize>; 5] = [None, Some(0), Some(1), Some(1), Some(3)];

fn skeleton(names: [&str; 5]) -> Skeleton {
    let mut file = Gltf::new();
    let node = |index: usize| {
        let children = Vec::from_iter((0..5).filter(|&child| PARENTS[child] == Some(index)));
        json!({"name": names[index], "translation": RESTS[index], "children": children})
    };
    file.json["nodes"] = (0..5).map(node).collect();
    file.json["skins"] = json!([{"joints": [0, 1, 2, 3, 4]}]);
    file.load().unwrap().skeleton
}

fn node(name: &str, parent: Option<usize>, translation: Vec3) -> HostNode<'_> {
    HostNode { name, parent, rest: Transform { translation, ..Transform::IDENTITY } }
}

fn nodes(names: [&str; 5], scale: f32) -> Vec<HostNode<'_>> {
    (0..5).map(|it| node(names[it], PARENTS[it], Vec3::from(RESTS[it]) * scale)).collect()
}

fn joints(skeleton: &Skeleton, nodes: &[HostNode<'_>], options: NodeOptions) -> Vec<Option<usize>> {
    skeleton.match_nodes(nodes, options).unwrap().links.iter().map(|link| link.joint).collect()
}

const ALL: [Option<usize>; 5] = [Some(0), Some(1), Some(2), Some(3), Some(4)];

#[test]
fn names_match_as_each_engine_spells_them() {
    let own = skeleton(["rig:Hips", "Upper Spine.001", "a:Arm", "b:Arm", "Hand__end"]);
    for names in [
        ["rig_Hips", "Upper Spine.001", "a_Arm", "b_Arm", "Hand__end"],
        ["mixamorig_Hips", "Upper Spine_001", "a_Arm", "b_Arm", "Hand__end"],
        ["Hips", "UpperSpine.001", "Arm_1", "Arm_2", "Hand"],
    ] {
        // With every node at one place, only the names can tell.
        assert_eq!(joints(&own, &nodes(names, 0.0), NodeOptions::default()), ALL, "{names:?}");
    }
}

#[test]
fn renamed_nodes_match_by_their_rests_at_any_scale() {
    let own = skeleton(["hips", "", "arm", "arm", "hand"]);
    let theirs = nodes(["hips", "bone_1", "arm", "arm_2", "hand"], 100.0);
    let map = own.match_nodes(&theirs, NodeOptions::default()).unwrap();
    assert!(map.links.iter().map(|link| link.joint).eq(ALL) && (map.scale - 100.0).abs() < 1e-3);
}

#[test]
fn a_pose_is_carried_across_dropped_and_added_nodes() {
    let own = skeleton(["hips", "spine", "left", "right", "hand"]);
    let mut options = NodeOptions::default();
    options.fixed_roots = true;
    let theirs = [
        node("hand", Some(1), Vec3::new(-0.5, 0.1, 0.1)),
        node("pivot", Some(2), Vec3::new(0.0, 0.2, 0.0)),
        node("hips", Some(3), Vec3::new(0.0, 1.0, 0.0)),
        node("hips", None, Vec3::new(5.0, 0.0, 0.0)),
    ];
    assert_eq!(joints(&own, &theirs, options), [Some(4), None, Some(0), None]);
    let mut pose = Vec::from_iter(own.joints().iter().map(|joint| joint.rest));
    pose[3].translation.z = 1.0;
    let hand = own.match_nodes(&theirs, options).unwrap().matrix(&own, 0, &pose).unwrap();
    assert!((hand.translation() - Vec3::new(-0.5, 0.1, 1.1)).length() < 1e-5);
}

#[test]
fn nodes_with_new_names_and_turned_axes_match_by_their_places() {
    let own = skeleton(["hips", "spine", "left", "right", "hand"]);
    let mut theirs = nodes(["A", "B", "C", "D", "E"], 3.0);
    let turn = Quat::from_axis_angle(Vec3::Y, 1.0);
    theirs[0].rest.rotation = turn;
    theirs[1..]
        .iter_mut()
        .for_each(|it| it.rest.translation = turn.inverse() * it.rest.translation);
    let mut options = NodeOptions::default();
    assert_eq!(joints(&own, &theirs, options), [None; 5]);
    options.turned_axes = true;
    assert_eq!(joints(&own, &theirs, options), ALL);
}

#[test]
fn renamed_limbs_that_were_straightened_match_by_their_lengths() {
    let own = skeleton(["hips", "spine", "left", "right", "hand"]);
    let mut theirs = nodes(["A", "B", "C", "D", "E"], 2.0);
    theirs[1].rest.rotation = Quat::from_axis_angle(Vec3::Z, 0.3);
    theirs[3].rest.rotation = Quat::from_axis_angle(Vec3::Z, 1.0);
    let mut options = NodeOptions::default();
    options.turned_axes = true;
    assert_eq!(joints(&own, &theirs, options), ALL);
}

#[test]
fn godot_s_import_hints_are_no_part_of_a_name() {
    let own = skeleton(["door-col", "lid_RIGID.001", "c", "d", "e"]);
    let theirs = [node("door", None, Vec3::X), node("lid_001", Some(0), Vec3::X)];
    assert_eq!(joints(&own, &theirs, NodeOptions::default()), [Some(0), Some(1)]);
}

#[test]
fn a_broken_hierarchy_is_refused() {
    let own = skeleton(["a", "b", "c", "d", "e"]);
    for (parent, cause) in [(0, "cycle"), (1, "not among")] {
        let error = own.match_nodes(&[node("a", Some(parent), Vec3::ZERO)], NodeOptions::default());
        assert!(error.unwrap_err().message().contains(cause));
    }
}
