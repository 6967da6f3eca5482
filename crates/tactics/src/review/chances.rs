//! Finds the tactical chances in a game, and what each player made of them.
//!
//! A chance is a position where the move before gave much away, and a tactic takes it. So a routine recapture is none,
//! and a tactic that goes unnoticed for several moves counts once for each time that it could have been stopped.

use super::cases::{Case, Outcome};
use super::lessons::{Lesson, lesson};
use super::verdict::{Standard, Verdict, score_of};
use crate::Expert;
use crate::analyst::{Analyst, Opinion};
use crate::examples::{beginning, move_starts};
use boardwright_engine::{Line, Step};
use boardwright_players::Forfeit;
use boardwright_records::{Recorded, Winner};
use boardwright_rules::Player;
use boardwright_work::Context;
use std::collections::hash_map::{Entry, HashMap};

/// A screen passes on whatever comes to this share of a gift.
const SUSPICION: f64 = 0.6;

pub struct Finder<'a> {
    pub expert: &'a Expert,
    pub standard: Standard,
    pub context: &'a Context,
    /// The quickest first. Each looks at what the one before has left, so that the thorough engine need not.
    pub screens: Vec<Analyst<'a>>,
    pub thorough: Analyst<'a>,
    pub examiner: Option<Analyst<'a>>,
}

/// One game, as far as it has been looked at.
struct Reading<'a> {
    line: Line,
    steps: &'a [Step],
    result: Option<Winner>,
    /// Where each ply begins among the steps.
    starts: Vec<usize>,
    /// By screen and ply, since a position is also asked about as the one before the next.
    opinions: HashMap<(usize, usize), Opinion>,
    verdicts: HashMap<usize, Verdict>,
}

impl<'a> Reading<'a> {
    /// There is none at the end of the game.
    fn played(&self, ply: usize) -> Option<&'a [Step]> {
        Some(&self.steps[self.starts[ply]..*self.starts.get(ply + 1)?])
    }

    fn line_at(&mut self, ply: usize) -> &mut Line {
        while self.line.steps().len() > self.starts[ply] {
            self.line.undo();
        }
        self.line.play(&self.steps[self.line.steps().len()..self.starts[ply]]);
        &mut self.line
    }

    /// The position as a puzzle gives it. A search that knew the moves before would take one repetition for a draw.
    fn puzzle_at(&mut self, ply: usize) -> Line {
        let line = self.line_at(ply);
        let (game, text) = (line.position.game(), line.position.to_string());
        let Some(mut alone) = Line::new(game, Some(&text)).ok().filter(|_| game.rules().uses_fen) else {
            return line.clone();
        };
        alone.position.play_past_draws();
        alone
    }
}

