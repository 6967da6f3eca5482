//! One position as bitboards: what stands where, and what attacks and defends what.

use super::bits::Bits;
use super::tables::{AttackTables, EMPTY, Region};
use super::walk::Walk;
use boardwright_engine::{Position, Step};
use boardwright_rules::Player;
use std::cell::RefCell;

pub struct View<'a, const W: usize> {
    tables: &'a AttackTables<W>,
    /// By square.
    occupants: Vec<u8>,
    /// By occupant.
    holding: Vec<Bits<W>>,
    pub sides: [Bits<W>; 2],
    pub occupied: Bits<W>,
    pub royals: Bits<W>,
    tests: Vec<Bits<W>>,
    /// The mover's regions.
    pub regions: Vec<Bits<W>>,
    /// By square, where its piece could capture, and the squares that decide that.
    reach: Vec<[Bits<W>; 2]>,
    /// By square, the pieces that reach the piece on it.
    reached_by: Vec<Bits<W>>,
    pub attacked: Bits<W>,
    pub defended: Bits<W>,
    pub threatened: Bits<W>,
    pub outnumbered: Bits<W>,
    beyond: RefCell<Vec<([usize; 2], Bits<W>)>>,
    /// The origin and the target of each legal step, if they were asked for.
    pub steps: Vec<[Option<usize>; 2]>,
}

impl<'a, const W: usize> View<'a, W> {
    pub fn new(tables: &'a AttackTables<W>) -> Self {
        let attackers = if tables.attacks.is_empty() { 0 } else { tables.squares.len() };
        View {
            tables,
            occupants: vec![0; tables.squares.len()],
            holding: vec![Bits::NONE; tables.pieces.len() + 1],
            sides: [Bits::NONE; 2],
            occupied: Bits::NONE,
            royals: Bits::NONE,
            tests: Vec::new(),
            regions: Vec::new(),
            reach: vec![[Bits::NONE; 2]; attackers],
            reached_by: vec![Bits::NONE; attackers],
            attacked: Bits::NONE,
            defended: Bits::NONE,
            threatened: Bits::NONE,
            outnumbered: Bits::NONE,
            beyond: RefCell::default(),
            steps: Vec::new(),
        }
    }

    pub fn read_pieces(&mut self, position: &Position) {
        let tables = self.tables;
        self.occupants.fill(EMPTY as u8);
        (self.sides, self.occupied, self.royals) = ([Bits::NONE; 2], Bits::NONE, Bits::NONE);
        for (occupant, &piece) in (1..).zip(&tables.pieces) {
            let mut squares = Bits::NONE;
            position.for_each_square_of(piece, |square| {
                squares.insert(tables.index(square));
                self.occupants[tables.index(square)] = occupant;
            });
            self.holding[usize::from(occupant)] = squares;
            self.occupied |= squares;
            piece.owner.into_iter().for_each(|owner| self.sides[owner.index()] |= squares);
            if tables.setting.worths.is_royal(piece.kind) {
                self.royals |= squares;
            }
        }
        self.holding[EMPTY] = tables.all - self.occupied;
    }

    pub fn read_regions(&mut self, position: &Position, me: Player, step: Option<Step>) {
        let mut regions = std::mem::take(&mut self.regions);
        regions.clear();
        regions.extend(self.tables.regions.iter().map(|region| self.squares_of(&region[me.index()], position, step)));
        self.regions = regions;
    }

    pub fn read_steps(&mut self, steps: &[Step]) {
        let ends = |step: &Step| [step.origin(), step.target()].map(|end| end.map(|end| self.tables.index(end)));
        self.steps.clear();
        self.steps.extend(steps.iter().map(ends));
    }

    /// Only the pieces whose paths meet a difference from the `earlier` view are walked again.
    pub fn read_attacks(&mut self, position: &Position, earlier: Option<&Self>) {
        let tables = self.tables;
        if tables.attacks.is_empty() {
            return;
        }
        let mut tests = std::mem::take(&mut self.tests);
        tests.clear();
        let (game, mut room) = (position.game(), Vec::new());
        let answer = tables.query.as_ref().map_or(&[][..], |query| query.answer(position.snapshot(), &mut room));
        let mut planes = answer.chunks(game.plane_words());
        tests.extend(tables.tests.iter().map(|test| match test {
            Region::Other(_) if let Some(plane) = planes.next() => tables.all.filter(|at| {
                let bit = game.plane_bit(tables.squares[at]);
                plane[bit / 64] >> (bit % 64) & 1 == 1
            }),
            _ => self.squares_of(test, position, None),
        }));
        let changed = earlier.map_or(tables.all, |earlier| {
            let pairs = tests.iter().zip(&earlier.tests);
            pairs.fold(self.changes(earlier), |all, (&now, &then)| all | (now - then) | (then - now))
        });
        self.tests = tests;
        self.beyond.get_mut().clear();
        self.reached_by.fill(Bits::NONE);
        (self.attacked, self.defended) = (Bits::NONE, Bits::NONE);
        for (friends, enemies) in [(self.sides[0], self.sides[1]), (self.sides[1], self.sides[0])] {
            for square in friends.iter() {
                let kept = earlier.map(|earlier| earlier.reach[square]);
                self.reach[square] = match kept.filter(|[_, seen]| ((*seen | Bits::one(square)) & changed).is_empty()) {
                    Some(kept) => kept,
                    None => {
                        let mut walk = Walk::new(&self.tests);
                        [walk.reach(&tables.attacks[usize::from(self.occupants[square])], square, enemies), walk.seen]
                    }
                };
                let reach = self.reach[square][0];
                (reach & self.occupied).iter().for_each(|other| self.reached_by[other].insert(square));
                self.attacked |= reach & enemies;
                self.defended |= reach & friends;
            }
        }
        self.threatened = self.attacked.filter(|at| self.attackers(at).iter().any(|by| self.threatens(by, at)));
        self.outnumbered = self.attacked.filter(|at| 2 * self.attackers(at).len() > self.reached_by[at].len());
    }

