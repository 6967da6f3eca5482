//! The nine strategic metrics: what a piece does in its game.

use crate::metrics::{Metrics, Names, mean};
use boardwright_explain::{Stakes, Word, Words};
use boardwright_rules::{Action, Cells, Kind, Offset, Piece, Player, Rules, Square, Squares};

/// A piece's part in its game.
pub type Strategic = Metrics<9>;

impl Names for Strategic {
    const NAMES: &[(&str, &str)] = &[
        ("s_po", "share of army"),
        ("s_ec", "captures"),
        ("s_pw", "place wins"),
        ("s_cw", "loss loses"),
        ("s_ba", "board reached"),
        ("s_mr", "moves to cross"),
        ("s_lm", "legal moves"),
        ("s_sd", "step length"),
        ("s_dd", "move length"),
    ];
}

impl Strategic {
    /// Of the first player's piece, unless only the second starts with one or can move one.
    pub fn of(rules: &Rules, kind: Kind) -> Strategic {
        let starts_of = |piece| rules.start.iter().filter(move |start| start.1 == piece).map(|start| start.0);
        let can_move = |player| {
            rules
                .turn(player)
                .moves
                .iter()
                .any(|rule| matches!(rule.action, Action::Go { kind: mover, .. } if mover == kind))
        };
        let claim = |&player: &Player| (starts_of(Piece::owned(kind, player)).next().is_some(), can_move(player));
        let piece =
            Piece::owned(kind, rules.players().iter().copied().rev().max_by_key(claim).unwrap_or(Player::First));
        let words = Words::of(rules, piece);
        let army = rules.start.iter().filter(|start| start.1.owner == piece.owner).count();
        let (starts, stakes): (Squares, _) = (starts_of(piece).collect(), Stakes::of(rules, piece));
        // A piece that is dropped, or made by promotion, might begin anywhere.
        let origins = if starts.is_empty() { rules.board.squares } else { starts };
        let tours: Vec<Tour> = origins.iter().map(|origin| Tour::from(origin, &words)).collect();
        let mobility = |tour: &Tour| mean(tour.squares.iter().map(|square| words.destinations(square).len() as f64));
        let over_words = |measure: &dyn Fn(&Word) -> f64| mean(words.words.iter().map(measure));
        let length = |offset| length(rules.board.cells, offset);
        Metrics([
            starts.len() as f64 / army.max(1) as f64,
            over_words(&|word| f64::from(word.ends_on_opponent())),
            f64::from(stakes.place),
            f64::from(stakes.loss),
            mean(tours.iter().map(|tour| tour.squares.len() as f64)) / rules.board.squares.len() as f64,
            tours.iter().map(|tour| f64::from(tour.moves)).fold(0.0, f64::max),
            mean(tours.iter().map(mobility)),
            over_words(&|word| word.letters.iter().map(|letter| length(letter.offset)).fold(0.0, f64::max)),
            over_words(&|word| length(word.displacement())),
        ])
    }

    /// `s_po`.
    pub fn share_of_army(&self) -> f64 {
        self.0[0]
    }

    /// `s_cw`.
    pub fn is_vital(&self) -> bool {
        self.0[3] > 0.0
    }

    /// `s_sd`.
    pub fn step_length(&self) -> f64 {
        self.0[7]
    }

    /// `s_ba`, `s_mr`, `s_lm`, `s_sd` and `s_dd`.
    pub fn movement(&self) -> Metrics<5> {
        let [_, _, _, _, movement @ ..] = self.0;
        Metrics(movement)
    }

    /// A rough worth: the legal moves, and more of them count the more of the board the piece can reach.
    pub fn power(&self) -> f64 {
        self.0[6] * (1.0 + self.0[4])
    }
}

/// Everywhere that a piece can go from one square.
struct Tour {
    squares: Squares,
    /// To the farthest of them.
    moves: u32,
}

impl Tour {
    fn from(origin: Square, words: &Words) -> Tour {
        let (mut tour, mut frontier) = (Tour { squares: origin.into(), moves: 0 }, Squares::from(origin));
        loop {
            frontier = frontier.iter().fold(Squares::NONE, |all, from| all | words.destinations(from)) - tour.squares;
            if frontier.is_empty() {
                return tour;
            }
            tour = Tour { squares: tour.squares | frontier, moves: tour.moves + 1 };
        }
    }
}

/// In cells, between their centres.
fn length(cells: Cells, Offset { dx, dy }: Offset) -> f64 {
    f64::from(dx * dx + dy * dy + if cells == Cells::Hexagonal { dx * dy } else { 0 }).sqrt()
}
