//! The order in which a clip plays.

/// The order in which a clip plays its frames or its time.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// From the start to the end.
    #[default]
    Forward,
    /// From the end to the start.
    Reverse,
    /// Forward, then back.
    Pingpong,
    /// Back, then forward.
    PingpongReverse,
}

impl Direction {
    pub(crate) fn starts_backwards(self) -> bool {
        matches!(self, Self::Reverse | Self::PingpongReverse)
    }

    pub(crate) fn bounces(self) -> bool {
        matches!(self, Self::Pingpong | Self::PingpongReverse)
    }
}
