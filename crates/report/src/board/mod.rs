//! The drawn board. A page with a script draws it from a [`Setup`], and can move its pieces. A [`Diagram`] is a still
//! picture that needs no script.

mod cells;
mod diagram;
mod holdings;
mod markings;
mod offer;
mod setup;

pub use cells::{DrawnAs, NumberLook};
pub use diagram::{Diagram, Role};
pub use holdings::Holding;
pub use markings::{Form, Markings, Pen, Stroke};
pub use offer::{Offer, RollOffer};
pub use setup::{Carving, Kind, Mark, Setup, changes, contents, names, spot_colour};

/// What a page needs for the boards that its script draws.
pub const STYLE: &str = include_str!("../../web/board.css");

/// Some of the web's files, each with its name.
macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

type File = (&'static str, &'static str);

/// Each module comes after those that it imports.
pub(crate) const MODULES: [File; 5] = files!("dom.js", "geometry.js", "cells.js", "board.js", "overlays.js");

/// A board to play on, with its players' bars. They come after the modules of the board.
pub const TABLE_MODULES: [File; 7] = files!(
    "table/names.js",
    "table/dice.js",
    "table/drawing.js",
    "table/choices.js",
    "table/surface.js",
    "table/input.js",
    "table/table.js"
);

/// All that a page with a table needs, in order.
pub const TABLE_STYLES: [File; 5] =
    files!("board.css", "players.css", "styles/base.css", "styles/controls.css", "table/style.css");

/// One of those files, for a server to hand out.
pub fn file(name: &str) -> Option<&'static str> {
    MODULES.iter().chain(&TABLE_MODULES).chain(&TABLE_STYLES).find(|file| file.0 == name).map(|file| file.1)
}
