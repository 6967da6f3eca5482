//! A board drawn in plain text.

use crate::Position;
use boardwright_rules::{Cells, Offset, Player, Rules, Side, Square, Squares};

/// What stands for a spot or a side, of the first player, of the second, and of nobody.
const SIGNS: [char; 3] = ['#', '~', '*'];

fn sign(owner: Option<Player>) -> char {
    SIGNS[owner.map_or(2, Player::index)]
}

struct Canvas {
    rows: Vec<Vec<String>>,
    /// The columns and the rows from one square to the next.
    pitch: [i32; 2],
    /// How far each rank lies to the right of the one below.
    lean: i32,
    /// Where a1 is.
    origin: [i32; 2],
}

impl Canvas {
    fn new(rules: &Rules) -> Canvas {
        let (board, looks) = (&rules.board, &rules.looks);
        let is_spread =
            rules.marker.is_some() || !rules.numbers.is_empty() || !looks.outlined.is_empty() || !has_plain_grid(rules);
        let (pitch, is_hexagonal) = (if is_spread { [4, 2] } else { [2, 1] }, board.cells == Cells::Hexagonal);
        let border = i32::from(looks.sides != [Squares::NONE; 2]);
        let lean = if is_hexagonal { pitch[0] / 2 } else { 0 };
        let origin =
            [4 + i32::from(is_spread) + border * pitch[0], pitch[1] * (board.height as i32 + border) - 1 + border];
        let size = [
            origin[0] + pitch[0] * (board.width as i32 + 1) + lean * (board.height as i32 + 1),
            origin[1] + 2 * pitch[1] + 1,
        ];
        Canvas { rows: vec![vec![" ".to_owned(); size[0] as usize]; size[1] as usize], pitch, lean, origin }
    }

    fn at(&self, file: i32, rank: i32) -> [i32; 2] {
        [self.origin[0] + self.pitch[0] * file + self.lean * rank, self.origin[1] - self.pitch[1] * rank]
    }

    fn place(&self, square: Square) -> [i32; 2] {
        self.at(square.file(), square.rank())
    }

    fn write(&mut self, [column, row]: [i32; 2], text: &str) {
        let cells = self.rows.get_mut(row as usize).into_iter().flatten().skip(column.max(0) as usize);
        cells.zip(text.chars()).for_each(|(cell, letter)| *cell = letter.to_string());
    }

    /// A line between two points, if it is level, upright or a diagonal.
    fn join(&mut self, [x, y]: [i32; 2], [far_x, far_y]: [i32; 2]) {
        let (across, down) = (far_x - x, far_y - y);
        let (stroke, steps) = match (across.signum() * down.signum(), down) {
            (0, 0) => ("-", across.abs()),
            (0, _) => ("|", down.abs()),
            _ if across % down != 0 => return,
            (slope, _) => (if slope > 0 { "\\" } else { "/" }, down.abs()),
        };
        for step in 1..steps {
            let place = [x + across * step / steps, y + down * step / steps];
            let crosses = stroke != "-" && stroke != "|" && self.rows[place[1] as usize][place[0] as usize] != " ";
            self.write(place, if crosses { "X" } else { stroke });
        }
    }

    /// One side of a square.
    fn edge(&mut self, square: Square, side: Side, [level, upright]: [&str; 2]) {
        let ([x, y], Offset { dx, dy }) = (self.place(square), side.offset());
        if dx == 0 {
            self.write([x - level.len() as i32 / 2, y - dy], level)
        } else {
            self.write([x + 2 * dx, y], upright)
        }
    }
}

/// Whether there are no lines, or only those between all orthogonal neighbours, which need no drawing.
fn has_plain_grid(rules: &Rules) -> bool {
    let (board, links) = (&rules.board, rules.looks.lines.iter().flat_map(|line| line.windows(2)));
    let steps = Vec::from_iter(links.map(|pair| pair[0].to(pair[1])));
    let neighbours: usize = board.orthogonal().into_iter().map(|step| (board.squares - board.border(step)).len()).sum();
    steps.is_empty() || 2 * steps.len() == neighbours && steps.iter().all(|step| board.orthogonal().contains(step))
}

