//! The one rule for joints' names.
//!
//! A name finds the joint that is called exactly that, or else the one that is called the same once
//! both have lost their prefixes. Of several such joints, a name with no prefix finds the first, and
//! one with a prefix finds none.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use super::Joint;
use crate::Name;

/// Mixamo numbers its prefix where a scene has several characters.
const MIXAMO_NUMBERS: usize = 20;
/// The most prefixes that are taken from a controller's files.
pub(super) const OWN_PREFIXES: usize = 32;

/// Drops a namespace. Some tools replace or remove the colon of Mixamo's, so that is known by name.
pub(super) fn without_prefix(name: &str) -> &str {
    let last = name.rsplit([':', '|']).next().unwrap_or(name);
    let numbering = |letter: char| letter.is_ascii_digit() || letter == '_';
    let bare = last.strip_prefix("mixamorig").map(|rest| rest.trim_start_matches(numbering));
    Some(bare.unwrap_or(last)).filter(|bare| !bare.is_empty()).unwrap_or(name)
}

#[derive(Clone, Debug, Default)]
pub(super) struct JointNames {
    /// Whole names, and names with some or all of their prefix left out.
    direct: BTreeMap<Name, usize>,
    /// By the name without its prefix. There is no joint where several have that name.
    bare: BTreeMap<String, Option<usize>>,
}

impl JointNames {
    pub fn new(joints: &[Joint]) -> Self {
        let texts: Vec<_> = joints.iter().map(|joint| joint.usual_name().to_string()).collect();
        let mut names = Self::default();
        names.direct.extend(joints.iter().map(|joint| joint.name).zip(0..));
        let shortenings: [fn(&str) -> &str; 3] =
            [|text| text, |text| text.rsplit(':').next().unwrap_or(text), without_prefix];
        for shorten in shortenings {
            for (joint, text) in texts.iter().enumerate() {
                names.direct.entry(Name::new(shorten(text))).or_insert(joint);
            }
        }
        for (joint, text) in texts.iter().enumerate() {
            let entry = names.bare.entry(without_prefix(text).to_owned());
            entry.and_modify(|shared| *shared = None).or_insert(Some(joint));
        }
        names
    }

    /// Lets `#N` find the joint that is node N of its file, whatever it is called.
    pub fn add_numbers(&mut self, nodes: impl Iterator<Item = u32>) {
        self.direct.extend(nodes.map(|node| Name::new(&format!("#{node}"))).zip(0..));
    }

    pub fn has(&self, name: Name) -> bool {
        self.direct.contains_key(&name)
    }

    pub fn find(&self, text: &str) -> Option<usize> {
        self.direct
            .get(&Name::new(text))
            .copied()
            .or_else(|| *self.bare.get(without_prefix(text))?)
    }
}

/// The rule for a name that is known only by its hash, which cannot be taken apart. So each joint's
/// name is hashed behind each prefix that is likely: Mixamo's, Blender's, and the controller's own.
#[derive(Debug, Default)]
pub(super) struct HashedNames {
    pub own_prefixes: BTreeSet<String>,
    /// Sorted. Most hosts never need it.
    prefixed: OnceLock<Box<[(Name, u16)]>>,
}

impl HashedNames {
    pub fn learn_prefixes(&mut self, joints: &[Joint]) {
        for text in joints.iter().map(|joint| joint.usual_name().to_string()) {
            if self.own_prefixes.len() < OWN_PREFIXES {
                self.own_prefixes.insert(text[..text.len() - without_prefix(&text).len()].into());
            }
        }
        self.prefixed.take();
    }

    pub fn find(&self, names: &JointNames, name: Name) -> Option<usize> {
        names.direct.get(&name).copied().or_else(|| {
            let table = self.prefixed.get_or_init(|| self.table(names));
            let found = table.binary_search_by_key(&name, |&(name, _)| name).ok()?;
            Some(table[found].1.into())
        })
    }

    fn table(&self, names: &JointNames) -> Box<[(Name, u16)]> {
        let numbers = (1..=MIXAMO_NUMBERS).map(|number| number.to_string()).chain([String::new()]);
        let mixamo = numbers.flat_map(|it| [":", "_", ""].map(|end| format!("mixamorig{it}{end}")));
        let mut prefixes = self.own_prefixes.clone();
        prefixes.extend(mixamo.chain(["Armature|".into(), "Armature:".into()]));
        let mut table = Vec::new();
        for text in names.bare.keys().flat_map(|bare| prefixes.iter().map(move |it| [it, bare])) {
            let text = text.map(String::as_str).concat();
            table.extend(names.find(&text).map(|joint| (Name::new(&text), joint as u16)));
        }
        table.sort_unstable();
        table.into()
    }
}