impl Finder<'_> {
    /// Both players' cases, in the order of the game, and at most one mistake for a move. `seat` is whom to drill.
    pub fn cases(&mut self, recorded: &Recorded, seat: Player) -> Result<Vec<Case>, Forfeit> {
        let game = self.expert.tactics().game();
        let (line, starts) = (beginning(recorded, game), move_starts(recorded, game));
        let ((opinions, verdicts), mut cases) = (Default::default(), Vec::new());
        let mut reading = Reading { line, steps: &recorded.steps, result: recorded.result, starts, opinions, verdicts };
        for ply in (1..reading.starts.len()).take_while(|_| !self.context.is_over()) {
            if self.is_suspect(&mut reading, ply)? {
                self.confirm(&mut reading, ply, &mut cases)?;
            }
        }
        for case in cases.iter_mut().filter(|case| case.player == seat && case.outcome != Outcome::Found) {
            let ply = reading.starts.partition_point(|&start| start < case.step);
            case.answers = self.answers(&mut reading.puzzle_at(ply), &case.verdict)?;
        }
        Ok(cases)
    }

    /// The names of the moves that a drill accepts, if the position makes one.
    fn answers(&mut self, line: &mut Line, verdict: &Verdict) -> Result<Vec<String>, Forfeit> {
        let answers = self.standard.at(&line.position).answers(&mut self.thorough, line, verdict)?;
        if let Some(examiner) = self.examiner.as_mut().filter(|_| !answers.is_empty())
            && !self.standard.upholds(examiner, line, &answers)?
        {
            return Ok(Vec::new());
        }
        Ok(answers.iter().map(|answer| line.position.game().move_name(line.position.turn(), answer)).collect())
    }

    /// Whether every screen takes the move before this ply for a mistake.
    fn is_suspect(&mut self, reading: &mut Reading, ply: usize) -> Result<bool, Forfeit> {
        let (mover, mut steps) = (reading.line_at(ply - 1).position.turn(), Vec::new());
        let position = &mut reading.line_at(ply).position;
        if position.turn() == mover
            || position.steps(&mut steps).is_some()
            || self.expert.consult(position, &steps, self.context).all_suggestions().iter().all(Vec::is_empty)
        {
            return Ok(false);
        }
        for screen in 0..self.screens.len() {
            let [before, now] = [self.screened(reading, screen, ply - 1)?, self.screened(reading, screen, ply)?];
            let is_gift = self.standard.is_gift(SUSPICION, [score_of(&before)?, -score_of(&now)?]);
            if !is_gift || reading.played(ply - 1) == Some(&before.best) {
                return Ok(false);
            }
            // A first screen's lines are too short to show what a tactic wins.
            if screen > 0 && self.lesson(reading, ply, &now)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn screened(&mut self, reading: &mut Reading, screen: usize, ply: usize) -> Result<Opinion, Forfeit> {
        reading.line_at(ply);
        Ok(match reading.opinions.entry((screen, ply)) {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => entry.insert(self.screens[screen].opinion(&mut reading.line)?).clone(),
        })
    }

    fn verdict(&mut self, reading: &mut Reading, ply: usize) -> Result<Verdict, Forfeit> {
        if let Some(known) = reading.verdicts.get(&ply) {
            return Ok(known.clone());
        }
        let (played, line) = (reading.played(ply), &mut reading.puzzle_at(ply));
        let verdict = self.standard.judge(&mut self.thorough, line, played)?;
        reading.verdicts.insert(ply, verdict.clone());
        Ok(verdict)
    }

    fn lesson(&mut self, reading: &mut Reading, ply: usize, opinion: &Opinion) -> Result<Option<Lesson>, Forfeit> {
        let (last, analyst) = (reading.played(ply - 1), self.screens.first_mut().unwrap_or(&mut self.thorough));
        lesson(self.expert, analyst, reading.line_at(ply), last.unwrap_or_default(), opinion, self.context)
    }

    /// Adds the cases of a chance at this ply, if the thorough engine agrees that there was one.
    fn confirm(&mut self, reading: &mut Reading, ply: usize, cases: &mut Vec<Case>) -> Result<(), Forfeit> {
        let (standard, reply) = (self.standard.at(&reading.line_at(ply).position), self.verdict(reading, ply)?);
        let (is_answered, is_missed) = (reading.played(ply).is_some(), standard.is_mistake(reply.scores));
        let offered = self.lesson(reading, ply, &reply.best)?;
        let taken = match is_answered && !is_missed {
            true if reply.played.best == reply.best.best => offered.clone(),
            true => self.lesson(reading, ply, &reply.played)?,
            false => None,
        };
        // What was played is the lesson, unless it passed over a forced win.
        let lessons = [&taken, &offered].into_iter().flatten();
        let Some(allowed) = lessons.min_by_key(|lesson| lesson.mate.is_none()).cloned() else { return Ok(()) };
        let missed = offered.filter(|_| is_missed);
        let mut gift = self.verdict(reading, ply - 1)?;
        // The search of the reply saw one ply further, and both must agree.
        gift.scores[1] = gift.scores[1].max(-reply.scores[0]);
        if gift.best.best == gift.played.best || !standard.is_gift(1.0, gift.scores) {
            return Ok(());
        }
        let player = reading.line_at(ply).position.turn();
        let is_punished = if is_answered { !is_missed } else { reading.result == Some(player.into()) };
        let case = |outcome, lesson, verdict: &Verdict| {
            let is_fall = outcome == Outcome::Allowed;
            Case {
                game: 0,
                player: if is_fall { player.opponent() } else { player },
                outcome,
                lesson,
                step: reading.starts[ply - usize::from(is_fall)],
                gift: standard.cost(gift.scores),
                cost: standard.cost(verdict.scores),
                verdict: verdict.clone(),
                is_punished,
                answers: Vec::new(),
            }
        };
        if standard.is_mistake(gift.scores) && !standard.is_hopeless(gift.scores[0]) {
            let fall = case(Outcome::Allowed, allowed, &gift);
            match cases.last_mut().filter(|last| last.step == fall.step && last.outcome == Outcome::Missed) {
                Some(miss) if is_graver(&fall, miss) => *miss = fall,
                Some(_) => {}
                None => cases.push(fall),
            }
        }
        if !standard.is_hopeless(reply.scores[0]) {
            cases.extend(taken.map(|lesson| case(Outcome::Found, lesson, &reply)));
            cases.extend(missed.map(|lesson| case(Outcome::Missed, lesson, &reply)));
        }
        Ok(())
    }
}

/// Of a move that both missed a tactic and allowed one, whether the second is the lesson.
fn is_graver(fall: &Case, miss: &Case) -> bool {
    fall.lesson.mate.is_some() || miss.lesson.mate.is_none() && miss.cost > 2.0 * miss.gift
}
