//! What is known of the games below a tile, and how its children's figures make up its own.

use crate::tree::{Branch, Tree};
use boardwright_rules::Player;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Figures {
    /// Won by the first player, won by the second, and drawn: all of them, or their shares of a sample.
    pub games: [f64; 3],
    /// The first player's score under best play, from 0 to 1.
    pub best: f32,
    /// The last ply that a game reaches.
    pub last_ply: u32,
}

impl Figures {
    pub fn of_result(winner: Option<Player>, ply: u32) -> Figures {
        let (mut games, index) = ([0.0; 3], winner.map_or(2, Player::index));
        games[index] = 1.0;
        Figures { games, best: [1.0, 0.0, 0.5][index], last_ply: ply }
    }

    /// Of two choices that a player has.
    pub fn or(self, other: Figures, chooser: Player) -> Figures {
        Figures {
            games: std::array::from_fn(|result| self.games[result] + other.games[result]),
            best: if chooser == Player::First { self.best.max(other.best) } else { self.best.min(other.best) },
            last_ply: self.last_ply.max(other.last_ply),
        }
    }

    /// Adds one outcome of a roll, which has some chance.
    fn with_outcome(self, (outcome, chance): (Figures, f64)) -> Figures {
        Figures {
            games: std::array::from_fn(|result| self.games[result] + chance * outcome.games[result]),
            best: self.best + chance as f32 * outcome.best,
            last_ply: self.last_ply.max(outcome.last_ply),
        }
    }

    pub fn in_shares(self) -> Figures {
        let all: f64 = self.games.iter().sum();
        Figures { games: self.games.map(|games| games / all), ..self }
    }

    /// Draws are left out, and nothing but draws is a half.
    pub fn first_share(self) -> f64 {
        let [first, second, _] = self.games;
        if first + second > 0.0 { first / (first + second) } else { 0.5 }
    }
}

/// The figures of every node, given those of some that include each leaf where the game goes on. `settle` is applied
/// to what a position's steps add up to.
pub(crate) fn gather(
    tree: &Tree,
    given: impl IntoIterator<Item = (usize, Figures)>,
    settle: fn(Figures) -> Figures,
) -> Vec<Figures> {
    let (mut all, mut is_given) = (vec![Figures::default(); tree.nodes.len()], vec![false; tree.nodes.len()]);
    given.into_iter().for_each(|(index, figures)| (all[index], is_given[index]) = (figures, true));
    for index in tree.upwards.iter().map(|&index| index as usize).filter(|&index| !is_given[index]) {
        let node = &tree.nodes[index];
        if node.is_roll && !node.branches().is_empty() {
            let chance = |branch: &Branch| tree.layout.rect(branch.slot).area();
            let outcomes = tree.branches[node.branches()].iter().map(|it| (all[it.node as usize], chance(it)));
            all[index] = outcomes.fold(Figures::default(), Figures::with_outcome);
            continue;
        }
        all[index] = match tree.children(index).map(|child| all[child]).reduce(|a, b| a.or(b, node.turn)) {
            Some(sum) if node.is_origin => sum,
            Some(sum) => settle(sum),
            None => Figures::of_result(node.result.flatten(), node.ply),
        };
    }
    all
}
