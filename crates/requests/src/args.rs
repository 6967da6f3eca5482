//! The settings that several requests share: the game, where in it to begin, and how its pieces look.

use crate::settings::{options, player};
use crate::{Access, Portable, Rulebook};
use anyhow::{Context as _, Result, bail};
use boardwright_arena::{Description, PlayerKind};
use boardwright_art::{PieceSet, Settings, Variant};
use boardwright_engine::{Game, Line, Position};
use boardwright_players::{Entrant, Player};
use boardwright_rules::Rules;
use boardwright_work::{Context, Inputs};
use serde::Deserialize;
use std::path::Path;

/// A game that is yet to be read, or one that has been.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a game's name or path, or its rules")]
pub enum GameName {
    /// A bundled game's name, or the path of a rules file or an `.sbg` file.
    Named(String),
    Open(#[serde(deserialize_with = "portable")] Rulebook),
}

fn portable<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Rulebook, D::Error> {
    Portable::deserialize(from).map(|rules| rules.rulebook())
}

impl Default for GameName {
    fn default() -> GameName {
        "".into()
    }
}

impl From<&str> for GameName {
    fn from(name: &str) -> GameName {
        GameName::Named(name.to_owned())
    }
}

impl From<Rulebook> for GameName {
    fn from(rulebook: Rulebook) -> GameName {
        GameName::Open(rulebook)
    }
}

impl GameName {
    pub fn as_str(&self) -> &str {
        let (GameName::Named(name) | GameName::Open(Rulebook { name, .. })) = self;
        name
    }
}

/// Which game a request is about. `"hex".into()` makes one.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
pub struct GameArgs {
    /// A bundled game's name, or the path of a rules file or an .sbg file
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub game: GameName,
    /// Change one of the game's options
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Use the slow reference walker and not compiled code
    #[arg(long)]
    pub walker: bool,
    /// Which files and programs the players may name.
    #[arg(skip)]
    #[serde(skip)]
    pub access: Access,
}

impl<T: Into<GameName>> From<T> for GameArgs {
    fn from(game: T) -> GameArgs {
        GameArgs { game: game.into(), ..GameArgs::default() }
    }
}

impl GameArgs {
    /// The same game with an option changed.
    pub fn with_option(&self, name: &str, value: impl std::fmt::Display) -> GameArgs {
        let mut changed = self.clone();
        changed.set.push(format!("{name}={value}"));
        changed
    }

    pub fn rulebook(&self) -> Result<Rulebook> {
        let changes = options(&self.set)?;
        let mut rulebook = match &self.game {
            GameName::Named(name) => Rulebook::open(name, Vec::new())?,
            GameName::Open(rulebook) => rulebook.clone(),
        };
        rulebook.options.extend(changes);
        Ok(rulebook)
    }

    /// The compiled game. An overflow in any play of it stops the context, and fails the request.
    pub fn load(&self, context: &Context) -> Result<Game> {
        let rulebook = self.rulebook()?;
        self.compile(&rulebook, rulebook.check()?.rules, context)
    }

    pub(crate) fn compile(&self, rulebook: &Rulebook, rules: Rules, context: &Context) -> Result<Game> {
        let game = match self.walker {
            true => Game::walked(rules),
            false => Game::new(rules).with_context(|| rulebook.source.name().to_owned())?,
        };
        context.stop_on_overflow(&game);
        Ok(game)
    }

    /// The player that a text describes.
    pub fn entrant(&self, text: &str, game: &Game) -> Result<Entrant> {
        self.rulebook()?.entrant(&player(text)?, game, &self.access)
    }

    /// The same, ready to play one game.
    pub fn player(&self, text: &str, game: &Game) -> Result<Box<dyn Player>> {
        Ok((self.entrant(text, game)?.make)()?)
    }

