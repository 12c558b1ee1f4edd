use crate::stage::{BASE, Stage};

const COMBO: &str = "parameters.again = { trigger = true }
    clips = { first.duration = 0.5, second.duration = 0.5 }
    states.combo.states = { first = { then = 'second' }, second = {} }";

#[test]
fn a_machine_that_is_the_target_restarts() {
    let restarted = "exit second, exit combo, enter combo, enter first";
    for from in ["combo", "second"] {
        let mut stage = Stage::new(&format!(
            "{COMBO}\ntransitions = [{{ from = '{from}', to = 'combo', when = 'again' }}]"
        ));
        stage.step(0.7);
        stage.set().set_trigger("again").unwrap();
        assert_eq!(stage.step(0.0), restarted);
        stage.step(0.7);
        stage.set().force_state(BASE, "combo", 0.0).unwrap();
        assert_eq!(stage.step(0.0), restarted);
        stage.set().force_state(BASE, "second", 0.0).unwrap();
        assert_eq!(stage.step(0.0), "exit first, enter second");
    }
}

#[test]
fn a_trigger_that_chooses_an_entry_is_consumed_however_the_machine_was_reached() {
    type Way = fn(&mut Stage);
    let ways: [(&str, Way); 4] = [
        ("land", |_| {}),
        ("ground", |_| {}),
        ("wait", |stage| stage.set().force_state(BASE, "ground", 0.0).unwrap()),
        ("wait", |stage| stage.set().travel(BASE, "ground").unwrap()),
    ];
    for (initial, way) in ways {
        let mut stage = Stage::new(&format!(
            "initial = '{initial}'\nparameters.punch = {{ trigger = true, buffer = 0.9 }}
            clips = {{ land.duration = 0.2, idle.duration = 1, jab.duration = 0.25, wait.duration = 1 }}
            transitions = [{{ from = 'wait', to = 'ground', after = 0.1, when = 'finished' }}]
            [states]\nland.then = 'ground'\nwait = {{}}
            [states.ground]\nentry = [{{ to = 'jab', when = 'punch' }}]
            states = {{ idle = {{}}, jab = {{ then = 'idle' }} }}
            transitions = [{{ from = 'idle', to = 'jab', when = 'punch' }}]"
        ));
        stage.set().set_trigger("punch").unwrap();
        way(&mut stage);
        assert_eq!(stage.step(2.0).matches("enter jab").count(), 1, "from {initial}");
    }
}

#[test]
fn after_counts_the_time_in_the_machine_that_from_names() {
    for (from, seconds) in [("air", 2.0), ("fall", 3.5), ("*", 3.5)] {
        let mut stage = Stage::new(&format!(
            "clips = {{ rise.duration = 1.5, fall.duration = 1, flail.duration = 1 }}
            transitions = [{{ from = '{from}', to = 'flail', after = 2 }}]
            states.air.states.up.states.rise.then = 'fall'\nstates.air.states.fall = {{}}\nstates.flail = {{}}"
        ));
        stage.step(seconds - 0.01);
        assert_eq!(stage.state(), "fall");
        stage.step(0.01);
        assert_eq!(stage.state(), "flail");
    }
}

#[test]
fn the_status_says_whether_the_previous_state_had_finished() {
    let mut stage = Stage::started(COMBO);
    stage.step(0.7);
    assert!(stage.status().previous_finished);
    stage.set().force_state(BASE, "first", 0.0).unwrap();
    assert!(!stage.status().previous_finished);
}
