//! A review of one player's games.

use super::load;
use crate::settings::{player, positive};
use crate::{GameArgs, Report, Request, Seed, read_games};
use anyhow::{Context as _, Result, ensure};
use boardwright_arena::HELP;
use boardwright_engine::Game;
use boardwright_records::{Filter, Games, Recorded};
use boardwright_rules::Player;
use boardwright_tactics::{Expert, Review, Reviewers, Tactics, sort_latest_first};
use boardwright_work::{Completion, Context, FolderKind};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::path::{Path, PathBuf};

/// Debian keeps it in a folder that is often not on the path.
const STOCKFISH: [&str; 2] = ["uci:cmd=stockfish", "uci:cmd=/usr/games/stockfish"];
/// So many games are looked at to suggest a name.
const NAMED_GAMES: usize = 100;

/// Show what one player finds, misses and allows
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = format!("Example:
  boardwright tactics review chess lichess-export.pgn --player my-name -o review\n\n{}", HELP))]
pub struct ReviewRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// The player's games, in any format that `records` reads
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// The player's name in the games, in any letter case
    #[arg(long, value_name = "NAME")]
    pub player: String,
    /// The folder for the page and the puzzles
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// The engine that must agree [default: for chess Stockfish if it is installed, else strong]
    #[arg(long, value_name = "PLAYER")]
    pub engine: Option<String>,
    /// A quicker one, which chooses what that is asked [default: the same, less deep]
    #[arg(long, value_name = "PLAYER")]
    pub screen: Option<String>,
    /// Look for these tactics, and not the bundled ones
    #[arg(long, value_name = "TACTICS")]
    pub tactics: Option<String>,
    /// Review only so many games, the latest by date and time
    #[arg(long, value_name = "N")]
    pub latest: Option<u32>,
    /// Games that have been read already, to review beside those of the files.
    #[arg(skip)]
    #[serde(skip)]
    pub recorded: Vec<Recorded>,
    #[arg(from_global)]
    pub seed: Seed,
}

pub struct ReviewReport {
    pub review: Review,
    pub page: PathBuf,
}

impl Request for ReviewRequest {
    type Report = ReviewReport;

    fn work(&self, context: &Context) -> Result<ReviewReport> {
        let game = super::game(&self.game, context)?;
        let inputs = self.game.inputs(self.engine.iter().chain(&self.screen))?.files(&self.files).files(&self.tactics);
        let own = self.tactics.as_ref().map(|name| load(&self.game, &game, name)).transpose()?;
        let expert = Expert::new(own.unwrap_or_else(|| Tactics::for_review(&game)));
        let (reviewers, games) = (self.reviewers(&game, context)?, self.seated_games(&game, context)?);
        let output = inputs.output_folder(&self.output, FolderKind::Review)?;
        let review = Review::new(expert, games, &reviewers, context);
        let review = review.with_context(|| format!("the engine `{}` failed", reviewers.thorough.name))?;
        let page = output.save(&review.files(), Completion::of(review.is_complete))?.join("index.html");
        Ok(ReviewReport { review, page })
    }
}

impl ReviewRequest {
    /// The player's games, each with the seat that they took.
    fn seated_games(&self, game: &Game, context: &Context) -> Result<Vec<(Recorded, Player)>> {
        let latest = positive("--latest", self.latest)?;
        let (filter, mut games) = (Filter { player: Some(self.player.clone()), ..Filter::default() }, Vec::new());
        let mut add = |recorded: Recorded| {
            let seat = Player::BOTH.into_iter().find(|&seat| filter.admits_player(&recorded, seat));
            games.extend(seat.map(|seat| (recorded, seat)));
            Ok(())
        };
        self.recorded.iter().cloned().try_for_each(&mut add)?;
        let others = read_games(game, &self.files, &filter, context, &mut add)?.filtered;
        let hint = || Some(format!("; did you mean {:?}?", commonest_name(self.files.first()?, game)?));
        let name = &self.player;
        ensure!(
            !games.is_empty(),
            "`{name}` plays in none of the {others} games that were read{}",
            hint().unwrap_or_default()
        );
        sort_latest_first(&mut games, |(recorded, _)| recorded);
        games.truncate(latest.map_or(usize::MAX, |most| most as usize));
        Ok(games)
    }

    fn reviewers(&self, game: &Game, context: &Context) -> Result<Reviewers> {
        let engine = player(self.engine.as_deref().unwrap_or_else(|| self.usual_engine(game, context)))?;
        let mut reviewers = self.game.rulebook()?.reviewers(&engine, game, &self.game.access, self.seed.0)?;
        if let Some(screen) = &self.screen {
            reviewers.screens = vec![self.game.entrant(screen, game)?];
        }
        Ok(reviewers)
    }

    /// UCI can carry any game that is written in FEN, and the engine's own answers show whether it has this one.
    fn usual_engine(&self, game: &Game, context: &Context) -> &'static str {
        if !game.rules().uses_fen {
            return own_reviewer(game);
        }
        STOCKFISH.into_iter().find(|engine| self.game.entrant(engine, game).is_ok()).unwrap_or_else(|| {
            context.note("Stockfish is not installed or lacks this game, so `strong` checks the moves.");
            own_reviewer(game)
        })
    }
}

/// The player that checks the moves where no outside engine does.
pub fn own_reviewer(game: &Game) -> &'static str {
    if game.rules().uses_fen { "strong" } else { "alphabeta" }
}

/// Whose export a file seems to be.
fn commonest_name(file: &Path, game: &Game) -> Option<String> {
    let games = Games::open(Some(file).filter(|file| file.is_file())?, game).ok()?.take(NAMED_GAMES).flatten();
    let mut names: Vec<_> = games.flat_map(|recorded| recorded.players).filter(|name| name.len() > 1).collect();
    names.sort();
    names.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0].clone())
}

impl Serialize for ReviewReport {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.review.to_json().serialize(to)
    }
}

impl Report for ReviewReport {
    fn status(&self) -> Result<()> {
        ensure!(self.review.is_complete, "interrupted, so the review in {} is partial", self.page.display());
        Ok(())
    }
}

impl fmt::Display for ReviewReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let advice = self.review.advice();
        if advice.is_empty() {
            writeln!(f, "The engine confirmed no tactic that you missed or allowed.")?;
        }
        advice.iter().try_for_each(|advice| writeln!(f, "{}\n  {}", advice.headline, advice.evidence))?;
        write!(f, "The review is in {}", self.page.display())
    }
}
