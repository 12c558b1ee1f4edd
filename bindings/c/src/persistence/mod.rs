//! Carrying a world back in time, into a save or over to a new version.

pub mod snapshots;

pub mod desyncs;

pub mod packets;

pub mod saves;

pub mod reloading;

pub mod attaching;
