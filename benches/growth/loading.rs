//! Loads of documents and art.

use aseprite_writer::{Aseprite, Chunk, Layer, Place};
use kineo::{Controller, import::MemoryFiles};
use serde_json::{Value, json};

use super::{Case, Job};

pub const CASES: &[Case] = &[
    ("Load a document: states", 100, |states| load(document(states))),
    ("Load a document: tracks in a clip", 1_000, |count| load(tracks(count))),
    ("Refuse 200 misspelt names: clips", 400, misspelt),
    ("Load an Aseprite file: frames", 200, |frames| load(aseprite(frames))),
    ("Load a glTF clip: joints", 100, |joints| load(Model::swaying(joints, 60).alone())),
    ("Load a glTF clip: keys a joint", 100, |keys| load(Model::swaying(60, keys).alone())),
    ("Load a glTF clip: nodes, and keys of one", 400, |count| {
        load(Model::new(count, count * 5, "").clip([count - 1]).alone())
    }),
    ("Load a glTF file: nodes, and a clip for each", 400, |count| {
        load(Model::props(count, "").alone())
    }),
    ("Fit another file: nodes, and a clip for each", 150, fitted),
    ("Cut a glTF clip: keys, and cuts of 10 each", 50, cut),
];

fn load(files: MemoryFiles) -> Job {
    Box::new(move || drop(Controller::load_from("main", &files).unwrap()))
}

/// Files whose `main` is a document with these keys.
pub fn written(mut keys: Value) -> MemoryFiles {
    keys["format"] = 1.into();
    MemoryFiles::default().with("main", keys.to_string())
}

/// A table with an entry for each number, named by a prefix and that number.
pub fn numbered(prefix: &str, count: usize, entry: impl Fn(usize) -> Value) -> Value {
    (0..count).map(|index| (format!("{prefix}{index}"), entry(index))).collect()
}

pub fn tracks(count: usize) -> MemoryFiles {
    let tracks = numbered("p", count, |_| json!({"keys": [{"time": 0, "value": 1}]}));
    written(json!({"clips": {"a": {"duration": 1, "properties": tracks}}, "states": {"a": {}}}))
}

fn misspelt(count: usize) -> Job {
    let clips = numbered(&"c".repeat(60), count, |_| json!({"duration": 1}));
    let files =
        written(json!({"clips": clips, "states": numbered(&"d".repeat(60), 200, |_| json!({}))}));
    Box::new(move || drop(Controller::load_from("main", &files).unwrap_err()))
}

fn fitted(count: usize) -> Job {
    let files = written(json!({"source": ["body", "clips"]}));
    load(Model::props(count, "x:").add_to(Model::new(count, 30, "").add_to(files, "body"), "clips"))
}

fn cut(count: usize) -> Job {
    let part =
        |index: usize| json!({"from": "a0", "cut": [index as f64 / 3.0, (index + 1) as f64 / 3.0]});
    let files = written(json!({"source": "long", "clips": numbered("part", count, part)}));
    load(Model::swaying(20, count * 10 + 1).add_to(files, "long"))
}

pub fn document(states: usize) -> MemoryFiles {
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

/// A glTF file of limbs of ten joints, with one curve that its clips share.
struct Model {
    json: Value,
    buffer: Vec<u8>,
}

impl Model {
    fn new(joints: usize, keys: usize, prefix: &str) -> Self {
        let times = (0..keys).map(|key| key as f32 / 30.0);
        let sway = |time: f32| (time * 3.0).sin() * 0.2;
        let turns = times.clone().flat_map(|time| [sway(time).sin(), 0.0, 0.0, sway(time).cos()]);
        let buffer: Vec<u8> = times.chain(turns).flat_map(f32::to_le_bytes).collect();
        let node = |index: usize| {
            let children = Vec::from_iter(
                Some(index + 1).filter(|&next| !next.is_multiple_of(10) && next < joints),
            );
            json!({"name": format!("{prefix}j{index}"), "translation": [0, 0.1, 0], "children": children})
        };
        let accessor = |shape: &str, offset: usize| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": shape, "count": keys});
        let json = json!({
            "asset": {"version": "2.0"},
            "nodes": Vec::from_iter((0..joints).map(node)),
            "skins": [{"joints": Vec::from_iter(0..joints)}],
            "animations": [],
            "buffers": [{"uri": "keys", "byteLength": buffer.len()}],
            "bufferViews": [{"buffer": 0, "byteLength": buffer.len()}],
            "accessors": [accessor("SCALAR", 0), accessor("VEC4", keys * 4)],
        });
        Self { json, buffer }
    }

    /// With one clip, in which every joint sways.
    fn swaying(joints: usize, keys: usize) -> Self {
        Self::new(joints, keys, "").clip(0..joints)
    }

    /// With a clip for each joint.
    fn props(joints: usize, prefix: &str) -> Self {
        (0..joints).fold(Self::new(joints, 30, prefix), |model, joint| model.clip([joint]))
    }

    fn clip(mut self, joints: impl IntoIterator<Item = usize>) -> Self {
        let channel =
            |node: usize| json!({"sampler": 0, "target": {"node": node, "path": "rotation"}});
        let clips = self.json["animations"].as_array_mut().unwrap();
        clips.push(json!({
            "name": format!("a{}", clips.len()),
            "samplers": [{"input": 0, "output": 1}],
            "channels": Vec::from_iter(joints.into_iter().map(channel)),
        }));
        self
    }

    fn add_to(self, files: MemoryFiles, path: &str) -> MemoryFiles {
        files.with(path, self.json.to_string()).with("keys", self.buffer)
    }

    fn alone(self) -> MemoryFiles {
        self.add_to(MemoryFiles::default(), "main")
    }
}
