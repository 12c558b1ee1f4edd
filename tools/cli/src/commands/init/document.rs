//! The text of a starting controller.

use kineo::{Controller, import::ModelFile};

use super::{
    cast::{Cast, Part},
    names::Role,
    rig,
};

const HEADER: &str = "\
# A controller to start from. Times are in seconds.
# `kineo check` finds mistakes in it, `kineo graph` draws it and `kineo preview` plays it.
format = 1
";

const CLIP_EXAMPLE: &str = r#"# A clip can tell the game when something happens, and for how long something lasts:
# [clips.NAME]
# events = [{ name = "sound", value = "swish", fraction = 0.25 }]
# windows = [{ name = "hitbox", fractions = [0.25, 0.75] }]
"#;

/// The sections of the document.
#[derive(Default)]
struct Draft {
    settings: String,
    parameters: String,
    facing: String,
    states: String,
    transitions: String,
    /// The states on the ground. The first is the one to come back to.
    ground: Vec<String>,
}

/// `art` is the file at `source` loaded alone, and `model` is that file with its takes, if it is one.
pub fn write(source: &str, art: &Controller, model: Option<&ModelFile>) -> String {
    let (cast, mut draft) = (Cast::of(&art.clips()), Draft::default());
    match model {
        Some(model) => draft.add_blended_gaits(&cast, art, model),
        None => draft.add_sprite_gaits(&cast),
    }
    // Transitions are tried in order, so the gaits' give way to all the others.
    let between_gaits = std::mem::take(&mut draft.transitions);
    draft.add_harm(&cast);
    draft.add_attack(&cast);
    draft.add_air(&cast, model.is_none() && cast.ways.is_none_or(|ways| ways == 2));
    draft.transitions += &between_gaits;
    draft.add_actions(&cast);

    let Draft { settings, parameters, facing, states, transitions, ground } = draft;
    let titled = |title: &str, body: String| (!body.is_empty()).then(|| format!("{title}{body}"));
    let spare = cast.spare.iter().map(|clip| format!("#   {}\n", quoted(clip)));
    let (source, initial) = (quoted(source), quoted(&ground[0]));
    let sections = [
        titled(HEADER, format!("source = {source}\ninitial = {initial}\n{settings}")),
        titled(
            "# What the game sets. A trigger waits `buffer` seconds to be used.\n[parameters]\n",
            parameters,
        ),
        titled("# The sprite turns to where it goes.\n[facing]\n", facing),
        Some(CLIP_EXAMPLE.into()),
        titled(
            "# A state plays the clip of its own name, unless it names another.\n[states]\n",
            states,
        ),
        titled("# The first of these whose condition holds is taken.", transitions),
        titled("# These clips have no state yet:\n", spare.collect()),
    ];
    Vec::from_iter(sections.into_iter().flatten()).join("\n")
}

impl Draft {
    fn add_sprite_gaits(&mut self, cast: &Cast) {
        let (gaits, ways) = (cast.gaits(), cast.ways.unwrap_or(2));
        gaits.iter().for_each(|(_, part)| self.state(part, "", true));
        self.ground = gaits.iter().map(|(_, part)| part.state.clone()).collect();
        if gaits.iter().all(|(role, _)| *role == Role::Idle) && cast.ways.is_none() {
            return;
        }
        let (by, speed) = if ways == 2 {
            self.parameter("vx = 0.0 # to the right; 1 is full speed");
            ("vx", "abs(vx)")
        } else {
            self.parameter("velocity = [0.0, 0.0] # with y down; a length of 1 is full speed");
            ("velocity", "length(velocity)")
        };
        self.facing = format!("by = \"{by}\"\n");
        self.facing += &match cast.ways {
            Some(ways) => {
                format!("ways = {ways}\ndirectional = true # `walk` finds `walk_left` and so on\n")
            }
            None => "art = \"right\" # the way that it is drawn\n".into(),
        };
        for pair in gaits.windows(2) {
            let ((slower, from), (_, to)) = (pair[0], pair[1]);
            let border = if slower == Role::Idle { 0.1 } else { 0.6 };
            self.transition(&[&from.state], &to.state, &format!("{speed} > {border}"));
            self.transition(&[&to.state], &from.state, &format!("{speed} <= {border}"));
        }
    }

    fn add_blended_gaits(&mut self, cast: &Cast, art: &Controller, model: &ModelFile) {
        self.settings += "fade = 0.2 # from one state's pose to the next\n";
        let (gaits, clips) = (cast.gaits(), art.clips());
        let stride = |part: &Part| {
            let clip = clips.iter().find(|clip| clip.name == part.clip.as_str().into())?;
            rig::stride(model, &part.clip, clip.duration)
        };
        let moving = || gaits.iter().filter(|(role, _)| *role != Role::Idle);
        let strides: Vec<_> = moving().filter_map(|(_, part)| stride(part)).collect();
        if let Some(joint) = strides.first().map(|stride| quoted(&stride.joint)) {
            self.settings +=
                "# The game gets this joint's travel as deltas, to move the character by.\n";
            self.settings +=
                &format!("root_motion = {{ joint = {joint}, axes = [\"x\", \"z\"] }}\n");
        }
        if let [(_, only)] = gaits[..] {
            self.state(only, "", true);
            return self.ground.push(only.state.clone());
        }
        if let Some([left, right]) = rig::feet(model).filter(|_| moving().count() > 1) {
            let feet = format!("feet = [{}, {}]", quoted(&left), quoted(&right));
            self.settings += &format!("{feet} # keeps the walk and the run in step\n");
        }
        let mut speeds: Vec<_> =
            strides.iter().map(|it| (it.speed * 100.0).round() / 100.0).collect();
        let is_measured = speeds.len() == moving().count()
            && speeds[0] > 0.0
            && speeds.is_sorted_by(|a, b| a < b);
        if !is_measured {
            speeds =
                moving().map(|(role, _)| if *role == Role::Walk { 1.5 } else { 4.0 }).collect();
        }
        self.parameter("speed = { default = 0.0, damp = 0.1 } # metres a second");
        self.states += if is_measured {
            "# Each `at` is the speed of that clip's own root, so the feet do not slide.\n"
        } else {
            "# Set each `at` to the speed at which that clip's feet do not slide.\n"
        };
        // With no idle, a matched speed of 0 would freeze the walk.
        let idle = cast.roles.get(&Role::Idle);
        let matching = if is_measured && idle.is_some() { "match_speed = true, " } else { "" };
        self.states += &format!("move.blend = {{ by = \"speed\", {matching}points = [\n");
        if let Some(idle) = idle {
            self.states +=
                &format!("  {{ clip = {}, at = 0.0, sync = false }},\n", quoted(&idle.clip));
        }
        for ((_, part), speed) in moving().zip(speeds) {
            self.states += &format!("  {{ clip = {}, at = {speed:?} }},\n", quoted(&part.clip));
        }
        self.states += "] }\n";
        self.ground.push("move".into());
    }

