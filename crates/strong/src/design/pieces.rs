//! Features of pieces that move: where they can go, what they attack, and the room that they command.

use super::{Assets, owned, union};
use boardwright_engine::terms;
use boardwright_players::Evaluation;
use boardwright_rules::analysis::{Term, possible_occupants};
use boardwright_rules::{Action, Cells, Cond, Effect, Kind, Occupants, Offset, Path, Piece, Player, Rules, Set};

/// Rules whose paths have more terms than this, all together, get none of these features.
const MAX_TERMS: usize = 3_000;
/// With more kinds than this, attacks are only counted.
const FEW_KINDS: usize = 2;
/// Territory is what one player reaches first within this many moves.
const TERRITORY_MOVES: usize = 3;

/// In hundredths of the weakest piece: as the rules advise, or else by how freely each kind moves.
pub fn worths(rules: &Rules, evaluation: &Evaluation) -> Vec<i32> {
    let weakest = rules.worths.values().copied().filter(|&worth| worth > 0.0).reduce(f64::min);
    let worth = |kind| {
        let by_mobility = f64::from(evaluation.worth(Piece::owned(kind, Player::First))) / 100.0;
        let advised = rules.worths.get(&kind).zip(weakest).filter(|_| by_mobility > 0.0);
        // Mobility overrates every piece against one that can hardly move.
        let worth = advised.map_or(libm::pow(by_mobility, 0.75), |(worth, weakest)| worth / weakest);
        (100.0 * worth.clamp(0.0, 20.0)) as i32
    };
    (0..rules.kinds.len()).map(worth).collect()
}

/// The steps to the squares that share a side with a square, or with `corners` that touch it at all.
pub fn neighbours(rules: &Rules, corners: bool) -> Vec<Offset> {
    let touches = |step: &Offset| match rules.board.cells {
        Cells::Square => *step != Offset::ZERO && (corners || step.dx * step.dy == 0),
        Cells::Hexagonal => step.dx != step.dy,
    };
    (0..9).map(|place| Offset::new(place % 3 - 1, place / 3 - 1)).filter(touches).collect()
}

pub fn adjacent(rules: &Rules) -> Path {
    Path::choice(neighbours(rules, true).into_iter().map(Path::Step))
}

/// How one kind of one player's pieces goes.
struct Troop {
    pieces: Set,
    path: Path,
    /// Where they would capture.
    cover: Set,
    /// What they could take by jumping over it.
    jumped: Set,
}

impl Troop {
    fn new(rules: &Rules, player: Player, kind: Kind) -> Troop {
        let pieces = Set::Holding(Piece::owned(kind, player).into());
        let (mut paths, mut jumps) = (Vec::new(), Vec::new());
        // A move with a condition, such as castling, is seldom open.
        for rule in rules.turn(player).moves.iter().filter(|rule| rule.stage == 0 && rule.guard == Cond::ALWAYS) {
            let Action::Go { kind: moved, path, .. } = &rule.action else { continue };
            if *moved == kind && !paths.contains(path) {
                paths.push(path.clone());
                if rule.effects.iter().any(|effect| matches!(effect, Effect::Put(None, _))) && rule.reads_passed() {
                    jumps.push(Set::Along(pieces.clone().into(), path.clone().into()).and(owned(player.opponent())));
                }
            }
        }
        let path = Path::choice(paths);
        let cover = pieces.clone().reach(striking(rules, &path, Occupants::owned_by(Some(player.opponent()))));
        Troop { pieces, path, cover, jumped: union(jumps) }
    }

    fn never_retreats(&self, forward: Offset) -> bool {
        let is_back =
            |term| matches!(term, Term::Path(Path::Step(step)) if step.dx * forward.dx + step.dy * forward.dy < 0);
        self.cover != Set::NOTHING && !Term::Path(&self.path).any(is_back)
    }
}

/// The words of a path that could end on one of the victims, whatever stands there now.
fn striking(rules: &Rules, path: &Path, victims: Occupants) -> Path {
    match path {
        Path::Test(set) if !possible_occupants(set).meets(victims) => Path::NEVER,
        Path::Test(set) => Path::test(terms::substituted(rules, set, |leaf| {
            matches!(leaf, Set::Holding(_)).then_some(Set::EVERYWHERE)
        })),
        Path::Choice(parts) => Path::choice(parts.iter().map(|part| striking(rules, part, victims))),
        Path::Sequence(parts) => {
            let (before, last) = parts.split_at(parts.iter().rposition(Path::has_step).unwrap_or(0));
            Path::sequence(before.iter().cloned().chain(last.iter().map(|part| striking(rules, part, victims))))
        }
        Path::Step(_) | Path::Repeat(_) => path.clone(),
    }
}

