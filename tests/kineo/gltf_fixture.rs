//! Builds small glTF files for the tests.

use kineo::{
    Result,
    import::{MemoryFiles, ModelFile},
};
use serde_json::{Value, json};

/// `model.gltf` and its buffer, `model data.bin`.
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// A file with the node `hips`, its child `hand`, and an empty animation, `move`.
    pub fn new() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "nodes": [{"name": "hips", "children": [1]}, {"name": "hand", "translation": [1, 0, 0]}],
            "animations": [{"name": "move", "channels": [], "samplers": []}],
            "buffers": [{"uri": "model%20data.bin"}],
            "bufferViews": [],
            "accessors": [],
        });
        Self { json, buffer: Vec::new() }
    }

    /// Adds an item to the list at a JSON pointer, and gives its index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.pointer_mut(list).unwrap().as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.push("/bufferViews", view)
    }

    pub fn floats(&mut self, width: usize, numbers: &[f32]) -> usize {
        let view = self.view(&Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes())));
        let shape = if width == 1 { "SCALAR".into() } else { format!("VEC{width}") };
        let count = numbers.len() / width;
        self.push(
            "/accessors",
            json!({"bufferView": view, "componentType": 5126, "type": shape, "count": count}),
        )
    }

    pub fn animate(
        &mut self,
        target: Value,
        interpolation: &str,
        times: &[f32],
        width: usize,
        values: &[f32],
    ) {
        let (input, output) = (self.floats(1, times), self.floats(width, values));
        let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
        let sampler = self.push("/animations/0/samplers", sampler);
        self.push("/animations/0/channels", json!({"sampler": sampler, "target": target}));
    }

    /// Gives `hand` one triangle with the morph targets `open` and `shut`.
    pub fn add_mesh(&mut self) {
        let positions = self.floats(3, &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        let targets = [0.5, -0.5].map(|by| json!({"POSITION": self.floats(3, &[by; 9])}));
        self.json["meshes"] = json!([{
            "primitives": [{"attributes": {"POSITION": positions}, "targets": targets}],
            "weights": [0.25, 0],
            "extras": {"targetNames": ["open", "shut"]},
        }]);
        self.json["nodes"][1]["mesh"] = json!(0);
    }

    pub fn files(&self) -> MemoryFiles {
        let files = MemoryFiles::default().with("model.gltf", self.json.to_string());
        files.with("model data.bin", self.buffer.clone())
    }

    pub fn load(&self) -> Result<ModelFile> {
        ModelFile::load("model.gltf", &self.files())
    }
}
