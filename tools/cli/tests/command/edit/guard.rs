//! Whom the server answers, and how far it reaches.

use std::{
    fs,
    io::{Read, Write},
};

use serde_json::json;

use super::session::*;
use crate::support::{DOOR, Folder};

fn get(server: &Server, path: &str, headers: &str) -> String {
    let (mut stream, mut response) = (server.connect(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn it_needs_its_token_its_host_and_its_origin() {
    let Session { server, .. } = &Session::on("door.toml", DOOR);
    let (page, host) = (format!("/{}/", server.token), format!("Host: {}", server.host));
    assert!(server.host.starts_with("127.0.0.1:"));
    let own = get(server, &page, &format!("{host}\r\nOrigin: http://{}", server.host));
    assert!(own.ends_with("the page") && own.contains("default-src 'self'"), "{own}");
    assert!(get(server, page.trim_end_matches('/'), &host).contains(&format!("location: {page}")));
    for (path, headers) in [
        ("/".into(), host.clone()),
        (format!("/{}/", "0".repeat(32)), host.clone()),
        (page.clone(), host.replace("127.0.0.1", "other.invalid")),
        (page.clone() + "socket", format!("{host}\r\nOrigin: http://other.invalid")),
        (page.clone() + "socket", format!("{host}\r\nOrigin: null")),
    ] {
        assert!(get(server, &path, &headers).starts_with("HTTP/1.1 403"), "{path} {headers}");
    }
    assert!(get(server, &format!("{page}door.toml"), &host).starts_with("HTTP/1.1 404"));
}

/// A project in `game`, beside a door that is not its own.
fn beside_a_door() -> Folder {
    let folder = Folder::new().with("door.toml", DOOR);
    fs::create_dir(folder.path("game")).unwrap();
    folder.with("game/gate.toml", "extend = '../door.toml'\n")
}

#[test]
fn it_asks_before_it_follows_a_document_out_of_the_folder() {
    let folder = beside_a_door();
    let server = Server::start(&folder, &["game/gate.toml"]);
    let mut tab = server.open("gate.toml");
    let door = folder.path("door.toml").canonicalize().unwrap();
    assert_eq!(tab.view["outside"], json!([door]));
    assert!(!tab.view.to_string().contains("creak"));
    let allow = |file| json!({ "document": "gate.toml", "files": [file] });
    assert!(tab.call("allow", allow(door.with_file_name("other.toml"))).is_err());
    let view = tab.call("allow", allow(door)).unwrap();
    assert_eq!((&view["outside"], &view["compiled"]), (&json!([]), &json!(1)));
    // Leave to read is not leave to write.
    assert!(tab.call("open", json!({ "path": "../door.toml" })).unwrap_err().contains("outside"));
    assert!(tab.change("saveAs", r#","name":"../copy.toml""#).is_err());

    let wider = Server::start(&folder, &["game/gate.toml", "--folder", "."]);
    assert_eq!(wider.open("game/gate.toml").view["compiled"], 1);
}

#[test]
#[cfg(unix)]
fn a_link_does_not_lead_out_of_the_folder() {
    let folder = beside_a_door().with("game/own.toml", DOOR);
    let server = Server::start(&folder, &["game"]);
    let mut tab = server.open("own.toml");
    tab.edit(&remove("initial")).unwrap();
    fs::remove_file(folder.path("game/own.toml")).unwrap();
    for link in ["game/own.toml", "game/link.toml"] {
        std::os::unix::fs::symlink("../door.toml", folder.path(link)).unwrap();
    }
    assert!(tab.change("save", "").unwrap_err().contains("outside"));
    assert!(tab.call("open", json!({ "path": "link.toml" })).unwrap_err().contains("outside"));
    assert_eq!(fs::read_to_string(folder.path("door.toml")).unwrap(), DOOR);
}
