//! The parts of Aseprite's format that real files seldom use, and the layer options.

use kineo::{Name, Value, asset::Rect};

use super::*;

const GROUP: Layer = Layer { kind: 1, ..Layer::PLAIN };
const CHILD: Layer = Layer { level: 1, ..Layer::PLAIN };

fn indexed(size: [u16; 2]) -> Aseprite {
    Aseprite { depth: 8, ..Aseprite::new(size) }
}

#[test]
fn uuids_unknown_chunks_and_colour_profiles_are_passed_over() {
    let profile = Chunk::new(0x2007).words(&[2, 1]).zeros(12).longs(&[3]).bytes(b"icc");
    let unknown = Chunk::new(0x7777).bytes(b"from a later version");
    let chunks = [profile, layer("a").bytes(&[7; 16]), unknown, row(on(0), &[RED])];
    let file = load(&Aseprite { flags: 1 | 4, ..Aseprite::new([1, 1]) }.frame(10, chunks));
    assert_eq!((pixels(&file, 0), file.warnings.len()), (vec![RED], 0));
}

#[test]
fn a_groups_opacity_counts_once_and_only_if_groups_are_composed() {
    let drawn = |flags| {
        let group = Chunk::layer("group", Layer { opacity: 128, ..GROUP });
        let layers = [layer("floor"), group, Chunk::layer("a", CHILD), Chunk::layer("b", CHILD)];
        let cels = [row(on(0), &[BLUE]), row(on(2), &[RED, RED]), row(on(3), &[GREEN, GREEN])];
        let file = Aseprite { flags, ..Aseprite::new([2, 1]) };
        pixels(&load(&file.frame(10, layers.into_iter().chain(cels))), 0)
    };
    assert_eq!(drawn(1), [GREEN, GREEN]);
    assert_eq!(drawn(1 | 2), [[0, 128, 127, 255], [0, 255, 0, 128]]);
}

#[test]
fn a_composed_group_blends_over_indexed_layers_and_keeps_its_cels() {
    let additive = Chunk::layer("glow", Layer { mode: 16, ..GROUP });
    let layers = [layer("floor"), additive, Chunk::layer("a", CHILD), layer("top")];
    let raised = Place { z_index: 5, ..on(2) };
    let cels = [(on(0), [1, 1]), (raised, [2, 2]), (on(3), [0, 3])];
    let cels = cels.map(|(place, indices)| Chunk::image(place, [2, 1], &indices));
    let chunks = [Chunk::palette(&[CLEAR, RED, GREEN, BLUE])].into_iter().chain(layers).chain(cels);
    let file = load(&Aseprite { flags: 3, ..indexed([2, 1]) }.frame(10, chunks));
    assert_eq!(pixels(&file, 0), [[255, 255, 0, 255], BLUE]);
}

#[test]
fn a_palette_holds_until_a_later_frame_changes_it() {
    let first = [Chunk::palette(&[RED, RED]), layer("a"), Chunk::image(on(0), [3, 1], &[0, 1, 9])];
    let link = || Chunk::cel(on(0), 1).words(&[0]);
    let recolor = Chunk::new(0x2019).longs(&[2, 1, 1]).zeros(10).bytes(&BLUE);
    let file = indexed([3, 1]).frame(10, first).frame(10, [recolor, link()]).frame(10, [link()]);
    let file = load(&file);
    let expected = [RED, BLUE, BLUE].map(|color| vec![CLEAR, color, CLEAR]);
    assert_eq!([0, 1, 2].map(|frame| pixels(&file, frame)), expected);
}

#[test]
fn the_six_bit_palette_is_widened() {
    let palette = Chunk::new(0x0011).words(&[1]).bytes(&[1, 1, 63, 32, 0]);
    let file = indexed([1, 1]).frame(10, [palette, layer("a"), Chunk::image(on(0), [1, 1], &[1])]);
    assert_eq!(pixels(&load(&file), 0), [[255, 130, 0, 255]]);
}

