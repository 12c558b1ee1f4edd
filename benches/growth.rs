//! `cargo bench --bench growth`: time and memory for a large job, and for one ten times its size.

use std::time::Instant;

use aseprite_writer::{Aseprite, Chunk, Layer, Place};
use kineo::{Controller, World, import::MemoryFiles};
use serde_json::json;

type Job = Box<dyn Fn()>;
/// What is done, its usual size, and how to make it at any size.
type Case = (&'static str, usize, fn(usize) -> Job);

fn main() {
    let cases: [Case; 5] = [
        ("Load a document: states", 100, |states| load(document(states))),
        ("Load an Aseprite file: frames", 200, |frames| load(aseprite(frames))),
        ("Load a glTF clip: joints", 100, |joints| load(model(joints, 60))),
        ("Load a glTF clip: keys a joint", 100, |keys| load(model(60, keys))),
        ("Create and update 60 times: animators", 1_000, crowd),
    ];
    println!("| Job | Size | Milliseconds | Peak MB | Time at 10 × | Memory at 10 × |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for (name, size, make) in cases {
        let [(seconds, bytes), large] = [size, size * 10].map(|size| measure(&make(size)));
        let (slower, larger) = (large.0 / seconds, large.1 / bytes);
        let (milliseconds, megabytes) = (seconds * 1e3, bytes / 1e6);
        println!(
            "| {name} | {size} | {milliseconds:.1} | {megabytes:.1} | {slower:.1} × | {larger:.1} × |"
        );
    }
}

/// The least seconds of several runs, and the most bytes that one holds.
fn measure(job: &Job) -> (f64, f64) {
    let run = |_| {
        let start = Instant::now();
        job();
        start.elapsed().as_secs_f64()
    };
    let bytes = allocation_counter::measure(job).bytes_max;
    ((0..15).map(run).fold(f64::INFINITY, f64::min), bytes as f64)
}

fn load(files: MemoryFiles) -> Job {
    Box::new(move || drop(Controller::load_from("main", &files).unwrap()))
}

fn crowd(count: usize) -> Job {
    let controller = Controller::load_from("main", &document(10)).unwrap();
    Box::new(move || {
        let mut world = World::new();
        (0..count).for_each(|_| _ = world.create_animator(&controller).unwrap());
        (0..60).for_each(|_| world.update(1.0 / 60.0).unwrap());
    })
}

fn document(states: usize) -> MemoryFiles {
    let state = |index: usize| {
        let next = (index + 1) % states;
        format!(
            "[clips.s{index}]\ngrid = {{ size = [8, 8], count = 6 }}\n\
            events = [{{ frame = 2, name = 'step' }}]\n[states.s{index}]\n\
            [[transitions]]\nfrom = 's{index}'\nto = 's{next}'\nwhen = 'x > {index}'\nafter = 0.2\n"
        )
    };
    let states: String = (0..states).map(state).collect();
    MemoryFiles::default().with("main", format!("format = 1\nparameters.x = 5\n{states}"))
}

fn aseprite(frames: usize) -> MemoryFiles {
    let add = |file: Aseprite, frame: usize| {
        let pixel = |index: usize| [frame as u8, (frame >> 8) as u8, index as u8, 255];
        let pixels: Vec<u8> = (0..48 * 48).flat_map(pixel).collect();
        let cel = Chunk::image(Place { layer: 0, position: [8, 8], z_index: 0 }, [48, 48], &pixels);
        let layer = (frame == 0).then(|| Chunk::layer("body", Layer::PLAIN));
        file.frame(100, layer.into_iter().chain([cel]))
    };
    MemoryFiles::default().with("main", (0..frames).fold(Aseprite::new([64, 64]), add).to_bytes())
}

/// Limbs of ten joints, which all sway.
fn model(joints: usize, keys: usize) -> MemoryFiles {
    let times = (0..keys).map(|key| key as f32 / 30.0);
    let sway = |time: f32| (time * 3.0).sin() * 0.2;
    let turns = times.clone().flat_map(|time| [sway(time).sin(), 0.0, 0.0, sway(time).cos()]);
    let buffer: Vec<u8> = times.chain(turns).flat_map(f32::to_le_bytes).collect();
    let node = |index: usize| {
        let children = Vec::from_iter(Some(index + 1).filter(|next| !next.is_multiple_of(10)));
        json!({"name": format!("j{index}"), "translation": [0, 0.1, 0], "children": children})
    };
    let channel = |node: usize| json!({"sampler": 0, "target": {"node": node, "path": "rotation"}});
    let accessor = |shape: &str, offset: usize| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": shape, "count": keys});
    let file = json!({
        "asset": {"version": "2.0"},
        "nodes": Vec::from_iter((0..joints).map(node)),
        "animations": [{
            "samplers": [{"input": 0, "output": 1}],
            "channels": Vec::from_iter((0..joints).map(channel)),
        }],
        "buffers": [{"uri": "keys", "byteLength": buffer.len()}],
        "bufferViews": [{"buffer": 0, "byteLength": buffer.len()}],
        "accessors": [accessor("SCALAR", 0), accessor("VEC4", keys * 4)],
    });
    MemoryFiles::default().with("main", file.to_string()).with("keys", buffer)
}
