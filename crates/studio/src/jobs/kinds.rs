//! The requests that the studio can start, and what it shows of their reports.

use super::{Job, Outcome, Report, WORK_AXES};
use crate::api::training::{Reviewed, Training};
use crate::api::{Answer, Call, records};
use crate::failure::{Fallible, require};
use boardwright_invent::Invention;
use boardwright_records::Filter;
use boardwright_requests::jobs::*;
use boardwright_requests::{GameArgs, PositionArgs, Request, Seed};
use serde_json::json;
use std::time::Duration;

const MAX_MINUTES: f64 = 240.0;
const MAX_REVIEWED: usize = 5_000;

fn minutes(call: &Call, usual: f64) -> Fallible<f64> {
    call.number("minutes", 0.01..=MAX_MINUTES, usual)
}

pub fn study(call: &Call) -> Answer {
    let (loaded, line) = call.line()?;
    let effort = call.field::<Option<&str>>("effort")?.unwrap_or("normal").parse().map_err(anyhow::Error::msg)?;
    let named = call.field::<Option<&str>>("player")?;
    named.map(|text| call.entrant(&loaded, text)).transpose()?;
    let (player, access) = named.map(|text| call.description(text)).transpose()?.unzip();
    let request = StudyRequest {
        player: player.map(String::from),
        access: access.unwrap_or_default(),
        games: vec![loaded.rulebook.clone().into()],
        effort,
        minutes: call.field::<Option<f64>>("minutes")?.map(|_| minutes(call, 1.0)).transpose()?,
        position: PositionArgs { position: line.start().map(str::to_owned), after: Some(line.moves().join(" ")) },
        seed: Seed(call.seed()?),
        ..Default::default()
    };
    let size = request.minutes.map_or(format!("{effort} effort"), |minutes| format!("{minutes} min"));
    let work = move |job: &Job| {
        let report = StudyRequest { output: Some(job.path.clone()), ..request }.run(&job.context)?.data;
        let label = if report.complete { "Open the study" } else { "Open the partial study" };
        let studies = || report.studies.iter().filter(|study| study.complete);
        let sentences = studies()
            .flat_map(|study| &study.summary)
            .map(|it| format!("{} {}. {}", it.question, it.answer, it.sentence));
        let models = studies().filter_map(|study| study.file(boardwright_study::Subject::MODELS[0]));
        let players = models
            .map(|model| json!({ "label": "Play against it", "player": format!("strong:model={}/{model}", job.name) }));
        Ok(Outcome {
            sentences: sentences.collect(),
            results: [job.file(label, "index.html")].into_iter().chain(players).collect(),
        })
    };
    let title = format!("{}, {size}", loaded.game.rules().name);
    let report = Report { kind: "study", title, axes: WORK_AXES, ..Report::default() };
    call.studio.jobs.start(call, &loaded.rulebook.name, report, Box::new(work))
}

pub fn train(call: &Call) -> Answer {
    let (loaded, name, minutes): (_, &str, _) = (call.game()?, call.field("method")?, minutes(call, 1.0)?);
    let method: Method = name.parse().map_err(anyhow::Error::msg)?;
    let (game, seed, model) = (loaded.rulebook.clone().into(), Seed(call.seed()?), format!("{name}.model"));
    let work = move |job: &Job| {
        let (output, method, minutes) = (job.path.join(&model), Some(method), Some(minutes));
        let player = |key| json!({ "label": "Play against it", "player": format!("{key}={}/{model}", job.name) });
        Ok(match (TrainRequest { game, method, output, minutes, seed, ..Default::default() }).run(&job.context)? {
            TrainReport::Linear(LinearReport { learned, .. }) => Outcome {
                sentences: vec![format!("It learned {} features from {} games.", learned.features, learned.games)],
                results: vec![player("alphabeta:model"), job.file("What it learned", &format!("{model}.html"))],
            },
            TrainReport::Strong(report) => Outcome {
                sentences: report.sentences(),
                results: vec![player("strong:model"), job.file("Open the curve", &format!("{model}.svg"))],
            },
            TrainReport::Network(NetworkReport { games, against_random, .. }) => {
                let trial = against_random.map(|last| {
                    format!("Against random play it won {}, drew {} and lost {}.", last.wins, last.draws, last.losses)
                });
                Outcome {
                    sentences: [format!("It learned from {games} games.")].into_iter().chain(trial).collect(),
                    results: vec![player("model:file"), job.file("Open the curve", &format!("{model}.svg"))],
                }
            }
        })
    };
    let measure = match method {
        Method::Strong => "expected score against the untrained player",
        Method::Genetic | Method::Dqn => "score against random play",
        Method::Glem | Method::Logic => "explained in unseen games",
    };
    let (title, allowed) = (format!("{}, {name}", loaded.game.rules().name), Duration::from_secs_f64(60.0 * minutes));
    let report =
        Report { kind: "training", title, axes: ["games", measure], allowed: Some(allowed), ..Report::default() };
    call.studio.jobs.start(call, &loaded.rulebook.name, report, Box::new(work))
}

