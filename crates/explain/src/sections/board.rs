//! The board, and what is on it and beside it at the start.

use crate::seats::{alone, heading};
use crate::sheet::{Block, Item};
use crate::speaker::Speaker;
use boardwright_report::words::{capitalised, indefinite, list, number, plural, sentence, spelled};
use boardwright_rules::{Offset, Piece, Player, Square, Squares};
use std::collections::BTreeMap;

const TOUCHING: [(i32, i32); 6] = [(-1, 0), (1, 0), (0, -1), (0, 1), (1, -1), (-1, 1)];

pub fn blocks(speaker: &Speaker) -> Vec<Block> {
    if !speaker.rules.has_board() {
        return Vec::new();
    }
    let is_puzzle = speaker.rules.turns.len() == 1;
    let player = |player, in_puzzle: &str| {
        (Some(player), if is_puzzle { in_puzzle.into() } else { heading(speaker.rules, player) })
    };
    let owners =
        [player(Player::First, "You"), player(Player::Second, "Enemy pieces"), (None, "Belonging to nobody".into())];
    let items = owners.into_iter().filter_map(|(owner, name)| {
        let things = belongings(speaker, owner);
        (!things.is_empty()).then(|| Item::labelled(name, sentence(&alone(&things.join("; ")))))
    });
    let is_empty = speaker.rules.start.is_empty() && speaker.rules.numbers.iter().all(|number| number.start.is_empty());
    let start = is_empty.then(|| Block::Paragraph("The board starts empty.".into()));
    let kinds = (0..speaker.rules.kinds.len()).map(|kind| speaker.kind(kind));
    let shared = speaker.rules.kinds.iter().all(|kind| kind.neutral);
    let shared = (shared && !speaker.rules.kinds.is_empty())
        .then(|| Block::Paragraph(format!("The pieces belong to nobody. They are: {}.", list(kinds, "and"))));
    [Some(Block::Paragraph(shape(speaker))), shared, start, Block::list(false, items.collect())]
        .into_iter()
        .flatten()
        .chain(speaker.rules.declared_numbers().map(|number| Block::Paragraph(numbers(speaker, number))))
        .chain(speaker.rules.shuffles.iter().map(|shuffle| Block::Paragraph(super::dice::shuffle(speaker, shuffle))))
        .collect()
}

/// A number on cells, as it starts.
fn numbers(speaker: &Speaker, number: usize) -> String {
    let mut by_value = BTreeMap::<u32, Squares>::new();
    speaker.rules.numbers[number]
        .start
        .iter()
        .for_each(|&(square, value)| by_value.entry(value).or_default().insert(square));
    let covered: usize = by_value.values().map(Squares::len).sum();
    let rest = if covered == 0 { "0 everywhere" } else { "0 elsewhere" };
    let each =
        by_value.into_iter().map(|(value, squares)| format!("{value} on {}", alone(&speaker.squares(squares, "and"))));
    let all = Vec::from_iter(each.chain((covered < speaker.rules.board.squares.len()).then(|| rest.into())));
    format!("Each {} has a {}, which starts at {}.", speaker.cell(), speaker.quantity(number), all.join("; "))
}

fn shape(speaker: &Speaker) -> String {
    let board = &speaker.rules.board;
    let (width, height) = (board.width, board.height);
    let last_file = char::from(b'a' + width as u8 - 1);
    let side = match speaker.rules.turns.len() {
        1 => "the bottom".into(),
        _ => format!("{}'s side", speaker.rules.called(Player::First)),
    };
    let holes = Squares::rectangle(width, height) - board.squares;
    let corners = hexagon_corners(speaker).filter(|&corners| corners == holes);
    let is_triangle = speaker.is_hexagonal()
        && width == height
        && width > 1
        && board.squares
            == Squares::rectangle(width, height)
                .iter()
                .filter(|cell| cell.file() + cell.rank() < width as i32)
                .collect();
    let is_graph = !speaker.rules.lines.is_empty() && !holes.is_empty();
    let size = match (corners, speaker.is_hexagonal()) {
        _ if is_graph => format!("has {} points", board.squares.len()),
        _ if is_triangle => format!("is a triangle of hexagonal cells, {} to a side", number(width as i64)),
        (Some(_), _) => format!("is a hexagon of hexagonal cells, {} to a side", number(width.div_ceil(2) as i64)),
        (None, true) => format!("has {width} × {height} hexagonal cells"),
        (None, false) => format!("has {width} × {height} {}", plural(speaker.cell())),
    };
    let mut text = format!(
        "The board {size}. Its files (columns) are a to {last_file} from the left, and its ranks (rows) are 1 to \
         {height} from {side}."
    );
    if speaker.is_hexagonal() {
        let around =
            |cell: Square| TOUCHING.into_iter().filter_map(move |(dx, dy)| board.step(cell, Offset::new(dx, dy)));
        let example =
            board.squares.iter().find(|&cell| around(cell).count() == TOUCHING.len()).map(|cell| {
                format!(", so that {cell} touches {}", list(around(cell).map(|near| near.to_string()), "and"))
            });
        text += &format!(" Each rank lies half a cell to the right of the one below{}.", example.unwrap_or_default());
    }
    if !speaker.rules.lines.is_empty() {
        text += &format!(" Its lines are {}.", list(speaker.rules.lines.iter().map(|line| line_name(line)), "and"));
    }
    if !holes.is_empty() && corners.is_none() && !is_triangle && !is_graph {
        let are = if holes.len() == 1 { "is" } else { "are" };
        let holes = capitalised(&alone(&speaker.squares(holes, "and")));
        text += &format!(" {holes} {are} left out: a leap can cross the gap, but no other move can.");
    }
    if let Some(marker) = &speaker.rules.marker {
        text += &format!(" {} go on the edges of squares, those on the rim included.", capitalised(&plural(marker)));
    }
    text
}

