//! `Skeleton3D`'s setters, called directly. By name, the calls would cost more than all the rest.

#![allow(unsafe_code)]

use std::{ptr, sync::LazyLock};

use godot::{
    prelude::*,
    sys::{self, GodotFfi},
};

/// The parts of a bone's pose, as Godot names them.
pub const PARTS: [&str; 3] = ["position", "rotation", "scale"];

/// The hashes of their setters' signatures, by which every Godot 4 keeps them compatible.
const HASHES: [i64; 3] = [1_530_502_735, 2_823_819_782, 1_530_502_735];

/// The addresses of the setters.
static SETTERS: LazyLock<[usize; 3]> = LazyLock::new(|| {
    let class = StringName::from("Skeleton3D");
    [0, 1, 2].map(|part| {
        let method = StringName::from(&format!("set_bone_pose_{}", PARTS[part]));
        // SAFETY: the engine is running, and both are string names.
        let setter = unsafe {
            let find = sys::interface_fn!(classdb_get_method_bind);
            find(class.sys().cast(), method.sys().cast(), HASHES[part])
        };
        setter.expose_provenance()
    })
});

/// A `Skeleton3D`, for as long as no script runs that could free it.
pub struct Bones<'a>(&'a Gd<Node>);

impl Bones<'_> {
    /// Sets one of the [`PARTS`]. A vector's fourth number is not read.
    pub fn set(&self, bone: i32, part: usize, value: [f32; 4]) {
        let bone = i64::from(bone);
        let arguments = [(&raw const bone).cast(), (&raw const value).cast()];
        let setter = ptr::with_exposed_provenance(SETTERS[part]);
        // SAFETY: it is a method of this object that takes an integer and three or four floats, and
        // returns nothing. It checks the bone's index.
        unsafe {
            let call = sys::interface_fn!(object_method_bind_ptrcall);
            call(setter, self.0.obj_sys(), arguments.as_ptr(), ptr::null_mut());
        }
    }
}

/// A node that is known to be a `Skeleton3D`.
pub struct Skeleton3D(Gd<Node>);

impl Skeleton3D {
    pub fn cast(node: &Gd<Node>) -> Option<Self> {
        node.is_class("Skeleton3D").then(|| Self(node.clone()))
    }

    pub fn bones(&self) -> Option<Bones<'_>> {
        (self.0.is_instance_valid() && !SETTERS.contains(&0)).then_some(Bones(&self.0))
    }
}