#[test]
fn an_external_tileset_is_fetched_and_its_tiles_flip() {
    let tileset = |flags| Chunk::new(0x2023).longs(&[0, flags, 2]).words(&[2, 2]).zeros(18);
    let tiles = [[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]];
    let library = tileset(2 | 4).longs(&[0]).compressed(tiles.as_flattened().as_flattened());
    let library = Aseprite::new([2, 2]).frame(10, [library]).to_bytes();
    let masks = [0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29];
    let numbers = [1 | masks[1], 1 | masks[3]].map(u32::to_le_bytes);
    let map = Chunk::cel(on(0), 3).words(&[2, 1, 32]).longs(&masks).zeros(10);
    let chunks = [
        Chunk::new(0x2008).longs(&[1, 0, 0, 7, 1, 0]).text("..\\tiles.aseprite"),
        tileset(1 | 4).longs(&[7, 0]),
        Chunk::layer("map", Layer { kind: 2, ..Layer::PLAIN }).longs(&[0]),
        map.compressed(numbers.as_flattened()),
    ];
    let level =
        Aseprite::new([4, 2]).frame(10, chunks).frame(10, [Chunk::cel(on(0), 1).words(&[0])]);
    let files = MemoryFiles::default().with("tiles.aseprite", library);
    let files = files.with("art/level.ase", level.to_bytes());
    let file = SpriteFile::load("art/level.ase", &files, &SpriteOptions::default()).unwrap();
    assert_eq!(pixels(&file, 0), [GREEN, RED, RED, BLUE, CLEAR, BLUE, GREEN, CLEAR]);
    assert_eq!(pixels(&file, 1), pixels(&file, 0));

    let alone = load(&level);
    assert!(alone.warnings[0].contains("tiles.aseprite"), "{:?}", alone.warnings);
}

#[test]
fn cels_are_cut_to_the_canvas_however_wide_it_is() {
    let at = |layer, x| Place { position: [x, 0], ..on(layer) };
    let mut long = vec![GREEN; 8_000];
    long[7_232] = BLUE;
    let cels = [row(at(0, -1), &[BLUE, RED]), row(at(1, i16::MAX), &long)];
    let file =
        Aseprite::new([40_000, 1]).frame(10, [layer("a"), layer("b")].into_iter().chain(cels));
    let drawn = pixels(&load(&file), 0);
    assert_eq!([drawn[0], drawn[1], drawn[32_767], drawn[39_999]], [RED, CLEAR, GREEN, BLUE]);
}

fn dressed() -> Aseprite {
    let hidden = Layer { flags: 2, ..CHILD };
    let layers = [layer("body"), Chunk::layer("gear", GROUP), Chunk::layer("sword", CHILD)];
    let layers = layers.into_iter().chain([Chunk::layer("hat", hidden), layer("eyes")]);
    let dot = |layer, z_index| row(Place { layer, position: [layer as i16, 0], z_index }, &[RED]);
    let cels = |z_index| [dot(0, 0), dot(2, z_index), dot(3, 0), dot(4, 0)];
    Aseprite::new([5, 1]).frame(10, layers.chain(cels(0))).frame(10, cels(-2))
}

/// The layers of [`dressed`] that show in a region.
fn shown(file: &SpriteFile, region: u32) -> Vec<&str> {
    let dots = pixels(file, region as usize).into_iter().zip(&file.layers);
    dots.filter(|(dot, _)| *dot == RED).map(|(_, layer)| layer.as_str()).collect()
}

#[test]
fn layers_are_included_and_excluded_by_name_path_or_group() {
    for (options, expected) in [
        ("", &["body", "sword", "eyes"][..]),
        ("exclude = ['gear']", &["body", "eyes"]),
        ("include = ['gear']", &["sword"]),
        ("include = ['gear/hat', 'body']", &["body", "hat"]),
        ("include = ['gear', 'hat']\nexclude = ['sword']", &["hat"]),
    ] {
        assert_eq!(shown(&load_with(&dressed(), options), 0), expected, "{options}");
    }
    let options = toml::from_str("exclude = ['sowrd']").unwrap();
    let error = try_load(&dressed().to_bytes(), &options).unwrap_err();
    assert!(error.message().contains("did you mean `sword`"), "{error}");
}

#[test]
fn a_split_layer_keeps_its_place_in_each_frame() {
    let file = load_with(&dressed(), "split = ['sword']");
    let layers = |frame: usize| {
        let listed = file.sheet.regions()[frame].split_layers.iter();
        listed.map(|layer| (layer.order, shown(&file, layer.region))).collect::<Vec<_>>()
    };
    assert_eq!(shown(&file, 0), ["body"]);
    assert_eq!(layers(0), [(1, vec!["sword"]), (2, vec!["eyes"])]);
    assert_eq!(shown(&file, 1), ["body", "eyes"]);
    assert_eq!(layers(1), [(-1, vec!["sword"])]);
}

