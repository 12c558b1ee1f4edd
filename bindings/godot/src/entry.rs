//! The entry point, which is the `godot` crate's with two additions. It stands between the crate and
//! Godot while classes are registered, and puts in callbacks of its own.
//!
//! Parameters in the inspector need a property list that changes. Godot 4.2 can ask for one, but the
//! crate answers only when it is built for 4.3 and later.
//!
//! The crate locks a node for each notification, at the cost of two system calls. Those of every
//! frame need no lock.

#![allow(unsafe_code)]

use std::{
    cell::RefCell,
    ffi::{CStr, c_char},
    mem, panic,
    sync::OnceLock,
};

use godot::{
    init::__gdext_load_library,
    obj::cap::GodotNotification,
    prelude::*,
    private::{Storage, as_storage, callbacks},
    register::info::PropertyInfo,
    sys::{self, GodotFfi},
};

use crate::{
    animator::KineoAnimator,
    crowd::KineoCrowd2D,
    editor,
    node::{Behavior, Settings, frame},
    sprite::KineoSprite2D,
};

type Function = unsafe extern "C" fn();
type Register = sys::GDExtensionInterfaceClassdbRegisterExtensionClass2;
type List = (Vec<PropertyInfo>, Vec<sys::GDExtensionPropertyInfo>);

const REGISTER: &CStr = c"classdb_register_extension_class2";

static GODOTS_LOOKUP: OnceLock<sys::GDExtensionInterfaceGetProcAddress> = OnceLock::new();

thread_local! {
    /// The lists that Godot is reading, with the strings that they point to.
    static LENT: RefCell<Vec<List>> = const { RefCell::new(Vec::new()) };
}

struct Kineo;

// SAFETY: this is the library's one extension.
unsafe impl ExtensionLibrary for Kineo {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Editor {
            editor::help::class_docs().for_each(|xml| load_help(&xml));
        }
    }
}

/// What `kineo.gdextension` names as its `entry_symbol`.
#[unsafe(no_mangle)]
unsafe extern "C" fn kineo_godot_init(
    lookup: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    GODOTS_LOOKUP.get_or_init(|| lookup);
    // SAFETY: the arguments are Godot's, and `own_lookup` gives functions of the types asked for.
    unsafe { __gdext_load_library::<Kineo>(Some(own_lookup), library, initialization) }
}

fn godots(name: &CStr) -> Option<Function> {
    // SAFETY: it takes any C string.
    unsafe { (*GODOTS_LOOKUP.get()?)?(name.as_ptr()) }
}

unsafe extern "C" fn own_lookup(name: *const c_char) -> Option<Function> {
    // SAFETY: the crate passes a C string, and casts the result back to the type that it names.
    unsafe {
        let name = CStr::from_ptr(name);
        let found = godots(name)?;
        Some(if name == REGISTER { mem::transmute::<Register, Function>(register) } else { found })
    }
}

unsafe extern "C" fn register(
    library: sys::GDExtensionClassLibraryPtr,
    class: sys::GDExtensionConstStringNamePtr,
    base: sys::GDExtensionConstStringNamePtr,
    callbacks: *const sys::GDExtensionClassCreationInfo2,
) {
    // SAFETY: the crate passes a string name and a table of callbacks, as Godot requires.
    let (name, mut callbacks) = unsafe { (StringName::new_from_sys(class.cast()), *callbacks) };
    match name.to_string().as_str() {
        "KineoAnimator" => take_over::<KineoAnimator>(&mut callbacks),
        "KineoSprite2D" => take_over::<KineoSprite2D>(&mut callbacks),
        "KineoCrowd2D" => take_over::<KineoCrowd2D>(&mut callbacks),
        _ => {}
    }
    if let Some(function) = godots(REGISTER) {
        // SAFETY: `Register` is its type, and it copies the callbacks.
        unsafe { mem::transmute::<Function, Register>(function)(library, class, base, &callbacks) };
    }
}

fn take_over<T: Behavior + GodotNotification>(callbacks: &mut sys::GDExtensionClassCreationInfo2) {
    callbacks.get_property_list_func = Some(get_list::<T>);
    callbacks.free_property_list_func = Some(free_list);
    callbacks.notification_func = Some(notify::<T>);
}

unsafe extern "C" fn notify<T: Behavior + GodotNotification>(
    instance: sys::GDExtensionClassInstancePtr,
    what: i32,
    reversed: sys::GDExtensionBool,
) {
    // SAFETY: Godot passes a live instance of the class for which this was registered.
    unsafe {
        if !frame::is_processing(what) {
            return callbacks::notification::<T>(instance, what, reversed);
        }
        let enlist = || frame::enlist::<T>(as_storage::<T>(instance).base().obj_sys(), what);
        _ = panic::catch_unwind(panic::AssertUnwindSafe(enlist));
    }
}

unsafe extern "C" fn get_list<T: Behavior>(
    instance: sys::GDExtensionClassInstancePtr,
    count: *mut u32,
) -> *const sys::GDExtensionPropertyInfo {
    // SAFETY: Godot passes a live instance of the class for which this was registered.
    let list = || Settings::list(&*unsafe { as_storage::<T>(instance) }.get());
    let properties = panic::catch_unwind(panic::AssertUnwindSafe(list)).unwrap_or_default();
    let records = Vec::from_iter(properties.iter().map(PropertyInfo::property_sys));
    // SAFETY: Godot passes a place for the count.
    unsafe { count.write(records.len() as u32) };
    let first = records.as_ptr();
    LENT.with_borrow_mut(|lent| lent.push((properties, records)));
    first
}

/// Godot gives a list back as soon as it has copied it, on the same thread.
extern "C" fn free_list(
    _: sys::GDExtensionClassInstancePtr,
    list: *const sys::GDExtensionPropertyInfo,
) {
    LENT.with_borrow_mut(|lent| lent.retain(|(_, records)| records.as_ptr() != list));
}

/// Godot 4.2 has no way to take an extension's docs, and shows only the signatures.
fn load_help(xml: &str) {
    type Load = unsafe extern "C" fn(*const c_char, i64);

    if let Some(function) = godots(c"editor_help_load_xml_from_utf8_chars_and_len") {
        // SAFETY: `Load` is its type, and Godot has read the text by the time that it returns.
        unsafe {
            mem::transmute::<Function, Load>(function)(xml.as_ptr().cast(), xml.len() as i64)
        };
    }
}
