//! What the names of clips suggest.

/// What a clip is for in the usual machine.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Idle,
    Walk,
    Jog,
    Run,
    Sprint,
    Jump,
    Fall,
    Land,
    Attack,
    Hurt,
    Death,
}

/// Each role's phrases, the best first, and then those that only hint at it. The first names its state.
const PHRASES: [(Role, &[&str], &[&str]); 11] = [
    (Role::Idle, &["idle", "stand", "standing"], &["breathe", "breathing", "survey", "wait"]),
    (Role::Walk, &["walk", "walking"], &["move", "moving", "movement", "wander"]),
    (Role::Jog, &["jog", "jogging", "trot"], &[]),
    (Role::Run, &["run", "running", "gallop"], &[]),
    (Role::Sprint, &["sprint", "sprinting"], &[]),
    (Role::Jump, &["jump", "jump up", "jump start", "jumping"], &["leap", "hop"]),
    (
        Role::Fall,
        &["fall", "falling", "jump down", "jump idle", "jump loop", "jump fall", "falling idle"],
        &["airborne"],
    ),
    (Role::Land, &["land", "landing", "jump land", "jump end"], &[]),
    (
        Role::Attack,
        &["attack", "atk", "attacking"],
        &["slash", "punch", "kick", "strike", "stab", "jab", "bite", "shoot"],
    ),
    (Role::Hurt, &["hurt", "hit", "take hit", "get hit", "damage", "damaged"], &["flinch"]),
    (Role::Death, &["death", "die", "dead", "dying"], &["defeat", "ko"]),
];

/// As many odd words as a hint counts for.
const HINT: usize = 2;

/// Words that say nothing of what a clip shows.
const NEUTRAL: &str = "a anim animation cycle forward fwd loop normal rm";

/// Words of an ordinary attack, as in `1H_Melee_Attack`. An idle that has them is no ordinary one.
const ARMED: &str = "h melee";

/// Words that make a clip a special case, which the usual machine should not play.
const SPECIAL: &str = "back backward backwards block blocking bwd charge climb climbing crawl \
    crouch crouching jacks ladder laying levitate lie lying pose prone sit sitting stop strafe swim \
    swimming to turn wall";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

impl Role {
    pub fn all() -> impl Iterator<Item = Self> {
        PHRASES.into_iter().map(|(role, ..)| role)
    }

    /// Whether it is a way of being on the ground.
    pub fn is_gait(self) -> bool {
        self <= Self::Sprint
    }

    pub fn state(self) -> &'static str {
        PHRASES[self as usize].1[0]
    }

    /// How far a name is from plainly having this role, if it has it at all.
    pub fn distance(self, name: &str) -> Option<(usize, usize)> {
        let words = plain_words(without_armature(name));
        let has = |phrase: &str| phrase.split(' ').all(|word| words.iter().any(|it| it == word));
        let misleads = |word: &&String| {
            let is_another = |other: Self| other != self && other.state() == *word;
            // A death may have any other role in its name, as `death_fall` has.
            is_among(SPECIAL, word) || (self != Self::Death && Self::all().any(is_another))
        };
        let (_, plain, hints) = PHRASES[self as usize];
        let of_phrase = |(rank, phrase): (usize, &&str)| {
            let expected = [*phrase, NEUTRAL, if self == Self::Attack { ARMED } else { "" }];
            let is_extra = |word: &&String| !expected.iter().any(|list| is_among(list, word));
            let extras: Vec<_> = words.iter().filter(is_extra).collect();
            let cost = extras.len() + if rank < plain.len() { 0 } else { HINT };
            // `jump_loop` is the fall, though it has a jump's word.
            let is_outdone = PHRASES
                .iter()
                .filter(|other| other.0 != self)
                .any(|other| other.1.iter().any(|longer| is_among(longer, phrase) && has(longer)));
            (has(phrase) && !is_outdone && !extras.iter().any(misleads)).then_some((cost, rank))
        };
        plain.iter().chain(hints).enumerate().filter_map(of_phrase).min()
    }
}

/// Whether a model's clip is one to build on, as `T-Pose` is, or a copy with root motion, as
/// `Walk_RM` is.
pub fn is_material(name: &str) -> bool {
    plain_words(without_armature(name)).iter().any(|word| is_among("pose tpose bindpose rm", word))
}

/// The words of a name, without the numbers at their ends.
pub fn plain_words(name: &str) -> Vec<String> {
    let plain = |word: String| word.trim_matches(char::is_numeric).to_owned();
    words(name).into_iter().map(plain).filter(|word| !word.is_empty()).collect()
}

/// A take's name without the `Armature|` that Blender puts before it.
pub fn without_armature(name: &str) -> &str {
    name.rsplit('|').next().unwrap_or(name)
}

/// The words of a name in lower case. They are parted by punctuation, or start with a capital.
pub fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut last = ' ';
    for letter in name.chars() {
        let is_capital = letter.is_uppercase() && (last.is_lowercase() || last.is_numeric());
        if is_capital || !letter.is_alphanumeric() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphanumeric()) {
            word.extend(letter.to_lowercase());
        }
        last = letter;
    }
    words.retain(|word| !word.is_empty());
    words
}

/// If a name has a facing in it: the name without that, and the fewest ways that a character can
/// have and face so.
pub fn without_facing(name: &str) -> Option<(String, u8)> {
    const LEVEL: &str = "left right east west side l r e w";
    const UPRIGHT: &str = "up down north south front back u d n s";

    let ways = |word: &String| {
        let is_diagonal = |first: &str| {
            let rest = word.strip_prefix(first).unwrap_or_default();
            is_among(LEVEL, rest) && (first.len() == 1) == (rest.len() == 1)
        };
        let tests =
            [is_among(LEVEL, word), is_among(UPRIGHT, word), UPRIGHT.split(' ').any(is_diagonal)];
        tests.into_iter().zip([2, 4, 8]).find_map(|(holds, ways)| holds.then_some(ways))
    };
    // The loader parts words at no other punctuation.
    if !name.chars().all(|letter| letter.is_alphanumeric() || " _-./:".contains(letter)) {
        return None;
    }
    let mut words = words(name);
    let place = words.iter().rposition(|word| ways(word).is_some())?;
    let mut found = ways(&words.remove(place))?;
    if matches!((words[..place].last().and_then(ways), found), (Some(2), 4) | (Some(4), 2)) {
        words.remove(place - 1);
        found = 8;
    }
    Some((words.join("_"), found))
}
