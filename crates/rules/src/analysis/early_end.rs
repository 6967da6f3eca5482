//! Proofs that a game is over before its first move, or after that whichever it is.

use super::prospects::Prospects;
use crate::{Action, Cond, Effect, Number, Occupants, Piece, Player, Rules, Set, Squares};

/// The analysis gives up, proving nothing, after this many steps.
const MAX_WORK: usize = 300_000;

/// A game that leaves its players nothing to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EarlyEnd {
    /// How many moves are made: none or one.
    plies: i64,
    /// An index into [`Rules::ending_names`]. Without one, the player to move has no move.
    pub ending: Option<usize>,
}

impl EarlyEnd {
    /// `None` if the game goes on, or if that it does not cannot be proved.
    pub fn of(rules: &Rules) -> Option<EarlyEnd> {
        if rules.has_chance() || rules.stacks.is_some() {
            return None;
        }
        let mut start = Prospects::at_start(rules);
        // Pieces are then counted where they stand, and not by how many there were at the start.
        (start.created, start.destroyed) = (Occupants::ALL, Occupants::ALL);
        Opening { rules, work: MAX_WORK }.end(&start)
    }

    pub fn describe(self, rules: &Rules) -> String {
        let when = if self.plies == 0 { "before the first move" } else { "after any first move" };
        match self.ending {
            Some(name) => format!("the game ends at once, {when}, by the ending `{}`", rules.ending_names[name]),
            None => format!("the game ends at once, {when}, since the player to move has no move"),
        }
    }
}

/// Follows one position at a time, as [`Prospects`] that allow little else. Every method gives `None` when `work` runs
/// out, or where it proves nothing.
struct Opening<'a> {
    rules: &'a Rules,
    work: usize,
}

/// A step's action, as what it leaves on some squares.
type Changes = Vec<(Option<Piece>, Squares)>;

impl Opening<'_> {
    fn end(&mut self, start: &Prospects) -> Option<EarlyEnd> {
        let (rules, first) = (self.rules, Player::First);
        if let Some(end) = self.judge(start, rules.next(first), 0) {
            return Some(end);
        }
        // A puzzle may well be solved or failed in one move.
        let turn = rules.turns.first().filter(|_| rules.turns.len() > 1)?;
        let mut found = None;
        for (index, changes) in self.steps(start, first)? {
            let (rule, mut after) = (&turn.moves[index], start.clone());
            (rule.next_stage.is_none() && !matches!(rule.action, Action::Swap)).then_some(())?;
            turn.before.iter().try_for_each(|effect| self.apply(&mut after, effect))?;
            changes.into_iter().for_each(|(occupant, squares)| put(&mut after, occupant, squares, squares));
            after.has_walls |= matches!(rule.action, Action::Build { .. });
            rule.effects.iter().chain(&turn.after).try_for_each(|effect| self.apply(&mut after, effect))?;
            found.get_or_insert(self.judge(&after, first, 1)?);
        }
        found
    }

    /// What surely ends the game after this player's move.
    fn judge(&mut self, now: &Prospects, mover: Player, plies: i64) -> Option<EarlyEnd> {
        let (rules, turn) = (self.rules, self.rules.turn(mover));
        for ending in &turn.endings {
            if !now.can_be(rules, &at_ply(&ending.when, plies), false, &mut self.work)? {
                return Some(EarlyEnd { plies, ending: Some(ending.name) });
            }
        }
        let may_move_again = plies > 0 && turn.effects().any(|effect| matches!(effect, Effect::MoveAgain(_)));
        let is_stuck = !may_move_again && self.steps(now, rules.next(mover))?.is_empty();
        is_stuck.then_some(EarlyEnd { plies, ending: None })
    }

    /// Every step that might begin the player's move, with the index of its rule.
    fn steps(&mut self, now: &Prospects, player: Player) -> Option<Vec<(usize, Changes)>> {
        let (rules, work, mut steps) = (self.rules, &mut self.work, Vec::new());
        let each = |squares: Squares| squares.iter().map(|square| Squares::from_iter([square])).collect::<Vec<_>>();
        for (index, rule) in rules.turn(player).moves.iter().enumerate().filter(|(_, rule)| rule.stage == 0) {
            if !now.can_be(rules, &rule.guard, true, work)? {
                continue;
            }
            match &rule.action {
                Action::Go { kind, path, promotion } => {
                    let arriving = Some(Piece::owned(promotion.map_or(*kind, |promotion| promotion.kind), player));
                    for origin in each(now.holding(Piece::owned(*kind, player).into())) {
                        let targets = each(now.reach(rules, path, origin, work)? - origin);
                        *work = work.checked_sub(targets.len())?;
                        steps.extend(targets.into_iter().map(|to| (index, vec![(None, origin), (arriving, to)])));
                    }
                }
                Action::Drop { piece, squares, .. } => {
                    let targets = each(now.set(rules, squares, true, work)?);
                    *work = work.checked_sub(targets.len())?;
                    steps.extend(targets.into_iter().map(|target| (index, vec![(Some(*piece), target)])));
                }
                Action::Send { .. } | Action::Pick { .. } | Action::Build { .. } | Action::Pass | Action::Swap => {
                    steps.push((index, Vec::new()))
                }
            }
        }
        Some(steps)
    }

    fn apply(&mut self, now: &mut Prospects, effect: &Effect) -> Option<()> {
        let mut bound = |set: &Set, ever| now.set(self.rules, set, ever, &mut self.work);
        match effect {
            Effect::Put(occupant, set) => {
                let (surely, perhaps) = (bound(set, false)?, bound(set, true)?);
                put(now, *occupant, surely, perhaps);
            }
            Effect::Flip(set) => {
                let perhaps = bound(set, true)?;
                for (occupant, squares) in now.squares.clone() {
                    put(now, occupant.map(Piece::flipped), Squares::NONE, squares & perhaps);
                }
            }
            Effect::Carry(..) | Effect::Unstack(..) | Effect::Tuck(..) => return None,
            Effect::SetMark(mark, _) => now.marks[*mark] = self.rules.board.squares,
            Effect::SetCounter(counter, _) => now.changing_counters[*counter] = true,
            Effect::Wall(..) => now.has_walls = true,
            Effect::MoveAgain(_) | Effect::SetNumber { .. } | Effect::Gather { .. } | Effect::Sow { .. } => {}
        }
        Some(())
    }
}

fn put(now: &mut Prospects, occupant: Option<Piece>, surely: Squares, perhaps: Squares) {
    for (known, squares) in &mut now.squares {
        *squares = if *known == occupant { *squares | perhaps } else { *squares - surely };
    }
}

/// The condition with its comparisons of `ply` decided.
fn at_ply(cond: &Cond, ply: i64) -> Cond {
    let known = |number: &Number| if *number == Number::Ply { Number::Fixed(ply) } else { number.clone() };
    match cond {
        Cond::Less(a, b) => Cond::less(known(a), known(b)),
        Cond::Equal(a, b) => Cond::equal(known(a), known(b)),
        Cond::Not(inner) => at_ply(inner, ply).negated(),
        Cond::And(a, b) => at_ply(a, ply).and(at_ply(b, ply)),
        Cond::Or(a, b) => at_ply(a, ply).or(at_ply(b, ply)),
        Cond::Fixed(_) | Cond::Any(_) | Cond::Stuck(_) => cond.clone(),
    }
}
