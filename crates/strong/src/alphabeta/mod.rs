//! A selective alpha-beta search, deepened step by step, whose threads share only their table.

mod ordering;
mod search;
mod table;

pub use ordering::Captures;

use crate::network::Evaluator;
use crate::{Task, Techniques, Thought};
use boardwright_engine::{Position, Step};
use boardwright_players::Lookout;
use boardwright_work::Context;
use search::{MAX_HEIGHT, MAX_UNPROVEN, Memory, Place, Search, WON, of_value};
use table::{Table, tag};

/// The score of a value of 1.
const UNIT: f32 = 256.0;
const MAX_DEPTH: i32 = 60;
const FIRST_WINDOW: i32 = 16;
/// A search that is out of time still has this many nodes.
const LEAST_NODES: u32 = 64;

pub struct AlphaBeta {
    /// One for each thread.
    memories: Vec<Memory>,
    table: Table,
    captures: Captures,
    techniques: Techniques,
}

impl AlphaBeta {
    pub fn new(evaluator: Evaluator, table_bytes: usize, threads: usize, techniques: Techniques) -> AlphaBeta {
        let captures = Captures::new(&evaluator.network.features);
        AlphaBeta {
            memories: vec![Memory::new(evaluator); threads],
            table: Table::new(table_bytes),
            captures,
            techniques,
        }
    }

    pub fn forget(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Whether the mover is not in check, and a step takes nothing.
    pub fn is_quiet(&mut self, position: &Position, last: Step, step: Step) -> bool {
        let evaluator = &mut self.memories[0].evaluator;
        evaluator.value(position, Some(last));
        !evaluator.facts.is_in_check
            && self.captures.gain(&evaluator.network.features, &evaluator.facts, position, step).is_none()
    }

    pub fn think(&mut self, position: &mut Position, task: Task, report: Option<&mut dyn FnMut(Thought)>) -> Thought {
        if !self.techniques.reuse {
            self.forget();
        }
        self.table.grow_older();
        self.memories.iter_mut().for_each(|memory| memory.evaluator.noise = task.noise);
        let (main, helpers) = self.memories.split_first_mut().expect("there is a thread");
        let (score, mut logits) = (of_value(main.evaluator.value(position, task.played.last().copied())), Vec::new());
        main.evaluator.policy(task.steps, &mut logits);
        let mut ranked = Vec::from_iter(logits.into_iter().zip(task.steps));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (table, captures, techniques, max_nodes) = (&self.table, &self.captures, self.techniques, task.max_nodes);
        let run = |position: &mut Position,
                   memory: &mut Memory,
                   context: &Context,
                   depth,
                   report: Option<&mut dyn FnMut(Thought)>| {
            let lookout = Lookout::new(context, LEAST_NODES);
            let search =
                Search { position, memory, table, captures, techniques, lookout, max_nodes, nodes: 0, is_over: false };
            Root { search, steps: ranked.iter().map(|ranked| *ranked.1).collect(), score, depth: 0 }
                .deepen(depth..=task.max_depth.map_or(MAX_DEPTH, |most| MAX_DEPTH.min(most as i32)), report)
        };
        let helping = &Context::default();
        std::thread::scope(|scope| {
            // Helpers begin at other depths, so that they do not all search the same nodes at once.
            let helpers =
                Vec::from_iter(helpers.iter_mut().zip([2, 3, 4].into_iter().cycle()).map(|(memory, depth)| {
                    let mut position = position.clone();
                    scope.spawn(move || run(&mut position, memory, helping, depth, None).nodes)
                }));
            let thought = run(position, main, task.context, 1, report);
            helping.stop();
            Thought {
                nodes: thought.nodes + helpers.into_iter().filter_map(|it| it.join().ok()).sum::<u64>(),
                ..thought
            }
        })
    }
}

struct Root<'a> {
    search: Search<'a>,
    /// The best comes first.
    steps: Vec<Step>,
    score: i32,
    depth: i32,
}

impl Root<'_> {
    fn deepen(mut self, depths: std::ops::RangeInclusive<i32>, mut report: Option<&mut dyn FnMut(Thought)>) -> Thought {
        for depth in depths {
            let aspires = self.search.techniques.aspiration && depth >= 4 && self.score.abs() < MAX_UNPROVEN;
            let (mut width, centre) = (if aspires { FIRST_WINDOW } else { 2 * WON }, self.score);
            let mut window = [(centre - width).max(-WON), (centre + width).min(WON)];
            loop {
                let best = self.compare(window, depth);
                width *= 2;
                match window {
                    _ if self.search.is_over => return self.thought(),
                    [alpha, _] if best <= alpha && alpha > -WON => window[0] = (best - width).max(-WON),
                    [_, beta] if best >= beta && beta < WON => window[1] = (best + width).min(WON),
                    _ => break,
                }
            }
            self.depth = depth;
            // Reductions can hide a quicker win, so it looks a little further than the one that it has.
            if self.score.abs() > MAX_UNPROVEN && depth > WON - self.score.abs() + 1 {
                break;
            }
            if let Some(report) = &mut report {
                report(self.thought());
            }
        }
        self.thought()
    }

    /// Brings the best step to the front, and gives its score.
    fn compare(&mut self, [mut alpha, beta]: [i32; 2], depth: i32) -> i32 {
        let (search, mut best) = (&mut self.search, -WON);
        let mover = search.position.turn();
        for index in 0..self.steps.len() {
            let step = self.steps[index];
            let (place, window) = (Place { height: 1, last: Some(step), is_cut: true }, [alpha, beta]);
            let is_late = search.techniques.reductions && depth >= 3 && index >= 3;
            let reduction = if is_late { ((depth.ilog2() * index.ilog2()) as i32 / 4).clamp(1, depth - 2) } else { 0 };
            search.position.play_unchecked(step);
            let mut score = alpha + 1;
            if index > 0 {
                score = search.reply(mover, [alpha, alpha + 1], depth - 1 - reduction, place);
            }
            if score > alpha {
                score = search.reply(mover, window, depth - 1, Place { is_cut: false, ..place });
            }
            search.position.undo();
            if search.is_over {
                break;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, self.score) = (score, score);
                self.steps[..=index].rotate_right(1);
            }
            if alpha >= beta {
                break;
            }
        }
        best
    }

    fn thought(&mut self) -> Thought {
        let (Search { position, table, nodes, .. }, mut line, mut legal) = (&mut self.search, Vec::new(), Vec::new());
        let steps_to_end = (self.score.abs() > MAX_UNPROVEN).then(|| WON.abs_diff(self.score.abs()));
        let (length, mut next) = (steps_to_end.unwrap_or(self.depth as u32) as usize, Some(self.steps[0]));
        while let Some(step) = next {
            position.play_unchecked(step);
            line.push(step);
            position.steps(&mut legal);
            let goes_on = line.len() < length.min(MAX_HEIGHT) || position.is_mid_move() && line.len() < MAX_HEIGHT;
            let entry = table.get(position.loose_key()).filter(|_| goes_on);
            next = entry.and_then(|entry| legal.iter().copied().find(|&step| tag(step) == entry.step));
        }
        line.iter().for_each(|_| position.undo());
        Thought { line, value: self.score as f32 / UNIT, steps_to_end, nodes: *nodes, depth: self.depth as u32 }
    }
}
