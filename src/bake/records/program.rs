//! A controller's own section.

use std::sync::Arc;

use crate::{
    Name, Result, Value,
    bake::{
        Reader, Writer,
        wire::{Wire, choice, record},
    },
    program::{Parameter, ParameterKind, Program, Property, Sensed, Sensor},
};

record!(Program {
    1 => names,
    2 => name,
    3 => format_1_name = None,
    4 => hash,
    // Before all that is laid out as it is.
    5 => layout = None,
    6 => parameters = Vec::new(),
    7 => layers,
    8 => clips = Vec::new(),
    9 => skins = Vec::new(),
    10 => clip_defaults = Default::default(),
    11 => ik = Vec::new(),
    12 => feet = None,
    13 => lods = Vec::new(),
    14 => properties = Vec::new(),
    15 => sprites = Default::default(),
    16 => tick = 0,
    17 => sensors = Vec::new(),
    20 => picks = Vec::new(),
    30 => rig = None,
    _ => host_skins,
    _ => usual_nodes,
});

record!(Sensor {
    1 => subject,
    2 => parameter,
});

choice!(Sensed {
    0 => Tag(name),
    1 => Property(path),
    2 => Curve(path, layer),
    3 => Playing(name),
});

/// The text of a name.
impl Wire for Arc<str> {
    fn write(&self, to: &mut Writer) {
        to.bytes(self.as_bytes());
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let text = from.plain()?;
        Ok(Name::intern(text)?.text().unwrap_or_else(|| text.into()))
    }
}

record!(Parameter {
    1 => name,
    2 => kind,
    3 => slot,
    4 => default,
    5 => damp = 0.0,
    6 => buffer = 0,
});

choice!(ParameterKind {
    0 => Number,
    1 => Vec2,
    2 => Bool,
    3 => String,
    4 => Trigger,
});

record!(Property {
    1 => path,
    2 => kind,
    3 => default = Value::None,
});
