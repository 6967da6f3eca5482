//! One picture of a set: large, at playing size beside a baseline set, and with each piece's relatives and metrics.

use super::board::{draw_board, draw_piece};
use super::grid::{Grid, place, places};
use super::page::{DARK_SQUARE, Font, HAIRLINE, LIGHT_SQUARE, Page, WHITE, colour_of};
use crate::geometry::Visual;
use crate::metrics::Names;
use crate::{Drawn, Figure, Pair, PieceSet, Strategic, Variant};
use boardwright_rules::{Cells, Player, Rules};
use kurbo::{Line, Rect, Size};

const WIDTH: f64 = 1200.0;
const MARGIN: f64 = 32.0;
const PLAYING_SIZE: f64 = 32.0;
/// Where the sets are compared, to the right of the board.
const SECOND_COLUMN: f64 = 480.0;
/// Where a piece's metrics begin, and the width of each.
const TABLE: [f64; 2] = [376.0, 66.0];

struct Sheet<'a> {
    page: Page,
    rules: &'a Rules,
    /// How much of the page is used.
    y: f64,
}

pub fn contact_sheet(rules: &Rules, set: &PieceSet, baseline: Option<&PieceSet>) -> Page {
    let mut sheet = Sheet { page: Page::new(Size::ZERO), rules, y: 92.0 };
    sheet.page.text(&rules.name, (MARGIN, 50.0), Font::bold(26.0).fitted(&rules.name, WIDTH - 2.0 * MARGIN));
    sheet.page.text(&provenance(set), (MARGIN, 74.0), Font::muted(13.0));
    sheet.line_up(set, MARGIN, 126.0);
    sheet.heading("At playing size");
    let board_bottom = sheet.board(set);
    [set].into_iter().chain(baseline).for_each(|set| sheet.likeness(set));
    sheet.y = sheet.y.max(board_bottom);
    sheet.heading("Each piece's chess relatives and metrics");
    set.pieces.iter().for_each(|piece| sheet.card(piece));
    let mut page = Page::new((WIDTH, (sheet.y + MARGIN).ceil()));
    page.path(page.size.to_rect(), Some(WHITE), None);
    page.marks.append(&mut sheet.page.marks);
    page
}

fn method(set: &PieceSet) -> &'static str {
    set.settings.map_or("Plain stones", |settings| match settings.variant {
        Variant::Family => "One family, by novelty search",
        Variant::Independent => "Independent evolution",
        Variant::OneStep => "One-step evolution",
        Variant::TwoStep => "Two-step evolution",
    })
}

fn provenance(set: &PieceSet) -> String {
    let Some(settings) = set.settings else { return method(set).into() };
    let relatives = match settings.threshold {
        f64::INFINITY => "Every chess piece is a relative".into(),
        threshold => format!("Relatives are within {:.0}% of the closest chess piece's distance", 100.0 * threshold),
    };
    format!("{}, seed {}. {relatives}.", method(set), settings.seed)
}

