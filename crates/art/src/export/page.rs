//! A picture as a list of paths and texts, which can be written as SVG or set in a PDF.

use crate::figure::{BOX, Figure, ONTO_BOX, PEN};
use boardwright_rules::{Player, PlayerColour, Rules};
use kurbo::{Affine, BezPath, Point, Size};

/// Red, green and blue, as in `0xrrggbb`.
pub type Colour = u32;

pub const BLACK: Colour = 0x000000;
pub const WHITE: Colour = 0xffffff;
pub const INK: Colour = 0x1d2229;
pub const MUTED: Colour = 0x5b6470;
pub const HAIRLINE: Colour = 0xc9c4b8;
pub const LIGHT_SQUARE: Colour = 0xf1e3c6;
pub const DARK_SQUARE: Colour = 0xc4a078;

/// The colour of an owner's pieces: white for the first player, unless the players' names say otherwise.
pub fn colour_of(rules: &Rules, owner: Option<Player>) -> Option<PlayerColour> {
    owner.map(|owner| rules.player_colours().unwrap_or(PlayerColour::USUAL)[owner.index()])
}

/// A neutral piece has no colour.
pub fn fill_of(colour: Option<PlayerColour>) -> Colour {
    match colour {
        Some(PlayerColour::White) => WHITE,
        Some(PlayerColour::Black) => 0x262421,
        Some(PlayerColour::Red) => 0xc62d24,
        Some(PlayerColour::Blue) => 0x1c64b8,
        Some(PlayerColour::Green) => 0x1f7f47,
        Some(PlayerColour::Yellow) => 0xf4c72f,
        None => 0x8d939b,
    }
}

/// Whose pieces are which, as a sentence.
pub fn colour_key(rules: &Rules) -> String {
    if rules.kinds.is_empty() {
        return String::new();
    }
    if rules.kinds.iter().all(|kind| kind.neutral) {
        return "The pieces belong to nobody.".into();
    }
    let has = |&player: &Player| {
        let colour = colour_of(rules, Some(player)).map_or("", PlayerColour::name);
        match rules.called(player) {
            name if name.eq_ignore_ascii_case(colour) => format!("{name} is the {player} player"),
            _ => format!("The {colour} pieces belong to {}", rules.introduced(player)),
        }
    };
    rules.players().iter().map(has).collect::<Vec<_>>().join(". ") + "."
}

/// A colour and a width.
pub type Pen = (Colour, f64);

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
}

impl Font {
    pub const fn plain(size: f64) -> Font {
        Font { size, bold: false, colour: INK }
    }

    pub const fn bold(size: f64) -> Font {
        Font { bold: true, ..Font::plain(size) }
    }

    pub const fn muted(size: f64) -> Font {
        Font { colour: MUTED, ..Font::plain(size) }
    }
}

pub enum Mark {
    Path {
        path: BezPath,
        fill: Option<Colour>,
        pen: Option<Pen>,
    },
    /// `at` is the left end of the baseline.
    Text {
        text: String,
        at: Point,
        font: Font,
    },
}

/// `y` grows downwards.
pub struct Page {
    pub size: Size,
    pub marks: Vec<Mark>,
}

impl Page {
    pub fn new(size: impl Into<Size>) -> Page {
        Page { size: size.into(), marks: Vec::new() }
    }

    pub fn path(&mut self, path: impl kurbo::Shape, fill: Option<Colour>, pen: Option<Pen>) {
        self.marks.push(Mark::Path { path: path.into_path(0.01), fill, pen });
    }

    pub fn text(&mut self, text: &str, at: impl Into<Point>, font: Font) {
        let text = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        self.marks.push(Mark::Text { text, at: at.into(), font });
    }

    /// Centred on a point of its baseline, and made smaller if it is wider than `room`.
    pub fn centred(&mut self, text: &str, at: impl Into<Point>, room: f64, font: Font) {
        let (at, font) = (at.into(), font.fitted(text, room));
        self.text(text, (at.x - font.width(text) / 2.0, at.y), font);
    }

    /// A piece in white or black, as chess programs and books have the first player's and the second's.
    pub fn figure(&mut self, figure: &Figure, owner: Option<Player>, centre: impl Into<Point>, side: f64) {
        self.piece(figure, owner.map(|owner| PlayerColour::USUAL[owner.index()]), centre, side);
    }

    /// A piece in a square with this centre and side. A neutral piece has no colour.
    pub fn piece(&mut self, figure: &Figure, colour: Option<PlayerColour>, centre: impl Into<Point>, side: f64) {
        let fill = fill_of(colour);
        let engraved = if colour.is_none_or(PlayerColour::is_light) { (BLACK, PEN) } else { (0xe8e4dc, 0.7 * PEN) };
        let (corner, scale) = (centre.into() - kurbo::Vec2::splat(side / 2.0), side / BOX);
        let onto_page = Affine::translate(corner.to_vec2()) * Affine::scale(scale) * ONTO_BOX;
        let (outline, pen) = (onto_page * figure.shape.to_path(), Some((BLACK, PEN * scale)));
        self.path(&outline, Some(fill), pen);
        if !figure.engraving.is_empty() {
            self.path(onto_page * &figure.engraving, None, Some((engraved.0, engraved.1 * scale)));
            if engraved.0 != BLACK {
                // A light line would otherwise break the outline where it ends.
                self.path(outline, None, pen);
            }
        }
    }
}
