//! What an animator's layers add up to: a pose, properties and root motion.

pub mod adjustment;
mod guides;
mod offsets;
pub mod posing;
mod properties;
mod root_motion;

pub mod samples;
