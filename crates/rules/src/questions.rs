//! Questions about a square that paths alone cannot ask, and rings, which they can.

use crate::{Board, Path, Set, Squares};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// Does the path lead from it to at least `least` squares, and to at most `most`?
    Ends { path: Path, least: usize, most: usize },
    /// Is it in a group of `members` that has a square in `least` or more of the regions? Groups join by shared edges.
    Touches { members: Set, regions: Vec<Squares>, least: usize },
    /// Is it one of `members` that steps of `by`, over members alone, do not lead to from the first of them in a
    /// plane? `by` leads both ways, so there is such a square just when they are not one group.
    Detached { members: Set, by: Path },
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
        }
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
