//! A design made ready to run: it turns a position into planes of bits and some numbers.

mod bits;
mod chains;
mod distances;
mod steps;
mod windows;

pub use bits::{Ones, for_each_bit};
pub use steps::{Rows, Sight, StepRows, codes};
pub use windows::{Patterns, Windows};

use crate::design::{ByMover, Design, Quantity, Route, neighbours};
use crate::simd::vectorised;
use bits::{Bits, Shift};
use boardwright_engine::{Error, Game, Position, Query, Snapshot, Step, Terms, terms};
use boardwright_rules::{Cond, Number, Occupants, Offset, Player, Rules, Set, Square};

/// No number that the network is given is further from zero.
const MAX_NUMBER: i64 = 1_024;
/// Patterns are also told which squares lie within so many steps of the last one played on.
const NEAR_PLANES: usize = 3;
/// The places of some sets that follow the design's planes in a query's answer.
const MINE: usize = 0;
const THEIRS: usize = 1;
const EMPTY: usize = 2;
const THREATS: usize = 3;
const WINS: usize = 4;
const DANGERS: usize = 5;
const FIRST_ROUTE: usize = 6;

/// The size of what a network is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub cells: usize,
    pub planes: usize,
    /// The last is always 1, for a bias.
    pub numbers: usize,
}

impl Shape {
    pub fn of(design: &Design, rules: &Rules) -> Shape {
        let measures: usize = design.routes.iter().map(|[route, _]| 1 + usize::from(route.stones.is_some())).sum();
        let of_chains = if design.links.is_empty() { 0 } else { 2 * chains::PLANES };
        Shape {
            cells: rules.board.squares.len(),
            planes: design.planes.len() + 1 + measures * distances::PLANES + of_chains,
            numbers: design.numbers.len() + measures + 1,
        }
    }

    /// One for each square of each plane, and then one for each number.
    pub fn rows(self) -> usize {
        self.planes * self.cells + self.numbers
    }
}

pub struct Features {
    pub game: Game,
    pub design: Design,
    pub shape: Shape,
    pub windows: Option<Windows>,
    pub steps: StepRows,
    /// For each word of the planes, its plane's first row and its own first bit.
    pub places: Vec<(u32, u32)>,
    sights: ByMover<Box<Sight>>,
    /// The words of one plane.
    pub words: usize,
    /// For each bit of a plane, the number of the square that the mover sees there.
    cells: ByMover<Vec<u16>>,
    queries: ByMover<Query>,
    /// Each route's steps, forwards and backwards.
    route_steps: Vec<ByMover<[Vec<Shift>; 2]>>,
    links: Vec<Shift>,
    neighbours: Vec<Shift>,
}

/// One position's features, and room to work them out.
#[derive(Clone)]
pub struct Facts {
    pub mover: Player,
    /// [`Shape::planes`] of them, and after those any that only the patterns are told.
    pub planes: Vec<u64>,
    pub numbers: Vec<i16>,
    /// Whether, if the mover passed, a ban would hold or the opponent would seem to win.
    pub is_in_check: bool,
    pub may_win: bool,
    /// The sets from [`MINE`] on.
    basics: Vec<u64>,
    words: usize,
    room: Vec<u64>,
}

impl Features {
    pub fn new(game: &Game, design: Design) -> Result<Features, Error> {
        let (rules, words) = (game.rules(), game.plane_words());
        let squares = Vec::from_iter(rules.board.squares.iter());
        let (view, mut cells) = (terms::second_view(rules), [vec![0; 64 * words], vec![0; 64 * words]]);
        for (cell, &square) in (0..).zip(&squares) {
            cells[0][game.plane_bit(square)] = cell;
            cells[1][game.plane_bit(view.square(&rules.board, square).unwrap_or(square))] = cell;
        }
        let shifts = |steps: &mut dyn Iterator<Item = Offset>| Vec::from_iter(steps.map(|step| Shift::new(game, step)));
        let both_ways =
            |route: &Route| [1, -1].map(|sign| shifts(&mut route.steps.iter().map(|step| step.0.times(sign))));
        let shape = Shape::of(&design, rules);
        let sight = |cells: &Vec<u16>| {
            let mut sight: Box<Sight> = Box::new([shape.cells as u16; _]);
            squares.iter().for_each(|square| sight[square.code()] = cells[game.plane_bit(*square)]);
            sight
        };
        let place = |word: usize| ((word / words * shape.cells) as u32, (word % words * 64) as u32);
        let query = |mover| {
            let (sets, numbers) = query_terms(rules, &design, mover);
            Query::new(game, &sets, &numbers)
        };
        Ok(Features {
            game: game.clone(),
            shape,
            steps: StepRows::new(game),
            places: (0..shape.planes * words).map(place).collect(),
            sights: cells.each_ref().map(sight),
            windows: Windows::new(&rules.board, &design),
            words,
            cells,
            queries: [query(Player::First)?, query(Player::Second)?],
            route_steps: design.routes.iter().map(|routes| routes.each_ref().map(both_ways)).collect(),
            links: shifts(&mut design.links.iter().copied()),
            neighbours: shifts(&mut neighbours(rules, false).into_iter()),
            design,
        })
    }

