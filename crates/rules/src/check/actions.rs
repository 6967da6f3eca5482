//! What a move does before its own effects: one action for each kind of piece, promotion and side of a square.

use super::Checker;
use super::evaluate::Scope;
use super::value::Value;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Does, Expr, Going, Place};
use crate::{Action, Counts, Effect, End, Kind, Occupants, Path, Piece, Player, Set, Side};

/// An action, with the counter of the supply that it draws on and the effects that carry it out.
pub(super) struct Deed {
    pub action: Action,
    pub supply: Option<usize>,
    pub effects: Vec<Effect>,
}

impl From<Action> for Deed {
    fn from(action: Action) -> Deed {
        Deed { action, supply: None, effects: Vec::new() }
    }
}

impl<'a> Checker<'a> {
    /// `picked` is what a `choose` has to pick from.
    pub(super) fn deeds(
        &mut self,
        does: &'a Does,
        picked: Option<&Set>,
        scope: Scope<'a, '_>,
        span: Span,
    ) -> Fallible<Vec<Deed>> {
        let one = match does {
            Does::Go { pieces, path, going } => return self.journeys(pieces, path, *going, scope),
            Does::Drop { what, from_hand, place } => return self.drops(what, *from_hand, place, scope),
            Does::Sow { number, from, track, skips_origin } => {
                self.sowing(number, from, track, *skips_origin, scope)?
            }
            Does::Pass | Does::Roll { .. } => Action::Pass.into(),
            Does::Choose => {
                picked.map_or(Action::Pass, |squares| Action::Pick { squares: squares.clone(), takes: false }).into()
            }
            Does::Pick { squares, takes: false } => {
                Action::Pick { squares: self.set(squares, scope)?, takes: false }.into()
            }
            Does::Pick { squares, takes: true } => {
                let squares = self.set(squares, scope)?.without(Set::Holding(Occupants::EMPTY));
                Deed { effects: vec![Effect::Put(None, Set::Target)], ..Action::Pick { squares, takes: true }.into() }
            }
            Does::Swap => {
                let board = &self.rules.board;
                if self.rules.turns.len() == 1 || board.squares_for(Player::Second, board.squares) != board.squares {
                    return Err(span.fault("a swap needs two players, and a board that looks the same to both"));
                }
                Action::Swap.into()
            }
        };
        Ok(vec![one])
    }

    fn journeys(&mut self, pieces: &'a Expr, way: &'a Expr, going: Going, scope: Scope<'a, '_>) -> Fallible<Vec<Deed>> {
        let (movers, route) = (self.movers(pieces, scope)?, self.route(way, scope)?);
        let (path, mut deeds) = (self.straighten_move(&route, way.span)?, Vec::new());
        for piece in movers {
            let effects = match going {
                Going::Plainly if piece.owner == Some(scope.me) => {
                    deeds.extend(self.goes(piece.kind, &path, scope, way.span)?.into_iter().map(Deed::from));
                    continue;
                }
                Going::Pushing if self.rules.stacks.is_some() => return Err(way.span.fault("stacks cannot be pushed")),
                Going::Plainly | Going::Any if self.rules.stacks.is_some() => {
                    vec![Effect::Unstack(End::Top, Set::Origin), Effect::Put(Some(piece), Set::Target)]
                }
                Going::Pushing => vec![self.push(&path, way.span)?],
                Going::Plainly | Going::Any => {
                    vec![Effect::Put(None, Set::Origin), Effect::Put(Some(piece), Set::Target)]
                }
            };
            deeds.push(Deed { effects, ..Action::Send { piece, path: self.copy(&path, way.span)? }.into() });
        }
        Ok(deeds)
    }

