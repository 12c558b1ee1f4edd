//! `KineoController`: a controller with the bytes of all its files, so that a pack needs no others.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
};

use godot::{global::Error as Status, prelude::*};
use kineo::{Controller, ErrorKind, Name, Result, asset::Sheet};

use crate::{
    art, canvas,
    character::clips,
    convert::{self, invalid, record},
    editor, engine,
    files::{self, Contents, Recorder},
};

#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct KineoController {
    #[var(rename = _data, get = _get_data, set = _set_data, usage_flags = [STORAGE, INTERNAL])]
    data: PhantomVar<VarDictionary>,
    loaded: Option<Loaded>,
    /// What its loads are confined to, unless it is empty.
    folder: String,
    /// The files that the last load asked for, whether or not it succeeded.
    asked: Vec<String>,
    /// By sheet and page, uploaded when first drawn.
    textures: BTreeMap<(u32, u32), Option<Gd<Resource>>>,
    base: Base<Resource>,
}

struct Loaded {
    path: String,
    contents: Contents,
    core: Controller,
    slices: OnceCell<BTreeSet<Name>>,
}

#[godot_api]
impl KineoController {
    #[func(gd_self)]
    fn load_file(this: Gd<Self>, path: GString, #[opt(default = "")] folder: GString) -> Status {
        Self::load(this, path.to_string(), Contents::new(), folder.to_string())
    }

    #[func(gd_self)]
    fn load_text(
        this: Gd<Self>,
        text: GString,
        #[opt(default = "res://controller.kineo")] path: GString,
    ) -> Status {
        let given = [(path.to_string(), Some(text.to_utf8_buffer()))];
        Self::load(this, path.to_string(), given.into(), String::new())
    }

    #[func(gd_self)]
    fn reload_if_changed(mut this: Gd<Self>) -> bool {
        let Some((path, core, mut given)) = this
            .bind()
            .loaded
            .as_ref()
            .map(|it| (it.path.clone(), it.core.clone(), it.contents.clone()))
        else {
            return false;
        };
        // An exported game, and a document that was given as text, have no files to look at.
        given.retain(|path, _| !files::exists(path));
        let files = Recorder { given, folder: this.bind().folder.clone(), ..Recorder::default() };
        let changed = core.reload_if_changed(&files).map_err(engine::error) == Ok(true);
        if changed {
            this.bind_mut().adopt(path, files.read.into_inner(), core);
            this.upcast::<Resource>().emit_changed();
        }
        changed
    }

    #[func]
    fn get_source_files(&self) -> PackedStringArray {
        self.asked.iter().map(GString::from).collect()
    }

    #[func]
    pub fn get_warnings(&self) -> PackedStringArray {
        self.core().iter().flat_map(Controller::warnings).map(engine::printable).collect()
    }

    #[func]
    fn get_hash(&self) -> i64 {
        self.core().map_or(0, |core| core.hash().cast_signed())
    }

    #[func]
    fn get_parameters(&self) -> PackedStringArray {
        convert::texts(self.core().iter().flat_map(Controller::parameters).map(|it| it.name))
    }

    #[func]
    fn get_layers(&self) -> PackedStringArray {
        convert::texts(self.core().iter().flat_map(Controller::layers).map(|it| it.name))
    }

    #[func]
    fn get_states(&self, #[opt(default = "")] layer: StringName) -> PackedStringArray {
        let states = self.read(|core| core.states(convert::name(&layer)?));
        convert::texts(states.iter().map(|it| it.name))
    }

    #[func]
    fn get_clips(&self) -> PackedStringArray {
        convert::texts(self.core().iter().flat_map(Controller::clips).map(|it| it.name))
    }

    #[func]
    fn get_palettes(&self) -> PackedStringArray {
        convert::texts(self.core().iter().flat_map(Controller::palettes))
    }

    #[func]
    fn get_clip_info(&self, clip: StringName) -> VarDictionary {
        self.read(|core| Ok(clips::describe(&core.clip(convert::name(&clip)?)?)))
    }

    #[func]
    fn get_humanoid(&self) -> VarDictionary {
        let mut bones = VarDictionary::new();
        if let Some((core, humanoid)) =
            self.core().and_then(|it| Some((it.skeleton()?, it.humanoid().ok()?)))
        {
            for (role, joint) in humanoid.roles() {
                bones.set(
                    &role.name().to_variant(),
                    &core.joints()[joint].name.to_string().to_variant(),
                );
            }
        }
        bones
    }

    #[func]
    fn get_marks(&self, clip: StringName) -> Array<VarDictionary> {
        let marks = self.read(|core| Ok(core.clip(convert::name(&clip)?)?.marks()));
        marks.iter().map(crate::combat::describe_mark).collect()
    }

    #[func]
    fn get_tick_rate(&self) -> f64 {
        self.core().and_then(|core| core.tick_rate()).unwrap_or(0.0)
    }

    #[func]
    fn get_frame_data(
        &self,
        state: StringName,
        #[opt(default = "")] layer: StringName,
    ) -> VarDictionary {
        self.read(|core| {
            let played = core.frame_data(convert::name(&layer)?, convert::name(&state)?)?;
            Ok(crate::combat::describe_move(&played))
        })
    }

