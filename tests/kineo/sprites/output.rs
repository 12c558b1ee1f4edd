//! The lists of sprites and hitboxes, and the host's flips, tint and depth.

use kineo::{
    AnimatorId, World,
    asset::{Alpha, Sheet},
    import::{SpriteFile, SpriteOptions},
};

use super::*;

/// The opaque pixels of a sprite, by their place from the character's position.
fn drawn(sprite: &Sprite) -> Vec<([i32; 2], [u8; 4])> {
    let sheet = Sheet::from_id(sprite.sheet).unwrap();
    let page = &sheet.pages()[sprite.page as usize];
    let pixels = Vec::from_iter(page.rgba(Alpha::Straight).unwrap());
    let ([left, top], [x, y, w, h]) =
        (sprite.corner().map(|at| at as i32), sprite.source.to_array());
    let places = (0..h).flat_map(|down| (0..w).map(move |across| (across, down)));
    let pixel = |(across, down)| {
        let column = if sprite.flip_x { w - 1 - across } else { across };
        let row = if sprite.flip_y { h - 1 - down } else { down };
        (
            [left + across, top + down],
            pixels[((y + row) * page.width() as i32 + x + column) as usize],
        )
    };
    let mut found = Vec::from_iter(places.map(pixel).filter(|(_, color)| color[3] > 0));
    found.sort_unstable();
    found
}

#[test]
fn a_trimmed_frame_is_drawn_where_the_artist_put_it_however_it_is_flipped() {
    let file = SpriteFile::load("hero.aseprite", &samples(), &SpriteOptions::default()).unwrap();
    let first = file.tags.iter().find(|tag| tag.name == "attack").unwrap().first as usize;
    let mut stage = staged(&sample("hero.toml"));
    stage.set().set_trigger("attack").unwrap();
    stage.step(0.15);
    let (canvas, [width, _]) = file.frame_pixels(first + stage.frame() as usize).unwrap();
    let [pivot_x, pivot_y] = file.sheet.regions()[first].pivot.map(|at| at as i32);
    for (flip_x, flip_y) in [(false, false), (true, false), (false, true), (true, true)] {
        stage.set().set_flips([flip_x, flip_y]);
        let placed = |(index, &color): (i32, &[u8; 4])| {
            let (x, y) = (index % width as i32 - pivot_x, index / width as i32 - pivot_y);
            ([if flip_x { -1 - x } else { x }, if flip_y { -1 - y } else { y }], color)
        };
        let opaque = (0..).zip(canvas.as_chunks().0).map(placed).filter(|(_, color)| color[3] > 0);
        let mut expected = Vec::from_iter(opaque);
        expected.sort_unstable();
        assert!(drawn(&sprite(&stage)) == expected, "flips {flip_x} and {flip_y}");
    }
}

#[test]
fn a_box_is_mirrored_and_is_active_only_while_its_window_is_open() {
    let slices = [Chunk::slice("hit", &[(0, [5, 1, 3, 2])], None), Chunk::note("sharp")];
    let files = MemoryFiles::default().with("a.ase", art(&["idle", "cut"], slices));
    let document = "source = 'a.ase'\nclips.cut.windows = [{ name = 'hit', frames = [1, 1] }]\n\
                    states = { idle = {}, cut = {} }";
    let mut stage = staged(&load(files, document).unwrap());
    assert_eq!(hitboxes(&stage), []);
    stage.set().force_state(BASE, "cut", 0.0).unwrap();
    stage.step(0.05);
    assert_eq!(stage.get().hitbox("hit"), None);
    stage.step(0.05);
    let hit = stage.get().hitbox("hit").unwrap();
    assert_eq!(
        (hit.rect, hit.point, hit.text),
        ([1.0, -7.0, 3.0, 2.0], [2.5, -6.0], "sharp".into())
    );
    stage.set().set_flips([true, true]);
    assert_eq!(
        (hitboxes(&stage)[0].rect, hitboxes(&stage)[0].point),
        ([-4.0, 5.0, 3.0, 2.0], [-2.5, 6.0])
    );
    stage.step(0.1);
    assert_eq!(hitboxes(&stage), []);
}

