//! What the editor needs of a controller, and a game does not.

use std::{collections::BTreeSet, sync::Arc};

use super::{Controller, load::Version};
use crate::{
    Name, Result,
    import::{Art, Bounds},
    program::{BlendKind, BlendSpace, Layer, Program, nearest},
    rig::Solver,
};

#[doc(hidden)]
impl Controller {
    /// The path that it was loaded from.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What all references to one controller share.
    #[cfg(feature = "attach")]
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// A controller with this one's clips and skeleton, and one layer on which to play them directly.
    pub fn clips_alone(&self) -> Self {
        let whole = self.program();
        let program = Arc::new(Program {
            layers: vec![Layer::direct(whole.layers[0].name)],
            clips: whole.clips.clone(),
            layout: whole.layout.clone(),
            skins: whole.skins.clone(),
            ..Program::default()
        });
        let version = Version { program, files: Vec::new(), art: Art::default() };
        Self::new(&self.0.path, None, Bounds::default(), version)
    }

    /// About how large its skeleton is, or 1 with none.
    pub fn skeleton_size(&self) -> f32 {
        self.skeleton().map_or(1.0, |skeleton| skeleton.size())
    }

    /// The names of the windows that warp.
    pub fn warp_windows(&self) -> BTreeSet<String> {
        let program = self.program();
        let windows = program.clips.iter().flat_map(|it| &it.clip.windows);
        windows.filter(|it| it.warp.is_some()).map(|it| it.name.to_string()).collect()
    }

    /// Each IK chain's name, its last joint, and whether it looks at its target and does not reach.
    pub fn ik_tips(&self) -> Vec<(Name, usize, bool)> {
        let (program, aims) = (self.program(), |it: &Solver| matches!(it, Solver::LookAt(_)));
        program.ik.iter().map(|chain| (chain.name, chain.tip(), aims(&chain.solver))).collect()
    }
}

/// The weight of each of a blend's points at a place. `kind` is a document's, `line` or `pick`.
#[doc(hidden)]
pub fn blend_weights(kind: &str, points: &[[f32; 2]], at: [f32; 2]) -> Result<Vec<f32>> {
    let mut weights = vec![0.0; points.len()];
    let kind = match kind {
        "pick" => {
            nearest(points, at).into_iter().for_each(|index| weights[index] = 1.0);
            return Ok(weights);
        }
        "line" => BlendKind::Linear,
        "cartesian" => BlendKind::Cartesian,
        "directional" => BlendKind::Directional,
        _ => BlendKind::Triangulated,
    };
    BlendSpace::new(kind, points)?.weights(at, &mut weights);
    Ok(weights)
}
