//! Each mistake gives one error, with its file, its line, a caret on it and the nearest valid name.

use kineo::{Controller, ErrorKind, import::MemoryFiles};

use super::{CLIPS, art, headlines, load};

/// Checks that there is one error, that it has the `words`, and that its caret is at the `§`.
#[track_caller]
fn refuses(before: &str, marked: &str, words: &str) {
    let text = format!("{before}\n{marked}");
    let error = load(&text.replace('§', "")).err().unwrap_or_else(|| panic!("{marked} loads"));
    let ahead = text.split_once('§').unwrap().0;
    let (line, column) =
        (ahead.split('\n').count() + 1, ahead.rsplit('\n').next().unwrap().chars().count() + 1);
    let found = headlines(error.message());
    let is_right = found.len() == 1
        && found[0].starts_with(&format!("a.toml:{line}:{column}: "))
        && found[0].contains(words);
    assert!(is_right, "{marked}\nshould give `{words}` at {line}:{column}, but gives\n{error}");
}

#[test]
fn a_wrong_key_or_type_is_named() {
    for (text, words) in [
        ("§inital = 'a'", "unknown key `inital`; did you mean `initial`?"),
        ("§Initial = 'a'", "did you mean `initial`?"),
        ("initial = §3", "expected a string, not 3"),
        ("states = §[]", "expected a table, not a list"),
        ("states.a = §[]", "expected a table, not a list"),
        ("states.a.lock = §'yes'", "expected true or false, not the string \"yes\""),
        ("states.a.priority = §1.5", "expected a whole number, not 1.5"),
        ("states.a.priority = §99999999999", "too large"),
        ("states.a.speed = §[1]", "an expression"),
        ("states.a = { then = { to = 'a', §fad = 1 } }", "did you mean `fade`?"),
        ("states.x = { §clp = 'a' }", "did you mean `clip`?"),
        ("fade = §nan", "NaN"),
        ("fade = §-1", "not negative"),
        ("fade = §12:30:00", "time of day"),
        ("fade = { ease = §'inout' }", "did you mean `in_out`?"),
        ("states.a = {}\ntransitions = [§{ from = 'a' }]", "the key `to` is missing"),
        ("states.a = {}\ntransitions = [{ from = 'a', §too = 'a' }]", "did you mean `to`?"),
        ("states.a = {}\ntransitions = [{ from = §[], to = 'a' }]", "needs a state"),
        ("initial = §", "string"),
    ] {
        refuses(CLIPS, text, words);
    }
}

#[test]
fn a_wrong_parameter_is_named() {
    for (text, words) in [
        ("p = §[1, 2, 3]", "a number, a pair, a bool or a string"),
        ("p = §{}", "needs a `default`"),
        ("p = { §defalt = 1 }", "did you mean `default`?"),
        ("p = { default = true, damp = §1 }", "only to a number or a vec2"),
        ("p = { default = 1, damp = §-1 }", "not negative"),
        ("p = { default = 1, buffer = §1 }", "only to a trigger"),
        ("p = { trigger = true, default = §1 }", "does not apply to a trigger"),
        ("p = { trigger = true, damp = §1 }", "does not apply to a trigger"),
        ("§finished = true", "a word of expressions"),
        ("§'' = true", "cannot be empty"),
    ] {
        refuses("[parameters]", text, words);
    }
    refuses(CLIPS, "parameters.p = §{}\nstates.a.speed = 'p'", "needs a `default`");
}

