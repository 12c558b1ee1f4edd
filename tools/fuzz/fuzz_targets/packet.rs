#![no_main]

kineo_fuzz::target!("packet");
