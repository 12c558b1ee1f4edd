//! The keys of layers, states and transitions.

use serde::Deserialize;

use super::{Formula, Match, Time};
use crate::{
    compile::reader::{At, OneOrMany, Short, Table},
    program::Ease,
};

/// A layer. With no states, the host plays clips on it directly.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Layer {
    /// From 0 to 1, or an expression; 1 by default.
    pub weight: Option<At<Formula>>,
    /// Whether it starts switched on, as it does by default.
    pub enabled: Option<bool>,
    /// The joints that it moves, each with all below it: names, or weights by name.
    pub mask: Option<At<Mask>>,
    /// With `model`, its masked joints keep their rotations whatever the layers below do to their parents.
    pub space: Option<At<super::LayerSpace>>,
    /// Whether its clips add to the layers below, and from which pose they differ.
    pub additive: Option<At<Short<bool, Reference>>>,
    /// Whether its clips' root motion moves the character, as it does by default.
    pub root_motion: Option<bool>,
    /// Whether its sprite, while it has one, takes the place of the base layer's.
    pub covers: bool,
    /// The first state. By default, the first that is written.
    pub initial: Option<At<String>>,
    /// The default for its transitions, in place of the document's.
    pub fade: Option<At<Short<Time, Fade>>>,
    /// Its states in the extended document to leave out, with the transitions to and from them.
    #[serde(rename = "without")]
    pub _without: Vec<String>,
    /// Its states and nested machines.
    pub states: Table<State>,
    /// Its transitions.
    pub transitions: Vec<At<Transition>>,
}

pub(crate) type Mask = Short<OneOrMany<At<String>>, Table<At<f32>>>;

/// The pose from which an additive clip's difference is taken.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Reference {
    /// The clip that has the pose. By default, each clip itself.
    pub clip: Option<At<String>>,
    /// Seconds into that clip; 0 by default.
    pub time: Option<At<Time>>,
}

/// A state, or with `states` of its own a nested machine.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct State {
    /// The clip that it plays, or `false` for none. By default, the clip of its own name.
    pub clip: Option<At<ClipChoice>>,
    /// Clips to mix, in step.
    pub blend: Option<At<Blend>>,
    /// Clips of which the nearest plays.
    pub pick: Option<At<Pick>>,
    /// Clips of which those frames play that go where the character is wanted.
    #[serde(rename = "match")]
    pub matching: Option<At<Match>>,
    /// By default true, unless it has `lock`, `final`, `then` or `duration`, or its clip has a repeat count.
    #[serde(rename = "loop")]
    pub looping: Option<bool>,
    /// A number or an expression, which may be 0 or negative; 1 by default.
    pub speed: Option<At<Formula>>,
    /// How long it lasts, in seconds or with `tick_rate` in ticks: a number, or an expression that is
    /// read on entry. Its clip is fitted to that.
    pub duration: Option<At<Formula>>,
    /// Words that the host can ask for, and conditions with `tag('NAME')`.
    pub tags: OneOrMany<At<String>>,
    /// Whether only the host enters it, so that it draws no warning for being unreachable.
    pub host_only: bool,
    /// Whether, until it has finished, only a higher `priority` or a `cancel` can interrupt it.
    pub lock: Option<bool>,
    /// What it takes to interrupt a locked state; 0 by default.
    pub priority: Option<i32>,
    /// Whether no transition from `"*"` leaves it.
    #[serde(rename = "final")]
    pub is_final: Option<bool>,
    /// Whether it follows the facing while it plays. By default true, unless it has `lock`.
    pub turn: Option<bool>,
    /// Whether it plays the clip for its facing, such as `walk_up` for `walk`.
    pub directional: Option<At<bool>>,
    /// Where it goes when it has finished. For a machine, where its `exit` leads.
    pub then: Option<At<Short<String, Then>>>,
    /// A machine's states.
    pub states: Table<State>,
    /// The state that a machine enters when no `entry` holds. By default, the first written.
    pub initial: Option<At<String>>,
    /// The states that a machine may enter, tried in order.
    pub entry: Vec<At<Entry>>,
    /// A machine's transitions, in which `"*"` is any of its own states.
    pub transitions: Vec<At<Transition>>,
}

/// The name of a clip, or `false`.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected the name of a clip, or false for none")]
pub(crate) enum ClipChoice {
    Named(String),
    Any(bool),
}

