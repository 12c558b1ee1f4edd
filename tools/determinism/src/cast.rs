//! The game's assets, which are built in so that it runs where there are no files.

use kineo::{
    BakeOptions, Controller, Result, Value,
    asset::{Clip, Interpolation},
    import::MemoryFiles,
};

macro_rules! files {
    ($($folder:literal $name:literal,)+) => {
        MemoryFiles::default()$(.with($name, &include_bytes!(concat!($folder, $name))[..]))+
    };
}

/// What each player's animator is made from, in turn.
pub(crate) const ROLES: [&str; 5] =
    ["fighter.toml", "wanderer.toml", "runner.toml", "hero.aseprite", "mannequin.glb"];

/// The game's assets.
pub struct Cast {
    /// The files that they were loaded from.
    pub files: MemoryFiles,
    /// One for each role, and then the art of a spear.
    pub controllers: Vec<Controller>,
    /// The clip that players add to their animators.
    pub clips: [Clip; 1],
}

impl Cast {
    /// Imports the art and compiles the documents.
    pub fn load() -> Result<Self> {
        let files = files![
            "../controllers/" "fighter.toml",
            "../controllers/" "wanderer.toml",
            "../controllers/" "runner.toml",
            "../../../samples/assets/" "hero.aseprite",
            "../../../samples/assets/" "topdown.aseprite",
            "../../../samples/assets/" "sword.aseprite",
            "../../../samples/assets/" "spear.aseprite",
            "../../../samples/assets/" "mannequin.glb",
            "../../../tests/documents/" "figure.bvh",
        ];
        let paths = ROLES.into_iter().chain(["spear.aseprite"]);
        let controllers =
            paths.map(|path| Controller::load_from(path, &files)).collect::<Result<_>>()?;
        let mut pulse = Clip::new("pulse", 0.7)?;
        let keys = [(0.0, Value::Number(0.0)), (0.7, Value::Number(2.0))];
        pulse.set_property_track("glow", Interpolation::Cubic, &keys)?;
        pulse.add_window("bright", 0.2, 0.5)?;
        Ok(Self { files, controllers, clips: [pulse] })
    }

    /// The same, from baked files that are loaded once the sources have gone.
    pub fn load_baked() -> Result<Self> {
        let Self { controllers, clips, .. } = Self::load()?;
        let (mut files, mut paths) = (MemoryFiles::default(), Vec::new());
        for controller in controllers {
            let path = controller.files().swap_remove(0);
            files.insert(&path, Controller::bake(&[controller], BakeOptions::default())?);
            paths.push(path);
        }
        let load = |path: &String| Controller::load_from(path, &files);
        Ok(Self { controllers: paths.iter().map(load).collect::<Result<_>>()?, files, clips })
    }
}
