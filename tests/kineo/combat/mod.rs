//! Ticks, hits, throws and the tools for desyncs.

mod desyncs;
mod frame_data;
mod frames;
mod hits;
mod riders;

use kineo::{Controller, import::MemoryFiles, sprite::Hitbox};

use crate::stage::Stage;

const TICK: f64 = 1.0 / 60.0;

fn duel() -> Controller {
    Controller::load("samples/assets/duel.toml").unwrap()
}

/// The table of a grid clip whose pivot is its corner.
fn timed(name: &str, ticks: &[u32], more: &str) -> String {
    let grid = format!("grid = {{ size = [8, 8], count = {} }}", ticks.len());
    format!("[clips.{name}]\n{grid}\npivot = [0, 0]\nticks = {ticks:?}\n{more}\n")
}

impl Stage {
    fn ticks(&mut self, count: u32) {
        (0..count).for_each(|_| _ = self.step(TICK));
    }

    fn boxes(&self) -> Vec<Hitbox> {
        let mut found = Vec::new();
        self.get().hitboxes(|hitbox| found.push(*hitbox));
        found
    }
}

#[test]
fn the_manuals_example_loads_with_no_warning() {
    let example = include_str!("../../../docs/combat.md").split("```").nth(1).unwrap();
    let art = std::fs::read("samples/assets/hero.aseprite").unwrap();
    let files = MemoryFiles::default().with("a.toml", &example[4..]).with("hero.aseprite", art);
    assert_eq!(Controller::load_from("a.toml", &files).unwrap().warnings(), [""; 0]);
}