/// A straight line by its ends, and any other by all its points.
fn line_name(line: &[Square]) -> String {
    let is_straight = line.windows(3).all(|three| three[0].to(three[1]) == three[1].to(three[2]));
    let is_named =
        |&(place, _): &(usize, &Square)| !is_straight || line.len() <= 3 || place == 0 || place + 1 == line.len();
    Vec::from_iter(line.iter().enumerate().filter(is_named).map(|(_, point)| point.to_string())).join("–")
}

/// What must be cut from the board's rhombus to leave a regular hexagon, if one fits.
fn hexagon_corners(speaker: &Speaker) -> Option<Squares> {
    let (board, radius) = (&speaker.rules.board, speaker.rules.board.width as i32 / 2);
    let is_beyond = |cell: &Square| (cell.file() + cell.rank() - 2 * radius).abs() > radius;
    (speaker.is_hexagonal() && board.width == board.height && board.width % 2 == 1 && radius > 0)
        .then(|| Squares::rectangle(board.width, board.height).iter().filter(is_beyond).collect())
}

/// The pieces on the board, and then the supplies.
fn belongings(speaker: &Speaker, owner: Option<Player>) -> Vec<String> {
    let rules = speaker.rules;
    let on_board = (0..rules.kinds.len()).filter_map(|kind| {
        let is_it = |start: &&(Square, Piece)| start.1 == Piece { kind, owner };
        let squares: Squares = rules.start.iter().filter(is_it).map(|start| start.0).collect();
        let under = |square| {
            rules
                .stacks
                .iter()
                .flat_map(|stacks| &stacks.start)
                .filter(move |start| start.0 == square)
                .flat_map(|start| &start.1)
        };
        let stack = |square: Square| match Vec::from_iter(under(square)) {
            buried if buried.iter().all(|piece| **piece == Piece { kind, owner }) => {
                format!("{} on {square}", spelled(1 + buried.len() as i64, &speaker.kind(kind)))
            }
            buried => {
                let letters = String::from_iter(buried.iter().map(|&&piece| rules.letter(piece)));
                format!("{} on {square} (over {letters}, from the top down)", indefinite(&speaker.kind(kind)))
            }
        };
        (!squares.is_empty()).then(|| match (speaker.area(squares), speaker.kind(kind)) {
            _ if squares.iter().any(|square| under(square).next().is_some()) => list(squares.iter().map(stack), "and"),
            (Some(area), name) => format!("{} on {area}", spelled(squares.len() as i64, &name)),
            (None, name) if squares.len() == 1 => format!("{} on {}", indefinite(&name), speaker.squares(squares, "")),
            (None, name) => format!("{} on {}", plural(&name), speaker.squares(squares, "and")),
        })
    });
    let owned = rules.counters.iter().enumerate().filter(|(_, counter)| counter.owner == owner && counter.start != 0);
    let supplies: Vec<String> =
        owned.filter_map(|(index, counter)| Some(spelled(counter.start, &speaker.stock(index)?))).collect();
    let kept = if owner.is_some() { "in hand" } else { "in a common supply" };
    on_board.chain((!supplies.is_empty()).then(|| format!("{} {kept}", list(supplies, "and")))).collect()
}
