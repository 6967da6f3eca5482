//! The routes that start a job: each checks its fields, and makes a plan of them.

use super::kinds::GAMES;
use super::record::{Plan, Subject};
use super::start;
use crate::api::catalogue::MAX_PLAYER_FILES;
use crate::api::{Answer, Call, look, records};
use crate::failure::{Fallible, require};
use boardwright_learn::Model;
use boardwright_records::Filter;
use boardwright_requests::jobs::{InventRequest, Method, own_reviewer};
use boardwright_study::Effort;
use std::cmp::Reverse;

const MAX_MINUTES: f64 = 240.0;
const MAX_REVIEWED: usize = 5_000;

fn minutes(call: &Call, usual: f64) -> Fallible<f64> {
    call.number("minutes", 0.01..=MAX_MINUTES, usual)
}

pub fn study(call: &Call) -> Answer {
    let (loaded, line) = call.line()?;
    let effort: Effort =
        call.field::<Option<&str>>("effort")?.unwrap_or("normal").parse().map_err(anyhow::Error::msg)?;
    let player: Option<String> = call.field("player")?;
    player.as_ref().map(|text| call.entrant(&loaded, text)).transpose()?;
    let minutes = call.field::<Option<f64>>("minutes")?.map(|_| minutes(call, 1.0)).transpose()?;
    let size = minutes.map_or(format!("{effort} effort"), |minutes| format!("{minutes} min"));
    let (position, moves) = (line.start().map(str::to_owned), line.moves().join(" "));
    let plan = Plan::Study { effort: effort.to_string(), minutes, player, start: position, moves };
    let keep_pieces = |name: &str| look::chosen_file(&call.studio.folder, &loaded, name).map(drop);
    start(call, format!("{}, {size}", loaded.game.rules().name), plan, Some(Subject::of(call, &loaded)?), &keep_pieces)
}

pub fn train(call: &Call) -> Answer {
    let (loaded, method, minutes): (_, String, _) = (call.game()?, call.field("method")?, minutes(call, 1.0)?);
    method.parse::<Method>().map_err(anyhow::Error::msg)?;
    let title = format!("{}, {method}", loaded.game.rules().name);
    start(call, title, Plan::Training { method, minutes }, Some(Subject::of(call, &loaded)?), &|_| Ok(()))
}

pub fn share(call: &Call) -> Answer {
    let (loaded, folder) = (call.game()?, &call.studio.folder);
    let fits = |name: &String| {
        folder.path(name).is_ok_and(|path| Model::load(&path, &loaded.game).is_ok_and(|model| model.strong().is_some()))
    };
    let mut models = folder.list(&["model"]);
    models.sort_by_cached_key(|name| {
        Reverse(folder.path(name).ok().and_then(|path| path.metadata().ok()?.modified().ok()))
    });
    let plan = Plan::Share { model: models.into_iter().take(MAX_PLAYER_FILES).find(fits) };
    let keep_pieces = |name: &str| look::chosen_file(folder, &loaded, name).map(drop);
    start(call, loaded.game.rules().name.clone(), plan, Some(Subject::of(call, &loaded)?), &keep_pieces)
}

pub fn invent(call: &Call) -> Answer {
    let loaded = call.or_default::<bool>("variants")?.then(|| call.game()).transpose()?;
    InventRequest { from: loaded.as_ref().map(|loaded| loaded.rulebook.clone().into()), ..Default::default() }
        .check()?;
    let title =
        loaded.as_ref().map_or("new games".into(), |loaded| format!("variants of {}", loaded.game.rules().name));
    let subject = loaded.map(|loaded| Subject::of(call, &loaded)).transpose()?;
    start(call, title, Plan::Invention { minutes: minutes(call, 10.0)? }, subject, &|_| Ok(()))
}

pub fn review(call: &Call) -> Answer {
    let (loaded, player): (_, String) = (call.game()?, call.field("player")?);
    let engine = call.field::<Option<&str>>("engine")?.unwrap_or(own_reviewer(&loaded.game)).to_owned();
    call.reviewers(&loaded, &engine)?;
    let most = call.number("games", 1.0..=MAX_REVIEWED as f64, 200.0)?;
    let filter = Filter { player: Some(player.clone()), ..Filter::default() };
    let read = records::Upload::of(call)?.games(&loaded.game, call.context)?.filtered(filter);
    let mut recorded = Vec::from_iter(read.take(records::MAX_READ).flatten());
    require(!recorded.is_empty(), format!("`{player}` plays in none of these games"))?;
    boardwright_tactics::sort_latest_first(&mut recorded, |recorded| recorded);
    recorded.truncate(most as usize);
    let keep_games =
        |name: &str| records::write(&call.studio.folder, &format!("{name}/{GAMES}"), &loaded.game, &recorded);
    let (title, subject) = (format!("{player}’s games"), Subject::of(call, &loaded)?);
    start(call, title, Plan::Review { player, engine }, Some(subject), &keep_games)
}
