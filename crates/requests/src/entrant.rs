//! The factory of every kind of player, those that read files or start programs among them.

use crate::{Access, Rulebook};
use anyhow::{Context, Result, bail};
use boardwright_arena::{Description, Factory, PlayerKind, Searches, strong_entrant};
use boardwright_engine::Game;
use boardwright_learn::Model;
use boardwright_players::Entrant;
use boardwright_players::outside::Command;
use boardwright_players::outside::gtp::GtpEngine;
use boardwright_players::outside::uci::{UciEngine, UciSettings};
use boardwright_rules::Source;
use boardwright_tactics::Expert;
use std::path::Path;
use std::time::Duration;

/// The seconds that an outside engine is given beyond its own time.
const USUAL_TIMEOUT: u64 = 30;

impl Rulebook {
    /// Reads the player's files and tries its program, so that a fault shows now. `game` is this rulebook's.
    pub fn entrant(&self, player: &Description, game: &Game, access: &Access) -> Result<Entrant> {
        self.make(player, game, access).with_context(|| format!("the player `{player}`"))
    }

    fn make(&self, player: &Description, game: &Game, access: &Access) -> Result<Entrant> {
        let expert = |file: Source| {
            let expert = Expert::new(self.tactics(game, &file)?);
            Ok(Entrant::new(player, move || Ok(expert.clone())))
        };
        match player.kind() {
            PlayerKind::Expert => {
                let bundled = || Source::bundled_knowledge(&self.name).or_else(|| Source::bundled_knowledge("general"));
                let file = player.get("file").map(|path| access.knowledge(path)).transpose()?.or_else(bundled);
                expert(file.context("it has no knowledge file")?)
            }
            PlayerKind::Tactics => {
                expert(access.tactics(player.get("file").context("name its tactics with `file=…`")?)?)
            }
            PlayerKind::Model => {
                with_model(player, player.get("file").context("name its model with `file=…`")?, game, access)
            }
            PlayerKind::Uci => {
                let settings = self.uci_settings(player, game, access)?;
                UciEngine::start(settings.clone())?.check(game, boardwright_work::Context::unlimited())?;
                Ok(Entrant::new(player, move || UciEngine::start(settings.clone())))
            }
            PlayerKind::Gtp => {
                let (command, game) = (command(player, access)?, game.clone());
                GtpEngine::start(&command, game.rules())?.check(&game, boardwright_work::Context::unlimited())?;
                Ok(Entrant::new(player, move || GtpEngine::start(&command, game.rules())))
            }
            PlayerKind::Agent => match access {
                Access::WithAgents(agents) => agents.entrant(player, self, game),
                _ => bail!("an agent is an object in Python, and plays only in the program that made it"),
            },
            _ => match player.get("model") {
                Some(path) => with_model(player, path, game, access),
                None => Searches::new(game).entrant(player),
            },
        }
    }

    fn uci_settings(&self, player: &Description, game: &Game, access: &Access) -> Result<UciSettings> {
        let own = player.search_limits()?;
        let milliseconds = own.time.map(|time| time.as_millis() as u64);
        let limits = [("depth", own.depth.map(u64::from)), ("nodes", own.nodes), ("movetime", milliseconds)];
        let limits = Vec::from_iter(limits.iter().filter_map(|(key, limit)| Some(format!("{key} {}", (*limit)?))));
        let game_name = Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let standard = Source::bundled(&game_name).and_then(|source| source.check(&[]).ok());
        Ok(UciSettings {
            command: command(player, access)?,
            limits: limits.join(" "),
            variant: player.get("variant").map(str::to_owned),
            game_name,
            is_standard: standard.is_some_and(|checked| checked.rules.answers_to(game.rules().fingerprint)),
            options: player.options().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        })
    }
}

fn with_model(player: &Description, path: &str, game: &Game, access: &Access) -> Result<Entrant> {
    Ok(match (Model::load(&access.file(path)?, game)?, player.kind()) {
        (Model::Strong(model), PlayerKind::Strong) => strong_entrant(player, model)?,
        (Model::Strong(_), _) => bail!("this model is the strong player's; name it as `strong:model={path}`"),
        (model, PlayerKind::Strong) => {
            let (method, kind) =
                (model.method().name(), if model.method().is_network() { "mcts" } else { "alphabeta" });
            bail!("this model is from `{method}`; give it to `{kind}`, or train one for `strong` by naming no method")
        }
        (Model::Network(model), PlayerKind::Model) => Entrant::new(player, move || Ok(model.player())),
        (Model::Network(model), PlayerKind::Mcts) => {
            let (simulations, time) = (player.mcts_settings()?.simulations, player.time()?);
            Entrant::new(player, move || Ok(model.search(simulations).with_time(time)))
        }
        (Model::Network(_), _) => bail!("a network scores moves, not positions; give it to `mcts` or `model`"),
        (Model::Linear(model), kind) => {
            let mut searches = Searches::new(game);
            searches.add_model(path, Box::new(model.evaluator()));
            let one_ply =
                Description::of(PlayerKind::AlphaBeta).with("depth", 1).with("quiescence", 0).with("model", path);
            let search = if kind == PlayerKind::Model { &one_ply } else { player };
            Entrant { name: player.to_string(), ..searches.entrant(search)? }
        }
    })
}

fn command(player: &Description, access: &Access) -> Result<Command> {
    access.allow_programs()?;
    let text = player.get("cmd").context("name its program with `cmd=…`")?;
    let words = if Path::new(text).is_file() {
        vec![text.to_owned()]
    } else {
        text.split_whitespace().map(str::to_owned).collect()
    };
    let usual = USUAL_TIMEOUT + player.time()?.map_or(0, |time| time.as_secs());
    Ok(Command { words, timeout: Duration::from_secs(player.number("timeout", 1..=1_000_000)?.unwrap_or(usual)) })
}
