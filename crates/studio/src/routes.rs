//! Which function answers which request.

use crate::api::{
    Answer, Call, analysis, catalogue, drafts, explore, look, pieces, position, records, rules, source, training,
};
use crate::failure::{Fallible, Status, require};
use crate::http::{Request, Response};
use crate::{Studio, assets, jobs};
use Load::{Quick, Slow, Upload};
use anyhow::Context as _;
use boardwright_work::Context;
use percent_encoding::percent_decode_str;
use serde_json::Value;

/// Room for the largest rules file and a draft of it, with their quotes and line ends escaped.
const MAX_BODY_BYTES: u64 = 4 << 20;
const MAX_UPLOAD_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Load {
    /// It never waits behind a slow one.
    Quick,
    Slow,
    /// Slow, with a file of games in its body.
    Upload,
}

type Route = (&'static str, &'static str, Load, fn(&Call) -> Answer);

const ROUTES: &[Route] = &[
    ("GET", "/api/studio", Quick, catalogue::studio),
    ("GET", "/api/games", Quick, catalogue::games),
    ("POST", "/api/players", Slow, catalogue::players),
    ("POST", "/api/source", Quick, source::read),
    ("POST", "/api/source/save", Quick, source::save),
    ("POST", "/api/draft/save", Quick, drafts::save),
    ("POST", "/api/rules", Quick, rules::check),
    ("POST", "/api/words", Slow, rules::words),
    ("POST", "/api/balance", Slow, rules::balance),
    ("POST", "/api/position", Quick, position::show),
    ("POST", "/api/legality", Quick, position::legality),
    ("POST", "/api/best", Slow, analysis::best),
    ("POST", "/api/why", Slow, analysis::why),
    ("POST", "/api/records/read", Upload, records::read),
    ("POST", "/api/records/save", Quick, records::save),
    ("POST", "/api/tile", Slow, explore::tile),
    ("POST", "/api/spot", Slow, explore::spot),
    ("POST", "/api/figures", Slow, look::figures),
    ("POST", "/api/pieces", Quick, pieces::list),
    ("POST", "/api/pieces/evolve", Slow, pieces::evolve),
    ("POST", "/api/pieces/pick", Slow, pieces::pick),
    ("POST", "/api/pieces/breed", Slow, pieces::breed),
    ("POST", "/api/pieces/choose", Slow, look::choose),
    ("POST", "/api/pieces/save", Slow, pieces::save),
    ("POST", "/api/training", Quick, training::show),
    ("POST", "/api/training/attempt", Slow, training::attempt),
    ("GET", "/api/jobs", Quick, jobs::list),
    ("POST", "/api/jobs/study", Quick, jobs::study),
    ("POST", "/api/jobs/train", Quick, jobs::train),
    ("POST", "/api/jobs/invent", Quick, jobs::invent),
    ("POST", "/api/jobs/share", Slow, jobs::share),
    ("POST", "/api/jobs/review", Upload, jobs::review),
    ("POST", "/api/jobs/cancel", Quick, jobs::cancel),
    ("POST", "/api/jobs/resume", Quick, jobs::resume),
    ("POST", "/api/jobs/game", Quick, jobs::game),
];

fn route(path: &str) -> Option<&'static Route> {
    ROUTES.iter().find(|route| route.1 == path)
}

pub fn max_body_bytes(path: &str) -> u64 {
    if route(path).is_some_and(|route| route.2 == Upload) { MAX_UPLOAD_BYTES } else { MAX_BODY_BYTES }
}

pub fn answer(studio: &Studio, request: &Request, context: &Context) -> Fallible<Response> {
    let (path, route) = (&request.path, route(&request.path));
    if request.method.replace("HEAD", "GET") != route.map_or("GET", |route| route.0) {
        return Err(Status::MethodNotAllowed.because(format!("{path} takes no {}", request.method)));
    }
    match (route, path.strip_prefix("/files/")) {
        (Some(&(.., load, handler)), _) => {
            let _pass = (load != Quick).then(|| studio.slow_requests.enter(context)).transpose()?;
            let call = Call { studio, body: body(request)?, context, game: Default::default() };
            let answer = handler(&call);
            context.check_overflow()?;
            Ok(Response::json(&answer?))
        }
        (None, Some(name)) => assets::result(&studio.folder, &percent_decode_str(name).decode_utf8_lossy(), request),
        (None, None) => {
            assets::embedded(path).ok_or_else(|| Status::NotFound.because(format!("there is nothing at {path}")))
        }
    }
}

fn body(request: &Request) -> Fallible<Value> {
    let text = if request.body.is_empty() { b"{}" } else { &request.body[..] };
    let body: Value = serde_json::from_slice(text).context("the body is not JSON")?;
    require(body.is_object(), "the body should be a JSON object")?;
    Ok(body)
}
