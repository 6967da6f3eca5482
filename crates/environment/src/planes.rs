//! A position as planes of small numbers, one number for each square.

use crate::Options;
use crate::symmetry::turned_side;
use boardwright_engine::symmetry::Orientation;
use boardwright_engine::{Game, Position, Snapshot, Step, Thing};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Board, Number, Player, Side, Square, Squares, Turn};

/// Each byte's bits as eight numbers, the lowest first.
const BITS: [[i8; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as i8;
        index += 1;
    }
    table
};

/// A number too large for one plane has another for how many times this goes into it.
const BYTE: i64 = 128;

#[derive(Clone, Copy)]
enum Plane {
    /// A piece, a mark or the walls on one side, as they stood so many plies ago.
    Thing {
        /// By viewer, what [`Game::planes_of`] gives.
        words: [[usize; 2]; 2],
        age: usize,
        side: Option<Side>,
    },
    /// One of the numbers on cells, as it stood so many plies ago.
    Number {
        number: usize,
        age: usize,
    },
    /// By viewer, the counter that is shown.
    Counter([usize; 2]),
    /// The piece that is in the middle of a move.
    Moving,
    Board,
    Seat,
    Repetitions,
    PliesLeft,
    /// Its lower part, or its upper.
    Ply(bool),
    /// The origins, or the targets, of the steps that the earlier positions forbid.
    Forbidden(bool),
    Stage,
    StepsTaken,
    LastOrigin,
    NextOrigin,
}

/// What each plane shows. A viewer's own things come first.
pub struct Planes {
    planes: Vec<Plane>,
    runs: Vec<Run>,
    pub names: Vec<String>,
    /// Planes, ranks and files.
    pub shape: [usize; 3],
    pub(crate) shows_forbidden: bool,
}

/// Up to eight squares that follow each other both in the engine's words and in a plane.
#[derive(Clone, Copy)]
struct Run {
    bit: usize,
    cell: usize,
    mask: u8,
}

fn runs(game: &Game) -> Vec<Run> {
    let (board, mut runs) = (&game.rules().board, Vec::<Run>::new());
    for square in board.squares.iter() {
        let (bit, cell) = (game.plane_bit(square), square.rank() as usize * board.width + square.file() as usize);
        let goes_on =
            |run: &&mut Run| cell < run.cell + 8 && bit / 64 == run.bit / 64 && bit + run.cell == run.bit + cell;
        match runs.last_mut().filter(goes_on) {
            Some(run) => run.mask |= 1 << (cell - run.cell),
            None => runs.push(Run { bit, cell, mask: 1 }),
        }
    }
    runs
}

/// All that an observation is written from.
pub(crate) struct Sight<'a> {
    pub position: &'a Position,
    pub last: Option<Step>,
    pub earlier: &'a [Snapshot<'a>],
    pub forbidden: &'a [Step],
    pub viewer: Player,
}

fn whose(owner: Option<Player>) -> &'static str {
    owner.map_or("", |owner| ["my ", "their "][owner.index()])
}

