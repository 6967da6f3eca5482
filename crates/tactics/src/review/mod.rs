//! What one player finds, misses and allows, beside their opponents.

mod advice;
mod cases;
mod chances;
mod drills;
mod lessons;
mod page;
mod puzzles;
mod recency;
mod verdict;

pub use advice::Advice;
pub use drills::Drill;
pub use recency::sort_latest_first;

use crate::analyst::Analyst;
use crate::stats::{Mean, Measurement};
use crate::{Expert, Tactics};
use boardwright_engine::{Game, Rng};
use boardwright_players::{Entrant, Forfeit};
use boardwright_records::Recorded;
use boardwright_rules::Player;
use boardwright_work::Context;
use cases::{Case, Outcome};
use chances::Finder;
use rayon::prelude::*;
use serde::Serialize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The games are cut into this many parts, each with new engines, whatever the number of threads.
const PARTS: usize = 32;
const LEAST_A_PART: usize = 8;

pub struct Review {
    expert: Expert,
    player: String,
    engine: String,
    /// The games that were looked at, each with the player's seat.
    games: Vec<(Recorded, Player)>,
    /// The most recent first.
    cases: Vec<Case>,
    pub is_complete: bool,
    patterns: Vec<Pattern>,
}

/// One tactic in the player's games.
#[derive(Serialize)]
struct Pattern {
    name: String,
    sentence: String,
    player: Side,
    opponents: Side,
    /// In how many games either side allowed it, and in how many either had the chance.
    #[serde(skip)]
    games: [usize; 2],
}

#[derive(Serialize)]
struct Side {
    found: usize,
    missed: usize,
    /// The times that this side gave the other the chance, and those of them that were taken.
    allowed: usize,
    fell_for: usize,
    /// The share of its chances that it took.
    finds: Option<Measurement>,
    allows_a_game: Option<Measurement>,
    falls_a_game: Option<Measurement>,
}

/// The engines of a review. The screens, of which the quickest comes first, only choose what the thorough one is asked.
pub struct Reviewers {
    pub screens: Vec<Entrant>,
    pub thorough: Entrant,
    /// It knows little but material, and so must fault a move by more to be believed.
    pub counts_material: bool,
    /// A still deeper one, which must agree with the answers of each drill.
    pub examiner: Option<Entrant>,
    pub seed: u64,
}

impl Tactics {
    /// The bundled tactics, forced wins, the capture of a more valuable piece, and other ways to win material.
    pub fn for_review(game: &Game) -> Tactics {
        let mut tactics = Tactics::bundled_and(game, include_str!("../../bundled/review.know"));
        tactics.list.sort_by_key(|tactic| lessons::plainness(&tactic.name));
        tactics
    }

    /// Those of a review that the board alone shows, with no engine's line to bear them out.
    pub fn for_board(game: &Game) -> Tactics {
        let mut tactics = Tactics::for_review(game);
        tactics.list.retain(|tactic| ![lessons::FORCED_WIN, lessons::CATCH_ALL].contains(&tactic.name.as_str()));
        tactics
    }
}

