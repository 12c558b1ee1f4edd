//! A running server, and a tab that is connected to it.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpStream,
    process::{Child, Stdio},
    time::Duration,
};

use serde_json::{Value as Json, json};
use tungstenite::WebSocket;

use crate::support::Folder;

/// Only so that a test which would hang fails instead.
const PATIENCE: Duration = Duration::from_secs(120);

/// Dropping it kills it.
pub struct Server {
    child: Child,
    /// `127.0.0.1:PORT`
    pub host: String,
    pub token: String,
    _page: Folder,
}

impl Server {
    pub fn start(folder: &Folder, arguments: &[&str]) -> Self {
        let page = Folder::new().with("index.html", "the page");
        let mut command = folder.command(&[&["edit", "--no-open"], arguments].concat());
        command.env("KINEO_EDITOR", page.path("")).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, mut address) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let parts: Vec<_> = address.trim().split('/').collect();
        let ["http:", "", host, token, ""] = parts[..] else { panic!("no address: {address}") };
        Self { child, host: host.into(), token: token.into(), _page: page }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    pub fn tab(&self) -> Tab {
        let address = format!("ws://{}/{}/socket", self.host, self.token);
        Tab { socket: tungstenite::client(address, self.connect()).unwrap().0, view: Json::Null }
    }

    pub fn open(&self, path: &str) -> Tab {
        let mut tab = self.tab();
        tab.view = tab.call("open", json!({ "path": path })).unwrap();
        tab
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub struct Tab {
    socket: WebSocket<TcpStream>,
    /// The last that it has taken in.
    pub view: Json,
}

/// A result, or a failure as `kind: message`.
pub type Reply = Result<Json, String>;

impl Tab {
    fn receive(&mut self) -> Json {
        serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap()
    }

    /// Pays no heed to what is pushed meanwhile, as a tab that is behind.
    pub fn call(&mut self, method: &str, params: impl ToString) -> Reply {
        let request = format!(r#"{{"id":1,"method":"{method}","params":{}}}"#, params.to_string());
        self.socket.send(request.into()).unwrap();
        let mut reply = std::iter::repeat_with(|| self.receive()).find(|it| it["id"] == 1).unwrap();
        match reply["error"].as_object() {
            Some(error) => Err(format!("{}: {}", error["kind"], error["message"]).replace('"', "")),
            None => Ok(reply["result"].take()),
        }
    }

    /// Makes a call that changes the document. `more` is further members, each after a comma.
    pub fn change(&mut self, method: &str, more: &str) -> Result<(), String> {
        let (path, revision) = (&self.view["path"], &self.view["revision"]);
        let params = format!(r#"{{"document":{path},"revision":{revision}{more}}}"#);
        self.view = self.call(method, params)?;
        Ok(())
    }

    /// The operations are text, which keeps the order of their keys.
    pub fn edit(&mut self, operations: &str) -> Result<(), String> {
        self.change("edit", &format!(r#","label":"Edit","operations":[{operations}]"#))
    }

    pub fn text(&self) -> &str {
        self.view["text"].as_str().unwrap()
    }

    /// Takes in pushes until the view is as wanted.
    pub fn until(&mut self, holds: impl Fn(&Json) -> bool) {
        while !holds(&self.view) {
            self.view = self.receive()["changed"].take();
        }
    }
}

/// One document, open in one tab.
pub struct Session {
    pub tab: Tab,
    pub server: Server,
    pub folder: Folder,
}

impl Session {
    pub fn new(folder: Folder, path: &str) -> Self {
        let server = Server::start(&folder, &[path]);
        Self { tab: server.open(path), server, folder }
    }

    pub fn on(path: &str, text: impl AsRef<[u8]>) -> Self {
        Self::new(Folder::new().with(path, text), path)
    }

    pub fn file(&self) -> Vec<u8> {
        fs::read(self.folder.path(self.tab.view["path"].as_str().unwrap())).unwrap()
    }

    /// Checks that an edit changes only these parts of the text, and then undoes it.
    #[track_caller]
    pub fn rewrites(&mut self, operations: &str, parts: &[(&str, &str)]) {
        let before = self.tab.text().to_owned();
        let expected = parts.iter().fold(before.clone(), |text, (old, new)| {
            assert!(text.contains(old), "the text has no {old}");
            text.replace(old, new)
        });
        self.tab.edit(operations).unwrap();
        assert!(self.tab.text() == expected, "{operations} gave:\n{}", self.tab.text());
        if expected != before {
            self.tab.change("undo", "").unwrap();
        }
        assert_eq!(self.tab.text(), before);
    }

    #[track_caller]
    pub fn refuses(&mut self, operations: &str, start: &str) {
        let failure = self.tab.edit(operations).unwrap_err();
        assert!(failure.starts_with(start), "{failure}");
        let now = self.tab.call("open", json!({ "path": self.tab.view["path"] })).unwrap();
        assert_eq!(now["text"], self.tab.view["text"]);
    }
}

/// `states.idle` or `transitions.0.to`, as JSON.
pub fn path(dotted: &str) -> Json {
    dotted.split('.').map(|key| key.parse::<u64>().map_or(json!(key), |it| json!(it))).collect()
}

pub fn set(dotted: &str, value: &str) -> String {
    format!(r#"{{"op":"set","path":{},"value":{value}}}"#, path(dotted))
}

pub fn remove(dotted: &str) -> String {
    json!({ "op": "remove", "path": path(dotted) }).to_string()
}

pub fn insert(dotted: &str, index: Option<usize>, value: &str) -> String {
    format!(r#"{{"op":"insert","path":{},"index":{},"value":{value}}}"#, path(dotted), json!(index))
}

pub fn shift(dotted: &str, from: usize, to: usize) -> String {
    json!({ "op": "move", "path": path(dotted), "from": from, "to": to }).to_string()
}

pub fn rename(dotted: &str, to: &str) -> String {
    json!({ "op": "rename", "path": path(dotted), "to": to }).to_string()
}

pub fn retype(text: &str) -> String {
    json!({ "op": "text", "text": text }).to_string()
}