    fn add_harm(&mut self, cast: &Cast) {
        let rest = self.ground[0].clone();
        if let Some(death) = cast.roles.get(&Role::Death) {
            self.parameter("dead = false");
            self.state(death, "final = true, priority = 2", false);
            self.transition(&["*"], "death", "dead");
            self.transition(&["death"], &rest, "!dead");
        }
        if let Some(hurt) = cast.roles.get(&Role::Hurt) {
            self.parameter("hurt = { trigger = true }");
            self.state(
                hurt,
                &format!("lock = true, priority = 1, then = {}", quoted(&rest)),
                false,
            );
            self.transition(&["*"], "hurt", "hurt");
        }
    }

    fn add_attack(&mut self, cast: &Cast) {
        let Some(attack) = cast.roles.get(&Role::Attack) else { return };
        self.parameter("attack = { trigger = true, buffer = 0.15 }");
        self.state(attack, &format!("lock = true, then = {}", quoted(&self.ground[0])), false);
        self.transition(&self.ground.clone(), "attack", "attack");
    }

    fn add_air(&mut self, cast: &Cast, is_platformer: bool) {
        let [jump, fall, land] =
            [Role::Jump, Role::Fall, Role::Land].map(|role| cast.roles.get(&role));
        if jump.or(fall).is_none() {
            return;
        }
        let mut ground = self.ground.clone();
        let touchdown = land.map_or(ground[0].clone(), |land| land.state.clone());
        ground.extend(land.map(|land| land.state.clone()));
        self.parameter("grounded = true");
        if let Some(jump) = jump {
            self.parameter("jump = { trigger = true, buffer = 0.1 }");
            self.transition(&ground, "jump", "jump");
            if fall.is_none() {
                self.state(jump, "loop = false", false);
                self.transition(&["jump"], &touchdown, "finished && grounded");
            } else if is_platformer {
                self.parameter("vy = 0.0 # downwards");
                self.state(jump, "loop = false", false);
                self.transition(&["jump"], &touchdown, "grounded && vy >= 0");
                self.transitions += "after = 0.1 # time to leave the ground\n";
                self.transition(&["jump"], "fall", "vy > 0");
            } else {
                self.state(jump, "then = \"fall\"", false);
            }
        }
        if let Some(fall) = fall {
            self.state(fall, "", false);
            self.transition(&ground, "fall", "!grounded");
            self.transition(&["fall"], &touchdown, "grounded");
        }
        if let Some(land) = land {
            self.state(land, &format!("then = {}", quoted(&ground[0])), false);
        }
    }

    fn add_actions(&mut self, cast: &Cast) {
        let Some(Part { state: example, .. }) = cast.actions.first() else { return };
        self.parameter(&format!("action = \"none\" # or a state to hold, such as \"{example}\""));
        for part in &cast.actions {
            self.state(part, "", false);
            self.transition(&["*"], &part.state, &format!("action == '{}'", part.state));
        }
        let states: Vec<_> = cast.actions.iter().map(|part| &part.state).collect();
        self.transition(&states, &self.ground[0].clone(), "action == 'none'");
    }

    fn parameter(&mut self, line: &str) {
        self.parameters += &format!("{line}\n");
    }

    fn state(&mut self, part: &Part, keys: &str, loops: bool) {
        let keys = [
            (part.clip != part.state).then(|| format!("clip = {}", quoted(&part.clip))),
            (loops && part.is_counted).then(|| "loop = true".into()),
            (!keys.is_empty()).then(|| keys.into()),
        ];
        let keys = Vec::from_iter(keys.into_iter().flatten()).join(", ");
        let name = if part.state.is_ascii() { part.state.clone() } else { quoted(&part.state) };
        let table = if keys.is_empty() { "{}".into() } else { format!("{{ {keys} }}") };
        self.states += &format!("{name} = {table}\n");
    }

    fn transition(&mut self, from: &[impl AsRef<str>], to: &str, when: &str) {
        let names = Vec::from_iter(from.iter().map(|name| quoted(name.as_ref()))).join(", ");
        let from = if from.len() == 1 { names } else { format!("[{names}]") };
        let (to, when) = (quoted(to), quoted(when));
        self.transitions +=
            &format!("\n[[transitions]]\nfrom = {from}\nto = {to}\nwhen = {when}\n");
    }
}

/// A TOML string on one line. JSON's escapes are TOML's too, but it leaves DEL as it is.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}
