//! The game's tree as a fractal.

use crate::Study;
use boardwright_report::words::plies;
use boardwright_report::{Chapter, Figure, View};
use boardwright_rules::Player;

pub fn chapter(study: &Study) -> Option<Chapter> {
    let tree = study.game_tree.as_ref()?;
    let first = study.setup.called(Player::First);
    let meaning = match (study.is_puzzle(), tree.exact) {
        (false, _) if tree.is_minimax => &format!(
            "A colour is {first}'s expected score with best play from there, on a scale that is stretched to show the differences. A move is \
             only as good as the best reply leaves it, so look for the one tile inside it that has its colour."
        ),
        (true, true) => "A colour is the number of solutions that follow, as a share of the best choice's beside it.",
        (true, false) => {
            "A colour is the number of solutions that follow, as a share of the best choice's beside it, estimated \
             from random attempts."
        }
        (false, true) => &format!(
            "A colour is {first}'s share of the decided games, among all the games that can follow. That counts foolish \
             play as much as good."
        ),
        (false, false) => &format!(
            "A colour is {first}'s share of the decided games, among random games from there. Small differences between \
             the smallest tiles may be chance."
        ),
    };
    let layout = match tree.packed {
        true => "Each legal move has a tile, which is divided among the replies",
        false => "The board, with the square of each legal move divided into the board again",
    };
    let introduction = format!("{layout}, for {}. {meaning}", plies(tree.depth));
    let caption =
        format!("{}. Point at a tile for its moves and value, and click to look inside it.", tree.description);
    Some(Chapter::new(
        "tree",
        "Game tree",
        introduction,
        vec![Figure::new("Every way to begin", caption, View("tree", 0)).wide()],
    ))
}
