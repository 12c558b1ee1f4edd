//! Kineo as a GDExtension. What GDScript sees is described once, in `docs/godot-reference.md`,
//! which is also the source of the editor's class docs.

mod animator;
mod art;
mod attach;
mod canvas;
mod character;
mod combat;
mod controller;
mod convert;
mod crowd;
mod editor;
mod engine;
mod entry;
mod files;
mod node;
mod sprite;
mod stored;