impl Review {
    /// Takes each game with the player's seat in it. If it is stopped, it holds the games that it had finished.
    pub fn new(
        expert: Expert,
        mut games: Vec<(Recorded, Player)>,
        reviewers: &Reviewers,
        context: &Context,
    ) -> Result<Review, Forfeit> {
        sort_latest_first(&mut games, |(recorded, _)| recorded);
        let (size, done) = (games.len().div_ceil(PARTS).max(LEAST_A_PART), AtomicUsize::new(0));
        let part = |(number, part): (usize, &[(Recorded, Player)])| {
            let analyst = |entrant| Analyst::new(entrant, Rng::for_job(reviewers.seed, number as u64), context);
            let mut finder = Finder {
                expert: &expert,
                standard: verdict::Standard::new(expert.tactics().game(), reviewers.counts_material),
                context,
                screens: reviewers.screens.iter().map(analyst).collect::<Result<_, _>>()?,
                thorough: analyst(&reviewers.thorough)?,
                examiner: reviewers.examiner.as_ref().map(analyst).transpose()?,
            };
            let each = part.iter().map(|(recorded, seat)| {
                context.report("reviewing", done.fetch_add(1, Relaxed) as f64 / games.len() as f64);
                let cases = (!context.is_over()).then(|| finder.cases(recorded, *seat));
                cases.filter(|_| !context.is_over()).transpose()
            });
            each.collect::<Result<Vec<_>, _>>()
        };
        let parts = games.par_chunks(size).with_max_len(1).enumerate().map(part).collect::<Result<Vec<_>, _>>()?;
        let player = games.first().map(|(recorded, seat)| recorded.players[seat.index()].clone()).unwrap_or_default();
        let (engine, is_complete) = (reviewers.thorough.name.clone(), !context.is_over());
        let mut review = Review { expert, player, engine, games: vec![], cases: vec![], is_complete, patterns: vec![] };
        for (game, cases) in games.into_iter().zip(parts.into_iter().flatten()) {
            let Some(cases) = cases else { continue };
            review.cases.extend(cases.into_iter().map(|case| Case { game: review.games.len(), ..case }));
            review.games.push(game);
        }
        let tactics = review.expert.tactics();
        let pattern = |(index, tactic): (usize, &crate::Tactic)| Pattern {
            name: tactic.name.clone(),
            sentence: tactics.sentence(tactic),
            player: review.side(index, true),
            opponents: review.side(index, false),
            games: [true, false].map(|is_fall| review.games_with(index, is_fall)),
        };
        review.patterns = tactics.list.iter().enumerate().map(pattern).collect();
        Ok(review)
    }

    fn side(&self, tactic: usize, is_player: bool) -> Side {
        let mut finds = Mean::default();
        let [mut allowed, mut falls] = [(); 2].map(|()| vec![0; self.games.len()]);
        for case in self.cases.iter().filter(|case| case.lesson.tactic == tactic && self.is_own(case) == is_player) {
            match case.outcome {
                Outcome::Allowed => {
                    allowed[case.game] += 1;
                    falls[case.game] += usize::from(case.is_punished);
                }
                outcome => finds.add(case.game, f64::from(outcome == Outcome::Found)),
            }
        }
        let a_game = |counts: &[usize]| {
            let mut mean = Mean::default();
            counts.iter().enumerate().for_each(|(game, &count)| mean.add(game, count as f64));
            mean.size().filter(|_| counts.len() > 1)
        };
        Side {
            found: finds.sum as usize,
            missed: finds.count - finds.sum as usize,
            allowed: allowed.iter().sum(),
            fell_for: falls.iter().sum(),
            finds: finds.share(),
            allows_a_game: a_game(&allowed),
            falls_a_game: a_game(&falls),
        }
    }

    fn games_with(&self, tactic: usize, is_fall: bool) -> usize {
        let counts = |case: &&Case| case.lesson.tactic == tactic && (case.outcome == Outcome::Allowed) == is_fall;
        cases::games_of(self.cases.iter().filter(counts))
    }

    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({
            "format": 1,
            "rules": format!("{:016x}", self.game().rules().fingerprint),
            "player": self.player,
            "games": self.games.len(),
            "engine": self.engine,
            "complete": self.is_complete,
            "advice": self.advice(),
            "patterns": self.patterns,
            "drills": self.drills(),
        })
    }

    /// Each file's name and text: the page, the figures, and the puzzles together and by theme.
    pub fn files(&self) -> Vec<(String, String)> {
        let mut files =
            vec![("index.html".to_owned(), self.to_html()), ("review.json".into(), format!("{:#}\n", self.to_json()))];
        files.extend(self.puzzle_files());
        files
    }

    fn game(&self) -> &Game {
        self.expert.tactics().game()
    }
}
