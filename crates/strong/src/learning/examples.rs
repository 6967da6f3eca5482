//! Positions, with what is to be learned of them.

use crate::design::scored_sets;
use crate::features::Features;
use crate::results::Ended;
use boardwright_engine::{Game, Position, Snapshots, Step};
use boardwright_rules::{Player, Square, Squares};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Serialize, Deserialize)]
pub struct Examples {
    pub(super) positions: Snapshots,
    pub(super) list: Vec<Example>,
    /// Legal steps, and how likely each should be, out of 255 for the likeliest.
    pub(super) steps: Vec<Step>,
    pub(super) shares: Vec<u8>,
    /// For each square at the end of a line: 1 if it is the first player's point, and −1 if the second's.
    pub(super) owners: Vec<i8>,
    pub games: u64,
    pub evaluations: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Example {
    /// The code of the square.
    pub focus: Option<u16>,
    /// The expected result for the mover.
    pub value: Option<f32>,
    pub steps: Range<u32>,
    /// Where its line's owners begin.
    pub owners: Option<u32>,
}

impl Examples {
    pub fn new(game: &Game) -> Examples {
        let (list, steps, shares, owners) = Default::default();
        Examples { positions: Snapshots::new(game), list, steps, shares, owners, games: 0, evaluations: 0 }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn bytes(&self) -> usize {
        self.count() * (self.positions.bytes_each() + size_of::<Example>()) + 5 * self.steps.len() + self.owners.len()
    }

    /// Adds a game that others played, with its winner and margin if they are known.
    pub fn add_record(
        &mut self,
        features: &Features,
        mut position: Position,
        steps: &[Step],
        result: Option<(Option<Player>, Option<f64>)>,
    ) {
        let (mut legal, mut last) = (Vec::new(), None);
        for &step in steps {
            position.steps(&mut legal);
            if position.is_before_setup() {
                position.play_unchecked(step);
                continue;
            }
            let place = self.add(&position, features.focus(&position, last), &legal);
            self.label(place, 0.0, legal.iter().map(|&other| f32::from(other == step)));
            self.list[place].value = result.map(|(winner, margin)| {
                winner
                    .map_or(Ended::Worth(0.0), |winner| features.result(position.turn(), winner, margin))
                    .expectation()
            });
            position.play_unchecked(step);
            last = Some(step);
        }
        self.games += 1;
    }

    /// Adds a position of which nothing is known yet, and gives its place.
    pub(super) fn add(&mut self, position: &Position, focus: Option<Square>, steps: &[Step]) -> usize {
        let first = self.steps.len() as u32;
        self.positions.push(position.snapshot());
        self.steps.extend(steps);
        self.shares.resize(self.steps.len(), 0);
        let (focus, steps) = (focus.map(|square| square.code() as u16), first..self.steps.len() as u32);
        self.list.push(Example { focus, value: None, steps, owners: None });
        self.list.len() - 1
    }

    pub(super) fn label(&mut self, place: usize, value: f32, shares: impl Iterator<Item = f32>) {
        let Range { start, end } = self.list[place].steps;
        self.list[place].value = Some(value);
        self.shares[start as usize..end as usize]
            .iter_mut()
            .zip(shares)
            .for_each(|(kept, share)| *kept = (255.0 * share) as u8);
    }

    /// Tells the examples from `first` on whose point each square became, which teaches far more than the margin does.
    pub(super) fn add_owners(&mut self, first: usize, end: &Position) {
        let (rules, scene) = (end.game().rules(), end.scene(None));
        let points =
            Player::BOTH.map(|player| Vec::from_iter(scored_sets(rules, player).iter().map(|set| scene.set(set))));
        if !points[0].is_empty() {
            self.list[first..].iter_mut().for_each(|example| example.owners = Some(self.owners.len() as u32));
            let has = |sets: &[Squares], square| i8::from(sets.iter().any(|set| set.contains(square)));
            self.owners
                .extend(rules.board.squares.iter().map(|square| has(&points[0], square) - has(&points[1], square)));
        }
    }
}
