//! Which joint of one humanoid moves which of another.

use super::Figure;
use crate::{
    asset::{Role, Side},
    retarget::transfer::{Link, Shift},
};

pub(super) fn between(from: &Figure<'_>, to: &Figure<'_>) -> Vec<Link> {
    let pair = |role: Role| from.roles.joint(role).zip(to.roles.joint(role));
    let [hips, chest, head] = [Role::SPINE, Role::NECK, Role::EYE]
        .map(|below| [from, to].map(|it| it.roles.above(below).unwrap_or_default()));
    let mut links = vec![Link::new(pelvis(from), hips[1])];
    for (start, end) in [(hips, chest), (chest, head)] {
        let paths = [from.stand.path(start[0], end[0]), to.stand.path(start[1], end[1])];
        let along = Link::along([&from.stand, &to.stand], [&paths[0], &paths[1]]);
        links.extend(along.into_iter().skip(1));
    }
    for role in Role::all().filter(|&role| role > Role::HEAD) {
        let Some((source, joint)) = pair(role) else { continue };
        let (left, side) = (role.on(Side::Left), role.side().unwrap_or(Side::Left));
        let end = [Role::ARM, Role::LEG]
            .into_iter()
            .find_map(|limb| pair(limb.windows(2).find(|bone| bone[0] == left)?[1].on(side)));
        // Fingers and eyes that a clip leaves alone stay as the target has them.
        let only_with = match left {
            _ if left > Role::TOES => {
                Some(from.stand.skeleton.below(Some(from.joint(Role::HAND, side))))
            }
            _ if left < Role::SHOULDER => Some(source..source + 1),
            _ => None,
        };
        links.push(Link { aim: end.map(Into::into), only_with, ..Link::new(source, joint) });
    }
    links
}

/// The joint that turns the legs, which in some rigs is one below the hips and beside the spine.
fn pelvis(figure: &Figure<'_>) -> usize {
    let [left, right] =
        Side::BOTH.map(|it| figure.stand.anchors[figure.joint(Role::UPPER_LEG, it)]);
    left.filter(|_| left == right).unwrap_or(figure.hips())
}

/// For joints with no role that both rigs have by name, such as a tail or a weapon's slot.
pub(super) fn namesakes(
    [from, to]: [&Figure<'_>; 2],
    matches: &[Option<usize>],
    taken: impl Iterator<Item = usize>,
) -> Vec<Link> {
    let mut is_free = vec![true; to.stand.order.len()];
    taken.for_each(|joint| is_free[joint] = false);
    // Whatever carries a role is part of a limb or of the trunk.
    let in_body = [from, to].map(|it| it.stand.needed_for(it.roles.roles().map(|it| it.1)));
    let link = |&source: &usize| {
        let joint =
            matches[source].filter(|&it| is_free[it] && !in_body[1][it] && !in_body[0][source])?;
        let only_with = Some(source..source + 1);
        let link = Link { shift: Shift::FromParent, only_with, ..Link::new(source, joint) };
        to.stand.carries(to.hips(), joint).then_some(link)
    };
    from.stand.carried(from.hips()).iter().filter_map(link).collect()
}
