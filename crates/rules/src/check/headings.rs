//! Moves whose tests or effects turn from the direction of their step. Each is written out once for each direction.

use super::Checker;
use crate::analysis::Term;
use crate::diagnostic::{Fallible, Span};
use crate::{Offset, Path};
use std::collections::BTreeSet;

/// The direction of the first step of the move being checked.
#[derive(Clone, Default)]
pub(super) struct Heading {
    direction: Option<Offset>,
    /// The direction is only a guess, to find whether anything asks for it.
    is_trial: bool,
    is_read: bool,
    /// The steps of the move's path.
    steps: BTreeSet<Offset>,
}

impl Heading {
    pub fn read(&mut self) -> Option<Offset> {
        self.is_read = true;
        self.direction
    }

    pub fn is_split(&self) -> bool {
        self.direction.is_some() && !self.is_trial
    }

    /// The direction, if what has been checked so far depends on it.
    pub fn in_use(&self) -> Option<Offset> {
        self.direction.filter(|_| self.is_read || !self.is_trial)
    }
}

impl Checker<'_> {
    /// Writes a move once, or else once for each direction, if it asks for one.
    pub(super) fn for_each_heading<T>(
        &mut self,
        mut write: impl FnMut(&mut Self) -> Fallible<Vec<T>>,
    ) -> Fallible<Vec<T>> {
        let trial = Heading { direction: Some(Offset::new(1, 0)), is_trial: true, ..Heading::default() };
        let outer = std::mem::replace(&mut self.heading, trial);
        let mut written = write(self)?;
        if self.heading.is_read {
            written.clear();
            for step in std::mem::take(&mut self.heading.steps) {
                self.heading = Heading { direction: Some(step), ..Heading::default() };
                written.extend(write(self)?);
            }
        }
        self.heading = outer;
        Ok(written)
    }

    /// As much of the move's path as is being written.
    pub(super) fn in_heading(&mut self, path: Path, span: Span) -> Fallible<Path> {
        match self.heading.direction.filter(|_| self.heading.is_split()) {
            Some(direction) => Ok(self.beginning_with(&path, direction, span)?.0),
            None => {
                add_first_steps(&path, &mut self.heading.steps);
                Ok(path)
            }
        }
    }

    /// The path's words whose first step is this one, and those that have no step.
    fn beginning_with(&mut self, path: &Path, first: Offset, span: Span) -> Fallible<(Path, Path)> {
        let (moving, still) = match path {
            Path::Step(step) => (if *step == first { path.clone() } else { Path::NEVER }, Path::NEVER),
            Path::Test(_) => (Path::NEVER, path.clone()),
            Path::Repeat(body) => (self.beginning_with(body, first, span)?.0.then(path.clone()), Path::STAY),
            Path::Choice(parts) => {
                let each = parts.iter().map(|part| self.beginning_with(part, first, span));
                let (moving, still): (Vec<_>, Vec<_>) = each.collect::<Fallible<_>>()?;
                (Path::choice(moving), Path::choice(still))
            }
            Path::Sequence(parts) => parts.iter().try_fold((Path::NEVER, Path::STAY), |(moving, still), part| {
                let (own_moving, own_still) = if still == Path::NEVER {
                    (Path::NEVER, Path::NEVER)
                } else {
                    self.beginning_with(part, first, span)?
                };
                Ok((Path::choice([moving.then(part.clone()), still.clone().then(own_moving)]), still.then(own_still)))
            })?,
        };
        self.spend(Term::Path(&moving).size(), span).map(|()| (moving, still))
    }
}

/// Gives whether the path can end without a step.
fn add_first_steps(path: &Path, steps: &mut BTreeSet<Offset>) -> bool {
    match path {
        Path::Step(step) => {
            steps.insert(*step);
            false
        }
        Path::Test(_) | Path::Sequence(_) => path.parts().iter().all(|part| add_first_steps(part, steps)),
        Path::Choice(_) | Path::Repeat(_) => {
            let still = path.parts().iter().filter(|part| add_first_steps(part, steps)).count();
            still > 0 || matches!(path, Path::Repeat(_))
        }
    }
}
