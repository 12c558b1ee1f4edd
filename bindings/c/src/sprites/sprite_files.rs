//! Sprite files: frames, tags, slices and user data, as the artist saved them.
//!
//! To play a file, load it as a controller, which takes the import options from its document. These
//! are for tools, for still pictures and for reading what the artist attached.

use std::{ffi::c_char, sync::Arc};

use crate::{
    basics::{
        math::{KnColor, KnVec2},
        names::KnName,
        status::KnStatus,
        values::KnValue,
    },
    loading::{
        controllers::{CONTROLLERS, KnController},
        files::{HostFiles, KnLoadOptions},
    },
    logic::clips::{DIRECTIONS, KnDirection},
    sprites::sheets::{KnRect, KnRegion, KnSheet},
    support::{Buffer, Kind, Out, Registry, choice, code, flag_word, guard, item, text},
};
use kineo::{
    Name, Result,
    import::{SpriteFile, SpriteOptions},
};

pub(crate) static SPRITE_FILES: Registry<Arc<SpriteFile>> = Registry::new(Kind::SPRITE_FILE);

/// An Aseprite file, a sprite sheet, a PNG or a folder of them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnSpriteFile {
    pub id: u64,
}

impl KnSpriteFile {
    /// Fills a buffer with what `list` makes of the file.
    unsafe fn list<T: Copy>(
        self,
        (start, capacity, count, name): (*mut T, usize, *mut usize, &str),
        list: impl FnOnce(&SpriteFile) -> Result<Vec<T>>,
    ) -> KnStatus {
        guard(|| {
            let out = unsafe { Buffer::new(start, capacity, count, name) }?;
            out.copy(&list(&*SPRITE_FILES.get(self.id)?)?)
        })
    }
}

/// What a sprite file holds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnSpriteFileInfo {
    /// The file's name without its folder and extension.
    pub name: KnName,
    pub sheet: KnSheet,
    /// The size of the canvas; where the frames differ, the largest.
    pub width: u32,
    pub height: u32,
    pub frame_count: u32,
    pub tag_count: u32,
    pub slice_count: u32,
    pub warning_count: u32,
    pub reserved: [u32; 6],
}

/// One frame of a sprite file.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnFrame {
    pub region: KnRegion,
    /// 0 if the file does not say.
    pub duration: f64,
    pub reserved: [u32; 4],
}

/// A named range of frames.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnTag {
    pub name: KnName,
    /// The text of its user data, or 0.
    pub text: KnName,
    /// The colour of its user data, or all zeros.
    pub color: KnColor,
    /// Its first frame.
    pub first: u32,
    /// Its last frame.
    pub last: u32,
    pub direction: KnDirection,
    /// The number of passes, or 0 for no count.
    pub repeat: u32,
    pub reserved: [u32; 4],
}

/// What a slice has on a frame.
pub type KnSliceFlags = u32;
pub const KN_SLICE_HAS_PIVOT: KnSliceFlags = 1;
pub const KN_SLICE_NINE_PATCH: KnSliceFlags = 2;

/// A slice, as it is on one frame.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnSlice {
    pub name: KnName,
    /// The text of its user data, or 0.
    pub text: KnName,
    /// The colour of its user data, or all zeros.
    pub color: KnColor,
    /// Where it is on the canvas. It is empty on a frame that lacks it.
    pub rect: KnRect,
    /// From the top left corner of `rect`, as is `center`.
    pub pivot: KnVec2,
    pub center: KnRect,
    pub flags: KnSliceFlags,
    pub reserved: [u32; 5],
}

/// What user properties are attached to.
pub type KnUserDataOwner = u32;
pub const KN_USER_DATA_TAG: KnUserDataOwner = 0;
pub const KN_USER_DATA_SLICE: KnUserDataOwner = 1;

/// A property that a script or an extension has set in Aseprite.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnUserProperty {
    /// Within a table or a list it is dotted, as in `hit.damage`.
    pub key: KnName,
    pub value: KnValue,
    pub reserved: [u32; 2],
}

fn name_of(text: &str) -> Result<KnName> {
    Ok(if text.is_empty() { Name::NONE } else { Name::intern(text)? }.0)
}

fn color_of(color: Option<[u8; 4]>) -> KnColor {
    color.unwrap_or_default().map(|part| f32::from(part) / 255.0).into()
}

/// Loads a sprite file, whatever its extension, with the default import options. Release it with
/// `kn_sprite_file_release`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_sprite_file_load(
    path: *const c_char,
    options: *const KnLoadOptions,
    file: *mut KnSpriteFile,
) -> KnStatus {
    guard(|| unsafe {
        let (out, files) = (Out::new(file, "file")?, HostFiles::new(options)?);
        let loaded = SpriteFile::load(text(path, "path")?, &files, &SpriteOptions::default())?;
        out.set(KnSpriteFile { id: SPRITE_FILES.insert(Arc::new(loaded))? })
    })
}

/// Counts the sprite files that a controller was made from: its sources, then its equipment's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_sprite_file_count(
    controller: KnController,
    count: *mut u32,
) -> KnStatus {
    guard(|| {
        let files = CONTROLLERS.get(controller.id)?.sprite_files();
        unsafe { Out::new(count, "count") }?.set(files.len() as u32)
    })
}

