//! A file's nodes as an importer found them, and the choice of those that make the skeleton.

use std::{collections::BTreeMap, sync::Arc};

use super::{ModelFile, bind_pose, geometry::Budget, springs};
use crate::{
    Flicks, Name, Result,
    asset::{
        Anatomy, Attachment, Geometry, Image, Joint, Keys, Material, Mesh, MorphTarget, NodeKind,
        Origin, Skeleton, Skin, Socket, Take,
    },
    error::{ensure, error},
    limits,
    math::{Mat4, Transform},
    time,
};

/// The triangles of one material.
pub(crate) type Part = (Arc<Geometry>, Material);

#[derive(Default)]
pub(crate) struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Transform,
    /// Whether the file marks it as a bone, which keeps it even if nothing uses it.
    pub is_bone: bool,
    /// See [`NodeKind::Scaler`].
    pub is_scaler: bool,
    pub skin: Option<usize>,
    pub parts: Arc<[Part]>,
}

/// Every `joint` in here is a node's index, which the importer has checked.
#[derive(Default)]
pub(crate) struct Scene {
    pub nodes: Vec<Node>,
    /// In the order of their nodes.
    pub morph_targets: Vec<MorphTarget>,
    pub skins: Vec<Skin>,
    pub takes: Vec<Take>,
    pub images: Vec<Image>,
    pub warnings: Vec<String>,
    pub budget: Budget,
    pub anatomy: Anatomy,
    /// For each of the anatomy's springs, the node that it points at, if it has one.
    pub spring_tips: Vec<Option<usize>>,
}

impl Scene {
    /// Adds the next morph target of `node`. One with no name is known by its index in the mesh.
    pub(crate) fn add_morph_target(&mut self, node: usize, name: &str, rest: f32) -> Result<()> {
        let most = limits::MORPH_TARGETS;
        ensure!(self.morph_targets.len() < most, LimitExceeded, "more than {most} morph targets");
        let index = self.morphs_of(node).len().to_string();
        let name = Name::intern(if name.is_empty() { &index } else { name })?;
        self.morph_targets.push(MorphTarget { joint: node, name, rest });
        Ok(())
    }

    pub(crate) fn morphs_of(&self, node: usize) -> std::ops::Range<usize> {
        let before = |node| self.morph_targets.partition_point(|morph| morph.joint < node);
        before(node)..before(node + 1)
    }

    pub(super) fn into_model(mut self) -> Result<ModelFile> {
        let names = self.names();
        let order = self.parents_first(&names)?;
        let kept = self.kept_nodes(&order);
        let kinds = self.kinds();
        let owners = self.owners_of_names(&kept, &kinds);
        let mut joint_of = vec![usize::MAX; self.nodes.len()];
        let (mut joints, mut origins) = (Vec::new(), Vec::new());
        for &index in order.iter().filter(|&&index| kept[index]) {
            origins.push(Origin { node: index as u32, kind: kinds[index] });
            let Node { parent, rest, .. } = self.nodes[index];
            joint_of[index] = joints.len();
            let parent = parent.map(|parent| joint_of[parent]);
            let written = self.nodes[index].name.as_str();
            let is_alias = written != names[index] && owners.get(written) == Some(&index);
            let alias = is_alias.then(|| Name::intern(written)).transpose()?;
            joints.push(Joint { name: Name::intern(&names[index])?, parent, rest, alias });
        }
        let meshes = self.meshes(&names, &joint_of)?;
        let mesh_spaces = self.mesh_spaces();
        let sockets = self.sockets(&order, &kept, &joint_of)?;
        for (index, skin) in self.skins.iter_mut().enumerate() {
            let finite = skin.inverse_binds.iter().flat_map(|bind| bind.0).all(f32::is_finite);
            ensure!(finite, InvalidData, "skin {index} has a NaN or infinite inverse bind matrix");
            skin.joints.iter_mut().for_each(|joint| *joint = joint_of[*joint]);
        }
        self.morph_targets.iter_mut().for_each(|morph| morph.joint = joint_of[morph.joint]);
        self.takes.iter_mut().for_each(|take| take.renumber(&joint_of));
        let mut animated = vec![false; joints.len()];
        let channels = self.takes.iter().flat_map(|take| &take.channels);
        channels.filter_map(|it| it.target.joint()).for_each(|joint| animated[joint] = true);
        let mut skeleton = Skeleton::new(joints, self.morph_targets).map_err(|cause| {
            let damaged = cause.kind() == crate::ErrorKind::InvalidArgument;
            if damaged { error!(InvalidData, "{cause}") } else { cause }
        })?;
        skeleton.measure(&self.skins, &animated);
        let mut skeleton = skeleton.with_nodes(origins, sockets)?;
        self.anatomy.listed.iter_mut().for_each(|(_, node)| *node = joint_of[*node]);
        let bind_pose = bind_pose::find(&skeleton, &self.skins, &mesh_spaces);
        let springs = std::mem::take(&mut self.anatomy.springs);
        let springs = springs::finish(springs, &self.spring_tips, &joint_of, &skeleton);
        let springs = springs.unwrap_or_else(|cause| {
            self.warnings.push(format!("its springs are left out: {cause}"));
            Default::default()
        });
        skeleton.anatomy = Anatomy { bind_pose, springs, ..self.anatomy };
        let Self { takes, skins, images, warnings, .. } = self;
        Ok(ModelFile { skeleton, takes, cues: Vec::new(), skins, meshes, images, warnings })
    }

