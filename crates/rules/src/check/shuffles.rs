//! Random setups. Every order of a shuffle's squares is written out.

use super::evaluate::Scope;
use super::{Checker, intern};
use crate::analysis::{Term, holds_at_start, squares_at_start};
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Expr, Name, Says};
use crate::{Action, Cond, MAX_SETUPS, MoveRule, Piece, Player, Set, Setup, Shuffle, Square, Squares};

/// The most different orders that are put to a shuffle's test.
const MAX_ORDERS: usize = 50_000;
const MAX_SQUARES: usize = 32;

/// A square's piece and numbers.
type Contents = (Option<Piece>, Vec<u32>);

impl<'a> Checker<'a> {
    pub(super) fn write_shuffles(&mut self) {
        self.each_statement(|checker, says, span| match says {
            Says::Shuffle { squares, each, test } => checker.shuffle(squares, *each, test, span),
            _ => Ok(()),
        });
    }

    fn shuffle(&mut self, place: &'a Expr, each: bool, test: &'a Option<Expr>, span: Span) -> Fallible<()> {
        if self.rules.stacks.is_some() {
            return Err(span.fault("stacks cannot be shuffled"));
        }
        let own = self.fixed_squares(place, Scope::FIRST)?;
        let board = &self.rules.board;
        let seen = |player| Vec::from_iter(own.iter().filter_map(|square| board.square_for(player, square)));
        let mut runs = Vec::from_iter(self.rules.players().iter().map(|&player| seen(player)));
        // Squares that the players share are shuffled once.
        let are_apart = runs.get(1).is_some_and(|other| {
            other.len() == own.len()
                && other.iter().all(|&square| board.squares.contains(square) && !own.contains(square))
        });
        if each && !are_apart {
            return Err(place.span.fault("with `each`, the two players' squares must not overlap"));
        }
        runs.truncate(1 + usize::from(are_apart));
        let groups = if each { runs.into_iter().map(|run| vec![run]).collect() } else { vec![runs] };
        for (runs, player) in groups.into_iter().zip(Player::BOTH) {
            let cond = self.proviso(test, Scope::of(player))?;
            let setups = self.setups(&runs, &cond, test.as_ref().map_or(span, |test| test.span))?;
            let name = intern(&mut self.rules.move_names, &mut self.move_spans, &Name { text: "shuffle".into(), span });
            let rule = MoveRule { next_stage: Some(0), ..MoveRule::plain(name, Action::Pass) };
            self.rules.shuffles.push(Shuffle { runs, setups, test: cond, rule });
        }
        let all = Vec::from_iter(self.rules.shuffles.iter().flat_map(|shuffle| shuffle.runs.concat()));
        let moves_marks = |shuffle: &Shuffle| {
            shuffle.setups.iter().any(|setup| !setup.marks.iter().eq(self.rules.marks.iter().map(|mark| &mark.start)))
        };
        match &self.rules.shuffles[..] {
            _ if Squares::from_iter(all.iter().copied()).len() < all.len() => {
                Err(place.span.fault("a square can be shuffled only once"))
            }
            [_, _, ..] if self.rules.shuffles.iter().any(moves_marks) => {
                Err(span.fault("a mark that starts where pieces do needs a single shuffle, without `each`"))
            }
            _ => Ok(()),
        }
    }

