//! New games, or variants of one.

use crate::jobs::effort;
use crate::settings::{parsed, within};
use crate::text::how_to_go_on;
use crate::{GameArgs, GameName, Misuse, Report, Request, Rulebook, Seed, cluster};
use anyhow::{Result, anyhow, bail, ensure};
use boardwright_invent::{
    Budget, CHECKPOINT, COUNTS, Error, Invention, KINDS, LENGTHS, Limits, Original, Plan, Run, SIDES,
};
use boardwright_study::Effort;
use boardwright_work::{Context, Inputs};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

/// Of minutes, or of seconds of work.
const AMOUNTS: RangeInclusive<f64> = 1e-3..=1e7;

const EXAMPLES: &str = "Examples:
  boardwright invent -o games                             Three new games in ten minutes
  boardwright invent -o small --board 6x6 --kinds 3..4 --length 20..50 --minutes 3
  boardwright invent -o variants --from my-game.bw        Better balanced variants of your own game
  boardwright invent -o games --work 1200 --seed 7        The same games on any machine

Ctrl-C stops, and the same command goes on from there. So does one with more --minutes, or with fewer.";

/// Evolve new chess-like games, each with its rules in words, pieces and a study
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = EXAMPLES)]
pub struct InventRequest {
    /// The folder for the games and the checkpoint [default: inventions]
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub output: Option<PathBuf>,
    /// How long the whole run takes, its studies included [default: 10]
    #[arg(long, value_name = "M")]
    pub minutes: Option<f64>,
    /// A limit of work instead, in estimated seconds of one core
    #[arg(long, value_name = "SECONDS", conflicts_with = "minutes")]
    pub work: Option<f64>,
    /// How many games to write [default: 3]
    #[arg(long, value_name = "N")]
    pub count: Option<usize>,
    /// The board's files and ranks: 7, 6..8, 6x8 or 6..7x8..10 [default: 6..8]
    #[arg(long, value_name = "SIZE", conflicts_with = "from")]
    pub board: Option<String>,
    /// Kinds of piece, the pawn and king among them [default: 4..5]
    #[arg(long, value_name = "N..M")]
    pub kinds: Option<String>,
    /// The mean length of a well played game, in plies; one number means about so many [default: 30..100]
    #[arg(long, value_name = "N..M")]
    pub length: Option<String>,
    /// Make variants of this game: a bundled game's name, or a rules file or an .sbg file
    #[arg(long, value_name = "GAME", value_hint = clap::ValueHint::FilePath)]
    pub from: Option<GameName>,
    /// Change one of that game's options
    #[arg(long, value_name = "NAME=VALUE", requires = "from")]
    pub set: Vec<String>,
    /// The effort of each game's study [default: normal, or quick in a short run]
    #[arg(long, value_parser = effort())]
    pub effort: Option<Effort>,
    /// Begin again, even if there is a checkpoint
    #[arg(long)]
    pub restart: bool,
    #[arg(from_global)]
    pub seed: Seed,
}

#[derive(Clone, Debug, Serialize)]
pub struct InventReport {
    #[serde(skip)]
    pub games: Vec<Invention>,
    /// What `invent.json` holds: the games, and the generations and work behind them.
    #[serde(flatten)]
    pub summary: serde_json::Value,
}

impl Request for InventRequest {
    type Report = InventReport;

