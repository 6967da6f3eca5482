//! What a network is told of a position. It is data, kept in the model, so a model means the same in every release.

mod goals;
mod pieces;
mod stored;
mod survey;

pub use goals::scored_sets;
pub(crate) use pieces::neighbours;
pub use survey::Survey;

use crate::features::Shape;
use boardwright_engine::symmetry::Symmetries;
use boardwright_engine::{Game, terms};
use boardwright_players::{CLEAR_LEAD, Evaluation};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Number, Occupants, Offset, Piece, Player, Question, Relation, Rules, Set, Side};
use boardwright_work::Context;

/// A set of more terms than this costs too much to be a feature.
const MAX_TERMS: usize = 4_000;
/// A number is scaled down until random games keep it within this.
const USUAL_RANGE: f64 = 256.0;
/// What is thought of a step nearer to the end of a route, before anything is learned.
const ROUTE_STEP: f32 = 0.2;

/// A number on cells has a plane for every value up to this, and stacks are looked into so deep.
const EVERY_NUMBER: u32 = 16;
const MAX_DEPTH: usize = 6;

/// Something as each player sees it when it is their turn.
pub type ByMover<T> = [T; 2];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Design {
    /// The network has a row of weights for each square of each of these.
    pub planes: Vec<ByMover<Set>>,
    /// It has one row for each of these, divided by a power of two.
    pub numbers: Vec<(ByMover<Quantity>, u32)>,
    pub routes: Vec<ByMover<Route>>,
    /// The steps that join stones into chains, where a chain without liberties is taken.
    pub links: Vec<Offset>,
    /// The patterns round each square that a wide game's network looks up. A narrow game has none.
    pub windows: Vec<Vec<Offset>>,
    /// The bits of the [`Symmetries`] under which those patterns share their weights.
    pub symmetries: u8,
    /// Where the opponent could capture.
    pub threats: Vec<Set>,
    /// Where a step of the mover seems to win.
    pub wins: Vec<Set>,
    /// By kind, in hundredths of the weakest piece. They only put captures in order.
    pub worths: Vec<i32>,
    /// Where points count, the margin that is a clear lead.
    pub lead: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Count(Set),
    Counter(usize),
    /// The mover's points less the opponent's, before any bonus.
    Margin,
    Ply,
    /// 0 if the first player is to move, and otherwise 1.
    Seat,
}

/// A way across the board that an ending or a ban asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub from: Set,
    pub to: Set,
    /// Each step, with the squares that it can be taken from.
    pub steps: Vec<(Offset, Set)>,
    /// In a game of connection, the stones that the route must be made of. Its length is then in stones still to place.
    pub stones: Option<Set>,
}

/// One player's features. Both players' lists have the same length, with [`Set::NOTHING`] for what one of them lacks.
#[derive(Default)]
struct Assets {
    /// Each with a guess at what one of its squares is worth to the player.
    planes: Vec<(Set, f32)>,
    counts: Vec<(Set, f32)>,
}

fn owned(player: Player) -> Set {
    Set::Holding(Occupants::owned_by(Some(player)))
}

fn union(sets: impl IntoIterator<Item = Set>) -> Set {
    let mut sets = Vec::from_iter(sets);
    match sets.len() {
        0 | 1 => sets.pop().unwrap_or(Set::NOTHING),
        // Halving keeps a union of hundreds shallow.
        len => union(sets.split_off(len / 2)).or(union(sets)),
    }
}

/// A design, with a first guess at the linear part of its network.
pub struct Derived {
    pub design: Design,
    /// For each row of the network's inputs.
    pub guess: Vec<f32>,
}

impl Derived {
    /// It says nothing of a position, and so serves a puzzle's search, which needs no network.
    pub fn empty(game: &Game) -> Derived {
        let (nothing, worths) = (vec![Set::NOTHING; 2], vec![0; game.rules().kinds.len()]);
        let design =
            Design { symmetries: 1, lead: 1.0, worths, threats: nothing.clone(), wins: nothing, ..Design::default() };
        Derived { guess: vec![0.0; Shape::of(&design, game.rules()).rows()], design }
    }