/// The pieces, marks, walls and numbers, as they stood so many plies ago.
fn things(game: &Game, age: usize) -> impl Iterator<Item = (Plane, String)> {
    let rules = game.rules();
    let pieces = rules.pieces().map(|piece| {
        ([piece, piece.flipped()].map(Thing::Piece), format!("{}{}", whose(piece.owner), rules.kinds[piece.kind].name))
    });
    let marks = rules.marks.iter().enumerate().map(|(index, mark)| ([Thing::Mark(index); 2], mark.name.clone()));
    let sides = |marker| Side::ALL.map(|side| ([Thing::Wall(side); 2], format!("{marker} {}", side.letter())));
    let when = if age == 0 { String::new() } else { format!(", {age} ago") };
    let layers = rules.stacks.iter().flat_map(|stacks| {
        (1..rules.max_height()).flat_map(|depth| stacks.buried.iter().map(move |&piece| (depth, piece)))
    });
    let buried = layers.map(|(depth, piece)| {
        let name = format!("{}{}, {depth} down", whose(piece.owner), rules.kinds[piece.kind].name);
        ([piece, piece.flipped()].map(|piece| Thing::Buried(depth, piece)), name)
    });
    let numbers =
        rules.numbers.iter().enumerate().map(move |(number, own)| (Plane::Number { number, age }, own.name.clone()));
    let all = pieces.chain(marks).chain(rules.marker.iter().flat_map(sides)).chain(buried);
    let all = all.map(move |(things, name)| {
        let side = if let Thing::Wall(side) = things[0] { Some(side) } else { None };
        let words = things.map(|thing| game.planes_of(thing).expect("the rules have it"));
        (Plane::Thing { words, age, side }, name)
    });
    all.chain(numbers).map(move |(plane, name)| (plane, name + &when))
}

impl Planes {
    pub fn new(game: &Game, options: Options) -> Planes {
        let rules = game.rules();
        let (board, mut all) = (&rules.board, Vec::from_iter(things(game, 0)));
        for (index, counter) in rules.counters.iter().enumerate() {
            let name = format!("{}{} count", whose(counter.owner), counter.name);
            all.push((Plane::Counter([index, rules.counterpart(index)]), name));
        }
        let has_stages = rules.turns.iter().any(|turn| turn.stages() > 1);
        let reads_ply = options.markov && rules.mentions(|term| matches!(term, Term::Number(Number::Ply)));
        let shows_forbidden = options.markov && rules.turns.iter().any(Turn::forbids_by_history);
        let others = [
            (has_stages, Plane::Moving, "moving"),
            (board.squares != Squares::rectangle(board.width, board.height), Plane::Board, "board"),
            (true, Plane::Seat, "second player"),
            (options.markov, Plane::PliesLeft, "plies left"),
            (reads_ply, Plane::Ply(false), "ply mod 128"),
            (reads_ply, Plane::Ply(true), "ply div 128"),
            (options.markov && rules.reads_history(), Plane::Repetitions, "repetitions"),
            (shows_forbidden, Plane::Forbidden(false), "forbidden from"),
            (shows_forbidden, Plane::Forbidden(true), "forbidden to"),
            (options.markov && has_stages, Plane::Stage, "stage"),
            (options.markov && has_stages, Plane::StepsTaken, "steps taken"),
            (options.markov && has_stages, Plane::LastOrigin, "last origin"),
            (options.markov && has_stages, Plane::NextOrigin, "next origin"),
        ];
        all.extend(others.into_iter().filter(|other| other.0).map(|(_, plane, name)| (plane, name.into())));
        all.extend((1..=options.history).flat_map(|age| things(game, age)));
        let (planes, names): (Vec<_>, _) = all.into_iter().unzip();
        Planes { shape: [planes.len(), board.height, board.width], planes, runs: runs(game), names, shows_forbidden }
    }

    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// For each plane, whether it holds only 0 and 1.
    pub fn are_binary(&self) -> Vec<bool> {
        use Plane::{Board, Forbidden, LastOrigin, NextOrigin, Seat, Thing};
        let is_binary =
            |plane: &Plane| matches!(plane, Thing { .. } | Board | Seat | Forbidden(_) | LastOrigin | NextOrigin);
        self.planes.iter().map(is_binary).collect()
    }

    /// A square's place in a plane.
    #[inline]
    pub fn cell(&self, square: Square) -> usize {
        square.rank() as usize * self.shape[2] + square.file() as usize
    }

