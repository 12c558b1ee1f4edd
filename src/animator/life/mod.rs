//! An animator's life: its inputs, its clock, its updates and the events that they report.

mod clock;
pub mod event;
pub mod parameters;

mod sensors;
pub mod update;
