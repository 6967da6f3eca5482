//! A game's board, regions and capturing paths, made ready for bitboards.

use super::arms::{admits, arms, most_steps};
use super::bits::Bits;
use super::shape::Shape;
use crate::language::Setting;
use boardwright_rules::analysis::possible_occupants;
use boardwright_rules::{Board, Occupants, Path, Piece, Player, Set, Square};

/// The occupant of an empty square. A piece is one more than its place in [`Terrain::pieces`].
pub const EMPTY: usize = 0;

pub struct Terrain<const W: usize> {
    pub setting: Setting,
    pub squares: Vec<Square>,
    /// By a square's code.
    indexes: Vec<u16>,
    pub all: Bits<W>,
    pub corners: Bits<W>,
    pub central: Bits<W>,
    pub rim: Bits<W>,
    pub neighbours: Vec<Bits<W>>,
    /// For each player and square, the squares behind it on its file, and those ahead.
    pub files: [Vec<[Bits<W>; 2]>; 2],
    pub pieces: Vec<Piece>,
    /// By occupant.
    pub worths: Vec<i32>,
    pub officers: Vec<bool>,
    pub ways: Vec<Ways<W>>,
    /// The tests in the paths.
    pub tests: Vec<Region<W>>,
    /// Each of the setting's regions, for each player.
    pub regions: Vec<Vec<Region<W>>>,
}

/// How one piece captures.
pub struct Ways<const W: usize> {
    pub landing: Vec<Way<W>>,
    pub jumping: Vec<Way<W>>,
    pub can_be_blocked: bool,
}

/// A [`Path`] with its steps as tables.
pub enum Way<const W: usize> {
    /// Where the step lands from each square, or [`OFF_BOARD`].
    Step(Vec<u16>),
    /// One of the tests, and where it would hold of an enemy piece, if the square and the piece alone decide that.
    Test(usize, Option<Bits<W>>),
    Sequence(Vec<Way<W>>),
    Choice(Vec<Way<W>>),
    Repeat(Box<Way<W>>),
}

pub const OFF_BOARD: u16 = u16::MAX;

pub enum Region<const W: usize> {
    Fixed(Bits<W>),
    /// For each occupant that can be in it, the squares where it is.
    ByOccupant(Vec<(usize, Bits<W>)>),
    /// Left to the engine's walker.
    Other(Set),
}

impl<const W: usize> Terrain<W> {
    pub fn new(setting: &Setting, with_attacks: bool) -> Self {
        let rules = setting.game.rules();
        let (shape, squares) = (Shape(&rules.board), Vec::from_iter(rules.board.squares.iter()));
        let mut indexes = vec![OFF_BOARD; 1 << Square::BITS];
        (0..).zip(&squares).for_each(|(index, square)| indexes[square.code()] = index);
        let those = |test: &dyn Fn(Square) -> bool| (0..squares.len()).filter(|&at| test(squares[at])).collect();
        let files = Player::BOTH.map(|player| {
            let seen: Vec<_> = squares.iter().map(|&square| shape.seen_by(player, square)).collect();
            let along = |(file, rank): (i32, i32), sign: i32| {
                (0..seen.len()).filter(|&at| seen[at].0 == file && (seen[at].1 - rank).signum() == sign).collect()
            };
            seen.iter().map(|&place| [along(place, -1), along(place, 1)]).collect()
        });
        let beside = |&square: &Square| shape.neighbours(square).map(|other| indexes[other.code()].into()).collect();
        let pieces: Vec<_> = rules.pieces().collect();
        let worths = [0].into_iter().chain(pieces.iter().map(|piece| setting.worths.values[piece.kind])).collect();
        let mut terrain = Terrain {
            setting: setting.clone(),
            all: those(&|_| true),
            corners: those(&|square| shape.is_corner(square)),
            central: those(&|square| shape.is_central(square)),
            rim: those(&|square| shape.is_rim(square)),
            neighbours: squares.iter().map(beside).collect(),
            files,
            officers: [false]
                .into_iter()
                .chain(pieces.iter().map(|piece| setting.worths.is_officer(piece.kind)))
                .collect(),
            squares,
            indexes,
            pieces,
            worths,
            ways: Vec::new(),
            tests: Vec::new(),
            regions: Vec::new(),
        };
        let regions =
            setting.regions.iter().map(|region| region.meanings.iter().map(|set| terrain.region(set)).collect());
        terrain.regions = regions.collect();
        if with_attacks {
            terrain.arm();
        }
        terrain
    }

