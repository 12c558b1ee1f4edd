//! Finding a humanoid in a tree of joints: two legs under a trunk, two arms from it, and a head.

use super::{
    fingers,
    limbs::{self, Limb, Pair},
    tree::Tree,
};
use crate::{
    asset::{Humanoid, Role, Side},
    math::Vec3,
    retarget::{
        labels::Part,
        space::{best, middle, nearest_axis, unit},
    },
};

/// The cosine of the most that legs may be out of line with the trunk. On four legs it is near 0.
const UPRIGHT: f32 = 0.65;
/// The most joints from a root to the shoulders.
const DEEPEST: usize = 128;
/// The most readings that are tried, the likeliest first.
const MOST_BODIES: usize = 4;

/// One way to read a tree as a body.
struct Body<'a> {
    legs: &'a Pair,
    arms: &'a Pair,
    /// From the joint where the legs and the trunk part, to the one that the neck starts from.
    trunk: Vec<usize>,
    /// The joints that go on upwards from there.
    crown: Vec<usize>,
    up: Vec3,
    score: f32,
}

pub(super) fn find(tree: &Tree<'_>) -> Option<Humanoid> {
    let mut pairs = limbs::pairs(tree);
    pairs.retain(|pair| tree.ancestors(pair.holder).nth(DEEPEST).is_none());
    let choices = pairs.iter().flat_map(|legs| pairs.iter().map(move |arms| (legs, arms)));
    let mut bodies = Vec::from_iter(choices.filter_map(|(legs, arms)| Body::of(tree, legs, arms)));
    bodies.sort_by(|a, b| b.score.total_cmp(&a.score));
    bodies.into_iter().take(MOST_BODIES).find_map(|body| body.roles(tree))
}

impl<'a> Body<'a> {
    fn of(tree: &Tree<'_>, legs: &'a Pair, arms: &'a Pair) -> Option<Self> {
        let (along, down) = (arms.start - legs.start, legs.end - legs.start);
        let is_upright = -unit(down).dot(unit(along)) > UPRIGHT;
        (is_upright && legs.across.dot(arms.across).abs() > 0.6).then_some(())?;
        let up = unit(arms.start - legs.end);
        let evidence = legs.evidence(tree, Limb::Leg)? + arms.evidence(tree, Limb::Arm)?;

        // No tool has x up or y down, so it takes names to say so.
        (evidence > 2.0 || up.x.abs().max(-up.y) < 0.7).then_some(())?;

        let [lower, upper] = [legs, arms].map(|pair| tree.path(pair.holder));
        let shared = lower.iter().zip(&upper).take_while(|(a, b)| a == b).count();
        let mut trunk = upper[shared.checked_sub(1)?..].to_vec();
        let is_limb =
            |joint: &usize| [legs, arms].iter().flat_map(|it| &it.chains).any(|it| it[0] == *joint);
        (!lower.iter().chain(&upper).any(is_limb)).then_some(())?;
        let crown_of = |holder: usize| {
            let is_free = |it: &&usize| !is_limb(it) && !upper.contains(it) && !lower.contains(it);
            let chains =
                tree.children[holder].iter().filter(is_free).take(32).map(|&it| tree.chain(it));
            let height = |chain: &Vec<usize>| {
                let rise = |&joint: &usize| {
                    let way = tree.places[joint] - tree.places[holder];
                    (way.dot(up) - 2.0 * way.dot(arms.across).abs()) / along.length()
                };
                let is_named = chain.iter().any(|&it| tree.part(it) == Some(Part::Head));
                chain.iter().take(3).map(rise).fold(f32::MIN, f32::max) + 9.0 * f32::from(is_named)
            };
            best(chains, height).filter(|chain| height(chain) > 0.0)
        };
        let crown = crown_of(arms.holder).or_else(|| {
            trunk.pop();
            crown_of(*trunk.last()?)
        })?;
        let length = down.length();
        let detour = (tree.places[trunk[0]] - legs.start).length() / length;
        // Legs reach furthest down, and arms are a little over half as long as shoulders are high.
        let span = arms.reach / (0.6 * (length + along.length()));
        let size = 3.0 * libm::logf(length) - 1.5 * libm::logf(span).abs();
        let score = evidence + size - detour - 2.0 * libm::logf(along.length() / length).max(-0.5);
        Some(Self { legs, arms, trunk, crown, up, score })
    }

