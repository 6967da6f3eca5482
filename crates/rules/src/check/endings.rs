//! What applies to every move: effects before and after it, bans, endings and the score.

use super::evaluate::Scope;
use super::value::Value;
use super::{Checker, Moment, intern};
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Expr, Name, Result, Says};
use crate::{Action, Ban, Cond, Counter, Counts, Ending, Player, Scoring, Verdict};

/// An ending as it applies to each player.
type Written = Vec<(Player, Ending)>;

impl<'a> Checker<'a> {
    pub(super) fn write_endings(&mut self) {
        let mut bonus = 0.0;
        self.each_statement(|checker, says, _| match says {
            Says::Bonus { points, to_first } => match checker.evaluate(points, Scope::FIRST)? {
                Value::Constant(points) => {
                    bonus += if *to_first { points } else { -points };
                    Ok(())
                }
                other => Err(other.mismatch("a fixed number", points.span)),
            },
            _ => checker.rules.players().iter().try_for_each(|&player| checker.write_for(player, says)),
        });
        self.rules.scoring.iter_mut().for_each(|scoring| scoring.bonus = bonus);

        let mut written = Vec::new();
        self.each_statement(|checker, says, span| match says {
            Says::Ending(name, result, when) => {
                checker.ending(name, *result, when, span).map(|each| written.push(each))
            }
            _ => Ok(()),
        });
        for &mover in self.rules.players() {
            self.rules.turns[mover.index()].endings = in_order(&written, mover);
        }
        self.spell_drops();
        self.each_statement(|checker, says, span| match says {
            Says::Bonus { .. } => checker.let_swap_take_bonus(span),
            _ => Ok(()),
        });
    }

    /// A swap exchanges the players' counters, so a pair of them can say who has the bonus.
    fn let_swap_take_bonus(&mut self, span: Span) -> Fallible<()> {
        let mut rules = self.rules.turns.iter().flat_map(|turn| &turn.moves);
        let has_swap = rules.any(|rule| matches!(rule.action, Action::Swap));
        let Some(scoring) =
            self.rules.scoring.as_mut().filter(|scoring| has_swap && scoring.bonus != 0.0 && scoring.swapped.is_none())
        else {
            return Ok(());
        };
        if (2.0 * scoring.bonus).fract() != 0.0 {
            return Err(span.fault("a bonus that a swap can pass on must be a whole number or a half"));
        }
        let holder = Player::BOTH[usize::from(scoring.bonus < 0.0)];
        scoring.swapped = Some(self.rules.counters.len() + holder.opponent().index());
        self.rules.counters.extend(Player::BOTH.map(|owner| Counter {
            name: "has-bonus".to_owned(),
            owner: Some(owner),
            counts: Counts::Tally { written: true },
            start: (owner == holder).into(),
        }));
        Ok(())
    }

    fn write_for(&mut self, player: Player, says: &'a Says) -> Fallible<()> {
        let scope = Scope::of(player);
        let during_move = Moment { origin: true, target: true, ..Moment::default() };
        match says {
            Says::Before(_, clauses) | Says::After(_, clauses) => {
                self.moment = during_move;
                let effects = self.effects(clauses, scope)?;
                let turn = &mut self.rules.turns[player.index()];
                if matches!(says, Says::Before(..)) { &mut turn.before } else { &mut turn.after }.extend(effects);
            }
            Says::Forbid(name, when) => {
                self.moment = Moment { history: true, ..during_move };
                let ban = Ban { name: name.text.clone(), when: self.cond(when, scope)? };
                self.rules.turns[player.index()].bans.push(ban);
            }
            Says::Require(reason, condition) => {
                let required = self.cond(condition, scope)?;
                self.rules.requirements.push((reason.text.clone(), required));
            }
            Says::Score(points) if player == Player::First => {
                let mut margin = self.number(points, scope)?;
                if self.rules.turns.len() == 2 {
                    margin = margin.minus(self.number(points, Scope::of(Player::Second))?);
                }
                if self.rules.scoring.replace(Scoring { margin, bonus: 0.0, swapped: None }).is_some() {
                    return Err(points.span.fault("the score is given twice"));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn ending(&mut self, name: &Name, result: Result, when: &'a Expr, span: Span) -> Fallible<Written> {
        let has_score = self.document.statements.iter().any(|statement| matches!(statement.says, Says::Score(_)));
        if result == Result::ByScore && !has_score && self.document.faults.is_empty() {
            let fault = span.fault("`end` gives the game to the higher score, but nothing is scored");
            return Err(fault.hint("add a line such as `score count(mine)`, or use `win`, `lose` or `draw`"));
        }
        self.moment = Moment { history: true, no_moves: true, is_ending: true, ..Moment::default() };
        let players = self.rules.players();
        let conditions =
            players.iter().map(|&player| self.cond(when, Scope::of(player))).collect::<Fallible<Vec<_>>>()?;
        if self.read_switch && conditions.iter().all(|cond| *cond == Cond::NEVER) {
            return Ok(Vec::new());
        }
        let name = intern(&mut self.rules.ending_names, &mut self.ending_spans, name);
        let for_player = |(&player, when): (&Player, Cond)| {
            let verdict = match result {
                Result::Win => Verdict::Win(player),
                Result::Lose => Verdict::Win(player.opponent()),
                Result::Draw => Verdict::Draw,
                Result::ByScore => Verdict::ByScore,
            };
            (player, Ending { name, when, verdict })
        };
        Ok(players.iter().zip(conditions).map(for_player).collect())
    }

    /// A drop's name shows its piece whenever another kind could be dropped, or a square chosen, instead.
    fn spell_drops(&mut self) {
        for turn in &mut self.rules.turns {
            let dropped =
                |action: &Action| if let Action::Drop { piece, .. } = action { Some(piece.kind) } else { None };
            let drops: Vec<_> =
                turn.moves.iter().filter_map(|rule| Some((rule.stage, dropped(&rule.action)?))).collect();
            let picks = turn.moves.iter().filter(|rule| matches!(rule.action, Action::Pick { takes: false, .. }));
            let picking = Vec::from_iter(picks.map(|rule| rule.stage));
            for rule in &mut turn.moves {
                if let Action::Drop { piece, spelled, .. } = &mut rule.action {
                    *spelled |= picking.contains(&rule.stage);
                    *spelled |= drops.iter().any(|&(stage, kind)| stage == rule.stage && kind != piece.kind);
                }
            }
        }
    }
}

/// Endings are tried as written, except that wins and losses that stand together are all tried for the player who
/// has moved before any is tried for the other.
fn in_order(written: &[Written], mover: Player) -> Vec<Ending> {
    let decides = |each: &Written| each.iter().all(|(_, ending)| matches!(ending.verdict, Verdict::Win(_)));
    let mut endings: Vec<Ending> = Vec::new();
    for run in written.chunk_by(|a, b| decides(a) && decides(b)) {
        for player in [mover, mover.opponent()] {
            for (_, ending) in run.iter().flatten().filter(|(owner, _)| *owner == player) {
                if endings.last().is_none_or(|last| last.when != ending.when) {
                    endings.push(ending.clone());
                }
            }
        }
    }
    endings
}
