//! Players from their descriptions, such as `alphabeta:ms=100`.

use super::common::GameArgs;
use super::tactics;
use anyhow::{Context, Result, anyhow, bail, ensure};
use boardwright_engine::Game;
use boardwright_learn::Model;
use boardwright_players::outside::{Command, GtpEngine, UciEngine, UciSettings};
use boardwright_players::{
    AlphaBeta, Contestant, Entrant, Evaluation, Forfeit, MAX_DEPTH, MctsSettings, Minimax, SearchLimits, Strategy,
    TimedMcts, USUAL_QUIESCENCE,
};
use boardwright_rules::{Source, nearest};
use boardwright_tactics::Expert;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub const HELP: &str = "A PLAYER is NAME[:KEY=VALUE,...]:
  random
  expert[:file=FILE]                           rules of thumb from a knowledge file
  tactics:file=FILE                            learned or written tactics
  minimax[:depth=2,quiescence=4]
  alphabeta[:ms=100,depth=N,nodes=N,quiescence=4,noise=0]
  mcts[:sims=1000,ms=N,cutoff=N,amaf=on,model=FILE]
  model:file=FILE                              a trained network
  uci:cmd=PROGRAM[,depth=N,nodes=N,ms=100,variant=NAME,option.NAME=VALUE,timeout=S]
  gtp:cmd=PROGRAM[,timeout=S]";

const KEYS: &[(&str, &[&str])] = &[
    ("human", &[]),
    ("random", &[]),
    ("expert", &["file"]),
    ("tactics", &["file"]),
    ("minimax", &["depth", "quiescence"]),
    ("alphabeta", &["depth", "nodes", "ms", "quiescence", "noise"]),
    ("mcts", &["sims", "ms", "cutoff", "amaf", "model"]),
    ("model", &["file"]),
    ("uci", &["cmd", "depth", "nodes", "ms", "variant", "timeout"]),
    ("gtp", &["cmd", "timeout"]),
];
const USUAL_MILLISECONDS: u64 = 100;
const MILLISECONDS: RangeInclusive<u64> = 1..=1_000_000_000;
/// The seconds that an outside engine is given beyond its own time.
const USUAL_TIMEOUT: u64 = 30;

/// A player's description, with its name and keys known to be right.
#[derive(Clone, Debug)]
pub struct Description {
    pub text: String,
    pub name: String,
    settings: Vec<(String, String)>,
}

impl std::str::FromStr for Description {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Description> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim().to_lowercase();
        let (_, keys) = KEYS
            .iter()
            .find(|(known, _)| *known == name)
            .ok_or_else(|| unknown("player", &name, KEYS.iter().map(|entry| entry.0)))?;
        let setting = |pair: &str| {
            let (key, value) = pair.split_once('=').with_context(|| format!("`{pair}` should be KEY=VALUE"))?;
            let key =
                if name == "uci" && key.starts_with("option.") { key.to_owned() } else { key.trim().to_lowercase() };
            ensure!(
                keys.contains(&key.as_str()) || name == "uci" && key.starts_with("option."),
                unknown(&format!("key of {name}"), &key, keys.iter().copied())
            );
            ensure!(!pair.contains(char::is_control), "`{key}` may not hold a line break or other control character");
            Ok((key, value.trim().to_owned()))
        };
        let settings = settings.split(',').filter(|pair| !pair.is_empty()).map(setting).collect::<Result<_>>()?;
        Ok(Description { text: text.to_owned(), name, settings })
    }
}

fn unknown<'a>(what: &str, typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> anyhow::Error {
    match (nearest(typed, known.clone()), known.collect::<Vec<_>>().join(", ")) {
        (Some(near), _) => anyhow!("`{typed}` is no {what}; did you mean `{near}`?"),
        (None, all) if all.is_empty() => anyhow!("`{typed}` is no {what}, which has none"),
        (None, all) => anyhow!("`{typed}` is no {what}; these are: {all}"),
    }
}

