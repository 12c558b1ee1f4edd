//! Controllers: loading them, and what they hold.

pub mod files;

pub mod controllers;

pub mod listing;
