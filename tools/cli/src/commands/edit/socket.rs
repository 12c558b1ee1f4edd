//! One tab's connection: its calls, and the changes that are pushed to it.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use axum::{
    extract::{
        State,
        ws::{Message, WebSocket, WebSocketUpgrade},
    },
    response::Response,
};
use kineo::Key;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    document::{Action, Caller, Document, Edit, Keep},
    listing,
    project::Project,
    refusal::{Refusal, Result},
};

#[derive(Deserialize)]
#[serde(tag = "method", content = "params", rename_all = "camelCase")]
enum Call {
    Project,
    List,
    Open { path: String },
    Edit(Change<Edit>),
    Undo(Change<()>),
    Redo(Change<()>),
    Save(Change<()>),
    SaveAs { document: String, revision: u64, name: String },
    Resolve { document: String, revision: u64, keep: Keep },
    Allow { document: String, files: Vec<String> },
    Locate { document: String, path: Vec<Key> },
    PathAt { document: String, offset: usize },
    Clip { document: String, name: String },
    Images { document: String },
}

#[derive(Deserialize)]
struct Change<T> {
    document: String,
    revision: u64,
    #[serde(flatten)]
    rest: T,
}

struct Tab {
    number: u64,
    project: Arc<Project>,
    /// The documents that it has opened, and the serial of the last view of each that it was sent.
    shown: BTreeMap<String, u64>,
}

pub async fn connect(State(project): State<Arc<Project>>, upgrade: WebSocketUpgrade) -> Response {
    static TABS: AtomicU64 = AtomicU64::new(0);
    let number = TABS.fetch_add(1, Ordering::Relaxed);
    let tab = Tab { number, project, shown: BTreeMap::new() };
    upgrade.on_upgrade(|socket| async { _ = converse(tab, socket).await })
}

async fn converse(mut tab: Tab, mut socket: WebSocket) -> Option<()> {
    let mut changes = tab.project.changes();
    loop {
        let request = tokio::select! {
            message = socket.recv() => match message?.ok()? {
                Message::Text(request) => Some(request),
                _ => continue,
            },
            _ = changes.changed() => None,
        };
        // A compile must not hold up the preview's requests.
        let work = tokio::task::spawn_blocking(move || {
            let reply = request.map(|request| tab.answer(&request));
            let messages: Vec<_> = reply.into_iter().chain(tab.news()).collect();
            (tab, messages)
        });
        let messages;
        (tab, messages) = work.await.ok()?;
        for message in messages {
            socket.send(message.into()).await.ok()?;
        }
    }
}

impl Tab {
    fn answer(&mut self, request: &str) -> String {
        #[derive(Deserialize)]
        struct Numbered {
            id: u64,
        }

        let id = to_json(&serde_json::from_str::<Numbered>(request).ok().map(|it| it.id));
        match serde_json::from_str(request).map_err(Refusal::new).and_then(|call| self.run(call)) {
            Ok(result) => format!(r#"{{"id":{id},"result":{result}}}"#),
            Err(refusal) => format!(r#"{{"id":{id},"error":{}}}"#, to_json(&refusal)),
        }
    }

    fn run(&mut self, call: Call) -> Result<String> {
        let project = self.project.clone();
        match call {
            Call::Project => {
                let schema = kineo::controller::json_schema();
                let (folder, start) = (json!(project.folder.path()), json!(project.start));
                Ok(format!(r#"{{"folder":{folder},"start":{start},"schema":{schema}}}"#))
            }
            Call::List => Ok(to_json(&listing::list(&project.folder))),
            Call::Open { path } => Ok(self.show(&*project.open(&path)?)),
            Call::Edit(it) => self.act(&it.document, it.revision, Action::Edit(it.rest)),
            Call::Undo(it) => self.act(&it.document, it.revision, Action::Undo),
            Call::Redo(it) => self.act(&it.document, it.revision, Action::Redo),
            Call::Save(it) => self.act(&it.document, it.revision, Action::Save),
            Call::Resolve { document, revision, keep } => {
                self.act(&document, revision, Action::Resolve(keep))
            }
            Call::SaveAs { document, revision, name } => {
                let caller = Caller { tab: self.number, revision };
                let copy = project.document(&document)?.save_as(caller, &name)?;
                Ok(self.show(&*project.open(&copy)?))
            }
            Call::Allow { document, files } => {
                let document = project.document(&document)?;
                document.allow(&files)?;
                Ok(self.show(&document))
            }
            Call::Locate { document, path } => {
                Ok(to_json(&project.document(&document)?.locate(&path)))
            }
            Call::PathAt { document, offset } => {
                Ok(to_json(&project.document(&document)?.path_at(offset)))
            }
            Call::Clip { document, name } => Ok(to_json(&project.document(&document)?.clip(&name))),
            Call::Images { document } => Ok(to_json(&project.document(&document)?.images())),
        }
    }

    fn act(&mut self, path: &str, revision: u64, action: Action) -> Result<String> {
        let document = self.project.document(path)?;
        self.project.act(&document, Caller { tab: self.number, revision }, action)?;
        Ok(self.show(&document))
    }

    fn show(&mut self, document: &Document) -> String {
        let (serial, view) = document.view();
        self.shown.insert(document.path().to_owned(), serial);
        view
    }

    fn news(&mut self) -> Vec<String> {
        let mut documents = self.project.documents();
        documents.retain(|it| self.shown.get(it.path()).is_some_and(|&seen| seen != it.serial()));
        documents.iter().map(|it| format!(r#"{{"changed":{}}}"#, self.show(it))).collect()
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
