//! A piece as it is drawn: a shape, and lines engraved on it.

use crate::geometry::{Detail, Outline, Shape};
use kurbo::{Affine, BezPath};
use std::sync::LazyLock;

/// The side of the box that a piece is exported in, as Lichess has it.
pub const BOX: f64 = 45.0;
/// The width of the outline in that box.
pub const PEN: f64 = 1.5;
/// From the canvas to the box, in which `y` grows downwards. The canvas takes 40 of the 45.
pub const ONTO_BOX: Affine = Affine::new([0.2, 0.0, 0.0, -0.2, BOX / 2.0, 42.0]);

pub(crate) static STONE: LazyLock<Figure> = LazyLock::new(|| Figure::bundled("M2 0 A97 97 0 0 1 0 193.98", ""));
pub(crate) static TILE: LazyLock<Figure> = LazyLock::new(|| Figure::bundled("M65 0 L90 25 L90 165 L65 190 L0 190", ""));

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub shape: Shape,
    /// On the canvas. No metric sees it.
    pub engraving: BezPath,
}

impl Figure {
    pub(crate) fn plain(shape: Shape) -> Figure {
        Figure { shape, engraving: BezPath::new() }
    }

    fn bundled(outline: &str, engraving: &str) -> Figure {
        let drawn = Shape::from_svg(outline).zip(BezPath::from_svg(engraving).ok());
        let (shape, mut engraving) = drawn.expect("the bundled drawings are well formed");
        if shape.symmetric {
            engraving.extend(Affine::FLIP_X * &engraving);
        }
        Figure { shape, engraving }
    }

    /// # Panics
    /// If the shape is broken, as no figure of a set is.
    pub fn outline(&self) -> Outline {
        Outline::of(&self.shape, Detail::Fine).unwrap_or_else(|| panic!("broken: {:?}", self.path_data()[0]))
    }

    /// The outline and the engraving as SVG path data, in the 45 × 45 box.
    pub fn path_data(&self) -> [String; 2] {
        [&self.shape.to_path(), &self.engraving].map(|path| crate::export::path_data(&(ONTO_BOX * path)))
    }
}

/// The rows of one of the files in `drawings/`: a name, a group and a figure.
pub(crate) fn drawings(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str, Figure)> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let mut columns = line.split('|').map(str::trim);
        let [name, group, outline, engraving] = std::array::from_fn(|_| columns.next().unwrap_or_default());
        (name, group, Figure::bundled(outline, engraving))
    })
}
