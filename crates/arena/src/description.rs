//! A player's description, such as `alphabeta:ms=100`. It prints, and is serialised, as the text that makes it again.

use anyhow::{Context, Result, anyhow, bail, ensure};
use boardwright_players::{MAX_DEPTH, MctsSettings, SearchLimits, USUAL_QUIESCENCE};
use boardwright_rules::nearest;
use boardwright_strong::{Settings, Techniques};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

pub const HELP: &str = "A PLAYER is NAME[:KEY=VALUE,...]:
  strong[:model=FILE,ms=100,nodes=N,level=1..5,noise=0,threads=N]
                                               our best; `train` makes its model, and a level makes it easier
  random
  expert[:file=FILE]                           rules of thumb from a knowledge file
  tactics:file=FILE                            learned or written tactics
  minimax[:depth=2,quiescence=4]
  alphabeta[:ms=100,depth=N,nodes=N,quiescence=4,noise=0,model=FILE]
  mcts[:sims=1000,ms=N,cutoff=N,amaf=on,model=FILE]
  model:file=FILE                              a trained model, with no search
  uci:cmd=PROGRAM[,depth=N,nodes=N,ms=100,variant=NAME,option.NAME=VALUE,timeout=S]
  gtp:cmd=PROGRAM[,timeout=S]";

/// Each kind's name and keys, in the order of [`PlayerKind`].
const KINDS: [(PlayerKind, &str, &[&str]); 12] = [
    (PlayerKind::Human, "human", &[]),
    (PlayerKind::Random, "random", &[]),
    (PlayerKind::Expert, "expert", &["file"]),
    (PlayerKind::Tactics, "tactics", &["file"]),
    (PlayerKind::Minimax, "minimax", &["depth", "quiescence"]),
    (PlayerKind::AlphaBeta, "alphabeta", &["depth", "nodes", "ms", "quiescence", "noise", "model"]),
    (PlayerKind::Mcts, "mcts", &["sims", "ms", "cutoff", "amaf", "model"]),
    (PlayerKind::Model, "model", &["file"]),
    (PlayerKind::Uci, "uci", &["cmd", "depth", "nodes", "ms", "variant", "timeout"]),
    (PlayerKind::Gtp, "gtp", &["cmd", "timeout"]),
    (PlayerKind::Strong, "strong", &["model", "ms", "nodes", "depth", "level", "noise", "threads", "without"]),
    (PlayerKind::Agent, "agent", &["name"]),
];
const LIMIT_KEYS: [&str; 5] = ["depth", "nodes", "sims", "ms", "level"];
const USUAL_TIME: Duration = Duration::from_millis(100);
pub const MAX_THREADS: usize = 256;
const USUAL_SIMULATIONS: u32 = 1_000;
/// A fifth of the weakest piece, either way.
const NOISE: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    Human,
    Random,
    Expert,
    Tactics,
    Minimax,
    AlphaBeta,
    Mcts,
    Model,
    Uci,
    Gtp,
    Strong,
    /// An object of the program that makes the request.
    Agent,
}

/// A kind of player, and settings whose keys are known to be right. Their values are checked when a
/// [`Factory`](crate::Factory) makes it.
///
/// ```
/// use boardwright_arena::Description;
///
/// let player: Description = "MCTS: sims=64, cutoff=4".parse()?;
/// assert_eq!(player.with_thinking(128).to_string(), "mcts:sims=128,cutoff=4");
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Description {
    kind: PlayerKind,
    settings: Vec<(String, String)>,
}

