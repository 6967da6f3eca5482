//! How a game is drawn. None of it changes play, or is part of the fingerprint.

use crate::analysis::Term;
use crate::{Cond, Number, Offset, Player, Rules, Set, Square, Squares, Verdict};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Looks {
    /// Where there are any, pieces stand on their points and no cells are drawn.
    pub lines: Vec<Vec<Square>>,
    /// Whether the cells are shaded in turn, and whether pieces are discs, if the rules say.
    pub is_chequered: Option<bool>,
    pub has_discs: Option<bool>,
    /// For each player, squares whose outer edges are in that player's colour.
    pub sides: [Squares; 2],
    pub outlined: Vec<Squares>,
    /// Words to write in the middle of some squares.
    pub labels: Vec<(String, Squares)>,
    /// Squares to point out in each position, in a player's colour or in nobody's.
    pub spots: Vec<(Option<Player>, Set)>,
    /// The counters that the rules show or hide, by name.
    pub counters: BTreeMap<String, bool>,
}

impl Rules {
    /// Whether anything is ever on the board. A game of dice alone has one that nobody need see.
    pub fn has_board(&self) -> bool {
        let picks = self.move_rules().any(|rule| rule.action.squares().is_some());
        picks || !self.kinds.is_empty() || !self.numbers.is_empty() || !self.looks.spots.is_empty()
    }

    /// The edges that are drawn in a player's colour, each as a square and the step that leaves the board across it.
    pub fn coloured_edges(&self) -> Vec<(Player, Square, Offset)> {
        let (board, mut edges) = (&self.board, Vec::new());
        for (player, step) in
            Player::BOTH.into_iter().flat_map(|player| board.orthogonal().into_iter().map(move |step| (player, step)))
        {
            let [own, other] =
                [player, player.opponent()].map(|player| self.looks.sides[player.index()] & board.border(step));
            // A corner that both players have is coloured as the edges beside it are.
            let continued =
                board.orthogonal().into_iter().fold(own - other, |all, along| all | board.shift(own - other, along));
            edges.extend((own & continued).iter().map(|square| (player, square, step)));
        }
        edges
    }

    /// Whether a player at the board should see a counter. Unless the rules say, a tally is shown if it can win or lose
    /// the game, or allow a move.
    pub fn shows_counter(&self, index: usize) -> bool {
        let counter = &self.counters[index];
        if let Some(&is_shown) = self.looks.counters.get(&counter.name) {
            return is_shown;
        }
        let both = [index, self.counterpart(index)];
        let reads =
            |term: Term| term.any(|part| matches!(part, Term::Number(Number::Counter(read)) if both.contains(read)));
        let decides = self.turns.iter().any(|turn| {
            let endings = turn.endings.iter().filter(|ending| matches!(ending.verdict, Verdict::Win(_)));
            let tests = turn.moves.iter().flat_map(|rule| [&rule.guard, &rule.ban]);
            endings.map(|ending| &ending.when).chain(tests).any(|cond: &Cond| reads(Term::Cond(cond)))
        });
        let is_scored = self.scoring.iter().any(|scoring| reads(Term::Number(&scoring.margin)));
        let holds_bonus = index >= self.declared_counters().len();
        !counter.counts.is_tally() || decides || is_scored || holds_bonus
    }
}
