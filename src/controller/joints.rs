//! What a host needs to know of a controller to pose it.

use super::Controller;
use crate::{Name, Result, error::error};

/// In a joint map, a joint of the host's that the skeleton lacks. It gets the identity.
pub const NO_JOINT: u32 = u32::MAX;

impl Controller {
    /// The index of a joint in the skeleton. A prefix such as `mixamorig:` may be left out, added
    /// or another.
    pub fn find_joint(&self, name: &str) -> Result<usize> {
        let missing = || error!(NotFound, "unknown joint `{name}`; no source is a model");
        self.program().layout.as_ref().ok_or_else(missing)?.find_joint_by_text(name)
    }

    /// The index in the skeleton of each of the host's joints, or [`NO_JOINT`]. A prefix such as
    /// `mixamorig:` may be left out, added or another. The map holds until a reload changes the skeleton.
    pub fn joint_map<N: Into<Name>>(&self, joints: impl IntoIterator<Item = N>) -> Vec<u32> {
        let program = self.program();
        let find = |name: N| Some(program.layout.as_ref()?.joint(name.into())? as u32);
        joints.into_iter().map(|name| find(name).unwrap_or(NO_JOINT)).collect()
    }

    /// The names of the document's `ik` chains.
    pub fn ik_chains(&self) -> Vec<Name> {
        self.program().ik.iter().map(|chain| chain.name).collect()
    }

    /// The names of the legs in the document's `planting`.
    pub fn legs(&self) -> Vec<Name> {
        self.program().feet.iter().flat_map(|feet| &feet.legs).map(|leg| leg.name).collect()
    }
}