    /// The model matrices of the first few nodes that hold a skinned mesh. There must be no cycle.
    fn mesh_spaces(&self) -> Vec<Mat4> {
        let space = |node| {
            let upwards =
                std::iter::successors(Some(node), |it: &&Node| Some(&self.nodes[it.parent?]));
            upwards.fold(Mat4::IDENTITY, |below, node| node.rest.to_matrix() * below)
        };
        self.nodes.iter().filter(|node| node.skin.is_some()).take(8).map(space).collect()
    }

    fn names(&self) -> Vec<String> {
        let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
        self.nodes.iter().for_each(|node| *uses.entry(&node.name).or_default() += 1);
        let numbered =
            |name: &str| name.strip_prefix('#').is_some_and(|n| n.parse::<u32>().is_ok());
        let name = |(index, Node { name, .. }): (usize, &Node)| {
            let usable = !name.is_empty() && uses[name.as_str()] == 1 && !numbered(name);
            if usable { name.clone() } else { format!("#{index}") }
        };
        self.nodes.iter().enumerate().map(name).collect()
    }

    fn kinds(&self) -> Vec<NodeKind> {
        let mut is_bone: Vec<bool> = self.nodes.iter().map(|node| node.is_bone).collect();
        self.skins.iter().flat_map(|skin| &skin.joints).for_each(|&node| is_bone[node] = true);
        let kind = |(node, is_bone): (&Node, bool)| match (node.is_scaler, is_bone) {
            (true, _) => NodeKind::Scaler,
            (_, true) => NodeKind::Bone,
            _ => NodeKind::Plain,
        };
        self.nodes.iter().zip(is_bone).map(kind).collect()
    }

    /// The named nodes that are not kept as joints.
    fn sockets(&self, order: &[usize], kept: &[bool], joint_of: &[usize]) -> Result<Vec<Socket>> {
        self.budget.spend::<Socket>(2 * order.len())?;
        let (mut places, mut sockets) = (vec![(None, Mat4::IDENTITY); order.len()], Vec::new());
        for &index in order {
            let Node { name, parent, rest, .. } = &self.nodes[index];
            if kept[index] {
                places[index].0 = Some(joint_of[index]);
                continue;
            }
            let (joint, above) = parent.map_or((None, Mat4::IDENTITY), |parent| places[parent]);
            let offset = above * rest.to_matrix();
            places[index] = (joint, offset);
            if !name.is_empty() && offset.0.iter().all(|number| number.is_finite()) {
                sockets.push(Socket { name: Name::intern(name)?, joint, offset });
            }
        }
        Ok(sockets)
    }

    /// The node that each name means, as when a bone and a mesh are both `Head`: the only bone of
    /// that name, or else the only joint.
    fn owners_of_names(&self, kept: &[bool], kinds: &[NodeKind]) -> BTreeMap<&str, usize> {
        let mut bearers: BTreeMap<&str, [Vec<usize>; 2]> = BTreeMap::new();
        for (index, node) in self.nodes.iter().enumerate().filter(|&(index, _)| kept[index]) {
            let is_bone = kinds[index] != NodeKind::Plain;
            bearers.entry(&node.name).or_default()[usize::from(is_bone)].push(index);
        }
        bearers.retain(|name, _| !name.is_empty() && !name.starts_with('#'));
        let owner = |(name, [others, bones]): (_, [Vec<usize>; 2])| match (&*bones, &*others) {
            (&[only], _) | (&[], &[only]) => Some((name, only)),
            _ => None,
        };
        bearers.into_iter().filter_map(owner).collect()
    }

