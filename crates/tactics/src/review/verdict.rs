//! The standard by which moves are judged, in a game and in a drill.

use crate::analyst::{Analyst, Opinion, clear_lead};
use boardwright_engine::{Game, Line, Move, Position, Step};
use boardwright_players::{CLEAR_LEAD, Forfeit};

/// A mistake loses at least so much of the expected score.
const LEAST_COST: f64 = 0.1;
/// A position with more good moves than this tests little.
const MAX_ANSWERS: usize = 4;
/// An endgame has at most one in so many of the pieces that the game began with.
const ENDGAME_SHARE: u32 = 3;

// These are in centipawns.
/// The least that a mistake loses, and that the move before a chance gives away.
const LEAST_GIFT: f64 = 150.0;
/// The least that a mistake loses by an engine that knows little but material. In an endgame it is twice this.
const MATERIAL_LOSS: f64 = 225.0;
/// The most that a drill's answer loses, and the loss that tells it from a wrong move in a second search.
const ANSWER_LOSS: f64 = 60.0;
const CLEAR_LOSS: f64 = 110.0;
/// With a lower score the game is past saving, and with a higher one it is still easily won.
const HOPELESS: f64 = -200.0;
const CRUSHING: f64 = 600.0;
/// A drill's solution leaves the player no worse off than this, and a wrong move no better off than that.
const SAVED: f64 = -100.0;
const WINNING: f64 = 300.0;

/// What one engine's scores mean in one game.
#[derive(Clone, Copy)]
pub struct Standard {
    /// The score of a centipawn, which is not 1 where points are counted.
    unit: f64,
    counts_material: bool,
    /// The engine counts material where that says little, as in a bishop's lead that cannot win.
    is_unsure: bool,
}

/// The engine's move and the one that was played, each searched from the same position.
#[derive(Clone)]
pub struct Verdict {
    pub best: Opinion,
    pub played: Opinion,
    /// Their scores.
    pub scores: [f64; 2],
}

pub fn score_of(opinion: &Opinion) -> Result<f64, Forfeit> {
    opinion.score.ok_or_else(|| Forfeit("it gave no score, which a review needs".into()))
}

/// One legal move, searched alone.
pub fn opinion_of(analyst: &mut Analyst, line: &mut Line, steps: &[Step]) -> Result<Opinion, Forfeit> {
    let name = line.position.game().move_name(line.position.turn(), steps);
    let whole = named_move(line, &name)?;
    analyst.opinion_among(line, &[whole])
}

pub fn named_move(line: &mut Line, name: &str) -> Result<Move, Forfeit> {
    let whole = line.position.play_named(name).map_err(|error| Forfeit(error.to_string()))?;
    line.position.undo_move();
    Ok(whole)
}

/// Whether the second score is nearer to a wrong move's than to an answer's, when the solution has the first.
pub fn is_clearly_worse(game: &Game, [higher, lower]: [f64; 2]) -> bool {
    (higher - lower) * CLEAR_LEAD / clear_lead(game) >= CLEAR_LOSS
}

impl Standard {
    pub fn new(game: &Game, counts_material: bool) -> Standard {
        Standard { unit: clear_lead(game) / CLEAR_LEAD, counts_material, is_unsure: false }
    }

    /// The standard for the moves of one position.
    pub fn at(self, position: &Position) -> Standard {
        let pieces = |position: &Position| position.material().iter().sum::<u32>();
        let is_endgame = ENDGAME_SHARE * pieces(position) <= pieces(&position.game().start());
        Standard { is_unsure: self.counts_material && is_endgame, ..self }
    }

    /// The expected score that lies between two scores.
    pub fn cost(self, [higher, lower]: [f64; 2]) -> f64 {
        let expected = |score: f64| 0.5 * score / (score.abs() + CLEAR_LEAD * self.unit);
        expected(higher) - expected(lower)
    }

    fn loss(self, [higher, lower]: [f64; 2]) -> f64 {
        (higher - lower) / self.unit
    }

    /// Whether the fall from one score to another is at least a share of what makes a chance for the opponent.
    pub fn is_gift(self, share: f64, scores: [f64; 2]) -> bool {
        self.loss(scores) >= share * LEAST_GIFT
            && self.cost(scores) >= share * LEAST_COST
            && share * scores[1] < CRUSHING * self.unit
    }

    pub fn is_mistake(self, scores: [f64; 2]) -> bool {
        let least = if self.is_unsure { 2.0 * MATERIAL_LOSS } else { MATERIAL_LOSS };
        self.is_gift(1.0, scores) && (!self.counts_material || self.loss(scores) >= least)
    }

    pub fn is_hopeless(self, score: f64) -> bool {
        score <= HOPELESS * self.unit
    }

    fn is_wrong(self, scores: [f64; 2]) -> bool {
        self.is_mistake(scores) && scores[1] < WINNING * self.unit
    }

    /// If no move was played, the engine's stands for it.
    pub fn judge(self, analyst: &mut Analyst, line: &mut Line, played: Option<&[Step]>) -> Result<Verdict, Forfeit> {
        let mut best = analyst.opinion(line)?;
        let other = played.filter(|&steps| steps != best.best);
        let played = other.map_or_else(|| Ok(best.clone()), |steps| opinion_of(analyst, line, steps))?;
        if self.is_mistake([score_of(&best)?, score_of(&played)?]) {
            // Under a limit of nodes or time, a move that is searched alone is searched deeper.
            best = opinion_of(analyst, line, &best.best)?;
        }
        Ok(Verdict { scores: [score_of(&best)?, score_of(&played)?], best, played })
    }

    /// The moves that would have been right, the engine's first. There are none unless they are few and every other
    /// move is a mistake, since no engine can be trusted with a move that lies between.
    pub fn answers(self, analyst: &mut Analyst, line: &mut Line, verdict: &Verdict) -> Result<Vec<Move>, Forfeit> {
        let (mut answers, best) = (Vec::new(), verdict.scores[0]);
        let is_trusted = !self.is_unsure || verdict.best.mate.is_some();
        let is_clear = is_trusted && best > SAVED * self.unit && self.is_wrong(verdict.scores);
        let Some(mut others) = line.position.moves().ok().filter(|_| is_clear) else { return Ok(Vec::new()) };
        others.retain(|other| **other != verdict.played.best);
        let mut next = verdict.best.clone();
        while let scores = [best, score_of(&next)?]
            && !self.is_wrong(scores)
        {
            if self.loss(scores).abs() > ANSWER_LOSS || answers.len() == MAX_ANSWERS {
                return Ok(Vec::new());
            }
            answers.extend(others.extract_if(.., |other| **other == next.best));
            if others.is_empty() {
                break;
            }
            next = analyst.opinion_among(line, &others)?;
        }
        Ok(answers)
    }

    /// Whether a deeper search agrees that these moves, and no others, save the game and are about the best.
    pub fn upholds(self, analyst: &mut Analyst, line: &mut Line, answers: &[Move]) -> Result<bool, Forfeit> {
        let (game, mut others) = (line.position.game().clone(), line.position.moves().unwrap_or_default());
        others.retain(|other| !answers.contains(other));
        let mut score = |among: &[Move]| score_of(&analyst.opinion_among(line, among)?);
        let scores = answers.chunks(1).map(&mut score).collect::<Result<Vec<_>, _>>()?;
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        if best <= SAVED * self.unit || scores.iter().any(|&own| is_clearly_worse(&game, [best, own])) {
            return Ok(false);
        }
        let wrong = score(&others)?;
        Ok(is_clearly_worse(&game, [best, wrong]) && wrong < CRUSHING * self.unit)
    }
}
