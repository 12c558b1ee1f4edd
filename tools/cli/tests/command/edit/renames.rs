//! A rename reaches every use, and nothing else.

use serde_json::json;

use super::session::*;

const FIGHTER: &str = r#"format = 1
initial = "idle"

[parameters]
x = 0.0
aim = [0, 0]
abs = 0.0
mode = "x"

[properties]
glow = 0.0

[clips.idle]
grid = { size = [8, 8], count = 2 }
properties.glow.frames = [0, 1]

[clips.hit]
grid = { size = [8, 8], count = 2 }
events = [{ name = "thud", frame = 0 }]
windows = [{ name = "late", frames = [1, 1] }]
boxes = [{ name = "late", rect = [0, 0, 1, 1] }]

[states]
idle = { speed = "abs(abs)+x" }
move.pick = { by = ["aim.x", "`x`"], points = [{ clip = "idle", at = [0, 0] }] }

[states.fight]
then = { to = "idle" }
entry = [{ to = "hit", when = "mode == 'x'" }]
states.hit = { then = "exit" }
transitions = [{ from = ["hit"], to = "move", during = "late" }]

[[transitions]]
from = ["idle", "move"]
to = "fight"
when = "x > 1"

[layers.top]
states.idle = { loop = true }

[[effects]]
state = "idle"
flash = 0.1

[[effects]]
event = "thud"
shake = 1

[editor.nodes.base]
idle = [0, 0]

[editor.nodes.top]
idle = [1, 1]
"#;

fn fighter() -> Session {
    let it = Session::on("fighter.toml", FIGHTER);
    assert_eq!(it.tab.view["compiled"], 1, "{}", it.tab.view["problems"]);
    it
}

#[test]
fn a_parameter_is_renamed_in_expressions() {
    let mut it = fighter();
    let uses = [("\nx =", "\n\"top speed\" ="), ("+x", "+`top speed`"), ("`x`", "`top speed`")];
    let uses = [&uses[..], &[("x > 1", "`top speed` > 1")]].concat();
    it.rewrites(&rename("parameters.x", "top speed"), &uses);
    it.rewrites(&rename("parameters.abs", "b"), &[("abs =", "b ="), ("(abs)", "(b)")]);
    it.refuses(&rename("parameters.x", "aim"), "refused: the name `aim` is taken");
    it.refuses(&rename("parameters.x", "not"), "refused: `not` means something else");
}

#[test]
fn a_state_is_renamed_in_its_own_layer_and_plays_on() {
    let mut it = fighter();
    let uses = [
        (r#"initial = "idle""#, r#"initial = "rest""#),
        (r#"idle = { speed = "abs(abs)+x" }"#, r#"rest = { speed = "abs(abs)+x", clip = "idle" }"#),
        (r#"to = "idle""#, r#"to = "rest""#),
        (r#"["idle", "move"]"#, r#"["rest", "move"]"#),
        (r#"state = "idle""#, r#"state = ["idle", "rest"]"#),
        ("idle = [0, 0]", "rest = [0, 0]"),
    ];
    it.rewrites(&rename("states.idle", "rest"), &uses);
    it.rewrites(&rename("states.fight", "war"), &[("fight", "war")]);
    it.refuses(&rename("states.idle", "hit"), "refused: the name `hit` is taken");
    it.refuses(&rename("states.idle", "exit"), "refused: `exit` means something else");
}

#[test]
fn a_state_with_no_clip_takes_the_clip_of_its_new_name() {
    let mut it = fighter();
    it.tab.edit(&set("layers.top.states.new", "{}")).unwrap();
    it.rewrites(&rename("layers.top.states.new", "hit"), &[("states.new", "states.hit")]);
}

#[test]
fn clips_layers_and_marks_are_renamed() {
    let mut it = fighter();
    let played = (r#"then = "exit" }"#, r#"then = "exit", clip = "punch" }"#);
    it.rewrites(&rename("clips.hit", "punch"), &[("clips.hit", "clips.punch"), played]);
    it.rewrites(&rename("layers.top", "arms"), &[(".top]", ".arms]")]);
    it.rewrites(&rename("clips.hit.windows.0.name", "open"), &[("late", "open")]);
    it.rewrites(&rename("clips.hit.events.0.name", "boom"), &[("thud", "boom")]);
    it.rewrites(&rename("properties.glow", "a.b"), &[("glow", "\"a.b\"")]);
}

#[test]
fn a_clip_of_the_art_becomes_a_copy() {
    let source = json!(crate::support::sample("hero.aseprite"));
    let text = format!("format = 1\nsource = {source}\nstates.run = {{}}\n");
    let mut it = Session::on("hero.toml", text);
    let outside = json!({ "document": "hero.toml", "files": it.tab.view["outside"] });
    it.tab.view = it.tab.call("allow", outside).unwrap();
    let copy = "{ clip = \"dash\" }\n\n[clips.dash]\nfrom = \"run\"\n";
    it.rewrites(&rename("clips.run", "dash"), &[("{}\n", copy)]);
    it.refuses(&rename("clips.run", "idle"), "refused: the name `idle` is taken");
}

#[test]
fn the_keys_of_actions_the_rig_and_matching_follow() {
    let text = r#"format = 1
parameters = { pace = [0, 0] }
clips.bow = { duration = 1, sections = [{ name = "hold", times = [0, 1], next = "hold" }] }
layers.arms.weight = "playing( 'bow' ) or playing('arms') or tag('bow')"
colliders.skull.radius = 1
springs.mane.colliders = ["skull"]
ik.wrist.look_at = "head"
twist.wrist.from = "hand"
rig = { order = ["twist.wrist", "ik.wrist"], spring_weight = "pace.x" }
lod = [{ keep = "twist.wrist" }]
stride.velocity = "pace"

[states.go.match]
clips = ["bow", "walk*"]
exclude = ["bow", { clip = "bow", times = [0, 1] }]
narrow = [{ when = true, clips = "bow" }]
velocity = "pace"
facing = ["pace.y", 0]
"#;
    let mut it = Session::on("archer.toml", text);
    it.rewrites(&rename("parameters.pace", "gait"), &[("pace", "gait")]);
    it.rewrites(&rename("clips.bow.sections.0.name", "wait"), &[("hold", "wait")]);
    it.rewrites(&rename("layers.arms", "top"), &[("arms", "top")]);
    it.rewrites(&rename("colliders.skull", "head"), &[("skull", "head")]);
    it.rewrites(&rename("twist.wrist", "cuff"), &[("twist.wrist", "twist.cuff")]);
    it.rewrites(&rename("clips.bow", "aim"), &[("bow", "aim"), ("tag('aim')", "tag('bow')")]);
}
