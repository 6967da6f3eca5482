//! How many of each piece a printed game needs.

use boardwright_rules::{Action, Counts, Edge, Effect, Piece, Rules, Side};
use std::collections::BTreeSet;

/// Of a piece that a move can sometimes make.
const SPARES: usize = 2;

/// Those of the setup, and enough for drops, promotions and changes of colour.
pub fn pieces_needed(rules: &Rules, piece: Piece) -> usize {
    let at_start = |piece| rules.start.iter().filter(|start| start.1 == piece).count();
    let (squares, own) = (rules.board.squares.len(), at_start(piece));
    let effects = || rules.turns.iter().flat_map(|turn| turn.effects());
    let moves =
        || rules.players().iter().flat_map(|&player| rules.turn(player).moves.iter().map(move |rule| (player, rule)));
    let is_dropped = moves().any(|(_, rule)| matches!(rule.action, Action::Drop { piece: new, .. } if new == piece));
    let is_put = effects().any(|effect| matches!(effect, Effect::Put(Some(new), _) if *new == piece));
    let hand = rules.counters.iter().find(|hand| hand.counts == Counts::Hand(piece.kind) && hand.owner == piece.owner);
    let added = match hand {
        _ if piece.owner.is_some() && effects().any(|effect| matches!(effect, Effect::Flip(_))) => squares,
        // An empty hand is filled from the other side's pieces.
        Some(hand) if hand.start <= 0 => at_start(piece.flipped()),
        Some(hand) => hand.start as usize,
        None if is_dropped => {
            (squares - rules.start.len()).div_ceil(if piece.owner.is_some() { rules.turns.len() } else { 1 })
        }
        None if is_put && own == 0 => squares,
        None => 0,
    };
    let promoted = moves().filter_map(|(player, rule)| match rule.action {
        Action::Go { kind, promotion: Some(new), .. }
            if kind != new.kind && Piece::owned(new.kind, player) == piece =>
        {
            Some(if new.chosen { SPARES } else { at_start(Piece::owned(kind, player)).max(SPARES) })
        }
        _ => None,
    });
    (own + added + promoted.max().unwrap_or(0)).min(squares)
}

/// One for each edge, or as many as the supply can cover.
pub fn markers_needed(rules: &Rules) -> usize {
    let sides = rules.board.squares.iter().flat_map(|square| Side::ALL.map(|side| Edge { square, side }));
    let edges = sides.map(|edge| rules.board.canonical(edge)).collect::<BTreeSet<_>>().len();
    let supplies = rules.counters.iter().filter(|counter| counter.counts == Counts::Markers);
    let supply = supplies.map(|counter| counter.start.max(0) as usize).reduce(usize::saturating_add);
    let walls_put = |effects: &[Effect]| effects.iter().filter(|effect| matches!(effect, Effect::Wall(..))).count();
    let per_drop = rules.turns.iter().flat_map(|turn| &turn.moves).map(|rule| 1 + walls_put(&rule.effects)).max();
    supply.map_or(edges, |supply| supply.saturating_mul(per_drop.unwrap_or(1)).min(edges))
}

#[cfg(test)]
mod tests {
    use super::*;
    use boardwright_rules::{Player, Source};

    #[test]
    fn there_are_enough_to_play_with() {
        let rules = |game| Source::open(game).unwrap().check(&[]).unwrap().rules;
        for (game, counts) in [
            ("simple-chess", &[8, 2, 2, 2, 1, 1][..]),
            ("chess", &[8, 4, 4, 4, 3, 1]),
            ("draughts", &[12, 12]),
            ("tic-tac-toe", &[5]),
            ("othello", &[64]),
            ("amazons", &[4, 92]),
        ] {
            let rules = rules(game);
            let pieces = rules.pieces().filter(|piece| piece.owner != Some(Player::Second));
            assert_eq!(Vec::from_iter(pieces.map(|piece| pieces_needed(&rules, piece))), counts, "{game}");
        }
        assert_eq!(["kage", "quoridor"].map(|game| markers_needed(&rules(game))), [48, 40]);
    }
}
