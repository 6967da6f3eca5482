//! Paths as designers write them, where a step may depend on the direction of the one before.

use super::Checker;
use crate::analysis::Term;
use crate::diagnostic::{Fallible, Span};
use crate::{Cells, Distance, Expression, Offset, Path, Route, Set, Side, Written};

/// How deeply `*` and `+` may nest. Each level multiplies the worst case by the size of the board.
const MAX_REPEAT_DEPTH: usize = 4;

impl Route {
    pub(crate) fn steps(offsets: impl IntoIterator<Item = Offset>) -> Route {
        Route::Choice(offsets.into_iter().map(Route::Step).collect())
    }

    pub(crate) fn optional(self) -> Route {
        Route::Choice(vec![Route::Sequence(Vec::new()), self])
    }

    pub(crate) fn repeated(self) -> Route {
        Route::Repeat(Box::new(self))
    }

    /// Whether the direction of the step before this route matters, given whether it matters after it.
    fn needs_heading(&self, afterwards: bool) -> bool {
        match self {
            Route::Step(_) => false,
            Route::Turn(_) => true,
            Route::Test(_) => afterwards,
            Route::Sequence(parts) => parts.iter().rfold(afterwards, |later, part| part.needs_heading(later)),
            Route::Choice(parts) => parts.iter().any(|part| part.needs_heading(afterwards)),
            Route::Repeat(body) => afterwards || body.needs_heading(false),
            Route::Across(inner, _) | Route::Word(_, inner) => inner.needs_heading(afterwards),
            Route::Times(body, distance) => {
                let counts_along = matches!(&**distance, Distance::Ends(route, _) if route.needs_heading(false));
                afterwards || counts_along || body.needs_heading(false)
            }
        }
    }

    /// Whether its steps would say much less than it does.
    fn has_own_words(&self) -> bool {
        match self {
            Route::Step(_) | Route::Turn(_) | Route::Test(_) => false,
            Route::Sequence(parts) | Route::Choice(parts) => parts.iter().any(Route::has_own_words),
            Route::Repeat(inner) | Route::Across(inner, _) => inner.has_own_words(),
            Route::Word(..) | Route::Times(..) => true,
        }
    }
}

pub(super) fn smallest_turn(cells: Cells) -> i32 {
    if cells == Cells::Square { 45 } else { 30 }
}

fn turned(cells: Cells, heading: Offset, degrees: i32) -> Offset {
    let turns = degrees.rem_euclid(360) / smallest_turn(cells);
    let step = (0..turns / 2).fold(heading, |step, _| cells.rotated(step));
    if turns % 2 == 0 {
        return step;
    }
    // Half-way between two orthogonal steps lies their sum; between two diagonal ones, a fraction of it.
    let sum = step.plus(cells.rotated(step));
    let (divisor, is_diagonal) = match cells {
        Cells::Square => (2, step.dx.abs() == step.dy.abs()),
        Cells::Hexagonal => (3, step.dx == step.dy || step.dx == -2 * step.dy || step.dy == -2 * step.dx),
    };
    if is_diagonal { Offset::new(sum.dx / divisor, sum.dy / divisor) } else { sum }
}

/// Paths, each with the direction of its last step where that still matters.
type Branches = Vec<(Option<Offset>, Path)>;

#[derive(Clone, Copy)]
struct Walk {
    heading: Option<Offset>,
    heading_matters_after: bool,
    across: Option<bool>,
    span: Span,
}

