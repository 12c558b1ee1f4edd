//! `graph` draws every layer, machine and transition, and a name is never anything but text.

use std::fs;

use serde_json::json;

use crate::support::{DOOR, Folder, sample};

const NESTED: &str = r#"format = 1
parameters = { up = false, fast = false, dead = false }
clips.pose.duration = 1

[states]
stand = { clip = "pose" }
gone = { clip = false, final = true }

[states.air]
entry = [{ to = "dive", when = "fast" }]
then = "stand"
states = { rise = { clip = false }, dive = { clip = "pose", lock = true, then = "exit" } }

[layers.arms]
states.rest = { clip = false }

[[transitions]]
from = ["stand", "gone"]
to = "air"
when = "up"

[[transitions]]
from = "air"
to = "stand"
after = 0.5
cancel = true

[[transitions]]
from = "*"
to = "gone"
when = "dead"
"#;

fn graph(document: &str, format: &str) -> String {
    Folder::new().with("it.toml", document).kineo(&["graph", "it.toml", "--format", format]).text()
}

#[test]
fn mermaid_has_layers_machines_entries_and_gates() {
    let expected = r#"flowchart TD
  subgraph n0["layer base"]
    n1(("start"))
    n2("stand<br>(pose)")
    n3("gone")
    subgraph n4["air"]
      n5(("start"))
      n6("rise")
      n7("dive<br>(pose)<br>locked, priority 0")
    end
    n8{{"any state"}}
  end
  subgraph n9["layer arms"]
    n10(("start"))
    n11("rest")
  end
  n1 --> n2
  n5 -->|"fast"| n7
  n5 --> n6
  n7 -.->|"then"| n2
  n2 -->|"up"| n4
  n3 -->|"up"| n4
  n4 -->|"after 0.5 s<br>cancels"| n2
  n8 -->|"dead"| n3
  n10 --> n11
"#;
    assert_eq!(graph(NESTED, "mermaid"), expected);
}

#[test]
fn dot_ends_an_edge_on_the_border_of_a_machine() {
    let text = graph(NESTED, "dot");
    for line in [
        "subgraph cluster_4 {",
        r#"n2 -> n5 [label="up", lhead=cluster_4]"#,
        r#"n5 -> n2 [label="after 0.5 s\ncancels", ltail=cluster_4]"#,
    ] {
        assert!(text.contains(line), "no `{line}` in: {text}");
    }
}

#[test]
fn any_state_says_which_it_leaves_out() {
    let text = Folder::new().kineo(&["graph", &sample("hero.toml")]).text();
    assert!(text.contains("{{\"any state<br>but death\"}}"), "{text}");
}

#[test]
fn names_stay_text() {
    let name = "\"]<b>&lt; `*_x_*` \\N\n%%{init}";
    let document = json!({ "format": 1, "states": { name: { "clip": false } } }).to_string();
    let mermaid = r##"n1("#34;#93;#60;b#62;#38;lt#59; #96;#42;#95;x#95;#42;#96; #92;N#92;n#37;#37;#123;init#125;")"##;
    let dot = r#"n1 [label="\"]<b>&amp;lt; `*_x_*` \\N\\n%%{init}"]"#;
    for (format, line) in [("mermaid", mermaid), ("dot", dot)] {
        let text = graph(&document, format);
        assert!(text.lines().any(|it| it.trim() == line), "{text}");
    }
}

#[test]
fn the_extension_chooses_the_language() {
    let folder = Folder::new().with("door.toml", DOOR);
    for (file, start) in [("door.DOT", "digraph"), ("door.mmd", "flowchart")] {
        assert_eq!(folder.kineo(&["graph", "door.toml", "-o", file]).text(), "");
        assert!(fs::read_to_string(folder.path(file)).unwrap().starts_with(start));
    }
    folder.kineo(&["graph", "door.toml", "-o", "door.toml"]).fails(1, &["is the input"]);
    folder.kineo(&["graph", &sample("hero.aseprite")]).fails(1, &["no states", "kineo init"]);
}
