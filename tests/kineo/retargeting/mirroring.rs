//! A mirrored clip is the clip in a mirror, on any rig with a left and a right.

use super::{
    puppet::{Puppet, turn},
    *,
};

const MIRRORED: &str = "source = 'model.gltf'
    clips.other = { from = 'move', mirror = true }
    clips.back = { from = 'other', mirror = true }";

fn reflected(place: Vec3, across: Vec3) -> Vec3 {
    place - across * (2.0 * place.dot(across))
}

#[test]
fn each_joint_goes_where_its_twin_was_whatever_their_axes_and_names() {
    let masked =
        |name: &str| format!("j{}", Vec::from_iter(name.bytes().map(|it| it.to_string())).concat());
    let beast = Puppet::new().bent("spine", turn(Vec3::X, 85.0));
    for (puppet, facing) in
        [(Puppet::new(), 0.0), (Puppet::new(), 90.0), (beast.clone(), 0.0), (beast, 90.0)]
    {
        let (facing, names) =
            (turn(Vec3::Y, facing), Vec::from_iter(puppet.bones.iter().map(|it| it.name.clone())));
        let puppet = puppet.with_any_axes(1).bent("root", facing).moving();
        for rename in [&masked as &dyn Fn(&str) -> String, &str::to_owned] {
            let mut actor =
                Actor::new(load(MIRRORED, &puppet.clone().renamed(rename).gltf().files()));
            for name in &names {
                let twin = if name.ends_with("_l") {
                    name.replace("_l", "_r")
                } else {
                    name.replace("_r", "_l")
                };
                let wanted = reflected(actor.place("move", 0.7, &rename(&twin)), facing * Vec3::X);
                assert_near(actor.place("other", 0.7, &rename(name)), wanted, 3e-3);
            }
        }
    }
}

#[test]
fn the_corpus_s_clips_are_mirrored_and_come_back_when_mirrored_again() {
    for (name, clip) in [
        ("Knight", "Dodge_Left"),
        ("quaternius", "Punch_Cross"),
        ("locomotions", "walk"),
        ("kenney", "Take 001"),
        ("CesiumMan", ""),
    ] {
        let Some(rig) = corpus::find(name) else { return };
        let mut actor = Actor::new(load(MIRRORED, &rig.copy(Some(rig.take(clip))).files()));
        for seconds in [0.1, 0.3] {
            let [own, other, back] =
                ["move", "other", "back"].map(|clip| actor.pose(clip, seconds));
            assert!(gap(&own, &back) < 1e-3 * rig.height(), "{name}");
            for (role, twin) in
                [("leftHand", "rightHand"), ("rightToes", "leftToes"), ("head", "head")]
            {
                let wanted =
                    reflected(own[rig.joint_in(&actor.controller, twin)].translation(), Vec3::X);
                assert_near(
                    other[rig.joint_in(&actor.controller, role)].translation(),
                    wanted,
                    0.01 * rig.height(),
                );
            }
        }
    }
}

#[test]
fn a_fox_whose_twins_have_different_numbers_is_mirrored() {
    let Some(path) = crate::support::shared("corpus/skeletal/khronos/Fox.glb") else { return };
    let files = MemoryFiles::default().with("fox.glb", std::fs::read(path).unwrap());
    let mut actor = Actor::new(load(
        "source = 'fox.glb'\nclips.other = { from = 'Walk', mirror = true }",
        &files,
    ));
    let wanted = reflected(actor.place("Walk", 0.2, "b_RightHand_08"), Vec3::X);
    assert_near(actor.place("other", 0.2, "b_LeftHand_011"), wanted, 0.3);
}

#[test]
fn root_motion_goes_the_other_way() {
    let files = Puppet::new().with_any_axes(2).moving().gltf().files();
    let travel = Actor::new(load(&format!("{MIRRORED}\nroot_motion.joint = 'hips'"), &files))
        .travel("other");
    assert_near(travel.translation, Vec3::new(-0.3, 0.0, 1.0), 2e-3);
    assert_near(travel.rotation * Vec3::Z, turn(Vec3::Y, -40.0) * Vec3::Z, 2e-3);
}

#[test]
fn markers_change_feet_so_that_a_blend_keeps_in_step() {
    let step = |foot| [(foot, turn(Vec3::X, -60.0))];
    let marching =
        Puppet::new().key(&[], Vec3::ZERO).key(&step("thigh_l"), Vec3::ZERO).key(&[], Vec3::ZERO);
    let files = marching.key(&step("thigh_r"), Vec3::ZERO).key(&[], Vec3::ZERO).gltf().files();
    for markers in [
        "feet = ['foot_l', 'foot_r']",
        "clips.move.markers = [{ name = 'left', time = 1.9 }, { name = 'right', time = 3.9 }]",
    ] {
        let blend = "parameters.side = 0.5\nstates.march.blend = { by = 'side', points = [{ clip = 'move', at = 0 }, { clip = 'other', at = 1 }] }";
        let mut actor = Actor::new(load(&format!("{MIRRORED}\n{markers}\n{blend}"), &files));
        let highest = (0..40).map(|_| {
            actor.world.update(0.1).unwrap();
            let mut matrices = vec![Mat4::IDENTITY; 22];
            actor
                .world
                .animator(actor.id)
                .unwrap()
                .pose()
                .matrices(Space::Model, &mut matrices)
                .unwrap();
            matrices[actor.controller.find_joint("foot_l").unwrap()].translation().y
        });
        // Out of step, each leg would lift only half way.
        assert!(highest.fold(0.0, f32::max) > 0.45, "{markers}");
    }
}

#[test]
fn a_joint_that_only_one_side_has_stays_on_its_hand() {
    let puppet = Puppet::new().with("sword hand_r -0.8 1.45 0.3").with_any_axes(3).moving();
    let mut actor = Actor::new(load(MIRRORED, &puppet.gltf().files()));
    let [own, other] = ["move", "other"].map(|it| {
        actor.matrix(it, 1.0, "hand_r").inverse().unwrap() * actor.matrix(it, 1.0, "sword")
    });
    assert!(gap(&[own], &[other]) < 1e-3);
}

#[test]
fn a_rig_with_no_sides_is_refused() {
    let files = Puppet::of("root - 0 0 0\n tip root 0 1 0").key(&[], Vec3::X).gltf().files();
    assert_refused(MIRRORED, &files, "the skeleton has no left and right joints");
}
