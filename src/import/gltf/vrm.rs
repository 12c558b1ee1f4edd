//! What VRM 0.x, VRM 1.0 and VRM Animation add to glTF: the humanoid's roles, and expressions.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    Name, Result,
    asset::{PropertyTrack, Purpose, Role, Target, ValueKind},
    error::error,
    import::model::scene::Scene,
};

#[derive(Default, Deserialize)]
pub(super) struct Extensions {
    #[serde(rename = "VRM")]
    old: Option<Vrm<Vec<Bone>>>,
    #[serde(rename = "VRMC_vrm")]
    model: Option<Vrm<Bones>>,
    #[serde(rename = "VRMC_vrm_animation")]
    animation: Option<Animation>,
    #[serde(rename = "VRMC_springBone")]
    springs: Option<Box<RawValue>>,
}

impl Extensions {
    /// Those of 1.0 and of 0.x, still to be read.
    pub(super) fn springs(&self) -> [Option<&RawValue>; 2] {
        [self.springs.as_deref(), self.old.as_ref().and_then(|old| old.springs.as_deref())]
    }
}

type Bones = BTreeMap<String, Option<Bone>>;

#[derive(Deserialize)]
struct Vrm<T> {
    humanoid: Option<Humanoid<T>>,
    #[serde(rename = "secondaryAnimation")]
    springs: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Humanoid<T> {
    human_bones: Option<T>,
}

#[derive(Deserialize)]
struct Bone {
    /// Its role, in 0.x.
    #[serde(default)]
    bone: String,
    /// Exporters write -1 for a role that the model lacks.
    node: Option<f64>,
}

#[derive(Deserialize)]
struct Animation {
    humanoid: Option<Humanoid<Bones>>,
    expressions: Option<Expressions>,
}

#[derive(Deserialize)]
struct Expressions {
    preset: Option<Bones>,
    custom: Option<Bones>,
}

impl Bone {
    fn node(&self, what: &str, scene: &Scene) -> Result<Option<usize>> {
        let (Some(node), count) = (self.node.filter(|&it| it >= 0.0), scene.nodes.len()) else {
            return Ok(None);
        };
        let out_of_range =
            || error!(InvalidData, "VRM's `{what:.80}` is node {node}, but the file has {count}");
        Some(node as usize).filter(|&it| it < count).map(Some).ok_or_else(out_of_range)
    }
}

fn entries(bones: Option<&Bones>) -> impl Iterator<Item = (&str, &Bone)> {
    bones.into_iter().flatten().filter_map(|(name, bone)| Some((&**name, bone.as_ref()?)))
}

/// It must come after the animations.
pub(super) fn read(
    Extensions { old, model, animation, .. }: &Extensions,
    scene: &mut Scene,
) -> Result<()> {
    let humanoid =
        animation.as_ref().map(|it| &it.humanoid).or(model.as_ref().map(|it| &it.humanoid));
    let mut bones =
        Vec::from_iter(entries(humanoid.and_then(|it| it.as_ref()?.human_bones.as_ref())));
    if bones.is_empty() {
        let listed = old.as_ref().and_then(|it| it.humanoid.as_ref()?.human_bones.as_ref());
        bones.extend(listed.into_iter().flatten().map(|bone| (&*bone.bone, bone)));
    }
    // Before 1.0 a thumb's joints had the names of a finger's, and some tools still write those.
    let has_old_thumbs =
        humanoid.is_none() || bones.iter().any(|it| it.0.ends_with("ThumbIntermediate"));
    let mut listed = BTreeMap::new();
    for (name, bone) in bones {
        let renamed = name
            .replace("ThumbProximal", "ThumbMetacarpal")
            .replace("ThumbIntermediate", "ThumbProximal");
        let name = if has_old_thumbs { &renamed } else { name };
        let role = Role::all().find(|role| role.name() == name);
        if let (Some(role), Some(node)) = (role, bone.node(name, scene)?) {
            scene.nodes[node].is_bone = true;
            listed.insert(role, node);
        }
    }
    scene.anatomy.listed = listed.into_iter().collect();
    let Some(Animation { expressions, .. }) = animation else { return Ok(()) };
    scene.anatomy.purpose = Purpose::Portable;
    expressions.as_ref().map_or(Ok(()), |expressions| read_expressions(expressions, scene))
}

/// An expression's weight is how far along x its node is. It becomes a property.
fn read_expressions(Expressions { preset, custom }: &Expressions, scene: &mut Scene) -> Result<()> {
    let mut paths = BTreeMap::new();
    for (name, bone) in entries(preset.as_ref()).chain(entries(custom.as_ref())) {
        if let Some(node) = bone.node(name, scene)? {
            paths.insert(Target::Translation(node), Name::intern(&format!("expressions/{name}"))?);
        }
    }
    for take in &mut scene.takes {
        for mut channel in take.channels.extract_if(.., |it| paths.contains_key(&it.target)) {
            channel
                .keys
                .values
                .iter_mut()
                .for_each(|it| *it = [it[0].clamp(0.0, 1.0), 0.0, 0.0, 0.0]);
            take.properties.push(PropertyTrack::imported(
                paths[&channel.target],
                ValueKind::Number,
                channel.keys,
            ));
        }
    }
    Ok(())
}
