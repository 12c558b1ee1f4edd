//! What every other chapter uses.

pub mod status;

pub mod names;

pub mod math;

pub mod axes;

pub mod values;
