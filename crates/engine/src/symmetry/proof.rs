//! Symmetries that are proved, by writing the turned rules in a standard form and finding them unchanged.

use super::{Orientation, Symmetries};
use crate::rng::scramble;
use crate::{Game, Position, Rng};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Action, Cond, Effect, MoveRule, Number, Offset, Path, Piece, Rules, Set, Square, Turn};
use std::collections::{BTreeMap, BTreeSet};

/// Rules with more terms in one expression, or a path with more words, are not looked into.
const MAX_TERMS: usize = 5_000;
const MAX_WORDS: usize = 64;

impl Symmetries {
    /// The orientations that certainly map every position to one of the same value. There may be others.
    pub fn proved(rules: &Rules) -> Symmetries {
        let text = |turn| Writing { rules, turn }.rules();
        let upright = text(Orientation::UPRIGHT);
        let holds = |&turn: &Orientation| upright.is_some() && text(turn) == upright;
        Symmetries(Orientation::all().filter(holds).fold(1, |bits, turn| bits | 1 << turn.index()))
    }
}

/// Writes turned rules so that equal texts have equal meanings. It gives `None` for what it cannot vouch for.
struct Writing<'a> {
    rules: &'a Rules,
    turn: Orientation,
}

fn in_order(name: &str, parts: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    Some(format!("{name}({})", parts.into_iter().collect::<Option<Vec<_>>>()?.join(",")))
}

fn in_any_order(name: &str, parts: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    let mut parts = Vec::from_iter(parts);
    parts.sort();
    in_order(name, parts)
}

impl Writing<'_> {
    fn rules(&self) -> Option<String> {
        let Rules { board, turns, scoring, marks, marker, .. } = self.rules;
        let fits = board.squares.iter().all(|square| self.turn.square(board, square).is_some());
        (fits && marks.is_empty() && marker.is_none() && self.rules.beyond_pieces().is_none()).then_some(())?;
        let margin = scoring.iter().map(|scoring| self.number(&scoring.margin));
        in_order("rules", turns.iter().map(|turn| self.turn(turn)).chain(margin))
    }

    fn turn(&self, Turn { moves, before, after, bans, endings }: &Turn) -> Option<String> {
        let endings =
            endings.iter().map(|ending| in_order(&format!("{:?}", ending.verdict), [self.cond(&ending.when)]));
        let moves = moves.iter().filter(|rule| rule.guard != Cond::NEVER).map(|rule| self.rule(rule));
        let bans = in_any_order("bans", bans.iter().map(|ban| self.cond(&ban.when)));
        in_order(
            "turn",
            [in_any_order("moves", moves), self.effects(before), self.effects(after), bans, in_order("", endings)],
        )
    }

    fn rule(
        &self,
        MoveRule { name: _, stage, priority, guard, action, effects, ban, next_stage, details }: &MoveRule,
    ) -> Option<String> {
        let action = match action {
            Action::Go { kind, path, promotion } => in_order(&format!("go {kind} {promotion:?}"), [self.path(path)]),
            Action::Drop { piece, squares, .. } => in_order(&format!("drop {piece:?}"), [self.set(squares)]),
            Action::Pass => Some("pass".into()),
            Action::Pick { squares, takes } => in_order(&format!("pick {takes}"), [self.set(squares)]),
            Action::Send { .. } | Action::Build { .. } | Action::Swap => None,
        };
        in_order(
            &format!("{stage} {priority:?} {next_stage:?} {:?} {}", details.label, details.length),
            [self.cond(guard), action, self.effects(effects), self.cond(ban)],
        )
    }

    fn effects(&self, effects: &[Effect]) -> Option<String> {
        let effect = |effect: &Effect| match effect {
            Effect::Put(occupant, set) => in_order(&format!("put {occupant:?}"), [self.set(set)]),
            Effect::Flip(set) => in_order("flip", [self.set(set)]),
            Effect::SetCounter(counter, number) => in_order(&format!("counter {counter}"), [self.number(number)]),
            Effect::MoveAgain(cond) => in_order("again", [self.cond(cond)]),
            _ => None,
        };
        in_order("effects", effects.iter().map(effect))
    }

    fn set(&self, set: &Set) -> Option<String> {
        match set {
            _ if Term::Set(set).size() > MAX_TERMS => None,
            Set::Fixed(squares) => {
                let turned = squares.iter().filter(|&square| self.rules.board.squares.contains(square));
                in_any_order(
                    "squares",
                    turned.map(|square| Some(self.turn.square(&self.rules.board, square)?.to_string())),
                )
            }
            Set::Holding(_) | Set::Origin | Set::Target => Some(format!("{set:?}")),
            Set::Not(inner) => in_order("not", [self.set(inner)]),
            Set::And(a, b) => in_any_order("and", [self.set(a), self.set(b)]),
            Set::Or(a, b) => in_any_order("or", [self.set(a), self.set(b)]),
            Set::Reach(start, path) => in_order("reach", [self.set(start), self.path(path)]),
            Set::Along(start, path) => in_order("along", [self.set(start), self.path(path)]),
            Set::If(cond, a, b) => in_order("if", [self.cond(cond), self.set(a), self.set(b)]),
            Set::Marked(_) | Set::Walled(_) | Set::Passed | Set::Answer(_) => None,
        }
    }

    fn path(&self, path: &Path) -> Option<String> {
        let parts = path.parts().iter().map(|part| self.path(part));
        match path {
            Path::Step(step) => Some(format!("{:?}", self.turn.apply(*step))),
            Path::Test(set) => in_order("test", [self.set(set)]),
            Path::Sequence(_) => in_order("sequence", parts),
            Path::Choice(_) => in_any_order("choice", parts),
            Path::Repeat(body) => in_order("repeat", [self.path(body)]),
        }
    }

    fn cond(&self, cond: &Cond) -> Option<String> {
        match cond {
            Cond::Fixed(_) | Cond::Stuck(_) => Some(format!("{cond:?}")),
            Cond::Any(set) => self.shapes(set).or_else(|| in_order("any", [self.set(set)])),
            Cond::Less(a, b) => in_order("less", [self.number(a), self.number(b)]),
            Cond::Equal(a, b) => in_any_order("equal", [self.number(a), self.number(b)]),
            Cond::Not(inner) => in_order("not", [self.cond(inner)]),
            Cond::And(a, b) => in_any_order("and", [self.cond(a), self.cond(b)]),
            Cond::Or(a, b) => in_any_order("or", [self.cond(a), self.cond(b)]),
        }
    }

    /// Whether a path can be followed from anywhere depends on the shapes that it tests, and not on where they begin.
    fn shapes(&self, set: &Set) -> Option<String> {
        let Set::Reach(start, path) = set else { return None };
        let shape = |word: Vec<&Path>| {
            let (mut here, mut tests) = (Offset::ZERO, BTreeMap::from([((0, 0), BTreeSet::from([self.set(start)?]))]));
            for part in word {
                here = here.plus(if let Path::Step(step) = part { self.turn.apply(*step) } else { Offset::ZERO });
                let held = tests.entry((here.dx, here.dy)).or_default();
                held.extend(if let Path::Test(set) = part { Some(self.set(set)?) } else { None });
            }
            let (x, y) = *tests.keys().next()?;
            Some(format!("{:?}", Vec::from_iter(tests.iter().map(|((dx, dy), held)| (dx - x, dy - y, held)))))
        };
        in_order("shapes", BTreeSet::from_iter(path.words(MAX_WORDS)?.into_iter().map(shape)))
    }

    fn number(&self, number: &Number) -> Option<String> {
        match number {
            Number::Fixed(_) | Number::Counter(_) | Number::Ply => Some(format!("{number:?}")),
            Number::Count(set) => in_order("count", [self.set(set)]),
            Number::Sum(a, b) => in_any_order("sum", [self.number(a), self.number(b)]),
            Number::Product(a, b) => in_any_order("product", [self.number(a), self.number(b)]),
            Number::If(cond, a, b) => in_order("if", [self.cond(cond), self.number(a), self.number(b)]),
            Number::History(_) | Number::OnCells(..) => None,
        }
    }
}

