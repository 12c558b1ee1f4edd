//! `bindings/wrappers.toml`: where the C++ and C# layers depart from the rules. It explains its keys.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::abi::Abi;

pub const PATH: &str = "bindings/wrappers.toml";

type Set = BTreeSet<String>;
type Map = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    defaults: Map,
    pub cpp: Cpp,
    pub csharp: CSharp,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cpp {
    pub by_hand: Set,
    pub readers: Set,
    pub names: Map,
    pub defaults: Map,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CSharp {
    pub by_hand: Set,
    pub internal: Set,
    pub arrays: Set,
    pub chained: Set,
    pub verbs: Set,
    pub structs: Map,
    pub mirrors: Map,
    pub words: Map,
    pub mentions: Map,
    pub names: Map,
    pub defaults: Map,
}

impl Table {
    pub fn read(abi: &Abi) -> Result<Self> {
        let mut table: Self =
            toml::from_str(&fs::read_to_string(PATH).context(PATH)?).context(PATH)?;
        let Self { defaults, cpp, csharp } = &mut table;
        cpp.defaults.extend(defaults.clone());
        csharp.defaults.extend(defaults.clone());

        let known = names(abi);
        let sets = [
            &cpp.by_hand,
            &cpp.readers,
            &csharp.by_hand,
            &csharp.internal,
            &csharp.arrays,
            &csharp.chained,
        ];
        let maps = [
            &cpp.names,
            &cpp.defaults,
            &csharp.mirrors,
            &csharp.mentions,
            &csharp.names,
            &csharp.defaults,
        ];
        for key in sets.into_iter().flatten().chain(maps.into_iter().flat_map(Map::keys)) {
            ensure!(known.contains(key), "{PATH} has `{key}`, which the C ABI does not");
        }
        Ok(table)
    }
}

/// Every name in the ABI, with fields and parameters as `owner.name`.
fn names(abi: &Abi) -> Set {
    let mut names: Set =
        abi.aliases.iter().chain(&abi.constants).map(|it| it.name.clone()).collect();
    let records = abi.records.iter().map(|it| (&it.name, &it.fields));
    for (owner, parts) in records.chain(abi.functions.iter().map(|it| (&it.name, &it.parameters))) {
        names.insert(owner.clone());
        names.extend(parts.iter().map(|part| format!("{owner}.{}", part.name)));
    }
    names
}