/// Each player's features, and for each mover the squares where the opponent could capture.
pub fn assets(rules: &Rules, worths: &[i32], mobility: f32) -> ([Assets; 2], [Set; 2]) {
    let kinds = Vec::from_iter((0..rules.kinds.len()).filter(|&kind| !rules.kinds[kind].neutral));
    let armies = Player::BOTH.map(|player| Vec::from_iter(kinds.iter().map(|&kind| Troop::new(rules, player, kind))));
    let size = |army: &Vec<Troop>| army.iter().map(|troop| Term::Path(&troop.path).size()).sum::<usize>();
    if armies.iter().any(|army| size(army) > MAX_TERMS) {
        return (Default::default(), [Set::NOTHING, Set::NOTHING]);
    }
    let covers = armies.each_ref().map(|army| union(army.iter().map(|troop| troop.cover.clone())));
    let has_captures = armies.iter().flatten().any(|troop| troop.cover != Set::NOTHING || troop.jumped != Set::NOTHING);
    let assets = Player::BOTH.map(|player| {
        let (me, them, mut assets) = (player.index(), player.opponent().index(), Assets::default());
        for (index, (&kind, troop)) in kinds.iter().zip(&armies[me]).enumerate() {
            let is_lesser = |other: Kind| 5 * worths[other] < 4 * worths[kind];
            let lesser = kinds.iter().zip(&armies[them]).filter(|&(&other, _)| is_lesser(other));
            let by_lesser = union(lesser.map(|(_, troop)| troop.cover.clone()));
            let attacked = troop.pieces.clone().and(covers[them].clone());
            assets.counts.extend([
                (troop.pieces.clone().reach(troop.path.clone()).without(by_lesser.clone()), mobility),
                (troop.pieces.clone().and(by_lesser), 0.0),
                (attacked.clone().without(covers[me].clone()), 0.0),
                (troop.jumped.clone(), 0.0),
            ]);
            let has_planes = kinds.len() <= FEW_KINDS;
            let placed = [attacked, troop.pieces.clone().and(covers[me].clone())];
            assets.planes.extend(placed.map(|set| (if has_planes { set } else { Set::NOTHING }, 0.0)));
            assets.planes.push((passed(rules, player, troop, &armies[them][index]), 0.0));
            let zone = if is_royal(rules, Piece::owned(kind, player)) { troop.pieces.clone() } else { Set::NOTHING };
            let zone = if has_captures { zone.reach(adjacent(rules)) } else { Set::NOTHING };
            assets.counts.extend([
                (zone.clone().and(covers[them].clone()), 0.0),
                (zone.clone().and(owned(player)), 0.0),
                (zone.without(covers[them].clone()).without(owned(player)), 0.0),
            ]);
        }
        if !has_captures {
            assets.counts.extend(territory(rules, player, &armies, mobility));
        }
        assets
    });
    let [first, second] = covers;
    (assets, [second, first])
}

/// The pieces that no enemy of their kind can meet, of a kind that never retreats.
fn passed(rules: &Rules, player: Player, troop: &Troop, enemies: &Troop) -> Set {
    let step = |player, dx| rules.board.offset_for(player, Offset::new(dx, 1));
    if !troop.never_retreats(step(player, 0)) || !enemies.never_retreats(step(player.opponent(), 0)) {
        return Set::NOTHING;
    }
    let towards = |dx| Path::Step(step(player.opponent(), dx));
    troop
        .pieces
        .clone()
        .without(enemies.pieces.clone().reach(Path::choice([-1, 0, 1].map(towards)).then(towards(0).repeat())))
}

/// Whether a player begins with one such piece, and a ban or an ending asks about it alone.
fn is_royal(rules: &Rules, piece: Piece) -> bool {
    let conditions = rules
        .turns
        .iter()
        .flat_map(|turn| turn.bans.iter().map(|ban| &ban.when).chain(turn.endings.iter().map(|ending| &ending.when)));
    let is_subject = |set: &Set| *set == Set::Holding(piece.into());
    let asks = |term| match term {
        Term::Cond(Cond::Any(Set::And(a, b))) => is_subject(a) || is_subject(b),
        Term::Cond(Cond::Any(set)) => is_subject(set),
        _ => false,
    };
    rules.start.iter().filter(|(_, placed)| *placed == piece).count() == 1
        && conditions.map(Term::Cond).any(|condition| condition.any(asks))
}

/// The squares that a player's pieces reach sooner than the other's: by their own moves, and square by square.
fn territory(rules: &Rules, player: Player, armies: &[Vec<Troop>; 2], mobility: f32) -> Vec<(Set, f32)> {
    let creep = adjacent(rules).then(Path::Test(Set::Holding(Occupants::EMPTY)));
    let mut counts = Vec::new();
    // Walls would make a creeping piece seem freer than it is.
    for creep in [None].into_iter().chain(rules.marker.is_none().then_some(Some(&creep))) {
        let within = |player: Player, moves: Option<usize>| {
            union(armies[player.index()].iter().filter(|troop| troop.path != Path::NEVER).map(|troop| {
                let path = creep.unwrap_or(&troop.path).clone();
                let way = moves.map(|moves| Path::sequence(vec![Path::choice([Path::STAY, path.clone()]); moves]));
                troop.pieces.clone().reach(way.unwrap_or(path.repeat()))
            }))
        };
        for moves in (1..=TERRITORY_MOVES).map(Some).chain(creep.map(|_| None)) {
            let own = within(player, moves);
            counts.push((own.clone().without(within(player.opponent(), moves)), mobility / 2.0));
            let earlier = moves.filter(|&moves| moves > 1 && creep.is_none());
            counts.push((earlier.map_or(Set::NOTHING, |_| own), 0.0));
        }
    }
    counts
}
