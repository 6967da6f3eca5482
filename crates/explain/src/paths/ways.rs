//! A path written out as every way to walk it.

use crate::speaker::Speaker;
use crate::terms::conjuncts;
use boardwright_rules::analysis::Term;
use boardwright_rules::{Occupants, Offset, Path, Piece, Set, Side};
use std::collections::HashSet;

/// A path with more ways than this is told part by part. A cannon on the largest board has 1,300.
pub const MAX_WAYS: usize = 4_000;
const MAX_PATH_WORK: usize = 5_000_000;

/// What a way asks of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub holds: Occupants,
    /// A bit for each of the setting's other sets that the square must be in.
    pub atoms: u64,
}

impl Test {
    pub fn and(self, other: Test) -> Test {
        Test { holds: self.holds & other.holds, atoms: self.atoms | other.atoms }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Way {
    pub start: Test,
    pub steps: Vec<(Offset, Test)>,
}

impl Way {
    /// The test of the square that it has reached.
    pub fn end(&mut self) -> &mut Test {
        self.steps.last_mut().map_or(&mut self.start, |step| &mut step.1)
    }

    /// Each square that it visits, counted from where it begins.
    pub fn squares(&self) -> impl Iterator<Item = (Offset, Test)> {
        let later = self.steps.iter().scan(Offset::ZERO, |at, &(step, test)| {
            *at = at.plus(step);
            Some((*at, test))
        });
        [(Offset::ZERO, self.start)].into_iter().chain(later)
    }
}

/// What the ways of some paths have in common.
pub struct Setting<'a> {
    pub speaker: Speaker<'a>,
    /// The piece that walks the path, if one does. It stands where the path begins and must end elsewhere.
    pub mover: Option<Piece>,
    /// The squares passed over matter, so a leap is not the same as a walk that ignores what it passes.
    pub keeps_passed: bool,
    /// The sets that are tested, other than by what a square holds. The first are about walls.
    atoms: Vec<Set>,
    /// The speaker's work is spent down to this and no further, so that one tangled path leaves some for the rest.
    reserve: usize,
}

impl<'a> Setting<'a> {
    pub fn new(speaker: Speaker<'a>, mover: Option<Piece>, keeps_passed: bool) -> Setting<'a> {
        let about_walls = |side: Side| {
            let open = Set::Walled(side).complement();
            let can_go_on = Set::EVERYWHERE.reach(Path::Step(-side.offset()).then(Path::Test(open.clone())));
            [open, Set::Walled(side), can_go_on.complement()]
        };
        let atoms = Side::ALL.into_iter().flat_map(about_walls).collect();
        Setting { speaker, mover, keeps_passed, atoms, reserve: speaker.work.get().saturating_sub(MAX_PATH_WORK) }
    }

    /// The atom which says that a step from a square would cross a wall, or would not.
    pub fn wall_atom(step: Offset, crosses: bool) -> Option<u64> {
        Side::crossed_by(step).map(|side| 1 << (3 * side as usize + usize::from(crosses)))
    }

    /// The atom which says that a step from a square would cross a wall or leave the board.
    pub fn blocked_atom(step: Offset) -> Option<u64> {
        Side::crossed_by(step).map(|side| 1 << (3 * side as usize + 2))
    }

    pub fn holding(&self, occupants: Occupants) -> Test {
        Test { holds: occupants & self.speaker.occupants, atoms: 0 }
    }

    pub fn anything(&self) -> Test {
        self.holding(Occupants::ALL)
    }

    /// `None` when the work runs out.
    pub fn spend(&self, work: usize) -> Option<()> {
        let left = self.speaker.work.get().saturating_sub(work);
        (self.speaker.work.get() > self.reserve).then(|| self.speaker.work.set(left))
    }

    /// `None` if there are too many different sets.
    pub fn test(&mut self, set: &Set) -> Option<Test> {
        self.spend(Term::Set(set).size())?;
        conjuncts(set, &self.speaker).into_iter().try_fold(self.anything(), |test, part| {
            if let Set::Holding(occupants) = part {
                return Some(test.and(self.holding(occupants)));
            }
            let index = self.atoms.iter().position(|atom| *atom == part).unwrap_or(self.atoms.len());
            let bit = 1u64.checked_shl(index as u32)?;
            self.atoms.extend((index == self.atoms.len()).then_some(part));
            Some(Test { atoms: test.atoms | bit, ..test })
        })
    }

    pub fn set(&self, test: Test) -> Set {
        let atoms = self.atoms.iter().enumerate().filter(|(index, _)| test.atoms >> index & 1 == 1);
        atoms.fold(Set::Holding(test.holds), |set, (_, atom)| set.and(atom.clone()))
    }

    pub fn fits(&self, way: &Way) -> bool {
        let board = &self.speaker.rules.board;
        let span = |axis: fn(Offset) -> i32| {
            let (low, high) =
                way.squares().fold((0, 0), |(low, high), (at, _)| (axis(at).min(low), axis(at).max(high)));
            (high - low) as usize
        };
        span(|at| at.dx) < board.width && span(|at| at.dy) < board.height
    }

    /// The ways that fit on the board, unless there are too many.
    pub fn ways(&mut self, path: &Path) -> Option<Vec<Way>> {
        let mut ways = self.extend(vec![Way { start: self.anything(), steps: Vec::new() }], path)?;
        if let Some(mover) = self.mover {
            let is_unique = |piece: &Occupants| self.speaker.unique(*piece).is_some();
            let unique: Vec<Occupants> = self.speaker.rules.pieces().map(Occupants::from).filter(is_unique).collect();
            ways.iter_mut().for_each(|way| land_on_empty(way, mover, &unique));
        }
        Some(ways)
    }

    fn extend(&mut self, mut ways: Vec<Way>, path: &Path) -> Option<Vec<Way>> {
        self.spend(ways.iter().map(|way| 1 + way.steps.len()).sum::<usize>() + 1)?;
        match path {
            Path::Step(offset) => {
                ways.iter_mut().for_each(|way| way.steps.push((*offset, self.anything())));
                ways.retain(|way| self.fits(way));
            }
            Path::Test(set) => {
                let test = self.test(set)?;
                ways.iter_mut().for_each(|way| *way.end() = way.end().and(test));
                ways.retain_mut(|way| way.end().holds != Occupants::NONE);
            }
            Path::Sequence(parts) => return parts.iter().try_fold(ways, |ways, part| self.extend(ways, part)),
            Path::Choice(parts) => {
                let (so_far, mut seen) = (std::mem::take(&mut ways), HashSet::new());
                for part in parts {
                    ways.extend(self.extend(so_far.clone(), part)?.into_iter().filter(|way| seen.insert(way.clone())));
                    (ways.len() <= MAX_WAYS).then_some(())?;
                }
            }
            Path::Repeat(body) => {
                is_straight(body, &mut None).then_some(())?;
                let (mut seen, mut done) = (HashSet::<Way>::from_iter(ways.clone()), 0);
                while done < ways.len() {
                    let further = self.extend(ways[done..].to_vec(), body)?;
                    done = ways.len();
                    ways.extend(further.into_iter().filter(|way| seen.insert(way.clone())));
                    (ways.len() <= MAX_WAYS).then_some(())?;
                }
            }
        }
        Some(ways)
    }
}

/// Whether all its steps are the same, so that repeating it must leave the board.
fn is_straight(path: &Path, step: &mut Option<Offset>) -> bool {
    match path {
        Path::Step(offset) => step.get_or_insert(*offset) == offset && *offset != Offset::ZERO,
        _ => path.parts().iter().all(|part| is_straight(part, step)),
    }
}

/// Narrows a way to an empty landing if each piece that it could land on is one of a kind and stands elsewhere.
fn land_on_empty(way: &mut Way, mover: Piece, unique: &[Occupants]) {
    let destination = way.squares().last().map(|(at, _)| at);
    let on_the_way = way.squares().filter(|&(at, _)| Some(at) != destination).map(|(_, test)| test.holds);
    let elsewhere = on_the_way.chain([mover.into()]).filter(|holds| unique.contains(holds));
    let elsewhere = elsewhere.fold(Occupants::NONE, |all, piece| all | piece);
    if destination != Some(Offset::ZERO) && way.end().holds & !elsewhere == Occupants::EMPTY {
        way.end().holds = Occupants::EMPTY;
    }
}
