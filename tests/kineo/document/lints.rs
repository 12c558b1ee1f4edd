//! What is useless in a document gives a warning, and what is sound gives none.

use super::{CLIPS, headlines, load};

const PARAMETERS: &str =
    "parameters = { x = 0, y = 0, v = [0, 0], on = true, mode = 'a', go = { trigger = true } }";

/// The warnings, but for those of unused parameters. A transition is `FROM TO KEYS`.
fn warnings(states: &str, transitions: &[&str]) -> Vec<String> {
    let table = |transition: &&str| {
        let mut words = transition.splitn(3, ' ');
        let (from, to) = (words.next().unwrap(), words.next().unwrap());
        format!(
            "{{ from = '{from}', to = '{to}'{} }}",
            words.next().map_or(String::new(), |keys| format!(", {keys}"))
        )
    };
    let transitions = Vec::from_iter(transitions.iter().map(table)).join(",\n");
    let text =
        format!("{CLIPS}\n{PARAMETERS}\nstates = {{ {states} }}\ntransitions = [{transitions}]");
    let all = load(&text).unwrap_or_else(|error| panic!("{error}")).warnings().join("\n");
    let messages =
        headlines(&all).into_iter().map(|line| line.split_once(": ").unwrap().1.to_owned());
    messages.filter(|message| !message.ends_with("is unused")).collect()
}

#[track_caller]
fn warns(states: &str, transitions: &[&str], expected: &[&str]) {
    let found = warnings(states, transitions);
    let is_right = found.len() == expected.len()
        && found.iter().zip(expected).all(|(found, words)| found.contains(words));
    assert!(is_right, "{transitions:?} should give {expected:?}, not {found:#?}");
}

const TWO: &str = "a = {}, b = {}";
const UNREACHABLE: &str = "state `b` is unreachable";

#[test]
fn an_unused_parameter_is_shown_at_its_line() {
    let controller =
        load(&format!("{CLIPS}\n[parameters]\nused = 1\nidle = 2\n[states.a]\nspeed = 'used'"));
    assert_eq!(
        controller.unwrap().warnings(),
        ["a.toml:5:1: parameter `idle` is unused\n 5 | idle = 2\n   | ^"]
    );
}

#[test]
fn a_state_that_nothing_leads_to_is_unreachable() {
    warns(TWO, &[], &[UNREACHABLE]);
    warns("a = {}, b.then = 'c', c = {}", &[], &[UNREACHABLE, "state `c` is unreachable"]);
    warns("a.then = 'b', b = {}", &[], &[]);
    warns("a = { then = 'b', loop = true }, b = {}", &[], &["`then` is never taken", UNREACHABLE]);
    warns("a = {}, m.states = { b = {}, c = {} }", &[], &["state `m` is unreachable"]);
    warns("a.then = 'c', m.states = { b = {}, c = {} }", &[], &[UNREACHABLE]);
    warns("m = { entry = [{ to = 'b', when = 'on' }], states = { a = {}, b = {} } }", &[], &[]);
}

#[test]
fn a_condition_that_cannot_hold_never_fires() {
    for when in [
        "false",
        "on && !on",
        "x > 1 && x < 0",
        "x > 1 && 1 >= x",
        "abs(x) < 0",
        "length(v) > 2 && !(length(v) > 1)",
        "mode == 'a' && mode == 'b'",
        "(on || go) && !on && !go",
    ] {
        warns(TWO, &[&format!("a b when = \"{when}\"")], &[UNREACHABLE, "is never true"]);
    }
    for when in [
        "x >= 1 && x <= 1",
        "x > 1 && y < 0",
        "x > 1 && x < 1.5",
        "mode != 'a' && mode != 'b'",
        "x > y",
        "abs(x) > 1 && x < 0",
    ] {
        warns(TWO, &[&format!("a b when = \"{when}\"")], &[]);
    }
    warns(TWO, &["a b when = 'finished'"], &[UNREACHABLE, "loops, so it is never `finished`"]);
    warns("a.loop = false, b = {}", &["a b when = 'finished'"], &[]);
}

