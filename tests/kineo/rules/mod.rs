//! The rules of an update that other animation systems get wrong, each on the smallest input.

mod boxes;
mod hit_stops;
mod machines;
mod silence;
mod speeds;
mod stepped;
