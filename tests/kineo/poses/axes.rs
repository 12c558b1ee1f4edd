//! A world in a host's own axes gives and takes what any other does, converted.

use kineo::{
    AnimatorId, Controller, Ground, IkTarget, JointOverride, OverrideMode, Space, Value, World,
    WorldOptions,
    asset::{Clip, Interpolation, JointPart},
    math::{Axes, Axis, Mat4, Quat, Transform, Vec3},
};

use crate::stage::assert_fails;

pub fn unreal() -> Axes {
    Axes::new(Axis::Z, Axis::X, true, 100.0).unwrap()
}

pub fn world_in(axes: Axes) -> World {
    let mut options = WorldOptions::default();
    options.axes = axes;
    World::with_options(&options)
}

#[track_caller]
fn assert_same(actual: Mat4, expected: Mat4) {
    let is_near = |(a, b): (&f32, f32)| (a - b).abs() < 2e-3;
    assert!(actual.0.iter().zip(expected.0).all(is_near), "{actual:?} is not {expected:?}");
}

/// A mannequin that walks, reaches, stands on a slope and has its head turned.
fn busy(controller: &Controller, axes: Axes) -> (World, AnimatorId) {
    let mut world = world_in(axes);
    let id = world.create_animator(controller).unwrap();
    let mut animator = world.animator_mut(id).unwrap();
    let point = |x, y, z| axes.point(Vec3::new(x, y, z));
    let turn = axes.rotation(Quat::from_axis_angle(Vec3::new(0.6, 0.8, 0.0), 0.7));
    animator.set_parameter("velocity_z", Value::Number(3.0)).unwrap();
    let reach = IkTarget::new(point(0.3, 1.3, 0.3), 1.0).with_pole(point(1.0, 0.5, -1.0));
    animator.set_ik_target("left_hand", reach.with_rotation(turn)).unwrap();
    let slope = axes.direction(Vec3::new(0.28, 0.96, 0.0));
    animator.set_ground("left", Ground::new(point(0.1, 0.1, 0.0), slope, 1.0)).unwrap();
    let change = JointOverride::new(OverrideMode::Local, 1.0).with_rotation(turn);
    let change = change.with_translation(point(0.01, 0.1, 0.03));
    let change = change.with_scale(axes.scale(Vec3::new(1.1, 1.2, 1.3)));
    animator.set_joint_override("head", change).unwrap();
    (0..5).for_each(|_| world.update(0.1).unwrap());
    (world, id)
}

#[test]
fn directions_go_where_the_host_has_them() {
    let (left, up, forward) =
        (Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0), Vec3::new(0.0, 0.0, 1.0));
    let ways = |axes: Axes| [left, up, forward].map(|it| axes.point(it).to_array());
    assert_eq!(ways(unreal()), [[0.0, -100.0, 0.0], [0.0, 0.0, 100.0], [100.0, 0.0, 0.0]]);
    let unity = Axes::new(Axis::Y, Axis::Z, true, 1.0).unwrap();
    assert_eq!(ways(unity), [[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    let blender = Axes::new(Axis::Z, Axis::NegativeY, false, 1.0).unwrap();
    assert_eq!(ways(blender), [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, -1.0, 0.0]]);
    assert_eq!(Axes::new(Axis::Y, Axis::Z, false, 1.0).unwrap(), Axes::default());
    assert_fails(Axes::new(Axis::Y, Axis::NegativeY, false, 1.0), "one axis");
    assert_fails(Axes::new(Axis::Y, Axis::Z, false, f32::NAN), "NaN units");
}

#[test]
fn every_output_is_converted_and_every_input_converted_back() {
    let controller = Controller::load("samples/assets/mannequin.toml").unwrap();
    let (own, id) = busy(&controller, Axes::default());
    let own = own.animator(id).unwrap();
    for axes in [unreal(), Axes::new(Axis::NegativeX, Axis::Y, false, 3.0).unwrap()] {
        let (world, id) = busy(&controller, axes);
        let host = world.animator(id).unwrap();
        for space in [Space::Local, Space::Model, Space::Skin(0)] {
            let [own, host] = [&own, &host].map(|animator| {
                let mut matrices = vec![Mat4::IDENTITY; animator.pose().count(space).unwrap()];
                animator.pose().matrices(space, &mut matrices).unwrap();
                matrices
            });
            own.iter().zip(host).for_each(|(own, host)| assert_same(host, axes.matrix(own)));
        }
        let socket = own.socket("left_hand").unwrap();
        assert_same(host.socket("left_hand").unwrap(), axes.matrix(&socket));
        let placed = |translation, rotation| {
            Transform { translation, rotation, ..Transform::IDENTITY }.to_matrix()
        };
        let [from, to] = [&own, &host].map(|animator| {
            let (foot, moved) = (animator.feet().next().unwrap(), animator.root_motion());
            assert!(moved.translation.length() > 0.05);
            [placed(foot.position, foot.rotation), placed(moved.translation, moved.rotation)]
        });
        from.iter().zip(to).for_each(|(own, host)| assert_same(host, axes.matrix(own)));
    }
}

#[test]
fn a_converted_model_goes_with_the_poses() {
    let (own, axes) = (Controller::load("samples/assets/mannequin.glb").unwrap(), unreal());
    let model = own.model().unwrap();
    let converted = model.in_axes(axes).unwrap();
    let [from, to] = [&*model, &converted].map(|it| it.meshes[0].geometry.vertices[7]);
    assert_eq!((to.position, to.normal), (axes.point(from.position), axes.direction(from.normal)));
    assert_same(converted.skins[0].inverse_binds[3], axes.matrix(&model.skins[0].inverse_binds[3]));

    let mut world = world_in(axes);
    let id = world.create_animator(&own).unwrap();
    let mut locals = vec![Transform::IDENTITY; converted.skeleton.joints().len()];
    world.animator(id).unwrap().pose().transforms(&mut locals).unwrap();
    for (local, joint) in locals.iter().zip(converted.skeleton.joints()) {
        assert_same(local.to_matrix(), joint.rest.to_matrix());
    }
}

#[test]
fn an_added_clip_is_in_the_worlds_axes_however_often_it_is_copied_or_saved() {
    let controller = Controller::load("samples/assets/mannequin.glb").unwrap();
    let mut clip = Clip::new("rise", 1.0).unwrap();
    let keys = [(0.0, Value::Vec3([0.0; 3])), (1.0, Value::Vec3([10.0, 20.0, 200.0]))];
    clip.set_joint_track("root", JointPart::Translation, Interpolation::Linear, &keys).unwrap();
    let mut world = world_in(unreal());
    let id = world.create_animator(&controller).unwrap();
    world.animator_mut(id).unwrap().add_clip(&clip).unwrap();
    let copy = world.animator(id).unwrap().clip("rise").unwrap().clone();
    let mut animator = world.animator_mut(id).unwrap();
    animator.add_clip(&copy).and_then(|()| animator.play("rise")).unwrap();
    world.update(0.5).unwrap();
    let mut loaded = world_in(unreal());
    let ids = loaded.load(&world.save(), &[controller], &[clip]).unwrap();
    for (world, id) in [(world, id), (loaded, ids[0])] {
        let place = world.animator(id).unwrap().socket("root").unwrap().translation();
        assert!((place - Vec3::new(5.0, 10.0, 100.0)).length() < 0.01, "{place:?}");
    }
}
