//! A game as GTP sees it: either colour may move at any time, and passes end nothing.

use anyhow::{Context as _, Result};
use boardwright_engine::Line;
use boardwright_players::outside::{PASS, SWAP, skip_turn};
use boardwright_requests::GameArgs;
use boardwright_rules::Player;
use boardwright_work::Context;

pub struct Board {
    pub game: GameArgs,
    pub context: Context,
    /// The game under the rules, whose passes need not be those that were played.
    pub line: Line,
    /// The controller's moves, which are what `undo` takes back.
    played: Vec<(Player, String)>,
}

impl Board {
    pub fn new(game: GameArgs, context: &Context) -> Result<Board> {
        let loaded = game.load(context)?;
        anyhow::ensure!(!loaded.rules().has_chance(), "GTP cannot serve a game with dice or a random setup");
        Ok(Board { line: Line::new(&loaded, None)?, game, context: context.clone(), played: Vec::new() })
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        let options = &self.line.position.game().rules().options;
        options.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// The same moves under another option.
    pub fn with_option(&self, name: &str, value: &str) -> Result<Board> {
        let mut board = Board::new(self.game.with_option(name, value), &self.context)?;
        self.played.iter().try_for_each(|(mover, name)| board.play(*mover, name)).map(|()| board)
    }

    pub fn clear(&mut self) -> Result<()> {
        (self.line, self.played) = (Line::new(self.line.position.game(), None)?, Vec::new());
        Ok(())
    }

    /// The game with this player to move. Passes that ended it are forgotten, and a turn is skipped if need be.
    pub fn for_turn_of(&self, mover: Player) -> Result<Line> {
        let mut line = self.line.clone();
        if line.position.turn() != mover || line.position.outcome().is_some() {
            while line.moves().last().is_some_and(|name| name == PASS) {
                line.undo();
            }
        }
        if line.position.turn() != mover {
            skip_turn(&mut line)?;
        }
        Ok(line)
    }

    /// A move that fails changes nothing.
    pub fn play(&mut self, mover: Player, name: &str) -> Result<()> {
        let mut line = self.for_turn_of(mover)?;
        self.line = match line.play_named(name) {
            Ok(()) => line,
            Err(_) if name == SWAP && self.leaves_swap_open()? => {
                let mut swapped = self.with_option(SWAP, "on")?.for_turn_of(mover)?;
                swapped.play_named(SWAP)?;
                Line::new(line.position.game(), Some(&swapped.position.to_string()))?
            }
            Err(refusal) => return Err(refusal.into()),
        };
        self.played.push((mover, name.to_owned()));
        Ok(())
    }

    /// GTP has no command for the swap rule, so a controller may swap unless the user has set that option.
    fn leaves_swap_open(&self) -> Result<bool> {
        Ok(self.option(SWAP).is_some()
            && self.game.rulebook()?.options.iter().all(|(name, _)| !name.eq_ignore_ascii_case(SWAP)))
    }

    pub fn undo(&mut self) -> Result<()> {
        self.played.pop().context("no move has been played")?;
        let played = std::mem::take(&mut self.played);
        self.clear()?;
        played.iter().try_for_each(|(mover, name)| self.play(*mover, name))
    }
}
