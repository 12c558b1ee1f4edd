//! Mermaid. A flowchart, since its state diagrams cannot join the states of two machines.

use super::diagram::{Diagram, Edge, Shape};

pub fn write(diagram: &Diagram) -> String {
    let mut text = "flowchart TD\n".to_owned();
    write_nodes(diagram, None, "  ", &mut text);
    for Edge { from, to, lines, is_dashed } in &diagram.edges {
        let arrow = if *is_dashed { "-.->" } else { "-->" };
        let label = if lines.is_empty() { String::new() } else { format!("|{}|", quoted(lines)) };
        text += &format!("  n{from} {arrow}{label} n{to}\n");
    }
    text
}

fn write_nodes(diagram: &Diagram, group: Option<usize>, indent: &str, text: &mut String) {
    for (index, node) in diagram.within(group) {
        let label = quoted(&node.lines);
        *text += &match node.shape {
            Shape::State => format!("{indent}n{index}({label})\n"),
            Shape::Start => format!("{indent}n{index}((\"start\"))\n"),
            Shape::Any => format!("{indent}n{index}{{{{{label}}}}}\n"),
            Shape::Group => format!("{indent}subgraph n{index}[{label}]\n"),
        };
        if node.shape == Shape::Group {
            write_nodes(diagram, Some(index), &format!("{indent}  "), text);
            *text += &format!("{indent}end\n");
        }
    }
}

fn quoted(lines: &[String]) -> String {
    format!("\"{}\"", Vec::from_iter(lines.iter().map(|line| escaped(line))).join("<br>"))
}

/// Mermaid reads HTML, Markdown, icons, formulas and its own directives in a label, so all that is
/// not known to be harmless becomes a character code.
fn escaped(line: &str) -> String {
    let letters: Vec<char> = line.chars().collect();
    let escape = |(index, &letter): (usize, &char)| {
        let neighbours = [index.wrapping_sub(1), index + 1].map(|index| letters.get(index));
        let is_between =
            |test: fn(char) -> bool| neighbours.iter().all(|it| it.is_some_and(|&it| test(it)));
        let is_harmless = match letter {
            '_' => is_between(char::is_alphanumeric),
            '.' => is_between(char::is_numeric),
            ')' => letters[..index].contains(&'('),
            // This would start a statement, even within quotes.
            ' ' => {
                index > 0
                    && !letters[..index].ends_with(&['d', 'i', 'r', 'e', 'c', 't', 'i', 'o', 'n'])
            }
            '-' | '+' | '=' => index > 0,
            _ => letter.is_alphanumeric() || "(,!/'".contains(letter),
        };
        if is_harmless { letter.to_string() } else { format!("#{};", u32::from(letter)) }
    };
    letters.iter().enumerate().map(escape).collect()
}
