//! A load through the editor's cache of parsed art gives what one without it does.

use kineo::{
    BakeOptions, Controller, Result,
    import::{Files, ImportCache, MemoryFiles},
};

use super::art;

struct Cached<'a>(&'a MemoryFiles, &'a ImportCache);

impl Files for Cached<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.0.read(path)
    }

    fn cache(&self) -> Option<&ImportCache> {
        Some(self.1)
    }
}

/// A model whose one clip ends at the time in `a.bin`.
const MODEL: &str = r#"{"asset": {"version": "2.0"}, "nodes": [{"name": "hips"}],
    "buffers": [{"uri": "a.bin", "byteLength": 32}],
    "bufferViews": [{"buffer": 0, "byteLength": 8}, {"buffer": 0, "byteOffset": 8, "byteLength": 24}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 1, "componentType": 5126, "count": 2, "type": "VEC3"}],
    "animations": [{"name": "go", "samplers": [{"input": 0, "output": 1}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]}"#;

fn keys(seconds: f32) -> Vec<u8> {
    [0.0, seconds, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0].into_iter().flat_map(f32::to_le_bytes).collect()
}

#[test]
fn a_change_to_the_art_its_links_or_its_options_is_seen() {
    let document =
        |more| format!("format = 1\nsource = ['a.gltf', {{ file = 'sword.aseprite'{more} }}]");
    let mut files = art().with("a.gltf", MODEL).with("a.bin", keys(1.0));
    let (cache, mut earlier) = (ImportCache::new(1 << 20), Default::default());
    let baked = |files: &dyn Files| {
        let controller = Controller::load_from("a.toml", files).unwrap();
        (controller.hash(), Controller::bake(&[controller], BakeOptions::default()).unwrap())
    };
    for (path, bytes) in [
        ("a.toml", document("").into_bytes()),
        ("a.bin", keys(2.0)),
        ("a.gltf", MODEL.replace("hips", "root").into_bytes()),
        ("a.toml", document(", import.pivot = [1, 2]").into_bytes()),
        ("sword.aseprite", art().read("hero.aseprite").unwrap()),
    ] {
        files.insert(path, bytes);
        let wanted = baked(&files);
        assert!(wanted != std::mem::replace(&mut earlier, wanted.clone()), "{path}");
        for pass in ["first", "second"] {
            assert!(baked(&Cached(&files, &cache)) == wanted, "{path}, the {pass} time");
        }
    }
}

#[test]
fn it_keeps_one_version_of_a_file_and_stays_within_its_bytes() {
    let held = |most, loads: &[(&str, f32)]| {
        let cache = ImportCache::new(most);
        for &(path, seconds) in loads {
            let files = MemoryFiles::default().with(path, MODEL).with("a.bin", keys(seconds));
            Controller::load_from(path, &Cached(&files, &cache)).unwrap();
        }
        cache.bytes()
    };
    let (one, three) =
        (held(1 << 20, &[("a.gltf", 1.0)]), [("a.gltf", 1.0), ("b.gltf", 1.0), ("c.gltf", 1.0)]);
    assert!(one > MODEL.len());
    assert_eq!(held(1 << 20, &[("a.gltf", 1.0), ("a.gltf", 2.0)]), one);
    assert_eq!(
        [3 * one, 3 * one - 1, one - 1].map(|most| held(most, &three)),
        [3 * one, 2 * one, 0]
    );
}
