//! Gives libFuzzer the targets that the ordinary tests run on a fixed series of inputs.

#[path = "../../../tests/kineo/fuzz/calls.rs"]
mod calls;
#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../../../tests/kineo/gltf_fixture.rs"]
mod gltf_fixture;
#[path = "../../../tests/kineo/fuzz/seeds.rs"]
mod seeds;
#[path = "../../../tests/kineo/fuzz/targets.rs"]
mod targets;

use std::{env, fs, path::Path};

pub use targets::find;

/// Writes a target's seeds to the folder that `KINEO_CORPUS` names, before libFuzzer reads it.
pub fn write_seeds(name: &str) {
    let Some(corpus) = env::var_os("KINEO_CORPUS") else { return };
    for (index, seed) in find(name).2().into_iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{index}")), seed).expect("a corpus folder");
    }
}

/// Makes a program of the target of this name.
#[macro_export]
macro_rules! target {
    ($name:literal) => {
        libfuzzer_sys::fuzz_target!(init: $crate::write_seeds($name), |input: &[u8]| {
            $crate::find($name).1(input);
        });
    };
}
