//! A game's symmetries, as permutations of an observation's numbers and of the actions.

use crate::Encoding;
use boardwright_engine::Step;
use boardwright_engine::symmetry::{Orientation, Symmetries};
use boardwright_rules::{Action, Edge, MoveRule, Player, Rules, Set, Side, Square};

pub struct Symmetry {
    pub turn: Orientation,
    /// It follows from the rules' words. Otherwise random games showed it.
    pub is_proved: bool,
    /// For each number of the turned observation, its place in the original.
    pub sources: Vec<u32>,
    /// For each action, its image.
    pub actions: Vec<u32>,
}

impl Encoding {
    /// The first changes nothing. They need not keep the starting position as it is.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let rules = self.game.rules();
        let proved = Symmetries::proved(rules);
        let found = Vec::from_iter(Symmetries(Symmetries::of(&self.game).0 | proved.0).iter());
        // The second player's board is turned before and after.
        let on_board = |turn: Orientation| [turn, self.view.then(turn).then(self.view.inverse())];
        let symmetry = |&turn: &Orientation| {
            let mut actions = Vec::from_iter(0..self.actions.count() as u32);
            let mut is_set = vec![false; actions.len()];
            for (&player, own) in rules.players().iter().zip(on_board(turn)) {
                found.contains(&own).then_some(())?;
                for action in 0..actions.len() {
                    let Some(step) = self.actions.step(player, action as i64) else { continue };
                    let image = turned(rules, [player; 2], step, own)?;
                    let seen = turned(rules, [player, Player::First], image, self.view_of(player))?;
                    let number = self.actions.seen.binary_search(&seen).ok()? as u32;
                    (!std::mem::replace(&mut is_set[action], true) || actions[action] == number).then_some(())?;
                    actions[action] = number;
                }
            }
            let is_proved = on_board(turn).iter().all(|own| proved.iter().any(|known| known == *own));
            Some(Symmetry { turn, is_proved, sources: self.planes.sources(&rules.board, turn), actions })
        };
        found.iter().filter_map(symmetry).collect()
    }
}

pub(crate) fn turned_side(side: Side, turn: Orientation) -> Side {
    Side::ALL.into_iter().find(|image| image.offset() == turn.apply(side.offset())).unwrap_or(side)
}

/// One player's step on a turned board, as a step of the other or of the same. It changes its rule where each
/// side of a square, each direction or each region has its own.
pub(crate) fn turned(rules: &Rules, [from, to]: [Player; 2], step: Step, turn: Orientation) -> Option<Step> {
    if turn == Orientation::UPRIGHT {
        return Some(step);
    }
    let [origin, target] = [step.origin(), step.target()].map(|square| square.map(|at| turn.square(&rules.board, at)));
    let (origin, target) =
        (origin.map_or(Some(None), |at| at.map(Some))?, target.map_or(Some(None), |at| at.map(Some))?);
    let rule = &rules.turn(from).moves[step.rule()];
    let Action::Build { side, .. } = rule.action else {
        return Some(Step::new(
            turned_rule(rules, [from, to], step.rule(), target, turn).unwrap_or(step.rule()),
            origin,
            target,
        ));
    };
    let edge = rules.board.canonical(Edge { square: target?, side: turned_side(side, turn) });
    let builds = |other: &MoveRule| {
        (other.name, other.stage) == (rule.name, rule.stage)
            && matches!(other.action, Action::Build { side, .. } if side == edge.side)
    };
    Some(Step::new(rules.turn(to).moves.iter().position(builds)?, None, Some(edge.square)))
}

/// The rule for the turned direction, or for the region that has the turned target, if there is one for each.
fn turned_rule(
    rules: &Rules,
    [from, to]: [Player; 2],
    index: usize,
    target: Option<Square>,
    turn: Orientation,
) -> Option<usize> {
    let (own, images) = (&rules.turn(from).moves, &rules.turn(to).moves);
    let (rule, details) = (&own[index], &own[index].details);
    let is_sibling =
        |other: &MoveRule| (other.name, other.stage, &other.details.label) == (rule.name, rule.stage, &details.label);
    match (details.heading, &rule.action) {
        (Some(heading), _) => {
            // Each direction has the same rules, in the same order.
            let place =
                own[..index].iter().filter(|other| is_sibling(other) && other.details.heading == Some(heading)).count();
            let is_image = |&image: &usize| {
                is_sibling(&images[image]) && images[image].details.heading == Some(turn.apply(heading))
            };
            (0..images.len()).filter(is_image).nth(place)
        }
        (None, Action::Pick { squares: Set::Fixed(_), .. }) if !details.chosen.is_empty() => {
            let picked = Set::fixed(target?.into());
            images.iter().position(|other| is_sibling(other) && other.action.squares() == Some(&picked))
        }
        _ => None,
    }
}
