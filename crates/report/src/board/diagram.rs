//! A position with arrows, as data and as SVG.

use super::{Form, Mark, Markings, Pen};
use crate::Html;
use askama::Template;
use boardwright_engine::{Position, Step};
use boardwright_rules::{Cells, Edge, Piece, PlayerColour, Square};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const CELL: f64 = 40.0;
const EMPTY: char = '.';
const HOLE: char = ' ';
/// The pieces that Unicode has figures for.
const FIGURINES: [(&str, char); 6] =
    [("king", '♚'), ("queen", '♛'), ("rook", '♜'), ("bishop", '♝'), ("knight", '♞'), ("pawn", '♟')];

/// A position and its arrows as plain data, which can be stored and drawn without the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    /// From rank 1 up: a piece's letter, a dot for an empty square, or a space for a hole.
    ranks: Vec<String>,
    hexagonal: bool,
    /// By letter, each kind's name, and whether it is neutral.
    kinds: BTreeMap<char, (String, bool)>,
    /// The names of the players' colours, if the rules give them any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    colours: Option<[String; 2]>,
    walls: Vec<String>,
    #[serde(default, skip_serializing_if = "Markings::is_empty")]
    markings: Markings,
    /// By letter, where the kinds' names describe them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    forms: BTreeMap<char, Form>,
    /// By square, its numbers and the height of its stack.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    figures: BTreeMap<String, String>,
    /// Each from one square to another. With one square or an edge, it marks that.
    pub arrows: Vec<(Role, Vec<String>)>,
    /// The second player is at the bottom.
    pub turned: bool,
    pub caption: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Move,
    Attack,
    Defence,
    /// A move that was played in place of the tactic, or that allowed it.
    Mistake,
}

impl Diagram {
    /// The bare position.
    pub fn of(position: &Position) -> Diagram {
        Diagram::showing(position, |at| position.occupant(at))
    }

    fn showing(position: &Position, occupant: impl Fn(Square) -> Option<Piece>) -> Diagram {
        let rules = position.game().rules();
        let letter = |file: usize, rank: usize| match Square::new(file as i32, rank as i32) {
            Some(at) if rules.board.squares.contains(at) => occupant(at).map_or(EMPTY, |piece| rules.letter(piece)),
            _ => HOLE,
        };
        Diagram {
            ranks: (0..rules.board.height)
                .map(|rank| (0..rules.board.width).map(|file| letter(file, rank)).collect())
                .collect(),
            hexagonal: rules.board.cells == Cells::Hexagonal,
            kinds: rules.kinds.iter().map(|kind| (kind.letter, (kind.name.clone(), kind.neutral))).collect(),
            colours: rules.player_colours().map(|colours| colours.map(|colour| colour.name().into())),
            walls: position.walls().iter().map(Edge::to_string).collect(),
            markings: Markings::of(rules),
            forms: rules.kinds.iter().map(|kind| kind.letter).zip(Form::of_each(rules).unwrap_or_default()).collect(),
            figures: (rules.board.squares.iter())
                .map(|square| (square.to_string(), super::cells::figures(position, square)))
                .filter(|(_, figures)| !figures.is_empty())
                .collect(),
            arrows: Vec::new(),
            turned: false,
            caption: String::new(),
        }
    }

    /// The position before a step. A piece that the step drops is drawn too, since nothing else would show whose move
    /// it is.
    pub fn before(position: &Position, step: Step) -> Diagram {
        let (dropped, mut after) = (step.target().filter(|_| step.origin().is_none()), position.clone());
        after.play_unchecked(step);
        Diagram::showing(position, |at| if dropped == Some(at) { after.occupant(at) } else { position.occupant(at) })
    }

    /// With an arrow for a step that is legal in a position.
    pub fn marked(mut self, role: Role, position: &Position, step: Step) -> Diagram {
        self.arrows.push((role, Mark::of(position, step).0));
        self
    }

    /// Whether it has arrows besides the move's.
    pub fn shows_reasons(&self) -> bool {
        self.arrows.iter().any(|(role, _)| matches!(role, Role::Attack | Role::Defence))
    }

    pub fn captioned(self, caption: String) -> Diagram {
        Diagram { caption, ..self }
    }

