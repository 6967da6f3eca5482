//! A game's board, regions and capturing paths, made ready for bitboards.

use super::bits::Bits;
use super::geometry::Geometry;
use super::rays::{admits, most_steps, rays};
use crate::language::Setting;
use boardwright_engine::Query;
use boardwright_rules::analysis::possible_occupants;
use boardwright_rules::{Board, Occupants, Path, Piece, Player, Set, Square};

/// The occupant of an empty square. A piece is one more than its place in [`AttackTables::pieces`].
pub const EMPTY: usize = 0;

pub struct AttackTables<const W: usize> {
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
    pub attacks: Vec<Attacks<W>>,
    /// The tests in the paths.
    pub tests: Vec<Region<W>>,
    /// Those of them that are [`Region::Other`], in order and compiled, since every step tried asks them all.
    pub query: Option<Query>,
    /// Each of the setting's regions, for each player.
    pub regions: Vec<Vec<Region<W>>>,
}

/// How one piece captures.
pub struct Attacks<const W: usize> {
    pub landing: Vec<CompiledPath<W>>,
    pub jumping: Vec<CompiledPath<W>>,
    pub can_be_blocked: bool,
}

/// A [`Path`] with its steps as tables.
pub enum CompiledPath<const W: usize> {
    /// Where the step lands from each square, or [`OFF_BOARD`].
    Step(Vec<u16>),
    /// One of the tests, and where it would hold of an enemy piece, if the square and the piece alone decide that.
    Test(usize, Option<Bits<W>>),
    Sequence(Vec<CompiledPath<W>>),
    Choice(Vec<CompiledPath<W>>),
    Repeat(Box<CompiledPath<W>>),
}

pub const OFF_BOARD: u16 = u16::MAX;

pub enum Region<const W: usize> {
    Fixed(Bits<W>),
    /// For each occupant that can be in it, the squares where it is.
    ByOccupant(Vec<(usize, Bits<W>)>),
    /// Left to the engine's walker.
    Other(Set),
}

impl<const W: usize> AttackTables<W> {
    pub fn new(setting: &Setting, with_attacks: bool) -> Self {
        let rules = setting.game.rules();
        let (geometry, squares) = (Geometry(&rules.board), Vec::from_iter(rules.board.squares.iter()));
        let mut indexes = vec![OFF_BOARD; 1 << Square::BITS];
        (0..).zip(&squares).for_each(|(index, square)| indexes[square.code()] = index);
        let those = |test: &dyn Fn(Square) -> bool| (0..squares.len()).filter(|&at| test(squares[at])).collect();
        let files = Player::BOTH.map(|player| {
            let seen: Vec<_> = squares.iter().map(|&square| geometry.seen_by(player, square)).collect();
            let along = |(file, rank): (i32, i32), sign: i32| {
                (0..seen.len()).filter(|&at| seen[at].0 == file && (seen[at].1 - rank).signum() == sign).collect()
            };
            seen.iter().map(|&place| [along(place, -1), along(place, 1)]).collect()
        });
        let beside = |&square: &Square| geometry.neighbours(square).map(|other| indexes[other.code()].into()).collect();
        let pieces: Vec<_> = rules.pieces().collect();
        let worths = [0].into_iter().chain(pieces.iter().map(|piece| setting.worths.values[piece.kind])).collect();
        let mut tables = AttackTables {
            setting: setting.clone(),
            all: those(&|_| true),
            corners: those(&|square| geometry.is_corner(square)),
            central: those(&|square| geometry.is_central(square)),
            rim: those(&|square| geometry.is_rim(square)),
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
            attacks: Vec::new(),
            tests: Vec::new(),
            query: None,
            regions: Vec::new(),
        };
        let regions =
            setting.regions.iter().map(|region| region.meanings.iter().map(|set| tables.region(set)).collect());
        tables.regions = regions.collect();
        if with_attacks {
            tables.add_attacks();
        }
        tables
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

    /// Leaves `attacks` empty in a game where no piece captures by moving.
    fn add_attacks(&mut self) {
        let (rays, mut sets) = (rays(self.setting.game.rules()), Vec::new());
        let attacks = self.occupants().filter(|_| !rays.is_empty()).map(|(_, occupant)| {
            let own = rays.iter().filter(|ray| Some(ray.piece) == occupant);
            let mut attacks = |jumps: bool| {
                let chosen = own.clone().filter(|ray| ray.jumps == jumps);
                chosen.map(|ray| self.compile(&ray.path, ray.piece, &mut sets)).collect()
            };
            Attacks {
                landing: attacks(false),
                jumping: attacks(true),
                can_be_blocked: own.clone().any(|ray| most_steps(&ray.path) > 1),
            }
        });
        self.attacks = attacks.collect();
        self.tests = sets.iter().map(|set| self.region(set)).collect();
        let tests = sets.into_iter().zip(&self.tests);
        let others = Vec::from_iter(tests.filter(|(_, test)| matches!(test, Region::Other(_))).map(|(set, _)| set));
        self.query = (!others.is_empty()).then(|| Query::new(&self.setting.game, &others, &[]).ok()).flatten();
    }

    fn compile(&self, path: &Path, piece: Piece, sets: &mut Vec<Set>) -> CompiledPath<W> {
        let mut parts = path.parts().iter().map(|part| self.compile(part, piece, sets));
        match path {
            Path::Step(offset) => {
                let landing =
                    |&square| self.board().step(square, *offset).map_or(OFF_BOARD, |to| self.indexes[to.code()]);
                CompiledPath::Step(self.squares.iter().map(landing).collect())
            }
            Path::Test(set) => {
                let owner = piece.flipped().owner;
                let mut enemies = self.pieces.iter().filter(|enemy| enemy.owner == owner);
                let supposed =
                    enemies.try_fold(Bits::NONE, |all, &enemy| Some(all | self.admitting(set, Some(enemy))?));
                let is_possible = possible_occupants(set).meets(Occupants::owned_by(owner));
                CompiledPath::Test(
                    crate::intern(sets, set.clone()),
                    if is_possible { supposed } else { Some(Bits::NONE) },
                )
            }
            Path::Sequence(_) => CompiledPath::Sequence(parts.collect()),
            Path::Choice(_) => CompiledPath::Choice(parts.collect()),
            Path::Repeat(_) => {
                CompiledPath::Repeat(Box::new(parts.next().unwrap_or(CompiledPath::Sequence(Vec::new()))))
            }
        }
    }
}
