//! What the page must know of each move rule, to name and draw its steps.

use boardwright_engine::{Game, Step};
use boardwright_report::board::Offer;
use boardwright_rules::{Action, MoveRule, Player, Square};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct StepRule {
    /// A step's name, with `{origin}` and `{target}` for its squares.
    name: String,
    title: String,
    /// The side of its target that it builds on.
    side: Option<char>,
    goes: bool,
    /// It captures by jumping.
    jumps: bool,
    /// What it adds to a run that must be the longest, and the longest that it could begin, if there is one.
    length: usize,
    bound: Option<usize>,
    /// Among the outcomes of its roll. It is 0 for a step that is chosen.
    weight: u64,
    piece: Option<char>,
    builds_more: bool,
    moves_more: bool,
}

impl StepRule {
    pub fn all(game: &Game, player: Player) -> Vec<StepRule> {
        let [origin, target] = [Square::new(0, 0), Square::new(0, 1)];
        let bounds = game.rules().turn(player).longest_runs();
        let described = |(index, rule): (usize, &MoveRule)| {
            let name = game.move_name(player, &[Step::new(index, origin, target)]);
            // A label may name a square too.
            let (squares, label) = name.split_at(name.len() - rule.details.label.len());
            StepRule {
                name: squares.replacen("a1", "{origin}", 1).replacen("a2", "{target}", 1) + label,
                title: Offer::title(game.rules(), rule),
                length: rule.details.length,
                bound: Some(bounds[index]).filter(|&bound| bound != usize::MAX),
                weight: rule.details.throw.as_ref().map_or(0, |throw| throw.weight),
                side: if let Action::Build { side, .. } = rule.action { Some(side.letter()) } else { None },
                goes: rule.action.journey(player).is_some(),
                jumps: rule.jumps(),
                piece: Offer::piece(game.rules(), rule, player),
                builds_more: Offer::builds_more(rule),
                moves_more: Offer::moves_more(rule),
            }
        };
        game.rules().turn(player).moves.iter().enumerate().map(described).collect()
    }
}
