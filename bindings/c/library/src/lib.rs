//! Links the C ABI into the libraries that ship.

extern crate kineo_c;
