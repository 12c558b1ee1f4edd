//! Who is answered. Any page in the user's browser can send requests to a loopback port, and can
//! have its own host name lead there.

use std::{io, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};

/// The page runs only its own scripts, reaches only its own server, and passes its address to none.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; \
         object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    /// What every path starts with. A cookie would be sent to every other port as well.
    pub fn prefix(&self) -> String {
        format!("/{}", self.token)
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    fn check(&self, request: &Request) -> Result<(), &'static str> {
        let text = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let host = text(header::HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if !matches!(name, "127.0.0.1" | "localhost") || port != self.port.to_string() {
            return Err("The editor does not answer to this host name.");
        }
        if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err("The editor does not answer other pages.");
        }
        let given = request.uri().path().split('/').nth(1).unwrap_or_default();
        // It takes as long wherever they differ.
        let difference = given.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        match given.len() == self.token.len() && difference == 0 {
            true => Ok(()),
            false => Err("Open the whole address that `kineo edit` printed."),
        }
    }
}

pub async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.check(&request) {
        Err(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
        // The page's relative addresses need the last slash.
        Ok(()) if request.uri().path() == guard.prefix() => {
            Redirect::temporary(&(guard.prefix() + "/")).into_response()
        }
        Ok(()) => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, it)| (name, HeaderValue::from_static(it))));
    response
}