    fn roles(mut self, tree: &Tree<'_>) -> Option<Humanoid> {
        let mut limbs = Vec::new();
        for (pair, limb) in [(self.legs, Limb::Leg), (self.arms, Limb::Arm)] {
            for chain in &pair.chains {
                let places = limbs::main_joints(tree, chain, limb, self.up, pair.start)?;
                limbs.push((places.map(|place| chain[place]), &chain[..places[0]]));
            }
        }
        let place = |limb: usize, joint: usize| tree.places[limbs[limb].0[joint]];
        let [groin, ankles, shoulders] = [(0, 0), (0, 2), (2, 0)]
            .map(|(limb, joint)| middle([place(limb, joint), place(limb + 1, joint)]));
        let is_over_legs = |place: Vec3| unit(groin - ankles).dot(unit(place - groin)) > UPRIGHT;
        let top = tree.places[self.crown[self.crown.len().min(2) - 1]];
        (is_over_legs(shoulders) && is_over_legs(top)).then_some(())?;
        let legs = [limbs[0].0, limbs[1].0];
        let left = self.left(tree, legs);
        let forward = left.cross(self.up);

        let mut roles = Humanoid::EMPTY;
        let toes = legs.map(|[.., foot]| toes(tree, foot, forward));
        // A rig that marks the ends of its toes with a joint marks its other ends too.
        let has_tips = toes.iter().all(|toes| toes.is_some_and(|it| tree.depths[it] == 2));
        for (index, &(joints, before)) in limbs.iter().enumerate() {
            let is_left = (place(index, 0) - place(index ^ 1, 0)).dot(left) > 0.0;
            let side = if is_left { Side::Left } else { Side::Right };
            let mut set = |role: Role, joint| roles.set(role.on(side), joint);
            let main = if index < 2 { Role::LEG } else { Role::ARM };
            main.into_iter().zip(joints).for_each(|(role, joint)| set(role, Some(joint)));
            if let Some(&toes) = toes.get(index) {
                set(Role::TOES, toes);
                continue;
            }
            set(Role::SHOULDER, before.first().copied());
            for (finger, own) in
                fingers::find(tree, joints[2], forward, has_tips).iter().enumerate()
            {
                let skipped = usize::from(finger == 0 && own.len() == 2);
                for (place, &joint) in own.iter().enumerate() {
                    set(Role::finger(finger, place + skipped), Some(joint));
                }
            }
        }
        self.head(tree, has_tips, shoulders, &mut roles);
        self.spine(tree, groin, &mut roles);
        let is_whole = roles.missing().next().is_none();
        is_whole.then_some(roles)
    }

    /// Toes point forwards. Failing those, names say which side is which, or else the knees do.
    fn left(&self, tree: &Tree<'_>, legs: [[usize; 3]; 2]) -> Vec3 {
        let place = |joint: usize| tree.places[joint];
        let across = unit((place(legs[0][0]) - place(legs[1][0])).across(self.up));
        let ahead = across.cross(self.up);
        let length = tree.distance(legs[0][0], legs[0][2]);
        let toes = legs.map(|[.., foot]| {
            let chain = tree.chain(foot);
            (place(chain[chain.len() - 1]) - place(foot)).dot(ahead) / length
        });
        let knees = legs.map(|[hip, knee, foot]| {
            (place(knee) - place(hip)).across(unit(place(foot) - place(hip))).dot(ahead) / length
        });
        let both = |[a, b]: [f32; 2], least: f32| {
            (a * b > 0.0 && (a + b).abs() > 2.0 * least).then_some(a)
        };
        let named = [self.legs, self.arms].into_iter().find_map(|pair| {
            let side = pair.chains[0].iter().find_map(|&joint| tree.labels[joint].side)?;
            Some(pair.across.dot(across) * if side == Side::Left { 1.0 } else { -1.0 })
        });
        // With y up a model faces z, and with z up it faces −y.
        let usual = ahead.dot(Vec3::X.cross(nearest_axis(self.up))) + 0.1 * ahead.x;
        let sign = both(toes, 0.08).or(named).or(both(toes, 0.01)).or(both(knees, 0.02));
        across * sign.unwrap_or(usual).signum()
    }