pub(crate) fn diagram(position: &Position, paint: impl Fn(Square, char) -> String) -> String {
    let rules = position.game().rules();
    let (board, looks, mut canvas) = (&rules.board, &rules.looks, Canvas::new(rules));
    let has_sides = looks.sides != [Squares::NONE; 2];
    for rank in 0..board.height as i32 {
        canvas.write([canvas.lean * rank, canvas.at(0, rank)[1]], &format!("{:2}", rank + 1));
    }
    for (file, letter) in (0..board.width as i32).zip('a'..) {
        canvas.write(canvas.at(file, -1 - i32::from(has_sides)), &letter.to_string());
    }
    for pair in looks.lines.iter().filter(|_| !has_plain_grid(rules)).flat_map(|line| line.windows(2)) {
        canvas.join(canvas.place(pair[0]), canvas.place(pair[1]));
    }
    for (text, squares) in &looks.labels {
        let middle = [0, 1]
            .map(|axis| squares.iter().map(|square| canvas.place(square)[axis]).sum::<i32>() / squares.len() as i32);
        canvas.write([middle[0] - text.chars().count() as i32 / 2, middle[1]], text);
    }
    for (region, side) in looks
        .outlined
        .iter()
        .filter(|_| board.cells == Cells::Square)
        .flat_map(|region| Side::ALL.map(|side| (region, side)))
    {
        let inner = *region & board.shift(board.squares - *region, -side.offset());
        inner.iter().for_each(|square| {
            canvas.edge(square, side, if rules.marker.is_some() { [".....", ":"] } else { ["-----", "|"] })
        });
    }
    position.walls().into_iter().for_each(|edge| canvas.edge(edge.square, edge.side, ["---", "|"]));
    for (player, square, step) in rules.coloured_edges() {
        canvas.write(canvas.at(square.file() + step.dx, square.rank() + step.dy), &sign(Some(player)).to_string());
    }
    let spots = position.spots();
    for square in board.squares.iter() {
        let spot = spots.iter().find(|spot| spot.1.contains(square)).map(|spot| sign(spot.0));
        let bare = spot.unwrap_or(if looks.lines.is_empty() { '.' } else { '+' });
        let [column, row] = canvas.place(square).map(|index| index as usize);
        let (piece, number) = (position.occupant(square), shown_number(position, square));
        canvas.write([column as i32 + i32::from(piece.is_some()), row as i32], &number);
        let letter = piece.map(|piece| rules.letter(piece)).or(number.chars().next());
        canvas.rows[row][column] = paint(square, letter.unwrap_or(bare));
    }
    let lines: Vec<_> = canvas.rows.iter().map(|line| line.concat().trim_end().to_owned()).collect();
    let is_signed =
        |&player: &Player| has_sides || spots.iter().any(|spot| spot.0 == Some(player) && !spot.1.is_empty());
    let key = Player::BOTH
        .into_iter()
        .filter(is_signed)
        .map(|player| format!("{} is {}'s", sign(Some(player)), rules.called(player)));
    let drawing = if rules.has_board() { lines.join("\n") } else { String::new() };
    let notes = [Vec::from_iter(key).join(", and "), mixed_stacks(position), dice(position)];
    let parts = [drawing.trim_matches('\n')].into_iter().chain(notes.iter().map(String::as_str));
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join("\n")
}

/// A square's first number, or else the height of a stack.
fn shown_number(position: &Position, square: Square) -> String {
    let rules = position.game().rules();
    let value = rules.numbers.first().map_or(0, |_| position.number_on(0, square));
    if value > u32::from(rules.declared_numbers().is_empty()) { value.to_string() } else { String::new() }
}

/// The stacks that their top and height do not describe.
fn mixed_stacks(position: &Position) -> String {
    let rules = position.game().rules();
    let mixed = Vec::from_iter(rules.board.squares.iter().filter_map(|square| {
        let stack = position.stack(square);
        let letters = String::from_iter(stack.iter().rev().map(|&piece| rules.letter(piece)));
        stack.iter().any(|&piece| piece != stack[0]).then(|| format!("{square} {letters}"))
    }));
    if mixed.is_empty() { String::new() } else { format!("From the bottom up: {}", mixed.join(", ")) }
}

/// What has been rolled in this ply, and the counters of a game with no board.
fn dice(position: &Position) -> String {
    let rules = position.game().rules();
    let is_shown = |&index: &usize| match rules.die(index) {
        Some(_) => position.is_mid_ply() && !position.is_roll(),
        None => !rules.has_board() && rules.shows_counter(index),
    };
    let line = |index: usize| {
        let owner = rules.counters[index].owner.map_or(String::new(), |owner| format!(" ({})", rules.called(owner)));
        format!("{}{owner}: {}", rules.counters[index].name, position.counter(index))
    };
    Vec::from_iter((0..rules.counters.len()).filter(is_shown).map(line)).join(", ")
}
