//! `kineo graph`

mod diagram;
mod dot;
mod mermaid;

use std::path::PathBuf;

use crate::{
    destination::{Destination, Kind},
    input,
    output::{self, Failure, Result},
};

/// Write a controller's state machines as a Mermaid or DOT diagram
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo graph hero.toml                      Mermaid, to paste into Markdown
  kineo graph hero.toml -o hero.dot          DOT, by the extension
  kineo graph hero.toml --format dot | dot -Tsvg -o hero.svg")]
pub struct Graph {
    /// A controller document
    controller: String,
    /// The language [default: dot for an output that ends in .dot or .gv, else mermaid]
    #[arg(long)]
    format: Option<Format>,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Mermaid,
    Dot,
}

const DIAGRAM: Kind = Kind {
    name: "a diagram",
    recognizes: |_, bytes| bytes.starts_with(b"flowchart") || bytes.starts_with(b"digraph"),
};

impl Graph {
    pub fn run(self) -> Result {
        let (path, controller) = (&self.controller, input::controller(&self.controller)?);
        let diagram = diagram::Diagram::of(&controller)?;
        if diagram.nodes.is_empty() {
            let message = format!("{path}: there are no states; `kineo init` writes some for art");
            return Err(Failure::Message(message));
        }
        let is_dot =
            matches!(self.output.as_deref().map(output::extension).as_deref(), Some("dot" | "gv"));
        let text = match self.format.unwrap_or(if is_dot { Format::Dot } else { Format::Mermaid }) {
            Format::Mermaid => mermaid::write(&diagram),
            Format::Dot => dot::write(&diagram),
        };
        let Some(file) = self.output else {
            return output::print(|out| Ok(out.write_all(text.as_bytes())?));
        };
        Destination::new(file, &DIAGRAM, controller.files())?.save(text.as_bytes())
    }
}