    fn head(&mut self, tree: &Tree<'_>, has_tips: bool, shoulders: Vec3, roles: &mut Humanoid) {
        let find = |part: Part| self.crown.iter().position(|&joint| tree.part(joint) == Some(part));
        let last = self.crown.len() - 1;
        let face = self.crown.iter().position(|&joint| tree.children[joint].len() >= 2);
        let head = find(Part::Head).or(face).unwrap_or_else(|| {
            let length = |index: usize| tree.distance(self.crown[index - 1], self.crown[index]);
            let is_tip = has_tips && last > 0 || last > 1 && length(last) > 1.5 * length(last - 1);
            last - usize::from(is_tip)
        });
        let neck = find(Part::Neck).filter(|&neck| neck < head).unwrap_or(0);
        self.trunk.extend(&self.crown[..neck]);
        // 3ds Max hangs the collar bones from the neck.
        let top = self.trunk[self.trunk.len() - 1];
        let is_high = self.trunk.len() > 3 && (tree.places[top] - shoulders).dot(self.up) > 0.0;
        let top_is_neck = tree.part(top).map_or(head == 0 && is_high, |part| part == Part::Neck);
        let neck = match top_is_neck && self.trunk.len() > 1 {
            true => self.trunk.pop(),
            false => self.crown[..head].get(neck).copied(),
        };
        roles.set(Role::NECK, neck);
        roles.set(Role::HEAD, Some(self.crown[head]));
    }

    fn spine(&mut self, tree: &Tree<'_>, groin: Vec3, roles: &mut Humanoid) {
        // 3ds Max also hangs the thighs from the spine, and some rigs have two pelvises.
        for parent in tree.ancestors(self.trunk[0]).take(2) {
            let [own, above] = [self.trunk[0], parent].map(|it| (tree.places[it] - groin).length());
            let is_hips = match [self.trunk[0], parent].map(|joint| tree.part(joint)) {
                [_, Some(Part::Hips)] => above < own + 0.25 * self.legs.reach,
                [Some(Part::Hips), _] => false,
                _ => above < 0.3 * own && tree.children[parent].len() == 1,
            };
            if !is_hips {
                break;
            }
            self.trunk.insert(0, parent);
        }
        roles.set(Role::HIPS, Some(self.trunk[0]));
        let spine = self.trunk[1..].iter().copied();
        let mut spine = Vec::from_iter(spine.skip_while(|&it| tree.part(it) == Some(Part::Hips)));
        if spine.len() > 3 {
            spine.drain(1..spine.len() - 2);
        }
        for (role, joint) in [Role::SPINE, Role::CHEST, Role::UPPER_CHEST].into_iter().zip(spine) {
            roles.set(role, Some(joint));
        }
    }
}

/// The joint at the ball of a foot, and not at its heel.
fn toes(tree: &Tree<'_>, foot: usize, forward: Vec3) -> Option<usize> {
    let ahead = |joint: usize| (tree.places[joint] - tree.places[foot]).dot(forward);
    let is_named = |joint: usize| tree.part(joint) == Some(Part::Toe);
    let chains = tree.children[foot].iter().take(16).map(|&child| tree.chain(child));
    let candidates = chains.filter_map(|chain| {
        let named = chain.iter().copied().find(|&joint| is_named(joint));
        // A foot in mid-stride may point down.
        let is_out = |&joint: &usize| match tree.children[foot].len() {
            1 => tree.distance(joint, foot) > 0.3 * tree.reaches[foot],
            _ => ahead(joint) > 0.1 * tree.reaches[foot],
        };
        named.or(chain.into_iter().find(is_out))
    });
    best(candidates, |&joint| ahead(joint) + 2.0 * tree.reaches[foot] * f32::from(is_named(joint)))
}
