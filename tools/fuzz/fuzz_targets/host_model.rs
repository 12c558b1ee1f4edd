#![no_main]

kineo_fuzz::target!("host_model");
