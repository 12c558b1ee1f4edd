//! A property takes the values that its keys promise, and its file's own where it has none.

use kineo::{Controller, Value};
use serde_json::json;

use crate::{
    gltf_fixture::Gltf,
    stage::{Stage, assert_near, strip},
};

/// The values of a cubic track over one second, a millisecond apart.
fn curve(keys: &[(f32, f32)]) -> Vec<f32> {
    let keys: String =
        keys.iter().map(|(at, it)| format!("{{ time = {at}, value = {it} }},")).collect();
    let track = format!("{{ interpolation = 'cubic', keys = [{keys}] }}");
    let mut stage = Stage::started(&format!(
        "states.a = {{}}\nclips.a = {{ duration = 1, properties.p = {track} }}"
    ));
    let next = |_| {
        let value = stage.number("p");
        stage.step(0.001);
        value
    };
    (0..1_000).map(next).collect()
}

#[test]
fn a_cubic_track_stays_between_its_keys() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..20 {
        let times = [0, 50 + random.usize(..200), 300, 310 + random.usize(..600), 1_000];
        let mut values = times.map(|_| [0.0, 1.0, 30.0, 31.0, 90.0][random.usize(..5)]);
        values[4] = values[if round % 2 == 0 { 0 } else { 4 }];
        let curve = curve(&Vec::from_iter(times.map(|it| it as f32 / 1e3).into_iter().zip(values)));
        for (times, values) in times.windows(2).zip(values.windows(2)) {
            let between = values[0].min(values[1]) - 1e-3..=values[0].max(values[1]) + 1e-3;
            assert!(curve[times[0]..times[1]].iter().all(|it| between.contains(it)), "{values:?}");
        }
    }
}

#[test]
fn a_cubic_loop_keeps_its_speed_across_the_seam() {
    let bob = curve(&[(0.0, 0.0), (0.25, 1.0), (0.5, 0.0), (0.75, -1.0), (1.0, 0.0)]);
    assert_near(bob[1] - bob[999], bob[499] - bob[501]);
    assert!(curve(&[(0.0, 0.0), (0.5, 1.0), (1.0, 2.0)])[1] < 1e-4, "a ramp starts at rest");
}

#[test]
fn a_stepped_track_sets_nothing_before_its_first_key() {
    let tracks = "properties.safe.keys = [{ frame = 3, value = true }]\n\
        properties.cell = { interpolation = 'constant', keys = [{ frame = 3, value = 8 }] }\n\
        properties.glow.keys = [{ frame = 3, value = 8 }]";
    let head = "properties = { safe = false, cell = 1, glow = 1 }\nstates.a = {}\n";
    let mut stage = Stage::started(&(head.to_owned() + &strip("a", 6, tracks)));
    for (step, expected) in [(0.0, [0.0, 1.0, 8.0]), (0.3, [1.0, 8.0, 8.0]), (0.3, [0.0, 1.0, 8.0])]
    {
        stage.step(step);
        assert_eq!(["safe", "cell", "glow"].map(|path| stage.number(path)), expected);
    }
}

#[test]
fn a_models_own_value_is_its_propertys_default() {
    let mut file = Gltf::new();
    let paths = [
        "1/emissiveFactor",
        "10/emissiveFactor",
        "1/pbrMetallicRoughness/metallicFactor",
        "1/alphaCutoff",
    ];
    for (path, width) in paths.into_iter().zip([3, 3, 1, 1]) {
        let pointer = json!({"KHR_animation_pointer": {"pointer": format!("/materials/{path}")}});
        file.animate(
            json!({"path": "pointer", "extensions": pointer}),
            "STEP",
            &[0.0],
            width,
            &vec![0.25; width],
        );
    }
    file.json["materials"] =
        (0..11).map(|it| json!({"emissiveFactor": [it, 0, 0.5], "name": "a"})).collect();
    let document =
        "format = 1\nsource = 'model.gltf'\nproperties.'/materials/1/alphaCutoff' = 0.75";
    let controller = Controller::load_from("a", &file.files().with("a", document)).unwrap();
    let mut stage = Stage::of(&controller);
    stage.step(0.0);
    let expected = [
        Value::Vec3([1.0, 0.0, 0.5]),
        Value::Vec3([10.0, 0.0, 0.5]),
        Value::Number(1.0),
        Value::Number(0.75),
    ];
    assert_eq!(
        paths.map(|path| stage.get().property(&*format!("/materials/{path}")).unwrap()),
        expected
    );
}
