//! Controllers.
//!
//! A controller says how one kind of character animates, and all its animators share it. Loading
//! one blocks no world. Controllers that use the same art share one copy of it.

use std::{ffi::c_char, ptr};

use crate::{
    basics::status::KnStatus,
    loading::files::{HostFiles, KnLoadOptions},
    support::{Buffer, Kind, Out, Registry, guard, text},
};
use kineo::{Controller, internals::error};

pub(crate) static CONTROLLERS: Registry<Controller> = Registry::new(Kind::CONTROLLER);

/// A loaded controller.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnController {
    pub id: u64,
}

/// Loads a baked file, or a TOML or JSON document with the art that it names. A sprite or model file
/// loads by itself too, as a controller with clips and no states. Release it with `kn_controller_release`.
/// `KN_ERROR_IO` if a file is missing, `KN_ERROR_INVALID_DATA` if one is damaged, and
/// `KN_ERROR_INVALID_DOCUMENT` with every mistake and its line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_load(
    path: *const c_char,
    controller: *mut KnController,
) -> KnStatus {
    unsafe { kn_controller_load_with(path, ptr::null(), controller) }
}

/// As `kn_controller_load`, from memory, through the host's file system or within one folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_load_with(
    path: *const c_char,
    options: *const KnLoadOptions,
    controller: *mut KnController,
) -> KnStatus {
    guard(|| unsafe {
        let out = Out::new(controller, "controller")?;
        let (path, files) = (text(path, "path")?, HostFiles::new(options)?);
        let loaded = match files.controller {
            Some(name) => Controller::load_named(path, name, &files)?,
            None => Controller::load_from(path, &files)?,
        };
        out.set(KnController { id: CONTROLLERS.insert(loaded)? })
    })
}

/// Gives up the handle. Animators and snapshots that use the controller keep it alive.
#[unsafe(no_mangle)]
pub extern "C" fn kn_controller_release(controller: KnController) -> KnStatus {
    guard(|| CONTROLLERS.remove(controller.id))
}

/// How many things in the document and its art are useless or odd, but did not stop the load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_warning_count(
    controller: KnController,
    count: *mut u32,
) -> KnStatus {
    guard(|| {
        unsafe { Out::new(count, "count") }?
            .set(CONTROLLERS.get(controller.id)?.warnings().len() as u32)
    })
}

/// The text of one of those warnings, counted from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_warning(
    controller: KnController,
    index: u32,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let warnings = CONTROLLERS.get(controller.id)?.warnings();
        let missing =
            || error!(InvalidArgument, "`index` is {index}, of {} warnings", warnings.len());
        let warning = warnings.get(index as usize).ok_or_else(missing)?;
        unsafe { Buffer::new(text, capacity, count, "text") }?.text(warning)
    })
}
