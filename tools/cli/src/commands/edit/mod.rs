//! `kineo edit`: the server behind the editor's page. `editor/src/server/protocol.ts` is what they
//! say to each other.

mod change;
mod document;
mod folder;
mod guard;
mod listing;
mod play;
mod project;
mod refusal;
mod server;
mod socket;

use std::path::{Path, PathBuf};

use project::Project;

use crate::output::{Failure, Result};

/// Open a controller in the editor, in your browser
///
/// It prints the editor's address, and serves it to this computer alone until you press Ctrl+C.
/// It reads and writes within the file's folder, or within --folder, and asks before it reads more.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo edit hero.toml
  kineo edit hero.aseprite                   starts from what `kineo init` makes
  kineo edit assets                          lists the controllers and art there
  kineo edit game/hero.toml --folder .       when the art is in another folder")]
pub struct Edit {
    /// A controller, a sprite file or a model, or a folder
    file: String,
    /// The port to listen on [default: any that is free]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

/// Where the built page is, from the command's own folder: in the SDK, and in a checkout.
const PAGES: [&str; 2] = ["../share/kineo/editor", "../../editor/dist"];

const NO_PAGE: &str = "\
the editor's page is not installed beside this command
Run the `kineo` in the SDK's `bin`, or set KINEO_EDITOR to the SDK's `share/kineo/editor`.
In a checkout of Kineo, `cargo xtask edit FILE` builds the page with Node and opens it.";

impl Edit {
    pub fn run(self, folder: Option<&Path>) -> Result {
        let project = Project::new(&self.file, folder)?;
        server::serve(project, &page()?, self.port, !self.no_open)
    }
}

fn page() -> Result<PathBuf> {
    let has_page = |folder: &PathBuf| folder.join("index.html").is_file();
    if let Some(given) = std::env::var_os("KINEO_EDITOR").map(PathBuf::from) {
        let lacking = format!("{} has no index.html, so {NO_PAGE}", given.display());
        return Some(given).filter(has_page).ok_or(Failure::Message(lacking));
    }
    let command = std::env::current_exe().and_then(|path| path.canonicalize()).unwrap_or_default();
    let mut usual = PAGES.iter().map(|page| command.with_file_name(page));
    usual.find(has_page).ok_or(Failure::Message(NO_PAGE.into()))
}
