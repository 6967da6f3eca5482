//! Which steps to try first: captures that seem to gain, and quiet steps that have done well.

use super::table::tag;
use crate::features::{Facts, Features, codes};
use boardwright_engine::{Position, Step};
use boardwright_rules::{Action, MoveRule, Player};

const MAX_HISTORY: i32 = 8_192;
/// The gain of a step that seems to win.
pub const WINNING: i32 = 5_000;
const SLOTS: usize = 1 << 14;

/// How often each step caused a cutoff, alone and in answer to the step before.
#[derive(Clone)]
pub struct History(Box<[[i16; SLOTS]; 3]>);

impl History {
    pub fn new() -> History {
        History(Box::new([[0; SLOTS]; 3]))
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    fn slots(mover: Player, last: u16, step: u16) -> [(usize, usize); 2] {
        [(mover.index(), usize::from(step) % SLOTS), (2, usize::from(step ^ last.wrapping_mul(29)) % SLOTS)]
    }

    #[inline(always)]
    pub fn get(&self, mover: Player, last: u16, step: u16) -> i32 {
        History::slots(mover, last, step).into_iter().map(|(table, slot)| i32::from(self.0[table][slot])).sum()
    }

    #[inline]
    pub fn add(&mut self, mover: Player, last: u16, step: Step, bonus: i32) {
        for (table, slot) in History::slots(mover, last, tag(step)) {
            let count = &mut self.0[table][slot];
            *count += (bonus - i32::from(*count) * bonus.abs() / MAX_HISTORY) as i16;
        }
    }
}

/// What a rule's steps win and risk, in hundredths of the weakest piece.
#[derive(Clone, Copy, Default)]
struct Stake {
    /// By promotion, or by a jump.
    gain: i32,
    risk: i32,
    is_move: bool,
}

pub struct Captures {
    /// By player and rule.
    stakes: [Vec<Stake>; 2],
    pub are_possible: bool,
    /// A capture may be compulsory, so the mover cannot be sure of standing still.
    pub may_be_forced: bool,
}

impl Captures {
    pub fn new(features: &Features) -> Captures {
        let (rules, worths) = (features.game.rules(), &features.design.worths);
        let stake = |rule: &MoveRule| {
            let Action::Go { kind, promotion, .. } = rule.action else { return Stake::default() };
            let arrives = worths[promotion.map_or(kind, |promotion| promotion.kind)];
            Stake {
                gain: (arrives - worths[kind]).max(0) + 100 * i32::from(rule.jumps()),
                risk: arrives,
                is_move: true,
            }
        };
        let stakes = Player::BOTH.map(|player| Vec::from_iter(rules.turn(player).moves.iter().map(stake)));
        let moves = || rules.turns.iter().flat_map(|turn| &turn.moves);
        let threatens = features.design.threats.iter().any(|set| *set != boardwright_rules::Set::NOTHING);
        Captures {
            are_possible: threatens || moves().any(MoveRule::jumps),
            may_be_forced: moves().any(|rule| rule.jumps() && moves().any(|other| other.priority != rule.priority)),
            stakes,
        }
    }

    /// If a step wins, stops a win, takes or promotes: what it gains, and what is left of that if the piece is then taken where it can be.
    #[inline(always)]
    pub fn gain(&self, features: &Features, facts: &Facts, position: &Position, step: Step) -> Option<(i32, i32)> {
        let (stake, target) = (self.stakes[facts.mover.index()][step.rule()], codes(step)[1]);
        if facts.may_win || facts.is_in_check {
            let [wins, blocks] = facts.decisive().map(|plane| features.steps.has(plane, target));
            if wins || blocks {
                return Some(if wins { (WINNING, WINNING) } else { (0, 0) });
            }
        }
        let takes = stake.is_move && features.steps.has(facts.enemies(), target);
        if !takes && stake.gain == 0 {
            return None;
        }
        let victim = step.target().filter(|_| takes).and_then(|square| position.occupant(square));
        let gain = stake.gain + victim.map_or(0, |piece| features.design.worths[piece.kind]);
        Some((gain, gain - if features.steps.has(facts.threats(), target) { stake.risk } else { 0 }))
    }
}