/// Keys that are the same for the images of a position under the proved symmetries. They serve only positions whose
/// game goes on, since they do not say who moved last.
pub struct SymmetricKeys {
    /// For each piece and each square's code, a random number for each image. It is empty if there is no symmetry.
    pieces: Vec<(Piece, Vec<[u64; Orientation::COUNT]>)>,
}

impl SymmetricKeys {
    pub fn new(game: &Game) -> SymmetricKeys {
        let (rules, turns) = (game.rules(), Vec::from_iter(Symmetries::proved(game.rules()).iter()));
        let numbers = |(piece, seed): (Piece, u64)| {
            let image = |square: Square, image: usize| {
                turns[image % turns.len()].square(&rules.board, square).unwrap_or(square)
            };
            let mut numbers = vec![[0; Orientation::COUNT]; 1 << Square::BITS];
            for square in rules.board.squares.iter() {
                numbers[square.code()] =
                    std::array::from_fn(|turn| Rng::for_job(seed, image(square, turn).code() as u64).next_u64());
            }
            (piece, numbers)
        };
        SymmetricKeys { pieces: rules.pieces().zip(1..).filter(|_| turns.len() > 1).map(numbers).collect() }
    }

    #[inline]
    pub fn key(&self, position: &Position) -> u64 {
        if self.pieces.is_empty() || position.is_mid_move() {
            return position.key();
        }
        let (game, mut keys) = (position.game(), [0; Orientation::COUNT]);
        for (piece, numbers) in &self.pieces {
            position.for_each_square_of(*piece, |square| {
                keys = std::array::from_fn(|turn| keys[turn] ^ numbers[square.code()][turn])
            });
        }
        let header = if game.0.reads_ply { u64::from(position.ply()) << 1 } else { 0 } | position.turn().index() as u64;
        let counters = (0..game.rules().counters.len()).map(|counter| position.counter(counter) as u64);
        counters.fold(scramble(keys.into_iter().min().unwrap_or(0) ^ scramble(header + 1)), |key, counter| {
            scramble(key ^ counter)
        })
    }
}