#[test]
fn a_wrong_clip_is_named() {
    for (text, words) in [
        ("fps = 1\ndurations = §[1, 1]", "give `fps` or `durations`, not both"),
        ("durations = §[1]", "there are 1 durations, but clip `a` has 2 frames"),
        ("durations = [1, §0]", "longer than 0 s"),
        ("durations = [1, §'x']", "expected a number"),
        ("fps = §-1", "fps is -1"),
        ("direction = §'ping_pong'", "did you mean `pingpong`?"),
        ("repeat = §-1", "not negative"),
        ("repeat = §70000", "the limit is 65535"),
        ("events = [{ name = 'e', frame = §2 }]", "frame 2 is past the end of clip `a`"),
        ("events = [{ name = 'e', time = §0.168 }]", "outside clip `a`"),
        ("events = [{ name = 'e', fraction = §1.1 }]", "from 0 to 1"),
        ("events = [§{ name = 'e' }]", "needs a `frame`"),
        ("events = [{ name = 'e', frame = 0, time = §0 }]", "not both"),
        ("events = [{ name = 'e', frame = 0, value = §[1] }]", "2, 3 or 4 numbers"),
        ("windows = [{ name = 'w', frames = §[1, 0] }]", "must end after it begins"),
        ("windows = [{ name = 'w', frames = §[0, 2] }]", "past the end"),
        ("windows = [{ name = 'w', frames = §[0, 1, 1] }]", "expected a list of 2, not of 3"),
        ("windows = [{ name = 'w', times = §[0, 1] }]", "outside clip"),
        ("windows = [§{ name = 'w' }]", "needs `frames`"),
        ("cut = §[0, 0.1]", "only to a clip of a model"),
        ("max_error = §0.1", "only to a clip of a model"),
        ("root_motion = §{ joint = 'hips' }", "only to a clip of a model"),
        ("duration = §1", "not both"),
        ("image = §'b.png'", "unknown PNG source `b.png`"),
        ("properties.§p = {}", "needs `keys` or `frames`"),
        ("properties.p.frames = §[1]", "has 2 frames"),
        ("properties.p.frames = [1, §true]", "expected a number"),
        (
            "properties.p.keys = [{ frame = 1, value = 0 }, §{ frame = 0, value = 0 }]",
            "out of order",
        ),
        ("properties.p.keys = [{ time = §1, value = 0 }]", "outside clip"),
    ] {
        refuses("[states.a]\n[clips.a]\ngrid = { size = [8, 8], count = 2 }", text, words);
    }
    refuses("states.a = {}", "clips.a.grid = §{ size = [8, 8], count = 0 }", "at least 1");
    refuses("states.a = {}", "clips.a.grid = { size = §[8], count = 1 }", "a list of 2");
    refuses("states.a = {}", "clips.§a.fps = 3", "needs a `grid`");
    refuses("", "properties.p = { type = 'color', default = §'#12' }", "#rrggbb");
    refuses("", "properties.p = { type = 'quat', default = §[0, 0, 0, 0] }", "not all 0");
    refuses("", "properties.p = §{}", "needs a `type` or a `default`");
}

#[test]
fn a_wrong_state_or_transition_is_named() {
    for (text, words) in [
        ("initial = §'A'\nstates.a = {}", "unknown state `A`; did you mean `a`?"),
        ("states.§bb = {}", "unknown clip `bb`; did you mean `b`?"),
        ("states.a.clip = §true", "false for none"),
        ("states.§'*'.clip = 'a'", "cannot name one"),
        ("states.a.speed = §1e4", "the limit is 1000"),
        ("states.a.then = §'exit'", "must be written in one"),
        ("states.a.initial = §'a'", "only to a machine"),
        ("states.m.states.a.then = §'exit'", "machine `m` needs a `then`"),
        ("states.m = { clip = §'a', states.a = {} }", "does not apply to a machine"),
        ("states.a = {}\nstates.m.states.§a = {}", "has a state `a` already"),
        ("states.b = {}\nstates.m = { initial = §'b', states.a = {} }", "not within machine `m`"),
        ("states.b = {}\ntransitions = [{ from = ['b', §'bb'], to = 'b' }]", "did you mean `b`?"),
        (
            "states.b = {}\ntransitions = [{ from = 'b', to = 'b', during = §'hti' }]",
            "did you mean `hit`?",
        ),
        (
            "states.a = {}\ntransitions = [{ from = 'a', to = 'a', during = §'hit' }]",
            "state `a`: unknown window",
        ),
        (
            "states.a = {}\ntransitions = [{ from = '*', to = 'a', during = §'hti' }]",
            "did you mean `hit`?",
        ),
        (
            "states.a = {}\ntransitions = [{ from = 'a', to = 'a', from_frame = §4 }]",
            "has 4 frames",
        ),
        ("states.a = {}\ntransitions = [{ from = 'a', to = 'a', after = §-1 }]", "not negative"),
        ("states.a = {}\ntransitions = [{ from = 'a', to = 'a', after_plays = §-1 }]", "from 0 to"),
        ("layers.up.weight = §2", "from 0 to 1"),
        ("layers.up.mask = §'hips'", "no source is a model"),
        ("layers.up.additive.clip = §'bb'", "did you mean `b`?"),
        ("layers.up.additive = { clip = 'a', time = §1 }", "outside clip `a`"),
        ("states.a = {}\nlayers.base.states.§b = {}", "must all be at the top level"),
    ] {
        refuses(CLIPS, text, words);
    }
}