    /// The operations that one position takes, which is a measure of its cost on any machine.
    pub fn operations(&self) -> usize {
        let floods = self.design.routes.len() + if self.links.is_empty() { 0 } else { 2 };
        // A two-distance goes through every chain at every level.
        let connections = self.design.routes.iter().filter(|[route, _]| route.stones.is_some()).count();
        let cells = self.shape.cells;
        self.queries[0].instructions() + 20 * floods * cells + 3 * connections * cells * cells.min(200) / 2
    }

    /// How many planes [`Facts`] have.
    pub fn all_planes(&self) -> usize {
        self.shape.planes + if self.windows.is_some() { NEAR_PLANES } else { 0 }
    }

    pub fn facts(&self) -> Facts {
        Facts {
            mover: Player::First,
            planes: vec![0; self.all_planes() * self.words],
            numbers: vec![1; self.shape.numbers],
            is_in_check: false,
            may_win: false,
            basics: vec![0; FIRST_ROUTE * self.words],
            words: self.words,
            room: Vec::new(),
        }
    }

    /// For each bit of a plane, the number of the square that a mover sees there.
    #[inline(always)]
    pub fn cells(&self, mover: Player) -> &[u16] {
        &self.cells[mover.index()]
    }

    #[inline(always)]
    pub fn sight(&self, mover: Player) -> &Sight {
        &self.sights[mover.index()]
    }

    /// The square of the last step, where the network is told it: in the middle of a move, and always in a wide game.
    #[inline]
    pub fn focus(&self, position: &Position, last: Option<Step>) -> Option<Square> {
        last.filter(|_| self.windows.is_some() || position.is_mid_move())?.target()
    }

    #[inline]
    pub fn observe(&self, snapshot: Snapshot, focus: Option<Square>, facts: &mut Facts) {
        let Facts { planes, numbers, basics, room, .. } = facts;
        let (words, own) = (self.words, self.design.planes.len() * self.words);
        let answer = self.queries[snapshot.turn().index()].answer(snapshot, room);
        let (sets, values) = answer.split_at(answer.len() - self.design.numbers.len() - 1);
        planes[..own].copy_from_slice(&sets[..own]);
        basics.copy_from_slice(&sets[own..][..FIRST_ROUTE * words]);
        for ((number, &value), (_, shift)) in numbers.iter_mut().zip(values).zip(&self.design.numbers) {
            *number = (value as i64 >> shift).clamp(-MAX_NUMBER, MAX_NUMBER) as i16;
        }
        let focus = focus.map_or(usize::MAX, |square| self.game.plane_bit(square));
        for (index, word) in planes[own..][..words].iter_mut().enumerate() {
            *word = u64::from(focus / 64 == index) << (focus % 64);
        }
        if planes.len() > own + words {
            let (mover, sets) = (snapshot.turn(), &sets[own..]);
            let (planes, numbers) = (&mut planes[own..], &mut numbers[self.design.numbers.len()..]);
            vectorised(
                #[inline(always)]
                || match words {
                    1 => self.flood::<1>(mover, sets, planes, numbers),
                    2 => self.flood::<2>(mover, sets, planes, numbers),
                    3 | 4 => self.flood::<4>(mover, sets, planes, numbers),
                    _ => self.flood::<{ bits::MAX_WORDS }>(mover, sets, planes, numbers),
                },
            );
        }
        let any = |set: usize| sets[own + set * words..][..words].iter().any(|&word| word != 0);
        facts.is_in_check = values[values.len() - 1] != 0 || any(DANGERS);
        (facts.mover, facts.may_win) = (snapshot.turn(), any(WINS));
    }

