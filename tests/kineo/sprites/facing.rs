//! Turning: from a velocity or a call, by a flip or by tags in any spelling.

use kineo::sprite::Facing;

use super::*;

/// What each facing of `walk` resolves to, clockwise from the right. A `!` marks a flip.
fn resolved(ways: u8, tags: &[&str], more: &str) -> String {
    let files = MemoryFiles::default().with("a.ase", art(tags, []));
    let document = format!(
        "source = 'a.ase'\nstates.walk.directional = true\n[facing]\nways = {ways}\n{more}"
    );
    let facings = load(files, &document).unwrap().facings();
    let shown = facings.iter().map(|it| format!("{}{}", if it.flip_x { "!" } else { "" }, it.clip));
    Vec::from_iter(shown).join(" ")
}

#[test]
fn tags_are_found_in_every_spelling() {
    for tags in [
        ["walk_right", "walk_down", "walk_left", "walk_up"],
        ["walk-right", "walk-down", "walk-left", "walk-up"],
        ["Walk-Right", "Walk-Down", "Walk Left", "WALK_UP"],
        ["WalkRight", "WalkDown", "walkLeft", "walkUp"],
        ["walk_east", "walk_south", "walk_west", "walk_north"],
        ["walk_e", "walk_s", "walk_w", "walk_n"],
        ["walk_r", "walk_d", "walk_l", "walk_u"],
        ["right_walk", "down_walk", "left_walk", "up_walk"],
        ["right", "down", "left", "up"],
    ] {
        assert_eq!(resolved(4, &tags, ""), tags.join(" "));
    }
    let tags = [
        "walk_e",
        "walk_se",
        "walk_s",
        "WalkDownLeft",
        "walk_w",
        "walk_northwest",
        "walk_n",
        "walk_right_up",
    ];
    assert_eq!(resolved(8, &tags, ""), tags.join(" "));
}

#[test]
fn the_fallback_is_exact_then_mirrored_then_cardinal_then_bare() {
    assert_eq!(
        resolved(8, &["walk", "walk_side", "walk_up_left", "walk_down"], ""),
        "walk_side walk_side walk_down !walk_side !walk_side walk_up_left walk !walk_up_left"
    );
    assert_eq!(
        resolved(4, &["walk_side", "walk_up"], "art = 'left'"),
        "!walk_side !walk_side walk_side walk_up"
    );
    assert_eq!(resolved(4, &["Walk", "up"], ""), "Walk Walk !Walk Walk");
    assert_eq!(resolved(2, &["walk"], "art = 'down'"), "walk walk");
}

#[test]
fn only_a_directional_state_looks_for_facings() {
    let files = MemoryFiles::default().with("a.ase", art(&["jab", "jab_left"], []));
    let mut stage =
        staged(&load(files.clone(), "source = 'a.ase'\nfacing = {}\n[states.jab]").unwrap());
    stage.set().set_facing(Facing::Left).unwrap();
    stage.step(0.0);
    assert_eq!((stage.status().clip, sprite(&stage).flip_x), ("jab".into(), true));
    assert_fails(stage.set().set_facing(Facing::Up), "not one of its 2 ways");
    assert_fails(
        load(files.clone(), "source = 'a.ase'\nstates.jab.directional = true"),
        "needs a `[facing]`",
    );
    let misspelt = "source = 'a.ase'\nfacing.directional = true\n[states.jap]";
    assert_fails(load(files, misspelt), "did you mean `jab`");
    assert_fails(staged(&sample("dust.toml")).set().face([1.0, 0.0]), "no `[facing]`");
}

#[test]
fn the_dead_zone_keeps_the_facing_and_a_diagonal_does_not_flicker() {
    let files = MemoryFiles::default().with("a.ase", art(&["a"], []));
    let document =
        "source = 'a.ase'\nparameters.v = [0, 0]\nfacing = { ways = 4, by = 'v' }\n[states.a]";
    let mut stage = staged(&load(files, document).unwrap());
    for (velocity, facing) in [
        ([0.0, 0.0], Facing::Down),
        ([-1.0, 0.2], Facing::Left),
        ([0.05, 0.0], Facing::Left),
        ([-1.0, -1.1], Facing::Left),
        ([-1.0, -1.3], Facing::Up),
        ([-1.1, -1.0], Facing::Up),
        ([1.0, 1.0], Facing::Right),
    ] {
        stage.set().set_vec2("v", velocity).unwrap();
        stage.step(0.01);
        assert_eq!(stage.get().facing(), facing, "{velocity:?}");
    }
}

#[test]
fn turning_keeps_the_frame_and_waits_for_a_locked_state() {
    let mut stage = staged(&sample("topdown.toml"));
    let shown =
        |stage: &Stage| (stage.status().clip.to_string(), stage.frame(), sprite(stage).flip_x);
    stage.set().set_vec2("velocity", [1.0, 0.0]).unwrap();
    stage.step(0.3);
    stage.set().set_vec2("velocity", [-1.0, -1.0]).unwrap();
    assert_eq!(stage.step(0.0), "");
    assert_eq!(shown(&stage), ("walk_up_right".into(), 2, true));

    stage.set().set_trigger("attack").unwrap();
    assert_eq!(stage.step(0.12), "exit walk, enter attack, begin hitbox, swing");
    stage.set().set_vec2("velocity", [0.0, 1.0]).unwrap();
    stage.step(0.0);
    assert_eq!((shown(&stage).0, stage.get().facing()), ("attack_up_right".into(), Facing::UpLeft));
    assert!(stage.get().hitbox("hitbox").unwrap().point[0] < 0.0);
    stage.step(0.3);
    assert_eq!((shown(&stage).0, stage.get().facing()), ("walk_down".into(), Facing::Down));
}

#[test]
fn a_facings_own_table_adds_to_the_shared_one() {
    let clips = ["cut_up", "cut_down"]
        .map(|name| format!("{name}.grid = {{ size = [8, 8], count = 2 }}\n"));
    let mut stage = Stage::new(&format!(
        "facing = {{ ways = 4, directional = true }}\nstates.cut = {{}}\n[clips]\n{}\
         cut = {{ fps = 10, events = [{{ name = 'all', frame = 1 }}] }}\n\
         cut_up.events = [{{ name = 'own', frame = 1 }}]",
        clips.concat()
    ));
    assert_eq!(stage.step(0.09), "enter cut");
    assert_eq!(stage.step(0.01), "all");
    stage.set().set_facing(Facing::Up).unwrap();
    assert_eq!(stage.step(0.2), "loop cut_up, all, own");
}

#[test]
fn a_clip_that_is_played_directly_is_flipped_too() {
    let mut stage = Stage::started(&format!("facing = {{}}\n{}", strip("a", 2, "")));
    stage.set().play("a").unwrap();
    stage.set().face([-3.0, 9.0]).unwrap();
    stage.step(0.0);
    assert!(sprite(&stage).flip_x);
}
