//! Requests and replies.

use std::fmt::Display;
use std::time::Duration;

use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{HOST, HeaderValue, ORIGIN};
use hyper::http::request::Parts;
use hyper::{Response, StatusCode};
use serde_json::{Value as Json, json};
use tokio::time::timeout;

/// The board's SVG stands in the page, and has `style` attributes.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    style-src-attr 'unsafe-inline'; img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";
const TEXT: &str = "text/plain; charset=utf-8";
const LONGEST_UPLOAD: Duration = Duration::from_secs(60);

/// Either side is sent. Having two lets a route give up with `?`.
pub type Answer = Result<Reply, Reply>;

pub struct Request {
    head: Parts,
    /// It is `None` once it has been read.
    body: Option<Incoming>,
}

impl Request {
    pub(super) fn new(request: hyper::Request<Incoming>) -> Self {
        let (head, body) = request.into_parts();
        Self { head, body: Some(body) }
    }

    /// Gives the method and the path, such as `GET` and `/state`.
    pub fn route(&self) -> (&str, &str) {
        (self.head.method.as_str(), self.head.uri.path())
    }

    /// Gives a value of the query, with its `%` escapes decoded.
    pub fn query(&self, name: &str) -> Option<String> {
        let value = self.head.uri.query()?.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
        String::from_utf8(data_url::DataUrl::process(&format!("data:,{value}")).ok()?.decode_to_vec().ok()?.0).ok()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.headers.get(name)?.to_str().ok()
    }

    /// Another site's page can also reach this port, but the browser then names that site in `Host` or `Origin`.
    pub(super) fn is_from_own_page(&self, port: u16) -> bool {
        let values = |name| self.head.headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default());
        let is_ours = |host: &str| {
            ["127.0.0.1", "localhost"]
                .iter()
                .any(|name| host.eq_ignore_ascii_case(&format!("{name}:{port}")) || (port == 80 && host == *name))
        };
        values(HOST).count() == 1
            && values(HOST).all(is_ours)
            && values(ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
    }

    /// Reads the body, unless its stated length is over `most` bytes. `what` names it in the failure.
    pub async fn body(&mut self, most: u64, what: &str) -> Result<Vec<u8>, Reply> {
        let length = self.body.as_ref().and_then(|body| body.size_hint().exact());
        let length = length.ok_or_else(|| Failure::Other.because("the request does not state its length"))?;
        if length > most {
            return Err(Failure::too_large(what, most));
        }
        let mut bytes = Vec::with_capacity(length as usize);
        let read = read_to_end(self.body.take(), |part| bytes.extend_from_slice(part)).await;
        read.map(|()| bytes).ok_or_else(|| Failure::Other.because("the request did not arrive whole"))
    }
}

impl Drop for Request {
    /// Lets a refused body run out. A browser that is cut off while it sends never reads why.
    fn drop(&mut self) {
        if let Some(body) = self.body.take().filter(|body| !body.is_end_stream()) {
            tokio::spawn(read_to_end(Some(body), |_| {}));
        }
    }
}

async fn read_to_end(body: Option<Incoming>, mut take: impl FnMut(&[u8])) -> Option<()> {
    let mut body = body?;
    let reading = async move {
        while let Some(frame) = body.frame().await {
            take(frame.ok()?.data_ref().map_or(&[], |data| data));
        }
        Some(())
    };
    timeout(LONGEST_UPLOAD, reading).await.ok()?
}

pub struct Reply {
    status: StatusCode,
    media_type: &'static str,
    body: Bytes,
}

impl Reply {
    pub fn new(media_type: &'static str, body: impl Into<Bytes>) -> Self {
        Self { status: StatusCode::OK, media_type, body: body.into() }
    }

    pub fn json(value: &Json) -> Self {
        Self::new("application/json", value.to_string())
    }

    pub fn text(text: &'static str) -> Self {
        Self::new(TEXT, text)
    }

    pub fn no_news() -> Self {
        Self { status: StatusCode::NO_CONTENT, ..Self::text("") }
    }

    pub fn not_found() -> Self {
        Self { status: StatusCode::NOT_FOUND, ..Self::text("there is no such page") }
    }

    pub(super) fn foreign() -> Self {
        Self { status: StatusCode::FORBIDDEN, ..Self::text("boardwright answers only its own page, at 127.0.0.1") }
    }

    pub(super) fn into_response(self) -> Response<Full<Bytes>> {
        let mut response = Response::new(Full::new(self.body));
        *response.status_mut() = self.status;
        for (name, value) in [
            ("content-type", self.media_type),
            ("content-security-policy", CONTENT_SECURITY_POLICY),
            ("x-content-type-options", "nosniff"),
            ("cross-origin-resource-policy", "same-origin"),
            ("cache-control", "no-store"),
        ] {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }
}

/// Why a request was not done. The page has a sentence for each kind.
#[derive(Clone, Copy)]
pub enum Failure {
    NoToken,
    OtherGame,
    NotSaved,
    TooLarge,
    BadFile,
    HasErrors,
    Crashed,
    /// A request that the page never makes.
    Other,
}

impl Failure {
    pub fn because(self, message: impl Display) -> Reply {
        let (status, kind) = match self {
            Self::NoToken => (StatusCode::UNAUTHORIZED, "no-token"),
            Self::OtherGame => (StatusCode::CONFLICT, "other-game"),
            Self::NotSaved => (StatusCode::UNPROCESSABLE_ENTITY, "not-saved"),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too-large"),
            Self::BadFile => (StatusCode::UNPROCESSABLE_ENTITY, "bad-file"),
            Self::HasErrors => (StatusCode::UNPROCESSABLE_ENTITY, "has-errors"),
            Self::Crashed => (StatusCode::INTERNAL_SERVER_ERROR, "crashed"),
            Self::Other => (StatusCode::BAD_REQUEST, "other"),
        };
        Reply { status, ..Reply::json(&json!({ "kind": kind, "message": message.to_string() })) }
    }

    pub fn too_large(what: &str, most: u64) -> Reply {
        Self::TooLarge.because(format!("{what} is larger than {} MiB", most >> 20))
    }
}
