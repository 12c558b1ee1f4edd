//! Names the shared library, so that a program which links it records no build path. The name
//! has no version, because the ABI only grows.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match env::var("CARGO_CFG_TARGET_OS").unwrap_or_default().as_str() {
        // Not `link-arg-cdylib`, which cargo passes on to the libraries that depend on this one.
        "linux" | "android" | "freebsd" => {
            println!("cargo::rustc-link-arg=-Wl,-soname,libkineo.so")
        }
        "macos" | "ios" => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libkineo.dylib");
        }
        _ => {}
    }
}
