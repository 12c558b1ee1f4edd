//! Any named node can be asked for, though a pose holds only the joints.

use super::*;

#[test]
fn a_node_that_is_no_joint_is_a_socket() {
    let mut gltf = Gltf::new();
    gltf.clip("turn").turns(1, &[0.0, 90.0]);
    gltf.json["nodes"][1]["children"] = json!([2]);
    gltf.push("/nodes", json!({"children": [3], "scale": [2, 2, 2]}));
    gltf.push("/nodes", json!({"name": "gun:muzzle", "translation": [0, 0, 1]}));
    gltf.push("/nodes", json!({"name": "spawn", "translation": [0, 7, 0]}));
    let mut stage = Stage::built(&gltf, "states.turn.loop = false");
    assert_eq!(stage.step(1.0).joint_names().len(), 2);
    let socket = |name| stage.get().socket(name).map(|it| it.translation());
    for (name, place) in [
        ("gun:muzzle", [3.0, 0.0, 0.0]),
        ("muzzle", [3.0, 0.0, 0.0]),
        ("spawn", [0.0, 7.0, 0.0]),
        ("#1", [1.0, 0.0, 0.0]),
    ] {
        assert_near(socket(name).unwrap(), place, 1e-3);
    }
    assert!(socket("stock").is_err());
}

#[test]
fn blender_s_empties_and_bones_are_sockets() {
    for (document, name, place) in [
        ("06-empty-socket/glb.toml", "Muzzle", [0.1, 2.1, 0.0]),
        ("06-empty-socket/fbx.toml", "Muzzle", [0.9, 1.5, 0.0]),
        ("03-bone-named-as-mesh/socket.toml", "Head", [0.0, 1.5, 0.0]),
    ] {
        let Some(mut stage) = Stage::reported(document) else { return };
        assert_near(stage.step(1.0).get().socket(name).unwrap().translation(), place, 5e-3);
    }
}