    pub fn board(&self) -> &Board {
        &self.setting.game.rules().board
    }

    #[inline]
    pub fn index(&self, square: Square) -> usize {
        self.indexes[square.code()].into()
    }

    fn occupants(&self) -> impl Iterator<Item = (usize, Option<Piece>)> {
        [None].into_iter().chain(self.pieces.iter().copied().map(Some)).enumerate()
    }

    /// Where an occupant would be in a set.
    fn admitting(&self, set: &Set, occupant: Option<Piece>) -> Option<Bits<W>> {
        let mut squares = self.squares.iter().enumerate();
        squares.try_fold(Bits::NONE, |all, (at, &square)| {
            Some(if admits(set, square, occupant)? { all | Bits::one(at) } else { all })
        })
    }

    fn region(&self, set: &Set) -> Region<W> {
        let each = self.occupants().map(|(index, occupant)| Some((index, self.admitting(set, occupant)?)));
        match each.collect::<Option<Vec<_>>>() {
            None => Region::Other(set.clone()),
            Some(each) if each.iter().all(|entry| entry.1 == each[0].1) => Region::Fixed(each[0].1),
            Some(each) => Region::ByOccupant(each.into_iter().filter(|entry| !entry.1.is_empty()).collect()),
        }
    }

    /// Leaves `ways` empty in a game where no piece captures by moving.
    fn arm(&mut self) {
        let (arms, mut sets) = (arms(self.setting.game.rules()), Vec::new());
        let ways = self.occupants().filter(|_| !arms.is_empty()).map(|(_, occupant)| {
            let own = arms.iter().filter(|arm| Some(arm.piece) == occupant);
            let mut ways = |jumps: bool| {
                let chosen = own.clone().filter(|arm| arm.jumps == jumps);
                chosen.map(|arm| self.way(&arm.path, arm.piece, &mut sets)).collect()
            };
            Ways {
                landing: ways(false),
                jumping: ways(true),
                can_be_blocked: own.clone().any(|arm| most_steps(&arm.path) > 1),
            }
        });
        self.ways = ways.collect();
        self.tests = sets.iter().map(|set| self.region(set)).collect();
    }

    fn way(&self, path: &Path, piece: Piece, sets: &mut Vec<Set>) -> Way<W> {
        let mut parts = path.parts().iter().map(|part| self.way(part, piece, sets));
        match path {
            Path::Step(offset) => {
                let landing =
                    |&square| self.board().step(square, *offset).map_or(OFF_BOARD, |to| self.indexes[to.code()]);
                Way::Step(self.squares.iter().map(landing).collect())
            }
            Path::Test(set) => {
                let owner = piece.flipped().owner;
                let mut enemies = self.pieces.iter().filter(|enemy| enemy.owner == owner);
                let supposed =
                    enemies.try_fold(Bits::NONE, |all, &enemy| Some(all | self.admitting(set, Some(enemy))?));
                let is_possible = possible_occupants(set).meets(Occupants::owned_by(owner));
                Way::Test(crate::intern(sets, set.clone()), if is_possible { supposed } else { Some(Bits::NONE) })
            }
            Path::Sequence(_) => Way::Sequence(parts.collect()),
            Path::Choice(_) => Way::Choice(parts.collect()),
            Path::Repeat(_) => Way::Repeat(Box::new(parts.next().unwrap_or(Way::Sequence(Vec::new())))),
        }
    }
}
