//! The page of a review.

use super::advice::RATE_GAMES;
use super::cases::{Case, Outcome};
use super::{Pattern, Review, Side};
use crate::page::{Body, Card, Plan, table};
use boardwright_report::words::{counted, heading, times};
use boardwright_report::{Cell, Chapter, Figure};

const BOARDS: usize = 3;
/// Positions are chosen from this many of the most recent, which the player may remember.
const RECENT: usize = 12;
/// The rating shown is the mean of so many recent games.
const RATED_GAMES: usize = 50;
/// Fewer chances than this are counted, with no percentage.
const SHARE_CHANCES: usize = 5;

impl Review {
    pub(super) fn to_html(&self) -> String {
        let ratings = self.games.iter().filter_map(|(recorded, seat)| recorded.ratings[seat.index()]);
        let ratings: Vec<_> = ratings.take(RATED_GAMES).map(f64::from).collect();
        let rating = (!ratings.is_empty())
            .then(|| format!("lately rated about {:.0}", ratings.iter().sum::<f64>() / ratings.len() as f64));
        let facts = [Some(counted(self.games.len(), "game")), rating, Some(format!("checked by {}", self.engine))];
        let worst = self.weaknesses().first().and_then(|&(tactic, outcome, _)| self.telling(tactic, outcome).next());
        let themes = (0..self.patterns.len()).filter_map(|tactic| self.theme(tactic));
        Body {
            title: format!("Tactics in {}’s games", self.player),
            facts: facts.into_iter().flatten().collect(),
            plan: Some(Plan { advice: self.advice(), board: worst.map(|case| self.board(case)) }),
            chapters: [self.comparison()].into_iter().chain(themes).collect(),
        }
        .into_page(self.is_complete)
    }

    /// Recent cases in which much was at stake.
    fn telling(&self, tactic: usize, outcome: Outcome) -> impl Iterator<Item = &Case> {
        let mut recent: Vec<_> = self.distinct(self.cases_of(tactic, outcome)).take(RECENT).collect();
        recent.sort_by(|a, b| b.stakes().total_cmp(&a.stakes()));
        recent.into_iter().take(BOARDS)
    }

    fn comparison(&self) -> Chapter {
        let has_rates = self.games.len() >= RATE_GAMES;
        let finds = |side: &Side| {
            let chances = side.found + side.missed;
            let count = format!("{} of {chances}", side.found);
            match chances {
                0 => Cell::new("–"),
                1..SHARE_CHANCES => Cell::new(count),
                _ => Cell::new(format!("{:.0}%", 100.0 * side.found as f64 / chances as f64)).noting(count),
            }
        };
        let falls = |side: &Side| match 100.0 * side.allowed as f64 / self.games.len() as f64 {
            _ if side.allowed == 0 => Cell::new("never"),
            rate if has_rates => Cell::new(format!("{rate:.1}")).noting(times(side.allowed)),
            _ => Cell::new(times(side.allowed)),
        };
        let row = |pattern: &Pattern| {
            let judged = |cell: Cell, outcome| {
                cell.with_class(["flagged", "", "better"][(pattern.standing(outcome) + 1) as usize])
            };
            vec![
                Cell::new(heading(&pattern.name)).noting(&pattern.sentence),
                judged(finds(&pattern.player), Outcome::Found),
                finds(&pattern.opponents),
                judged(falls(&pattern.player), Outcome::Allowed),
                falls(&pattern.opponents),
            ]
        };
        let fall = if has_rates { "You allow it, in 100 games" } else { "You allowed it" };
        let head =
            ["Pattern", "You find", "Opponents find", fall, if has_rates { "Opponents do" } else { "Opponents did" }];
        let introduction = "A chance counts only if the move before was a mistake, and the engine's line shows the pattern \
                winning. A mistake counts only if a deeper search finds it much worse than another move, in a game that \
                could still be saved. Bold figures are clearly better (green) or worse (orange) than your opponents'. \
                All your mistakes are in puzzles.pgn, the most recent first, for a Lichess study or any chess program \
                to import.";
        Chapter::new("", "You and your opponents", introduction, vec![table(head, self.patterns.iter().map(row))])
    }

    fn theme(&self, tactic: usize) -> Option<Chapter> {
        let card = |(outcome, verb): (Outcome, &str)| {
            let count = self.cases_of(tactic, outcome).count();
            let boards = self.telling(tactic, outcome).map(|case| self.board(case)).collect();
            let file = self
                .puzzles_of(tactic, outcome)
                .next()
                .map(|_| format!("To train on: {}", self.puzzle_file(tactic, outcome)));
            let title = format!("You {verb} it {}", times(count));
            let card = Card { sentence: file.unwrap_or_default(), boards, ..Card::default() };
            (count > 0).then(|| Figure::new(title, "", card).wide())
        };
        let cards = [(Outcome::Missed, "missed"), (Outcome::Allowed, "allowed"), (Outcome::Found, "found")].map(card);
        let (figures, Pattern { name, sentence, .. }) =
            (Vec::from_iter(cards.into_iter().flatten()), &self.patterns[tactic]);
        (!figures.is_empty()).then(|| Chapter::new("", &heading(name), sentence, figures))
    }
}
