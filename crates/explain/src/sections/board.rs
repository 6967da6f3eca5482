//! The board, and what is on it and beside it at the start.

use crate::english::{capital, counted, indefinite, list, plural, sentence};
use crate::seats::alone;
use crate::sheet::{Block, Item};
use crate::speaker::Speaker;
use boardwright_rules::{Piece, Player, Square, Squares};

pub fn blocks(speaker: &Speaker) -> Vec<Block> {
    let is_puzzle = speaker.rules.turns.len() == 1;
    let owners = [
        (Some(Player::First), if is_puzzle { "You" } else { "First player" }),
        (Some(Player::Second), if is_puzzle { "Enemy pieces" } else { "Second player" }),
        (None, "Belonging to nobody"),
    ];
    let items = owners.into_iter().filter_map(|(owner, name)| {
        let things = belongings(speaker, owner);
        (!things.is_empty()).then(|| Item::labelled(name.into(), sentence(&alone(&things.join("; ")))))
    });
    let start = speaker.rules.start.is_empty().then(|| Block::Paragraph("The board starts empty.".into()));
    [Some(Block::Paragraph(shape(speaker))), start, Block::list(false, items.collect())].into_iter().flatten().collect()
}

fn shape(speaker: &Speaker) -> String {
    let (board, cells) = (&speaker.rules.board, plural(speaker.cell()));
    let (width, height) = (board.width, board.height);
    let last_file = char::from(b'a' + width as u8 - 1);
    let side = if speaker.rules.turns.len() == 1 { "bottom" } else { "first player's side" };
    let mut text = format!(
        "The board has {width} × {height} {}{cells}. Its files (columns) are a to {last_file} from the left, and its \
         ranks (rows) are 1 to {height} from the {side}.",
        if speaker.is_hexagonal() { "hexagonal " } else { "" }
    );
    if speaker.is_hexagonal() {
        text +=
            " Each rank lies half a cell to the right of the one below, so that b2 touches a2, c2, b1, b3, c1 and a3.";
    }
    let holes = Squares::rectangle(width, height) - board.squares;
    if !holes.is_empty() {
        let are = if holes.len() == 1 { "is" } else { "are" };
        let holes = capital(&alone(&speaker.squares(holes, "and")));
        text += &format!(" {holes} {are} left out: a leap can cross the gap, but no other move can.");
    }
    if let Some(marker) = &speaker.rules.marker {
        text += &format!(" {} go on the edges of squares, those on the rim included.", capital(&plural(marker)));
    }
    text
}

/// The pieces on the board, and then the supplies.
fn belongings(speaker: &Speaker, owner: Option<Player>) -> Vec<String> {
    let rules = speaker.rules;
    let on_board = (0..rules.kinds.len()).filter_map(|kind| {
        let is_it = |start: &&(Square, Piece)| start.1 == Piece { kind, owner };
        let squares: Squares = rules.start.iter().filter(is_it).map(|start| start.0).collect();
        (!squares.is_empty()).then(|| match (speaker.area(squares), speaker.kind(kind)) {
            (Some(area), name) => format!("{} on {area}", counted(squares.len() as i64, &name)),
            (None, name) if squares.len() == 1 => format!("{} on {}", indefinite(&name), speaker.squares(squares, "")),
            (None, name) => format!("{} on {}", plural(&name), speaker.squares(squares, "and")),
        })
    });
    let owned = rules.counters.iter().enumerate().filter(|(_, counter)| counter.owner == owner && counter.start != 0);
    let supplies: Vec<String> =
        owned.filter_map(|(index, counter)| Some(counted(counter.start, &speaker.stock(index)?))).collect();
    let kept = if owner.is_some() { "in hand" } else { "in a common supply" };
    on_board.chain((!supplies.is_empty()).then(|| format!("{} {kept}", list(supplies, "and")))).collect()
}
