//! A piece's words: the sequences of steps that its moves are made of, as in Simplified Boardgames.

use boardwright_rules::{Action, Board, Occupants, Offset, Path, Piece, Rules, Set, Square, Squares};
use std::collections::{BTreeMap, VecDeque};

/// No more words than this are listed. A queen on the largest board has 400.
pub const MAX_WORDS: usize = 20_000;
/// The search for words stops after this many steps and tests.
const MAX_WORK: usize = 1_000_000;

/// What must stand on the square that a letter steps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Needs {
    Empty,
    Opponent,
    Own,
    Neutral,
}

/// One step of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter {
    pub offset: Offset,
    pub needs: Needs,
}

/// A sequence of steps that fits on the board and visits no square twice. A step that may end on an empty square or
/// on an opponent makes two words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// Never empty.
    pub letters: Vec<Letter>,
    /// The squares that it can begin from, whatever stands on the board.
    pub origins: Squares,
}

impl Word {
    pub fn displacement(&self) -> Offset {
        self.letters.iter().fold(Offset::ZERO, |sum, letter| sum.plus(letter.offset))
    }

    pub fn ends_on_opponent(&self) -> bool {
        self.letters.last().is_some_and(|letter| letter.needs == Needs::Opponent)
    }
}

/// The words of every rule by which one piece can begin a move. Conditions on marks, walls, counters and other
/// squares are taken to be met, so a chess king's words include castling.
///
/// ```
/// use boardwright_explain::Words;
/// use boardwright_rules::{Piece, Player, Source};
///
/// let rules = Source::open("simple-chess")?.check(&[])?.rules;
/// let pawn = Words::of(&rules, Piece::owned(0, Player::First));
/// assert_eq!(pawn.words.iter().filter(|word| word.ends_on_opponent()).count(), 2);
/// # Ok::<(), boardwright_rules::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Words {
    /// Shortest first.
    pub words: Vec<Word>,
    /// False if there were too many, and only the shortest are listed.
    pub complete: bool,
    destinations: BTreeMap<Square, Squares>,
}

impl Words {
    pub fn of(rules: &Rules, piece: Piece) -> Words {
        let automaton = Automaton::new(rules, piece);
        let (words, complete) = automaton.words();
        let mut destinations = BTreeMap::<Square, Squares>::new();
        if complete {
            let mut origins = BTreeMap::<Offset, Squares>::new();
            words.iter().for_each(|word| add(&mut origins, word.displacement(), word.origins));
            for (offset, origins) in origins {
                for origin in origins.iter() {
                    add(&mut destinations, origin, rules.board.shift(origin.into(), offset));
                }
            }
        } else {
            destinations.extend(rules.board.squares.iter().map(|origin| (origin, automaton.flood(origin))));
        }
        Words { words, complete, destinations }
    }

    /// Where one word can lead from a square. If the list is not complete, this follows the paths themselves.
    pub fn destinations(&self, origin: Square) -> Squares {
        self.destinations.get(&origin).copied().unwrap_or_default()
    }
}

fn add<K: Ord>(map: &mut BTreeMap<K, Squares>, key: K, squares: Squares) {
    let known = map.entry(key).or_default();
    *known = *known | squares;
}

enum State<'a> {
    Accept,
    Step(Offset, usize),
    Test(&'a Set, usize),
    Fork(Vec<usize>),
}

/// For each state, the squares on which a walk can be in it.
type Walks = BTreeMap<usize, Squares>;

struct Automaton<'a> {
    board: &'a Board,
    piece: Piece,
    /// The first accepts, and the last is the start.
    states: Vec<State<'a>>,
    alphabet: Vec<(Needs, Occupants)>,
}

