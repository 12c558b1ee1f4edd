//! `KineoController`: a controller that is saved baked, so that a pack needs no other file.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
};

use godot::{global::Error as Status, prelude::*};
use kineo::{Controller, ErrorKind, Name, Result, asset::Sheet};

use crate::{
    art, canvas,
    cells::{self, Cell},
    character::clips,
    convert::{self, invalid, record},
    editor, engine,
    files::{self, Recorder},
    stored::{self, Sources},
};

#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct KineoController {
    #[var(rename = _data, get = _get_data, set = _set_data, usage_flags = [STORAGE, INTERNAL])]
    data: PhantomVar<VarDictionary>,
    #[export]
    #[var(set)]
    normal_map: Option<Gd<KineoController>>,
    #[export]
    #[var(set)]
    emission_map: Option<Gd<KineoController>>,
    /// The frames that have been given textures of their own.
    pub cells: BTreeMap<cells::Key, Option<Cell>>,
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
    /// Which of a baked file's controllers it is, unless this is empty.
    choice: String,
    sources: Sources,
    /// Whether the core was loaded from the saved form, and so knows nothing of the sources.
    is_restored: bool,
    core: Controller,
    slices: OnceCell<BTreeSet<Name>>,
}

#[godot_api]
impl KineoController {
    #[func]
    fn set_normal_map(&mut self, map: Option<Gd<KineoController>>) {
        self.normal_map = map;
        self.renew_cells();
    }

    #[func]
    fn set_emission_map(&mut self, map: Option<Gd<KineoController>>) {
        self.emission_map = map;
        self.renew_cells();
    }

    #[func(gd_self)]
    fn load_file(
        this: Gd<Self>,
        path: GString,
        #[opt(default = "")] folder: GString,
        #[opt(default = "")] controller: GString,
    ) -> Status {
        let files = Recorder { folder: folder.to_string(), ..Recorder::default() };
        Self::load(this, (path.to_string(), controller.to_string()), files, None)
    }

    #[func(gd_self)]
    fn load_text(
        this: Gd<Self>,
        text: GString,
        #[opt(default = "res://controller.kineo")] path: GString,
    ) -> Status {
        let given = [(path.to_string(), Some(text.to_utf8_buffer()))];
        let files = Recorder { given: given.into(), ..Recorder::default() };
        Self::load(this, (path.to_string(), String::new()), files, None)
    }

    #[func(gd_self)]
    fn reload_if_changed(mut this: Gd<Self>) -> bool {
        let is_due =
            |it: &&Loaded| !it.is_restored || it.sources.are_at_hand() && it.sources.have_changed();
        let parts = |it: &Loaded| {
            (it.path.clone(), it.choice.clone(), it.core.clone(), it.sources.given.clone())
        };
        let Some((path, choice, core, mut given)) =
            this.bind().loaded.as_ref().filter(is_due).map(parts)
        else {
            return false;
        };
        given.retain(|path, _| !files::exists(path));
        let files = Recorder { given, folder: this.bind().folder.clone(), ..Recorder::default() };
        let changed = core.reload_if_changed(&files).map_err(engine::error) == Ok(true);
        if changed {
            this.bind_mut().adopt((path, choice), core, files, None);
            this.upcast::<Resource>().emit_changed();
        }
        changed
    }

    #[func]
    fn share_atlas(controllers: Array<Gd<Self>>, #[opt(default = 4096)] page_size: u32) -> Status {
        let cores =
            controllers.iter_shared().map(|it| it.bind().require()).collect::<Result<Vec<_>>>();
        if cores
            .and_then(|cores| Controller::share_atlas(&cores, page_size))
            .map_err(engine::error)
            .is_err()
        {
            return Status::ERR_INVALID_PARAMETER;
        }
        for mut controller in controllers.iter_shared() {
            controller.bind_mut().drop_unused_textures();
            controller.upcast::<Resource>().emit_changed();
        }
        Status::OK
    }

    #[func]
    fn get_source_files(&self) -> PackedStringArray {
        self.asked.iter().map(GString::from).collect()
    }

    #[func]
    pub fn get_warnings(&self) -> PackedStringArray {
        self.loaded.iter().flat_map(|it| &it.sources.warnings).map(engine::printable).collect()
    }

