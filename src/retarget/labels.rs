//! What a joint's name says of it. Names are evidence: the shape of the rig has the last word.

use std::{collections::BTreeMap, ops::Range};

use crate::asset::{NodeKind, Side, Skeleton};

/// A part of the body. Some words mean different joints in different conventions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// The pelvis, or with a side the top of a leg.
    Hips,
    Spine,
    Neck,
    Head,
    /// The collar bone or the upper arm.
    Shoulder,
    Collar,
    /// Any joint of an arm.
    Arm,
    UpperArm,
    Forearm,
    Hand,
    Palm,
    /// With which it is, from the thumb, if the name says.
    Finger(Option<usize>),
    /// Any joint of a leg.
    Leg,
    Thigh,
    Shin,
    Foot,
    Toe,
}

/// The first row with a word of the name has it.
const PARTS: [(Part, &str); 22] = [
    (Part::Toe, "toe toes toebase ball footthumb footindex つま先"),
    (Part::Finger(Some(0)), "thumb 親指"),
    (
        Part::Palm,
        "palm metacarpal carpal fingerbase inhand indexbase middlebase ringbase pinkybase",
    ),
    (Part::Finger(Some(4)), "pinky pinkie little 小指"),
    (Part::Finger(Some(3)), "ring 薬指"),
    (Part::Finger(Some(1)), "index pointer 人指"),
    (Part::Spine, "spine chest torso abdomen waist lowerback upperback thorax 上半身"),
    (Part::Finger(Some(2)), "middle mid 中指"),
    (Part::Finger(None), "finger fingers digit"),
    (Part::Hand, "hand wrist 手首"),
    (Part::Foot, "foot ankle 足首"),
    (Part::Forearm, "forearm lowerarm lowarm loarm armlower elbow radius ひじ"),
    (Part::UpperArm, "upperarm uparm armupper humerus bicep"),
    (Part::Shin, "shin calf knee lowerleg lowleg loleg leglower tibia ひざ"),
    (Part::Thigh, "thigh upleg upperleg legupper femur"),
    (Part::Collar, "clavicle collar collarbone clav scapula"),
    (Part::Leg, "leg 足"),
    (Part::Shoulder, "shoulder shldr 肩"),
    (Part::Arm, "arm 腕"),
    (Part::Neck, "neck lowerneck upperneck 首"),
    (Part::Head, "head 頭"),
    (Part::Hips, "hips hip pelvis hipjoint 下半身"),
];

const TWISTS: &str = "twist roll 腕捩 手捩";
/// Joints that steer others, mark an end, hold things, or are no part of a plain human body.
const HELPERS: &str = "ik pole ctrl ctl control target mch helper share end nub leaf tip site \
    socket slot handslot weapon prop attach footsteps heel hair skirt tail wing cape cloak breast \
    bust ear metatarsals 足ｉｋ つま先ｉｋ";
const SIDES: [[&str; 2]; 5] =
    [["left", "right"], ["l", "r"], ["lf", "rt"], ["lft", "rgt"], ["左", "右"]];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Label {
    pub part: Option<Part>,
    pub side: Option<Side>,
    pub is_twist: bool,
    /// Whether it can have no role.
    pub is_helper: bool,
}

