//! Listening, and the routes.

use std::{io, net::Ipv4Addr, path::Path, sync::Arc, thread, time::Duration};

use axum::{Router, middleware, routing::get, serve::ListenerExt};
use tokio::net::TcpListener;
use tower_http::services::ServeDir;

use super::{
    guard::{self, Guard},
    play,
    project::Project,
    socket,
};
use crate::output::{self, Failure, Result};

/// How often the open documents' files are looked at.
const WATCH_PERIOD: Duration = Duration::from_millis(200);

pub fn serve(project: Project, page: &Path, port: u16, opens_browser: bool) -> Result {
    let failed =
        |cause: io::Error| Failure::Message(format!("cannot serve on port {port}: {cause}"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(failed)?.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(failed)?;
        let guard = Guard::new(listener.local_addr().map_err(failed)?.port()).map_err(failed)?;
        let address = guard.address();
        output::print(|out| Ok(writeln!(out, "{address}")?))?;
        output::say("The editor is at that address until you press Ctrl+C.");
        if opens_browser && let Err(cause) = open::that_detached(&address) {
            output::message("warning", &format!("cannot open a browser: {cause}"));
        }
        let project = Arc::new(project);
        watch(project.clone());
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        axum::serve(listener, routes(project, page, guard)).await.map_err(failed)
    })
}

fn routes(project: Arc<Project>, page: &Path, guard: Guard) -> Router {
    let editor = Router::new()
        .route("/socket", get(socket::connect))
        .nest("/play", play::routes())
        .fallback_service(ServeDir::new(page))
        .with_state(project);
    Router::new()
        .nest_service(&guard.prefix(), editor)
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
}

fn watch(project: Arc<Project>) {
    thread::spawn(move || {
        loop {
            thread::sleep(WATCH_PERIOD);
            project.documents().iter().for_each(|document| document.look_at_disk());
        }
    });
}