    fn setups(&mut self, runs: &[Vec<Square>], test: &Cond, span: Span) -> Fallible<Vec<Setup>> {
        let (start, marks) = (self.rules.start.clone(), self.mark_starts()?);
        let piece_on = |square: Square| start.iter().find(|start| start.0 == square).map(|start| start.1);
        let contents = Vec::from_iter(runs[0].iter().map(|&square| {
            let numbers = self.rules.numbers.iter().map(|number| number.start.iter().find(|start| start.0 == square));
            (piece_on(square), numbers.map(|start| start.map_or(0, |start| start.1)).collect::<Vec<_>>())
        }));
        let (mut setups, room) =
            (Vec::new(), MAX_SETUPS - self.rules.shuffles.iter().map(|it| it.setups.len()).sum::<usize>());
        let too_many = || {
            span.fault(format!("this is too much to shuffle: the limits are {MAX_SQUARES} squares, {MAX_ORDERS} orders, and {MAX_SETUPS} setups in all"))
        };
        let orders = (contents.len() <= MAX_SQUARES).then(|| orders(&contents)).flatten().ok_or_else(too_many)?;
        let size: usize = marks.iter().flatten().map(|set| Term::Set(set).size()).sum();
        self.spend(orders.len() * (Term::Cond(test).size() + size) / 64, span)?;
        for order in orders {
            let moved = runs
                .iter()
                .flat_map(|run| run.iter().zip(&order).map(|(&to, &from)| (to, piece_on(run[usize::from(from)]))));
            let kept = start.iter().copied().filter(|start| runs.iter().all(|run| !run.contains(&start.0)));
            self.rules.start = kept.chain(moved.filter_map(|(square, piece)| Some((square, piece?)))).collect();
            let passes = if let Cond::Fixed(passes) = test { Some(*passes) } else { holds_at_start(&self.rules, test) };
            if passes == Some(true) && setups.len() <= room {
                let place = |set: &Option<Set>| {
                    set.as_ref().and_then(|set| squares_at_start(&self.rules, set)).unwrap_or_default()
                };
                setups.push(Setup {
                    name: self.setup_name(&contents, &order),
                    marks: marks.iter().map(place).collect(),
                    order,
                });
            } else if passes.is_none() {
                self.rules.start = start;
                return Err(span.fault("this test can depend only on where the pieces stand"));
            }
        }
        self.rules.start = start;
        match setups.len() {
            0 | 1 => Err(span.fault("this leaves nothing to chance: fewer than two different setups are allowed")),
            count if count > room => Err(too_many()),
            _ => Ok(setups),
        }
    }

    fn mark_starts(&mut self) -> Fallible<Vec<Option<Set>>> {
        let declared = self.document.statements.iter().filter_map(|statement| match &statement.says {
            Says::Mark(_, squares) => Some(squares),
            _ => None,
        });
        declared.map(|squares| squares.as_ref().map(|squares| self.set(squares, Scope::FIRST)).transpose()).collect()
    }

    /// Each square's letter and numbers in turn, as far as those differ from square to square.
    fn setup_name(&self, contents: &[Contents], order: &[u8]) -> String {
        let has_letters = contents.iter().any(|own| own.0 != contents[0].0);
        let differs = |&number: &usize| contents.iter().any(|own| own.1[number] != contents[0].1[number]);
        let has_one_owner = contents
            .iter()
            .filter_map(|own| own.0?.owner)
            .all(|owner| Some(owner) == contents.iter().find_map(|own| own.0?.owner));
        let words = Vec::from_iter(order.iter().map(|&from| {
            let (piece, numbers) = &contents[usize::from(from)];
            // Names are read in either case, so the second player's pieces need another sign among the first's.
            let letter = piece.map_or("_".into(), |piece| {
                let sign = if !has_one_owner && piece.owner == Some(Player::Second) { "'" } else { "" };
                format!("{}{sign}", self.rules.kinds[piece.kind].letter)
            });
            let numbers = Vec::from_iter((0..numbers.len()).filter(differs).map(|number| numbers[number].to_string()));
            format!("{}{}", if has_letters { &letter } else { "" }, numbers.join("."))
        }));
        words.join(if words.iter().all(|word| word.len() == 1) { "" } else { ":" })
    }
}

/// Each different order once, unless there are too many.
fn orders(contents: &[Contents]) -> Option<Vec<Vec<u8>>> {
    let mut orders = vec![Vec::<u8>::new()];
    for _ in contents {
        let mut longer = Vec::new();
        for order in &orders {
            let free = Vec::from_iter((0..contents.len()).filter(|&place| !order.contains(&(place as u8))));
            let is_first = |&(index, &place): &(usize, &usize)| {
                free[..index].iter().all(|&other| contents[other] != contents[place])
            };
            longer.extend(
                free.iter().enumerate().filter(is_first).map(|(_, &place)| [&order[..], &[place as u8]].concat()),
            );
        }
        orders = Some(longer).filter(|orders| orders.len() <= MAX_ORDERS)?;
    }
    Some(orders)
}
