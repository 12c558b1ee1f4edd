//! Kineo as a GDExtension. What GDScript sees is described once, in `docs/godot-reference.md`,
//! which is also the source of the editor's class docs.

mod animator;
mod art;
mod attach;
mod canvas;
mod cells;
mod character;
mod combat;
mod controller;
mod convert;
mod crowd;
mod crowd_2d;
mod crowd_3d;
mod editor;
mod engine;
mod entry;
mod files;
mod node;
mod resources;
mod sprite;
mod stored;
mod world;
