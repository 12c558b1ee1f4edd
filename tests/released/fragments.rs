//! What the released manual's fragments of Rust take for granted, and what they must bring about.

use kineo::{Controller, Space, World, math::Mat4};

fn main() -> kineo::Result<()> {
    let (mut world, dt) = (World::new(), 0.1);
    let animators = [world.create_animator(&Controller::load("assets/mannequin.toml")?)?];
    let mut matrices = vec![Mat4::IDENTITY; 256];
    // example: docs/skeletons.md 1
    assert!(matrices.iter().any(|matrix| *matrix != Mat4::IDENTITY));
    Ok(())
}