impl std::str::FromStr for Description {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Description> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim().to_lowercase();
        let is_typed = |entry: &&(PlayerKind, _, _)| entry.0 != PlayerKind::Agent;
        let &(kind, _, keys) = KINDS
            .iter()
            .find(|(_, known, _)| *known == name)
            .ok_or_else(|| unknown("player", &name, KINDS.iter().filter(is_typed).map(|entry| entry.1)))?;
        let setting = |pair: &str| {
            let (key, value) = pair.split_once('=').with_context(|| format!("`{pair}` should be KEY=VALUE"))?;
            // An engine's option keeps its letter case.
            let key = match key.trim().split_once('.') {
                Some((kind, option)) => format!("{}.{option}", kind.to_lowercase()),
                None => key.trim().to_lowercase(),
            };
            ensure!(
                keys.contains(&key.as_str()) || kind == PlayerKind::Uci && key.starts_with("option."),
                unknown(&format!("key of {name}"), &key, keys.iter().copied())
            );
            ensure!(!pair.contains(char::is_control), "`{key}` may not hold a line break or other control character");
            Ok((key, value.trim().to_owned()))
        };
        let settings = settings.split(',').filter(|pair| !pair.is_empty()).map(setting).collect::<Result<_>>()?;
        Ok(Description { kind, settings })
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let settings = Vec::from_iter(self.settings.iter().map(|(key, value)| format!("{key}={value}")));
        let colon = if settings.is_empty() { "" } else { ":" };
        f.pad(&format!("{}{colon}{}", KINDS[self.kind as usize].1, settings.join(",")))
    }
}

impl TryFrom<String> for Description {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Description> {
        text.parse()
    }
}

impl From<Description> for String {
    fn from(player: Description) -> String {
        player.to_string()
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
    /// With its usual settings.
    pub const fn of(kind: PlayerKind) -> Description {
        Description { kind, settings: Vec::new() }
    }

    pub fn mcts(MctsSettings { simulations, cutoff, amaf }: MctsSettings) -> Description {
        let player = Description::of(PlayerKind::Mcts).with("sims", simulations);
        let player = cutoff.into_iter().fold(player, |player, plies| player.with("cutoff", plies));
        if amaf { player.with("amaf", "on") } else { player }
    }

    /// Alpha-beta to this many nodes, with noise in its evaluation so that its games differ.
    pub fn noisy_alphabeta(nodes: u32) -> Description {
        Description::of(PlayerKind::AlphaBeta).with("nodes", nodes).with("noise", NOISE)
    }

    pub fn kind(&self) -> PlayerKind {
        self.kind
    }

    /// The same with one setting changed or added. The key must be one of its kind's, and the value have no comma.
    pub fn with(mut self, key: &str, value: impl ToString) -> Description {
        match self.settings.iter_mut().rfind(|(known, _)| known == key) {
            Some((_, old)) => *old = value.to_string(),
            None => self.settings.push((key.to_owned(), value.to_string())),
        }
        self
    }

    /// The value of a key. Of several, the last counts.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.settings.iter().rfind(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    pub fn number<N>(&self, key: &str, range: RangeInclusive<N>) -> Result<Option<N>>
    where
        N: std::str::FromStr + PartialOrd + fmt::Display,
    {
        let read = |text: &str| text.parse().ok().filter(|number| range.contains(number));
        let wrong = || format!("`{key}` should be a whole number from {} to {}", range.start(), range.end());
        self.get(key).map(|text| read(text).with_context(wrong)).transpose()
    }

    /// The names and values of an outside engine's options.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings.iter().filter_map(|(key, value)| Some((key.strip_prefix("option.")?, value.as_str())))
    }

