//! Past a limit the answer is a refusal that says so, within 1 GB. At a limit, all is kept.

use std::{env, fs::File, process::Command};

use aseprite_writer::{Aseprite, Chunk, Layer, Place};
use kineo::{Controller, ErrorKind, EventKind, Name, World, limits};
use serde_json::json;

use super::{DUST, folder};
use crate::{
    document::{art, load},
    gltf_fixture::Gltf,
};

/// Runs `body` in a process that cannot have more than 1 GB, where the system can do that.
fn within_a_gigabyte(body: fn()) {
    if !cfg!(target_os = "linux") || env::var_os("KINEO_CAPPED").is_some() {
        return body();
    }
    let mut capped = Command::new("sh");
    capped.args(["-c", r#"ulimit -v 1048576 && exec "$0" --exact "$1""#]).env("KINEO_CAPPED", "1");
    let output = capped
        .arg(env::current_exe().unwrap())
        .arg(std::thread::current().name().unwrap())
        .output()
        .unwrap();
    let [results, errors] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success() && results.contains("1 passed"), "{results}{errors}");
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[track_caller]
fn refused(loaded: kineo::Result<Controller>, limit: impl ToString) {
    let error = loaded.map(drop).expect_err("it loads");
    let first = error.message().lines().next().unwrap();
    assert!(first.contains(&limit.to_string()), "{first}");
    assert!(error.message().len() < 100_000, "the message has {} bytes", error.message().len());
}

fn states(count: usize) -> String {
    each(count, |index| format!("states.s{index}.clip = false\n"))
}

#[test]
fn a_small_model_cannot_take_all_the_memory() {
    within_a_gigabyte(|| {
        let model = |body: String| {
            let text = format!(r#"{{"asset":{{"version":"2.0"}},{body}}}"#);
            Controller::load_from("a", &art().with("a", text))
        };
        refused(
            model(format!(r#""nodes":[{}{{}}]"#, "{},".repeat(600_000))),
            limits::DECODED_BYTES,
        );
        let extras = format!(r#""meshes":[{{"extras":[{}0]}}]"#, "[0],".repeat(200_000));
        let taken = allocation_counter::measure(|| drop(model(extras.clone()).unwrap())).bytes_max;
        assert!(taken < 10 * extras.len() as u64, "{taken} bytes");
    });
}

#[test]
fn a_document_with_too_much_of_anything_is_refused() {
    within_a_gigabyte(|| {
        use limits::*;
        let grid =
            |name, count| format!("clips.c{name}.grid = {{ size = [1, 1], count = {count} }}\n");
        let windows =
            each(WINDOWS_PER_CLIP + 1, |n| format!("{{ name = 'w{n}', frames = [0, 0] }},"));
        let points = each(CLIPS_PER_BLEND + 1, |n| format!("{{ clip = false, at = {n} }},"));
        let from_any = "[[transitions]]\nfrom = '*'\nto = 's0'\n".repeat(ROUTES / STATES + 1);
        for (text, limit) in [
            (" ".repeat(DOCUMENT_BYTES), DOCUMENT_BYTES),
            (format!("source = [{}]", "1,".repeat(DOCUMENT_BYTES / 2 - 16)), DOCUMENT_VALUES),
            (
                format!("[states.m]\nspeed = '{}1'\n{}", " ".repeat(1 << 20), states(8)),
                DOCUMENT_BYTES,
            ),
            (states(STATES + 1), STATES),
            (states(STATES) + &from_any, ROUTES),
            (each(LAYERS + 1, |n| format!("[layers.l{n}]\n")), LAYERS),
            (each(PARAMETERS + 1, |n| format!("parameters.p{n} = 0\n")), PARAMETERS),
            (each(CLIPS + 1, |n| format!("clips.c{n}.duration = 0\n")), CLIPS),
            (format!("source = [{}]", "'a.png',".repeat(SOURCES + 1)), SOURCES),
            (grid(0, u32::MAX as usize), FRAMES),
            (each(1_000, |n| grid(n, 40_000)), INSTANTS_PER_CONTROLLER),
            (format!("{}clips.c0.windows = [{windows}]", grid(0, 1)), WINDOWS_PER_CLIP),
            (format!("states.a.blend = {{ by = 0, points = [{points}] }}"), CLIPS_PER_BLEND),
            ("clips.a.duration = 3601".into(), SECONDS as usize),
        ] {
            refused(load(&text), limit);
        }
    });
}

#[test]
fn depth_is_refused_before_it_can_exhaust_a_small_stack() {
    let deep = || {
        let dotted = ["a"; 70].join(".");
        refused(load(&format!("[{}]", ["states.a"; 20].join("."))), limits::NESTING);
        refused(load(&format!("a = {}", "[".repeat(100_000))), limits::NESTING);
        refused(
            load(&format!(
                "{dotted} = {}1{}",
                format!("{{ {dotted} = ").repeat(70),
                "}".repeat(70)
            )),
            limits::NESTING,
        );
        refused(
            Controller::load_from("a", &art().with("a", "{\"states\":".repeat(100_000))),
            limits::NESTING,
        );
        for part in ["(", "-", "abs(", "x + "] {
            let speed = format!(
                "parameters.x = 0\nstates.a = {{ clip = false, speed = '{}x' }}",
                part.repeat(100_000)
            );
            refused(load(&speed), limits::EXPRESSION_DEPTH);
        }
        let chain = (0..=limits::NESTING)
            .fold(art(), |files, n| files.with(&format!("{n}"), format!("extend = '{}'", n + 1)));
        refused(Controller::load_from("0", &chain), limits::NESTING);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn a_flood_of_mistakes_gives_a_short_list() {
    let error = load(&each(5_000, |n| format!("key{n} = 0\n"))).unwrap_err().to_string();
    assert_eq!(error.matches("unknown key").count(), limits::MESSAGES);
    assert!(error.ends_with("there may be more errors"));
    refused(load(&format!("{} = 0", "k".repeat(500_000))), "unknown key");
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    within_a_gigabyte(|| {
        let path = folder("large", &[("a.glb", b"")]).join("a.glb");
        File::create(&path).unwrap().set_len(limits::FILE_BYTES as u64 + 1).unwrap();
        let loaded = Controller::load(&path);
        std::fs::remove_file(path).unwrap();
        assert_eq!(loaded.as_ref().unwrap_err().kind(), ErrorKind::LimitExceeded);
        refused(loaded, limits::FILE_BYTES);
    });
}

#[test]
fn art_that_asks_for_too_much_is_refused() {
    within_a_gigabyte(|| {
        let bare = |bytes: Vec<u8>| Controller::load_from("a", &art().with("a", bytes));
        let mut canvas = DUST.to_vec();
        canvas[8..12].fill(0xff);
        refused(bare(canvas), "limit");

        let mut image = Vec::new();
        png::Encoder::new(&mut image, 60_000, 60_000)
            .write_header()
            .unwrap()
            .write_chunk(png::chunk::IDAT, &[0])
            .unwrap();
        refused(bare(image), limits::IMAGE_PIXELS);

        let mut model = Gltf::new();
        model.json["nodes"] = vec![json!({}); limits::JOINTS + 1].into();
        model.json["skins"] = json!([{"joints": Vec::from_iter(0..=limits::JOINTS)}]);
        refused(Controller::load_from("model.gltf", &model.files()), limits::JOINTS);

        let mut model = Gltf::new();
        model.animate(json!({"node": 0, "path": "scale"}), "LINEAR", &[0.0], 3, &[1.0; 3]);
        model.json["accessors"][0] =
            json!({"componentType": 5126, "type": "SCALAR", "count": 1 << 30});
        refused(Controller::load_from("model.gltf", &model.files()), limits::DECODED_BYTES);
    });
}

#[test]
fn a_sprite_file_with_too_much_of_anything_is_refused() {
    within_a_gigabyte(|| {
        use limits::*;
        let with = |chunks: Vec<Chunk>| Aseprite::new([4, 4]).frame(10, chunks);
        let layer = |level| Chunk::layer("a", Layer { kind: 1, level, ..Layer::PLAIN });
        let slice = |keys: u32| {
            Chunk::slice("a", &Vec::from_iter((0..keys).map(|at| (at, [0, 0, 1, 1]))), None)
        };
        let cel =
            || [Chunk::layer("a", Layer::PLAIN), Chunk::image(Place::default(), [1, 1], &[9; 4])];
        let note = || Chunk::note(&"e;".repeat(30_000));
        let noted = |file: Aseprite, _| file.frame(10, cel().into_iter().skip(1).chain([note()]));
        let lasting = |file: Aseprite| (0..2_000).fold(file, |file, _| file.frame(10, []));
        for (file, limit) in [
            (with((0..=ART_LAYERS).map(|_| layer(0)).collect()), ART_LAYERS),
            (with((0..=ART_NESTING as u16).map(layer).collect()), ART_NESTING),
            (with(vec![Chunk::tags(&vec![("a", [0, 0], 0, 0); TAGS + 1])]), TAGS),
            (with((0..=SLICES).map(|_| slice(1)).collect()), SLICES),
            (lasting(with((0..1_100).map(|_| slice(2_000)).collect())), FRAME_ITEMS),
            (
                lasting(with(vec![
                    Chunk::tags(&[("a", [0, 2_000], 0, 0)]),
                    Chunk::tags(&[("b", [1, 1_999], 0, 99)]),
                ])),
                FRAMES,
            ),
            ((0..20).fold(with(cel().into()), noted), USER_DATA_BYTES),
        ] {
            refused(Controller::load_from("a", &art().with("a", file.to_bytes())), limit);
        }
        let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;
        let sheet = format!(r#"{{"frames": [{}]}}"#, vec![frame; FRAMES + 1].join(","));
        refused(Controller::load_from("a.json", &art().with("a.json", sheet)), FRAMES);
    });
}

#[test]
fn too_many_looks_or_ways_to_pose_are_refused() {
    within_a_gigabyte(|| {
        use limits::*;
        let model = include_bytes!("../../../samples/assets/mannequin.glb");
        let leg = "['left_thigh', 'left_shin', 'left_foot']";
        let effect = "[[effects]]\nstate = 'idle'\nshake = 0.1\n";
        for (text, limit) in [
            (each(IK_CHAINS + 1, |n| format!("ik.c{n}.two_bone = {leg}\n")), IK_CHAINS),
            (
                format!("ik.c.look_at = [{}]", "'head',".repeat(JOINTS_PER_CHAIN + 1)),
                JOINTS_PER_CHAIN,
            ),
            (each(LEGS + 1, |n| format!("planting.legs.l{n} = {leg}\n")), LEGS),
            ("[[lod]]\nskip = ['head']\n".repeat(LODS + 1), LODS),
            (each(SPRITE_LAYERS + 1, |n| format!("sprite_layers.s{n} = {{}}\n")), SPRITE_LAYERS),
            (each(EQUIPMENT + 1, |n| format!("equipment.e{n} = 'dust'\n")), EQUIPMENT),
            (effect.repeat(EFFECTS + 1), EFFECTS),
        ] {
            let text = format!("format = 1\nsource = 'model'\nstates.idle = {{}}\n{text}");
            let files = art().with("a", text).with("model", model).with("dust", DUST);
            refused(Controller::load_from("a", &files), limit);
        }
    });
}

#[test]
fn a_full_world_refuses_one_more_animator() {
    within_a_gigabyte(|| {
        let (mut world, controller) = (World::new(), load(&states(1)).unwrap());
        (0..limits::ANIMATORS).for_each(|_| _ = world.create_animator(&controller).unwrap());
        let error = world.create_animator(&controller).unwrap_err();
        assert!(error.message().contains(&limits::ANIMATORS.to_string()), "{error}");
        assert_eq!((error.kind(), world.len()), (ErrorKind::LimitExceeded, limits::ANIMATORS));
    });
}

#[test]
fn a_machine_at_the_limit_works_whole() {
    let link = |n| format!("{{ from = 's{n}', to = 's{}' }},\n", n + 1);
    let text =
        format!("{}transitions = [{}]", states(limits::STATES), each(limits::STATES - 1, link));
    let mut world = World::new();
    let id = world.create_animator(&load(&text).unwrap()).unwrap();
    world.update(0.0).unwrap();
    let last = Name::new(&format!("s{}", limits::STATES - 1));
    assert_eq!(world.animator(id).unwrap().status(Name::NONE).unwrap().state, last);
}

#[test]
fn a_step_a_speed_or_a_flood_of_events_past_its_limit_says_so() {
    let text = "clips.a = { duration = 0.001, events = [{ time = 0, name = 'e' }] }\nstates.a = {}";
    let mut world = World::new();
    world.create_animator(&load(text).unwrap()).unwrap();
    let before = world.checksum();
    assert!(world.update(limits::SECONDS + 1.0).unwrap_err().message().contains("3600"));
    assert!(world.set_time_scale(limits::SPEED + 1.0).unwrap_err().message().contains("1000"));
    assert_eq!(world.checksum(), before);
    world.update(limits::SECONDS).unwrap();
    assert_eq!(world.events().last().unwrap().kind, EventKind::Overflow);
    assert!(world.events().len() < limits::EVENTS_PER_UPDATE + 8);
}

#[test]
fn the_manual_s_table_has_every_limit_with_its_value() {
    let page = include_str!("../../../docs/robustness.md");
    let constants = include_str!("../../../src/limits.rs")
        .lines()
        .filter_map(|line| line.strip_prefix("pub const "));
    let mut count = 0;
    for constant in constants {
        let (name, value) =
            (constant.split(':').next().unwrap(), constant.split(" = ").nth(1).unwrap());
        let number = |text: &str| text.replace(['_', ';', ','], "").trim().parse::<f64>().unwrap();
        let value = match (value.split_once("<<"), value.split_once('*')) {
            (Some((a, b)), _) => number(a) * number(b).exp2(),
            (_, Some((a, b))) => number(a) * number(b),
            _ => number(value),
        };
        let row = page.lines().find(|line| line.starts_with(&format!("| `{name}` |")));
        let stated = row
            .unwrap_or_else(|| panic!("docs/robustness.md lacks {name}"))
            .split('|')
            .nth(2)
            .unwrap();
        let stated = stated
            .strip_suffix("MiB ")
            .map_or_else(|| number(stated), |mebibytes| number(mebibytes) * 1_048_576.0);
        assert_eq!(stated, value, "{name} in docs/robustness.md");
        count += 1;
    }
    assert_eq!(
        page.lines()
            .filter(|line| line.starts_with("| `") && line.as_bytes()[3].is_ascii_uppercase())
            .count(),
        count
    );
}