    /// For a game of two players.
    pub fn new(game: &Game, survey: &Survey, context: &Context) -> Derived {
        let (rules, evaluation) = (game.rules(), Evaluation::within(game, context));
        let worths = pieces::worths(rules, &evaluation);
        let design = Design { symmetries: 1, lead: survey.lead(), worths, ..Design::default() };
        let mut draft = Draft { rules, design, plane_guesses: Vec::new(), number_guesses: Vec::new() };
        draft.add_contents(&evaluation);
        draft.add_cells();
        draft.add_numbers(survey);
        draft.design.wins = Player::BOTH.map(|player| goals::winning(rules, player)).into();
        let unit = if rules.scoring.is_some() { 100.0 * draft.design.lead } else { CLEAR_LEAD as f32 };
        let mobility = evaluation.mobility() as f32 / unit;
        let (assets, threats) = pieces::assets(rules, &draft.design.worths, mobility);
        draft.add_assets(assets);
        draft.add_assets(Player::BOTH.map(|player| goals::assets(rules, player, mobility)));
        draft.design.threats = threats.iter().map(|set| terms::standard(rules, set)).collect();
        (draft.design.routes, draft.design.links) = (goals::routes(rules), goals::links(rules));
        draft.finish()
    }

    /// Adds the patterns that a wide game needs.
    pub fn with_windows(mut self, game: &Game, symmetries: Symmetries) -> Derived {
        (self.design.windows, self.design.symmetries) = (goals::windows(game.rules()), symmetries.0);
        self
    }
}

struct Draft<'a> {
    rules: &'a Rules,
    design: Design,
    /// For each plane, by square.
    plane_guesses: Vec<Vec<f32>>,
    number_guesses: Vec<f32>,
}

