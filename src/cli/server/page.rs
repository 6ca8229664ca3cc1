//! The page's own files, which are those of `editor/`.

use hyper::body::Bytes;
use serde_json::json;

use super::{Answer, Purpose, Reply};

/// Each file's path and contents, as `build.rs` lists them.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

const MEDIA_TYPES: [(&str, &str); 7] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".json", "application/json"),
    (".svg", "image/svg+xml"),
    (".jpg", "image/jpeg"),
    (".png", "image/png"),
];

/// Gives the file at a request's path.
pub fn file(path: &str, purpose: Purpose) -> Answer {
    let name = match path.strip_prefix('/').unwrap_or(path) {
        "host.json" => return Ok(Reply::json(&json!({ "kind": purpose.name() }))),
        "" => "index.html",
        name => name,
    };
    let (_, media_type) = MEDIA_TYPES.iter().find(|(ending, _)| name.ends_with(ending)).ok_or_else(Reply::not_found)?;
    contents(name).map(|bytes| Reply::new(media_type, bytes)).ok_or_else(Reply::not_found)
}

fn contents(name: &str) -> Option<Bytes> {
    // This lets the page be changed and tried without compiling.
    #[cfg(debug_assertions)]
    if let Some(folder) = std::env::var_os("BOARDWRIGHT_PAGE").filter(|folder| !folder.is_empty()) {
        let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
        let path = name.split('/').all(is_plain).then(|| std::path::Path::new(&folder).join(name))?;
        return std::fs::read(path).ok().map(Bytes::from);
    }
    FILES.iter().find(|(path, _)| *path == name).map(|(_, bytes)| Bytes::from_static(bytes))
}
