//! Questions about a square that paths alone cannot ask, and rings, which they can.

use crate::{Board, Measure, Number, Occupants, Path, Relation, Set, Squares};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// Does the path lead from it to at least `least` squares, and to at most `most`?
    Ends { path: Path, least: usize, most: usize },
    /// Is it in a group of `members` that has a square in `least` or more of the regions? Groups join by shared edges.
    Touches { members: Set, regions: Vec<Squares>, least: usize },
    /// Is it one of `members` that steps of `by`, over members alone, do not lead to from the first of them in a
    /// plane? `by` leads both ways, so there is such a square just when they are not one group.
    Detached { members: Set, by: Path },
    /// Does its `measure` stand so to its `other` measure, if one is given, plus a number?
    Compare { measure: Measure, relation: Relation, other: Option<Measure>, plus: Number },
    /// Is the piece so far under its top, from 1, one of these?
    Buried { depth: usize, occupants: Occupants },
}

impl Question {
    /// The same question about other terms.
    pub fn map(&self, set: impl Fn(&Set) -> Set, path: impl Fn(&Path) -> Path) -> Question {
        match self {
            Question::Ends { path: own, least, most } => Question::Ends { path: path(own), least: *least, most: *most },
            Question::Touches { members, regions, least } => {
                Question::Touches { members: set(members), regions: regions.clone(), least: *least }
            }
            Question::Detached { members, by } => Question::Detached { members: set(members), by: path(by) },
            Question::Compare { measure, relation, other, plus } => {
                let map = |measure: &Measure| match measure {
                    Measure::Ends(own) => Measure::Ends(path(own)),
                    held => held.clone(),
                };
                let (measure, other) = (map(measure), other.as_ref().map(map));
                Question::Compare { measure, relation: *relation, other, plus: plus.clone() }
            }
            Question::Buried { .. } => self.clone(),
        }
    }

    /// Whether it reads numbers on cells or stacks, and follows no path.
    pub fn is_about_cell(&self) -> bool {
        use Measure::Held;
        matches!(
            self,
            Question::Buried { .. } | Question::Compare { measure: Held(_), other: None | Some(Held(_)), .. }
        )
    }
}

impl Set {
    /// The squares where one of [`Rules::numbers`](crate::Rules::numbers) stands so to a number.
    pub fn holding_number(number: usize, relation: Relation, plus: Number) -> Set {
        Question::Compare { measure: Measure::Held(number), relation, other: None, plus }.into()
    }
}

impl From<Question> for Set {
    fn from(question: Question) -> Set {
        Set::Answer(Box::new(question))
    }
}

impl Path {
    /// From a member to any other that steps of `by` join it to.
    pub fn within(members: &Set, by: Path) -> Path {
        let stays = Path::test(members.clone());
        stays.clone().then(by.then(stays).repeat())
    }
}

impl Board {
    /// The squares outside a set that it cuts off from the rim.
    pub fn enclosed(&self, walls: &Set) -> Set {
        walls.clone().complement().without(self.outside(walls))
    }

    fn outside(&self, walls: &Set) -> Set {
        Set::fixed(self.inner_rim()).reach(Path::within(&walls.clone().complement(), Path::steps(self.adjacent())))
    }

    /// Squares that have a ring of the set around them. There is one inside every ring, whatever that surrounds.
    pub fn ringed(&self, ring: &Set) -> Set {
        Set::fixed(self.squares - self.inner_rim()).without(self.outside(ring).reach(Path::steps(self.adjacent())))
    }

    /// The squares that lack a neighbour, if only at a corner.
    fn inner_rim(&self) -> Squares {
        self.adjacent().into_iter().fold(Squares::NONE, |rim, step| rim | self.border(step))
    }
}
