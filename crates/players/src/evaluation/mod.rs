//! An evaluation that comes from the rules alone: material, nearness to goals, the score and mobility.

mod goals;
mod parts;
mod survey;

use crate::{Evaluator, Work};
use boardwright_engine::{Game, Position};
use boardwright_rules::{Piece, Player, Square};
use boardwright_work::Context;
use survey::Survey;

/// The worth of the weakest piece, or of one point.
pub const UNIT: i32 = 100;
/// No evaluation is further from zero.
pub const MAX_EVALUATION: i32 = 10_000_000;
/// What a typical lead in mobility is worth, where no score says otherwise.
const MOBILITY_LEAD: f64 = 0.6 * UNIT as f64;
/// The most points that one more legal step is taken to be worth.
const MAX_POINTS_A_STEP: f64 = 3.0;

#[derive(Clone)]
pub struct Evaluation {
    /// For each piece that counts, its worth to the first player on each square.
    piece_square_tables: Vec<(Piece, Vec<i32>)>,
    /// By kind.
    material: Vec<i32>,
    mobility: i32,
    is_scored: bool,
    learned: Option<Box<dyn Evaluator>>,
}

impl Evaluation {
    pub fn new(game: &Game) -> Evaluation {
        Evaluation::within(game, Context::unlimited())
    }

    /// It rests on fewer random positions if the context ends first.
    pub fn within(game: &Game, context: &Context) -> Evaluation {
        let (rules, survey) = (game.rules(), Survey::new(game, context));
        let is_scored = rules.scoring.is_some();
        let weakest = survey.steps_per_piece.iter().copied().filter(|&steps| steps > 0.0).fold(f64::INFINITY, f64::min);
        let worth = |steps: &f64| {
            if is_scored || !survey.has_losses { 0 } else { (f64::from(UNIT) * (steps / weakest).max(1.0)) as i32 }
        };
        let material: Vec<_> = survey.steps_per_piece.iter().map(worth).collect();
        let piece_square_table = |piece: Piece| {
            let sign = if piece.owner? == Player::First { 1 } else { -1 };
            let mut table = vec![0; 1 << Square::BITS];
            goals::add_bonuses(rules, piece, &mut table);
            table.iter_mut().for_each(|worth| *worth = sign * (*worth + material[piece.kind]));
            table.iter().any(|&worth| worth != 0).then_some((piece, table))
        };
        let mobility = match survey.mobility_spread {
            0.0 => 0.0,
            spread if is_scored => f64::from(UNIT) * (survey.margin_spread / spread).min(MAX_POINTS_A_STEP),
            spread => (MOBILITY_LEAD / spread.max(1.0)).max(1.0),
        };
        Evaluation {
            piece_square_tables: rules.pieces().filter_map(piece_square_table).collect(),
            material,
            mobility: mobility as i32,
            is_scored,
            learned: None,
        }
    }

    /// Alpha-beta then asks the evaluator about positions, and uses the rest only to put captures in order.
    pub fn with_evaluator(self, evaluator: Box<dyn Evaluator>) -> Evaluation {
        Evaluation { learned: Some(evaluator), ..self }
    }

    pub(crate) fn evaluator(&self) -> Option<Box<dyn Evaluator>> {
        self.learned.clone()
    }

    pub fn is_scored(&self) -> bool {
        self.is_scored
    }

    pub fn worth(&self, piece: Piece) -> i32 {
        self.material[piece.kind]
    }

    /// What a piece is worth to its owner on a square, beyond [`Evaluation::worth`].
    pub fn placement(&self, piece: Piece, square: Square) -> i32 {
        let table = self.piece_square_tables.iter().find(|(known, _)| *known == piece);
        let sign = if piece.owner == Some(Player::First) { 1 } else { -1 };
        table.map_or(0, |(_, table)| sign * table[square.code()] - self.worth(piece))
    }

    /// What one more legal step is worth.
    pub fn mobility(&self) -> i32 {
        self.mobility
    }

    /// The prospects of the player to move, who has this many steps.
    pub fn evaluate(&self, position: &mut Position, steps: usize, work: &mut Work) -> i32 {
        let mut for_first = 0_i64;
        for (piece, table) in &self.piece_square_tables {
            position.for_each_square_of(*piece, |square| {
                for_first += i64::from(table[square.code()]);
                work.candidates += 1;
            });
        }
        if self.is_scored {
            for_first += (f64::from(UNIT) * position.margin().unwrap_or(0.0).clamp(-1e5, 1e5)) as i64;
        }
        let mut total = if position.turn() == Player::First { for_first } else { -for_first };
        if self.mobility != 0 {
            work.listings += 1;
            total += i64::from(self.mobility) * (steps as i64 - position.steps_of_waiting_player() as i64);
        }
        total.clamp((-MAX_EVALUATION).into(), MAX_EVALUATION.into()) as i32
    }
}