    fn point(&self, file: f64, rank: f64) -> [f64; 2] {
        let (slant, height) = if self.hexagonal { (0.5, 0.75_f64.sqrt()) } else { (0.0, 1.0) };
        let sign = if self.turned { -CELL } else { CELL };
        [sign * (file + slant * rank), -sign * height * rank].map(|length| (length * 10.0).round() / 10.0)
    }

    fn centre(&self, square: Square) -> [f64; 2] {
        self.point(square.file().into(), square.rank().into())
    }

    fn segment(&self, Edge { square, side }: Edge) -> String {
        let (dx, dy) = (f64::from(side.offset().dx) / 2.0, f64::from(side.offset().dy) / 2.0);
        let (file, rank) = (f64::from(square.file()) + dx, f64::from(square.rank()) + dy);
        let ([x1, y1], [x2, y2]) = (self.point(file + dy, rank + dx), self.point(file - dy, rank - dx));
        format!("M{x1} {y1}L{x2} {y2}")
    }

    /// The outline of an arrow, a ring or a line.
    fn stroke(&self, places: &[String]) -> Option<String> {
        let [first, rest @ ..] = places else { return None };
        let Some([x, y]) = Square::parse(first).map(|square| self.centre(square)) else {
            return Edge::parse(first).map(|edge| self.segment(edge));
        };
        let Some([to_x, to_y]) = rest.first().and_then(|last| Square::parse(last)).map(|square| self.centre(square))
        else {
            return Some(format!("M{} {y}a17 17 0 1 0 34 0a17 17 0 1 0-34 0", x - 17.0));
        };
        let length = (to_x - x).hypot(to_y - y).max(1.0);
        let (dx, dy) = ((to_x - x) / length, (to_y - y) / length);
        let at = |along: f64, across: f64| {
            format!("{:.1} {:.1}", x + dx * along - dy * across, y + dy * along + dx * across)
        };
        let (tip, neck) = (length - 7.0, length - 14.0);
        Some(format!(
            "M{}L{}L{}L{}L{}L{}",
            at(10.0, 0.0),
            at(neck, 0.0),
            at(neck, 4.0),
            at(tip, 0.0),
            at(neck, -4.0),
            at(neck, 0.0)
        ))
    }
}