    /// Whatever may be a file's name: a model, a knowledge file, an engine's option, a program or one of its arguments.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let may_name_files = |key: &str| ["file", "model", "cmd"].contains(&key) || key.starts_with("option.");
        let values = self.settings.iter().filter(move |(key, _)| may_name_files(key));
        values.flat_map(|(_, value)| value.split([' ', '=']).chain([value.as_str()]))
    }

    /// The time for a whole move, if it gives one.
    pub fn time(&self) -> Result<Option<Duration>> {
        Ok(self.number("ms", 1..=1_000_000_000)?.map(Duration::from_millis))
    }

    /// For alpha-beta or an outside engine. With no limit of its own, it has the usual time.
    pub fn search_limits(&self) -> Result<SearchLimits> {
        Ok(SearchLimits {
            quiescence: self.number("quiescence", 0..=20)?.unwrap_or(USUAL_QUIESCENCE),
            depth: self.number("depth", 1..=MAX_DEPTH)?,
            nodes: self.number("nodes", 1..=u64::MAX)?,
            time: self.time()?.or((!self.has_limits()).then_some(USUAL_TIME)),
            noise: self.number("noise", 0..=10_000)?.unwrap_or(0),
        })
    }

    pub fn mcts_settings(&self) -> Result<MctsSettings> {
        let has = |key| self.get(key).is_some();
        ensure!(
            !has("model") || !has("cutoff") && !has("amaf"),
            "`cutoff` and `amaf` are about playouts, and a search with a model has none"
        );
        Ok(MctsSettings {
            simulations: self.number("sims", 1..=u32::MAX)?.unwrap_or(if has("ms") {
                u32::MAX
            } else {
                USUAL_SIMULATIONS
            }),
            cutoff: self.number("cutoff", 0..=u32::MAX)?,
            amaf: match self.get("amaf") {
                Some("on") => true,
                Some("off") | None => false,
                Some(_) => bail!("`amaf` should be `on` or `off`"),
            },
        })
    }

    pub fn strong_settings(&self) -> Result<Settings> {
        let SearchLimits { depth, nodes, time, noise, .. } = self.search_limits()?;
        let without = |techniques: Techniques, name| {
            techniques.without(name).ok_or_else(|| unknown("technique", name, Techniques::NAMES.into_iter()))
        };
        Ok(Settings {
            time,
            nodes,
            depth,
            level: self.number("level", 1..=Settings::LEVELS)?,
            noise: noise as f32 / 100.0,
            threads: self.number("threads", 1..=MAX_THREADS)?.unwrap_or(1),
            techniques: self
                .get("without")
                .iter()
                .flat_map(|names| names.split('+'))
                .try_fold(Techniques::ALL, without)?,
        })
    }

    /// Refuses any value that is wrong whatever the game and the files hold.
    pub fn check(&self) -> Result<()> {
        self.number("timeout", 1..=1_000_000)?;
        self.strong_settings().and(self.mcts_settings()).map(drop)
    }

    /// For a player that has the machine to itself: `strong` then searches on every thread, unless it names a number.
    pub fn with_all_threads(self) -> Description {
        let threads = rayon::current_num_threads().min(MAX_THREADS);
        if self.kind == PlayerKind::Strong && self.get("threads").is_none() {
            self.with("threads", threads)
        } else {
            self
        }
    }

    pub fn has_limits(&self) -> bool {
        LIMIT_KEYS.iter().any(|key| self.get(key).is_some())
    }

    /// The same player with other limits on its search, of those that it can have. A tree search's `nodes` are its `sims`.
    pub fn with_limits(&self, limits: &[(&str, u64)]) -> Description {
        let own = limits.iter().filter_map(|&(key, value)| Some((self.own_key(key)?, value)));
        let mut player = self.clone();
        if own.clone().next().is_some() {
            player.settings.retain(|(key, _)| !LIMIT_KEYS.contains(&key.as_str()));
        }
        own.fold(player, |player, (key, value)| player.with(key, value))
    }

    /// How much it thinks about each step, in simulations or nodes. A player with no such limit counts as 1.
    pub fn thinking(&self) -> u32 {
        self.own_key("nodes").and_then(|key| self.get(key)?.parse().ok()).unwrap_or(1)
    }

    /// The same search with another amount of thinking. A single simulation or node is random play.
    pub fn with_thinking(&self, amount: u32) -> Description {
        match self.own_key("nodes") {
            _ if amount <= 1 => Description::of(PlayerKind::Random),
            Some(key) => self.clone().with(key, amount),
            None => self.clone(),
        }
    }

    fn own_key<'a>(&self, key: &'a str) -> Option<&'a str> {
        let key = if key == "nodes" && self.kind == PlayerKind::Mcts { "sims" } else { key };
        KINDS[self.kind as usize].2.contains(&key).then_some(key)
    }
}
