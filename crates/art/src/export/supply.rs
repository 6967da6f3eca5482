//! How many of each piece a printed game needs.

use boardwright_engine::{Game, Rng};
use boardwright_rules::{Action, Counts, Edge, Effect, Piece, Rules, Side};
use std::collections::{BTreeSet, HashMap};

/// Of a piece that a move can sometimes make.
const SPARES: usize = 2;
/// Random games are watched until they have taken so many steps, or so many have been played.
const WATCHED_STEPS: usize = 30_000;
const WATCHED_GAMES: u64 = 300;
/// A game with thousands of choices is watched for less.
const MAX_LISTED: usize = 5_000_000;

pub struct Supply<'a> {
    rules: &'a Rules,
    /// The most of each piece that stood on the board at once, in some whole random games.
    most_seen: Option<HashMap<Piece, usize>>,
}

impl Supply<'_> {
    pub fn of(rules: &Rules) -> Supply<'_> {
        Supply { rules, most_seen: Game::new(rules.clone()).ok().and_then(|game| most_seen(&game)) }
    }

    /// Those of the setup and the hand, and as many more as games use, with some to spare.
    pub fn needed(&self, piece: Piece) -> usize {
        let (rules, at_most) = (self.rules, self.at_most(piece));
        let in_hand = rules.counters.iter().filter(|hand| {
            hand.counts == Counts::Hand(piece.kind) && piece.owner.is_none_or(|_| hand.owner == piece.owner)
        });
        let given = at_start(rules, piece) + in_hand.map(|hand| hand.start.max(0) as usize).sum::<usize>();
        // A piece that is never seen twice is one of a kind.
        let seen = self.most_seen.as_ref().map_or(at_most, |seen| {
            seen.get(&piece).map_or(0, |&most| most + if most > 1 { SPARES.max(most / 8) } else { 0 }).max(1)
        });
        // Random games can miss a rare promotion, and a few spares cost little. Good play can flip a whole board.
        let flips = rules.turns.iter().flat_map(|turn| turn.effects()).any(|effect| matches!(effect, Effect::Flip(_)));
        given
            .max(if flips || at_most <= given + SPARES { at_most } else { seen.min(at_most) })
            .min(rules.board.squares.len() * rules.max_height())
    }

    /// Enough for drops, promotions and changes of colour, as far as the rules alone can tell.
    fn at_most(&self, piece: Piece) -> usize {
        let rules = self.rules;
        let (squares, own) = (rules.board.squares.len() * rules.max_height(), at_start(rules, piece));
        let effects = || rules.turns.iter().flat_map(|turn| turn.effects());
        let moves = || {
            rules.players().iter().flat_map(|&player| rules.turn(player).moves.iter().map(move |rule| (player, rule)))
        };
        let is_dropped =
            moves().any(|(_, rule)| matches!(rule.action, Action::Drop { piece: new, .. } if new == piece));
        let is_put = effects().any(|effect| matches!(effect, Effect::Put(Some(new), _) if *new == piece));
        let changes_hands = effects().any(|effect| matches!(effect, Effect::Flip(_) | Effect::Put(None, _)));
        let hand =
            rules.counters.iter().find(|hand| hand.counts == Counts::Hand(piece.kind) && hand.owner == piece.owner);
        let added = match hand {
            // An empty hand is filled from the other side's pieces.
            Some(hand) if hand.start <= 0 => at_start(rules, piece.flipped()),
            Some(hand) if !is_put => hand.start as usize,
            None if is_dropped && !is_put && !changes_hands => {
                (squares - rules.start.len()).div_ceil(if piece.owner.is_some() { rules.turns.len() } else { 1 })
            }
            _ if is_dropped || is_put && own == 0 || effects().any(|effect| matches!(effect, Effect::Flip(_))) => {
                squares
            }
            _ => 0,
        };
        let promoted = moves().filter_map(|(player, rule)| match rule.action {
            Action::Go { kind, promotion: Some(new), .. }
                if kind != new.kind && Piece::owned(new.kind, player) == piece =>
            {
                Some(if new.chosen { SPARES } else { at_start(rules, Piece::owned(kind, player)).max(SPARES) })
            }
            _ => None,
        });
        own + added + promoted.max().unwrap_or(0)
    }
}

fn at_start(rules: &Rules, piece: Piece) -> usize {
    let buried = rules.stacks.iter().flat_map(|stacks| &stacks.start).flat_map(|(_, under)| under);
    rules.start.iter().map(|start| &start.1).chain(buried).filter(|&&own| own == piece).count()
}

/// `None` if no game was seen to its end.
fn most_seen(game: &Game) -> Option<HashMap<Piece, usize>> {
    let (mut most, mut steps, mut rng) = (HashMap::new(), Vec::new(), Rng::new(1));
    let (mut position, mut finished, mut listed) = (game.start(), 0, 0);
    for _ in 0..WATCHED_STEPS {
        let stacked = game.rules().stacks.iter().flat_map(|_| game.rules().board.squares.iter());
        let buried = Vec::from_iter(stacked.flat_map(|square| position.stack(square).into_iter().skip(1)));
        for piece in game.rules().pieces() {
            let mut count = 0;
            position.for_each_square_of(piece, |_| count += 1);
            count += buried.iter().filter(|&&under| under == piece).count();
            most.entry(piece).and_modify(|most: &mut usize| *most = count.max(*most)).or_insert(count);
        }
        if position.steps_after_rolling(&mut rng, &mut steps).is_some() {
            (position, finished) = (game.start(), finished + 1);
        } else {
            position.play_unchecked(steps[rng.below(steps.len())]);
        }
        listed += steps.len();
        if finished == WATCHED_GAMES || listed > MAX_LISTED {
            break;
        }
    }
    (finished > 0).then_some(most)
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
            ("draughts", &[12, 6]),
            ("tic-tac-toe", &[5]),
            ("othello", &[64]),
            ("amazons", &[4, 92]),
            ("nine-mens-morris", &[9]),
            ("quarto", &[1; 16]),
            ("abalone", &[14]),
            ("pentago", &[18]),
            ("backgammon", &[15]),
        ] {
            let rules = rules(game);
            let pieces = rules.pieces().filter(|piece| piece.owner != Some(Player::Second));
            let supply = Supply::of(&rules);
            assert_eq!(Vec::from_iter(pieces.map(|piece| supply.needed(piece))), counts, "{game}");
        }
        assert_eq!(["kage", "quoridor"].map(|game| markers_needed(&rules(game))), [48, 40]);
    }
}
