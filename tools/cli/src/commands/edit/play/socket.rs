//! A tab's socket, which has a session of its own and keeps it up with the document.

use std::{path::Path, sync::Arc};

use axum::{
    extract::{
        Query, State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use kineo::Controller;

use super::{
    About, aside,
    session::{Reply, Session},
};
use crate::{
    commands::edit::{document::Document, project::Project, refusal::Result, socket::to_json},
    destination,
};

struct Tab {
    project: Arc<Project>,
    document: Arc<Document>,
    session: Session,
    /// The document's counts, as the session last saw them.
    compiled: u64,
    saves: u64,
}

pub(super) async fn connect(
    State(project): State<Arc<Project>>,
    Query(about): Query<About>,
    upgrade: WebSocketUpgrade,
) -> Result<Response> {
    let document = project.document(&about.document)?;
    let tab = Tab { project, document, session: Session::default(), compiled: 0, saves: 0 };
    Ok(upgrade.on_upgrade(|socket| async { _ = serve(socket, tab).await }))
}

async fn serve(mut socket: WebSocket, mut tab: Tab) -> Option<()> {
    let mut changes = tab.project.changes();
    loop {
        // A tab that is out of sight asks nothing, and its game must still hear of a save.
        let request = tokio::select! {
            message = socket.recv() => match message?.ok()? {
                Message::Text(request) => Some(request),
                _ => continue,
            },
            _ = changes.changed() => None,
        };
        let turn = move || {
            tab.catch_up();
            (request.map(|request| to_json(&tab.answer(&request))), tab)
        };
        let reply;
        (reply, tab) = aside(turn).await.ok()?;
        if let Some(reply) = reply {
            socket.send(reply.into()).await.ok()?;
        }
    }
}

impl Tab {
    fn catch_up(&mut self) {
        let saves = self.document.saves();
        let newer = self.document.controller().filter(|&(_, compiled)| compiled != self.compiled);
        if let Some((controller, compiled)) = newer {
            self.compiled = compiled;
            self.session.adopt(controller);
        }
        if std::mem::replace(&mut self.saves, saves) != saves {
            let files = self.project.folder.reader();
            self.session.saved(|| Controller::load_from(self.document.file(), &files));
        }
    }

    fn answer(&mut self, request: &str) -> Reply {
        let save = |script: &str| save_script(&self.project, &self.document, script);
        match serde_json::from_str(request) {
            Ok(request) => self.session.answer(request, &save),
            Err(error) => Reply::refusing(error),
        }
    }
}

/// Writes `hero.run1.jsonl` beside `hero.toml`, or the next that is free.
fn save_script(
    project: &Project,
    document: &Document,
    script: &str,
) -> std::result::Result<String, String> {
    let name = |number| Path::new(document.file()).with_extension(format!("run{number}.jsonl"));
    let free = (1..).map(name).find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    let path = project.folder.file(&free.to_string_lossy()).map_err(|refusal| refusal.message)?;
    destination::create(path.as_ref(), script.as_bytes()).map_err(|it| format!("{path}: {it}"))?;
    Ok(project.folder.relative(&path).to_owned())
}