impl Sheet<'_> {
    fn heading(&mut self, text: &str) {
        self.page.text(text, (MARGIN, self.y + 32.0), Font::bold(17.0));
        self.y += 46.0;
    }

    fn name(&self, piece: &Drawn) -> String {
        let kind = &self.rules.kinds[piece.role.kind];
        format!("{} ({})", kind.name, kind.letter)
    }

    fn on_square(&mut self, figure: &Figure, owner: Player, square: Rect, is_dark: bool) {
        self.page.path(square, Some(if is_dark { DARK_SQUARE } else { LIGHT_SQUARE }), None);
        self.page.piece(figure, colour_of(self.rules, Some(owner)), square.center(), square.width());
    }

    /// Both colours of every piece, named if there is room.
    fn line_up(&mut self, set: &PieceSet, left: f64, side: f64) {
        for row in set.pieces.chunks(((WIDTH - MARGIN - left) / side) as usize) {
            for (column, piece) in row.iter().enumerate() {
                let x = left + column as f64 * side;
                for owner in Player::BOTH {
                    let square = Rect::from_origin_size((x, self.y + owner.index() as f64 * side), (side, side));
                    self.on_square(&piece.figure, owner, square, (column + owner.index()) % 2 == 1);
                }
                if side > PLAYING_SIZE {
                    let at = (x + side / 2.0, self.y + 2.0 * side + 18.0);
                    self.page.centred(&self.name(piece), at, side - 6.0, Font::plain(13.0));
                }
            }
            self.y += 2.0 * side + if side > PLAYING_SIZE { 28.0 } else { 8.0 };
        }
    }

    /// Draws the starting position, and returns where it ends.
    fn board(&mut self, set: &PieceSet) -> f64 {
        let squares = places(&self.rules.board);
        let room = Rect::new(MARGIN, self.y, SECOND_COLUMN - MARGIN, self.y + 420.0);
        let grid = Grid::new(self.rules.board.cells == Cells::Hexagonal).fitted(&squares, room, PLAYING_SIZE);
        draw_board(&mut self.page, self.rules, &grid, &squares, (DARK_SQUARE, 0.5));
        for &(square, piece) in &self.rules.start {
            draw_piece(&mut self.page, self.rules, set, piece, grid.centre(place(square)), grid.figure_side());
        }
        grid.bounds(&squares).y1
    }

    /// A set at playing size, and how well its pieces can be told apart.
    fn likeness(&mut self, set: &PieceSet) {
        self.page.text(method(set), (SECOND_COLUMN, self.y + 11.0), Font::bold(14.0));
        self.y += 20.0;
        self.line_up(set, SECOND_COLUMN, PLAYING_SIZE);
        let (pairs, mut lines) = (set.pairs(), Vec::new());
        let mut totals = format!("Mean distance to the targets {:.3}.", set.mean_distance());
        if let Some((closest, overlap)) = Pair::closest(&pairs).zip(Pair::greatest_overlap(&pairs)) {
            let [a, b] = closest.pieces.map(|piece| self.name(&set.pieces[piece]));
            lines.push(format!(
                "Closest pair: {a} and {b}, whose outlines are {:.2} pixels apart on average.",
                closest.gap
            ));
            totals += &format!(" Greatest overlap of two pieces {overlap:.2}.");
        }
        for line in lines.iter().chain([&totals]) {
            let font = Font::plain(13.0).fitted(line, WIDTH - MARGIN - SECOND_COLUMN);
            self.page.text(line, (SECOND_COLUMN, self.y + 12.0), font);
            self.y += 18.0;
        }
        self.y += 16.0;
    }

    fn card(&mut self, piece: &Drawn) {
        let top = self.y;
        self.page.path(Line::new((MARGIN, top), (WIDTH - MARGIN, top)), None, Some((HAIRLINE, 1.0)));
        self.page.figure(&piece.figure, Some(Player::First), (MARGIN + 50.0, top + 70.0), 116.0);
        let (name, left) = (self.name(piece), MARGIN + 108.0);
        self.page.text(&name, (left, top + 26.0), Font::bold(15.0).fitted(&name, 170.0));
        let relatives = Vec::from_iter(piece.role.closest_first());
        let side = (180.0 / relatives.len() as f64).min(44.0);
        for (column, (chess, weight)) in relatives.into_iter().enumerate() {
            let x = left + (column as f64 + 0.4) * side;
            self.page.figure(&chess.figure, Some(Player::Second), (x, top + 56.0), side);
            self.page.centred(chess.name, (x, top + 89.0), side - 3.0, Font::muted(10.0));
            self.page.centred(&format!("{:.0}%", 100.0 * weight), (x, top + 102.0), side, Font::plain(11.0));
        }
        let Drawn { role, visual, poise, .. } = piece;
        let grades = format!("distance {:.3}", piece.distance());
        let poise = format!("smooth {:.2}, sturdy {:.2}, stable {:.2}", poise.smooth, poise.sturdy, poise.stable);
        self.page.text(&grades, (left, top + 121.0), Font::plain(11.0));
        self.page.text(&poise, (left, top + 135.0), Font::muted(10.0));
        self.table(Strategic::NAMES, &[("role", &role.strategic.0)]);
        self.table(Visual::NAMES, &[("target", &role.target.0), ("drawn", &visual.0)]);
        self.y += 14.0;
    }

    fn table(&mut self, names: &[(&str, &str)], rows: &[(&str, &[f64])]) {
        let [left, width] = TABLE;
        let x = |column: usize| left + (column as f64 + 0.5) * width;
        for (column, (symbol, meaning)) in names.iter().enumerate() {
            self.page.centred(symbol, (x(column), self.y + 24.0), width, Font::bold(11.0));
            self.page.centred(meaning, (x(column), self.y + 36.0), width - 5.0, Font::muted(9.0));
        }
        self.y += 40.0;
        for (label, values) in rows {
            self.y += 16.0;
            self.page.text(label, (left - 36.0, self.y - 3.0), Font::muted(11.0));
            for (column, value) in values.iter().enumerate() {
                self.page.centred(&format!("{value:.2}"), (x(column), self.y - 3.0), width, Font::plain(12.0));
            }
        }
    }
}
