//! Hot reload.
//!
//! A reload publishes a new version of a controller under the same handle, and blocks no world. Each
//! world takes it up at its next update: animators keep their states, progress and parameters by
//! name, and `kn_world_resets` lists what they could not. A sheet whose pixels are unchanged keeps
//! its id, so list the controller's sheets again and upload those whose ids are new.
//!
//! Whatever its options, a reload stays within the load's `folder`, stays off the disk if the load had
//! `KN_LOAD_NO_DISK` or a `read`, and takes a relative path from the load's working folder. Kineo keeps
//! no pointer, so give `files` and `read` again.

use crate::{
    basics::status::KnStatus,
    loading::{
        controllers::{CONTROLLERS, KnController},
        files::{HostFiles, KnLoadOptions},
    },
    support::{Out, guard},
};

/// A hash of the document and of all the art that it uses, for a lobby to compare. It does not depend
/// on the platform, on where the files are, or on the encoding and line ends of text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_hash(controller: KnController, hash: *mut u64) -> KnStatus {
    guard(|| unsafe { Out::new(hash, "hash") }?.set(CONTROLLERS.get(controller.id)?.hash()))
}

/// Loads a controller again from its path, with files from where `options` says. It fails as a load
/// does, and then the old version goes on running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_reload(
    controller: KnController,
    options: *const KnLoadOptions,
) -> KnStatus {
    guard(|| CONTROLLERS.get(controller.id)?.reload(&unsafe { HostFiles::new(options) }?))
}

/// Reads every file that the controller was made from, and reloads it if one has changed. Call it a
/// few times a second at most. Broken files give their error once, and are tried again when they
/// change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_reload_if_changed(
    controller: KnController,
    options: *const KnLoadOptions,
    reloaded: *mut bool,
) -> KnStatus {
    guard(|| unsafe {
        let reloaded = Out::new(reloaded, "reloaded")?;
        reloaded.set(CONTROLLERS.get(controller.id)?.reload_if_changed(&HostFiles::new(options)?)?)
    })
}
