//! The scripted game gives its committed hash when it is baked too. It is a program of its own, so
//! that no other test keeps the sources' art alive for the baked file to share.

use kineo_determinism::{Cast, EXPECTED, play};

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unoptimised; `cargo xtask test determinism` runs it")]
fn the_hash_is_the_committed_one_when_baked() {
    assert_eq!(play(&Cast::load_baked().unwrap()), Ok(EXPECTED));
}
