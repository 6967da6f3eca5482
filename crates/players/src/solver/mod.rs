//! The exact value of a position, from two questions: can the first player force a win, and can the second?

mod cycles;
mod ordering;
mod search;
mod table;

use crate::{Value, Work};
use boardwright_engine::{Position, Reason, Step};
use boardwright_rules::Player;
use boardwright_work::Context;
use cycles::Graph;
use ordering::Ordering;
use search::{Answer, Search};
use table::Table;

/// The most plies that the solver looks ahead.
const MAX_DEPTH: u32 = 2_000;
/// The share of the work spent deepening ply by ply, which finds short wins in games too large to solve.
const DEEPENING_SHARE: f64 = 0.5;

/// What the solver proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// The result of perfect play, or `None` if it was not proved.
    pub value: Option<Value>,
    /// The proof counts the rules' own `limit` as a draw. The default limit proves nothing.
    pub rests_on_limit: bool,
    /// A step that keeps a proved win or draw for the side to move.
    pub step: Option<Step>,
    /// The length of a forced win against the best defence, where that is known.
    pub win_in: Option<u32>,
    /// Neither player can force a win in this many plies.
    pub no_win_within: u32,
    pub work: Work,
}

/// A solver for one game. What it learns in one position it keeps for the next.
pub struct Solver {
    table: Table,
    ordering: Ordering,
}

impl Solver {
    /// A solver for the game of `position`, whose table takes no more than about `table_bytes`.
    pub fn new(position: &Position, table_bytes: usize) -> Solver {
        Solver { table: Table::new(table_bytes), ordering: Ordering::new(&position.game().rules().board) }
    }

    /// Proves what it can with this much work, in the estimated nanoseconds of [`Work::price`]. The position is left as it was found.
    pub fn solve(&mut self, position: &mut Position, work: f64, context: &Context) -> Solution {
        if let Some(outcome) = position.outcome() {
            let value = outcome.is_result(position.game().rules()).then(|| outcome.into());
            let rests_on_limit = value.is_some() && outcome.reason == Reason::PlyLimit;
            return Solution { value, rests_on_limit, win_in: outcome.winner.map(|_| 0), ..Solution::default() };
        }
        let full_depth = position.plies_left().min(MAX_DEPTH);
        let ends_in_draw = position.game().rules().limit_is_written && full_depth == position.plies_left();
        let mut known = PartialProof::new(position.turn());
        let mut search = Search::new(position, &mut self.table, &mut self.ordering, context);

        search.allow(work * DEEPENING_SHARE);
        for depth in 1..=full_depth {
            if known.ask(&mut search, depth).is_none() || known.solution.value.is_some() {
                break;
            }
        }
        search.allow(work);
        if known.solution.value.is_none() && known.solution.no_win_within < full_depth && search.has_gone_round() {
            search.allow(work * (1.0 + DEEPENING_SHARE) / 2.0);
            search.graph().into_iter().for_each(|graph| known.work_back(&graph, full_depth, !ends_in_draw));
            search.allow(work);
        }
        if known.solution.value.is_none() && known.solution.no_win_within < full_depth {
            known.ask(&mut search, full_depth);
        }
        if known.solution.value.is_none() && known.solution.no_win_within == full_depth {
            if ends_in_draw {
                // The draw is proved. Whether it needs the limit is worth as much work again, and no more.
                search.allow(work.min(2.0 * search.spent()));
                known.refute(|attacker| search.ends_unwon(attacker, full_depth));
                known.solution.rests_on_limit = known.solution.value.replace(Value::Draw).is_none();
            } else {
                known.refute(|attacker| search.ends_unwon(attacker, full_depth));
                if let Some(graph) = known.solution.value.is_none().then(|| search.graph()).flatten() {
                    known.refute(|attacker| graph.defence(attacker).map(Some));
                }
            }
        }
        Solution { work: search.work(), step: known.solution.value.and(known.solution.step), ..known.solution }
    }
}

/// What is known so far about one position.
struct PartialProof {
    /// The players who may yet have a forced win.
    contenders: Vec<Player>,
    mover: Player,
    solution: Solution,
}

impl PartialProof {
    fn new(mover: Player) -> PartialProof {
        PartialProof { contenders: Player::BOTH.to_vec(), mover, solution: Solution::default() }
    }

    /// Asks whether either contender can win within `depth` plies. `None` if the work ran out.
    fn ask(&mut self, search: &mut Search, depth: u32) -> Option<()> {
        for attacker in self.contenders.clone() {
            let (answer, step) = search.can_win(attacker, depth)?;
            if answer == Answer::Yes {
                self.solution.value = Some(Value::Win(attacker));
                self.solution.step = step.filter(|_| attacker == self.mover);
                self.solution.win_in = (depth == self.solution.no_win_within + 1).then_some(depth);
                return Some(());
            }
            if attacker != self.mover {
                self.solution.step = step;
            }
            self.contenders.retain(|&player| player != attacker || answer != Answer::Never);
        }
        self.solution.no_win_within = depth;
        self.solution.value = self.contenders.is_empty().then_some(Value::Draw);
        Some(())
    }

    /// Takes a win of at most `depth` steps from a graph, and a draw if that `may_draw`.
    fn work_back(&mut self, graph: &Graph, depth: u32, may_draw: bool) {
        let win =
            |&attacker: &Player| Some((attacker, graph.attack(attacker).filter(|&(length, _)| length <= depth)?.1));
        if let Some((winner, step)) = self.contenders.iter().find_map(win) {
            (self.solution.value, self.solution.step) =
                (Some(Value::Win(winner)), Some(step).filter(|_| winner == self.mover));
        } else if may_draw {
            self.refute(|attacker| graph.defence(attacker).map(Some));
        }
    }

    /// Drops each contender that `proof` shows can never force a win. It gives the mover's step in that proof, if any.
    fn refute(&mut self, mut proof: impl FnMut(Player) -> Option<Option<Step>>) {
        self.contenders.retain(|&attacker| {
            let Some(step) = proof(attacker) else { return true };
            if attacker != self.mover {
                self.solution.step = step;
            }
            false
        });
        self.solution.value = self.contenders.is_empty().then_some(Value::Draw);
    }
}
