//! A position as planes of small numbers, one number for each square.

use boardwright_engine::Position;
use boardwright_rules::{Piece, Player, Rules, Side, Square, Squares};

#[derive(Clone, Copy)]
enum Plane {
    /// By viewer, the piece that is shown.
    Piece([Piece; 2]),
    Mark(usize),
    Wall(Side),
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
            all.push((Plane::Piece([piece, piece.flipped()]), name));
        }
        all.extend(rules.marks.iter().enumerate().map(|(index, mark)| (Plane::Mark(index), mark.name.clone())));
        if let Some(marker) = &rules.marker {
            all.extend(Side::ALL.map(|side| (Plane::Wall(side), format!("{marker} {}", side.letter()))));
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
        for (&plane, out) in self.planes.iter().zip(out.chunks_exact_mut(height * width)) {
            let mut show = |square| out[place(square)] = 1;
            match plane {
                Plane::Piece(pieces) => position.for_each_square_of(pieces[viewer.index()], show),
                Plane::Mark(mark) => position.for_each_marked(mark, show),
                Plane::Wall(side) => position.for_each_walled(side, show),
                Plane::Counter(counters) => out.fill(small(position.counter(counters[viewer.index()]))),
                Plane::Moving => moving.into_iter().for_each(|(at, stage)| out[place(at)] = small(stage as i64)),
                Plane::Board => board.squares.iter().for_each(&mut show),
                Plane::Seat => out.fill(viewer.index() as i8),
            }
        }
    }
}
