//! Where files come from.
//!
//! Every load takes a path, and finds the files that it refers to relative to that path. A path
//! need not be on a disk: each is looked for among `files`, then given to `read`, or if there is no
//! `read` opened on the disk. Nothing is ever fetched from a URL.
//!
//! A folder of PNG images is found among `files` by their paths, or listed by `list`, or on the disk.
//!
//! An image or a buffer that art refers to must be one, and must lie within the parent of the art's
//! folder or of the document's. To allow more, give it among `files`, or give a `folder` that holds it.

use std::{
    collections::BTreeMap,
    ffi::{CString, c_char, c_void},
    ptr,
};

use crate::{
    basics::status::KnStatus,
    support::{
        Options, filled, flags, guard, init_options, offsets, optional_text, read_options, slice,
        text,
    },
};
use kineo::{
    Result,
    import::{Bounds, DiskFiles, Files, Source, list_among},
    internals::{check_size, confine, ensure, error, normalize, unknown},
};

/// A file that the host has already read.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnFile {
    pub path: *const c_char,
    pub data: *const u8,
    /// In bytes.
    pub size: usize,
}

/// Supplies the file at `path`, which has forward slashes: sets `data` and `size` and returns true,
/// or returns false if there is none. The bytes must last until it is next called or the load
/// returns. It runs on the loading thread, and must not throw. It may call Kineo, though to reload
/// the controller that is being reloaded gives `KN_ERROR_INVALID_STATE`.
pub type KnReadFile = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        path: *const c_char,
        data: *mut *const u8,
        size: *mut usize,
    ) -> bool,
>;

/// Choices for a load.
pub type KnLoadFlags = u32;
/// Never open the disk.
pub const KN_LOAD_NO_DISK: KnLoadFlags = 1;

/// Where a load gets its files. By default they all come from the disk.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnLoadOptions {
    pub size: u32,
    pub flags: KnLoadFlags,
    /// Files in memory.
    pub files: *const KnFile,
    pub file_count: usize,
    /// The host's own file system, in place of the disk. May be null.
    pub read: KnReadFile,
    /// Passed to `read`.
    pub context: *mut c_void,
    /// Unless null, no file outside this folder is opened or asked of `read`, and art may refer to
    /// any within it. For modders' files.
    pub folder: *const c_char,
    /// What `read` needs beside it to supply a folder of PNG images. May be null. It is called as
    /// `read` is, with a path that ends in a slash, and gives text: the path from that folder of each
    /// file in it and in its subfolders, one to a line, in any order.
    pub list: KnReadFile,
    /// Unless null, the name of the controller to load from a baked file that may hold several.
    pub controller: *const c_char,
}

/// Fills `options` with the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_load_options_init(
    options: *mut KnLoadOptions,
    size: usize,
) -> KnStatus {
    guard(|| unsafe { init_options(options, size) })
}

unsafe impl Options for KnLoadOptions {
    const OFFSETS: &[usize] =
        offsets!(size, flags, files, file_count, read, context, folder, list, controller);

    fn defaults() -> Self {
        let (files, context, folder) = (ptr::null(), ptr::null_mut(), ptr::null());
        Self {
            size: 0,
            flags: 0,
            files,
            file_count: 0,
            read: None,
            context,
            folder,
            list: None,
            controller: ptr::null(),
        }
    }
}

/// The files that a `KnLoadOptions` describes, for the length of one call.
pub(crate) struct HostFiles<'a> {
    memory: BTreeMap<String, &'a [u8]>,
    options: KnLoadOptions,
    folder: Option<&'a str>,
    uses_disk: bool,
    pub controller: Option<&'a str>,
}

impl HostFiles<'_> {
    pub(crate) unsafe fn new(options: *const KnLoadOptions) -> Result<Self> {
        let options = unsafe { read_options(options) }?;
        let has = flags(options.flags, KN_LOAD_NO_DISK, "flags")?;
        let uses_disk = !has(KN_LOAD_NO_DISK) && options.read.is_none();
        let mut memory = BTreeMap::new();
        for file in unsafe { slice(options.files, options.file_count, "files") }? {
            let path = normalize(unsafe { text(file.path, "path") }?);
            memory.insert(path, unsafe { slice(file.data, file.size, "data") }?);
        }
        let folder = unsafe { optional_text(options.folder, "folder") }?;
        let controller = unsafe { optional_text(options.controller, "controller") }?;
        Ok(Self { memory, options, folder, uses_disk, controller })
    }

    /// Asks the host's callback, if there is one.
    fn ask_host(&self, path: &str) -> Result<Option<&[u8]>> {
        let Some(mut read) = self.options.read else { return Ok(None) };
        if path.ends_with('/') {
            let lacking =
                || error!(Unsupported, "a folder can be loaded only if the host lists it");
            read = self.options.list.ok_or_else(lacking)?;
        }
        self.folder.map_or(Ok(()), |folder| confine(path, folder))?;
        let text = CString::new(path).map_err(|_| error!(Io, "{path}: the path has a NUL"))?;
        let (mut data, mut size) = (ptr::null(), 0);
        let found = unsafe { read(self.options.context, text.as_ptr(), &mut data, &mut size) };
        ensure!(found, Io, "{path}: no such file");
        unsafe { slice(data, size, "data") }.map(Some).map_err(|error| error.within(path))
    }
}

impl Files for HostFiles<'_> {
    fn source(&self, path: &str) -> Source {
        let is_listed = || path.ends_with('/') && list_among(path, self.memory.keys()).is_some();
        match self.memory.contains_key(&normalize(path)) || is_listed() {
            true => Source::Given,
            false if self.uses_disk => Source::Disk,
            false => Source::Host,
        }
    }

    fn bounds(&self) -> Bounds {
        filled!(Bounds { folder: self.folder.map(Into::into), no_disk: !self.uses_disk })
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let mut normal = normalize(path);
        let mut listing = None;
        if path.ends_with('/') {
            listing = list_among(path, self.memory.keys());
            normal += if normal.is_empty() {
                "./"
            } else if normal.ends_with('/') {
                ""
            } else {
                "/"
            };
        }
        let bytes = match listing.as_deref().or(self.memory.get(&normal).copied()) {
            Some(bytes) => Some(bytes),
            None => self.ask_host(&normal)?,
        };
        match (bytes, self.folder) {
            (Some(bytes), _) => check_size(path, bytes.len() as u64).map(|()| bytes.to_vec()),
            (None, _) if !self.uses_disk => {
                Err(error!(Io, "{}", unknown("file", path, self.memory.keys())))
            }
            (None, Some(folder)) => DiskFiles::confined_to(folder)?.read(path),
            (None, None) => DiskFiles::default().read(path),
        }
    }
}