/// A label for each joint.
pub(super) fn of(skeleton: &Skeleton) -> Vec<Label> {
    let names = skeleton.joints().iter().map(|joint| joint.usual_name().to_string());
    let mut names = Vec::from_iter(names.map(|name| Reading::of(&name)));
    let mut counts = BTreeMap::<String, usize>::new();
    for word in names.iter().flat_map(|name| &name.words) {
        *counts.entry(word.clone()).or_default() += 1;
    }
    let count = |word: &str| counts.get(word).copied().unwrap_or(0);
    // Rigify keeps several copies of the body, of which one bends the skin.
    let has_copies = count("def") >= 15 && count("org") + count("mch") > 0;
    // A word that nearly every name has is the rig's own name, and says nothing.
    let most = (names.len() * 4 / 5).max(8);
    names.iter_mut().for_each(|name| name.words.retain(|it| it == "def" || count(it) <= most));
    let bones = (0..names.len()).filter(|&joint| skeleton.kind(joint) == NodeKind::Bone).count();
    let label = |(joint, name): (usize, &Reading)| {
        // Among bones, a plain node with nothing below it only holds a mesh, such as a sword.
        let is_prop = match skeleton.kind(joint) {
            NodeKind::Plain => bones >= 12 && skeleton.below(Some(joint)).is_empty(),
            kind => kind == NodeKind::Scaler,
        };
        let part = PARTS
            .iter()
            .find(|(_, words)| words.split(' ').any(|word| name.has(word)))
            .map(|&(part, _)| part);
        // Character Creator calls the neck's own bones twists.
        let is_twist = part != Some(Part::Neck)
            && TWISTS.split(' ').any(|word| name.words.iter().any(|it| it.ends_with(word)));
        let is_copy = has_copies && !name.has("def");
        let is_helper =
            is_twist || is_copy || is_prop || HELPERS.split(' ').any(|word| name.has(word));
        Label { part, side: name.side, is_twist, is_helper }
    };
    names.iter().enumerate().map(label).collect()
}

/// The name with its left and its right changed round, if it has one.
pub(crate) fn other_side(name: &str) -> Option<String> {
    let (place, side, pair) = find_side(name)?;
    let (old, new) = (&name[place.clone()], pair[1 - side as usize]);
    let capitals = match old.chars().filter(char::is_ascii_uppercase).count() {
        0 => 0,
        1 => 1,
        _ => new.len(),
    };
    let (start, end) = new.split_at(capitals);
    let (before, after) = (&name[..place.start], &name[place.end..]);
    Some(format!("{before}{}{end}{after}", start.to_ascii_uppercase()))
}

struct Reading {
    side: Option<Side>,
    /// In lower case, without the side; and each two that follow one another, joined.
    words: Vec<String>,
}

impl Reading {
    fn of(name: &str) -> Self {
        let mut name = name.rsplit([':', '|']).next().unwrap_or(name).to_owned();
        let side = find_side(&name).map(|(place, side, _)| {
            name.replace_range(place, " ");
            side
        });
        let mut words = Vec::from_iter(split(&name).into_iter().map(|it| name[it].to_lowercase()));
        words.extend(Vec::from_iter(words.windows(2).map(<[String]>::concat)));
        words.sort_unstable();
        words.dedup();
        Self { side, words }
    }

    fn has(&self, word: &str) -> bool {
        self.words.binary_search_by(|own| own.as_str().cmp(word)).is_ok()
    }
}

/// Where a name gives a side, and the words that it has for the two.
fn find_side(name: &str) -> Option<(Range<usize>, Side, [&'static str; 2])> {
    let is_part = |text: &str| PARTS.iter().any(|(_, all)| all.split(' ').any(|it| it == text));
    let words = split(name);
    let find = |pair: [&'static str; 2], side: Side| {
        let mark = pair[side as usize];
        let is_plain = mark.len() > 3 || !mark.is_ascii();
        words.iter().rev().find_map(|place| {
            let word = name[place.clone()].to_ascii_lowercase();
            let rest = word.strip_prefix(mark)?;
            (rest.is_empty() || is_plain || is_part(rest))
                .then(|| (place.start..place.start + mark.len(), side, pair))
        })
    };
    SIDES.into_iter().find_map(|pair| Side::BOTH.into_iter().find_map(|side| find(pair, side)))
}

/// The runs of letters, cut where a capital starts a word, as in `LHipJoint`.
fn split(name: &str) -> Vec<Range<usize>> {
    let letters = Vec::from_iter(name.char_indices());
    let mut words: Vec<Range<usize>> = Vec::new();
    for (index, &(at, letter)) in letters.iter().enumerate().filter(|it| it.1.1.is_alphabetic()) {
        let is_lower = |index: usize| letters.get(index).is_some_and(|it| it.1.is_lowercase());
        let starts =
            letter.is_uppercase() && (is_lower(index.wrapping_sub(1)) || is_lower(index + 1));
        let end = at + letter.len_utf8();
        match words.last_mut().filter(|word| word.end == at && !starts) {
            Some(word) => word.end = end,
            None => words.push(at..end),
        }
    }
    words
}
