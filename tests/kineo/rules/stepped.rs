use crate::stage::Stage;

fn cells(talk: &str, more: &str) -> Vec<f32> {
    let mut stage = Stage::started(&format!(
        "fade = 0.2\nstates = {{ idle = {{}}, talk = {{}} }}\ntransitions = [{{ from = 'idle', to = 'talk', after = 0.1 }}]\n{more}
        clips.idle = {{ duration = 1, properties.cell = {{ interpolation = 'constant', keys = [{{ time = 0, value = 2 }}, {{ time = 0.25, value = 4 }}] }} }}
        clips.talk = {{ duration = 1, properties.cell = {talk} }}"
    ));
    Vec::from_iter((0..4).map(|_| {
        stage.step(0.075);
        stage.number("cell")
    }))
}

#[test]
fn a_stepped_property_takes_only_values_that_are_keyed() {
    let stepped = "{ interpolation = 'constant', keys = [{ time = 0, value = 8 }, { time = 0.1, value = 9 }] }";
    assert_eq!(cells(stepped, ""), [2.0, 8.0, 9.0, 9.0]);
    assert_eq!(cells("{ keys = [{ time = 0, value = 8 }] }", ""), [2.0, 8.0, 8.0, 8.0]);
    assert_eq!(
        cells(stepped, "layers.top = { weight = 0.5, states.idle = {} }"),
        [2.0, 2.0, 2.0, 4.0]
    );
    assert_eq!(
        cells(stepped, "layers.top = { additive = true, states.idle = {} }"),
        [2.0, 8.0, 9.0, 11.0]
    );
}

#[test]
fn a_property_that_some_track_glides_blends() {
    let faded = cells(
        "{ keys = [{ time = 0, value = 8 }, { time = 0.5, value = 8 }, { time = 1, value = 9 }] }",
        "",
    )[1];
    assert!((faded - 3.5).abs() < 1e-4, "{faded}");
}
