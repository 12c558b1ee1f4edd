//! What the names of clips suggest.

/// What a clip is for in the usual machine.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Idle,
    Walk,
    Run,
    Jump,
    Fall,
    Land,
    Attack,
    Hurt,
    Death,
}

/// Each role's phrases, the best first. The first also names its state.
const PHRASES: [(Role, &[&str]); 9] = [
    (Role::Idle, &["idle", "stand", "standing", "breathe", "survey"]),
    (Role::Walk, &["walk", "walking"]),
    (Role::Run, &["run", "running", "jog", "sprint"]),
    (Role::Jump, &["jump", "jump up", "jump start", "jumping"]),
    (Role::Fall, &["fall", "falling", "jump down", "jump idle", "jump loop"]),
    (Role::Land, &["land", "landing", "jump land"]),
    (Role::Attack, &["attack", "slash", "punch", "kick", "shoot"]),
    (Role::Hurt, &["hurt", "hit", "damage"]),
    (Role::Death, &["death", "die", "dead", "dying"]),
];

/// Words that say nothing of what a clip shows.
const NEUTRAL: &str = "1h a anim animation cycle forward fwd loop melee normal rm";

/// Words that make a clip a special case, which the usual machine should not play.
const SPECIAL: &str =
    "back backward backwards block bwd climb crouch jacks lie pose sit sitting stop strafe swim";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

impl Role {
    pub fn all() -> impl Iterator<Item = Self> {
        PHRASES.into_iter().map(|(role, _)| role)
    }

    pub fn state(self) -> &'static str {
        PHRASES[self as usize].1[0]
    }

    /// How far a name is from plainly having this role, if it has it at all.
    pub fn distance(self, name: &str) -> Option<(usize, usize)> {
        let words = words(without_armature(name));
        let words = words.iter().map(|word| word.trim_end_matches(char::is_numeric));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let misleads = |word: &&str| {
            let is_another = |other: Self| other != self && other.state() == *word;
            // A death may have any other role in its name, as `death_fall` has.
            is_among(SPECIAL, word) || (self != Self::Death && Self::all().any(is_another))
        };
        let of_phrase = |(rank, phrase): (usize, &&str)| {
            let is_extra = |word: &&str| !is_among(phrase, word) && !is_among(NEUTRAL, word);
            let extras: Vec<_> = words.iter().copied().filter(is_extra).collect();
            let is_there = phrase.split(' ').all(|word| words.contains(&word));
            (is_there && !extras.iter().any(misleads)).then_some((extras.len(), rank))
        };
        PHRASES[self as usize].1.iter().enumerate().filter_map(of_phrase).min()
    }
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
