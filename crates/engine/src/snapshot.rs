//! Positions without the games that led to them, stored by the million.

use crate::layout::{self, PLY, TURN};
use crate::{Game, Position};
use boardwright_rules::{Player, Square};
use serde::{Deserialize, Serialize};

/// What stands on the board, and whose turn it is.
#[derive(Clone, Copy)]
pub struct Snapshot<'a>(pub(crate) &'a [u64]);

impl<'a> Snapshot<'a> {
    /// The state, as the game's programs read it.
    #[inline]
    pub fn words(self) -> &'a [u64] {
        self.0
    }

    #[inline]
    pub fn turn(self) -> Player {
        layout::player(self.0[TURN])
    }

    #[inline]
    pub fn ply(self) -> u32 {
        self.0[PLY] as u32
    }
}

/// Snapshots of one game, side by side in memory.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshots {
    words: Vec<u64>,
    stride: usize,
}

impl Snapshots {
    pub fn new(game: &Game) -> Snapshots {
        Snapshots { words: Vec::new(), stride: game.0.layout.len }
    }

    pub fn of_one(snapshot: Snapshot) -> Snapshots {
        Snapshots { words: snapshot.0.to_vec(), stride: snapshot.0.len() }
    }

    /// `words` must be what [`Snapshots::into_words`] gave for the same rules.
    pub fn from_words(game: &Game, words: Vec<u64>) -> Snapshots {
        Snapshots { words, ..Snapshots::new(game) }
    }

    pub fn into_words(self) -> Vec<u64> {
        self.words
    }

    pub fn bytes_each(&self) -> usize {
        self.stride * size_of::<u64>()
    }

    pub fn push(&mut self, snapshot: Snapshot) {
        self.words.extend(&snapshot.0[..self.stride]);
    }

    #[inline]
    pub fn set(&mut self, index: usize, snapshot: Snapshot) {
        self.words[index * self.stride..][..self.stride].copy_from_slice(snapshot.0);
    }

    #[inline]
    pub fn get(&self, index: usize) -> Snapshot<'_> {
        Snapshot(&self.words[index * self.stride..][..self.stride])
    }
}

impl Position {
    #[inline]
    pub fn snapshot(&self) -> Snapshot<'_> {
        Snapshot(self.state())
    }
}

impl Game {
    /// [`Position::material`] for a snapshot of this game.
    #[inline(always)]
    pub fn material(&self, snapshot: Snapshot) -> [u32; 2] {
        self.0.layout.material(snapshot.0)
    }

    /// [`Position::number_on`] for a snapshot of this game.
    pub fn number_on(&self, snapshot: Snapshot, number: usize, square: Square) -> u32 {
        self.0.layout.number_on(snapshot.0, number, square)
    }

    /// The position of a snapshot of this game, with no earlier positions.
    pub fn restore(&self, snapshot: Snapshot) -> Position {
        Position::new(self.clone(), snapshot.0[..self.0.layout.len].to_vec())
    }
}
