use kineo::{PlayMode, PlayOptions};

use crate::stage::{BASE, Stage, assert_near};

#[test]
fn a_speed_that_is_a_ratio_ends_on_its_tick() {
    let clip = "clips.hurt = { grid = { size = [8, 8], count = 12 }, fps = 60 }";
    for ticks in 1..=90 {
        let speed = 12.0 / ticks as f32;
        let by_formula = Stage::new(&format!(
            "{clip}\nparameters.n = {ticks}\nstates.hurt = {{ speed = '12 / n', loop = false }}"
        ));
        let [mut played, mut scaled] = [(); 2].map(|()| Stage::new(clip));
        let mut options = PlayOptions::default();
        options.mode = PlayMode::Hold;
        scaled
            .set()
            .play_with(BASE, "hurt", &options)
            .and(scaled.set().set_time_scale(speed))
            .unwrap();
        options.speed = speed;
        played.set().play_with(BASE, "hurt", &options).unwrap();
        for mut stage in [by_formula, played, scaled] {
            let finished = (1..100).find(|_| stage.step(1.0 / 60.0).contains("finished"));
            assert_eq!(finished, Some(ticks));
        }
    }
}

#[test]
fn clips_that_are_played_in_place_match_a_speed_by_their_points() {
    for (speed, rate) in [(3.0, 1.0), (6.0, 2.0), (0.5, 0.5), (2.0, 1.0)] {
        let mut stage = Stage::new(&format!(
            "parameters.speed = {speed}\nclips = {{ walk.duration = 1, run.duration = 1 }}
            states.move.blend = {{ by = 'speed', match_speed = true, points = [{{ clip = 'walk', at = 1 }}, {{ clip = 'run', at = 3 }}] }}"
        ));
        stage.step(0.1);
        assert_near(stage.status().time as f32, 0.1 * rate);
    }
}

#[test]
fn clips_with_different_numbers_of_strides_blend_marker_by_marker() {
    let gait = |name, strides: u32, stride: f32| {
        let marks = |item: &dyn Fn(u32, f32) -> String, last| {
            Vec::from_iter((0..last).map(|at| item(at % 2, at as f32 * stride / 2.0))).join(", ")
        };
        format!(
            "[clips.{name}]\nduration = {}\nmarkers = [{}]\nevents = [{}]\nproperties.foot.keys = [{}]\n",
            strides as f32 * stride,
            marks(&|side, time| format!("{{ name = 'm{side}', time = {time} }}"), 2 * strides),
            marks(
                &|side, time| format!("{{ name = 'step', value = {side}, time = {time} }}"),
                2 * strides
            ),
            marks(&|side, time| format!("{{ value = {side}, time = {time} }}"), 2 * strides + 1),
        )
    };
    for (walk, run) in [(2, 1), (1, 3), (2, 3), (2, 2)] {
        let mut stage = Stage::started(&format!(
            "parameters.pace = 0.25\nstates.move.blend = {{ by = 'pace', points = [{{ clip = 'walk', at = 0 }}, {{ clip = 'run', at = 1 }}] }}\n{}{}",
            gait("walk", walk, 1.0),
            gait("run", run, 0.5),
        ));
        for step in 1..20 {
            let pace = if step % 5 < 3 { 0.25 } else { 0.75 };
            stage.set().set_float("pace", pace).unwrap();
            // Half a stride, whose length is the weighted mean.
            let events =
                stage.step(f64::from(1.0 - 0.5 * pace) / 2.0 + if step == 1 { 1e-5 } else { 0.0 });
            assert!(
                (stage.number("foot") - (step % 2) as f32).abs() < 1e-3,
                "{walk} and {run}, step {step}"
            );
            assert_eq!(
                events.matches("event step").count(),
                1,
                "{walk} and {run}, step {step}: {events}"
            );
        }
    }
}
