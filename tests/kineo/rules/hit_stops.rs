use crate::stage::{BASE, Stage, strip};

const TICK: f64 = 1.0 / 60.0;

fn fighter() -> Stage {
    Stage::started(&format!(
        "parameters = {{ go = {{ trigger = true }}, hurt = {{ trigger = true }}, vx = 1 }}\nfacing.by = 'vx'
        states = {{ slash = {{ lock = true, turn = true }}, idle.clip = 'slash', hurt = {{ clip = 'slash', priority = 1, lock = true }} }}
        transitions = [{{ from = 'slash', to = 'idle', when = 'go', cancel = true }}, {{ from = '*', to = 'hurt', when = 'hurt' }}]\n{}",
        strip("slash", 9, "")
    ))
}

fn faces_left(stage: &Stage) -> bool {
    let mut flipped = false;
    stage.get().sprites(|sprite| flipped = sprite.flip_x);
    flipped
}

#[test]
fn an_input_that_is_given_in_a_hit_stop_waits_unless_it_leads_to_a_higher_priority() {
    for (trigger, given_after, leaves_in) in [("go", 0, 1), ("go", 2, 10), ("hurt", 2, 3)] {
        let mut stage = fighter();
        stage.set().hit_stop(10.0 * TICK).unwrap();
        let left = (0..30).find(|&tick| {
            if tick == given_after {
                stage.set().set_trigger(trigger).unwrap();
            }
            stage.step(TICK);
            stage.state() != "slash"
        });
        assert_eq!(left, Some(leaves_in - 1), "{trigger} after {given_after}");
    }
}

#[test]
fn the_frame_of_impact_does_not_turn_until_the_hit_stop_ends() {
    let mut stage = fighter();
    stage.set().hit_stop(0.2).unwrap();
    stage.step(0.05);
    stage.set().set_float("vx", -1.0).and(stage.set().set_trigger("go")).unwrap();
    stage.step(0.1);
    assert!(!faces_left(&stage));
    assert!(
        stage.get().explain().to_string().contains("to `idle`: it waits for the end of a hit-stop")
    );
    stage.step(0.1);
    assert!(faces_left(&stage));
    assert_eq!(stage.status().time_in_state, 0.05);
}

#[test]
fn a_forced_state_faces_as_one_that_a_transition_enters() {
    for turns_first in [true, false] {
        let mut stage = fighter();
        for turns in [turns_first, !turns_first] {
            match turns {
                true => stage.set().set_float("vx", -1.0).unwrap(),
                false => stage.set().force_state(BASE, "hurt", 0.0).unwrap(),
            }
        }
        stage.step(TICK);
        assert!(faces_left(&stage));
    }
}
