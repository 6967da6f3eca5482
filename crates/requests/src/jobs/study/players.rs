//! A study's players: the one that the user names, where they are kept, and those of an earlier study.

use crate::settings::player;
use crate::{Access, Rulebook};
use anyhow::{Result, ensure};
use boardwright_arena::{Description, PlayerKind, strong_entrant};
use boardwright_engine::Game;
use boardwright_learn::Model;
use boardwright_study::{Earlier, Guest, Subject};
use boardwright_work::{Context, OutputFolder, companion_checksum};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_FOLDERS: u32 = 1_000;

/// The player that a text names, which may be just a model's file.
pub fn guest(text: &str, rulebook: &Rulebook, game: &Game, access: &Access) -> Result<Guest> {
    let player = match access.file(text).is_ok_and(|path| path.is_file()) && player(text).is_err()
        || text.ends_with(".model") && !text.contains('=')
    {
        true => {
            ensure!(!text.contains(','), "a player's file cannot have a comma in its name, as `{text}` has");
            let kind = match Model::load(&access.file(text)?, game)? {
                Model::Strong(_) => PlayerKind::Strong,
                Model::Linear(_) => PlayerKind::AlphaBeta,
                Model::Network(_) => PlayerKind::Mcts,
            };
            Description::of(kind).with("model", text)
        }
        false => player(text)?,
    };
    rulebook.entrant(&player, game, access)?;
    let file = player.get("model").filter(|_| player.kind() == PlayerKind::Strong);
    let model =
        file.map(|file| anyhow::Ok(Model::load(&access.file(file)?, game)?)).transpose()?.and_then(Model::strong);
    let (rulebook, game, access, known) = (rulebook.clone(), game.clone(), access.clone(), model.clone());
    let factory = move |player: &Description| match known.clone() {
        Some(model) => strong_entrant(player, model),
        None => rulebook.entrant(player, &game, &access),
    };
    // A training that gained nothing hands back a player with no network of its own.
    Ok(Guest { player, factory: Arc::new(factory), model: model.filter(|model| model.network.is_trained()) })
}

/// Gives each study a place for its rules and players: beside the report if it is alone, and otherwise a numbered
/// folder.
/// A place that holds the user's own files of those names is passed over.
pub fn find_room(subjects: &mut [Subject], output: Option<&OutputFolder>) {
    let alone = (subjects.len() == 1).then(String::new);
    let mut places = alone.into_iter().chain((1..=MAX_FOLDERS).map(|number| format!("{number}/")));
    for subject in subjects {
        let given = subject.guest.as_ref().and_then(|guest| guest.model.clone());
        let given = given.map(|model| Model::Strong(model).to_file(subject.start.game()));
        let files = [
            (Subject::RULES, subject.rules.as_ref().map(String::as_bytes)),
            (Subject::MODELS[0], given.as_deref()),
            (Subject::MODELS[1], None),
        ];
        let has_room = |place: &String| {
            output.is_none_or(|output| {
                files.iter().all(|(name, contents)| output.has_room_for(&format!("{place}{name}"), *contents))
            })
        };
        subject.folder = places.find(has_room).unwrap_or_default();
    }
}

/// The study of the same rules and position in a folder that has trained longest, if its players are still there.
pub fn earlier(folder: &Path, subject: &Subject, context: &Context) -> Option<Earlier> {
    let (game, start) = (subject.start.game(), subject.start.to_string());
    let stored = |folder: PathBuf| {
        let report =
            boardwright_study::Report::from_json(&std::fs::read_to_string(folder.join("study.json")).ok()?).ok()?;
        let fingerprint = format!("{:016x}", game.rules().fingerprint);
        let study = report
            .studies
            .into_iter()
            .find(|study| study.fingerprint == fingerprint && study.setup.position == start)?;
        let [player, rival] = Subject::MODELS.map(|name| {
            let (name, checksum) = study.files.get_key_value(study.file(name)?)?;
            let path = Access::Within(folder.clone()).file(name).ok()?;
            std::fs::read(&path).ok().filter(|bytes| companion_checksum(bytes) == *checksum)?;
            Model::load(&path, game).ok()?.strong()
        });
        Some(Earlier { models: [player?, rival?], study })
    };
    let trained = |earlier: &Earlier| earlier.study.trials.last().map(|trial| trial.training);
    let found = [folder.to_owned(), folder.join("partial")].into_iter().filter_map(stored).max_by_key(trained);
    found
        .inspect(|_| context.note(format_args!("Going on from the study of {} in {}.", subject.name, folder.display())))
}