impl<'a> Automaton<'a> {
    fn new(rules: &'a Rules, piece: Piece) -> Automaton<'a> {
        let alphabet = [
            (Needs::Empty, Occupants::EMPTY),
            (Needs::Opponent, Occupants::owned_by(piece.flipped().owner)),
            (Needs::Own, Occupants::owned_by(piece.owner)),
            (Needs::Neutral, Occupants::owned_by(None)),
        ];
        let alphabet = alphabet.into_iter().filter(|letter| letter.1.meets(rules.occupants()));
        let alphabet = alphabet.map(|(needs, occupants)| (needs, occupants & rules.occupants())).collect();
        let mut automaton = Automaton { board: &rules.board, piece, states: vec![State::Accept], alphabet };
        let turn = piece.owner.and_then(|owner| rules.turns.get(owner.index()));
        let starts = turn.into_iter().flat_map(|turn| &turn.moves).filter_map(|rule| match &rule.action {
            Action::Go { kind, path, .. } if *kind == piece.kind && rule.stage == 0 => Some(automaton.add(path, 0)),
            _ => None,
        });
        let start = State::Fork(starts.collect());
        automaton.states.push(start);
        automaton
    }

    /// Adds the states that follow a path and go on to `next`, and returns the first.
    fn add(&mut self, path: &'a Path, next: usize) -> usize {
        let state = match path {
            Path::Step(offset) => State::Step(*offset, next),
            Path::Test(set) => State::Test(set, next),
            Path::Sequence(parts) => return parts.iter().rfold(next, |next, part| self.add(part, next)),
            Path::Choice(parts) => State::Fork(parts.iter().map(|part| self.add(part, next)).collect()),
            Path::Repeat(body) => {
                let fork = self.states.len();
                self.states.push(State::Accept);
                self.states[fork] = State::Fork(vec![self.add(body, fork), next]);
                return fork;
            }
        };
        self.states.push(state);
        self.states.len() - 1
    }

    /// Follows forks and tests, on squares that hold one of `here`, and with `steps` follows steps as well.
    fn advance(&self, walks: &Walks, here: Occupants, steps: bool, work: &mut usize) -> Walks {
        let (mut reached, mut pending) = (Walks::new(), Vec::from_iter(walks.clone()));
        while let Some((state, squares)) = pending.pop() {
            let new = squares - reached.get(&state).copied().unwrap_or_default();
            *work += 1;
            if new.is_empty() {
                continue;
            }
            add(&mut reached, state, new);
            match &self.states[state] {
                State::Fork(branches) => pending.extend(branches.iter().map(|&branch| (branch, new))),
                State::Test(set, next) => pending.push((*next, passing(set, here, new, true))),
                State::Step(offset, next) if steps => pending.push((*next, self.board.shift(new, *offset))),
                State::Step(..) | State::Accept => {}
            }
        }
        reached
    }

    fn flood(&self, origin: Square) -> Squares {
        let start = Walks::from([(self.states.len() - 1, origin.into())]);
        self.advance(&start, Occupants::ALL, true, &mut 0).get(&0).copied().unwrap_or_default() - origin.into()
    }

    /// A breadth-first search of the deterministic automaton, so that no word is found twice.
    fn words(&self) -> (Vec<Word>, bool) {
        let (mut words, mut work) = (Vec::new(), 0);
        let start = Walks::from([(self.states.len() - 1, self.board.squares)]);
        let mut queue = VecDeque::from([(Vec::<Letter>::new(), start, Occupants::from(self.piece))]);
        while let Some((letters, walks, here)) = queue.pop_front() {
            if words.len() == MAX_WORDS || work > MAX_WORK {
                return (words, false);
            }
            let visited = letters.iter().fold(vec![Offset::ZERO], |mut visited, letter| {
                visited.push(visited[visited.len() - 1].plus(letter.offset));
                visited
            });
            let (at, mut onward) = (visited[letters.len()], BTreeMap::<Offset, Walks>::new());
            for (state, squares) in self.advance(&walks, here, false, &mut work) {
                match self.states[state] {
                    State::Accept if !letters.is_empty() => {
                        words.push(Word { letters: letters.clone(), origins: self.board.shift(squares, -at) });
                    }
                    State::Step(offset, next) if !visited.contains(&at.plus(offset)) => {
                        let landings = self.board.shift(squares, offset);
                        if !landings.is_empty() {
                            add(onward.entry(offset).or_default(), next, landings);
                        }
                    }
                    _ => {}
                }
            }
            for (offset, walks) in onward {
                for &(needs, occupants) in &self.alphabet {
                    // A word that waits in the queue costs memory, which this bounds too.
                    work += 4 * walks.len() + letters.len();
                    queue.push_back(([&letters[..], &[Letter { offset, needs }]].concat(), walks.clone(), occupants));
                }
            }
        }
        (words, true)
    }
}

/// Those of the squares that may be in the set when they hold one of `here`, or with `may` false those that must be.
fn passing(set: &Set, here: Occupants, squares: Squares, may: bool) -> Squares {
    let all_if = |holds: bool| if holds { squares } else { Squares::NONE };
    let within = |set| passing(set, here, squares, may);
    match set {
        Set::Fixed(fixed) => squares & **fixed,
        Set::Holding(occupants) => all_if(if may { here.meets(*occupants) } else { !here.meets(!*occupants) }),
        Set::Not(inner) => squares - passing(inner, here, squares, !may),
        Set::Or(a, b) => within(a) | within(b),
        Set::If(_, a, b) if may => within(a) | within(b),
        Set::And(a, b) | Set::If(_, a, b) => within(a) & within(b),
        _ => all_if(may),
    }
}
