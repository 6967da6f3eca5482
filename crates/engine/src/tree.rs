//! Whole moves, and counts of the move sequences below a position.

use crate::backend::Waiver;
use crate::{Error, Move, Position, Step};
use boardwright_rules::Square;
use rustc_hash::FxHashSet;

/// [`Position::moves`] refuses to list more than this.
pub const MAX_LISTED_MOVES: usize = 1_000_000;

struct Found {
    list: fn(&mut Position, &mut Vec<Step>),
    moves: Vec<Move>,
    /// Where each move whose steps may come in any order began, and the key of where it led.
    ends: FxHashSet<(Option<Square>, u64)>,
    /// The ways to a move's end so far, with those that were merged.
    walked: usize,
}

impl Position {
    /// Every legal move or outcome of a roll, or every way to finish the move under way.
    /// One that can be played in several ways is listed once.
    pub fn moves(&mut self) -> Result<Vec<Move>, Error> {
        self.moves_by(|position, steps| _ = position.steps_or_rolls(steps))
    }

    /// The moves that [`Position::perft`] follows from here.
    pub fn perft_moves(&mut self) -> Result<Vec<Move>, Error> {
        self.moves_by(Position::perft_steps)
    }

    fn moves_by(&mut self, list: fn(&mut Position, &mut Vec<Step>)) -> Result<Vec<Move>, Error> {
        let mut found = Found { list, moves: Vec::new(), ends: FxHashSet::default(), walked: 0 };
        self.collect_moves(&mut Vec::new(), &mut found).map(|()| found.moves)
    }

    /// The names of the legal moves, in alphabetical order.
    pub fn move_names(&mut self) -> Result<Vec<String>, Error> {
        let mut names: Vec<_> = self.moves()?.iter().map(|legal| self.game().move_name(self.turn(), legal)).collect();
        names.sort_unstable();
        Ok(names)
    }

    fn collect_moves(&mut self, so_far: &mut Vec<Step>, found: &mut Found) -> Result<(), Error> {
        let (mut steps, player, merges) = (Vec::new(), self.turn(), self.game().0.merges_moves);
        (found.list)(self, &mut steps);
        // Of several ways to write one move, the same comes first on every backend.
        if merges {
            steps.sort_unstable();
        }
        steps.into_iter().try_for_each(|step| {
            so_far.push(step);
            self.play_unchecked(step);
            let collected = if self.is_mid_move() {
                self.collect_moves(so_far, found)
            } else if found.walked < MAX_LISTED_MOVES {
                let is_free = merges && so_far.iter().any(|&step| self.game().rule(player, step).details.in_any_order);
                if !is_free || found.ends.insert((so_far[0].origin(), self.key())) {
                    found.moves.push(Move(so_far.clone()));
                }
                found.walked += 1;
                Ok(())
            } else {
                Err(Error::TooManyMoves)
            };
            self.undo();
            so_far.pop();
            collected
        })
    }

    /// The steps that [`Position::perft`] follows from here: the legal ones if no rule declared a draw.
    pub fn perft_steps(&mut self, out: &mut Vec<Step>) {
        if self.list_steps(out, Waiver::Draws).is_some() {
            out.clear();
        }
    }

    /// The number of sequences of exactly `depth` moves, ignoring the rules that only declare a draw.
    pub fn perft(&mut self, depth: u32) -> u64 {
        self.perft_until(depth, || false)
    }

    /// Like [`Position::perft`], but once `is_over` says so it gives the count so far.
    pub fn perft_until(&mut self, depth: u32, is_over: impl Fn() -> bool) -> u64 {
        if depth == 0 {
            return 1;
        }
        if self.game().0.merges_moves {
            return self.perft_by_moves(depth, is_over);
        }
        let last_ply = u64::from(self.ply()) + u64::from(depth);
        let has_stages = self.is_before_setup() || self.game().rules().turns.iter().any(|turn| turn.stages() > 1);
        let game = self.game().clone();
        // The lists are the search's stack, so that no depth can overflow the thread's.
        let mut lists: Vec<Vec<Step>> = Vec::new();
        let (mut level, mut count) = (0, 0);
        loop {
            if level == lists.len() {
                lists.push(Vec::new());
            }
            if u64::from(self.ply()) == last_ply {
                count += 1;
            } else {
                let steps = &mut lists[level];
                self.perft_steps(steps);
                if u64::from(self.ply()) + 1 == last_ply {
                    // A step that cannot go on is a whole move, and is counted without being played.
                    count += steps.len() as u64;
                    let turn = self.turn();
                    if has_stages {
                        steps.retain(|&step| game.rule(turn, step).next_stage.is_some())
                    } else {
                        steps.clear()
                    }
                    count -= steps.len() as u64;
                }
            }
            loop {
                match lists[level].pop().filter(|_| !is_over()) {
                    Some(step) => break self.play_unchecked(step),
                    None if level == 0 => return count,
                    None => self.undo(),
                }
                level -= 1;
            }
            level += 1;
        }
    }

    /// Counts by whole moves, which is slower. Their ends are told apart by hashes, so that any number can be counted.
    fn perft_by_moves(&mut self, depth: u32, is_over: impl Fn() -> bool) -> u64 {
        let (last_ply, game) = (u64::from(self.ply()) + u64::from(depth), self.game().clone());
        // For each position on the way: the steps still to try, where its move began, and whether that can merge.
        let mut stack = Vec::<(Vec<Step>, Option<Square>, bool)>::new();
        let (mut ends, mut count) = (Vec::<FxHashSet<_>>::new(), 0);
        let (mut origin, mut is_free, mut is_new) = (None, false, true);
        loop {
            let mut steps = Vec::new();
            if is_new && u64::from(self.ply()) == last_ply {
                count += 1;
            } else if is_new {
                self.perft_steps(&mut steps);
            }
            if stack.is_empty() || !self.is_mid_move() {
                ends.push(FxHashSet::default());
            }
            stack.push((steps, origin, is_free));
            let step = loop {
                let begins_move = stack.len() == 1 || !self.is_mid_move();
                let Some(top) = stack.last_mut() else { return count };
                if let Some(step) = top.0.pop().filter(|_| !is_over()) {
                    (origin, is_free) = if begins_move { (step.origin(), false) } else { (top.1, top.2) };
                    break step;
                }
                stack.pop();
                if stack.is_empty() {
                    return count;
                }
                ends.truncate(ends.len() - usize::from(begins_move));
                self.undo();
            };
            is_free |= game.rule(self.turn(), step).details.in_any_order;
            self.play_unchecked(step);
            is_new =
                self.is_mid_move() || !is_free || ends.last_mut().is_some_and(|ends| ends.insert((origin, self.key())));
        }
    }
}
