//! Features from the endings and the drops: lines nearly made, routes, chains, and what the score counts.

use super::pieces::{adjacent, neighbours};
use super::{Assets, ByMover, Route, owned, union};
use boardwright_engine::terms;
use boardwright_rules::analysis::{Term, landing_occupants, possible_occupants};
use boardwright_rules::{
    Action, Cells, Cond, Effect, Number, Occupants, Offset, Path, Piece, Player, Question, Rules, Set, Side, Verdict,
};

const MAX_SHAPES: usize = 8;
const MAX_SHAPE_SQUARES: usize = 7;
const MAX_ROUTES: usize = 3;
const MAX_WORDS: usize = 16;
const MAX_SCORED_SETS: usize = 3;
/// What is thought of a square that would make a line, and of one that would threaten to, before anything is learned.
const LINE_GUESSES: [f32; 2] = [0.3, 0.04];
/// What is thought of each square round pieces that must come together.
const SPREAD_GUESS: f32 = -0.03;
const MAX_TOUCHES: usize = 2;
const EMPTY: Set = Set::Holding(Occupants::EMPTY);

pub fn assets(rules: &Rules, player: Player, mobility: f32) -> Assets {
    let mut assets = Assets::default();
    let drops = drops(rules, player);
    let is_telling = drops != EMPTY && !openers(rules, player).any(|action| matches!(action, Action::Go { .. }));
    let drops = if is_telling { drops } else { Set::NOTHING };
    assets.planes.push((drops, mobility));

    let shapes = shapes(rules, player);
    let [wins, threats] = [1, 2].map(|lacking| completing(&shapes, player, lacking));
    assets.counts.push((winning(rules, player), LINE_GUESSES[0]));
    assets.planes.extend([wins, threats].into_iter().zip(LINE_GUESSES));

    let turns_pieces =
        rules.turns.iter().flat_map(|turn| turn.effects()).any(|effect| matches!(effect, Effect::Flip(_)));
    let exposed = if turns_pieces { owned(player) } else { Set::NOTHING };
    assets.planes.push((exposed.clone().and(EMPTY.reach(adjacent(rules))), 0.0));
    assets.counts.push((exposed.reach(adjacent(rules)).and(EMPTY), 0.0));

    assets.planes.extend(scored_sets(rules, player).into_iter().map(|set| (set, 0.0)));
    for question in questions(rules, player) {
        match question {
            // Groups on their way to touching enough.
            Question::Touches { members, regions, least } => {
                assets.planes.extend((1..(*least).min(MAX_TOUCHES + 1)).map(|least| {
                    (Question::Touches { members: members.clone(), regions: regions.clone(), least }.into(), 0.0)
                }))
            }
            // The closer pieces are to one group, the more have a neighbour, and the fewer squares lie round them.
            Question::Detached { members, by } => {
                let around = members.clone().reach(by.clone());
                assets.planes.push((members.clone().and(around.clone()), 0.0));
                assets.counts.push((around.without(members.clone()), SPREAD_GUESS));
            }
            Question::Ends { .. } | Question::Compare { .. } | Question::Buried { .. } => {}
        }
    }
    if rules.marker.is_some() {
        assets.planes.extend([2, 3].map(|walls| (walled(&Side::ALL, walls).and(EMPTY), 0.0)));
    }
    assets
}

/// What the endings ask of a player's groups.
fn questions(rules: &Rules, player: Player) -> Vec<&Question> {
    let mut found = Vec::new();
    for set in asked_sets(rules) {
        if let Set::Answer(question) = set
            && let Question::Touches { members, .. } | Question::Detached { members, .. } = &**question
            && owner(rules, possible_occupants(members)) == Some(player)
            && !found.contains(&&**question)
        {
            found.push(&**question);
        }
    }
    found.truncate(MAX_SCORED_SETS);
    found
}

