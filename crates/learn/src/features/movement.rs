//! Where moves can go, and what they can change.

use super::atoms::{MAX_TERMS, whose};
use super::{Fact, Vocabulary};
use crate::terms;
use boardwright_rules::analysis::Term;
use boardwright_rules::{Action, Cond, Effect, MoveRule, Occupants, Path, Piece, Player, Rules, Set};

/// The ways in which one kind of piece goes, or is dropped or built.
#[derive(Clone)]
pub struct Movement {
    pub owner: Player,
    /// Such as "your knight" or "their `place` move".
    pub name: String,
    /// The pieces that move and their path, unless it is a drop.
    pub route: Option<(Set, Path)>,
    pub targets: Fact,
    /// The squares whose pieces it could turn or remove, other than by landing on them.
    pub changes: Vec<Fact>,
}

/// Each player's own, and in a game whose sides differ also each player's in the other's hands, since either may be
/// the one to move.
pub fn movements(rules: &Rules, vocabulary: &mut Vocabulary) -> Vec<Movement> {
    let mut found: Vec<Movement> = Vec::new();
    for is_exchanged in [false, true] {
        for &player in rules.players() {
            let openers = rules.turn(player).moves.iter().filter(|rule| rule.stage == 0 && is_affordable(rule));
            let mut groups: Vec<Vec<&MoveRule>> = Vec::new();
            for rule in openers {
                match groups.iter_mut().find(|group| is_same_movement(group[0], rule)) {
                    Some(group) => group.push(rule),
                    None => groups.push(vec![rule]),
                }
            }
            for group in groups {
                let new = movement(rules, vocabulary, player, &group, is_exchanged);
                if found.iter().all(|known| (known.owner, known.targets) != (new.owner, new.targets)) {
                    found.push(new);
                }
            }
        }
    }
    found
}

/// A move with a condition, such as castling, is seldom open, and would be counted as if it always were.
fn is_affordable(rule: &MoveRule) -> bool {
    match &rule.action {
        Action::Go { path, .. } => rule.guard == Cond::ALWAYS && Term::Path(path).size() <= MAX_TERMS / 2,
        Action::Drop { squares, .. } => Term::Set(squares).size() <= MAX_TERMS / 2,
        Action::Send { .. } | Action::Pick { .. } | Action::Build { .. } | Action::Pass | Action::Swap => false,
    }
}

fn is_same_movement(rule: &MoveRule, other: &MoveRule) -> bool {
    match (&rule.action, &other.action) {
        (Action::Go { kind: a, .. }, Action::Go { kind: b, .. }) => a == b,
        (Action::Drop { .. }, Action::Drop { .. }) => rule.name == other.name,
        _ => false,
    }
}

fn movement(
    rules: &Rules,
    vocabulary: &mut Vocabulary,
    player: Player,
    group: &[&MoveRule],
    is_exchanged: bool,
) -> Movement {
    let owner = if is_exchanged { player.opponent() } else { player };
    let seen = |set: &Set| {
        let set = terms::standard(rules, set);
        if is_exchanged { terms::for_second(rules, &set) } else { set }
    };
    let (mut paths, mut drops, mut kind) = (Vec::new(), Set::NOTHING, None);
    for rule in group {
        match &rule.action {
            Action::Go { kind: moved, path, .. } => {
                kind = Some(*moved);
                paths.push(path.clone());
            }
            Action::Drop { squares, .. } => drops = drops.or(squares.clone()),
            _ => {}
        }
    }
    let pieces = kind.map_or(Set::NOTHING, |kind| Set::Holding(Piece::owned(kind, player).into()));
    let path = Path::choice(paths);
    let (passed, targets) =
        (Set::Along(pieces.clone().into(), path.clone().into()), pieces.clone().reach(path).or(drops));
    let is_other = |rule: &MoveRule| rule.name != group[0].name && !matches!(rule.action, Action::Pass | Action::Swap);
    let is_only_drop = !rules.turn(player).moves.iter().any(is_other);
    let name = match kind {
        Some(kind) => format!("{} {}", whose(owner), rules.kinds[kind].name),
        None if is_only_drop => format!("{} move", whose(owner)),
        None => format!("{} “{}” move", whose(owner), rules.move_names[group[0].name]),
    };
    // Regression through the move: its effects are asked of every target at once.
    let focus = |leaf: &Set| match leaf {
        Set::Origin => Some(pieces.clone()),
        Set::Target => Some(targets.clone()),
        Set::Passed => Some(passed.clone()),
        _ => None,
    };
    let mut changes = Vec::new();
    for effect in group.iter().flat_map(|rule| &rule.effects) {
        let (Effect::Flip(squares) | Effect::Put(None, squares)) = effect else { continue };
        let theirs = Set::Holding(Occupants::owned_by(Some(player.opponent())));
        let changed = seen(&terms::substituted(rules, squares, focus).and(theirs));
        let verb = if matches!(effect, Effect::Flip(_)) { "turned" } else { "taken" };
        if Term::Set(&changed).size() <= MAX_TERMS {
            changes.push(vocabulary.add(&changed, Some(format!("liable to be {verb} by {name}"))));
        }
    }
    changes.sort();
    changes.dedup();
    let targets = seen(&targets);
    let route = match &targets {
        Set::Reach(pieces, path) if kind.is_some() => Some(((**pieces).clone(), (**path).clone())),
        _ => None,
    };
    Movement { owner, targets: vocabulary.add(&targets, Some(format!("open to {name}"))), name, route, changes }
}