    #[func]
    fn get_hash(&self) -> i64 {
        self.core().map_or(0, |core| core.hash().cast_signed())
    }

    #[func]
    fn get_memory(&self) -> VarDictionary {
        let it = self.read(|core| Ok(core.memory()));
        let [total, logic, clips, skeletons, images, sheets] =
            [it.total(), it.logic, it.clips, it.skeletons, it.images, it.sheets]
                .map(|it| it as i64);
        record! { total: total, logic: logic, clips: clips, skeletons: skeletons, images: images, sheets: sheets }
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
        let Some(Loaded { path, choice, core, sources, .. }) = &self.loaded else {
            return VarDictionary::new();
        };
        stored::store((path, choice), core, sources).map_err(engine::error).unwrap_or_default()
    }

    #[func]
    fn _set_data(&mut self, data: VarDictionary) {
        let (this, _reentrant) = (self.to_gd(), self.base_mut());
        if let Some((path, given, sources)) = stored::restore(&data) {
            if engine::in_editor() {
                editor::paths::note(&this.clone().upcast(), &path);
            }
            let choice = data.get("controller").map(|it| it.to_string()).unwrap_or_default();
            Self::load(this, (path, choice), Recorder { given, ..Recorder::default() }, sources);
        }
    }
}

impl KineoController {
    /// Loading the same controller within the same folder again is a reload, through which nodes keep
    /// their state. `restored` is what the files were baked from, if they are the saved form.
    fn load(
        mut this: Gd<Self>,
        (path, choice): (String, String),
        files: Recorder,
        restored: Option<Sources>,
    ) -> Status {
        let is_again = |it: &&Loaded| {
            (&it.path, &it.choice) == (&path, &choice) && this.bind().folder == files.folder
        };
        let old = this.bind().loaded.as_ref().filter(is_again).map(|it| it.core.clone());
        let loaded = match old {
            Some(core) => core.reload(&files).map(|()| core),
            None if choice.is_empty() => Controller::load_from(&path, &files),
            None => Controller::load_named(&path, &choice, &files),
        };
        if engine::in_editor() && restored.is_none() {
            editor::failures::note(&path, loaded.as_ref().err().map(ToString::to_string));
        }
        let asked = || files.read.borrow().keys().cloned().collect();
        this.bind_mut().asked = restored.as_ref().map_or_else(asked, Sources::paths);
        match loaded {
            Ok(core) => {
                this.bind_mut().folder.clone_from(&files.folder);
                this.bind_mut().adopt((path, choice), core, files, restored);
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

    fn adopt(
        &mut self,
        (path, choice): (String, String),
        core: Controller,
        files: Recorder,
        restored: Option<Sources>,
    ) {
        let is_restored = restored.is_some();
        let sources = restored.unwrap_or_else(|| Sources::new(files, &core));
        self.loaded =
            Some(Loaded { path, choice, sources, is_restored, core, slices: OnceCell::new() });
        self.drop_unused_textures();
    }

    fn renew_cells(&mut self) {
        self.cells.clear();
        self.base_mut().emit_changed();
    }

    /// The normal map and the emission map.
    pub fn maps(&self) -> [Option<Controller>; 2] {
        [&self.normal_map, &self.emission_map].map(|map| map.as_ref()?.bind().core())
    }

    /// Its warnings, after the errors of its file if that is now broken.
    pub fn mistakes(&self) -> Vec<String> {
        let of = |it: &Loaded| {
            [Vec::from_iter(editor::failures::of(&it.path)), it.sources.warnings.clone()].concat()
        };
        self.loaded.as_ref().map(of).unwrap_or_default()
    }

    pub fn root_scale(&self) -> f32 {
        self.loaded.as_ref().and_then(|it| it.sources.root_scale).unwrap_or(1.0)
    }

    /// Whether it is from the project, and so no mod's.
    pub fn is_the_games_own(&self) -> bool {
        self.folder.is_empty()
            && self.loaded.as_ref().is_some_and(|it| files::is_in_project(&it.path))
    }

    fn drop_unused_textures(&mut self) {
        self.cells.clear();
        let sheets = self.core().map(|core| core.sheets()).unwrap_or_default();
        self.textures.retain(|(id, _), _| sheets.iter().any(|sheet| sheet.id() == *id));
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
            canvas::shared_texture(&sheet, page)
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
