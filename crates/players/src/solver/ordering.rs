//! Which step to try first: the one that last settled a position at this height, then those whose
//! target square has settled most, then the most central.

use boardwright_engine::Step;
use boardwright_rules::{Board, Player, Square};

/// One slot for each square, and a last one for steps with no target.
const SLOTS: usize = (1 << Square::BITS) + 1;

pub struct Ordering {
    merit: [Vec<u32>; 2],
    killers: Vec<Option<Step>>,
}

impl Ordering {
    pub fn new(board: &Board) -> Ordering {
        let mut centrality = vec![0; SLOTS];
        for square in board.squares.iter() {
            let inset = |at: i32, size: usize| at.min(size as i32 - 1 - at) as u32;
            centrality[square.code()] = inset(square.file(), board.width) + inset(square.rank(), board.height);
        }
        Ordering { merit: [centrality.clone(), centrality], killers: Vec::new() }
    }

    /// Swaps the most promising of `steps` to the front.
    pub fn bring_best_forward(&self, mover: Player, height: usize, steps: &mut [Step]) {
        let killer = self.killers.get(height).copied().flatten();
        let merit = &self.merit[mover.index()];
        let promise = |step: Step| if Some(step) == killer { u32::MAX } else { merit[slot(step)] };
        if let Some(best) = (0..steps.len()).max_by_key(|&index| promise(steps[index])) {
            steps.swap(0, best);
        }
    }

    /// Notes that `step` settled a position. Only one that was `needed` gains lasting merit.
    pub fn reward(&mut self, mover: Player, height: usize, step: Step, needed: bool) {
        if self.killers.len() <= height {
            self.killers.resize(height + 1, None);
        }
        self.killers[height] = Some(step);
        let merit = &mut self.merit[mover.index()][slot(step)];
        *merit = merit.saturating_add(u32::from(needed));
    }
}

fn slot(step: Step) -> usize {
    step.target().map_or(SLOTS - 1, Square::code)
}