#[test]
fn a_wrong_blend_or_pick_is_named() {
    for (text, words) in [
        ("clip = 'a'\npick = §{ by = 'x', points = [{ clip = 'a', at = 0 }] }", "not both"),
        ("pick = { by = 'x', points = §[] }", "at least one point"),
        ("pick = { by = 'v', points = [{ clip = 'a', at = §0 }] }", "must be a pair"),
        ("pick = { by = 'x', points = [{ clip = 'a', at = §[0, 1] }] }", "must be one number"),
        ("pick = { by = §['x', 'x', 'x'], points = [{ clip = 'a', at = 0 }] }", "a pair of them"),
        ("pick = { by = 'x', points = [§{ clip = 'a' }] }", "`at` is missing"),
        ("pick = { by = 'x', points = [§{ at = 0 }] }", "needs a `clip`"),
        ("pick = { by = 'x', points = [{ clip = 'a', at = 0, weight = §1 }] }", "has no `by`"),
        ("blend = §{ points = [{ clip = 'a', at = 0 }] }", "needs a `by`"),
        ("blend = { match_speed = §true, points = [{ clip = 'a', weight = 1 }] }", "has a `by`"),
        (
            "blend = { by = 'x', kind = §'cartesian', points = [{ clip = 'a', at = 0 }] }",
            "only to a 2D",
        ),
        ("blend = { by = 'x', points = [{ clip = §'bb', at = 0 }] }", "did you mean `b`?"),
        (
            "blend = { by = 'x', points = §[{ clip = 'a', at = 0 }, { clip = 'b', at = 0 }] }",
            "point",
        ),
        (
            "blend.points = [{ weight = 1, blend = { by = 'x', match_speed = §true, points = [{ clip = 'a', at = 0 }] } }]",
            "outermost",
        ),
    ] {
        refuses(&format!("{CLIPS}\nparameters = {{ x = 0, v = [0, 0] }}\n[states.s]"), text, words);
    }
}

#[test]
fn a_wrong_expression_has_the_caret_on_its_fault() {
    for (text, words) in [
        ("on && §sped > 1", "unknown parameter `sped`; did you mean `speed`?"),
        ("§speed", "`speed` is a number, not a condition"),
        ("speed + §on > 1", "`on` is a condition, not a number"),
        ("§v > 1", "use `v.x`, `v.y` or `length(v)`"),
        ("v.§z > 1", "expected `x` or `y`"),
        ("mode == §3", "not a string"),
        ("§mode < 'a'", "not a number"),
        ("§1 < speed < 3", "`1 < speed` is a condition"),
        ("speed §= 1", "did you mean `==`?"),
        ("on §on", "expected an operator"),
        ("(on§", "expected `)`"),
        ("on and§", "the expression ends"),
        ("§", "expected a value"),
        ("mode == §'run", "never closed"),
        ("§lenght(v) > 1", "did you mean `length`?"),
        ("§abs(1, 2) > 1", "takes one number"),
        ("§min(1) > 1", "two numbers or more"),
        ("§clamp(1, 2) > 1", "its least and its most"),
        ("speed > §1e99", "not a finite number"),
        ("speed > §1.2.3", "not a finite number"),
    ] {
        let before =
            "parameters = { speed = 0, on = true, v = [0, 0], mode = 'a' }\nstates.a.clip = false";
        refuses(
            before,
            &format!("transitions = [{{ from = 'a', to = 'a', when = \"{text}\" }}]"),
            words,
        );
    }
}

#[test]
fn a_wrong_source_or_joint_is_named() {
    refuses("states.run = {}", "source = §'her.aseprite'", "did you mean `hero.aseprite`?");
    refuses("", "source = §'a.toml'", "not a sprite file or a model");
    refuses("", "source = §'https://example.invalid/a.glb'", "fetches none");
    refuses(
        "states.x = {}",
        "source = { file = 'hero.aseprite', rename.§rn = 'x' }",
        "did you mean `run`?",
    );
    refuses("", "source = { file = 'mannequin.glb', import = §{} }", "only to sprite files");
    for (text, words) in [
        ("clips.§wlak.events = []", "did you mean `walk`?"),
        ("clips.x.from = §'wlak'", "did you mean `walk`?"),
        ("clips.walk.cut = §[0, 2]", "outside clip `walk`"),
        ("clips.walk.cut = §[0.5, 0.25]", "not a range"),
        ("clips.walk.fps = §2", "only to a clip of frames"),
        ("clips.walk.duration = §2", "does not apply to an imported clip"),
        ("root_motion.joint = §'Hips'", "unknown joint `Hips`; did you mean `hips`?"),
        ("root_motion = §true", "needs a joint"),
        ("root_motion = { joint = 'hips', axes = [§'yam'] }", "did you mean `yaw`?"),
        ("feet = [§'left_fot']", "did you mean `left_foot`?"),
        ("max_error = §2", "from 0 to 1"),
        ("layers.up.mask = ['spine', §'nek']", "did you mean `neck`?"),
        ("layers.up.mask.spine = §-1", "from 0 to 1"),
        ("layers.up.mask = §[]", "needs a joint"),
    ] {
        refuses("source = 'mannequin.glb'", text, words);
    }
}

