//! The request that carries out each plan, and what the studio shows of its report.

use super::record::{Outcome, Plan, Record, Role, Subject};
use super::running::{Job, Work};
use crate::api::Call;
use crate::api::reviews::{DRILLS, Reviewed};
use crate::failure::Fallible;
use crate::folder::{Folder, name_within};
use anyhow::Context as _;
use boardwright_invent::{CHECKPOINT, Invention};
use boardwright_requests::jobs::*;
use boardwright_requests::{Access, GameArgs, PositionArgs, Request, Rulebook, Seed, stem};
use std::path::PathBuf;

/// In a review's folder, the games that it is of.
pub const GAMES: &str = "games.jsonl";
const PLAY: &str = "Play against it";

impl Plan {
    /// Whether its curve shows how well it is doing, and not only how far it has come.
    pub fn has_measure(&self) -> bool {
        matches!(self, Plan::Training { .. } | Plan::Invention { .. })
    }

    /// What the curve's two axes measure. The second is a share.
    pub fn axes(&self) -> [&'static str; 2] {
        match self {
            Plan::Training { method, .. } => match method.parse() {
                Ok(Method::Strong) => ["games", "expected score against the untrained player"],
                Ok(Method::Genetic | Method::Dqn) => ["games", "score against random play"],
                _ => ["games", "explained in unseen games"],
            },
            Plan::Invention { .. } => ["generations", "best fitness"],
            _ => ["seconds", "work done"],
        }
    }

    /// How long it takes, if its progress is the clock's.
    pub fn seconds(&self) -> Option<f64> {
        let Plan::Training { minutes, .. } = self else { return None };
        Some(60.0 * minutes)
    }

    /// Whether its folder holds something to go on from.
    pub fn has_checkpoint(&self, folder: &Folder, name: &str) -> bool {
        match self {
            Plan::Study { minutes, .. } => minutes.is_some() && folder.has(&format!("{name}/player.model")),
            Plan::Training { method, .. } => folder.has(&format!("{name}/{method}.model.checkpoint")),
            Plan::Invention { .. } => folder.has(&format!("{name}/{CHECKPOINT}")),
            Plan::Review { .. } | Plan::Share { .. } => false,
        }
    }

    /// A study or a review gives what its command would. Whoever trains or invents again wants something else, and so
    /// gets the first seed that no such job on these rules has had.
    pub fn seed(&self, subject: Option<&Subject>, usual: u64, earlier: &[(String, Record)]) -> u64 {
        let rules = |subject: Option<&Subject>| subject.map(|own| own.fingerprint.clone());
        let is_alike = |own: &Record| own.plan.kind() == self.kind() && rules(own.subject.as_ref()) == rules(subject);
        let mut seed = usual;
        while self.has_measure() && earlier.iter().any(|(_, own)| own.seed == seed && is_alike(own)) {
            seed = seed.wrapping_add(1);
        }
        seed
    }
}

pub fn work(call: &Call, record: &Record) -> Fallible<Work> {
    let (seed, subject) = (Seed(record.seed), record.subject.as_ref());
    let rulebook = subject.map(|subject| subject.rules.rulebook());
    let game = || rulebook.clone().context("the job has no rules");
    Ok(match record.plan.clone() {
        Plan::Study { effort, minutes, player, start, moves } => {
            let (player, access) = player.map(|text| call.description(&text)).transpose()?.unzip();
            let mut game = game()?;
            if subject.is_some_and(|subject| subject.is_draft) {
                // The report calls a game by its file's name.
                game = Rulebook { name: format!("an unsaved draft of {}.bw", stem(&game.name)), ..game };
            }
            let request = StudyRequest {
                player: player.map(String::from),
                access: access.unwrap_or_default(),
                games: vec![game.into()],
                effort: effort.parse().map_err(anyhow::Error::msg)?,
                minutes,
                position: PositionArgs { position: start, after: Some(moves) },
                seed,
                ..Default::default()
            };
            Box::new(|job| study(job, request))
        }
        Plan::Training { method, minutes } => {
            let (output, method) = (format!("{method}.model").into(), method.parse().map_err(anyhow::Error::msg)?);
            let (game, method, minutes) = (game()?.into(), Some(method), Some(minutes));
            let request = TrainRequest { game, method, output, minutes, seed, ..Default::default() };
            Box::new(|job| train(job, request))
        }
        Plan::Share { model } => {
            let (game, folder) = (game()?, &call.studio.folder);
            let output = Some(format!("{}.html", crate::folder::stem(&game.name)).into());
            let game = GameArgs { access: Access::Within(folder.root.clone()), ..game.into() };
            let model = model.map(|name| folder.path(&name)).transpose()?.filter(|path| path.is_file());
            Box::new(move |job| share(job, ShareRequest { game, output, model, seed, ..Default::default() }))
        }
        Plan::Invention { minutes } => {
            let from = rulebook.map(Into::into);
            let request = InventRequest { from, minutes: Some(minutes), seed, ..Default::default() };
            Box::new(|job| invent(job, request))
        }
        Plan::Review { player, engine } => {
            let (description, access) = call.description(&engine)?;
            let game = GameArgs { access, ..game()?.into() };
            let request =
                ReviewRequest { game, player, engine: Some(description.to_string()), seed, ..Default::default() };
            Box::new(|job| review(job, request, engine))
        }
    })
}

