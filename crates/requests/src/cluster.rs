//! Both ends of a cluster: the brief that goes out with each batch of jobs, and the worker that is made from it.

use crate::{Access, Portable, Rulebook};
use anyhow::{Result, bail, ensure};
use boardwright_arena::{Description, contest};
use boardwright_engine::{Game, Line};
use boardwright_work::Context;
use boardwright_work::jobs::{Bytes, Cluster, Garbled, Worker, decode, encode};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A game, and the position that its jobs begin from.
#[derive(Clone, Serialize, Deserialize)]
struct Origin {
    rules: Portable,
    start: Option<String>,
    moves: Vec<String>,
}

/// All that some jobs have in common.
#[derive(Serialize, Deserialize)]
struct Brief {
    version: String,
    kind: String,
    origin: Option<Origin>,
    setting: Bytes,
}

/// Sends a whole brief in place of each setting.
struct Briefing {
    cluster: Arc<dyn Cluster>,
    origin: Option<Origin>,
}

impl Cluster for Briefing {
    fn run(&self, kind: &str, setting: Vec<u8>, jobs: Vec<Vec<u8>>) -> Option<Vec<Vec<u8>>> {
        let (version, origin) = (VERSION.into(), self.origin.clone());
        self.cluster.run(kind, encode(&Brief { version, kind: kind.into(), origin, setting: setting.into() }), jobs)
    }

    fn fail(&self, fault: Garbled) {
        self.cluster.fail(fault);
    }
}

/// The context for jobs about a game from some position, or about none.
pub fn about(context: &Context, game: Option<(&Rulebook, &Line)>) -> Result<Context> {
    let Some(cluster) = context.cluster() else { return Ok(context.clone()) };
    let origin = |(rulebook, line): (&Rulebook, &Line)| {
        let (start, moves) = (line.start().map(str::to_owned), line.moves().to_vec());
        Portable::of(rulebook).map(|rules| Origin { rules, start, moves })
    };
    Ok(context.with_cluster(Some(Arc::new(Briefing { cluster, origin: game.map(origin).transpose()? }))))
}

/// What does the jobs of a brief, and the game that they play if they share one.
pub fn worker(brief: &[u8]) -> Result<(Worker, Option<Game>)> {
    let Brief { version, kind, origin, setting } = decode(brief)?;
    ensure!(version == VERSION, "a job of Boardwright {version} came to a machine that has {VERSION}");
    let Some(Origin { rules, start, moves }) = origin else {
        return Ok((boardwright_invent::job::worker(&setting)?, None));
    };
    let rulebook = rules.rulebook();
    let game = Game::new(rulebook.check()?.rules)?;
    let mut line = Line::new(&game, start.as_deref())?;
    moves.iter().try_for_each(|name| line.play_named(name))?;
    let work = match kind.as_str() {
        contest::KIND => {
            contest::worker(line, &|player: &Description| rulebook.entrant(player, &game, &Access::Full), &setting)?
        }
        boardwright_learn::KIND => boardwright_learn::worker(line.position, &setting)?,
        boardwright_learn::strong::KIND => boardwright_learn::strong::worker(&game, &setting)?,
        boardwright_study::KIND => boardwright_study::worker(line.position, &setting)?,
        _ => bail!("`{kind}` is no kind of job"),
    };
    Ok((work, Some(game)))
}