#[test]
fn all_mistakes_are_listed_in_the_order_of_their_lines() {
    let text = "initial = 'q'\nparameters.p = {}\nfade = 'slow'\nstates.a = { lop = 1, then = 'z', speed = 'w' }";
    let error = load(&format!("{CLIPS}\n{text}")).unwrap_err();
    let places =
        headlines(error.message()).into_iter().map(|line| line.split(": ").next().unwrap());
    let expected =
        ["3:11", "4:16", "5:8", "6:14", "6:30", "6:44"].map(|place| format!("a.toml:{place}"));
    assert_eq!(Vec::from_iter(places), expected);
    assert_eq!(error.kind(), ErrorKind::InvalidDocument);
}

fn error_of(path: &str, files: &MemoryFiles) -> String {
    Controller::load_from(path, files).unwrap_err().to_string()
}

#[test]
fn json_shows_the_same_places() {
    let text = "{\n\t\"format\": 1, \"initial\":\"é\",\n  \"states\": {\"a\": {\"clip\": false, \"lop\": 1}},\n  \"transitions\": [ 7,{\"from\": [\"a\",  \"b\"], \"to\" :\n \"a\"}]\n}";
    let expected = r#"a.json:2:25: unknown state `é`; there is only `a`
 2 |  "format": 1, "initial":"é",
   |                         ^
a.json:3:35: unknown key `lop`; did you mean `loop`?
 3 |   "states": {"a": {"clip": false, "lop": 1}},
   |                                   ^
a.json:4:20: expected a table, not 7
 4 |   "transitions": [ 7,{"from": ["a",  "b"], "to" :
   |                    ^
a.json:4:38: unknown state `b`; there is only `a`
 4 |   "transitions": [ 7,{"from": ["a",  "b"], "to" :
   |                                      ^"#;
    assert_eq!(error_of("a.json", &art().with("a.json", text)), expected);
    for (text, expected) in [
        ("{\n\"format\": 1\n\"name\": \"a\"}", "a.json:2:12: expected comma"),
        ("{\"format\": 1, \"format\": 1}", "duplicate key `format`"),
        ("[]", "a.json: this is not a controller document"),
        ("{\"format\": 1} x", "a.json:1:15: text cannot contain more"),
    ] {
        let error = error_of("a.json", &art().with("a.json", text));
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_mistake_in_an_extended_document_is_shown_there() {
    let files = art()
        .with(
            "base/a.json",
            "{\"format\": 1,\n\"states\": {\"s\": {\"clip\": false, \"then\": \"t\"}}}",
        )
        .with("b.toml", "extend = 'base/a.json'\nstates.s.lok = true");
    let error = error_of("b.toml", &files);
    let expected = [
        "b.toml:2:10: unknown key `lok`; did you mean `lock`?",
        "base/a.json:2:41: unknown state `t`; there is only `s`",
    ];
    assert_eq!(headlines(&error), expected);

    let files = art().with("a.toml", "extend = 'b.toml'").with("b.toml", "\nextend = './a.toml'");
    let error = error_of("a.toml", &files);
    assert_eq!(headlines(&error), ["b.toml:2:10: a cycle: a.toml extends b.toml extends a.toml"]);
    let error = error_of("a.toml", &art().with("a.toml", "extend = 'gone.toml'"));
    assert!(error.starts_with("a.toml:1:10: unknown file `gone.toml`"), "{error}");
}

#[test]
fn a_file_that_is_no_document_is_refused() {
    for (bytes, words) in [
        (&b""[..], "the key `format` is missing"),
        (b"format = 2", "format 2 is not known"),
        (b"RIFF\x24\0\0\0WAVE", "not a controller document, a sprite file or a model"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "not a controller document, a sprite file or a model"),
        (b"format = 1\nname = '\xe9'", "line 2 is not UTF-8"),
    ] {
        let error = error_of("a.toml", &art().with("a.toml", bytes));
        assert!(error.starts_with("a.toml") && error.contains(words), "{error}");
    }
}
