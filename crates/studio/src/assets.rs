//! The page's own files, and the results that it links to.

use crate::failure::{Fallible, Status};
use crate::folder::{Folder, RESULTS};
use crate::http::{Request, Response};
use boardwright_report::{Theme, board};
use include_dir::{Dir, include_dir};

static APP: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/app");

const MAX_RESULT_BYTES: u64 = 64 << 20;
/// A result's page may run its scripts, but as a stranger whom the routes refuse.
const RESULT_POLICY: &str = "sandbox allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox";
const MEDIA_TYPES: [(&str, &str); 7] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".json", "application/json"),
    (".svg", "image/svg+xml"),
    (".md", "text/plain; charset=utf-8"),
    (".txt", "text/plain; charset=utf-8"),
];

fn media_type(path: &str) -> &'static str {
    MEDIA_TYPES.iter().find(|known| path.ends_with(known.0)).map_or("application/octet-stream", |known| known.1)
}

/// The drawn board is served where the page's imports, which are written for the source tree, lead.
pub fn embedded(path: &str) -> Option<Response> {
    let path = if path == "/" { "/app/index.html" } else { path };
    let bytes = match path.strip_prefix("/report/web/") {
        Some(name) => board::file(name)?.as_bytes(),
        None => APP.get_file(path.strip_prefix("/app/")?)?.contents(),
    };
    Some(Response::new(media_type(path), bytes))
}

/// The page keeps its theme in a cookie, which also comes with a request for a result.
fn theme(request: &Request) -> Option<Theme> {
    request.header("cookie")?.split(';').find_map(|cookie| match cookie.trim() {
        "boardwright-theme=light" => Some(Theme::Light),
        "boardwright-theme=dark" => Some(Theme::Dark),
        _ => None,
    })
}

pub fn result(folder: &Folder, name: &str, request: &Request) -> Fallible<Response> {
    let path = folder.path(name)?;
    let is_served = path.starts_with(folder.path(RESULTS)?)
        && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_RESULT_BYTES);
    if !is_served {
        return Err(Status::NotFound.because(format!("`{name}` is not one of the studio's results")));
    }
    let mut bytes = std::fs::read(path)?;
    // A page that is being downloaded goes on following its reader's system.
    let is_shown = name.ends_with(".html") && request.header("accept").is_some_and(|types| types.contains("text/html"));
    if let Some(theme) = theme(request).filter(|_| is_shown) {
        bytes = theme.apply(&String::from_utf8_lossy(&bytes)).into_bytes();
    }
    Ok(Response { policy: RESULT_POLICY, ..Response::new(media_type(name), bytes) })
}