    /// All nodes, depth first.
    fn parents_first(&self, names: &[String]) -> Result<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        let mut pending = Vec::new();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            node.parent.map_or(&mut pending, |parent| &mut children[parent]).push(index);
        }
        let mut order = Vec::with_capacity(self.nodes.len());
        while let Some(index) = pending.pop() {
            order.push(index);
            pending.append(&mut children[index]);
        }
        // What no root leads to is in a cycle or below one, and climbing from it ends up inside.
        if let Some(lost) = children.iter().position(|left| !left.is_empty()) {
            let inside =
                (self.nodes.iter()).fold(lost, |at, _| self.nodes[at].parent.unwrap_or(at));
            let name = &names[inside];
            return Err(error!(
                InvalidData,
                "the nodes form a cycle: `{name}` is its own ancestor"
            ));
        }
        Ok(order)
    }

    fn kept_nodes(&self, order: &[usize]) -> Vec<bool> {
        let holds_rigid_mesh = |node: &Node| node.skin.is_none() && !node.parts.is_empty();
        let mut kept: Vec<bool> =
            self.nodes.iter().map(|node| node.is_bone || holds_rigid_mesh(node)).collect();
        self.skins.iter().flat_map(|skin| &skin.joints).for_each(|&node| kept[node] = true);
        self.morph_targets.iter().for_each(|morph| kept[morph.joint] = true);
        let channels = self.takes.iter().flat_map(|take| &take.channels);
        channels.filter_map(|it| it.target.joint()).for_each(|node| kept[node] = true);
        for &index in order.iter().rev() {
            if let Some(parent) = self.nodes[index].parent {
                kept[parent] |= kept[index];
            }
        }
        kept
    }

    fn meshes(&self, names: &[String], joint_of: &[usize]) -> Result<Vec<Mesh>> {
        let mut meshes = Vec::new();
        let mut highest_joints = BTreeMap::new();
        for (index, node) in self.nodes.iter().enumerate() {
            self.budget.spend::<Mesh>(node.parts.len())?;
            for (geometry, material) in node.parts.iter() {
                let name = Name::intern(&names[index])?;
                if let Some(skin) = node.skin {
                    let used = geometry.vertices.iter().flat_map(|vertex| vertex.joints);
                    let known = highest_joints.entry(Arc::as_ptr(geometry));
                    let highest = *known.or_insert_with(|| used.max().unwrap_or(0));
                    let count = self.skins[skin].joints.len();
                    ensure!(
                        usize::from(highest) < count,
                        InvalidData,
                        "mesh `{name}` uses joint {highest} of a skin that has {count}"
                    );
                }
                meshes.push(Mesh {
                    name,
                    attachment: (node.skin)
                        .map_or(Attachment::Joint(joint_of[index]), Attachment::Skin),
                    morph_weights: self.morphs_of(index),
                    geometry: geometry.clone(),
                    material: *material,
                });
            }
        }
        Ok(meshes)
    }
}

/// Checks that a time from a file is a number, and near enough to 0 to be part of a clip.
pub(crate) fn check_seconds(seconds: f64) -> Result<()> {
    let most = limits::SECONDS;
    ensure!(seconds.is_finite(), InvalidData, "a key's time is NaN or infinite");
    ensure!(seconds.abs() <= most, LimitExceeded, "a time is {seconds} s; the limit is {most} s");
    Ok(())
}

/// Checks that keys are finite and in order. They may start before 0, as exporters let them.
pub(crate) fn check_keys(keys: &Keys) -> Result<()> {
    ensure!(!keys.times.is_empty(), InvalidData, "there are no keys");
    if let Some(early) = keys.times.windows(2).position(|pair| pair[0] > pair[1]) {
        let (index, seconds) = (early + 1, time::to_seconds(keys.times[early + 1]));
        return Err(error!(InvalidData, "key {index}, at {seconds} s, is out of order"));
    }
    let is_bad = |numbers: &[f32]| !numbers.iter().all(|number| number.is_finite());
    let bad_slope = || keys.tangents.iter().position(|slopes| is_bad(slopes.as_flattened()));
    match keys.values.iter().position(|value| is_bad(value)).or_else(bad_slope) {
        Some(index) => Err(error!(InvalidData, "key {index} is NaN or infinite")),
        None => Ok(()),
    }
}

/// Leaves out the keys before 0 and after the take's end.
pub(crate) fn trimmed(take: Take) -> Take {
    let inside = |at: &Flicks| (0..=take.duration).contains(at);
    let tracks = take.properties.iter().map(|track| &track.keys);
    let mut keys = take.channels.iter().map(|channel| &channel.keys).chain(tracks);
    let fits = keys.all(|keys| keys.times.first().into_iter().chain(keys.times.last()).all(inside));
    if fits { take } else { take.between(0, take.duration) }
}
