//! Layers on their own machines, split layers, and equipment that follows the body.

use kineo::sprite::{BlendMode, Facing};

use super::*;

fn wardrobe() -> MemoryFiles {
    let hand = Chunk::slice("hand", &[(0, [6, 3, 0, 0]), (1, [6, 3, 1, 1])], Some([0, 0]));
    let pivot = Chunk::slice("pivot", &[(0, [4, 7, 1, 1])], Some([0, 1]));
    (MemoryFiles::default().with("body.ase", art(&["idle", "run", "iron_run"], [hand, pivot])))
        .with("cape.ase", art(&["run"], [Chunk::slice("hem", &[(0, [0, 0, 2, 2])], None)]))
        .with("gem.ase", art(&[], []))
}

fn dressed(document: &str) -> Stage {
    staged(&load(wardrobe(), &format!("source = 'body.ase'\n{document}")).unwrap())
}

#[test]
fn legs_and_torso_run_apart_and_a_hidden_one_stays_in_step() {
    let mut stage = dressed(
        "layers.legs.states.run = {}\nlayers.torso.states.idle.speed = 0.5\n\
         [sprite_layers.torso]\norder = -1\noffset = [2, -3]\ntint = '#ff0000'\nopacity = 0.5\nblend = 'additive'",
    );
    let [torso, legs] = sprites(&stage)[..] else { panic!("not two sprites") };
    assert_eq!((stack(&stage), torso.count, legs.index), ("torso legs".into(), 2, 1));
    assert_eq!((legs.corner(), torso.corner()), ([-3.0, -6.0], [-1.0, -9.0]));
    assert_eq!((torso.tint, torso.blend), ([1.0, 0.0, 0.0, 0.5], BlendMode::Additive));

    let mut style = stage.get().layer_style("torso").unwrap();
    style.visible = false;
    stage.set().set_layer_style("torso", &style).unwrap();
    stage.step(0.2);
    assert_eq!(stack(&stage), "legs");
    (style.visible, style.order, style.blend) = (true, 5, BlendMode::Replace);
    stage.set().set_layer_style("torso", &style).unwrap();
    let [legs, torso] = sprites(&stage)[..] else { panic!("not two sprites") };
    assert_eq!((legs.frame, torso.frame, torso.blend), (0, 1, BlendMode::Replace));
    assert_fails(stage.set().set_layer_style("torsos", &style), "unknown sprite layer");
}

#[test]
fn equipment_follows_frame_for_frame_and_is_hidden_where_it_lacks_the_tag() {
    let mut stage = dressed(
        "equipment = { cape = 'cape.ase', iron = { prefix = 'iron_' } }\nsprite_layers.back.equipment = 'cape'\n\
         clips.dash.from = 'run'\nstates = { idle = {}, run = {}, dash = {} }",
    );
    assert_eq!(stack(&stage), "base");
    for state in ["run", "dash"] {
        stage.set().force_state(BASE, state, 0.0).unwrap();
        stage.step(0.1);
        let [body, cape] = sprites(&stage)[..] else { panic!("no cape in {state}") };
        assert!(cape.frame == 1 && cape.sheet != body.sheet);
        assert_eq!(stage.get().hitbox("hem").unwrap().layer, Name::new("back"));
    }
    stage.set().equip("back", "iron").unwrap();
    let [body, iron] = sprites(&stage)[..] else { panic!("no armour") };
    assert!(iron.sheet == body.sheet && iron.source != body.source);
    stage.set().unequip("back").unwrap();
    assert_eq!((stack(&stage), stage.get().equipped("back")), ("base".into(), Ok(Name::NONE)));
    assert_fails(stage.set().equip("back", "capes"), "unknown equipment");
    assert_fails(stage.set().equip("base", "cape"), "not a slot");
}

#[test]
fn art_with_no_tags_hangs_from_a_slice_and_is_mirrored_with_the_body() {
    let mut stage = dressed(
        "equipment.gem = { file = 'gem.ase', import.pivot = [1, 2] }\nstates.idle = {}\n\
         sprite_layers.held = { equipment = 'gem', slice = 'hand', offset = [1, 0] }",
    );
    assert_eq!(stack(&stage), "base");
    stage.step(0.1);
    assert_eq!(sprites(&stage)[1].corner(), [3.0, -5.0]);
    stage.set().set_flips([true, false]);
    assert_eq!(sprites(&stage)[1].corner(), [-4.0, -5.0]);
}

#[test]
fn a_bare_file_can_be_given_equipment_at_run_time() {
    let [body, cape] =
        ["body.ase", "cape.ase"].map(|it| Controller::load_from(it, &wardrobe()).unwrap());
    let mut stage = staged(&body);
    stage.set().play("run").unwrap();
    assert_fails(stage.set().add_equipment("cape", &cape, "red_"), "unknown prefix `red_`");
    stage.set().add_equipment("cape", &cape, "").unwrap();
    stage.set().equip("back", "cape").unwrap();
    stage.step(0.1);
    assert_eq!(Vec::from_iter(sprites(&stage).iter().map(|it| it.frame)), [1, 1]);
    assert_eq!(sprites(&stage)[1].sheet, cape.sheets()[0].id());
    let other = stage.world.create_animator(&body).unwrap();
    assert_fails(
        stage.world.animator_mut(other).unwrap().equip("back", "cape"),
        "unknown equipment",
    );
}

