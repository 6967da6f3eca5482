//! Playing a game.

use crate::Error;
use boardwright_engine::Rng;
use boardwright_rules::Player as Seat;
use std::fmt;

/// One of the two seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first, from rank 1.
    First,
    /// Moves second.
    Second,
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The first player won, or solved the puzzle.
    First,
    /// The second player won, or the puzzle was failed.
    Second,
    /// A draw, or a game stopped at its limit of plies.
    Draw,
}

/// The results of some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Wins for the first player.
    pub first: u64,
    /// Wins for the second player.
    pub second: u64,
    /// Draws.
    pub draw: u64,
    /// Games with no result, because a counter overflowed.
    pub overflowed: u64,
    /// The moves made in all the games together.
    pub plies: u64,
}

/// A position, with the moves that led to it. It displays as text that [`Game::position`](crate::Game::position)
/// reads.
///
/// ```
/// let mut position = boardwright::Game::open("othello")?.start();
/// assert_eq!(position.moves()?, ["c4", "d3", "e6", "f5"]);
/// position.play("d3")?;
/// assert_eq!(position.to_string(), "8/8/8/3Dd3/3DD3/3D4/8/8 b");
/// # Ok::<(), boardwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position(pub(crate) boardwright_engine::Position);

impl Position {
    /// Who is to move.
    pub fn turn(&self) -> Player {
        [Player::First, Player::Second][self.0.turn().index()]
    }

    /// The legal moves in alphabetical order. A finished game has none. More than a million is an error.
    pub fn moves(&mut self) -> Result<Vec<String>, Error> {
        self.0.move_names().map_err(Error::new)
    }

    /// At a roll of dice or a random setup, each outcome's name and chance. Otherwise there are none.
    ///
    /// ```
    /// let mut position = boardwright::Game::open("ur")?.start();
    /// assert_eq!(position.chances()[2], ("2".to_owned(), 0.375));
    /// position.play("2")?;
    /// assert!(position.chances().is_empty());
    /// # Ok::<(), boardwright::Error>(())
    /// ```
    pub fn chances(&mut self) -> Vec<(String, f64)> {
        self.0.named_rolls()
    }

    /// Plays a move such as `e2e4`. If it is not legal, or a counter overflows, the position stays as it was.
    pub fn play(&mut self, name: &str) -> Result<(), Error> {
        self.0.play_named(name).map(drop).map_err(Error::new)
    }

    /// Takes back the last move, if any was played.
    ///
    /// ```
    /// let game = boardwright::Game::open("amazons")?;
    /// let mut position = game.start();
    /// position.play("d1d7g7")?;
    /// position.undo();
    /// assert_eq!(position.to_string(), game.start().to_string());
    /// # Ok::<(), boardwright::Error>(())
    /// ```
    pub fn undo(&mut self) {
        self.0.undo_move();
    }

    /// The result, if the game is over.
    pub fn outcome(&mut self) -> Option<Outcome> {
        self.0.outcome().map(|outcome| match outcome.winner {
            Some(Seat::First) => Outcome::First,
            Some(Seat::Second) => Outcome::Second,
            None => Outcome::Draw,
        })
    }

    /// The number of sequences of exactly `depth` moves, ignoring the rules that only declare a draw.
    ///
    /// ```
    /// assert_eq!(boardwright::Game::open("chess")?.start().perft(3), 8_902);
    /// # Ok::<(), boardwright::Error>(())
    /// ```
    pub fn perft(&mut self, depth: u32) -> u64 {
        self.0.perft(depth)
    }

    /// Plays uniformly random games from here. The same seed gives the same tally.
    ///
    /// ```
    /// let tally = boardwright::Game::open("tic-tac-toe")?.start().playouts(1_000, 1);
    /// assert!(tally.first > tally.second);
    /// # Ok::<(), boardwright::Error>(())
    /// ```
    pub fn playouts(&mut self, games: u64, seed: u64) -> Tally {
        let boardwright_engine::Tally { wins: [first, second], draws, overflowed, plies, .. } =
            self.0.playouts(&mut Rng::new(seed), games);
        Tally { first, second, draw: draws - overflowed, overflowed, plies }
    }

    /// The board drawn in plain text.
    pub fn diagram(&self) -> String {
        self.0.diagram()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
