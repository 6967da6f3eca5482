//! Requests, and the command line.

use crate::agent::Guests;
use crate::error::{Error, raised};
use crate::game::Game;
use crate::remote::Link;
use crate::waiting::interruptibly;
use boardwright::cli::{STACK_BYTES, with_progress};
use boardwright_requests::jobs::*;
use boardwright_requests::settings::within;
use boardwright_requests::{Access, Report, Request};
use boardwright_work::{Completion, Context, FolderKind, Inputs, Kind};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

/// Runs the request of a job's name, with its settings in JSON, on threads of its own. Gives its report in JSON.
/// `agents` has the `best` of each that the settings name, and they see positions as `game` encodes them.
#[pyfunction]
pub fn run(
    py: Python,
    job: &str,
    settings: &str,
    threads: Option<i64>,
    cluster: Option<Py<PyAny>>,
    agents: BTreeMap<String, Py<PyAny>>,
    game: Option<Py<Game>>,
) -> PyResult<String> {
    let report: fn(Settings, Access, &Context) -> PyResult<String> = match job {
        "evaluate" => report::<EvaluateRequest>,
        "fractal" => report::<FractalRequest>,
        "invent" => report::<InventRequest>,
        "match" => |settings, access, context| {
            run_as(settings, context, |request: &mut MatchRequest| request.game.access = access)
        },
        "pieces" => report::<PiecesRequest>,
        "records" => report::<RecordsRequest>,
        "share" => report::<ShareRequest>,
        "solve" => report::<SolveRequest>,
        "study" => {
            |settings, access, context| run_as(settings, context, |request: &mut StudyRequest| request.access = access)
        }
        "tactics find" => report::<FindRequest>,
        "tactics learn" => report::<LearnRequest>,
        "tactics review" => report::<ReviewRequest>,
        "tactics score" => report::<ScoreRequest>,
        "train" => report::<TrainRequest>,
        _ => return Err(Error::new_err(format!("`{job}` is no job"))),
    };
    let settings = serde_json::from_str(settings).map_err(raised)?;
    let (pool, context) = (pool(threads)?, Context::default());
    let link = cluster.map(|cluster| Arc::new(Link::new(cluster, context.clone())));
    let guests = Guests::new(agents, game.map(|game| game.get().encoding_options).unwrap_or_default(), context.clone());
    let (context, access) =
        (context.with_cluster(link.clone().map(|link| link as _)), Access::WithAgents(Arc::new(guests.clone())));
    let work = || pool.install(|| with_progress(&context, |context| report(settings, access, context)));
    let report = interruptibly(py, &context, work)?;
    guests.fault().or_else(|| link?.fault()).map_or(report, Err)
}

/// With no number, a thread for each core.
pub fn pool(threads: Option<i64>) -> PyResult<rayon::ThreadPool> {
    let threads = within("`threads`", threads, 1..=1024).map_err(raised)?.unwrap_or(0) as usize;
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().map_err(raised)
}

type Settings = Map<String, Value>;

fn report<R: Request>(settings: Settings, _: Access, context: &Context) -> PyResult<String> {
    run_as(settings, context, |_: &mut R| ())
}

fn run_as<R: Request>(settings: Settings, context: &Context, complete: impl FnOnce(&mut R)) -> PyResult<String> {
    let report = R::from_json(settings).and_then(|mut request| {
        complete(&mut request);
        request.run(context)
    });
    report.and_then(|report| report.status().map(|()| report.json())).map_err(|error| match error.downcast_ref() {
        Some(boardwright_rules::Error::Invalid(_)) => raised(error),
        _ => Error::new_err(R::in_keywords(&format!("{error:#}"))),
    })
}

/// A game's rules in JSON, as a request takes them.
#[pyfunction]
pub fn portable(game: &Game) -> String {
    serde_json::json!(game.portable).to_string()
}

/// The `boardwright` command itself. Returns its exit status.
#[pyfunction]
pub fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| boardwright::cli::run(arguments))
}

/// Saves a `fractal` as one file, or a `study` or `pieces` as a folder, as the command of that name would.
#[pyfunction]
pub fn save(py: Python, command: &str, path: PathBuf, files: Vec<(String, PyBackedBytes)>) -> PyResult<()> {
    let inputs = Inputs::default();
    let folder = |kind| inputs.output_folder(&path, kind)?.save(&files, Completion::Finished);
    let saved = py.detach(|| match (command, &files[..]) {
        ("fractal", [(_, bytes)]) => Ok(inputs.output(&path, Kind::Fractal)?.save(bytes, Completion::Finished)?),
        ("study", _) => Ok(folder(FolderKind::Study)?),
        ("pieces", _) => Ok(folder(FolderKind::Pieces)?),
        _ => Err(anyhow::anyhow!("these are not the files of `{command}`")),
    });
    saved.map(drop).map_err(raised)
}