    /// Works out the planes that follow the focus, which `planes` begins with.
    #[inline(always)]
    fn flood<const W: usize>(&self, mover: Player, sets: &[u64], planes: &mut [u64], numbers: &mut [i16]) {
        let set = |index: usize| Bits::<W>::load(&sets[index * self.words..][..self.words]);
        let mut near = Bits::<W>::load(&planes[..self.words]);
        let (mut planes, mut numbers) = (planes.chunks_exact_mut(self.words).skip(1), numbers.iter_mut());
        let mut write = |bits: &[Bits<W>]| bits.iter().zip(&mut planes).for_each(|(bits, plane)| bits.store(plane));
        let mut measured = |(length, planes): (i32, [Bits<W>; distances::PLANES])| {
            numbers.next().into_iter().for_each(|number| *number = length as i16);
            write(&planes);
        };
        let (board, mut next) = (&self.game.rules().board, FIRST_ROUTE);
        let span = board.width + board.height;
        for (routes, steps) in self.design.routes.iter().zip(&self.route_steps) {
            let (ends, steps) = ([set(next), set(next + 1)], &steps[mover.index()]);
            if routes[mover.index()].stones.is_some() {
                distances::connection(ends, &steps[0], set(next + 2), set(EMPTY), span)
                    .into_iter()
                    .for_each(&mut measured);
                next += 3;
            } else {
                measured(distances::race(ends, steps, |index| set(next + 2 + index), 2 * span));
                next += 2 + steps[0].len();
            }
        }
        if !self.links.is_empty() {
            for (stones, enemies) in [(MINE, THEIRS), (THEIRS, MINE)] {
                write(&chains::planes(set(stones), set(enemies), set(EMPTY), &self.links));
            }
        }
        for plane in planes {
            near |= near.around(&self.neighbours);
            near.store(plane);
        }
    }
}

impl Facts {
    #[inline(always)]
    fn basic(&self, set: usize) -> &[u64] {
        &self.basics[set * self.words..][..self.words]
    }

    /// The opponent's pieces.
    #[inline(always)]
    pub fn enemies(&self) -> &[u64] {
        self.basic(THEIRS)
    }

    /// Where a step of the mover seems to win, and where one of the opponent's would.
    #[inline(always)]
    pub fn decisive(&self) -> [&[u64]; 2] {
        [self.basic(WINS), self.basic(DANGERS)]
    }

    /// Where the opponent could capture.
    #[inline(always)]
    pub fn threats(&self) -> &[u64] {
        self.basic(THREATS)
    }
}

/// All that is asked of the engine about a position with this player to move.
pub fn query_terms(rules: &Rules, design: &Design, mover: Player) -> Terms {
    let seat = mover.index();
    let mut sets = Vec::from_iter(design.planes.iter().map(|plane| plane[seat].clone()));
    let owners = [mover, mover.opponent()].map(|player| Occupants::owned_by(Some(player)));
    sets.extend(owners.into_iter().chain([Occupants::EMPTY]).map(Set::Holding).chain([design.threats[seat].clone()]));
    sets.extend([seat, 1 - seat].map(|seat| design.wins[seat].clone()));
    for Route { from, to, steps, stones } in design.routes.iter().map(|routes| &routes[seat]) {
        let open = steps.iter().map(|(_, open)| open).filter(|_| stones.is_none());
        sets.extend([from, to].into_iter().chain(stones).chain(open).cloned());
    }
    let number = |quantity: &Quantity| match quantity {
        Quantity::Count(set) => Number::count(set.clone()),
        Quantity::Counter(counter) => Number::Counter(*counter),
        Quantity::Margin => {
            let margin = rules.scoring.as_ref().map(|scoring| &scoring.margin);
            let margin = margin.filter(|margin| !boardwright_rules::analysis::Term::Number(margin).reads_history());
            margin.map_or(Number::Fixed(0), |margin| margin.clone().times(Number::Fixed([1, -1][seat])))
        }
        Quantity::Ply => Number::Ply,
        Quantity::Seat => Number::Fixed(seat as i64),
    };
    let bans = rules.turns.get(seat).into_iter().flat_map(|turn| &turn.bans).filter(|ban| ban.is_about_position());
    let check = bans.fold(Cond::NEVER, |any, ban| any.or(ban.when.clone()));
    let check = Number::choose(check, Number::Fixed(1), Number::Fixed(0));
    (sets, design.numbers.iter().map(|(by, _)| number(&by[seat])).chain([check]).collect())
}
