//! Expressions give the values that arithmetic and logic give, and say why a condition is false.

use kineo::{Name, World};

use super::load;

const PARAMETERS: &str = r#"parameters = { a = 6, b = -2, zero = 0, yes = true, no = false, v = [3, -4], mode = "run", go = { trigger = true }, "größe" = 2, "is on" = true, min = 1 }"#;

/// A world whose one animator has just tried a transition on this condition.
fn tried(condition: &str) -> World {
    let states = "states = { before.clip = false, after.clip = false }";
    let transition =
        format!("transitions = [{{ from = 'before', to = 'after', when = ''' {condition} ''' }}]");
    let controller = load(&[PARAMETERS, states, &transition].join("\n")).unwrap();
    let mut world = World::new();
    world.create_animator(&controller).unwrap();
    world.update(0.0).unwrap();
    world
}

fn holds(condition: &str) -> bool {
    tried(condition).events().last().unwrap().name == Name::new("after")
}

#[test]
fn arithmetic_has_the_usual_precedence() {
    for (expression, value) in [
        ("a + b * 2", 2.0),
        ("(a + b) * 2", 8.0),
        ("a - b - 1", 7.0),
        ("a / b / 3", -1.0),
        ("-a + +1 - -b", -7.0),
        ("2 * 3 + a", 12.0),
        (".5 + 1e1 + 25E-2", 10.75),
        ("abs(b)", 2.0),
        ("min(a, 3, b)", -2.0),
        ("max(b, a, 3)", 6.0),
        ("clamp(a, 0, 1) + clamp(b, -1, 1) * 4 + clamp(a, 0, 9) * 16", 93.0),
        ("length(v)", 5.0),
        ("length(b)", 2.0),
        ("length(a, b, 3)", 7.0),
        ("v.x * 10 + v.y", 26.0),
        ("größe + min(min, 5)", 3.0),
        ("a / zero", 0.0),
        ("zero / zero", 0.0),
        ("a * 3e38", 0.0),
    ] {
        assert!(holds(&format!("{expression} == {value}")), "{expression}");
        assert!(!holds(&format!("{expression} != {value}")), "{expression}");
    }
}

#[test]
fn conditions_have_the_usual_precedence() {
    for (condition, value) in [
        ("yes || no && no", true),
        ("(yes or no) and no", false),
        ("!no && !no", true),
        ("!yes || yes", true),
        ("not a < b and yes", true),
        ("not yes and no", false),
        ("yes == !no", true),
        ("yes != (a > b)", false),
        ("a < 6", false),
        ("a <= 6", true),
        ("a > 6", false),
        ("a >= 6", true),
        ("mode == 'run' && mode != \"Run\"", true),
        ("`is on`", true),
        ("go", false),
        ("1 < 2 && true", true),
        ("false", false),
    ] {
        assert_eq!(holds(condition), value, "{condition}");
    }
}

#[test]
fn an_explanation_gives_only_the_false_parts_with_their_values() {
    let world = tried("yes && (a + b > 9 || mode == 'walk') && go && length(v) < 1 && !yes");
    let explanation = world.animator(world.animators().next().unwrap()).unwrap().explain();
    let reasons = explanation.layers[0].transitions[0].reasons.join("; ");
    let expected = "`a + b > 9` is false (a = 6, b = -2); `mode == 'walk'` is false (mode = 'run'); \
        `go` is not set; `length(v) < 1` is false (v = [3.0, -4.0]); `!yes` is false (yes = true)";
    assert!(reasons.ends_with(expected), "{reasons}");
}
