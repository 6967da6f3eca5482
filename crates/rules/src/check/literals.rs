//! The first-order part of a rule of thumb: predicates of squares, and the variables that they share.

use super::Checker;
use crate::diagnostic::{Fallible, Fault, Span};
use crate::syntax::ast::{Atom, Expr, Form};
use crate::{Argument, Literal, MAX_LINKED_VARIABLES, MAX_VARIABLES, Signature, Square, Test, Vocabulary};

/// The variables that the step gives a value.
const GIVEN: [&str; 2] = ["from", "to"];
const MAX_NUMBER: i64 = 10_000;
const MAX_LITERALS: usize = 200;

/// A clause that is being read.
#[derive(Default)]
pub(super) struct Draft<'a> {
    variables: Vec<&'a str>,
    /// The names that `make_move` gave to the positions before and after the step.
    positions: Option<[&'a str; 2]>,
    literals: Vec<Literal>,
    absent: Vec<Vec<Literal>>,
}

impl<'a> Draft<'a> {
    pub fn by(&mut self, moves: Vec<usize>, is_wanted: bool) {
        let argument = Argument::Moves(moves);
        self.literals.push(Literal { predicate: "by", is_wanted, squares: Vec::new(), argument, is_after: false });
    }

    pub fn finish(self, span: Span) -> Fallible<Option<Test>> {
        let Draft { literals, absent, .. } = self;
        if literals.len() + absent.iter().map(Vec::len).sum::<usize>() > MAX_LITERALS {
            return Err(span.fault(format!("a rule may have at most {MAX_LITERALS} literals")));
        }
        let own = |literal: &Literal| literal.squares.iter().fold(0_u32, |all, &square| all | 1 << square) & !0b11;
        let shared = literals.iter().map(own).fold(0, |all, more| all | more);
        let lists: Vec<u32> = absent.iter().map(|list| list.iter().map(own).fold(0, |all, more| all | more)).collect();
        let ties: Vec<u32> = literals.iter().map(own).chain(lists.iter().map(|list| list & shared)).collect();
        let linked = |seed: u32| {
            let spread = |all: u32| ties.iter().filter(|&tie| tie & all != 0).fold(all, |all, tie| all | tie);
            (0..MAX_LINKED_VARIABLES).fold(seed, |all, _| spread(all))
        };
        if ties.iter().chain(&lists).any(|&seed| linked(seed).count_ones() as usize > MAX_LINKED_VARIABLES) {
            let message = format!("besides `From` and `To`, at most {MAX_LINKED_VARIABLES} variables may be linked");
            return Err(span.fault(message));
        }
        Ok((literals.len() + absent.len() > 0).then_some(Test::Clause { literals, absent }))
    }

    fn variable(&mut self, expr: &'a Expr) -> Fallible<usize> {
        let name = word(expr).filter(|_| self.is_after(expr).is_err());
        let name = name.ok_or_else(|| expr.span.fault("a square is needed here: `From`, `To` or a variable"))?;
        let known = GIVEN.iter().chain(&self.variables).position(|&known| known == name);
        if known.is_none() && GIVEN.len() + self.variables.len() == MAX_VARIABLES {
            return Err(expr.span.fault(format!("a rule may have at most {MAX_VARIABLES} variables")));
        }
        Ok(known.unwrap_or_else(|| {
            self.variables.push(name);
            GIVEN.len() + self.variables.len() - 1
        }))
    }

    fn is_after(&self, expr: &Expr) -> Fallible<bool> {
        let [before, after] = self.positions.unwrap_or(["before", "after"]);
        match word(expr) {
            Some(name) if name == "after" || name == after => Ok(true),
            Some(name) if ["before", "position", "pos", before].contains(&name) => Ok(false),
            _ => Err(expr.span.fault("a position is needed here: `Before` or `After`")),
        }
    }

    /// Every rule is about a step that is made, so `make_move` only names the two positions.
    fn make_move(&mut self, atom: &'a Atom) -> Fallible<()> {
        match atom.arguments.iter().map(word).collect::<Vec<_>>()[..] {
            [Some("from"), Some("to")] => {}
            [Some("from"), Some("to"), Some(before), Some(after)] => self.positions = Some([before, after]),
            _ => return Err(atom.span.fault("this is written `make_move(From, To, Before, After)`")),
        }
        Ok(())
    }
}

