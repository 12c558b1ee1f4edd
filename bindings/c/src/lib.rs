//! Kineo: an animation runtime for sprites and skeletons. This header is its C reference.
//!
//! The host sets parameters and calls update. It then pulls events, sprites or poses, and draws.
//!
//! ```c
//!     KnWorld world;  KnController hero;  KnAnimator player;
//!     kn_world_create(NULL, &world);
//!     if (kn_controller_load("hero.toml", &hero) != KN_OK) puts(kn_last_error());
//!     kn_animator_create(world, hero, NULL, &player);
//!
//!     kn_animator_set_float(player, kn_name("speed"), 0.7f);
//!     kn_world_update(world, 1.0 / 60);
//!     kn_world_events(world, events, capacity, &count);
//! ```
//!
//! These rules hold for every function, and are not repeated at each.
//!
//! Units. Time is in seconds and angles are in radians. Sprites are in pixels, with y down.
//! Skeletons are in metres, right-handed, with y up, unless a world has axes of its own. Text is
//! UTF-8 and ends with a NUL.
//!
//! Errors. A call that can fail returns a `KnStatus`, and `kn_last_error` names the cause. A call
//! that fails changes nothing. A null pointer, an unknown enum, text that is not UTF-8 and a number
//! that is not finite give `KN_ERROR_INVALID_ARGUMENT`.
//!
//! Handles. They are passed by value, and all zeros is the null handle. One that is null, stale,
//! forged or of another kind gives `KN_ERROR_INVALID_HANDLE`. Destroy what you create, and release
//! what you load. An asset belongs to no world, and may be released while it is in use.
//!
//! Memory. The library copies what it needs of its arguments, and keeps no pointer. A list goes to
//! a buffer of the caller's, with room for `capacity` items, and `count` is set to its length. If it
//! does not fit, the call sets only `count` and gives `KN_ERROR_BUFFER_TOO_SMALL`; so a null buffer
//! with a capacity of 0 asks for the length. For text, `count` includes the NUL. A buffer is never
//! read and needs no alignment, so it may be mapped GPU memory.
//!
//! Batches. A function that takes an array of animators locks their world once, so they must all
//! be in one world. If it fails for one, it changes none.
//!
//! Options. Fill a struct with its `_init` function, then change what you need. NULL in place of
//! the struct means the defaults. In any other struct that you fill, set `reserved` to 0.
//!
//! Threads. Any call is safe from any thread, and the library starts none. Calls that read a world
//! run side by side, and one that changes it runs alone. Worlds do not wait for each other.
//!
//! Versions. The ABI only grows: a program works with any library as new as its header.

#![allow(unsafe_code, missing_docs, clippy::missing_safety_doc)]

mod support;

#[doc(hidden)]
pub use support::Allocator;

// Each file of these folders is a chapter of the header, in the order of the declarations.

pub mod basics;

pub mod loading;

pub mod logic;

pub mod sprites;

pub mod skeletons;

pub mod persistence;

pub mod shipping;