#[derive(Template)]
#[template(path = "diagram.svg", escape = "html")]
struct Picture<'a> {
    caption: &'a str,
    frame: String,
    /// The outlines of the light cells and of the dark.
    cells: [String; 2],
    is_lined: bool,
    /// The class and the outline of each sort of marking.
    strokes: Vec<(&'static str, String)>,
    labels: Vec<([f64; 2], String)>,
    /// Each with its owner, what is written on it, and its form.
    pieces: Vec<([f64; 2], &'static str, String, Option<&'a Form>)>,
    /// Each with its radius.
    figures: Vec<([f64; 2], f64, &'a str)>,
    has_figurines: bool,
    colours: Option<[&'a str; 2]>,
    walls: String,
    arrows: Vec<(&'static str, String)>,
}

impl Diagram {
    /// An SVG element, in the colours of the page that holds it.
    pub fn to_html(&self) -> Html {
        let figurine = |name: &str| FIGURINES.iter().find(|known| known.0 == name).map(|known| known.1);
        let has_figurines = self.kinds.len() > 2 && self.kinds.values().all(|kind| figurine(&kind.0).is_some());
        let outline =
            if self.hexagonal { "m0-23.1l20 11.55v23.1l-20 11.55l-20-11.55v-23.1z" } else { "m-20-20h40v40h-40z" };
        let is_lined = self.markings.is_lined;
        let is_chequered = !self.hexagonal && self.markings.is_chequered.unwrap_or(!is_lined);
        let (mut cells, mut pieces, mut centres) = ([String::new(), String::new()], Vec::new(), Vec::new());
        for (rank, letters) in (0_u16..).zip(&self.ranks) {
            for (file, letter) in (0_u16..).zip(letters.chars()).filter(|&(_, letter)| letter != HOLE || is_lined) {
                let centre @ [x, y] = self.point(file.into(), rank.into());
                cells[usize::from(is_chequered && (file + rank) % 2 == 0)] += &format!("M{x} {y}{outline}");
                centres.push(centre);
                let Some((name, is_neutral)) = self.kinds.get(&letter.to_ascii_uppercase()) else { continue };
                let owner = if *is_neutral {
                    "neutral"
                } else if letter.is_uppercase() {
                    "first"
                } else {
                    "second"
                };
                let text = match figurine(name).filter(|_| has_figurines) {
                    // The selector asks for a letter's shape, where a phone would give the pawn as an emoji.
                    Some(figure) => format!("{figure}\u{fe0e}"),
                    None if self.kinds.values().filter(|kind| kind.1 == *is_neutral).count() > 1 => {
                        letter.to_uppercase().collect()
                    }
                    None => String::new(),
                };
                pieces.push((centre, owner, text, self.forms.get(&letter.to_ascii_uppercase())));
            }
        }
        let (width, height) =
            (self.ranks.first().map_or(0, |rank| rank.chars().count()) as f64, self.ranks.len() as f64);
        let (left, bottom) =
            if self.turned { (width - 0.25, height - 0.25) } else { (-0.75, -0.75 - 0.15 * f64::from(self.hexagonal)) };
        let files =
            ('a'..='z').zip(0..width as u8).map(|(name, file)| (self.point(file.into(), bottom), name.to_string()));
        let ranks = (0..height as u8).map(|rank| (self.point(left, rank.into()), (rank + 1).to_string()));
        let labels: Vec<_> = files.chain(ranks).collect();
        let [(x, frame_width), (y, frame_height)] = [0, 1].map(|axis| {
            let ends = centres
                .iter()
                .map(|centre| (centre[axis], 24.0))
                .chain(labels.iter().map(|label| (label.0[axis], 9.0)));
            let (low, high) =
                ends.fold((0.0_f64, 0.0_f64), |(low, high), (at, room)| (low.min(at - room), high.max(at + room)));
            (low, high - low)
        });
        let role = |role: Role| ["move", "attack", "defence", "mistake"][role as usize];
        let usual = has_figurines.then(|| PlayerColour::USUAL.map(PlayerColour::name));
        let drawn_with = |pen: Pen| {
            let own = self.markings.strokes.iter().filter(|stroke| stroke.pen == pen);
            String::from_iter(
                own.map(|stroke| stroke.ends.map(|[file, rank]| self.point(file, rank)))
                    .map(|[[x1, y1], [x2, y2]]| format!("M{x1} {y1}L{x2} {y2}")),
            )
        };
        let pens =
            [("line", Pen::Line), ("border", Pen::Border), ("first-side", Pen::First), ("second-side", Pen::Second)];
        let written = self.markings.labels.iter().map(|([file, rank], text)| (self.point(*file, *rank), text.clone()));
        // Where pieces have letters, figures go in the corner.
        let (aside, radius) = if pieces.iter().all(|piece| piece.2.is_empty()) { (0.0, 10.0) } else { (12.0, 7.0) };
        let figures = self.figures.iter().filter_map(|(square, text)| {
            let [x, y] = self.centre(Square::parse(square)?);
            Some(([x + aside, y - aside], radius, text.as_str()))
        });
        let picture = Picture {
            figures: figures.collect(),
            is_lined,
            strokes: pens
                .map(|(class, pen)| (class, drawn_with(pen)))
                .into_iter()
                .filter(|stroke| !stroke.1.is_empty())
                .collect(),
            caption: &self.caption,
            frame: format!("{x:.0} {y:.0} {frame_width:.0} {frame_height:.0}"),
            cells,
            labels: labels.into_iter().chain(written).collect(),
            pieces,
            has_figurines,
            colours: self.colours.as_ref().map(|colours| colours.each_ref().map(String::as_str)).or(usual),
            walls: self.walls.iter().filter_map(|edge| Some(self.segment(Edge::parse(edge)?))).collect(),
            arrows: self.arrows.iter().filter_map(|(own, places)| Some((role(*own), self.stroke(places)?))).collect(),
        };
        picture.into()
    }

    /// What a page with diagrams needs besides [`STYLE`](crate::STYLE).
    pub const STYLE: &str = concat!(include_str!("../../web/players.css"), include_str!("../../web/diagram.css"));

    /// An SVG file that needs no page, in the pages' light colours.
    pub fn to_document(&self) -> String {
        let colours = include_str!("../../web/page.css").split(['{', '}']).nth(1).unwrap_or_default();
        let (picture, style, size) = (self.to_html(), Diagram::STYLE, r#"width="360" height="360""#);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><style>.diagram {{{colours}}}{style}</style>{picture}</svg>"#
        )
    }
}