#[test]
fn the_order_differs_by_facing_and_frame() {
    let mut stage = staged(&sample("topdown.toml"));
    stage.set().equip("head", "hat").unwrap();
    assert_eq!(stack(&stage), "base head weapon");
    stage.set().set_facing(Facing::UpLeft).unwrap();
    stage.step(0.0);
    assert_eq!(stack(&stage), "weapon base head");
    assert!(sprites(&stage).iter().all(|sprite| sprite.flip_x));
    stage.set().set_trigger("attack").unwrap();
    stage.step(0.0);
    assert_eq!(stack(&stage), "base head weapon");
    stage.step(0.11);
    assert_eq!(stack(&stage), "weapon base head");
}

#[test]
fn split_layers_are_sprites_with_styles_of_their_own() {
    let document = "source = { file = 'hero.aseprite', import.split = ['sword', 'trail'] }\n\
                    clips.attack.pivot = [0, 0]\nsprite_layers.trail.order = -1\n[states.attack]";
    let mut stage = staged(&load(samples(), document).unwrap());
    stage.step(0.15);
    assert_eq!(stack(&stage), "trail base sword");
    assert!(sprites(&stage).iter().all(|sprite| sprite.pivot == [0.0; 2] && sprite.source.w > 0));
    let mut style = stage.get().layer_style("sword").unwrap();
    style.tint = [0.5; 4];
    stage.set().set_layer_style("sword", &style).unwrap();
    stage.set().set_tint([1.0, 0.5, 0.0, 1.0]).unwrap();
    assert_eq!(sprites(&stage)[2].tint, [0.5, 0.25, 0.0, 0.5]);
}

#[test]
fn mistakes_in_the_document_are_named() {
    for (keys, cause) in [
        ("sprite_layers.bass.order = 1", "did you mean `base`"),
        ("sprite_layers.base.equipment = false", "needs another name"),
        ("sprite_layers.a.equipment = 'cape'", "unknown equipment `cape`"),
        ("sprite_layers.a = { equipment = false, slice = 'hnad' }", "did you mean `hand`"),
        ("sprite_layers.a = { equipment = false, follows = 'b' }", "unknown layer `b`"),
        ("sprite_layers.base.orders = [{ order = 1, clip = 'rum' }]", "did you mean `run`"),
        ("sprite_layers.base.opacity = 2", "from 0 to 1"),
        ("equipment.a = 'lost.ase'", "lost.ase"),
        ("equipment.a = {}", "a `file` or a `prefix`"),
        ("facing.ways = 3", "2, 4 or 8"),
        ("facing.initial = 'up'", "not one of the 2 ways"),
        ("effects = [{ state = 'idel', shake = 1 }]", "did you mean `idle`"),
        ("effects = [{ shake = 1 }]", "needs a `state`"),
        ("effects = [{ state = 'idle', flash = -1 }]", "duration"),
    ] {
        assert_fails(
            load(wardrobe(), &format!("source = 'body.ase'\n{keys}\n[states.idle]")),
            cause,
        );
    }
}

#[test]
fn a_covering_layer_is_drawn_and_hits_as_the_base_layer() {
    let swing =
        strip("swing", 2, "boxes = [{ name = 'hit', rect = [1, 1, 2, 2], frames = [1, 1] }]");
    let mut stage = Stage::started(&format!(
        "states.idle = {{}}\nlayers.action.covers = true\n{swing}{}{}{}",
        strip("idle", 4, "boxes = [{ name = 'hurt', rect = [0, 0, 8, 8] }]"),
        strip("hat_idle", 4, ""),
        strip("hat_swing", 2, ""),
    ));
    let art = stage.get().controller().clone();
    stage.set().add_equipment("hat", &art, "hat_").and(stage.set().equip("head", "hat")).unwrap();
    let mut activations = Vec::new();
    let mut shown = |stage: &Stage| {
        let mut shown = Vec::new();
        stage.world.sprites(|_, it| shown.push(format!("{} {}", it.layer, it.frame)));
        stage.world.hitboxes(|_, it| {
            shown.push(format!("{} {}", it.layer, it.name));
            activations.extend((it.name == Name::new("hit")).then_some(it.activation));
        });
        shown.join(", ")
    };
    let mut once = kineo::PlayOptions::default();
    once.mode = kineo::PlayMode::Once;
    for _ in 0..2 {
        stage.step(0.2);
        assert_eq!(shown(&stage), "base 2, head 2, base hurt");
        stage.set().play_with("action", "swing", &once).unwrap();
        stage.step(0.1);
        assert_eq!(shown(&stage), "base 1, head 1, base hit");
        stage.step(0.1);
        assert_eq!(shown(&stage), "base 0, head 0, base hurt");
    }
    assert_ne!(activations[0], activations[1]);
}
