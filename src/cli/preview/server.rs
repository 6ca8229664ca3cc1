//! The preview's web server. It serves only built-in files and rendered sheets, never a file from the disk.

use std::error::Error;
use std::net::TcpListener;

use socket2::SockRef;
use tiny_http::{Header, Method, Request, Response, Server};

use super::state::Shared;
use crate::export::svg;
use crate::{Format, theme};

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'";
const SVG: &str = "image/svg+xml";
const TEXT: &str = "text/plain; charset=utf-8";

/// A response's content type and its bytes.
type Body = (&'static str, Vec<u8>);

/// Starts a server that only this machine can reach. Port 0 asks for any free port.
pub fn listen(port: u16) -> Result<Server, Box<dyn Error + Send + Sync>> {
    let listener = TcpListener::bind(("127.0.0.1", port))?;
    // Without this, a response's body waits 40 ms for its headers to be acknowledged. Connections inherit it.
    SockRef::from(&listener).set_tcp_nodelay(true)?;
    Server::from_listener(listener, None)
}

/// Responds to one request.
pub fn answer(request: Request, port: u16, shared: &Shared) {
    let (status, (kind, bytes)) = if is_from_here(&request, port) {
        route(request.method(), request.url(), shared)
            .map_or((404, (TEXT, b"there is no such page".to_vec())), |body| (200, body))
    } else {
        (403, (TEXT, b"the preview answers only its own page, at 127.0.0.1".to_vec()))
    };
    let headers = [
        ("Content-Type", kind),
        ("Content-Security-Policy", CONTENT_SECURITY_POLICY),
        ("X-Content-Type-Options", "nosniff"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("Cache-Control", "no-store"),
    ];
    let response = Response::from_data(bytes).with_status_code(status).with_chunked_threshold(usize::MAX);
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    // Sending fails if the page has been closed, which does not matter.
    let _ = request.respond(headers.fold(response, Response::with_header));
}

/// Returns whether a request comes from the preview's own page.
///
/// Another site's page can also reach this port, but the browser then names that site in `Host` or `Origin`.
fn is_from_here(request: &Request, port: u16) -> bool {
    let values = |name: &'static str| {
        request.headers().iter().filter(move |header| header.field.equiv(name)).map(|header| header.value.as_str())
    };
    let is_ours = |host: &str| {
        ["127.0.0.1", "localhost"]
            .iter()
            .any(|name| host.eq_ignore_ascii_case(&format!("{name}:{port}")) || (port == 80 && host == *name))
    };
    values("Host").count() == 1
        && values("Host").all(is_ours)
        && values("Origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
}

/// Returns the response for an address, or `None` if there is no such page.
fn route(method: &Method, address: &str, shared: &Shared) -> Option<Body> {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let parts: Vec<_> = path.strip_prefix('/')?.split('/').collect();
    let rendering = || shared.lock().rendering.clone();
    Some(match (method, &parts[..]) {
        (Method::Get, [""]) => ("text/html; charset=utf-8", include_bytes!("page.html").to_vec()),
        (Method::Get, ["page.css"]) => ("text/css; charset=utf-8", include_bytes!("page.css").to_vec()),
        (Method::Get, ["page.js"]) => ("text/javascript; charset=utf-8", include_bytes!("page.js").to_vec()),
        (Method::Get, ["state"]) => (
            "application/json",
            shared
                .wait_for_change(query.strip_prefix("known=").and_then(|known| known.parse().ok()))
                .to_string()
                .into(),
        ),
        (Method::Get, ["pages", "odds", "1"]) => (SVG, shared.lock().analysis.as_ref()?.plot.clone()?),
        (Method::Get, ["pages", name, number]) => {
            let rendering = rendering()?;
            let sheet = rendering.compilation.sheet(|kind| kind.name() == *name)?;
            (SVG, svg::page(sheet, sheet.pages.get(number.parse::<usize>().ok()?.checked_sub(1)?)?).into())
        }
        (Method::Get, [file]) => {
            let (rendering, name) = (rendering()?, file.strip_suffix(".pdf")?);
            let sheet = rendering.compilation.sheet(|kind| kind.name() == name)?;
            let files = rendering.compilation.export_sheet(sheet, Format::Pdf).ok()?;
            ("application/pdf", files.first()?.bytes().to_vec())
        }
        (Method::Post, ["theme", name]) => {
            let theme =
                if name.is_empty() { None } else { Some(theme::names().into_iter().find(|known| known == name)?) };
            shared.change(|state| state.theme = theme);
            (TEXT, Vec::new())
        }
        _ => return None,
    })
}
