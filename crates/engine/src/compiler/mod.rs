//! From rules to programs on bitboards. Reading downwards:
//!
//! - `bits` and `tables`: sets of squares as words
//! - `walk`, `rays` and `along`: paths
//! - `expressions`, `questions`, `threats`, `recall` and `look_ahead`: sets, conditions and numbers
//! - `generate` and `pool`: the candidate steps, kept as sets
//! - `apply`, `numbers` and `stacks`: what a step does
//! - `changes`, `lines` and `pins`: which tests a step cannot affect
//! - `functions` and `playout`: the programs themselves

mod along;
mod apply;
mod bits;
mod changes;
mod expressions;
mod functions;
mod generate;
mod lines;
mod look_ahead;
mod numbers;
mod pins;
mod playout;
mod pool;
mod questions;
mod rays;
mod recall;
mod stacks;
mod state;
mod tables;
mod threats;
mod walk;

use crate::Error;
use crate::layout::Layout;
use crate::program::{Builder, Program};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Number, Rules, Set};
use tables::Tables;

/// The most nodes, instructions and table rows that a game may compile to.
const MAX_SIZE: usize = 1_000_000;

/// What the test of the endings returns in place of an index when none holds.
pub(crate) const NO_ENDING: u64 = !0;
/// A playout has reached a player with no legal step.
pub(crate) const STUCK: u64 = !0;
pub(crate) const CUT_SHORT: u64 = !1;
/// A move has left a fleeting mark. The position is not yet in the history, and no ending has been tried.
pub(crate) const MARKED: u64 = !2;

/// The programs of a game, in the order of [`Lowered::programs`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Function {
    /// Given how many steps there is room for, writes the legal steps after the pool and returns their number.
    /// Given also a square's index plus one, it may leave out the steps to other squares.
    Steps,
    /// Given a step, takes it.
    Play,
    /// Finishes a move whose next stage has no step.
    Finish,
    /// Given whether to suppose the player stuck and which endings to waive, returns an ending's index or all ones.
    Judge,
    Margin,
    /// Given a seed and the ply to stop at, plays at random. Returns the index of the ending that held, or
    /// [`STUCK`], [`CUT_SHORT`] or [`MARKED`].
    Playout,
}

impl Function {
    pub const ALL: [Function; 6] =
        [Function::Steps, Function::Play, Function::Finish, Function::Judge, Function::Margin, Function::Playout];
}

pub(crate) struct Lowered {
    pub programs: Vec<Program>,
    pub tables: Vec<u64>,
    /// The words of scratch memory that the pool of candidate steps needs.
    pub pool_words: usize,
}

pub(crate) fn lower(rules: &Rules, layout: &Layout) -> Result<Lowered, Error> {
    let mut lowering = Lowering::new(rules, layout);
    let program = |function| {
        lowering.write(function);
        lowering.finish_program()
    };
    let programs = Function::ALL.into_iter().map(program).collect::<Result<_, _>>()?;
    Ok(Lowered { programs, pool_words: lowering.pool_words(), tables: lowering.tables.words })
}

/// The names of the first programs of [`lower_for_web`].
pub(crate) const WEB_FUNCTIONS: [&str; 6] = ["steps", "play", "finish", "judge", "margin", "remember"];

/// The programs for a page, which has no walker to ask. It plays no playouts, adds to the history by a program, and
/// follows tracked pieces itself: there is a program for each tracked set, and `judge` reads their counts from the
/// scratch memory.
pub(crate) fn lower_for_web(rules: &Rules, layout: &Layout) -> Result<Lowered, Error> {
    let (mut lowering, mut programs) = (Lowering { is_told_tracked: true, ..Lowering::new(rules, layout) }, Vec::new());
    for function in [Function::Steps, Function::Play, Function::Finish, Function::Judge, Function::Margin] {
        lowering.write(function);
        programs.push(lowering.finish_program()?);
    }
    lowering.write_remember();
    programs.push(lowering.finish_program()?);
    for tracked in &rules.tracked {
        lowering.write_tracked(&tracked.set);
        programs.push(lowering.finish_program()?);
    }
    Ok(Lowered { programs, pool_words: lowering.pool_words(), tables: lowering.tables.words })
}

/// One program, which writes the words of each set and then each number to the start of the scratch memory.
pub(crate) fn lower_query(rules: &Rules, layout: &Layout, sets: &[Set], numbers: &[Number]) -> Result<Lowered, Error> {
    let mut terms = sets.iter().map(Term::Set).chain(numbers.iter().map(Term::Number));
    assert!(!terms.any(Term::reads_history), "a query is given no history to read");
    let mut lowering = Lowering::new(rules, layout);
    lowering.write_query(sets, numbers);
    Ok(Lowered { programs: vec![lowering.finish_program()?], pool_words: 0, tables: lowering.tables.words })
}

struct Lowering<'a> {
    rules: &'a Rules,
    layout: &'a Layout,
    /// The squares that exist, as a plane.
    board: Vec<u64>,
    /// The program being written.
    b: Builder,
    tables: Tables,
    /// The most entries that the pool can come to hold.
    pool_capacity: usize,
    /// How many pools there are. A look ahead has the second.
    pools: usize,
    is_looking_ahead: bool,
    /// The size of the programs already written, and work that left no node behind.
    spent: usize,
    /// What is being lowered can only gain squares as a playout goes on, so a flood can start from its last result.
    floods_only_grow: bool,
    /// The caller counts the tracked pieces. Otherwise an ending that asks for them is taken to hold if it might.
    is_told_tracked: bool,
}

impl<'a> Lowering<'a> {
    fn new(rules: &'a Rules, layout: &'a Layout) -> Self {
        Lowering {
            rules,
            layout,
            board: layout.grid.pack(rules.board.squares),
            b: Builder::new(),
            tables: Tables::default(),
            pool_capacity: generate::capacity(rules, layout),
            pools: 1 + usize::from(rules.move_rules().any(|rule| Term::Cond(&rule.ban).asks_stuck())),
            is_looking_ahead: false,
            spent: 0,
            floods_only_grow: false,
            is_told_tracked: false,
        }
    }

    /// The scratch memory that comes before a list of steps.
    fn pool_words(&self) -> usize {
        self.pools * pool::ARRAYS * self.pool_capacity
    }

    fn finish_program(&mut self) -> Result<Program, Error> {
        if self.is_too_large() {
            return Err(Error::TooLarge(format!(
                "they come to more than {MAX_SIZE} operations; use shorter paths or a smaller board"
            )));
        }
        self.spent += self.b.size();
        Ok(std::mem::replace(&mut self.b, Builder::new()).finish())
    }

    /// Once this holds the result is thrown away, so anything may cut its work short.
    fn is_too_large(&self) -> bool {
        self.spent + self.b.size() + self.tables.words.len() / 8 > MAX_SIZE
    }
}
