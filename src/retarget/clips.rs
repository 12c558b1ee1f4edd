//! Retargeting and mirroring clips that have been compressed, for a running game.

use super::{
    Mirror, Obstacle, Options, Retargeting, Rig,
    motion::{Motion, Player},
    space::relative,
    transfer::part_of,
};
use crate::{
    Result,
    asset::{
        Channel, Clip, ClipDefaults, Fitting, Humanoid, JointTracks, Keys, Layout, RootTrack,
        Skeleton, Take, Target, detect_markers,
    },
    error::error,
    math::Transform,
};

fn unpacked(clip: &Clip, layout: &Layout) -> Take {
    let channels = clip.joints.as_ref().map(|joints| joints.unpack(layout)).unwrap_or_default();
    Take { name: clip.name.to_string(), duration: clip.duration, channels, ..Take::default() }
}

/// The roles that are known of a skeleton, which comes with the first clip of its controller.
pub(crate) fn roles_of((layout, first): (&Layout, Option<&Clip>)) -> Result<Humanoid> {
    Ok(Rig::new(layout.skeleton(), first.map(|clip| unpacked(clip, layout)).as_ref()).known_roles())
}

/// Copies of clips that are all for the skeleton `from`, made for `to` as its controller's own are.
/// Each skeleton comes with the first clip of its controller, if that is known.
pub(crate) fn retarget_clips(
    clips: &[&Clip],
    [from, to]: [(&Layout, Option<&Clip>); 2],
    usual: &ClipDefaults,
) -> Result<Vec<Clip>> {
    let [source, target] = [from, to].map(|(layout, _)| &**layout.skeleton());
    let openings = [from, to].map(|(layout, clip)| clip.map(|clip| unpacked(clip, layout)));
    let rigs = [Rig::new(source, openings[0].as_ref()), Rig::new(target, openings[1].as_ref())];
    let (by_name, root) = (Fitting::new(source, target), usual.root_motion.map(|(joint, _)| joint));
    let options = Options { is_wanted: true, root, ..Options::default() };
    let retargeting =
        Retargeting::new(rigs.each_ref(), &by_name, &options).map_err(|obstacle| {
            let (whose, cause) = match obstacle {
                Obstacle::Source(cause) => ("that", cause),
                Obstacle::Target(cause) => ("the animator's own", cause),
            };
            error!(
                InvalidArgument,
                "it is for another skeleton, and {whose} is not a humanoid: {cause}"
            )
        })?;
    let counterpart = |joint: usize| match &retargeting {
        Some(retargeting) => retargeting.counterpart(joint),
        None => by_name.matches()[joint],
    };
    let retarget = |clip: &&Clip| {
        let (mut fitted, mut take) = ((*clip).clone(), unpacked(clip, from.0));
        let own = clip.root.as_deref();
        take = match &retargeting {
            Some(retargeting) => retargeting.apply(&take, own)?,
            None => {
                own.into_iter().for_each(|root| put_back(root, &mut take, source));
                by_name.apply(&take)?.0
            }
        };
        if clip.has_own_markers || usual.feet.is_empty() {
            for marker in &mut fitted.markers {
                let foot = source.joints().iter().position(|joint| joint.name == marker.name);
                marker.name =
                    foot.and_then(counterpart).map_or(marker.name, |it| target.joints()[it].name);
            }
        } else {
            fitted.markers = detect_markers(&take, target, &usual.feet);
        }
        let kept = own.and_then(|root| {
            let joint = retargeting.as_ref().map(Retargeting::top).or(counterpart(root.joint));
            Some((joint?, root.axes()))
        });
        let root = usual.root_motion.filter(|_| !clip.stays_put).or(kept);
        let root = root.map(|root| RootTrack::extract(&mut take, None, to.0, root)).transpose()?;
        fitted.root = root.map(Into::into);
        fitted.joints = Some(JointTracks::compress(&take, to.0, JointTracks::DEFAULT_ERROR)?);
        fitted.skeleton = Some(to.0.skeleton().clone());
        Ok(fitted)
    };
    clips.iter().map(retarget).collect()
}

/// Gives a take back the root motion that was taken out of it.
fn put_back(root: &RootTrack, take: &mut Take, skeleton: &Skeleton) {
    let (joint, parent) = (root.joint, skeleton.joints()[root.joint].parent);
    let is_above = |other: usize| other == joint || skeleton.below(Some(other)).contains(&joint);
    let needed = Vec::from_iter((0..skeleton.joints().len()).map(is_above));
    let [still, moving] =
        [None, Some(root)].map(|root| Player::new(skeleton, Motion { take, root }, &needed));
    let (times, mut frames) = (moving.times(), vec![Transform::IDENTITY; needed.len()]);
    let locals = Vec::from_iter(times.iter().map(|&time| {
        still.pose(time, &Transform::IDENTITY, &mut frames);
        let holder = parent.map_or(Transform::IDENTITY, |parent| frames[parent]);
        moving.pose(time, &Transform::IDENTITY, &mut frames);
        relative(&holder, &frames[joint])
    }));
    for target in [Target::Translation(joint), Target::Rotation(joint)] {
        let values = locals.iter().map(|local| part_of(local, target)).collect();
        take.channels.retain(|channel| channel.target != target);
        take.channels.push(Channel {
            target,
            keys: Keys { times: times.clone(), values, ..Keys::default() },
        });
    }
}

/// A copy of a clip that is for `layout`, with its left and right changed round.
pub(crate) fn mirror_clip(clip: &Clip, layout: &Layout) -> Result<Clip> {
    let (mut mirrored, take) = (clip.clone(), unpacked(clip, layout));
    let mirror = Mirror::new(&Rig::new(layout.skeleton(), Some(&take)))?;
    for marker in &mut mirrored.markers {
        marker.name = mirror.marker(marker.name)?;
    }
    mirrored.root = clip.root.as_ref().map(|root| root.mirrored(mirror.across()).into());
    // The keys already carry an error, to which little is added.
    let tracks =
        JointTracks::compress(&mirror.apply(&take), layout, JointTracks::DEFAULT_ERROR / 4.0)?;
    mirrored.joints = Some(tracks);
    (mirrored.joint_keys, mirrored.morph_keys, mirrored.axes) = Default::default();
    Ok(mirrored)
}
