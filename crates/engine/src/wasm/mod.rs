//! A game's programs as one WebAssembly module, with all that a script must know to run them.

mod scopes;
mod translate;

use crate::compiler::{Lowered, WEB_FUNCTIONS, lower_for_web, lower_query};
use crate::overflow::ALARM_ENDING;
use crate::{Error, Game, Reason, Step};
use boardwright_rules::{Ending, MAX_STEPS_FOLLOWED, Number, Set, Square, Verdict};
use serde::Serialize;
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ExportKind, ExportSection, FunctionSection, MemorySection, MemoryType, Module,
    TypeSection, ValType,
};

const PAGE_WORDS: usize = 1 << 13;

/// Some sets and numbers to work out together, as a [`Query`](crate::Query) does.
pub type Terms = (Vec<Set>, Vec<Number>);

/// Where things lie in a module's memory and in a state, in 64-bit words.
#[derive(Clone, Debug, Serialize)]
pub struct WebLayout {
    /// The tables come first, and the rest of the memory is the script's.
    tables: usize,
    /// The scratch memory before a list of steps.
    pool: usize,
    state: usize,
    plane: usize,
    /// The code of the square at each bit of a plane.
    squares: Vec<Option<usize>>,
    colours: [usize; 2],
    /// Each piece's letter, and the planes in which it has a bit.
    pieces: Vec<(char, Vec<usize>)>,
    walls: Option<[usize; 4]>,
    /// The planes of each number's digits, without the height of stacks.
    numbers: Vec<Vec<usize>>,
    /// For each depth from 1, the letter and the plane of each piece that can be buried.
    buried: Vec<Vec<(char, usize)>>,
    shuffling: Option<WebShuffling>,
    /// By player, a bit for each stage whose steps begin a move.
    opening_stages: [u32; 2],
    counters: usize,
    stage: Option<usize>,
    fleeting: Vec<usize>,
    /// The words that tell positions apart for a search.
    key: Vec<usize>,
    /// How much of each state the history keeps, if there is a history.
    remembered: Option<usize>,
    /// The player of each set that `throughout` follows.
    tracked: Vec<usize>,
    /// By the last mover: the endings, and how many come before any that asks whether a player is stuck.
    endings: Vec<Vec<WebEnding>>,
    before_stuck: Vec<usize>,
    no_moves: String,
    stopped: String,
    ply_limit: u32,
    /// How far the longest run of a step is followed.
    followed: usize,
    /// What is added to the margin, and the counter that reverses it.
    bonus: Option<(f64, Option<usize>)>,
}

/// Its shuffle's number, its name, its order, and the squares of each mark.
type WebSetup = (usize, String, Vec<u8>, Vec<Vec<usize>>);

#[derive(Clone, Debug, Serialize)]
struct WebShuffling {
    /// The word that counts the shuffles left, and the step of the first setup.
    left: usize,
    first_step: u64,
    /// The planes that are shuffled, and those of the marks.
    planes: Vec<usize>,
    marks: Vec<usize>,
    setups: Vec<WebSetup>,
    /// For each shuffle, its runs of squares. All squares are given by their codes.
    runs: Vec<Vec<Vec<usize>>>,
}

#[derive(Clone, Debug, Serialize)]
struct WebEnding {
    name: String,
    /// `first`, `second`, `draw` or `score`.
    verdict: String,
}

impl Game {
    /// A module that exports its `memory`, the functions `steps`, `play`, `finish`, `judge`, `margin` and `remember`,
    /// and then `tracked0`, … and `query0`, …. Each takes the addresses of a state, the history and the scratch memory,
    /// and two arguments.
    pub fn to_wasm(&self, queries: &[Terms]) -> Result<(Vec<u8>, WebLayout), Error> {
        let (rules, layout) = (&*self.0.guarded, &*self.0.layout);
        let own = lower_for_web(rules, layout)?;
        let (pool, mut parts) = (own.pool_words, vec![own]);
        for (sets, numbers) in queries {
            parts.push(lower_query(rules, layout, sets, numbers)?);
        }
        let numbered = |name: &'static str, count: usize| (0..count).map(move |index| format!("{name}{index}"));
        let names = WEB_FUNCTIONS.map(String::from).into_iter();
        let names = names.chain(numbered("tracked", rules.tracked.len())).chain(numbered("query", queries.len()));
        let tables = parts.iter().map(|part| part.tables.len()).sum();
        Ok((module(&parts, names), self.web_layout(tables, pool)))
    }

