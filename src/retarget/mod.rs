//! Fitting a take to a rig that it was not made for, and mirroring one. Both leave ordinary takes.

mod body;
mod clips;
mod labels;
mod likeness;
mod mapped;
mod mirror;
mod motion;
mod rig;
mod roles;
mod space;
mod stand;
mod transfer;

use body::{Bodies, Figure};
pub(crate) use clips::{mirror_clip, retarget_clips, roles_of};
pub(crate) use labels::other_side;
use likeness::{Comparison, Likeness};
pub(crate) use mapped::ChainPair;
use mapped::Mapped;
pub(crate) use mirror::Mirror;
use motion::Motion;
pub(crate) use motion::without_reference_frame;
pub(crate) use rig::Rig;

use crate::{
    Error, Result,
    asset::{Fitting, Humanoid, Purpose, RootTrack, Skeleton, Take},
    import::ModelFile,
    math::FloatMode,
};

#[derive(Default)]
pub(crate) struct Options {
    /// Whether it was asked for. Otherwise it is done only where binding by name plainly fails.
    pub is_wanted: bool,
    /// Whether hands that meet in the source are made to meet.
    pub hands: bool,
    /// The target's joint from which root motion is to be taken.
    pub root: Option<usize>,
    /// With any of these, roles are not used.
    pub chains: Vec<ChainPair>,
}

/// Why there can be no retargeting.
pub(crate) enum Obstacle {
    /// A rig is not known as a humanoid.
    Source(Error),
    Target(Error),
}

/// How the takes of one rig are fitted to another.
pub(crate) struct Retargeting<'a> {
    from: &'a Skeleton,
    method: Method<'a>,
    by_name: &'a Fitting<'a>,
}

enum Method<'a> {
    Bodies(Box<Bodies<'a>>),
    Mapped(Box<Mapped<'a>>),
}

impl<'a> Retargeting<'a> {
    /// There is none where the joints' names are all that it takes.
    pub fn new(
        rigs @ [from, _]: [&Rig<'a>; 2],
        by_name: &'a Fitting<'a>,
        options: &Options,
    ) -> Result<Option<Self>, Obstacle> {
        let method = Method::choose(rigs, by_name.matches(), options)?;
        Ok(method.map(|method| Self { from: from.skeleton, method, by_name }))
    }

    /// The same motion on the target. `root` is any that has been taken out of the take.
    pub fn apply(&self, take: &Take, root: Option<&RootTrack>) -> Result<Take> {
        take.validate(self.from)?;
        let motion = Motion { take, root };
        let joints = match &self.method {
            _ if take.channels.iter().all(|it| it.target.joint().is_none()) => Ok(Vec::new()),
            Method::Bodies(bodies) => bodies.apply(motion),
            Method::Mapped(mapped) => mapped.apply(motion),
        };
        let mut channels = joints.map_err(|it| it.within(format_args!("clip `{}`", take.name)))?;
        channels.extend(take.channels.iter().filter_map(|it| self.by_name.morph_channel(it)));
        let (name, properties) = (take.name.clone(), take.properties.clone());
        Ok(Take { name, duration: take.duration, channels, properties })
    }

    /// Whether it is between two humanoids that call their limbs by different names.
    pub fn joins_strangers(&self) -> bool {
        matches!(&self.method, Method::Bodies(bodies) if bodies.are_strangers)
    }

    /// The target's joint that one of the source's moves.
    fn counterpart(&self, joint: usize) -> Option<usize> {
        match &self.method {
            Method::Bodies(bodies) => bodies.counterpart(joint),
            Method::Mapped(mapped) => mapped.counterpart(joint),
        }
    }

    /// The target's joint that carries the rest.
    fn top(&self) -> usize {
        match &self.method {
            Method::Bodies(bodies) => bodies.top(),
            Method::Mapped(mapped) => mapped.top(),
        }
    }
}

impl<'a> Method<'a> {
    fn choose(
        rigs: [&Rig<'a>; 2],
        matches: &[Option<usize>],
        options: &Options,
    ) -> Result<Option<Self>, Obstacle> {
        let mapped = |chains: &[ChainPair]| {
            let mapped = Mapped::new(rigs, chains).map_err(Obstacle::Target)?;
            Ok(Some(Self::Mapped(Box::new(mapped))))
        };
        if !options.chains.is_empty() {
            return mapped(&options.chains);
        }
        let is_wanted = options.is_wanted || rigs[0].skeleton.anatomy.purpose == Purpose::Portable;
        let comparison = Comparison::new(rigs, matches);
        if !is_wanted && comparison.is_identical() {
            return Ok(None);
        }
        let (is_creature, obstacle) = match rigs.map(Figure::new) {
            [Ok(from), Ok(to)] => {
                let likeness = comparison.of_humanoids([&from, &to]);
                if likeness == Likeness::Same || !is_wanted && likeness == Likeness::Close {
                    return Ok(None);
                }
                let namesakes = (likeness != Likeness::Unrelated).then_some(matches);
                let bodies = Bodies::new(rigs, [from, to], namesakes, options);
                return Ok(Some(Self::Bodies(Box::new(bodies))));
            }
            [source, Err(cause)] => (source.is_err(), Obstacle::Target(cause)),
            [Err(cause), _] => (false, Obstacle::Source(cause)),
        };
        match comparison.of_creatures() {
            likeness if is_wanted && (!is_creature || likeness == Likeness::Unrelated) => {
                Err(obstacle)
            }
            Likeness::Misfit => {
                let pairs = matches.iter().enumerate();
                mapped(&Vec::from_iter(
                    pairs.filter_map(|(from, to)| Some([[from; 2], [(*to)?; 2]])),
                ))
            }
            _ => Ok(None),
        }
    }
}

impl ModelFile {
    /// Which joint has each humanoid role: as a VRM file lists them, or else as they are detected.
    /// For a rig that is no humanoid, the error names the roles that it lacks.
    pub fn humanoid(&self) -> Result<Humanoid> {
        let _mode = FloatMode::standard();
        Rig::new(&self.skeleton, self.takes.first()).roles()
    }

    /// Whether its clips need `retarget` to play on another model, and can have it.
    #[doc(hidden)]
    pub fn needs_retargeting_to(&self, other: &Self) -> bool {
        let (_mode, by_name) =
            (FloatMode::standard(), Fitting::new(&self.skeleton, &other.skeleton));
        let [from, to] = [self, other].map(|it| Rig::new(&it.skeleton, it.takes.first()));
        let [Ok(source), Ok(target)] = [&from, &to].map(Figure::new) else { return false };
        let comparison = Comparison::new([&from, &to], by_name.matches());
        comparison.of_humanoids([&source, &target]) != Likeness::Same
    }
}
