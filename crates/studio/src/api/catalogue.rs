//! What there is to choose from.

use super::{Answer, Call, ENGINE, drafts, source};
use boardwright_arena::Description;
use boardwright_art::is_game_of_stones;
use boardwright_engine::{Game, Rng};
use boardwright_learn::Model;
use boardwright_report::board::Setup;
use boardwright_rules::{Source, bundled_names};
use serde_json::{Map, Value, json};
use std::sync::LazyLock;

/// No more files than this are tried as players.
pub const MAX_PLAYER_FILES: usize = 100;

/// The bundled games by name, which are not worth compiling for a look.
pub static BUNDLED: LazyLock<Vec<(&str, Game)>> = LazyLock::new(|| {
    let walked = |name| Some((name, Game::walked(Source::bundled(name)?.check(&[]).ok()?.rules)));
    bundled_names().into_iter().filter_map(walked).collect()
});

static CATALOGUE: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let entry = |(name, game): &(&str, Game)| {
        let (rules, mut position) = (game.rules(), game.start());
        // One empty board looks much like another.
        position.playout(
            &mut Rng::new(1),
            if rules.start.is_empty() { (rules.board.width + rules.board.height) as u32 } else { 0 },
        );
        let setup = Setup::of(&position.playout_end());
        json!({ "name": name, "title": rules.name, "about": rules.about, "setup": setup, "stones": is_game_of_stones(rules), "walls": rules.marker.is_some() })
    };
    BUNDLED.iter().map(entry).collect()
});

pub fn studio(call: &Call) -> Answer {
    let config = &call.studio.config;
    Ok(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "folder": call.studio.folder.root.to_string_lossy(),
        "game": config.game,
        "set": Map::from_iter(config.options.iter().map(|(name, value)| (name.clone(), value.as_str().into()))),
    }))
}

pub fn games(call: &Call) -> Answer {
    let folder = &call.studio.folder;
    Ok(json!({ "bundled": *CATALOGUE, "files": folder.list(&source::EXTENSIONS), "drafts": drafts::games(folder) }))
}

/// The server's engines, and the players that the folder's models and knowledge files make for this game. If a `player`
/// is given, it is refused unless it too can play.
pub fn players(call: &Call) -> Answer {
    let loaded = call.game()?;
    call.field::<Option<&str>>("player")?.map(|player| call.entrant(&loaded, player)).transpose()?;
    let engine = |(number, engine): (usize, &Description)| json!({ "player": format!("{ENGINE}{number}"), "label": engine, "kind": "engine" });
    let from_file = |name: String| {
        let (kind, player) = match Model::load(&call.studio.folder.path(&name).ok()?, &loaded.game) {
            Ok(Model::Linear(_)) => ("evaluation", format!("alphabeta:model={name}")),
            Ok(Model::Network(_)) => ("network", format!("model:file={name}")),
            Ok(Model::Strong(_)) => ("strong", format!("strong:model={name}")),
            Err(_) => (
                "knowledge",
                Some(format!("expert:file={name}")).filter(|player| call.entrant(&loaded, player).is_ok())?,
            ),
        };
        Some(json!({ "player": player, "label": name, "kind": kind }))
    };
    let files = call.studio.folder.list(&["model", "know"]).into_iter().take(MAX_PLAYER_FILES).filter_map(from_file);
    Ok((1..).zip(&call.studio.config.engines).map(engine).chain(files).collect())
}