/// A route between each two of a few regions that one group must touch.
fn between_regions(rules: &Rules, question: &Question) -> Vec<Set> {
    let Question::Touches { members, regions, least: 2.. } = question else { return Vec::new() };
    let group = Path::within(members, Path::steps(rules.board.orthogonal()));
    let pairs = (0..regions.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let joined = |(first, second): (usize, usize)| {
        Set::fixed(regions[first]).reach(group.clone().then(Path::test(Set::fixed(regions[second]))))
    };
    pairs.filter(|_| regions.len() <= MAX_ROUTES).map(joined).collect()
}

fn openers(rules: &Rules, player: Player) -> impl Iterator<Item = &Action> {
    rules.turn(player).moves.iter().filter(|rule| rule.stage == 0).map(|rule| &rule.action)
}

fn drops(rules: &Rules, player: Player) -> Set {
    union(openers(rules, player).filter_map(|action| match action {
        Action::Drop { squares, .. } => Some(squares.clone()),
        _ => None,
    }))
}

/// The squares where one step of a player seems to win: by making a line, reaching a goal, or taking a piece that must
/// not be lost. Only playing the step can tell.
pub fn winning(rules: &Rules, player: Player) -> Set {
    let mut goals: Vec<(Occupants, Set)> = Vec::new();
    let endings = rules.turns.iter().flat_map(|turn| &turn.endings);
    for ending in endings.filter(|ending| ending.verdict == Verdict::Win(player)) {
        Term::Cond(&ending.when).all(&mut |term| {
            let goal = match term {
                Term::Cond(Cond::Any(Set::And(a, b))) => match (&**a, &**b) {
                    (Set::Holding(pieces), goal @ Set::Fixed(_)) | (goal @ Set::Fixed(_), Set::Holding(pieces)) => {
                        Some((*pieces, goal.clone()))
                    }
                    _ => None,
                },
                Term::Cond(Cond::Any(set @ Set::Holding(pieces))) => {
                    let is_alone = rules.start.iter().filter(|(_, piece)| pieces.contains(Some(*piece))).count() == 1;
                    (is_alone && owner(rules, *pieces) == Some(player.opponent()))
                        .then(|| (rules.occupants(), set.clone()))
                }
                _ => None,
            };
            goals.extend(goal.filter(|goal| !goals.contains(goal)));
            true
        });
    }
    let arrivals = goals.iter().flat_map(|(pieces, goal)| {
        openers(rules, player).filter_map(move |action| {
            let Action::Go { kind, path, .. } = action else { return None };
            let piece = Piece::owned(*kind, player);
            pieces.contains(Some(piece)).then(|| Set::Holding(piece.into()).reach(path.clone()).and(goal.clone()))
        })
    });
    let all = union(arrivals.chain([completing(&shapes(rules, player), player, 1).and(drops(rules, player))]));
    let is_usable = Term::Set(&all).size() <= super::MAX_TERMS && !Term::Set(&all).reads_history();
    if is_usable { terms::standard(rules, &all) } else { Set::NOTHING }
}

/// The squares with walls on at least so many of these sides.
fn walled(sides: &[Side], walls: usize) -> Set {
    match sides {
        _ if walls == 0 => Set::EVERYWHERE,
        [] => Set::NOTHING,
        [side, rest @ ..] => Set::Walled(*side).and(walled(rest, walls - 1)).or(walled(rest, walls)),
    }
}

/// The sets whose squares are a player's points.
pub fn scored_sets(rules: &Rules, player: Player) -> Vec<Set> {
    fn counted(number: &Number, is_added: bool, found: &mut [Vec<Set>; 2]) {
        match number {
            Number::Count(set) => found[usize::from(!is_added)].push((**set).clone()),
            Number::Sum(a, b) => [a, b].into_iter().for_each(|part| counted(part, is_added, found)),
            Number::Product(a, b) => {
                if let (Number::Fixed(factor), part) | (part, Number::Fixed(factor)) = (&**a, &**b) {
                    counted(part, is_added == (*factor > 0), found);
                }
            }
            _ => {}
        }
    }
    let mut found = [Vec::new(), Vec::new()];
    rules.scoring.iter().for_each(|scoring| counted(&scoring.margin, true, &mut found));
    let count = found[0].len().min(found[1].len()).min(MAX_SCORED_SETS);
    found[player.index()][..count].to_vec()
}

fn conditions(rules: &Rules) -> impl Iterator<Item = &Cond> {
    rules.turns.iter().flat_map(|turn| {
        let bans = turn.bans.iter().map(|ban| &ban.when).chain(turn.moves.iter().map(|rule| &rule.ban));
        turn.endings.iter().map(|ending| &ending.when).chain(bans)
    })
}

/// Each set of which an ending or a ban asks whether it has any square.
fn asked_sets(rules: &Rules) -> Vec<&Set> {
    let mut sets = Vec::new();
    for condition in conditions(rules) {
        Term::Cond(condition).all(&mut |term| {
            if let Term::Cond(Cond::Any(set)) = term {
                sets.push(set);
            }
            true
        });
    }
    sets
}

fn owner(rules: &Rules, occupants: Occupants) -> Option<Player> {
    let occupants = occupants & rules.occupants();
    Player::BOTH
        .into_iter()
        .find(|&player| occupants != Occupants::NONE && !occupants.meets(!Occupants::owned_by(Some(player))))
}

/// The fixed shapes of a player's pieces that end the game, such as rows.
fn shapes(rules: &Rules, player: Player) -> Vec<Vec<Offset>> {
    let (is_own, mut shapes) = (|set: &Set| owner(rules, possible_occupants(set)) == Some(player), Vec::new());
    for set in asked_sets(rules) {
        let Set::Reach(start, path) = set else { continue };
        for word in path.words(MAX_WORDS).filter(|_| is_own(start)).unwrap_or_default() {
            let (mut shape, mut here, mut is_all_own) = (vec![Offset::ZERO], Offset::ZERO, true);
            for part in word {
                match part {
                    Path::Step(step) => here = here.plus(*step),
                    Path::Test(set) if is_own(set) => shape.push(here),
                    _ => is_all_own = false,
                }
            }
            if is_all_own && (3..=MAX_SHAPE_SQUARES).contains(&shape.len()) && !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
    }
    shapes.truncate(MAX_SHAPES);
    shapes
}

/// The empty squares of the shapes that lack only so many of a player's pieces, which is 1 or 2.
fn completing(shapes: &[Vec<Offset>], player: Player, lacking: usize) -> Set {
    union(shapes.iter().flat_map(|shape| {
        let pairs = (0..shape.len()).flat_map(|first| (first..shape.len()).map(move |second| [first, second]));
        pairs.filter(move |[first, second]| (first == second) == (lacking == 1)).map(move |gaps| {
            let at = |(index, &place): (usize, &Offset)| {
                let contents = if gaps.contains(&index) { EMPTY } else { owned(player) };
                if index == 0 { contents } else { contents.reach(Path::Step(-place)) }
            };
            let starts = shape.iter().enumerate().map(at).fold(Set::EVERYWHERE, Set::and);
            let to_gap = |gap: usize| if gap == 0 { Path::STAY } else { Path::Step(shape[gap]) };
            starts.reach(Path::choice(gaps.map(to_gap)))
        })
    }))
}

/// The mover's first route, the opponent's first, the mover's second, and so on.
pub fn routes(rules: &Rules) -> Vec<ByMover<Route>> {
    let mut found = [Vec::new(), Vec::new()];
    let joined = Player::BOTH
        .into_iter()
        .flat_map(|player| questions(rules, player))
        .flat_map(|question| between_regions(rules, question));
    let joined = Vec::from_iter(joined);
    for (player, route) in asked_sets(rules).into_iter().chain(&joined).filter_map(|set| route(rules, set)) {
        if !found[player.index()].contains(&route) {
            found[player.index()].push(route);
        }
    }
    let [first, second] = found;
    let pairs = first.into_iter().zip(second).filter(|(a, b)| a.stones.is_some() == b.stones.is_some());
    pairs.take(MAX_ROUTES).flat_map(|(a, b)| [[a.clone(), b.clone()], [b, a]]).collect()
}

/// The route that a set stands for, and whose it is, if the set is where a flood meets a goal.
fn route(rules: &Rules, set: &Set) -> Option<(Player, Route)> {
    let (start, path, goal) = match set {
        Set::Reach(start, path) => (start, path, Set::EVERYWHERE),
        Set::And(a, b) => match (&**a, &**b) {
            (Set::Reach(start, path), goal) | (goal, Set::Reach(start, path)) => (start, path, goal.clone()),
            _ => return None,
        },
        _ => return None,
    };
    let parts = if let Path::Sequence(parts) = &**path { &parts[..] } else { std::slice::from_ref(&**path) };
    let flood = parts.iter().position(|part| matches!(part, Path::Repeat(_)))?;
    let (body, tail) = (&parts[flood].parts()[0], Path::sequence(parts[flood + 1..].iter().cloned()));
    let (words, stones) =
        (body.words(MAX_WORDS).filter(|words| words.len() > 2)?, owner(rules, landing_occupants(body)));
    let step = |word: Vec<&Path>| {
        let word = Path::sequence(word.into_iter().cloned());
        let from = if stones.is_some() { Set::EVERYWHERE } else { Set::EVERYWHERE.reach(word.reversed()) };
        Some((word.displacement()?, terms::standard(rules, &from)))
    };
    let (from, to) = (terms::standard(rules, start), terms::standard(rules, &goal.reach(tail.reversed())));
    let player = stones.or(owner(rules, possible_occupants(start)))?;
    let steps = words.into_iter().map(step).collect::<Option<_>>()?;
    let is_usable =
        to != Set::EVERYWHERE && Term::Set(set).size() <= super::MAX_TERMS && !Term::Set(set).reads_history();
    is_usable.then_some((player, Route { from, to, steps, stones: stones.map(owned) }))
}

/// The steps of the flood by which a move takes whole chains, if one does.
pub fn links(rules: &Rules) -> Vec<Offset> {
    let mut links = Vec::new();
    for effect in rules.turns.iter().flat_map(|turn| turn.effects()) {
        let Effect::Put(None, taken) = effect else { continue };
        Term::Set(taken).any(|term| {
            let Term::Path(Path::Repeat(body)) = term else { return false };
            let words = body
                .words(MAX_WORDS)
                .filter(|words| words.len() > 2 && owner(rules, landing_occupants(body)).is_some());
            let Some(words) = words else { return false };
            links =
                words.into_iter().filter_map(|word| Path::sequence(word.into_iter().cloned()).displacement()).collect();
            true
        });
    }
    links
}

/// A square's neighbours; and then the lines through it if lines win, or else the block beyond each of its corners.
pub fn windows(rules: &Rules) -> Vec<Vec<Offset>> {
    let is_row = |shape: &&Vec<Offset>| (0..).zip(*shape).all(|(index, &place)| place == shape[1].times(index));
    let line = |row: &Vec<Offset>| {
        let reach = (row.len() as i32 - 1).min(4);
        (-reach..=reach).filter(|&distance| distance != 0).map(|distance| row[1].times(distance)).collect()
    };
    let is_near = |row: &&Vec<Offset>| row[1].dx.abs().max(row[1].dy.abs()) == 1;
    let mut windows =
        Vec::from_iter(shapes(rules, Player::First).iter().filter(is_row).filter(is_near).take(4).map(line));
    if windows.is_empty() {
        for (dx, dy) in [(1, 1), (-1, 1), (-1, -1), (1, -1)] {
            let block = (1..8).map(|place| Offset::new(dx * (place % 3), dy * (place / 3)));
            let is_far = |place: &Offset| rules.board.cells == Cells::Hexagonal && (place.dx + place.dy).abs() > 3;
            windows.push(block.filter(|place| !is_far(place)).collect());
        }
    }
    windows.push(neighbours(rules, true));
    windows
}
