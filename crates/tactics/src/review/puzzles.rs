//! A review's mistakes as puzzles in PGN.

use super::Review;
use super::cases::{Case, Outcome};
use boardwright_records::{Note, Recorded, Remark, pgn};
use boardwright_report::words::heading;
use std::collections::BTreeMap;

const ALL: &str = "puzzles.pgn";

impl Review {
    /// The player is to move and to do better. What happened in the game is a variation, and so is each other answer.
    fn puzzle(&self, case: &Case) -> String {
        let (recorded, start) = (&self.games[case.game].0, self.position(case, case.step));
        let name = heading(&self.patterns[case.lesson.tactic].name).to_lowercase();
        let (played, tactic) = (&case.verdict.played.best, case.lesson.moves.concat());
        let (task, event, solution, happened) = match case.outcome {
            Outcome::Missed => ("Find the move you missed.", "Missed", tactic, played.clone()),
            _ => ("Find a safe move.", "Fell for", case.verdict.best.best.clone(), [played.clone(), tactic].concat()),
        };
        let comment = |ply: u32, text: &str| Note { ply, remark: Remark::Comment(text.into()) };
        let variation = |steps, notes| Note { ply: 1, remark: Remark::Variation(steps, notes) };
        let blame = vec![Note { ply: 1, remark: Remark::Glyph(2) }, comment(1, "Played in the game.")];
        let others = case.answers.iter().skip(1).filter_map(|name| start.clone().play_named(name).ok());
        let others = others.map(|other| variation(other.to_vec(), vec![comment(1, "Also good.")]));
        let notes = [comment(0, task), variation(happened, blame)].into_iter().chain(others).collect();
        let kept = ["Site", "Date", "Link"]
            .into_iter()
            .filter_map(|tag| Some((tag.to_owned(), recorded.tag(tag)?.to_owned())));
        let puzzle = Recorded {
            players: recorded.players.clone(),
            tags: [("Event".to_owned(), format!("{event}: {name}"))].into_iter().chain(kept).collect(),
            start: Some(start),
            steps: solution,
            notes,
            ..Recorded::default()
        };
        pgn::text(self.game(), &puzzle) + "\n"
    }

    pub(super) fn puzzles_of(&self, tactic: usize, outcome: Outcome) -> impl Iterator<Item = &Case> {
        self.distinct(self.cases_of(tactic, outcome).filter(|case| case.outcome != Outcome::Found))
    }

    pub(super) fn puzzle_file(&self, tactic: usize, outcome: Outcome) -> String {
        let name: String = self.patterns[tactic]
            .name
            .chars()
            .take(40)
            .map(|own| if own.is_ascii_alphanumeric() { own } else { '-' })
            .collect();
        format!("{}-{}-{name}.pgn", if outcome == Outcome::Missed { "missed" } else { "fell-for" }, tactic + 1)
    }

    pub(super) fn puzzle_files(&self) -> BTreeMap<String, String> {
        let mut files = BTreeMap::from([(ALL.to_owned(), self.mistakes().map(|case| self.puzzle(case)).collect())]);
        for (tactic, outcome) in self.topics() {
            let text: String = self.puzzles_of(tactic, outcome).map(|case| self.puzzle(case)).collect();
            files.extend((!text.is_empty()).then(|| (self.puzzle_file(tactic, outcome), text)));
        }
        files
    }
}
