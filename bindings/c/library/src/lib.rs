//! Links the C ABI into the libraries that ship.

#[global_allocator]
static ALLOCATOR: kineo_c::Allocator = kineo_c::Allocator;
