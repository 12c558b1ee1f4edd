//! The names that a controller has, by what they are of.

use std::collections::BTreeSet;

use kineo::{
    Controller, Name, World,
    asset::{Clip, MarkKind},
};

use crate::output::Result;

pub struct Group {
    pub title: &'static str,
    pub names: BTreeSet<String>,
}

/// Every title that a group can have.
pub const TITLES: [&str; 15] = [
    "Parameters",
    "Layers",
    "States",
    "Tags",
    "Clips",
    "Events",
    "Windows",
    "Hitboxes",
    "Properties",
    "SpriteLayers",
    "Equipment",
    "Palettes",
    "Joints",
    "IkChains",
    "Legs",
];

/// The groups that are not empty.
pub fn of(controller: &Controller) -> Result<Vec<Group>> {
    let layers = Vec::from_iter(controller.layers().iter().map(|layer| layer.name));
    let mut states = Vec::new();
    for &layer in &layers {
        states.extend(controller.states(layer)?);
    }
    let marks = controller.map_clips(Clip::marks).concat();
    let marked = |kind| marks.iter().filter(|it| it.kind == kind).map(|it| it.name).collect();
    let (clips, facings) = (controller.clips(), controller.facings());
    let mut world = World::new();
    let animator = world.create_animator(controller)?;
    let sprite_layers =
        world.animator(animator)?.sprite_layers().filter(|it| !layers.contains(it)).collect();
    let skeleton = controller.skeleton();
    let lists: [Vec<Name>; TITLES.len()] = [
        controller.parameters().iter().map(|it| it.name).collect(),
        layers,
        states.iter().map(|it| it.name).collect(),
        states.iter().flat_map(|it| it.tags.clone()).collect(),
        clips.iter().map(|it| it.name).chain(facings.iter().map(|it| it.name)).collect(),
        marked(MarkKind::Event),
        marked(MarkKind::Window),
        marked(MarkKind::Hitbox),
        controller.properties().iter().map(|it| it.path).collect(),
        sprite_layers,
        controller.equipment(),
        controller.palettes(),
        skeleton.iter().flat_map(|it| it.joints()).map(|it| it.name).collect(),
        controller.ik_chains(),
        controller.legs(),
    ];
    let group = |(title, names): (_, Vec<Name>)| {
        let names = names.iter().filter(|it| !it.is_none()).map(Name::to_string).collect();
        Group { title, names }
    };
    Ok(TITLES.into_iter().zip(lists).map(group).filter(|it| !it.names.is_empty()).collect())
}
