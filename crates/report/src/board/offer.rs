//! A legal step as a table offers it.

use super::Mark;
use boardwright_engine::{Position, Step};
use boardwright_rules::{Action, Alternative, Chosen, Edge, Effect, MoveRule, Piece, Player, Rules, Square};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Offer {
    pub name: String,
    /// What it is called where it must be told from others on the same squares, or has none.
    pub title: String,
    pub mark: Mark,
    /// The letter of the piece that is dropped, or chosen.
    pub piece: Option<char>,
    /// Every edge that it builds on, if that may be more than its own.
    pub walls: Option<Vec<String>>,
    /// The square of another of the mover's pieces that moves with it, as a rook does in castling.
    pub partner: Option<String>,
}

impl Offer {
    pub fn of(position: &mut Position, step: Step) -> Offer {
        let (game, player) = (position.game().clone(), position.turn());
        let rule = game.rule(player, step);
        Offer {
            name: game.move_name(player, &[step]),
            title: Offer::title(game.rules(), rule),
            mark: Mark::of(position, step),
            piece: Offer::piece(game.rules(), rule, player),
            walls: Offer::builds_more(rule).then(|| new_walls(position, step)),
            partner: Offer::moves_more(rule).then(|| partner(position, step)).flatten(),
        }
    }

    pub fn title(rules: &Rules, rule: &MoveRule) -> String {
        let name = rules.move_names[rule.name].as_str();
        let options = rule.details.label.split(':').filter(|&word| !word.is_empty() && word != name);
        // The name says nothing where a move is only a choice.
        let is_choice = !rule.details.chosen.is_empty()
            && rule.action.journey(Player::First).is_none()
            && !rule.details.label.is_empty();
        Vec::from_iter((!is_choice || rule.details.label == name).then_some(name).into_iter().chain(options)).join(", ")
    }

    pub fn piece(rules: &Rules, rule: &MoveRule, player: Player) -> Option<char> {
        match rule.action {
            Action::Drop { piece, .. } => Some(rules.letter(piece)),
            _ => {
                let named =
                    |chosen: &Chosen| if let Alternative::Piece(kind) = chosen.option { Some(kind) } else { None };
                let kind = rule.action.choice().or_else(|| {
                    rule.details
                        .chosen
                        .iter()
                        .find_map(named)
                        .filter(|_| rule.details.chosen.len() == 1 && matches!(rule.action, Action::Pass))
                })?;
                Some(rules.letter(Piece { kind, owner: Some(player).filter(|_| !rules.kinds[kind].neutral) }))
            }
        }
    }

    /// Whether a rule's steps may have [`Offer::walls`].
    pub fn builds_more(rule: &MoveRule) -> bool {
        matches!(rule.action, Action::Build { .. }) && !rule.effects.is_empty()
    }

    /// Whether a rule's steps may have an [`Offer::partner`].
    pub fn moves_more(rule: &MoveRule) -> bool {
        let puts = |effect: &Effect| matches!(effect, Effect::Put(Some(_), _));
        matches!(rule.action, Action::Go { .. }) && rule.effects.iter().any(puts)
    }
}

/// The roll that is due, as a table offers it.
#[derive(Clone, Debug, Serialize)]
pub struct RollOffer {
    /// Each one's name and chance.
    pub outcomes: Vec<(String, f64)>,
    pub is_setup: bool,
    /// Nobody need ask for it: it is the setup, or follows from a move.
    pub is_automatic: bool,
}

impl RollOffer {
    pub fn of(position: &mut Position) -> Option<RollOffer> {
        let (outcomes, is_setup) = (position.named_rolls(), position.is_before_setup());
        (!outcomes.is_empty()).then(|| RollOffer {
            outcomes,
            is_setup,
            is_automatic: is_setup || position.is_mid_ply(),
        })
    }
}

fn new_walls(position: &mut Position, step: Step) -> Vec<String> {
    let before = position.walls();
    position.play_unchecked(step);
    let after = position.walls();
    position.undo();
    after.iter().filter(|edge| !before.contains(edge)).map(Edge::to_string).collect()
}

fn partner(position: &mut Position, step: Step) -> Option<String> {
    let (mover, squares) = (position.turn(), position.game().rules().board.squares);
    let is_own = |&square: &Square| position.occupant(square).is_some_and(|piece| piece.owner == Some(mover));
    let mut left = Vec::from_iter(squares.iter().filter(is_own).filter(|&square| Some(square) != step.origin()));
    position.play_unchecked(step);
    left.retain(|&square| position.occupant(square).is_none());
    position.undo();
    if let [only] = left[..] { Some(only.to_string()) } else { None }
}