    #[func(gd_self)]
    fn get_region(mut this: Gd<Self>, name: GString) -> VarDictionary {
        let found = this.bind().read(|core| core.region(&name.to_string()).map(Some));
        let Some((sheet, region)) = found else { return VarDictionary::new() };
        art::describe_region(&region, this.bind_mut().texture(sheet.id(), region.page))
    }

    #[func]
    fn get_tags(&self) -> Array<VarDictionary> {
        let files = self.read(|core| Ok(core.sprite_files()));
        files.iter().flat_map(|file| &file.tags).map(art::describe_tag).collect()
    }

    #[func]
    fn get_slices(&self) -> Array<VarDictionary> {
        let files = self.read(|core| Ok(core.sprite_files()));
        files.iter().flat_map(|file| &file.slices).map(art::describe_slice).collect()
    }

    #[func]
    fn _get_data(&self) -> VarDictionary {
        let Some(Loaded { path, contents, .. }) = &self.loaded else { return VarDictionary::new() };
        let mut files = VarDictionary::new();
        for (path, bytes) in contents {
            files.set(
                &path.to_variant(),
                &bytes.as_ref().map(ToGodot::to_variant).unwrap_or_default(),
            );
        }
        record! { path: path, files: files }
    }

    #[func]
    fn _set_data(&mut self, data: VarDictionary) {
        let (this, _reentrant) = (self.to_gd(), self.base_mut());
        let files = data.get("files").and_then(|files| files.try_to::<VarDictionary>().ok());
        if let Some((path, files)) = data.get("path").zip(files) {
            if engine::in_editor() {
                editor::paths::note(&this.clone().upcast(), &path.to_string());
            }
            let given = files.iter_shared().map(|(path, it)| (path.to_string(), it.try_to().ok()));
            Self::load(this, path.to_string(), given.collect(), String::new());
        }
    }
}

impl KineoController {
    /// Loading the same path within the same folder again is a reload, through which nodes keep their state.
    fn load(mut this: Gd<Self>, path: String, given: Contents, folder: String) -> Status {
        let files = Recorder { given, folder, ..Recorder::default() };
        let is_again = |it: &&Loaded| it.path == path && this.bind().folder == files.folder;
        let old = this.bind().loaded.as_ref().filter(is_again).map(|it| it.core.clone());
        let loaded = match old {
            Some(core) => core.reload(&files).map(|()| core),
            None => Controller::load_from(&path, &files),
        };
        let contents = files.read.into_inner();
        this.bind_mut().asked = contents.keys().cloned().collect();
        match loaded {
            Ok(core) => {
                this.bind_mut().folder = files.folder;
                this.bind_mut().adopt(path, contents, core);
                this.upcast::<Resource>().emit_changed();
                Status::OK
            }
            Err(error) => {
                engine::error(&error);
                match error.kind() {
                    ErrorKind::Io => Status::ERR_FILE_CANT_READ,
                    _ => Status::ERR_INVALID_DATA,
                }
            }
        }
    }

    fn adopt(&mut self, path: String, contents: Contents, core: Controller) {
        let sheets = core.sheets();
        self.textures.retain(|(id, _), _| sheets.iter().any(|sheet| sheet.id() == *id));
        self.loaded = Some(Loaded { path, contents, core, slices: OnceCell::new() });
    }

    pub fn core(&self) -> Option<Controller> {
        self.loaded.as_ref().map(|loaded| loaded.core.clone())
    }

    /// Logs a failure, and gives the default in its place.
    fn read<T: Default>(&self, read: impl FnOnce(Controller) -> Result<T>) -> T {
        self.require().and_then(read).map_err(engine::error).unwrap_or_default()
    }

    pub fn require(&self) -> Result<Controller> {
        self.core().ok_or_else(|| invalid("nothing has been loaded into the KineoController"))
    }

    /// The texture of a page, if it is one of this controller's and has pixels.
    pub fn texture(&mut self, sheet: u32, page: u32) -> Option<Gd<Resource>> {
        let core = &self.loaded.as_ref()?.core;
        let upload = || {
            let sheet = core.sheets().into_iter().find(|it| it.id() == sheet)?;
            canvas::upload(sheet.pages().get(page as usize)?)
        };
        self.textures.entry((sheet, page)).or_insert_with(upload).clone()
    }

    /// The texture of a page of any sheet, such as its palette's copy of another controller's art.
    pub fn borrowed_texture(&mut self, sheet: u32, page: u32) -> Option<Gd<Resource>> {
        let texture = canvas::upload(Sheet::from_id(sheet).ok()?.pages().get(page as usize)?);
        self.textures.insert((sheet, page), texture.clone());
        texture
    }

    /// The name of every slice that a frame has.
    pub fn slices(&self) -> impl Iterator<Item = Name> {
        let names = self.loaded.iter().flat_map(|Loaded { core, slices, .. }| {
            slices.get_or_init(|| {
                let mut names = BTreeSet::new();
                for clip in core.clips().iter().flat_map(|info| core.clip(info.name)) {
                    let regions = clip.sheet().map_or(&[][..], |sheet| sheet.regions());
                    let shown = clip.frames().iter().map(|frame| &regions[frame.region as usize]);
                    names.extend(shown.flat_map(|region| &*region.slices).map(|slice| slice.name));
                }
                names
            })
        });
        names.copied()
    }
}