    fn web_shuffling(&self, left: usize) -> WebShuffling {
        let (shuffles, layout) = (&self.rules().shuffles, &*self.0.layout);
        let setups = shuffles.iter().enumerate().flat_map(|(number, shuffle)| {
            shuffle.setups.iter().map(move |setup| {
                let marks = setup.marks.iter().map(|squares| squares.iter().map(Square::code).collect());
                (number, setup.name.clone(), setup.order.clone(), marks.collect())
            })
        });
        let codes = |run: &Vec<Square>| run.iter().map(|square| square.code()).collect();
        WebShuffling {
            left,
            first_step: Step::of_setup(0).bits(),
            planes: layout.piece_planes().chain(layout.digit_planes()).collect(),
            marks: layout.marks.clone(),
            setups: setups.collect(),
            runs: shuffles.iter().map(|shuffle| shuffle.runs.iter().map(codes).collect()).collect(),
        }
    }

    fn web_layout(&self, tables: usize, pool: usize) -> WebLayout {
        let (rules, layout) = (self.rules(), &*self.0.layout);
        let ending = |ending: &Ending| {
            let (name, verdict) = match ending.verdict {
                _ if ending.name == ALARM_ENDING => ("a counter overflowed", "draw".into()),
                Verdict::Win(winner) => (&*rules.ending_names[ending.name], winner.to_string()),
                Verdict::Draw => (&*rules.ending_names[ending.name], "draw".into()),
                Verdict::ByScore => (&*rules.ending_names[ending.name], "score".into()),
            };
            WebEnding { name: name.into(), verdict }
        };
        let ply = self.0.reads_ply.then_some(crate::layout::PLY);
        let buried = |planes: &Vec<usize>| {
            let pieces = rules.stacks.iter().flat_map(|stacks| &stacks.buried);
            pieces.map(|&piece| rules.letter(piece)).zip(planes.iter().copied()).collect()
        };
        WebLayout {
            numbers: layout.numbers[rules.declared_numbers()].to_vec(),
            buried: layout.buried.iter().map(buried).collect(),
            shuffling: layout.shuffles.map(|left| self.web_shuffling(left)),
            opening_stages: self.0.opening_stages,
            tables,
            pool,
            state: layout.len,
            plane: layout.grid.words,
            squares: layout.grid.squares.iter().map(|square| square.map(|square| square.code())).collect(),
            colours: layout.colours,
            pieces: rules.pieces().map(|piece| (rules.letter(piece), layout.planes_of(piece).collect())).collect(),
            walls: layout.walls,
            counters: layout.counters,
            stage: layout.pending.map(|pending| pending.stage),
            fleeting: layout.fleeting.clone(),
            key: [crate::layout::TURN].into_iter().chain(ply).chain(self.0.loose_words.iter().copied()).collect(),
            remembered: self.reads_history().then_some(layout.remembered),
            tracked: rules.tracked.iter().map(|tracked| tracked.player.index()).collect(),
            endings: self.0.guarded.turns.iter().map(|turn| turn.endings.iter().map(ending).collect()).collect(),
            before_stuck: self.0.endings_before_stuck.clone(),
            no_moves: Reason::NoMoves.describe(rules),
            stopped: Reason::PlyLimit.describe(rules),
            ply_limit: rules.ply_limit,
            followed: MAX_STEPS_FOLLOWED,
            bonus: rules.scoring.as_ref().map(|scoring| (scoring.bonus, scoring.swapped)),
        }
    }
}

fn module(parts: &[Lowered], names: impl Iterator<Item = String>) -> Vec<u8> {
    let (mut types, mut functions, mut code) = (TypeSection::new(), FunctionSection::new(), CodeSection::new());
    types.ty().function([ValType::I64; 2], [ValType::I64]);
    types.ty().function(translate::PARAMETERS, [ValType::F64]);
    functions.function(0);
    code.function(&translate::multiply_high());
    let mut tables = Vec::<u64>::new();
    for part in parts {
        for program in &part.programs {
            functions.function(1);
            code.function(&translate::function(program, tables.len()));
        }
        tables.extend(&part.tables);
    }
    let (mut memories, mut exports, mut data) = (MemorySection::new(), ExportSection::new(), DataSection::new());
    let minimum = tables.len().div_ceil(PAGE_WORDS) as u64;
    memories.memory(MemoryType { minimum, maximum: None, memory64: false, shared: false, page_size_log2: None });
    exports.export("memory", ExportKind::Memory, 0);
    for (index, name) in (1..).zip(names) {
        exports.export(&name, ExportKind::Func, index);
    }
    data.active(0, &ConstExpr::i32_const(0), Vec::from_iter(tables.iter().flat_map(|word| word.to_le_bytes())));
    let mut module = Module::new();
    module.section(&types).section(&functions).section(&memories).section(&exports).section(&code).section(&data);
    module.finish()
}