#[test]
fn slices_hold_until_their_next_key_and_give_the_pivot() {
    let hit = Chunk::slice("hit", &[(1, [1, 2, 3, 4]), (3, [0; 4])], None);
    let hand = Chunk::slice("hand", &[(0, [5, 5, 1, 1])], Some([0, 1]));
    let pivot = Chunk::slice("Pivot", &[(1, [2, 2, 2, 2]), (2, [4, 4, 2, 2])], None);
    let art = Aseprite::new([8, 6]).frame(10, [hand, hit, Chunk::note("heavy"), pivot]);
    let art = art.frame(10, []).frame(10, []).frame(10, []);
    let file = load(&art);
    let hits = file.sheet.regions().iter().map(|region| region.slice("hit".into()));
    let hits: Vec<_> = hits.map(|hit| hit.map(|hit| (hit.rect, hit.text))).collect();
    let open = Some((Rect::new(1, 2, 3, 4), Name::new("heavy")));
    assert_eq!(hits, [None, open, open, None]);

    let pivots = |file: SpriteFile| [0, 1, 3].map(|frame| file.sheet.regions()[frame].pivot);
    assert_eq!(pivots(file), [[4.0, 6.0], [3.0, 3.0], [5.0, 5.0]]);
    assert_eq!(pivots(load_with(&art, "pivot = 'hand'")), [[5.0, 6.0]; 3]);
    assert_eq!(pivots(load_with(&art, "pivot = [1, 0.5]")), [[1.0, 0.5]; 3]);
}

#[test]
fn a_cels_text_gives_events_but_not_again_while_it_is_held() {
    let link = || [Chunk::cel(on(0), 1).words(&[0])];
    let first = [layer("feet"), row(on(0), &[RED]), Chunk::note("step; sound: left\nshake = 0.5")];
    let file = Aseprite::new([1, 1]).frame(10, first).frame(10, link()).frame(10, []);
    let file = load(&file.frame(10, link()));
    let values = [Value::None, Value::String("left".into()), Value::Number(0.5)];
    let events: Vec<_> =
        ["step", "sound", "shake"].map(String::from).into_iter().zip(values).collect();
    assert_eq!(file.frames[0].events, events);
    assert_eq!(Vec::from_iter(file.frames.iter().map(|frame| frame.events.len())), [3, 0, 0, 3]);
}

#[test]
fn pairs_in_user_data_become_a_table_and_prose_does_not() {
    let slice = |name| Chunk::slice(name, &[(0, [0, 0, 1, 1])], None);
    let file = load(&Aseprite::new([1, 1]).frame(
        10,
        [
            layer("fist"),
            row(on(0), &[RED]),
            Chunk::note("hit: {damage = 6, low: true}"),
            slice("jab"),
            Chunk::note("damage = 6, push = [3, -1]\nkind: 'low'"),
            slice("note"),
            Chunk::note("fix this, please: it is too wide"),
        ],
    ));
    let value = |name: &str| file.sheet.regions()[0].slice(name.into()).unwrap().value();
    assert_eq!(value("jab").to_string(), "{damage = 6, kind = 'low', push = [3.0, -1.0]}");
    assert_eq!(value("note"), Value::None);
    assert_eq!(file.frames[0].events[0].1.to_string(), "{damage = 6, low = true}");
}

#[test]
fn nested_properties_have_dotted_keys() {
    let data = Chunk::new(0x2020).longs(&[4, 0, 1, 0, 1]).text("hit").words(&[0x12]).longs(&[1]);
    let data = data.text("damage").words(&[0x11]).longs(&[2]).words(&[0x05, 10, 20]);
    let tags = Chunk::tags(&[("a", [0, 0], 0, 0), ("b", [0, 0], 0, 0)]);
    let file = load(&Aseprite::new([1, 1]).frame(10, [tags, Chunk::note("first"), data]));
    assert_eq!(file.tags[0].user_data.text, "first");
    assert_eq!(file.tags[1].user_data.properties["hit.damage.1"], Value::Number(20.0));
}
