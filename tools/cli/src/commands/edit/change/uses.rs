//! What each key of a document names, and so where a thing is used.

use kineo::{
    Key,
    authoring::{Keys, rename_parameter, rename_sensed},
};

use super::value::Value;

pub const BASE: &str = "base";

#[derive(Clone, Copy, PartialEq)]
pub enum Subject<'a> {
    Parameter,
    State {
        layer: &'a str,
    },
    Clip,
    Layer,
    Property,
    Region,
    Equipment,
    Window,
    Event,
    Marker,
    Collider,
    /// A node of the rig, which others know as `KIND.NAME`.
    Node {
        kind: &'a str,
    },
    /// A key that nothing refers to.
    Other,
}

impl Subject<'_> {
    /// The function by which an expression names it.
    fn sensor(self) -> Option<&'static str> {
        match self {
            Self::Property => Some("property"),
            Self::Clip | Self::Layer => Some("playing"),
            _ => None,
        }
    }
}

/// A path as the kind of place that it is.
pub struct Shape<'a> {
    /// Its keys, without the user's names and the indices.
    pub keys: Vec<&'a str>,
    /// Whether its last key is one of the user's names.
    pub is_name: bool,
    layer: &'a str,
}

impl<'a> Shape<'a> {
    pub fn of(path: &'a [Key]) -> Self {
        let (mut shape, mut kind) =
            (Self { keys: Vec::new(), is_name: false, layer: BASE }, Keys::Fixed);
        for key in path {
            let Key::Name(name) = key else { continue };
            shape.is_name = kind != Keys::Fixed;
            if !shape.is_name {
                shape.keys.push(name);
            } else if shape.keys == ["layers"] {
                shape.layer = name;
            }
            kind = kind.below(name);
        }
        shape
    }

    /// What a rename at this place is of.
    pub fn renamed(&self) -> Subject<'a> {
        let is_named = self.is_name || self.keys.last() == Some(&"name");
        self.subject().filter(|_| is_named).unwrap_or(Subject::Other)
    }

    /// What is defined or used by the key here, or else by the text here.
    pub fn subject(&self) -> Option<Subject<'a>> {
        let state = Subject::State { layer: self.layer };
        Some(match (self.is_name, &self.keys[..]) {
            (_, ["source" | "editor", ..]) => return None,
            (true, ["parameters"]) => Subject::Parameter,
            (true, [.., "states"]) => state,
            (true, ["clips"]) => Subject::Clip,
            (true, ["layers"]) => Subject::Layer,
            (true, [.., "properties"]) => Subject::Property,
            (true, ["regions"]) => Subject::Region,
            (true, ["equipment"]) => Subject::Equipment,
            (true, ["colliders"]) | (false, ["springs", "colliders"]) => Subject::Collider,
            (true, &[kind @ ("ik" | "twist" | "copy")]) => Subject::Node { kind },
            (true, _) | (_, ["facing", "initial"]) => return None,
            (_, [.., "when" | "speed" | "by" | "weight"] | [.., "states", "duration"])
            | (_, [.., "match", "velocity" | "trajectory" | "facing" | "follow"])
            | (_, ["stride", "velocity"] | ["rig", "spring_weight"]) => Subject::Parameter,
            (_, [.., "initial" | "then" | "to" | "without"] | [.., "transitions", "from"]) => state,
            (_, [.., "clip"] | [.., "match" | "narrow", "clips" | "exclude"]) => Subject::Clip,
            (_, ["sprite_layers", "follows"]) => Subject::Layer,
            (_, ["clips", "regions"]) => Subject::Region,
            (_, ["sprite_layers", "equipment"]) => Subject::Equipment,
            (
                _,
                ["clips", "windows" | "boxes", "name"] | [.., "during"] | ["effects", "window"],
            ) => Subject::Window,
            (_, ["clips", "sections", "name" | "next"]) => Subject::Window,
            (_, ["clips", "events", "name"] | ["effects", "event"]) => Subject::Event,
            (_, ["clips", "markers", "name"]) => Subject::Marker,
            _ => return None,
        })
    }
}

/// Where one tree names a subject.
#[derive(Default)]
pub struct Uses {
    /// Each with what it becomes.
    pub texts: Vec<(Vec<Key>, String)>,
    /// The inner first.
    pub keys: Vec<Vec<Key>>,
    /// The editor's keys, which do not hold a rename back.
    pub positions: Vec<Vec<Key>>,
    /// Effects name a state of any layer.
    pub effects: Vec<Vec<Key>>,
}

impl Uses {
    pub fn of(tree: &Value, subject: Subject<'_>, old: &str, spelling: &str) -> Self {
        let mut uses = Self::default();
        tree.walk(&mut |path, value| {
            let shape = Shape::of(path);
            let is_subject = shape.subject() == Some(subject);
            if shape.is_name && matches!(path.last(), Some(Key::Name(name)) if name == old) {
                let is_position = match (subject, &path[1..]) {
                    (Subject::Layer, [_, _]) => true,
                    (Subject::State { layer }, [_, Key::Name(own), _]) => own == layer,
                    _ => false,
                };
                if is_position && shape.keys == ["editor"] {
                    uses.positions.push(path.to_vec());
                } else if is_subject || subject == Subject::Layer && shape.keys == ["sprite_layers"]
                {
                    uses.keys.insert(0, path.to_vec());
                }
            }
            let Some(text) = value.text().filter(|_| !shape.is_name) else { return };
            if is_subject && subject == Subject::Parameter {
                let renamed = rename_parameter(text, old, spelling);
                uses.texts.extend((renamed != text).then(|| (path.to_vec(), renamed)));
            } else if let Some(function) = subject.sensor()
                && shape.subject() == Some(Subject::Parameter)
            {
                let renamed = rename_sensed(text, function, old, spelling);
                uses.texts.extend((renamed != text).then(|| (path.to_vec(), renamed)));
            } else if let Subject::Node { kind } = subject
                && matches!(shape.keys[..], ["rig", "order"] | ["lod", "keep"])
                && text.split_once('.') == Some((kind, old))
            {
                uses.texts.push((path.to_vec(), format!("{kind}.{spelling}")));
            } else if is_subject && text == old {
                uses.texts.push((path.to_vec(), spelling.to_owned()));
            } else if matches!(subject, Subject::State { .. })
                && shape.keys == ["effects", "state"]
                && text == old
            {
                uses.effects.push(path.to_vec());
            }
        });
        uses
    }
}