    /// For each number of an observation of the turned board, its place in the upright one.
    pub(crate) fn sources(&self, board: &Board, turn: Orientation) -> Vec<u32> {
        let (area, mut sources) = (self.shape[1] * self.shape[2], Vec::from_iter(0..self.size() as u32));
        for (index, plane) in self.planes.iter().enumerate() {
            let image = match *plane {
                Plane::Thing { side: Some(side), .. } => index - side as usize + turned_side(side, turn) as usize,
                _ => index,
            };
            for (square, to) in board.squares.iter().filter_map(|square| Some((square, turn.square(board, square)?))) {
                sources[image * area + self.cell(to)] = (index * area + self.cell(square)) as u32;
            }
        }
        sources
    }

    /// Fills in planes that are all zero.
    #[inline]
    pub(crate) fn write(&self, Sight { position, last, earlier, forbidden, viewer }: Sight, out: &mut [i8]) {
        let (game, [_, height, width]) = (position.game(), self.shape);
        let small = |number: i64| number.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        let area = height * width;
        for (index, &plane) in self.planes.iter().enumerate() {
            let out = &mut out[index * area..];
            let mut mark = |square: Option<Square>, value| square.into_iter().for_each(|at| out[self.cell(at)] = value);
            let number = match plane {
                Plane::Thing { words, age, .. } => {
                    let snapshot = if age == 0 { Some(position.snapshot()) } else { earlier.get(age - 1).copied() };
                    snapshot.into_iter().for_each(|state| self.write_thing(state.words(), words[viewer.index()], out));
                    continue;
                }
                Plane::Number { number, age } => {
                    let snapshot = if age == 0 { Some(position.snapshot()) } else { earlier.get(age - 1).copied() };
                    for (snapshot, square) in
                        snapshot.into_iter().flat_map(|it| game.rules().board.squares.iter().map(move |at| (it, at)))
                    {
                        mark(Some(square), small(game.number_on(snapshot, number, square).into()));
                    }
                    continue;
                }
                Plane::Moving => {
                    position
                        .begun()
                        .into_iter()
                        .for_each(|it| mark(last.and_then(Step::target), small(it.stage as i64)));
                    continue;
                }
                Plane::Board => {
                    game.rules().board.squares.iter().for_each(|square| mark(Some(square), 1));
                    continue;
                }
                Plane::Forbidden(is_target) => {
                    forbidden.iter().for_each(|step| mark(if is_target { step.target() } else { step.origin() }, 1));
                    continue;
                }
                Plane::LastOrigin | Plane::NextOrigin => {
                    let is_last = matches!(plane, Plane::LastOrigin);
                    mark(position.begun().and_then(|it| if is_last { it.origin } else { it.piece }), 1);
                    continue;
                }
                Plane::Counter(counters) => position.counter(counters[viewer.index()]),
                Plane::Seat => viewer.index() as i64,
                Plane::Repetitions => position.repetitions() as i64,
                Plane::PliesLeft => position.plies_left().into(),
                Plane::Ply(false) => i64::from(position.ply()) % BYTE,
                Plane::Ply(true) => i64::from(position.ply()) / BYTE,
                Plane::Stage => position.begun().map_or(0, |begun| begun.stage as i64),
                Plane::StepsTaken => position.begun().map_or(0, |begun| begun.steps as i64),
            };
            if number != 0 {
                out[..area].fill(small(number));
            }
        }
    }

    /// Writes eight squares at a time. The zeros that run over fall where nothing has been written yet.
    #[inline]
    fn write_thing(&self, state: &[u64], [a, b]: [usize; 2], out: &mut [i8]) {
        let (mut word, mut bits) = (0, state[a] & state[b]);
        for &Run { bit, cell, mask } in &self.runs {
            if bit / 64 != word {
                (word, bits) = (bit / 64, state[a + bit / 64] & state[b + bit / 64]);
            }
            let numbers = &BITS[usize::from((bits >> (bit % 64)) as u8 & mask)];
            match out.get_mut(cell..cell + 8) {
                Some(eight) => eight.copy_from_slice(numbers),
                None => out[cell..].iter_mut().zip(numbers).for_each(|(out, &number)| *out = number),
            }
        }
    }
}
