//! Tells the linker how the shared library is to be loaded.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let arguments: &[&str] = match env::var("CARGO_CFG_TARGET_OS").unwrap_or_default().as_str() {
        "linux" | "android" | "freebsd" => &[
            // So that a program records no build path. It has no version: the ABI only grows.
            "-soname,libkineo.so",
            // Its calls to its own exports must not reach another copy, whose handles are its own.
            "-Bsymbolic",
            // Its tables last as long as the process, so each unloading would lose them.
            "-z,nodelete",
        ],
        "macos" | "ios" => &["-install_name,@rpath/libkineo.dylib"],
        _ => &[],
    };
    // Android's newer devices have pages of 16 KB.
    let is_android = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|it| it == "android");
    for argument in arguments.iter().chain(is_android.then_some(&"-z,max-page-size=16384")) {
        println!("cargo::rustc-link-arg-cdylib=-Wl,{argument}");
    }
}
