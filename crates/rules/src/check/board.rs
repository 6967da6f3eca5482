//! The board: its shape, its holes and its lines.

use super::evaluate::Scope;
use super::{Checker, unsupported};
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{BoardDecl, Expr, Line, Name, Says, Shape};
use crate::{Board, Cells, MAX_SIDE, Offset, Set, Square, Squares, View};
use std::collections::BTreeMap;

impl<'a> Checker<'a> {
    /// Whether there is a board to check the other statements against.
    pub(super) fn declare_board(&mut self) -> bool {
        let (mut seen, mut usable) = (false, false);
        self.each_statement(|checker, says, span| match says {
            Says::Board(_) if seen => Err(span.fault("the board is declared twice")),
            Says::Board(board) => {
                seen = true;
                checker.board(board, span).map(|()| usable = true)
            }
            Says::Players(count) => match checker.bounded(count, Scope::FIRST, "the number of players", [1, 1_000])? {
                count @ ..=2 => {
                    checker.rules.turns.truncate(count as usize);
                    Ok(())
                }
                _ => unsupported("third", span).map_or(Ok(()), Err),
            },
            _ => Ok(()),
        });
        if !seen {
            self.report_missing("the game has no board", "add a line such as `board 8 x 8`");
        }
        usable
    }

    fn board(&mut self, declared: &'a BoardDecl, span: Span) -> Fallible<()> {
        let mut board = self.shape(declared)?;
        if declared.hexagonal {
            let is_triangle = matches!(declared.shape, Shape::Triangle(_));
            (board.cells, board.view) = (Cells::Hexagonal, if is_triangle { View::Transposed } else { View::Rotated });
        }
        board.view = declared.view.unwrap_or(board.view);
        if board.view == View::Transposed && board.width != board.height {
            return Err(span.fault("only a board as wide as it is high can be transposed"));
        }
        if board.view == View::Mirrored && declared.hexagonal {
            return Err(span.fault("hexagons cannot be mirrored; use `rotated` or `transposed`"));
        }
        self.rules.board = board;
        if let Some(holes) = &declared.holes {
            self.rules.board.squares = self.rules.board.squares - self.fixed_squares(holes, Scope::FIRST)?;
        }
        if self.rules.board.squares.is_empty() {
            return Err(span.fault("the holes leave no board"));
        }
        self.rules.lines = self.lines(&declared.lines)?;
        Ok(())
    }

    fn shape(&mut self, declared: &'a BoardDecl) -> Fallible<Board> {
        let mut length = |expr, what, most: usize| self.bounded(expr, Scope::FIRST, what, [1, most as i64]);
        Ok(match &declared.shape {
            Shape::Rectangle(width, height) => Board::rectangle(
                length(width, "the board's width", MAX_SIDE)? as usize,
                length(height, "the board's height", MAX_SIDE)? as usize,
            ),
            Shape::Hexagon(side) => {
                let side = length(side, "a hexagon's side", MAX_SIDE / 2)? as i32;
                cut_rhombus(2 * side - 1, side - 1..=3 * (side - 1))
            }
            Shape::Triangle(side) => {
                let side = length(side, "a triangle's side", MAX_SIDE)? as i32;
                cut_rhombus(side, 0..=side - 1)
            }
            Shape::Points => {
                let points = |line: &Line| match line {
                    Line::Through(points) => points_of(points),
                    Line::Along(path) => {
                        let hint =
                            "name its points, as in `a1-d1-g1`, or give the board a size, as in `board 5 x 5, lines …`";
                        Err(path.span.fault("this line has no points to run through").hint(hint))
                    }
                };
                let squares =
                    Squares::from_iter(declared.lines.iter().map(points).collect::<Fallible<Vec<_>>>()?.concat());
                let extent = |axis: fn(Square) -> i32| squares.iter().map(axis).max().unwrap_or(0) as usize + 1;
                Board { squares, ..Board::rectangle(extent(Square::file), extent(Square::rank)) }
            }
        })
    }

    /// Each line as its points in order.
    pub(super) fn lines(&mut self, written: &'a [Line]) -> Fallible<Vec<Vec<Square>>> {
        let mut lines = Vec::new();
        for line in written {
            match line {
                Line::Along(path) => lines.extend(self.lines_along(path)?),
                Line::Through(name) => {
                    let points = points_of(name)?;
                    if let Some(point) = points.iter().find(|&&point| !self.rules.board.squares.contains(point)) {
                        return Err(name.span.fault(format!("{point} is not on the board")));
                    }
                    lines.push(points);
                }
            }
        }
        Ok(lines)
    }

    fn lines_along(&mut self, expr: &'a Expr) -> Fallible<Vec<Vec<Square>>> {
        let (path, mut steps) = (self.path(expr, Scope::FIRST)?, BTreeMap::<Offset, Squares>::new());
        for from in self.rules.board.squares.iter() {
            let ends = self.reach(Set::fixed(from.into()), path.clone(), expr.span)?;
            let ends = self.as_fixed(&ends).ok_or_else(|| expr.span.fault("a line cannot depend on the position"))?;
            self.spend(ends.len(), expr.span)?;
            for to in (ends - from.into()).iter() {
                steps.entry(from.min(to).to(from.max(to))).or_default().insert(from.min(to));
            }
        }
        Ok(self.rules.board.straight_lines(&Vec::from_iter(steps)))
    }
}

fn points_of(line: &Name) -> Fallible<Vec<Square>> {
    let point = |name: &str| {
        Square::parse(name).ok_or_else(|| line.span.fault(format!("`{name}` is not a point, such as `a1`")))
    };
    let points: Vec<_> = line.text.split('-').map(point).collect::<Fallible<_>>()?;
    match points.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(line.span.fault(format!("this line joins {} to itself", pair[0]))),
        None => Ok(points),
    }
}

/// A rhombus of hexagonal cells, less those whose file and rank do not add up to one of the sums.
fn cut_rhombus(side: i32, sums: std::ops::RangeInclusive<i32>) -> Board {
    let rhombus = Board::rectangle(side as usize, side as usize);
    let squares = rhombus.squares.iter().filter(|square| sums.contains(&(square.file() + square.rank()))).collect();
    Board { squares, ..rhombus }
}
