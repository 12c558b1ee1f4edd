//! Joints' names as engines' importers rewrite them.

use std::collections::BTreeMap;

use super::HostNode;
use crate::asset::Skeleton;

/// For each node, the joints that its name may stand for, the likeliest first. A joint is offered
/// only to the nodes that spell it best.
pub(super) fn candidates(skeleton: &Skeleton, nodes: &[HostNode<'_>]) -> Vec<Vec<usize>> {
    let names: Vec<_> = skeleton.joints().iter().map(|joint| joint.name.to_string()).collect();
    let replaced = |banned: &[char]| names.iter().map(|name| name.replace(banned, "_")).collect();
    let godot_bones = replaced(&[':', '/']);
    let godot_nodes: Vec<_> = replaced(&['.', ':', '@', '/', '"', '%']);
    let unhinted = godot_nodes.iter().map(|name| without_hint(name).unwrap_or_default()).collect();
    let (mut candidates, mut offered) = (vec![Vec::new(); nodes.len()], vec![false; names.len()]);
    let mut offer = |find: &dyn Fn(&str) -> Option<usize>| {
        let before = offered.clone();
        for (node, candidates) in nodes.iter().zip(&mut candidates) {
            if let Some(joint) = find(node.name).filter(|&joint| !before[joint]) {
                candidates.push(joint);
                offered[joint] = true;
            }
        }
    };
    for spelt in [&names, &godot_bones, &godot_nodes, &unhinted, &in_stride(&names)] {
        let joints = spelt.iter().enumerate().rev().map(|(joint, name)| (name.as_str(), joint));
        let joints: BTreeMap<_, _> = joints.filter(|(name, _)| !name.is_empty()).collect();
        offer(&|name| joints.get(name).copied());
    }
    // Where a bone and a mesh share a name, the engine may have left it to either.
    offer(&|name| skeleton.find_joint(name).filter(|&it| skeleton.joints()[it].alias.is_none()));
    candidates
}

/// Godot takes a hint to its importer out of a node's name, so `Door-col_001` becomes `Door_001`.
fn without_hint(name: &str) -> Option<String> {
    const HINTS: &str = "col colonly convcol convcolonly navmesh occ occonly rigid vehicle wheel";

    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ' || it == '_');
    let (own, hint) = stem.rsplit_once(['-', '_', '$'])?;
    let is_hint = HINTS.split(' ').any(|it| it.eq_ignore_ascii_case(hint));
    is_hint.then(|| format!("{own}{}", &name[stem.len()..]))
}

/// Stride cuts a name at `#` or `__`, drops its `prefix:` and its spaces, and numbers from `_1`
/// those that are then alike.
fn in_stride(names: &[String]) -> Vec<String> {
    let clean = |name: &String| {
        let name = name.split('#').next().and_then(|it| it.split("__").next()).unwrap_or(name);
        match name.rsplit_once(':') {
            Some((_, "")) => name.replace(':', "_").replace(' ', ""),
            parts => parts.map_or(name, |(_, last)| last).replace(' ', ""),
        }
    };
    let cleaned: Vec<_> = names.iter().map(clean).collect();
    let mut uses: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    cleaned.iter().for_each(|name| uses.entry(name).or_default().0 += 1);
    let numbered = cleaned.iter().map(|name| {
        let (count, number) = uses.entry(name).or_default();
        *number += 1;
        if *count > 1 { format!("{name}_{number}") } else { name.clone() }
    });
    numbered.collect()
}
