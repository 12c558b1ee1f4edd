//! Worlds and their animators: what an update reads, and what it reports.

pub mod worlds;

pub mod animators;

pub mod parameters;

pub mod states;

pub mod events;

pub mod playback;

pub mod actions;

pub mod clips;

pub mod properties;

pub mod explain;