    fn squares_of(&self, region: &Region<W>, position: &Position, step: Option<Step>) -> Bits<W> {
        match region {
            Region::Fixed(squares) => *squares,
            Region::ByOccupant(each) => each.iter().fold(Bits::NONE, |all, &(who, at)| all | (self.holding[who] & at)),
            Region::Other(set) => position.scene(step).set(set).iter().map(|at| self.tables.index(at)).collect(),
        }
    }

    /// The squares that hold something else in the other view.
    pub fn changes(&self, other: &Self) -> Bits<W> {
        self.holding.iter().zip(&other.holding).fold(Bits::NONE, |all, (&here, &there)| all | (here - there))
    }

    /// The pieces whose occupant numbers pass a test.
    #[inline]
    pub fn pieces_where(&self, test: impl Fn(usize) -> bool) -> Bits<W> {
        (1..self.holding.len()).filter(|&who| test(who)).fold(Bits::NONE, |all, who| all | self.holding[who])
    }

    #[inline]
    pub fn worth(&self, square: usize) -> i32 {
        self.tables.worths[usize::from(self.occupants[square])]
    }

    /// The pieces on the same side as the one on a square, and those on the other.
    #[inline]
    pub fn camps(&self, square: usize) -> [Bits<W>; 2] {
        match self.sides {
            [first, second] if first.contains(square) => [first, second],
            [first, second] if second.contains(square) => [second, first],
            _ => [Bits::NONE; 2],
        }
    }

    #[inline]
    pub fn reach(&self, square: usize) -> Bits<W> {
        let is_owned = (self.sides[0] | self.sides[1]).contains(square);
        self.reach.get(square).filter(|_| is_owned).map_or(Bits::NONE, |reach| reach[0])
    }

    #[inline]
    pub fn reached_by(&self, square: usize) -> Bits<W> {
        self.reached_by.get(square).copied().unwrap_or(Bits::NONE)
    }

    #[inline]
    pub fn attackers(&self, square: usize) -> Bits<W> {
        self.reached_by(square) & self.camps(square)[1]
    }

    /// Whether an attack would win something.
    #[inline]
    pub fn threatens(&self, attacker: usize, victim: usize) -> bool {
        !self.defended.contains(victim) || self.worth(victim) > self.worth(attacker)
    }

    /// The most that one of a player's pieces stands to lose, going by its cheapest attacker and defender.
    pub fn stake(&self, player: Player) -> i32 {
        let cheapest = |pieces: Bits<W>| pieces.iter().map(|at| self.worth(at)).min();
        let loss = |at: usize| {
            let (worth, attacker) = (self.worth(at), cheapest(self.attackers(at)).unwrap_or(0));
            match cheapest(self.reached_by(at) & self.sides[player.index()]) {
                None => worth,
                Some(defender) if self.outnumbered.contains(at) => worth.min(worth - attacker + defender),
                Some(_) => worth - attacker,
            }
        };
        (self.attacked & self.sides[player.index()]).iter().map(loss).fold(0, i32::max)
    }

    #[inline]
    pub fn can_be_blocked(&self, square: usize) -> bool {
        self.tables.attacks.get(usize::from(self.occupants[square])).is_some_and(|attacks| attacks.can_be_blocked)
    }

    /// The pieces that one would newly reach if another, which it reaches now, were gone.
    pub fn beyond(&self, front: usize, middle: usize) -> Bits<W> {
        if !self.can_be_blocked(front) || !self.reached_by(middle).contains(front) {
            return Bits::NONE;
        }
        if let Some(known) = self.beyond.borrow().iter().find(|known| known.0 == [front, middle]) {
            return known.1;
        }
        let gone = Bits::one(middle);
        let emptied = |(test, &holds): (&Region<W>, &Bits<W>)| match test {
            Region::ByOccupant(each) => match each.first() {
                Some(&(EMPTY, squares)) => (holds - gone) | (squares & gone),
                _ => holds - gone,
            },
            _ => holds,
        };
        let tests: Vec<_> = self.tables.tests.iter().zip(&self.tests).map(emptied).collect();
        let attacks = &self.tables.attacks[usize::from(self.occupants[front])];
        let reach = Walk::new(&tests).reach(attacks, front, self.camps(front)[1] - gone);
        let beyond = (reach & self.occupied) - self.reach(front);
        self.beyond.borrow_mut().push(([front, middle], beyond));
        beyond
    }
}