impl Description {
    fn text_of(&self, key: &str) -> Option<&str> {
        self.settings.iter().rfind(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    fn number(&self, key: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        let read = |text: &str| text.parse().ok().filter(|number| range.contains(number));
        let wrong = || format!("`{key}` should be a whole number from {} to {}", range.start(), range.end());
        self.text_of(key).map(|text| read(text).with_context(wrong)).transpose()
    }

    fn small(&self, key: &str, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        Ok(self.number(key, (*range.start()).into()..=(*range.end()).into())?.map(|number| number as u32))
    }

    /// The same player with other limits on its search, where it is one that has limits.
    pub fn with_limits(&self, limits: &[(&str, u64)]) -> Description {
        let keys = KEYS.iter().find(|(name, _)| *name == self.name).map_or(&[][..], |entry| entry.1);
        let renamed = limits
            .iter()
            .map(|&(key, value)| (if key == "nodes" && self.name == "mcts" { "sims" } else { key }, value));
        let limits: Vec<_> = renamed
            .filter(|(key, _)| keys.contains(key))
            .map(|(key, value)| (key.to_owned(), value.to_string()))
            .collect();
        let kept = self
            .settings
            .iter()
            .filter(|(key, _)| limits.is_empty() || !["depth", "nodes", "sims", "ms"].contains(&key.as_str()));
        Description { settings: kept.cloned().chain(limits.clone()).collect(), ..self.clone() }
    }

    pub fn has_limits(&self) -> bool {
        ["depth", "nodes", "sims", "ms"].iter().any(|key| self.text_of(key).is_some())
    }

    pub fn entrant(&self, args: &GameArgs, game: &Game) -> Result<Entrant> {
        self.build(args, game).with_context(|| format!("the player `{}`", self.text))
    }

    fn build(&self, args: &GameArgs, game: &Game) -> Result<Entrant> {
        let quiescence = self.small("quiescence", 0..=20)?.unwrap_or(USUAL_QUIESCENCE);
        let (depth, nodes) = (self.small("depth", 1..=MAX_DEPTH)?, self.number("nodes", 1..=u64::MAX)?);
        let time = self.number("ms", MILLISECONDS)?;
        let time_or_usual = time.or((depth.is_none() && nodes.is_none()).then_some(USUAL_MILLISECONDS));
        Ok(match self.name.as_str() {
            "random" => self.making(|| Ok(Strategy::Random.agent())),
            "expert" => {
                let bundled = || Source::bundled_knowledge(&args.game).or_else(|| Source::bundled_knowledge("general"));
                let file = self.text_of("file").map(|path| Source::read(Path::new(path))).transpose()?.or_else(bundled);
                let expert = Expert::new(tactics::load(args, game, &file.context("it has no knowledge file")?)?);
                self.making(move || Ok(expert.clone()))
            }
            "tactics" => {
                let file = tactics::open(self.text_of("file").context("name its tactics with `file=…`")?)?;
                let expert = Expert::new(tactics::load(args, game, &file)?);
                self.making(move || Ok(expert.clone()))
            }
            "minimax" => {
                let evaluation = Arc::new(Evaluation::new(game));
                self.making(move || {
                    Ok(Minimax { depth: depth.unwrap_or(2), quiescence, evaluation: evaluation.clone() })
                })
            }
            "alphabeta" => {
                let noise = self.small("noise", 0..=10_000)?.unwrap_or(0);
                let limits =
                    SearchLimits { depth, nodes, time: time_or_usual.map(Duration::from_millis), quiescence, noise };
                let evaluation = Arc::new(Evaluation::new(game));
                self.making(move || Ok(AlphaBeta::new(limits, Some(evaluation.clone()))))
            }
            "mcts" => self.mcts(game, time)?,
            "model" => {
                let model =
                    Model::load(Path::new(self.text_of("file").context("name its model with `file=…`")?), game)?;
                self.making(move || Ok(model.player()))
            }
            "uci" => {
                let limits = [("depth", depth.map(u64::from)), ("nodes", nodes), ("movetime", time_or_usual)];
                let option =
                    |(key, value): &(String, String)| Some((key.strip_prefix("option.")?.to_owned(), value.clone()));
                let settings = UciSettings {
                    command: self.command(time)?,
                    limits: limits
                        .iter()
                        .filter_map(|(key, limit)| Some(format!("{key} {}", (*limit)?)))
                        .collect::<Vec<_>>()
                        .join(" "),
                    variant: self.text_of("variant").unwrap_or(&args.game).to_lowercase(),
                    options: self.settings.iter().filter_map(option).collect(),
                };
                UciEngine::start(settings.clone())?;
                self.making(move || UciEngine::start(settings.clone()))
            }
            "gtp" => {
                let command = self.command(None)?;
                GtpEngine::start(&command)?;
                self.making(move || GtpEngine::start(&command))
            }
            _ => bail!("a person can play only in `boardwright play`"),
        })
    }

    fn mcts(&self, game: &Game, time: Option<u64>) -> Result<Entrant> {
        let simulations = self.small("sims", 1..=u32::MAX)?.unwrap_or(if time.is_some() { u32::MAX } else { 1_000 });
        if let Some(path) = self.text_of("model") {
            let needless = ["cutoff", "amaf"].iter().any(|key| self.text_of(key).is_some());
            ensure!(!needless, "`cutoff` and `amaf` are about playouts, and a search with a model has none");
            let model = Model::load(Path::new(path), game)?;
            return Ok(self.making(move || Ok(model.search(simulations, time.map(Duration::from_millis)))));
        }
        let amaf = match self.text_of("amaf") {
            Some("on") => true,
            Some("off") | None => false,
            Some(_) => bail!("`amaf` should be `on` or `off`"),
        };
        let settings = MctsSettings { simulations, cutoff: self.small("cutoff", 0..=u32::MAX)?, amaf };
        Ok(self.making(move || Ok(TimedMcts::new(settings, time.map(Duration::from_millis)))))
    }

    fn command(&self, milliseconds: Option<u64>) -> Result<Command> {
        let text = self.text_of("cmd").context("name its program with `cmd=…`")?;
        let words = if Path::new(text).is_file() {
            vec![text.to_owned()]
        } else {
            text.split_whitespace().map(str::to_owned).collect()
        };
        let usual = USUAL_TIMEOUT + milliseconds.unwrap_or(0) / 1_000;
        Ok(Command { words, timeout: Duration::from_secs(self.number("timeout", 1..=1_000_000)?.unwrap_or(usual)) })
    }

    fn making<C: Contestant + 'static>(
        &self,
        make: impl Fn() -> Result<C, Forfeit> + Send + Sync + 'static,
    ) -> Entrant {
        Entrant { name: self.text.clone(), make: Box::new(move || Ok(Box::new(make()?))) }
    }
}
