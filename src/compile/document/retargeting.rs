//! The keys of `retarget` and `[humanoid]`.

use serde::Deserialize;

use crate::compile::reader::{At, Table};

/// How a source's clips are fitted to the first model.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Retarget {
    /// This file's joints by their roles, over what is detected.
    pub roles: Table<At<RoleJoint>>,
    /// Whether hands that meet in this file are made to meet; false by default.
    pub hands: bool,
    /// For rigs that are not humanoids: the first model's joints, by those of this file that move them.
    pub joints: Table<At<String>>,
    /// For rigs that are not humanoids: runs of joints, which need not be equally many.
    pub chains: Vec<ChainMap>,
}

/// A run of joints that moves another.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct ChainMap {
    /// Its first joint and its last in this file.
    pub from: [At<String>; 2],
    /// Its first joint and its last in the first model.
    pub to: [At<String>; 2],
}

/// The joint that has a role, or `false` for none.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a joint's name, or `false` for none")]
pub(crate) enum RoleJoint {
    Joint(String),
    None(bool),
}
