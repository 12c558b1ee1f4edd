//! Action gameplay does what docs/actions.md and docs/replication.md say.

mod graphs;
mod layers;
mod link;
mod packets;
mod playing;
mod sections;
mod together;
mod warping;

use std::fs;

use kineo::{
    Controller, LayerOptions, Name, PlayOptions, Space,
    import::MemoryFiles,
    math::{Mat4, Quat, Vec3},
};

use crate::{stage::Stage, support::shared};

const ACTION: &str = "action";

fn over(model: &std::path::Path, document: &str) -> Controller {
    let files = MemoryFiles::default()
        .with("model.glb", fs::read(model).unwrap())
        .with("test.toml", format!("format = 1\nsource = 'model.glb'\n{document}"));
    Controller::load_from("test.toml", &files).unwrap_or_else(|error| panic!("{error}"))
}

fn mannequin(document: &str) -> Controller {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    over(
        &folder.join("samples/assets/mannequin.glb"),
        &format!("root_motion.joint = 'root'\n{document}"),
    )
}

/// Walk, jog and run, with the sway of real hips in their root motion.
fn humanoid(document: &str) -> Option<Controller> {
    Some(over(
        &shared("bench/humanoid")?.join("humanoid.glb"),
        &format!("root_motion.joint = 'Hips'\n{document}"),
    ))
}

fn action(fade: f64, fade_out: f64) -> PlayOptions {
    let mut options = PlayOptions::default();
    (options.fade, options.fade_out) = (fade, Some(fade_out));
    options
}

fn yaw(degrees: f32) -> Quat {
    Quat::from_axis_angle(Vec3::Y, degrees.to_radians())
}

fn degrees_between(a: Quat, b: Quat) -> f32 {
    let Quat { x, y, z, w } = a.inverse() * b;
    2.0 * Vec3::new(x, y, z).length().atan2(w.abs()).to_degrees()
}

impl Stage {
    /// After its first update, with a layer for actions.
    fn acting(controller: &Controller) -> Self {
        let mut stage = Self::of(controller);
        stage.set().add_layer(ACTION, &LayerOptions::default()).unwrap();
        stage.step(0.0);
        stage
    }

    fn act(&mut self, clip: &str, options: &PlayOptions) {
        self.set().play_with(ACTION, clip, options).unwrap();
    }

    fn action_weight(&self, clip: &str) -> f32 {
        let mut weights = self.get().clip_weights(ACTION).unwrap();
        weights.find(|it| it.clip == Name::new(clip)).map_or(0.0, |it| it.weight)
    }

    fn joints(&self) -> Vec<Vec3> {
        let pose = self.get().pose();
        let mut matrices = vec![Mat4::IDENTITY; pose.count(Space::Model).unwrap()];
        pose.matrices(Space::Model, &mut matrices).unwrap();
        matrices.iter().map(Mat4::translation).collect()
    }

    /// The furthest that any joint moves in one of some updates.
    fn widest_step(&mut self, dt: f64, count: usize) -> f32 {
        let step = |_| {
            let before = self.joints();
            self.step(dt);
            gap(&before, &self.joints())
        };
        (0..count).map(step).fold(0.0, f32::max)
    }
}

fn gap(a: &[Vec3], b: &[Vec3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (*a - *b).length()).fold(0.0, f32::max)
}

#[test]
fn the_manual_s_documents_load_with_no_warning() {
    let blocks = include_str!("../../../docs/actions.md").split("```toml\n").skip(1);
    let loaded = blocks.map(|block| {
        let files = crate::document::art().with("a.toml", block.split_once("```").unwrap().0);
        assert_eq!(Controller::load_from("a.toml", &files).unwrap().warnings(), [""; 0]);
    });
    assert_eq!(loaded.count(), 2);
}
