//! `kineo check`

use std::io::Write;

use kineo::Controller;

use crate::{
    input,
    output::{self, Failure, Result, counted},
    text::visible,
};

/// Report every error and warning in a controller
///
/// It loads the controller and its art as a game does, and says which clip each facing plays.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo check hero.toml
  kineo check hero.toml --strict   in CI, to fail on a warning too")]
pub struct Check {
    /// A controller document, in TOML or JSON, or a baked file
    controller: String,
    /// Exit with status 1 if there is a warning
    #[arg(long)]
    strict: bool,
}

impl Check {
    pub fn run(self) -> Result {
        let controllers = input::controllers(&self.controller)?;
        let warnings = Vec::from_iter(controllers.iter().flat_map(Controller::warnings));
        output::warn(&warnings);
        for controller in &controllers {
            let title = match controllers.len() {
                1 => self.controller.clone(),
                _ => format!("{} ({})", self.controller, controller.name()),
            };
            output::print(|out| Self::summarize(out, &title, controller))?;
            output::print(|out| list_facings(out, controller))?;
        }
        if self.strict && !warnings.is_empty() {
            let count = counted(warnings.len(), "warning");
            return Err(Failure::Message(format!("{}: {count}, with --strict", self.controller)));
        }
        Ok(())
    }

    fn summarize(out: &mut dyn Write, title: &str, controller: &Controller) -> Result {
        let (mut states, mut transitions) = (0, 0);
        for layer in controller.layers() {
            states += controller.states(layer.name)?.len();
            transitions += controller.transitions(layer.name)?.len();
        }
        let counts = [
            counted(states, "state"),
            counted(transitions, "transition"),
            counted(controller.parameters().len(), "parameter"),
            counted(controller.clips().len(), "clip"),
            counted(controller.warnings().len(), "warning"),
        ];
        Ok(writeln!(out, "{}: {}", visible(title), counts.join(", "))?)
    }
}

fn list_facings(out: &mut dyn Write, controller: &Controller) -> Result {
    for facings in controller.facings().chunk_by(|a, b| a.name == b.name) {
        writeln!(out, "{}", visible(&facings[0].name.to_string()))?;
        for it in facings {
            let flipped = if it.flip_x { ", flipped" } else { "" };
            writeln!(out, "  {:<10}  {}{flipped}", it.facing, visible(&it.clip.to_string()))?;
        }
    }
    Ok(())
}
