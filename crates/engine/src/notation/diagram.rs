//! A board drawn in plain text.

use crate::Position;
use boardwright_rules::{Cells, Side, Square};

pub(crate) fn diagram(position: &Position, paint: impl Fn(Square, char) -> String) -> String {
    let rules = position.game().rules();
    let (board, has_edges) = (&rules.board, rules.marker.is_some());
    let (cell_width, cell_height) = if has_edges { (4, 2) } else { (2, 1) };
    let lean = usize::from(board.cells == Cells::Hexagonal);
    let margin = if has_edges { 5 } else { 4 };
    let column = |file: i32, rank: i32| margin + cell_width * file as usize + lean * rank as usize;
    let row = |rank: i32| cell_height * (board.height - rank as usize) - 1;
    let mut canvas =
        vec![vec![" ".to_owned(); column(board.width as i32, board.height as i32)]; row(0) + cell_height + 1];
    let mut write = |row: usize, column: usize, text: &str| {
        canvas[row][column..].iter_mut().zip(text.chars()).for_each(|(cell, letter)| *cell = letter.to_string());
    };

    for rank in 0..board.height as i32 {
        write(row(rank), lean * rank as usize, &format!("{:2}", rank + 1));
    }
    for (file, letter) in (0..board.width as i32).zip('a'..) {
        write(row(0) + cell_height, column(file, 0) - lean, &letter.to_string());
    }
    let place = |square: Square| (row(square.rank()), column(square.file(), square.rank()));
    for edge in position.walls() {
        let (row, column) = place(edge.square);
        match edge.side {
            Side::North => write(row - 1, column - 1, "---"),
            Side::South => write(row + 1, column - 1, "---"),
            Side::East => write(row, column + 2, "|"),
            Side::West => write(row, column - 2, "|"),
        }
    }
    for square in board.squares.iter() {
        let (row, column) = place(square);
        canvas[row][column] = paint(square, position.occupant(square).map_or('.', |piece| rules.letter(piece)));
    }
    let lines: Vec<_> = canvas.iter().map(|line| line.concat().trim_end().to_owned()).collect();
    lines.join("\n").trim_start_matches('\n').to_owned()
}
