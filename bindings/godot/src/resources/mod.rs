//! Godot's scenes, animation libraries and animations as a controller's sources. Each is given to the
//! core as the file of a host's model.

mod keys;
mod rig;
mod tracks;

use godot::{
    classes::{FileAccess, ResourceLoader, file_access::ModeFlags, resource_loader::CacheMode},
    prelude::*,
};
use kineo::{Result, asset::Clip, import::HostModel, internals::godot_copy};

use crate::{
    convert::invalid,
    engine::{self, call},
};
use rig::Rig;
pub use rig::SCENE_JOINT;
pub use tracks::METHOD_FIELDS;

/// What one load has converted.
#[derive(Default)]
pub struct Converter {
    /// That of the first scene, which libraries and animations are then for.
    rig: Option<Rig>,
    pub warnings: Vec<String>,
}

impl Converter {
    /// `MODEL.import` stands for the scene that Godot has made of a model.
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        let bytes = self.convert(path).map_err(|error| error.within(path))?;
        if engine::in_editor() {
            let copy = format!("res://{}", godot_copy(path.trim_start_matches("res://")));
            engine::call_static(
                "DirAccess.make_dir_recursive_absolute",
                &GString::from(&copy).get_base_dir().to_string(),
            );
            FileAccess::open(&copy, ModeFlags::WRITE)
                .iter_mut()
                .for_each(|it| it.store_buffer(&bytes.as_slice().into()));
        }
        Ok(bytes)
    }

    fn convert(&mut self, path: &str) -> Result<Vec<u8>> {
        let (file, mut loader) =
            (path.strip_suffix(".import").unwrap_or(path), ResourceLoader::singleton());
        if !loader.exists(file) {
            return Err(kineo::Error::new(kineo::ErrorKind::Io, "no such resource"));
        }
        if loader.get_dependencies(file).as_slice().iter().any(|it| it.ends_with(".kineo")) {
            return Err(invalid(
                "this scene has a controller, so it cannot be a source of one; name its model or its library",
            ));
        }
        let resource = loader.load_ex(file).cache_mode(CacheMode::IGNORE).done();
        let resource = resource.ok_or_else(|| invalid("Godot cannot load it"))?;
        let (rig, animations) = match resource.try_cast::<PackedScene>() {
            Ok(scene) => {
                let root = scene.instantiate().ok_or_else(|| invalid("the scene is empty"))?;
                let animations = Vec::from_iter(
                    engine::descendants(&root, "AnimationMixer").iter().flat_map(animations_of),
                );
                let rig = Rig::of(&root, &animations);
                root.free();
                self.rig.get_or_insert_with(|| rig.clone());
                (rig, animations)
            }
            Err(other) => (self.rig.clone().unwrap_or_default(), named(other, file)?),
        };
        let mut clips: Vec<Clip> = Vec::new();
        for (name, animation) in animations {
            // An `AnimationTree` lists its player's animations too.
            if clips.iter().all(|clip| clip.name() != name.as_str().into()) {
                let warn = |it| self.warnings.push(format!("{path}: `{name}`: {it}"));
                clips.push(
                    tracks::clip(&name, &animation, &rig, warn)
                        .map_err(|it| it.within(format_args!("`{name}`")))?,
                );
            }
        }
        let (joints, mut model) = (rig.joints(), HostModel::default());
        (model.joints, model.clips) = (&joints, &clips);
        model.write()
    }
}

type Animations = Vec<(String, Gd<Resource>)>;

/// Those of a mixer or of a library.
fn animations_of<T: Inherits<Object>>(holder: &Gd<T>) -> Animations {
    let names = call!(holder, "get_animation_list");
    let names = names.try_to_relaxed::<PackedStringArray>().unwrap_or_default();
    let with_animation = |name: &GString| {
        Some((name.to_string(), call!(holder, "get_animation", name).try_to().ok()?))
    };
    names.as_slice().iter().filter_map(with_animation).collect()
}

fn named(resource: Gd<Resource>, file: &str) -> Result<Animations> {
    if resource.is_class("AnimationLibrary") {
        return Ok(animations_of(&resource));
    }
    let name = GString::from(file).get_file().get_basename().to_string();
    Ok(vec![(name, require_animation(Some(resource))?)])
}

fn require_animation(given: Option<Gd<Resource>>) -> Result<Gd<Resource>> {
    let class = given.as_ref().map_or("null".into(), |it| it.get_class());
    given
        .filter(|it| it.is_class("Animation"))
        .ok_or_else(|| invalid(format!("{class} holds no animation")))
}

/// An `Animation` as a clip for the model under `root`.
pub fn clip_for(
    node: &Gd<Node>,
    root: Option<Gd<Node>>,
    name: &str,
    animation: Option<Gd<Resource>>,
) -> Result<Clip> {
    let animations = [(name.to_owned(), require_animation(animation)?)];
    let rig = root.map(|root| Rig::of(&root, &animations)).unwrap_or_default();
    let warn = |it| engine::warning(format_args!("{}: `{name}`: {it}", engine::label(node)));
    tracks::clip(name, &animations[0].1, &rig, warn)
}
