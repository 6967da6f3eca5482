//! A position as planes of small numbers, one number for each square.

use boardwright_engine::{Position, Thing};
use boardwright_rules::{Player, Rules, Side, Square, Squares};

/// Each byte's bits as eight numbers, the lowest first.
const BITS: [[i8; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as i8;
        index += 1;
    }
    table
};

#[derive(Clone, Copy)]
enum Plane {
    /// By viewer, the thing that is shown.
    Thing([Thing; 2]),
    /// By viewer, the counter that is shown.
    Counter([usize; 2]),
    /// The piece that is in the middle of a move.
    Moving,
    Board,
    Seat,
}

/// What each plane shows. The board lies the same way for both players, but a viewer's own things come first.
pub struct Planes {
    planes: Vec<Plane>,
    pub names: Vec<String>,
    /// Planes, ranks and files.
    pub shape: [usize; 3],
}

impl Planes {
    pub fn new(rules: &Rules) -> Planes {
        let whose = |owner| match owner {
            Some(Player::First) => "my ",
            Some(Player::Second) => "their ",
            None => "",
        };
        let (board, mut all) = (&rules.board, Vec::new());
        for piece in rules.pieces() {
            let name = format!("{}{}", whose(piece.owner), rules.kinds[piece.kind].name);
            all.push((Plane::Thing([piece, piece.flipped()].map(Thing::Piece)), name));
        }
        all.extend(
            rules
                .marks
                .iter()
                .enumerate()
                .map(|(index, mark)| (Plane::Thing([Thing::Mark(index); 2]), mark.name.clone())),
        );
        if let Some(marker) = &rules.marker {
            all.extend(
                Side::ALL.map(|side| (Plane::Thing([Thing::Wall(side); 2]), format!("{marker} {}", side.letter()))),
            );
        }
        for (index, counter) in rules.counters.iter().enumerate() {
            let name = format!("{}{} count", whose(counter.owner), counter.name);
            all.push((Plane::Counter([index, rules.counterpart(index)]), name));
        }
        if rules.turns.iter().any(|turn| turn.stages() > 1) {
            all.push((Plane::Moving, "moving".into()));
        }
        if board.squares != Squares::rectangle(board.width, board.height) {
            all.push((Plane::Board, "board".into()));
        }
        all.push((Plane::Seat, "second player".into()));
        let (planes, names): (Vec<_>, _) = all.into_iter().unzip();
        Planes { shape: [planes.len(), board.height, board.width], planes, names }
    }

    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// Fills in planes that are all zero. `moving` is where a move under way has got to, and its stage.
    #[inline]
    pub fn write(&self, position: &Position, moving: Option<(Square, usize)>, viewer: Player, out: &mut [i8]) {
        let (board, [_, height, width]) = (&position.game().rules().board, self.shape);
        let place = |square: Square| square.rank() as usize * width + square.file() as usize;
        let small = |number: i64| number.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        let area = height * width;
        for (index, &plane) in self.planes.iter().enumerate() {
            let out = &mut out[index * area..];
            match plane {
                Plane::Thing(things) => {
                    let mut start = 0;
                    position.for_each_rank(things[viewer.index()], |files| {
                        write_rank(files, width, &mut out[start..]);
                        start += width;
                    });
                }
                Plane::Counter(counters) => out[..area].fill(small(position.counter(counters[viewer.index()]))),
                Plane::Moving => moving.into_iter().for_each(|(at, stage)| out[place(at)] = small(stage as i64)),
                Plane::Board => board.squares.iter().for_each(|square| out[place(square)] = 1),
                Plane::Seat => out[..area].fill(viewer.index() as i8),
            }
        }
    }
}

/// Writes eight files at a time. The zeros that run over fall where nothing has been written yet.
#[inline]
fn write_rank(files: u32, width: usize, out: &mut [i8]) {
    for file in (0..width.div_ceil(8)).map(|eighth| 8 * eighth) {
        let numbers = &BITS[usize::from((files >> file) as u8)];
        match out[file..].first_chunk_mut() {
            Some(eight) => *eight = *numbers,
            None => out[file..].iter_mut().zip(numbers).for_each(|(out, &number)| *out = number),
        }
    }
}