#[test]
fn a_transition_that_another_always_beats_never_fires() {
    let three = "a = {}, b = {}, c = {}";
    let beaten = [UNREACHABLE, "the one to `c` always fires first"];
    warns(three, &["a c when = 'x > 1'", "a b when = 'x > 2'"], &beaten);
    warns(three, &["a c", "a b when = 'go'"], &beaten);
    warns(three, &["a c after = 1", "a b after = 2"], &beaten);
    warns(three, &["a c when = 'x > 1'", "a b when = 'x > 2', priority = 1"], &[]);
    warns(three, &["a c when = 'x > 2'", "a b when = 'x > 1'"], &[]);
    warns(three, &["a c after = 2", "a b after = 1, when = 'on'"], &[]);
    warns(
        "a.lock = true, b = {}, c = {}",
        &["a c when = 'go'", "a b when = 'go', cancel = true"],
        &[],
    );
}

#[test]
fn a_transition_that_a_lock_or_a_gate_keeps_out_never_fires() {
    warns(
        "b.lock = true, a = {}",
        &["b a during = 'hit'"],
        &["unreachable", "add `cancel = true`"],
    );
    warns("b.lock = true, a = {}", &["b a during = 'hit', cancel = true"], &[]);
    warns("b.lock = true, a.priority = 1", &["b a during = 'hit'"], &[]);
    warns("a = { lock = true, loop = true }, b = {}", &["a b"], &[UNREACHABLE, "is locked"]);
    warns(
        "a.final = true, b = {}",
        &["* b when = 'on'"],
        &[UNREACHABLE, "is `final` or its target"],
    );
    warns(TWO, &["* b during = 'hit'"], &[UNREACHABLE, "state `a` has no window `hit`"]);
    warns(TWO, &["* b from_frame = 4"], &[UNREACHABLE, "state `a` has no frame 4"]);
    warns("a.then = 'b', b = {}", &["a b after = 0.5"], &["goes to its `then` before"]);
    warns("a.then = 'b', b = {}", &["a b after_plays = 2"], &["goes to its `then` before"]);
    warns("a.then = 'b', b = {}", &["a b after = 0.4, when = 'on'", "a b after_plays = 1"], &[]);
    warns("a = { then = 'b', speed = 0.5 }, b = {}", &["a b after = 0.5"], &[]);
}

#[test]
fn transitions_whose_conditions_hold_at_once_chase_each_other() {
    let ring = ["chase each other, `a` to `b` to `a`"];
    warns(TWO, &["a b when = 'x >= 1'", "b a when = 'x <= 1'"], &ring);
    warns(TWO, &["a b when = 'on'", "b a when = 'x < 1'"], &ring);
    warns(TWO, &["* b when = 'on'", "b a"], &ring);
    warns("a = {}, m.states.b = {}", &["a m when = 'on'", "m a when = 'on'"], &ring);
    warns(
        "a = {}, b = {}, c = {}",
        &["a b when = 'on'", "b c", "c a when = 'x > 0'"],
        &["`a` to `b` to `c` to `a`"],
    );
    warns("a = {}", &["* a when = 'on', restart = true"], &["`a` to `a`"]);

    warns(TWO, &["a b when = 'x > 1'", "b a when = 'x <= 1'"], &[]);
    warns(TWO, &["a b when = 'abs(x) > 1'", "b a when = 'x == 0'"], &[]);
    warns(TWO, &["a b when = 'go'", "b a"], &[]);
    warns(TWO, &["a b when = 'on'", "b a after = 0.1"], &[]);
    warns("a = {}, b.lock = true", &["a b when = 'on'", "b a"], &[]);
    warns("a = {}, b.loop = false", &["a b when = 'on'", "b a when = 'finished'"], &[]);
    warns("a = {}, b = {}, c = {}", &["a b when = 'on'", "b c when = 'on'", "b a"], &[]);
}
