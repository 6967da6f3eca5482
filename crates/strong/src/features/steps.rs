//! What a network is told of a step: its class, its squares, and what threatens them.

use super::Facts;
use crate::design::ByMover;
use boardwright_engine::{Game, Step};
use boardwright_rules::{Action, MoveRule, Player, Square};
use std::collections::BTreeSet;

/// Further classes share the rows of these.
const MAX_CLASSES: usize = 24;
/// Whether it captures, whether its target is threatened, and whether its origin is.
const SITUATIONS: usize = 8;
const CODES: usize = 1 << Square::BITS;

/// For each square's code, the cell that a mover sees there. No square has the number after the last cell's.
pub type Sight = [u16; CODES];

pub struct StepRows {
    /// By rule.
    pub classes: ByMover<Vec<u8>>,
    pub class_count: usize,
    cells: usize,
    /// For each code, its bit in a plane.
    bits: Box<[u16; CODES]>,
}

/// The rows of the policy whose sum stands for a step.
#[derive(Clone, Copy, PartialEq)]
pub struct Rows {
    pub class: usize,
    pub target: usize,
    /// Those of its origin and its situation, which many steps share.
    pub shared: [usize; 2],
}

#[inline(always)]
pub fn codes(step: Step) -> [usize; 2] {
    [step.bits() as usize >> Square::BITS, step.bits() as usize].map(|code| code % CODES)
}

impl StepRows {
    pub(super) fn new(game: &Game) -> StepRows {
        let rules = game.rules();
        let labels = BTreeSet::from_iter(rules.move_rules().map(|rule| rule.details.label.as_str()).chain([""]));
        let label = |rule: &MoveRule| labels.range(..rule.details.label.as_str()).count();
        let key = |player: Player, rule: &MoveRule| match &rule.action {
            Action::Pick { takes, .. } => [5, rule.stage, usize::from(*takes), label(rule)],
            Action::Send { piece, .. } => [6, rule.stage, piece.kind, label(rule)],
            _ if label(rule) > 0 => [7, rule.stage, 0, label(rule)],
            Action::Go { kind, promotion, .. } => [0, rule.stage, *kind, promotion.map_or(0, |to| 1 + to.kind)],
            Action::Drop { piece, .. } => [1, rule.stage, piece.kind, 0],
            // An edge is named from one of its squares, so the players do not see it alike.
            Action::Build { side, .. } => [2, rule.stage, *side as usize, player.index()],
            Action::Pass => [3, rule.stage, 0, 0],
            Action::Swap => [4, 0, 0, 0],
        };
        let keys = Player::BOTH.map(|player| {
            Vec::from_iter(
                rules.turns.get(player.index()).into_iter().flat_map(|turn| &turn.moves).map(|rule| key(player, rule)),
            )
        });
        let all = BTreeSet::from_iter(keys.iter().flatten());
        let class = |key| (all.range::<&[usize; 4], _>(..key).count() % MAX_CLASSES) as u8;
        let mut bits = Box::new([0; CODES]);
        rules.board.squares.iter().for_each(|square| bits[square.code()] = game.plane_bit(square) as u16);
        StepRows {
            classes: keys.each_ref().map(|keys| keys.iter().map(class).collect()),
            class_count: all.len().min(MAX_CLASSES),
            cells: rules.board.squares.len(),
            bits,
        }
    }

    pub fn count(&self) -> usize {
        (self.class_count + 1) * (self.cells + 1) + self.class_count * SITUATIONS
    }

    /// Whether the square with this code is in a plane.
    #[inline(always)]
    pub fn has(&self, plane: &[u64], code: usize) -> bool {
        let bit = usize::from(self.bits[code]);
        (code != CODES - 1) & (plane[bit / 64] >> (bit % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn of(&self, step: Step, facts: &Facts, sight: &Sight) -> Rows {
        let (class, [origin, target]) = (usize::from(self.classes[facts.mover.index()][step.rule()]), codes(step));
        let has = |plane, code| usize::from(self.has(plane, code));
        let situation =
            has(facts.enemies(), target) + 2 * has(facts.threats(), target) + 4 * has(facts.threats(), origin);
        let first_situation = (self.class_count + 1) * (self.cells + 1) + class * SITUATIONS;
        let shared = [usize::from(sight[origin]), first_situation + situation];
        Rows { class, target: (class + 1) * (self.cells + 1) + usize::from(sight[target]), shared }
    }
}