    /// Moves the piece on by one step, with the unbroken row in front of it.
    fn push(&mut self, path: &Path, span: Span) -> Fallible<Effect> {
        let step = self.heading.read().ok_or_else(|| span.fault("a push needs a direction"))?;
        if self.heading.is_split() && path.displacement() != Some(step) {
            let hint = "to test what lies ahead, write `[can(again …)]` after the step";
            return Err(span.fault("a piece pushes by a single step").hint(hint));
        }
        let row = Set::Origin.reach(Path::Step(step).then(Path::test(Set::Holding(!Occupants::EMPTY))).repeat());
        Ok(Effect::Carry(row, vec![(self.rules.board.squares, step)]))
    }

    fn drops(
        &mut self,
        what: &'a Expr,
        from_hand: bool,
        place: &'a Place,
        scope: Scope<'a, '_>,
    ) -> Fallible<Vec<Deed>> {
        match (self.evaluate(what, scope)?, place) {
            (Value::Pieces(kinds, owner), Place::Squares(place)) => {
                let offers_choice = kinds.len() > 1;
                let drop = |kind| {
                    let is_stocked = self.find_counter(scope.me, |c| c.counts == Counts::Hand(kind) && c.start > 0);
                    let supply = (from_hand || is_stocked.is_some()).then(|| self.hand(kind, scope.me));
                    let piece = Piece { kind, owner: (!self.is_neutral(kind)).then(|| owner.unwrap_or(scope.me)) };
                    let is_obvious = self.rules.kinds.len() == 1 && !self.rules.lines.is_empty();
                    let spelled = offers_choice || supply.is_some() && !is_obvious;
                    Ok(Deed { supply, ..Action::Drop { piece, squares: self.set(place, scope)?, spelled }.into() })
                };
                kinds.into_iter().map(drop).collect()
            }
            (value, place) => {
                let edges = self.edges(&value, what.span, place, scope)?;
                let supply = self.find_counter(scope.me, |counter| counter.counts == Counts::Markers);
                Ok(self.builds(edges).into_iter().map(|action| Deed { supply, ..action.into() }).collect())
            }
        }
    }

    /// Building on free edges, each under its canonical name.
    fn builds(&self, edges: Vec<(Side, Set)>) -> Vec<Action> {
        let mut by_side = [const { Set::NOTHING }; 4];
        let mut add = |side: Side, set: Set| by_side[side as usize] = by_side[side as usize].clone().or(set);
        for (side, squares) in edges {
            if matches!(side, Side::South | Side::West) {
                add(side.opposite(), squares.clone().reach(Path::Step(side.offset())));
                add(side, squares.and(Set::fixed(self.rules.board.border(side.offset()))));
            } else {
                add(side, squares);
            }
        }
        let used = Side::ALL.into_iter().zip(by_side).filter(|(_, squares)| *squares != Set::NOTHING);
        used.map(|(side, squares)| Action::Build { side, squares: squares.without(Set::Walled(side)) }).collect()
    }

    /// The pieces that a move names: the player's own unless it says whose, or they are nobody's.
    pub(super) fn movers(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Vec<Piece>> {
        let (kinds, owner) = match self.evaluate(expr, scope)? {
            Value::Pieces(kinds, owner) => (kinds, owner.unwrap_or(scope.me)),
            Value::Set(Set::Holding(held))
                if let Some(owner) =
                    Player::BOTH.into_iter().find(|&owner| held == Occupants::owned_by(Some(owner))) =>
            {
                ((0..self.rules.kinds.len()).filter(|&kind| !self.is_neutral(kind)).collect(), owner)
            }
            other => return Err(other.mismatch("a piece", expr.span)),
        };
        Ok(kinds
            .into_iter()
            .map(|kind| Piece { kind, owner: Some(owner).filter(|_| !self.is_neutral(kind)) })
            .collect())
    }

    /// Kinds of piece that the player can own. `mine` is all of them.
    pub(super) fn own_kinds(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Vec<Kind>> {
        let own = |piece: Piece| Some(piece.kind).filter(|_| piece.owner == Some(scope.me));
        let kinds: Option<_> = self.movers(expr, scope)?.into_iter().map(own).collect();
        kinds.ok_or_else(|| expr.span.fault("only the player's own pieces can be named here"))
    }
}