/// Gets a new handle to one of a controller's sprite files. Release it with `kn_sprite_file_release`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_sprite_file(
    controller: KnController,
    index: u32,
    file: *mut KnSpriteFile,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Out::new(file, "file") }?;
        let files = CONTROLLERS.get(controller.id)?.sprite_files();
        out.set(KnSpriteFile {
            id: SPRITE_FILES.insert(item(&files, index, "sprite file")?.clone())?,
        })
    })
}

/// Gives up a handle to a sprite file.
#[unsafe(no_mangle)]
pub extern "C" fn kn_sprite_file_release(file: KnSpriteFile) -> KnStatus {
    guard(|| SPRITE_FILES.remove(file.id))
}

/// Reads what a sprite file holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_sprite_file_info(
    file: KnSpriteFile,
    info: *mut KnSpriteFileInfo,
) -> KnStatus {
    guard(|| {
        let file = SPRITE_FILES.get(file.id)?;
        unsafe { Out::new(info, "info") }?.set(KnSpriteFileInfo {
            name: name_of(&file.name)?,
            sheet: KnSheet::new(file.sheet.id()),
            width: file.width,
            height: file.height,
            frame_count: file.frames.len() as u32,
            tag_count: file.tags.len() as u32,
            slice_count: file.slices.len() as u32,
            warning_count: file.warnings.len() as u32,
            reserved: [0; 6],
        })
    })
}

/// Copies out one of the load's warnings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_sprite_file_warning(
    file: KnSpriteFile,
    index: u32,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(text, capacity, count, "text") }?;
        out.text(item::<String>(&SPRITE_FILES.get(file.id)?.warnings, index, "warning")?)
    })
}

/// Lists the frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_sprite_file_frames(
    file: KnSpriteFile,
    frames: *mut KnFrame,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    let list = |file: &SpriteFile| {
        let frames = file.frames.iter().map(|frame| {
            Ok(KnFrame {
                region: KnRegion::new(&file.sheet, &file.sheet.regions()[frame.region as usize])?,
                duration: f64::from(frame.duration_ms.unwrap_or(0)) / 1000.0,
                reserved: [0; 4],
            })
        });
        frames.collect()
    };
    unsafe { file.list((frames, capacity, count, "frames"), list) }
}

/// Looks up a region by name. A file extension on the name is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_sprite_file_region(
    file: KnSpriteFile,
    name: *const c_char,
    region: *mut KnRegion,
) -> KnStatus {
    guard(|| unsafe {
        let (out, file) = (Out::new(region, "region")?, SPRITE_FILES.get(file.id)?);
        let index = file.sheet.find_region(text(name, "name")?)?;
        out.set(KnRegion::new(&file.sheet, &file.sheet.regions()[index])?)
    })
}

/// Lists the tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_sprite_file_tags(
    file: KnSpriteFile,
    tags: *mut KnTag,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    let list = |file: &SpriteFile| {
        let tags = file.tags.iter().map(|tag| {
            Ok(KnTag {
                name: name_of(&tag.name)?,
                text: name_of(&tag.user_data.text)?,
                color: color_of(tag.user_data.color),
                first: tag.first,
                last: tag.last,
                direction: code(tag.direction, &DIRECTIONS),
                repeat: tag.repeat,
                reserved: [0; 4],
            })
        });
        tags.collect()
    };
    unsafe { file.list((tags, capacity, count, "tags"), list) }
}

/// Lists all the slices, as they are on one frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_sprite_file_slices(
    file: KnSpriteFile,
    frame: u32,
    slices: *mut KnSlice,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    let list = |file: &SpriteFile| {
        item(&file.frames, frame, "frame")?;
        let slices = file.slices.iter().map(|slice| {
            let key = slice.key_at(frame).copied().unwrap_or_default();
            Ok(KnSlice {
                name: name_of(&slice.name)?,
                text: name_of(&slice.user_data.text)?,
                color: color_of(slice.user_data.color),
                rect: key.rect.into(),
                pivot: key.pivot.unwrap_or_default().map(|number| number as f32).into(),
                center: key.center.unwrap_or_default().into(),
                flags: flag_word([
                    (KN_SLICE_HAS_PIVOT, key.pivot.is_some()),
                    (KN_SLICE_NINE_PATCH, key.center.is_some()),
                ]),
                reserved: [0; 5],
            })
        });
        slices.collect()
    };
    unsafe { file.list((slices, capacity, count, "slices"), list) }
}

/// Lists the user properties of the tag or the slice that has that index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_sprite_file_properties(
    file: KnSpriteFile,
    owner: KnUserDataOwner,
    index: u32,
    properties: *mut KnUserProperty,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    let list = |file: &SpriteFile| {
        let user_data = match choice(owner, &[KN_USER_DATA_TAG, KN_USER_DATA_SLICE], "owner")? {
            KN_USER_DATA_TAG => &item(&file.tags, index, "tag")?.user_data,
            _ => &item(&file.slices, index, "slice")?.user_data,
        };
        let properties = user_data.properties.iter().map(|(key, &value)| {
            Ok(KnUserProperty { key: name_of(key)?, value: value.into(), reserved: [0; 2] })
        });
        properties.collect()
    };
    unsafe { file.list((properties, capacity, count, "properties"), list) }
}