pub fn invent(call: &Call) -> Answer {
    let loaded = call.or_default::<bool>("variants")?.then(|| call.game()).transpose()?;
    let request = InventRequest {
        from: loaded.as_ref().map(|loaded| loaded.rulebook.clone().into()),
        minutes: Some(minutes(call, 10.0)?),
        seed: Seed(call.seed()?),
        ..Default::default()
    };
    request.check()?;
    let folder = call.studio.folder.clone();
    let work = move |job: &Job| {
        let games = InventRequest { output: Some(job.path.clone()), ..request }.run(&job.context)?.games;
        let opened = |game: &Invention| {
            let study = folder.name_of(&game.folder.join("study/index.html"));
            [
                json!({ "label": game.name, "game": folder.name_of(&game.rules) }),
                json!({ "label": "Its study", "file": study }),
            ]
        };
        Ok(Outcome {
            sentences: games.iter().map(|game| format!("{}: {}", game.name, game.about)).collect(),
            results: games.iter().flat_map(opened).collect(),
        })
    };
    let (name, title) = match &loaded {
        Some(loaded) => (&loaded.rulebook.name[..], format!("variants of {}", loaded.game.rules().name)),
        None => ("new", "new games".into()),
    };
    let report = Report { kind: "invention", title, axes: ["generations", "best fitness"], ..Report::default() };
    call.studio.jobs.start(call, name, report, Box::new(work))
}

pub fn review(call: &Call) -> Answer {
    let (loaded, player): (_, String) = (call.game()?, call.field("player")?);
    let engine = call.field::<Option<&str>>("engine")?.unwrap_or("alphabeta").to_owned();
    call.reviewers(&loaded, &engine)?;
    let (description, access) = call.description(&engine)?;
    let most = call.number("games", 1.0..=MAX_REVIEWED as f64, 200.0)?;
    let filter = Filter { player: Some(player.clone()), ..Filter::default() };
    let read = records::Upload::of(call)?.games(&loaded.game, call.context)?.filtered(filter);
    let mut recorded = Vec::from_iter(read.take(records::MAX_READ).flatten());
    require(!recorded.is_empty(), format!("`{player}` plays in none of these games"))?;
    recorded.sort_by(|a, b| b.date().cmp(&a.date()));
    recorded.truncate(most as usize);
    let request = ReviewRequest {
        game: GameArgs { access, ..loaded.rulebook.clone().into() },
        player: player.clone(),
        engine: Some(description.to_string()),
        recorded,
        seed: Seed(call.seed()?),
        ..Default::default()
    };

    let report = Report { kind: "review", title: format!("{player}’s games"), axes: WORK_AXES, ..Report::default() };
    let (name, folder) = (loaded.rulebook.name.clone(), call.studio.folder.clone());
    let work = move |job: &Job| {
        let review = ReviewRequest { output: job.path.clone(), ..request }.run(&job.context)?.review;
        let reviewed =
            Reviewed { player, engine, folder: job.name.clone(), summary: review.to_json(), drills: review.drills() };
        Training::change(&folder, loaded.game.rules(), |training| {
            // A cancelled review never replaces a finished one, and another only if it has found something to drill.
            let has_finished = training.review.as_ref().is_some_and(|earlier| earlier.summary["complete"] != false);
            if review.is_complete || !has_finished && !reviewed.drills.is_empty() {
                training.review = Some(reviewed);
            }
        })?;
        let sentences = review.advice().into_iter().map(|advice| advice.headline).collect();
        Ok(Outcome { sentences, results: vec![job.file("Open the review", "index.html")] })
    };
    call.studio.jobs.start(call, &name, report, Box::new(work))
}
