//! Why a call from the page did nothing.

use std::fmt::Display;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::Serialize;

use crate::output::Failure;

pub type Result<T = ()> = std::result::Result<T, Refusal>;

#[derive(Debug, Serialize)]
pub struct Refusal {
    pub kind: Cause,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    /// The caller has not seen the latest text.
    Stale,
    /// The file has changed on disk.
    Conflict,
    /// Only a change to a base could do it.
    Inherited,
    Refused,
}

impl Cause {
    pub fn because(self, message: impl Display) -> Refusal {
        Refusal { kind: self, message: message.to_string() }
    }
}

impl Refusal {
    pub fn new(message: impl Display) -> Self {
        Cause::Refused.because(message)
    }
}

impl From<kineo::Error> for Refusal {
    fn from(error: kineo::Error) -> Self {
        Self::new(error)
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Message(message) => Self::new(message),
            Failure::ReaderLeft => Self::new("the output is closed"),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Message(refusal.message)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, Json(self)).into_response()
    }
}
