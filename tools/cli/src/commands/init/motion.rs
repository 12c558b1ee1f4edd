//! What a model's clip does, seen by playing it.

use kineo::{Controller, Name, PlayMode, PlayOptions, Result, Seek, Space, World, math::Mat4};

/// A clip's poses at even steps, from its start to its end.
pub struct Motion {
    /// Each joint's matrix in model space.
    pub poses: Vec<Vec<Mat4>>,
    weights: Vec<Vec<f32>>,
    pub seconds: f32,
    /// How far from the origin the skeleton reaches at rest.
    pub size: f32,
}

impl Motion {
    /// `art` has no states, so that it plays a clip directly. A sprite's clip has no motion.
    pub fn of(art: &Controller, clip: Name, steps: u16) -> Option<Self> {
        let skeleton = art.skeleton()?;
        let rest = skeleton.rest_matrices();
        let size = rest.iter().map(|matrix| matrix.translation().length()).fold(0.0, f32::max);
        let sampled = || -> Result<Self> {
            let seconds = art.clip(clip)?.duration() as f32;
            let mut motion = Self { poses: Vec::new(), weights: Vec::new(), seconds, size };
            let mut world = World::new();
            let id = world.create_animator(art)?;
            let mut animator = world.animator_mut(id)?;
            let mut options = PlayOptions::default();
            options.mode = PlayMode::Hold;
            animator.play_with(Name::NONE, clip, &options)?;
            for step in 0..=steps {
                let fraction = f64::from(step) / f64::from(steps);
                animator.seek(Name::NONE, Seek::NormalizedTime(fraction))?;
                let (mut pose, mut weights) =
                    (rest.clone(), vec![0.0; skeleton.morph_targets().len()]);
                animator.as_ref().pose().matrices(Space::Model, &mut pose)?;
                animator.as_ref().pose().morph_weights(&mut weights)?;
                motion.poses.push(pose);
                motion.weights.push(weights);
            }
            Ok(motion)
        };
        sampled().ok()
    }

    pub fn moves(&self) -> bool {
        let differs = |a: &[f32], b: &[f32]| a.iter().zip(b).any(|(a, b)| (a - b).abs() > 1e-4);
        let has_moved =
            |pose: &Vec<Mat4>| pose.iter().zip(&self.poses[0]).any(|(a, b)| differs(&a.0, &b.0));
        self.poses.iter().any(has_moved)
            || self.weights.iter().any(|weights| differs(weights, &self.weights[0]))
    }

    /// Whether it ends about as it began, wherever it has got to.
    pub fn closes(&self) -> bool {
        let (first, last) = (&self.poses[0], &self.poses[self.poses.len() - 1]);
        let rises = |(a, b): (&Mat4, &Mat4)| (a.translation().y - b.translation().y).abs();
        first.iter().zip(last).map(rises).all(|rise| rise <= 0.15 * self.size)
    }
}
