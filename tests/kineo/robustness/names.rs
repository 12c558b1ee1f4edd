//! A load that fails keeps no names.

use kineo::{
    Controller, Name, Result,
    import::{Files, MemoryFiles},
};

use crate::gltf_fixture::Gltf;

#[test]
fn names_are_kept_only_by_a_load_that_succeeds() {
    struct Host(MemoryFiles);
    impl Files for Host {
        fn read(&self, path: &str) -> Result<Vec<u8>> {
            Name::intern("the host's own")?;
            self.0.read(path)
        }
    }
    let mut model = Gltf::new();
    model.animate(serde_json::json!({"node": 0, "path": "scale"}), "STEP", &[0.0], 3, &[1.0; 3]);
    model.json["nodes"][0]["name"] = "a lone joint".into();
    let load = |more: &str| {
        let text =
            format!("format = 1\nsource = 'model.gltf'\nclips.'a lone clip'.duration = 1\n{more}");
        Controller::load_from("a", &Host(model.files().with("a", text)))
    };
    let kept = || {
        ["a lone joint", "a lone clip", "the host's own"].map(|it| Name::new(it).text().is_some())
    };
    let error = load("feet = ['a lone jiont']").unwrap_err();
    assert!(error.message().contains("did you mean `a lone joint`"), "{error}");
    assert_eq!(kept(), [false, false, true]);
    drop(load("").unwrap());
    assert_eq!(kept(), [true; 3]);
}
