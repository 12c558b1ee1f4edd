//! All that runs: a document's preview, and the games that the editor attaches to.
//! `editor/src/play/protocol.ts` is what the page says and is told.

mod art;
mod connection;
mod game;
mod history;
mod lines;
mod picture;
mod rigs;
mod run;
mod session;
mod socket;
mod tape;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    project::Project,
    refusal::{Refusal, Result},
};

pub fn routes() -> Router<Arc<Project>> {
    Router::new()
        .route("/socket", get(socket::connect))
        .route("/model", get(model))
        .route("/sheets/{sheet}/{page}", get(page))
        .route("/rigs", post(rigs))
        .route("/weights", post(weights))
        .route("/games", get(games))
}

#[derive(Deserialize)]
struct About {
    document: String,
}

/// Keeps slow work from holding up the other tabs.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::new)
}

async fn model(
    State(project): State<Arc<Project>>,
    Query(about): Query<About>,
) -> Result<Json<Value>> {
    let document = project.document(&about.document)?;
    let model = aside(move || Some(art::model(&*document.controller()?.0.model()?))).await?;
    Ok(Json(model.unwrap_or_else(|| art::model(&Default::default()))))
}

async fn rigs(
    State(project): State<Arc<Project>>,
    Query(about): Query<About>,
    Json(question): Json<rigs::Question>,
) -> Result<Json<rigs::Rigs>> {
    let document = project.document(&about.document)?;
    let load = move |keys: Value| {
        let (text, mut files) = (keys.to_string(), project.folder.reader());
        files.unsaved.push((document.file(), &text));
        kineo::Controller::load_from(document.file(), &files)
    };
    Ok(Json(aside(move || question.answer(load)).await?))
}

async fn page(Path((sheet, page)): Path<(u32, usize)>) -> Result<Response> {
    Ok(match aside(move || art::page(sheet, page)).await? {
        Some(png) => ([(header::CONTENT_TYPE, "image/png")], png).into_response(),
        None => StatusCode::NO_CONTENT.into_response(),
    })
}

#[derive(Deserialize)]
struct Weighing {
    kind: String,
    points: Vec<[f32; 2]>,
    at: [f32; 2],
}

async fn weights(Json(Weighing { kind, points, at }): Json<Weighing>) -> Result<Json<Vec<f32>>> {
    Ok(Json(kineo::controller::blend_weights(&kind, &points, at)?))
}

async fn games() -> Json<Value> {
    Json(session::games().iter().map(|it| json!({ "id": it.id, "name": it.name })).collect())
}