impl Checker<'_> {
    /// Writes out every turn as the steps it can be. One at the start turns from the direction of the step being taken.
    pub(super) fn straighten(&mut self, route: &Route, span: Span) -> Fallible<Path> {
        let heading = route.needs_heading(false).then(|| self.heading.read()).flatten();
        let path = self.straighten_from(heading, route, span)?;
        if heading.is_some() || route.has_own_words() {
            self.gloss(Expression::Path(path.clone()), Written::Route(route.clone()));
        }
        Ok(path)
    }

    /// The path of the move being checked, which has no earlier step to turn from.
    pub(super) fn straighten_move(&mut self, route: &Route, span: Span) -> Fallible<Path> {
        let whole = self.straighten_from(None, route, span)?;
        let path = self.in_heading(whole, span)?;
        if self.heading.is_split() || route.has_own_words() {
            self.gloss(Expression::Path(path.clone()), Written::Route(route.clone()));
        }
        Ok(path)
    }

    pub(super) fn straighten_from(&mut self, heading: Option<Offset>, route: &Route, span: Span) -> Fallible<Path> {
        let branches = self.branches(route, Walk { heading, heading_matters_after: false, across: None, span })?;
        Ok(Path::choice(branches.into_iter().map(|(_, path)| path)))
    }

    fn branches(&mut self, route: &Route, walk: Walk) -> Fallible<Branches> {
        self.spend(1, walk.span)?;
        let branches = match route {
            Route::Step(offset) => vec![self.step(*offset, walk)?],
            Route::Turn(degrees) => {
                let fault = || walk.span.fault("this path turns or goes on `again` before it has taken a step");
                vec![self.step(turned(self.rules.board.cells, walk.heading.ok_or_else(fault)?, *degrees), walk)?]
            }
            Route::Test(set) => {
                self.spend(Term::Set(set).size(), walk.span)?;
                vec![(walk.heading, Path::test(set.clone()))]
            }
            Route::Sequence(parts) => self.sequence_branches(parts, walk)?,
            Route::Choice(parts) => {
                let each = parts.iter().map(|part| self.branches(part, walk));
                each.collect::<Fallible<Vec<_>>>()?.into_iter().flatten().collect()
            }
            Route::Repeat(body) => self.repeat_branches(body, walk)?,
            Route::Across(inner, across) => self.branches(inner, Walk { across: Some(*across), ..walk })?,
            Route::Word(_, inner) => self.branches(inner, walk)?,
            Route::Times(body, distance) => {
                let each = self.each_distance(body, distance, walk.heading, walk.span)?;
                self.branches(&each, walk)?
            }
        };
        Ok(merge(branches, walk.heading_matters_after))
    }

    fn step(&self, offset: Offset, walk: Walk) -> Fallible<(Option<Offset>, Path)> {
        let test = match (walk.across, Side::crossed_by(offset)) {
            _ if offset.dx.abs().max(offset.dy.abs()) > 1_000 => return Err(walk.span.fault("this step is too long")),
            (None, _) => Set::EVERYWHERE,
            (Some(true), Some(side)) => Set::Walled(side),
            (Some(false), Some(side)) => Set::Walled(side).complement(),
            (Some(_), None) => return Err(walk.span.fault("only a single orthogonal step crosses an edge")),
        };
        Ok((Some(offset), Path::test(test).then(Path::Step(offset))))
    }

    fn sequence_branches(&mut self, parts: &[Route], walk: Walk) -> Fallible<Branches> {
        let mut matters_after = vec![walk.heading_matters_after; parts.len()];
        for index in (1..parts.len()).rev() {
            matters_after[index - 1] = parts[index].needs_heading(matters_after[index]);
        }
        let mut so_far = vec![(walk.heading, Path::STAY)];
        for (part, heading_matters_after) in parts.iter().zip(matters_after) {
            let mut extended = Vec::new();
            for (heading, prefix) in so_far {
                let branches = self.branches(part, Walk { heading, heading_matters_after, ..walk })?;
                if branches.len() > 1 {
                    self.spend(Term::Path(&prefix).size() * (branches.len() - 1), walk.span)?;
                }
                let prefixes = std::iter::repeat_n(prefix, branches.len());
                extended.extend(prefixes.zip(branches).map(|(prefix, (heading, path))| (heading, prefix.then(path))));
            }
            so_far = merge(extended, heading_matters_after);
        }
        Ok(so_far)
    }

    fn repeat_branches(&mut self, body: &Route, walk: Walk) -> Fallible<Branches> {
        let steers = body.needs_heading(false);
        let once = self.branches(body, Walk { heading_matters_after: steers, ..walk })?;
        if steers && once.iter().any(|&(heading, _)| heading != walk.heading) {
            let fault = walk.span.fault("a repeated path that turns must end up heading the way it began");
            return Err(fault.hint("for a path that curls, give the most steps it can take: `^1..7`"));
        }
        let repeated = repeat(Path::choice(once.into_iter().map(|(_, path)| path)), walk.span)?;
        if steers || !walk.heading_matters_after {
            return Ok(vec![(walk.heading, repeated)]);
        }
        let last = self.branches(body, walk)?;
        self.spend(Term::Path(&repeated).size() * last.len(), walk.span)?;
        let at_least_once = last.into_iter().map(|(heading, path)| (heading, repeated.clone().then(path)));
        Ok(at_least_once.chain([(walk.heading, Path::STAY)]).collect())
    }
}

/// A path any number of times, if that is worth saying and safe to run.
pub(crate) fn repeat(body: Path, span: Span) -> Fallible<Path> {
    if body.displacement() == Some(Offset::ZERO) {
        return Err(span
            .fault("this repeats a path that never leaves its square")
            .hint("what is repeated must lead somewhere"));
    }
    let repeated = body.repeat();
    if Term::Path(&repeated).repeat_depth() > MAX_REPEAT_DEPTH {
        return Err(span.fault(format!("this repeats inside repeats more than {MAX_REPEAT_DEPTH} deep")));
    }
    Ok(repeated)
}

/// Joins the branches that nothing later can tell apart.
fn merge(mut branches: Branches, heading_matters: bool) -> Branches {
    if !heading_matters {
        branches.iter_mut().for_each(|(heading, _)| *heading = None);
    }
    branches.sort_by_key(|&(heading, _)| heading);
    let mut groups: Vec<(Option<Offset>, Vec<Path>)> = Vec::new();
    for (heading, path) in branches {
        match groups.last_mut() {
            Some((same, paths)) if *same == heading => paths.push(path),
            _ => groups.push((heading, vec![path])),
        }
    }
    groups.into_iter().map(|(heading, paths)| (heading, Path::choice(paths))).collect()
}