impl<'a> Checker<'a> {
    pub(super) fn add_literal(&mut self, draft: &mut Draft<'a>, atom: &'a Atom, words: &Vocabulary) -> Fallible<()> {
        if matches!(word(&atom.head), Some("make_move" | "make-move")) {
            return draft.make_move(atom);
        }
        self.literal(draft, atom, words).map(|literal| draft.literals.push(literal))
    }

    pub(super) fn add_absent(&mut self, draft: &mut Draft<'a>, atoms: &'a [Atom], words: &Vocabulary) -> Fallible<()> {
        let list = atoms.iter().map(|atom| self.literal(draft, atom, words)).collect::<Fallible<_>>();
        list.map(|list| draft.absent.push(list))
    }

    fn literal(&mut self, draft: &mut Draft<'a>, atom: &'a Atom, vocabulary: &Vocabulary) -> Fallible<Literal> {
        let name = word(&atom.head).unwrap_or_default();
        let known = vocabulary.predicates.iter().find(|known| known.name == name.replace('-', "_"));
        let signature = *known.unwrap_or(&Signature { name: "in", squares: 1, takes_number: false, is_timed: true });
        // The name of any set of squares is a predicate too.
        let implied = match known {
            None if name != "in" => {
                Some(self.phrase(&atom.head, Checker::set).map_err(|_| self.unknown_test(atom, vocabulary))?)
            }
            _ => None,
        };
        let needed = signature.squares + usize::from(signature.takes_number || name == "in");
        if !(needed..=needed + usize::from(signature.is_timed)).contains(&atom.arguments.len()) {
            return Err(atom.span.fault(format!("this is written `{}`", usage(name, signature))));
        }
        let mut squares = Vec::new();
        for expr in &atom.arguments[..signature.squares] {
            if let Some(square) = word(expr).and_then(Square::parse).filter(|&at| self.rules.board.squares.contains(at))
            {
                let hint = format!("give it a variable, and add `in(A, {square})`");
                return Err(expr.span.fault(format!("{square} is a square of the board, not a variable")).hint(hint));
            }
            let variable = draft.variable(expr)?;
            if squares.contains(&variable) {
                return Err(expr.span.fault("this square is named twice in one literal"));
            }
            squares.push(variable);
        }
        let argument = match (implied, &atom.arguments[signature.squares..needed]) {
            (Some(region), _) => Argument::Region(region),
            (None, [region]) if name == "in" => Argument::Region(self.phrase(region, Checker::set)?),
            (None, [number]) => {
                Argument::Number(self.bounded(number, super::evaluate::Scope::FIRST, "this", [0, MAX_NUMBER])?)
            }
            _ => Argument::Nothing,
        };
        let is_after = atom.arguments.get(needed).map_or(Ok(false), |position| draft.is_after(position))?;
        Ok(Literal { predicate: signature.name, is_wanted: atom.is_wanted, squares, argument, is_after })
    }

    fn unknown_test(&self, atom: &Atom, vocabulary: &Vocabulary) -> Fault {
        let name = word(&atom.head).unwrap_or_default();
        let known = vocabulary.predicates.iter().map(|known| known.name).chain(self.names.keys().copied());
        let others = ["by", "when", "leaving", "most", "least", "make_move", "mine", "theirs", "empty"];
        atom.head.span.fault(format!("`{name}` is no predicate, piece or region")).suggest(name, known.chain(others))
    }
}

fn word(expr: &Expr) -> Option<&str> {
    if let Form::Name(name) = &*expr.form { Some(name) } else { None }
}

fn usage(name: &str, signature: Signature) -> String {
    let extra = if name == "in" { Some("SQUARES") } else { signature.takes_number.then_some("NUMBER") };
    let arguments: Vec<_> = ["A", "B", "C"].into_iter().take(signature.squares).chain(extra).collect();
    let position = if signature.is_timed { "[, After]" } else { "" };
    if arguments.is_empty() { name.to_owned() } else { format!("{name}({}{position})", arguments.join(", ")) }
}
