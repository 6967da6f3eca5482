//! A player asked for its opinion of positions and moves.

use boardwright_arena::{Description, PlayerKind};
use boardwright_engine::{Game, Line, Move, NoChoice, Rng, Step};
use boardwright_players::{Analysis, CLEAR_LEAD, Decision, Entrant, Forfeit, Player};
use boardwright_work::Context;

/// The centipawns that a won game counts as.
const WON: f64 = 100_000.0;
/// In a game that counts points, the margin that is like being a minor piece ahead.
const CLEAR_MARGIN: f64 = 8.0;
/// An engine may give no score where it has one legal move, so this many such moves are played through.
const MAX_FORCED: usize = 16;

/// Any player that gives values, with those turned into centipawns.
pub struct Analyst<'a> {
    player: Box<dyn Player>,
    /// Its values are the hyperbolic tangent of a lead, as a network's are.
    gives_tangents: bool,
    rng: Rng,
    context: &'a Context,
}

#[derive(Clone, Default)]
pub struct Opinion {
    /// Its move, unless the game is over.
    pub best: Vec<Step>,
    /// The names of the moves that it expects, beginning with that one.
    pub line: Vec<String>,
    /// For the player to move, in centipawns or in the game's points. Some players give none.
    pub score: Option<f64>,
    /// The winner's moves in a forced win, negative if the player to move loses.
    pub mate: Option<i32>,
}

/// The score of a clear lead.
pub fn clear_lead(game: &Game) -> f64 {
    if game.rules().scoring.is_some() { CLEAR_MARGIN } else { CLEAR_LEAD }
}

impl<'a> Analyst<'a> {
    pub fn new(entrant: &Entrant, rng: Rng, context: &'a Context) -> Result<Self, Forfeit> {
        let gives_tangents = entrant.name.parse().is_ok_and(|player: Description| match player.kind() {
            PlayerKind::AlphaBeta => player.get("model").is_some(),
            kind => kind == PlayerKind::Strong,
        });
        Ok(Analyst { player: (entrant.make)()?, gives_tangents, rng, context })
    }

    pub fn opinion(&mut self, line: &mut Line) -> Result<Opinion, Forfeit> {
        self.opinion_within(line, MAX_FORCED)
    }

    /// The best of some legal moves, by a search from this position, so that its score compares with the others'.
    pub fn opinion_among(&mut self, line: &mut Line, among: &[Move]) -> Result<Opinion, Forfeit> {
        let decision = self.player.analyse(line, &mut self.rng, self.context, Analysis { among, report: None })?;
        if decision.value.is_some() && among.iter().any(|own| **own == decision.steps) {
            return Ok(self.opinion_from(decision, line));
        }
        // Not every outside engine heeds `searchmoves`.
        let mut best = Opinion::default();
        for own in among.iter().take_while(|_| !self.context.is_over()) {
            let opinion = self.opinion_after(line, own, MAX_FORCED)?;
            if best.best.is_empty() || opinion.score > best.score {
                best = opinion;
            }
        }
        Ok(best)
    }

    /// A move's score for its player: that of the position after it.
    pub fn score(&mut self, line: &mut Line, steps: &[Step]) -> Result<Option<f64>, Forfeit> {
        Ok(self.opinion_after(line, steps, MAX_FORCED)?.score)
    }

    fn opinion_after(&mut self, line: &mut Line, steps: &[Step], forced: usize) -> Result<Opinion, Forfeit> {
        let mover = line.position.turn();
        line.play(steps);
        let (sign, later) = (if line.position.turn() == mover { 1 } else { -1 }, self.opinion_within(line, forced));
        let (name, later) = (line.undo(), later?);
        Ok(Opinion {
            best: steps.to_vec(),
            line: name.into_iter().chain(later.line).collect(),
            score: later.score.map(|score| f64::from(sign) * score),
            mate: later.mate.map(|moves| sign * moves + i32::from(sign * moves > 0)),
        })
    }

    fn opinion_within(&mut self, line: &mut Line, forced: usize) -> Result<Opinion, Forfeit> {
        let (mut legal, mover, margin) = (Vec::new(), line.position.turn(), line.position.margin());
        if let Some(outcome) = line.position.steps(&mut legal).map(NoChoice::without_chance) {
            let result = outcome.winner.map_or(0.0, |winner| if winner == mover { WON } else { -WON });
            let score = margin.map_or(result, |margin| [margin, -margin][mover.index()]);
            return Ok(Opinion { score: Some(score), ..Opinion::default() });
        }
        let decision = self.player.decide(line, &mut self.rng, self.context)?;
        if decision.value.is_none() && legal.len() == 1 && forced > 0 {
            return self.opinion_after(line, &decision.steps, forced - 1);
        }
        Ok(self.opinion_from(decision, line))
    }

    fn opinion_from(&self, Decision { steps, line: expected, value, mate, .. }: Decision, line: &Line) -> Opinion {
        let score = |value: f64| match line.position.margin() {
            Some(_) => value,
            None if self.gives_tangents => (CLEAR_LEAD * value.atanh()).clamp(-WON, WON),
            None => (CLEAR_LEAD * value / (1.0 - value.abs()).max(0.0)).clamp(-WON, WON),
        };
        Opinion { best: steps, line: expected, score: value.map(score), mate }
    }
}