impl Draft<'_> {
    /// The sets in standard form, if they say something and cost little.
    fn usable(&self, sets: ByMover<&Set>) -> Option<ByMover<Set>> {
        let is_small = sets.iter().all(|set| Term::Set(set).size() <= MAX_TERMS && !Term::Set(set).reads_history());
        let sets = is_small.then(|| sets.map(|set| terms::standard(self.rules, set)))?;
        sets.iter().any(|set| ![Set::NOTHING, Set::EVERYWHERE].contains(set)).then_some(sets)
    }

    fn add_plane(&mut self, sets: ByMover<&Set>, guess: Vec<f32>) {
        let Some(sets) = self.usable(sets) else { return };
        if let Some(known) = self.design.planes.iter().position(|known| *known == sets) {
            return self.plane_guesses[known].iter_mut().zip(guess).for_each(|(sum, more)| *sum += more);
        }
        self.design.planes.push(sets);
        self.plane_guesses.push(guess);
    }

    fn add_number(&mut self, quantity: ByMover<Quantity>, largest: f64, guess: f32) {
        let shift = (largest / USUAL_RANGE).max(1.0) as u64;
        self.design.numbers.push((quantity, shift.ilog2()));
        self.number_guesses.push(guess * (1_u64 << shift.ilog2()) as f32);
    }

    fn everywhere(&self, guess: f32) -> Vec<f32> {
        vec![guess; self.rules.board.squares.len()]
    }

    /// The pieces, marks and walls.
    fn add_contents(&mut self, evaluation: &Evaluation) {
        let (rules, view) = (self.rules, terms::second_view(self.rules));
        for piece in rules.pieces() {
            let sign = piece.owner.map_or(0.0, |owner| [1.0, -1.0][owner.index()]);
            let worth = |square| (self.design.worths[piece.kind] + evaluation.placement(piece, square)) as f32;
            let guess = rules.board.squares.iter().map(|square| sign * worth(square) / CLEAR_LEAD as f32).collect();
            self.add_plane([piece, piece.flipped()].map(|piece: Piece| Set::Holding(piece.into())).each_ref(), guess);
        }
        for mark in (0..rules.marks.len()).map(Set::Marked) {
            self.add_plane([&mark, &mark], self.everywhere(0.0));
        }
        for wall in rules.marker.iter().flat_map(|_| Side::ALL.map(Set::Walled)) {
            self.add_plane([&wall, &terms::turned(rules, &wall, view)], self.everywhere(0.0));
        }
    }

    /// Numbers on cells, as a plane for each of many thresholds, and what lies under the tops of stacks.
    fn add_cells(&mut self) {
        let rules = self.rules;
        for (index, number) in rules.numbers.iter().enumerate() {
            let is_height = !rules.declared_numbers().contains(&index);
            let is_wanted = |&least: &u32| match is_height {
                true => least as usize > MAX_DEPTH + 1 && least % 2 == 1 && least < 2 * EVERY_NUMBER,
                false => least <= EVERY_NUMBER || least % 4 == 0 && least <= 4 * EVERY_NUMBER,
            };
            for least in (1..=number.most).filter(is_wanted) {
                let set = Set::holding_number(index, Relation::AtLeast, Number::Fixed(least.into()));
                if !is_height {
                    self.add_plane([&set, &set], self.everywhere(0.0));
                }
                // A small number may be a rank or a strength of the piece that stands on it.
                if is_height || number.most <= EVERY_NUMBER / 2 && rules.kinds.iter().any(|kind| !kind.neutral) {
                    let [first, second] = Player::BOTH.map(|player| set.clone().and(owned(player)));
                    self.add_plane([&first, &second], self.everywhere(0.0));
                    self.add_plane([&second, &first], self.everywhere(0.0));
                }
            }
        }
        for depth in 1..rules.max_height().min(MAX_DEPTH + 1) {
            for &piece in rules.stacks.iter().flat_map(|stacks| &stacks.buried) {
                let sets = [piece, piece.flipped()]
                    .map(|piece| Set::from(Question::Buried { depth, occupants: piece.into() }));
                self.add_plane(sets.each_ref(), self.everywhere(0.0));
            }
        }
    }

    fn add_numbers(&mut self, survey: &Survey) {
        use boardwright_rules::Counts;
        let rules = self.rules;
        for (index, counter) in rules.counters.iter().enumerate() {
            let sign = counter.owner.map_or(0.0, |owner| [1.0, -1.0][owner.index()]);
            let worth = match counter.counts {
                Counts::Hand(kind) => self.design.worths[kind] as f32 / CLEAR_LEAD as f32,
                Counts::Markers => ROUTE_STEP,
                Counts::Tally { .. } => 0.0,
            };
            let quantity = [index, rules.counterpart(index)].map(Quantity::Counter);
            self.add_number(quantity, survey.largest_counters[index], sign * worth);
        }
        if rules.mentions(|term| matches!(term, Term::Number(Number::Ply))) {
            self.add_number([Quantity::Ply, Quantity::Ply], survey.length, 0.0);
        }
        if rules.scoring.is_some() {
            self.add_number([Quantity::Margin, Quantity::Margin], 4.0 * survey.margin, 1.0 / self.design.lead);
        }
        let bonus = rules.scoring.as_ref().map_or(0.0, |scoring| scoring.bonus as f32 / self.design.lead);
        self.add_number([Quantity::Seat, Quantity::Seat], 1.0, -2.0 * bonus);
    }

    /// The mover's, and then the opponent's.
    fn add_assets(&mut self, assets: [Assets; 2]) {
        for (mover, sign) in [(0, 1.0), (1, -1.0)] {
            let (own, other) = (&assets[mover], &assets[1 - mover]);
            for ((set, guess), (exchanged, _)) in own.planes.iter().zip(&other.planes) {
                self.add_plane([set, exchanged], self.everywhere(sign * guess));
            }
            for ((set, guess), (exchanged, _)) in own.counts.iter().zip(&other.counts) {
                if let Some(sets) = self.usable([set, exchanged]) {
                    self.add_number(sets.map(Quantity::Count), 1.0, sign * guess);
                }
            }
        }
    }

    fn finish(self) -> Derived {
        let Draft { rules, design, plane_guesses, number_guesses } = self;
        let (shape, mut guess) = (Shape::of(&design, rules), plane_guesses.concat());
        guess.resize(shape.planes * shape.cells, 0.0);
        guess.extend(number_guesses);
        for (index, [route, _]) in design.routes.iter().enumerate() {
            // The mover's routes and the opponent's take turns.
            let shorter = [-ROUTE_STEP, ROUTE_STEP][index % 2];
            guess.extend(if route.stones.is_some() { vec![shorter / 2.0, shorter] } else { vec![shorter] });
        }
        guess.push(rules.scoring.as_ref().map_or(0.0, |scoring| scoring.bonus as f32 / design.lead));
        Derived { design, guess }
    }
}