/// Where a finished state goes.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Then {
    /// A state, a machine, or `exit`.
    pub to: At<String>,
    /// Seconds, or a table.
    pub fade: Option<At<Short<Time, Fade>>>,
}

/// A way into a nested machine.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    /// One of the machine's own states.
    pub to: At<String>,
    /// The condition.
    pub when: At<Formula>,
}

/// Clips that are mixed: by their places in a space, or with no `by` by their own weights.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Blend {
    /// An expression, a pair of them, or a vec2 parameter.
    pub by: Option<At<OneOrMany<At<Formula>>>>,
    /// How a 2D space is weighed; `triangulated` by default.
    pub kind: Option<At<BlendKind>>,
    /// Whether to scale the speed so that the root moves at `by` metres a second.
    pub match_speed: Option<At<bool>>,
    /// What is mixed.
    pub points: At<Vec<At<Point>>>,
}

/// How a 2D blend weighs its points.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum BlendKind {
    /// The three points around the position.
    Triangulated,
    /// All points, for two axes that mean different things.
    Cartesian,
    /// All points, for a direction and a speed.
    Directional,
}

/// Clips of which one plays: the nearest, the first on a tie; or with no `by`, a random one.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Pick {
    /// An expression, a pair of them, or a vec2 parameter. With none, chance picks on entry, by the
    /// points' weights, and never the same twice in a row.
    pub by: Option<At<OneOrMany<At<Formula>>>>,
    /// Whether it picks when the state is entered, and then keeps that choice.
    pub keep: Option<At<bool>>,
    /// What is picked from.
    pub points: At<Vec<At<Point>>>,
}

/// A `clip`, `blend` or `pick` within a blend or a pick.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Point {
    /// The clip that it plays, or `false` for none.
    pub clip: Option<At<ClipChoice>>,
    /// A blend of its own.
    pub blend: Option<At<Blend>>,
    /// A pick of its own.
    pub pick: Option<At<Pick>>,
    /// Its place: a number, or in 2D a pair.
    pub at: Option<At<OneOrMany<f32>>>,
    /// Its weight, in a blend or a pick that has no `by`.
    pub weight: Option<At<Formula>>,
    /// What multiplies the speed of its clips; 1 by default.
    pub speed: Option<At<f32>>,
    /// Whether its sprite is mirrored left to right.
    pub flip_x: bool,
    /// Whether its sprite is upside down.
    pub flip_y: bool,
    /// Whether it shares the blend's phase, as it does by default, or keeps its own clock.
    pub sync: Option<bool>,
}

/// A way from some states to another.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Transition {
    /// A state or a machine, a list of them, or `"*"` for any.
    pub from: At<OneOrMany<At<String>>>,
    /// A state, a machine, or `exit`.
    pub to: At<String>,
    /// The condition.
    pub when: Option<At<Formula>>,
    /// Higher ones are tried first; 0 by default.
    #[serde(default)]
    pub priority: i32,
    /// Whether it leaves a locked state.
    #[serde(default)]
    pub cancel: bool,
    /// Whether one from `"*"` or from a machine also applies to its own target.
    #[serde(default)]
    pub restart: bool,
    /// Seconds, or a table.
    pub fade: Option<At<Short<Time, Fade>>>,
    /// A gate: seconds in the state, whatever its speed.
    pub after: Option<At<Time>>,
    /// A gate: lengths played of the whole timeline.
    pub after_plays: Option<At<f64>>,
    /// A gate: the frame's index is this or higher.
    pub from_frame: Option<At<u32>>,
    /// A gate: this window covers the playhead.
    pub during: Option<At<String>>,
    /// Seconds into its clip at which the new state starts.
    pub start_time: Option<At<Time>>,
    /// The same, from 0 at the clip's start to 1 at its end.
    pub start_fraction: Option<At<f32>>,
}

/// How the pose passes to the next state. What is left out is as in the default fade.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Fade {
    /// Seconds.
    pub duration: Option<At<Time>>,
    /// The shape.
    pub ease: Option<Ease>,
    /// Whether the old pose's offset dies away, instead of the old state playing on.
    pub inertial: Option<bool>,
    /// Whether the new state starts in step with the old.
    pub sync: Option<bool>,
}
