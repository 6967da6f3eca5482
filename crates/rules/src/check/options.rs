//! `choose NAME in LIST`: a move is written out once for each combination of its options.

use super::Checker;
use super::evaluate::Scope;
use super::lists::Item;
use super::value::Value;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Does, Expr, MoveDecl, Name};
use crate::{Alternative, Chosen, Cond, Set, Squares};
use std::collections::BTreeSet;

/// One combination.
#[derive(Clone, Default)]
pub(super) struct Options {
    pub chosen: Vec<Chosen>,
    /// Their part of a step's name.
    pub words: Vec<String>,
    /// What must hold for them all to be on offer.
    pub guards: Vec<Cond>,
    /// The squares to pick from, where an option is chosen on the board.
    pub squares: Option<Set>,
}

type Visit<'v, 'a> = dyn FnMut(&mut Checker<'a>, Scope<'a, '_>, &Options) -> Fallible<()> + 'v;

impl<'a> Checker<'a> {
    pub(super) fn for_each_option(
        &mut self,
        declared: &'a MoveDecl,
        scope: Scope<'a, '_>,
        visit: &mut Visit<'_, 'a>,
    ) -> Fallible<()> {
        self.bind(&declared.options, matches!(declared.does, Does::Choose), scope, &Options::default(), visit)
    }

    /// A move that does nothing else can have one of its options chosen on the board.
    fn bind(
        &mut self,
        lists: &'a [(Name, Expr)],
        may_pick: bool,
        scope: Scope<'a, '_>,
        so_far: &Options,
        visit: &mut Visit<'_, 'a>,
    ) -> Fallible<()> {
        let [(variable, list), rest @ ..] = lists else { return visit(self, scope, so_far) };
        if rest.len() >= MAX_LISTS {
            return Err(variable.span.fault(format!("a move can choose from at most {MAX_LISTS} lists")));
        }
        let items = match self.evaluate(list, scope)? {
            squares @ (Value::Set(_) | Value::Pieces(..)) if may_pick => {
                let options = Options { squares: Some(squares.into_set(list.span)?), ..so_far.clone() };
                return scope.binding(&variable.text, &Value::Set(Set::Target), |scope| {
                    self.bind(rest, false, scope, &options, visit)
                });
            }
            Value::Set(_) | Value::Pieces(..) => {
                let hint =
                    "choose the square in one step, and `then continue with` another; `kinds(…)` lists kinds of piece";
                return Err(list
                    .span
                    .fault("a step that chooses a square can choose no other, and has no other action")
                    .hint(hint));
            }
            other => self.items(other, list.span)?,
        };
        let regions = Vec::from_iter(items.iter().map(|item| self.unnamed_region(item)));
        let middles = BTreeSet::from_iter(regions.iter().filter_map(|region| region.as_ref()?.middle()));
        let is_picked = may_pick && middles.len() == items.len();
        let mut taken = BTreeSet::new();
        for (item, region) in items.iter().zip(regions) {
            self.spend(1 + so_far.guards.len(), list.span)?;
            let (option, word) = self.alternative(item, region, list.span)?;
            if !taken.insert(word.replace('-', "")) && !is_picked {
                return Err(list
                    .span
                    .fault(format!("two of these options would both be written `{word}`"))
                    .hint(NAME_THEM));
            }
            let mut options = so_far.clone();
            options.chosen.push(Chosen { variable: variable.text.clone(), option });
            options.guards.push(item.when.clone());
            match region.and_then(|region| region.middle()).filter(|_| is_picked) {
                Some(middle) => options.squares = Some(Set::fixed(middle.into())),
                None => options.words.push(word),
            }
            scope.binding(&variable.text, &item.value, |scope| {
                self.bind(rest, may_pick && !is_picked, scope, &options, visit)
            })?;
        }
        Ok(())
    }

    fn unnamed_region(&self, item: &Item) -> Option<Squares> {
        let (None, Value::Set(set)) = (&item.name, &item.value) else { return None };
        self.as_fixed(set).filter(|squares| !squares.is_empty())
    }

    /// What an item is, and how a step's name writes it.
    fn alternative(&self, item: &Item, region: Option<Squares>, span: Span) -> Fallible<(Alternative, String)> {
        Ok(match (&item.name, &item.value, region) {
            (Some(name), Value::Pieces(kinds, _), _) if let [kind] = kinds[..] => {
                (Alternative::Piece(kind), name.clone())
            }
            (Some(name), ..) => (Alternative::Named(name.clone()), name.clone()),
            (None, _, Some(region)) => {
                let ends = BTreeSet::from_iter(region.iter().take(1).chain(region.iter().last()));
                (Alternative::Region(region), Vec::from_iter(ends.iter().map(ToString::to_string)).join("-"))
            }
            _ => return Err(span.fault("one of these options has no name to be chosen by").hint(NAME_THEM)),
        })
    }
}

const MAX_LISTS: usize = 8;
const NAME_THEM: &str = "give each a name with `let`, and list the names";
