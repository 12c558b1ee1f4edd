//! Each example in docs/controller.md loads with no warning, and does what the table under it says.

use kineo::{AnimatorId, Controller, Name, Value, World, import::MemoryFiles};

use super::art;

const PAGE: &str = include_str!("../../../docs/controller.md");

/// Each example's file name and text, and the rest of the page.
pub fn examples() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    PAGE.split("```toml\n").skip(1).map(|block| {
        let (text, rest) = block.split_once("```\n").unwrap();
        (text.lines().next().unwrap().strip_prefix("# ").unwrap(), text, rest.trim_start())
    })
}

pub fn example_files() -> MemoryFiles {
    examples().fold(art(), |files, (name, text, _)| files.with(name, text))
}

#[test]
fn every_example_does_what_its_table_says() {
    let (files, mut differences) = (example_files(), Vec::new());
    for (name, _, rest) in examples() {
        let loaded = Controller::load_from(name, &files);
        if let Some(shown) = rest.strip_prefix("```text\n") {
            assert_eq!(loaded.unwrap_err().message(), shown.split_once("\n```").unwrap().0);
            continue;
        }
        let controller = loaded.unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(controller.warnings(), [""; 0]);
        differences
            .extend(run_table(&controller, rest).iter().map(|line| format!("{name}: {line}")));
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
fn every_example_does_the_same_as_json() {
    let mut files = art();
    for (name, text, _) in examples() {
        // Going through maps would sort the keys, and their order matters.
        let tree = toml::de::DeTable::parse(text).unwrap().into_inner();
        let json = to_json(&toml::de::DeValue::Table(tree)).replace(".toml", ".json");
        files.insert(&name.replace(".toml", ".json"), json);
    }
    for (name, _, rest) in examples().filter(|(.., rest)| rest.starts_with('|')) {
        let controller = Controller::load_from(&name.replace(".toml", ".json"), &files).unwrap();
        assert_eq!(run_table(&controller, rest), [""; 0], "{name}");
    }
}

fn to_json(value: &toml::de::DeValue) -> String {
    use toml::de::DeValue::{Array, Boolean, Datetime, Float, Integer, String, Table};
    match value {
        String(text) => serde_json::to_string(text).unwrap(),
        Integer(number) => number.to_string(),
        Float(number) => number.to_string(),
        Boolean(value) => value.to_string(),
        Datetime(_) => unreachable!("no key takes a date"),
        Array(items) => {
            format!(
                "[{}]",
                Vec::from_iter(items.iter().map(|item| to_json(item.get_ref()))).join(",")
            )
        }
        Table(table) => {
            let mut entries = Vec::from_iter(table);
            entries.sort_by_key(|(key, _)| key.span().start);
            let entries = entries
                .iter()
                .map(|(key, value)| format!("\"{key}\": {}", to_json(value.get_ref())));
            format!("{{{}}}", Vec::from_iter(entries).join(",\n"))
        }
    }
}

/// Runs each row of the table that `text` starts with, and gives the results that differ.
pub fn run_table(controller: &Controller, text: &str) -> Vec<String> {
    assert!(text.starts_with("| The host sets | Seconds | Result |"), "an example has no table");
    let (mut world, mut differences) = (World::new(), Vec::new());
    let id = world.create_animator(controller).unwrap();
    for row in text.lines().take_while(|line| line.starts_with('|')).skip(2) {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        cells[1].split('`').skip(1).step_by(2).for_each(|input| set(&mut world, id, input));
        world.update(cells[2].parse().unwrap()).unwrap();
        for claim in cells[3].split("; ") {
            let (subject, stated) = claim.split_once(": ").unwrap();
            let found = observe(&world, id, subject);
            if found != stated {
                differences.push(format!("{subject} is `{found}` in {row}"));
            }
        }
    }
    differences
}

fn set(world: &mut World, id: AnimatorId, input: &str) {
    let mut animator = world.animator_mut(id).unwrap();
    let Some((name, value)) = input.split_once(" = ") else {
        return animator.set_trigger(input).unwrap();
    };
    let value = match serde_json::from_str(value).unwrap() {
        serde_json::Value::Bool(value) => Value::Bool(value),
        serde_json::Value::String(text) => Value::String(Name::new(&text)),
        pair @ serde_json::Value::Array(_) => Value::Vec2(serde_json::from_value(pair).unwrap()),
        number => Value::Number(serde_json::from_value(number).unwrap()),
    };
    animator.set_parameter(name, value).unwrap();
}

fn observe(world: &World, id: AnimatorId, subject: &str) -> String {
    let animator = world.animator(id).unwrap();
    let (layer, what) = match subject.split_once(' ') {
        Some(("parameter", name)) => return shown(animator.parameter(name).unwrap()),
        Some(("property", path)) => return shown(animator.property(path).unwrap()),
        Some((layer, what)) => (Name::new(layer), what),
        None => (Name::NONE, subject),
    };
    let status = animator.status(layer).unwrap();
    match what {
        "state" => status.state.to_string(),
        "clip" => status.clip.to_string(),
        "frame" => status.frame.unwrap().to_string(),
        "moves" => rounded(animator.root_motion().translation.length()),
        "events" => {
            let events =
                world.events().iter().map(|event| format!("{:?} {}", event.kind, event.name));
            Vec::from_iter(events).join(", ").to_lowercase()
        }
        "weights" => {
            let weights =
                animator.clip_weights(layer).unwrap().filter(|share| share.weight > 0.005);
            let mut weights =
                Vec::from_iter(weights.map(|it| format!("{} {}", it.clip, rounded(it.weight))));
            weights.sort();
            weights.join(", ")
        }
        _ => panic!("a table speaks of `{subject}`, which the test cannot observe"),
    }
}

fn shown(value: Value) -> String {
    match value.kind().width() {
        0 => value.to_string(),
        width => value.numbers().map(rounded)[..width].join(" "),
    }
}

fn rounded(number: f32) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}

#[test]
fn the_manual_has_every_key_of_the_schema() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|found| found == "md"));
    let manual: String = pages.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let code = manual.split('`').skip(1).step_by(2);
    let words = Vec::from_iter(
        code.flat_map(|code| code.split(|c: char| c != '_' && !c.is_alphanumeric())),
    );

    let schema: serde_json::Value =
        serde_json::from_str(include_str!("../../../docs/controller.schema.json")).unwrap();
    let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    let keys = Vec::from_iter(
        tables.filter_map(|table| table["properties"].as_object()).flat_map(|keys| keys.keys()),
    );
    assert!(keys.len() > 100);
    let missing = keys.into_iter().filter(|key| !words.contains(&key.trim_start_matches('$')));
    assert_eq!(Vec::from_iter(missing), [""; 0]);
}
