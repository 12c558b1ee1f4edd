//! Graphviz's DOT.

use super::diagram::{Diagram, Edge, Shape};

const PREAMBLE: &str = "\
digraph controller {
  graph [compound=true, fontname=Helvetica, style=rounded]
  node [shape=box, style=rounded, fontname=Helvetica]
  edge [fontname=Helvetica, fontsize=10]
";

pub fn write(diagram: &Diagram) -> String {
    let mut text = PREAMBLE.to_owned();
    write_nodes(diagram, None, "  ", &mut text);
    for &Edge { from, to, ref lines, is_dashed } in &diagram.edges {
        let mut attributes = format!("label={}", quoted(lines));
        // An edge cannot end on a cluster, so it goes to the start within, and is cut at the border.
        let mut end = |node: usize, other: usize, cut: &str| {
            let is_group = diagram.nodes[node].shape == Shape::Group;
            if is_group && diagram.outwards(other).all(|outer| outer != node) {
                attributes += &format!(", {cut}=cluster_{node}");
            }
            node + usize::from(is_group)
        };
        let (tail, head) = (end(from, to, "ltail"), end(to, from, "lhead"));
        let style = if is_dashed { ", style=dashed" } else { "" };
        text += &format!("  n{tail} -> n{head} [{attributes}{style}]\n");
    }
    text + "}\n"
}

fn write_nodes(diagram: &Diagram, group: Option<usize>, indent: &str, text: &mut String) {
    for (index, node) in diagram.within(group) {
        let label = quoted(&node.lines);
        *text += &match node.shape {
            Shape::State => format!("{indent}n{index} [label={label}]\n"),
            Shape::Start => format!("{indent}n{index} [shape=point, width=0.15]\n"),
            Shape::Any => {
                format!("{indent}n{index} [label={label}, shape=hexagon, style=dotted]\n")
            }
            Shape::Group => {
                format!("{indent}subgraph cluster_{index} {{\n{indent}  label={label}\n")
            }
        };
        if node.shape == Shape::Group {
            write_nodes(diagram, Some(index), &format!("{indent}  "), text);
            *text += &format!("{indent}}}\n");
        }
    }
}

/// Graphviz reads HTML's entities even in a plain label.
fn quoted(lines: &[String]) -> String {
    let escape =
        |line: &String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", Vec::from_iter(lines.iter().map(escape)).join("\\n"))
}