/// The set that was chosen when the job was started, unless that was the usual one.
fn pieces(job: &Job) -> Option<PathBuf> {
    Some(job.path.join(boardwright_art::SUMMARY)).filter(|path| path.is_file())
}

fn share(job: &Job, request: ShareRequest) -> Fallible<Outcome> {
    let output = request.output.as_ref().map(|name| job.path.join(name));
    let report = ShareRequest { output, pieces: pieces(job), ..request }.run(&job.context)?;
    let model = report.model.as_ref().map(|path| name_within(&job.folder.root, path.as_ref()));
    let results = [("Download", Role::Download), ("Try it", Role::Page)];
    Ok(Outcome {
        results: results.map(|(label, role)| job.link(label, &report.path, role)).into(),
        sentences: vec![ShareReport { model, ..report }.sentence(), "Send it, or put it on any web host.".into()],
        review: None,
    })
}

fn study(job: &Job, request: StudyRequest) -> Fallible<Outcome> {
    let StudyReport { data, page, .. } =
        StudyRequest { output: Some(job.path.clone()), pieces: pieces(job), ..request }.run(&job.context)?;
    let label = if data.complete { "Open the study" } else { "Open the partial study" };
    let studies = || data.studies.iter().filter(|study| study.complete);
    let answers = studies().flat_map(|study| &study.summary);
    let models = studies().filter_map(|study| study.file(boardwright_study::Subject::MODELS[0]));
    let players = models.map(|model| job.link(PLAY, model, Role::Model("strong:model".into())));
    Ok(Outcome {
        sentences: answers.map(|it| format!("{} {}. {}", it.question, it.answer, it.sentence)).collect(),
        results: page.iter().map(|page| job.link(label, page, Role::Page)).chain(players).collect(),
        review: None,
    })
}

fn train(job: &Job, request: TrainRequest) -> Fallible<Outcome> {
    let results = |player: &str, model: &str, label, page: &str| {
        vec![job.link(PLAY, model, Role::Model(player.into())), job.link(label, page, Role::Page)]
    };
    let (sentences, results) =
        match (TrainRequest { output: job.path.join(&request.output), ..request }).run(&job.context)? {
            TrainReport::Linear(LinearReport { learned, model, page, .. }) => (
                vec![format!("It learned {} features from {} games.", learned.features, learned.games)],
                results("alphabeta:model", &model, "What it learned", &page),
            ),
            TrainReport::Strong(report) => {
                (report.sentences(), results("strong:model", &report.model, "Open the curve", &report.curve))
            }
            TrainReport::Network(NetworkReport { games, against_random, model, curve, .. }) => {
                let trial = against_random.map(|last| {
                    format!("Against random play it won {}, drew {} and lost {}.", last.wins, last.draws, last.losses)
                });
                let sentences = [format!("It learned from {games} games.")].into_iter().chain(trial).collect();
                (sentences, results("model:file", &model, "Open the curve", &curve))
            }
        };
    // A training that is stopped in its first round has written nothing.
    let results = results.into_iter().filter(|link| job.path.join(&link.name).is_file()).collect();
    Ok(Outcome { sentences, results, review: None })
}

fn invent(job: &Job, request: InventRequest) -> Fallible<Outcome> {
    let games = InventRequest { output: Some(job.path.clone()), ..request }.run(&job.context)?.games;
    let links = |game: &Invention| {
        let study = game.folder.join("study/index.html");
        [job.link(&game.name, &game.rules, Role::Rules), job.link("Its study", study, Role::Page)]
    };
    Ok(Outcome {
        sentences: games.iter().map(|game| format!("{}: {}", game.name, game.about)).collect(),
        results: games.iter().flat_map(links).collect(),
        review: None,
    })
}

/// `engine` is as the route named it.
fn review(job: &Job, request: ReviewRequest, engine: String) -> Fallible<Outcome> {
    let (player, files) = (request.player.clone(), vec![job.folder.path(&format!("{}/{GAMES}", job.name))?]);
    let ReviewReport { review, page, .. } =
        ReviewRequest { output: job.path.clone(), files, ..request }.run(&job.context)?;
    let (summary, drills) = (review.to_json(), review.drills());
    let reviewed =
        Reviewed { player, engine, folder: job.name.clone(), page: name_within(&job.path, &page), summary, drills };
    job.folder.store(&format!("{}/{DRILLS}", job.name), &reviewed)?;
    Ok(Outcome {
        sentences: review.advice().into_iter().map(|advice| advice.headline).collect(),
        results: vec![job.link("Open the review", page, Role::Page)],
        review: Some(reviewed.heading()),
    })
}