    /// `strong`, with the game's own model if there is one: the rules file's name with `.model`, or a bundled game's in
    /// the current folder.
    pub fn usual_player(&self, game: &Game, context: &Context) -> Result<Description> {
        let (usual, path) =
            (Description::of(PlayerKind::Strong), Path::new(&self.rulebook()?.name).with_extension("model"));
        let Some(name) = path.to_str().filter(|name| path.is_file() && !name.contains(',')) else {
            return Ok(usual);
        };
        let trained = usual.clone().with("model", name);
        let refusal = self.entrant(&trained.to_string(), game).err();
        context.note(match &refusal {
            None => format!("The player is {trained}."),
            Some(error) => format!("The player is untrained: {}.", error.root_cause()),
        });
        Ok(if refusal.is_none() { trained } else { usual })
    }

    /// The rules' files, and those of some players.
    pub fn inputs<'a>(&self, players: impl IntoIterator<Item = &'a String>) -> Result<Inputs> {
        let players = players.into_iter().map(|text| player(text)).collect::<Result<Vec<_>>>()?;
        Ok(Inputs::default().rules(&self.rulebook()?.source).files(players.iter().flat_map(Description::files)))
    }
}

/// A game's name, or its file's without the folder and extension.
pub fn stem(game: &str) -> String {
    Path::new(game).file_stem().map_or(game.into(), |stem| stem.to_string_lossy().into_owned())
}

/// Where in a game to begin.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
pub struct PositionArgs {
    /// Begin from this position, written as `moves` prints it (FEN or EPD for the chess family; .obf for Othello)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub position: Option<String>,
    /// Play these moves first
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
}

impl PositionArgs {
    /// Some moves from the start, with spaces between them.
    pub fn after(moves: &str) -> PositionArgs {
        PositionArgs { position: None, after: Some(moves.to_owned()) }
    }

    pub fn line(&self, game: &Game) -> Result<Line> {
        let mut line = Line::new(game, self.position.as_deref())?;
        let names = self.after.iter().flat_map(|moves| moves.split(|c: char| c.is_whitespace() || c == ','));
        for (number, name) in (1..).zip(names.filter(|name| !name.is_empty())) {
            line.play_named(name).with_context(|| format!("move {number} of --after"))?;
        }
        Ok(line)
    }

    /// The same, for a job that needs a move to be left.
    pub fn unfinished(&self, game: &Game) -> Result<Line> {
        let mut line = self.line(game)?;
        refuse_if_over(&mut line.position).map(|()| line)
    }
}

pub fn refuse_if_over(position: &mut Position) -> Result<()> {
    let Some(outcome) = position.outcome() else { return Ok(()) };
    bail!("there is nothing to play: the game is over ({})", outcome.reason.describe(position.game().rules()))
}

/// For a job that needs a player to have a choice now.
pub fn refuse_unless_choice(position: &mut Position) -> Result<()> {
    refuse_if_over(position)?;
    if position.is_roll() {
        let example = position.move_names()?.swap_remove(0);
        let due = if position.is_before_setup() { "the setup is still to be drawn" } else { "a roll comes first" };
        bail!("there is no move to choose, since {due}; play one of its outcomes, such as `{example}`");
    }
    Ok(())
}

/// For a tool that sees only the pieces on top of a board, and no chance.
pub fn refuse_beyond_pieces(tool: &str, rules: &Rules) -> Result<()> {
    rules.beyond_pieces().map_or(Ok(()), |feature| bail!("{tool} cannot serve a game with {feature}"))
}

/// Overrides the choice between figures and stones.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
pub struct Look {
    /// Draw evolved figures, even in a game of plain stones
    #[arg(long)]
    pub figures: bool,
    /// Draw plain stones, even in a game of moving pieces
    #[arg(long, conflicts_with = "figures")]
    pub stones: bool,
}

impl Look {
    /// The set that was asked for, if one was.
    pub fn chosen(&self, rules: &Rules, seed: u64, context: &Context) -> Option<PieceSet> {
        let figures = || PieceSet::evolve(rules, &Settings::new(Variant::Family, seed), context);
        self.stones.then(|| PieceSet::stones(rules)).or_else(|| self.figures.then(figures))
    }
}