#[test]
fn a_cels_user_data_fires_as_an_event_and_nested_tags_play_in_order() {
    let mut stage = staged(&sample("hero.toml"));
    stage.set().set_float("vx", 1.0).unwrap();
    assert_eq!(stage.step(0.3), "exit idle, enter run, step, dust, step, dust");

    let tags = Chunk::tags(&[("out", [1, 5], 0, 0), ("back", [1, 5], 1, 0), ("in", [2, 3], 0, 2)]);
    let file = (0..5).fold(Aseprite::new([1, 1]).frame(100, [tags]), |file, _| file.frame(100, []));
    let files = MemoryFiles::default().with("a.ase", file.to_bytes());
    for (state, frames) in [("out", "0121234"), ("back", "4321210")] {
        let controller = load(files.clone(), &format!("source = 'a.ase'\n[states.{state}]"));
        assert_eq!(staged(&controller.unwrap()).frames(7), frames);
    }
}

fn crowd(count: usize) -> (World, Vec<AnimatorId>) {
    let (controller, mut world) =
        (crate::stage::controller(&strip("a", 4, "[states.a]")), World::new());
    let ids = (0..count).map(|_| world.create_animator(&controller).unwrap()).collect();
    (world, ids)
}

#[test]
fn the_world_lists_by_depth_and_then_by_animator() {
    let (mut world, ids) = crowd(4);
    let order = |world: &World| {
        let mut order = Vec::new();
        world.sprites(|id, _| order.extend(ids.iter().position(|&known| known == id)));
        order
    };
    assert_eq!(order(&world), [0, 1, 2, 3]);
    world.set_depths(ids.iter().copied().zip([2.0, -0.0, -1.0, 0.0])).unwrap();
    assert_eq!(order(&world), [2, 1, 3, 0]);
    assert_fails(world.set_depths(ids.iter().copied().zip([9.0, f32::NAN])), "finite");
    assert_eq!(world.animator(ids[0]).unwrap().depth(), 2.0);
}

#[test]
fn only_what_changed_is_listed_as_changed() {
    let (mut world, ids) = crowd(3);
    let changed = |world: &mut World, dt| {
        world.update(dt).unwrap();
        let mut counts = Vec::new();
        world.changed_sprites(|id, sprite| counts.push((id, sprite.count)));
        counts
    };
    assert_eq!(changed(&mut world, 0.0).len(), 3);
    world.animator_mut(ids[0]).unwrap().set_tint([1.0; 4]).unwrap();
    assert_eq!(changed(&mut world, 0.05), []);
    world.animator_mut(ids[1]).unwrap().set_tint([1.0, 0.0, 0.0, 0.5]).unwrap();
    world.animator_mut(ids[2]).unwrap().set_layer_enabled(BASE, false).unwrap();
    assert_eq!(changed(&mut world, 0.01), [(ids[1], 1), (ids[2], 0)]);
    assert_eq!(changed(&mut world, 0.04)[..2], [(ids[0], 1), (ids[1], 1)]);
}

#[test]
fn a_host_that_applies_only_the_changes_always_has_the_whole_picture() {
    let mut stage = Stage::of(&sample("topdown.toml"));
    let (mut kept, mut seed) = (Vec::new(), 7_u32);
    for _ in 0..2_000 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let (mut animator, pick) = (stage.set(), |shift: u32| ((seed >> shift) % 3) as f32 - 1.0);
        match seed >> 26 {
            0..4 => animator.set_vec2("velocity", [pick(8), pick(12)]),
            4 => animator.set_trigger("attack"),
            5 => animator.equip("head", if pick(8) < 0.0 { "hat" } else { "helmet" }),
            6 => animator.unequip("head"),
            7 => animator.flash(&Default::default()),
            8 => animator.hit_stop(0.05),
            9 => animator.set_depth(pick(8)),
            10 => animator.set_layer_weight(BASE, pick(8).abs()),
            _ => Ok(()),
        }
        .unwrap();
        stage.step(1.0 / 60.0);
        stage.world.changed_sprites(|_, sprite| {
            kept.truncate(sprite.index as usize);
            kept.push(*sprite);
        });
        assert_eq!(kept, sprites(&stage));
    }
}

#[test]
fn a_sheet_can_be_found_by_its_id_while_anything_uses_it() {
    // No other test has this padding, and so none shares the sheet.
    let document =
        "format = 1\nsource = { file = 'dust.aseprite', import.padding = 13 }\nstates.puff = {}";
    let files = samples().with("lone.toml", document);
    let stage = staged(&Controller::load_from("lone.toml", &files).unwrap());
    let id = sprite(&stage).sheet;
    assert_eq!(Vec::from_iter(stage.get().controller().sheets().iter().map(|it| it.id())), [id]);
    stage.get().controller().reload(&files).unwrap();
    let controller = stage.get().controller().clone();
    drop(stage);
    assert!(Sheet::from_id(id).unwrap().pages()[0].pixels().is_some());
    drop(controller);
    assert_fails(Sheet::from_id(id), "not in use");
}