    fn work(&self, context: &Context) -> Result<InventReport> {
        let time = Duration::from_secs_f64(60.0 * within("--minutes", self.minutes, AMOUNTS)?.unwrap_or(10.0));
        let budget = within("--work", self.work, AMOUNTS)?.map_or(Budget::Time(time), Budget::Work);
        let count = within("--count", self.count, COUNTS)?.unwrap_or(3);
        ensure!(self.from.is_some() || self.set.is_empty(), Misuse("--set needs --from".into()));
        let original = self.original()?;
        if let Some(Ok(checked)) = original.as_ref().map(Rulebook::check) {
            crate::refuse_beyond_pieces("`invent`", &checked.rules)?;
        }
        let (limits, folder) = (self.limits(original.as_ref())?, self.output.clone().unwrap_or("inventions".into()));
        let plan = Plan { limits, count, budget, effort: self.effort, seed: self.seed.0, folder: folder.clone() };
        plan.check()?;
        plan.claim(&original.iter().map(|original| &original.source).fold(Inputs::default(), Inputs::rules))?;
        let mut run = match self.restart {
            true => Run::new(plan),
            false => Run::resume(plan).map_err(|error| anyhow!("{error}; add --restart to begin again"))?,
        };
        if run.generations() > 0 {
            let (folder, generations) = (folder.display(), run.generations());
            context.note(format_args!("Going on from the checkpoint in {folder}, after generation {generations}."));
        }
        let context = &cluster::about(context, None)?;
        let games = if run.search(context)? { run.publish(context)? } else { Vec::new() };
        if context.is_stopped() {
            ensure!(run.generations() > 0, "interrupted in the first generation, so nothing was saved");
            bail!(how_to_go_on(&folder.join(CHECKPOINT), self.restart));
        }
        Ok(InventReport { summary: run.summary(&games), games })
    }
}

impl InventRequest {
    /// Fails now if the game to make variants of cannot have any.
    pub fn check(&self) -> Result<()> {
        self.limits(self.original()?.as_ref()).map(drop)
    }

    fn original(&self) -> Result<Option<Rulebook>> {
        let rulebook = |game| GameArgs { game, set: self.set.clone(), ..GameArgs::default() }.rulebook();
        self.from.clone().map(rulebook).transpose()
    }

    fn limits(&self, original: Option<&Rulebook>) -> Result<Limits> {
        let (board, length) = (parsed("--board", &self.board, board)?, parsed("--length", &self.length, length)?);
        let kinds = parsed("--kinds", &self.kinds, |text| range(text, KINDS))?;
        let usual = match original.map(|game| Original::of(&game.source, &game.settings())) {
            // The checker's errors are printed with their source lines.
            Some(Err(Error::Rules(error))) => return Err(error.into()),
            Some(original) => Limits::around(original?),
            None => Limits::default(),
        };
        let [files, ranks] = board.unwrap_or([usual.files, usual.ranks]);
        Ok(Limits {
            files,
            ranks,
            kinds: kinds.unwrap_or(usual.kinds),
            length: length.unwrap_or(usual.length),
            ..usual
        })
    }
}

fn range(text: &str, allowed: RangeInclusive<usize>) -> Result<RangeInclusive<usize>, String> {
    let (least, most) = text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
    let number = |text: &str| text.trim().parse().ok().filter(|number| allowed.contains(number));
    let range = number(least).zip(number(most)).map(|(least, most)| least..=most).filter(|range| !range.is_empty());
    range.ok_or_else(|| format!("give a number or a rising range, within {}..{}", allowed.start(), allowed.end()))
}

fn board(text: &str) -> Result<[RangeInclusive<usize>; 2], String> {
    let (files, ranks) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok([range(files, SIDES)?, range(ranks, SIDES)?])
}

fn length(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (least, most) = range(text, LENGTHS)?.into_inner();
    let slack = if least == most { least / 5 } else { 0 };
    Ok(least - slack..=most + slack)
}

impl Report for InventReport {}

impl fmt::Display for InventReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.games.iter().map(paragraph)).join("\n\n"))
    }
}

fn paragraph(game: &Invention) -> String {
    let finals = &game.finals;
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let [score, draws, skill] = [finals.score, finals.draws, finals.skill].map(percent);
    let mut lines = vec![format!("{}, in {}", game.name, game.folder.display()), game.about.clone()];
    if finals.games > 0 {
        let games = finals.games;
        lines.push(format!("In {games} games of strong play the first player scored {score}, and {draws} were drawn."));
        lines
            .push(format!("They lasted {:.0} plies on average. Four times the thinking scored {skill}.", finals.plies));
    }
    let without: Vec<_> = finals.without.iter().map(|(kind, &score)| format!("{kind} {}", percent(score))).collect();
    if !without.is_empty() {
        lines.push(format!("Scores of a player who never moves one kind: {}.", without.join(", ")));
    }
    lines.extend(game.shortcomings.iter().map(|miss| format!("But {miss}.")));
    lines.join("\n  ")
}
