//! What a shipped game needs.

pub mod baking;

pub mod hooks;

pub mod memory;

pub mod host_models;
