//! What a game and an editor say to each other. The editor sends the game's key, the game sends its
//! proof, and all else is a line of JSON for each message. Either skips a line that it cannot read,
//! so they need not be of one version.

#![allow(missing_docs)]

use base64::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::report::Report;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromEditor {
    /// Asks for a frame of one animator after each update, in place of any other's.
    Watch { world: u64, animator: u64 },
    /// Has every controller of that name that was loaded from `path` take up a baked version. The
    /// editor has done the slow work, which an update could not wait for.
    Reload { path: String, name: String, baked: Bytes },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromGame {
    Animators { listed: Vec<Listed>, unlisted: usize },
    Frame(Box<Frame>),
    Reloaded { error: Option<String> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listed {
    pub world: u64,
    pub animator: u64,
    pub controller: String,
    pub path: String,
    pub label: String,
    pub state: String,
}

/// An animator after an update.
#[derive(Debug, Serialize, Deserialize)]
pub struct Frame {
    pub world: u64,
    pub animator: u64,
    pub tick: u64,
    pub time: f64,
    pub report: Report,
    /// The update's root motion.
    pub translation: [f32; 3],
    pub rotation: [f32; 4],
    /// The animator's save, from which the editor draws it.
    pub save: Bytes,
}

#[derive(Debug)]
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        BASE64_STANDARD.decode(text).map(Self).map_err(de::Error::custom)
    }
}

/// A message as it is sent.
pub fn line(message: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(message).expect("a message is plain data");
    line.push(b'\n');
    line
}
