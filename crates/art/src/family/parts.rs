//! What figures are first put together from: a trunk for the set, and an emblem for each piece.

use crate::chance::Chance;
use crate::figure::{Figure, drawings};
use crate::geometry::{Line, Shape};
use crate::mapping::references;
use boardwright_engine::Rng;
use kurbo::Point;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// A head to evolve from.
#[derive(Debug)]
pub struct Emblem {
    /// Separated by spaces.
    names: &'static str,
    /// Shared by the emblems that look like it.
    pub kin: &'static str,
    /// The one of the [`references`] that people take it for.
    pub chess: Option<usize>,
    pub head: Figure,
    pub height: f64,
    /// It stands on the foot, with no stem or collar.
    pub is_bust: bool,
}

impl Emblem {
    /// Its first name, which no other emblem has first.
    pub fn name(&self) -> &'static str {
        self.names.split(' ').next().unwrap_or_default()
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names.split(' ').any(|own| own.eq_ignore_ascii_case(name))
    }
}

pub fn emblems() -> &'static [Emblem] {
    static EMBLEMS: LazyLock<Vec<Emblem>> = LazyLock::new(|| {
        let emblem = |(names, kin, head): (_, &'static str, Figure)| Emblem {
            names,
            kin,
            chess: references().iter().position(|chess| chess.name == kin),
            height: head.outline().bounds.height(),
            head,
            is_bust: ["knight", "beast"].contains(&kin),
        };
        drawings(include_str!("../../drawings/emblems.txt")).map(emblem).collect()
    });
    &EMBLEMS
}

/// The profiles that every piece of a set has below its head.
#[derive(Clone, Debug)]
pub struct Trunk {
    pub genes: TrunkGenes,
    foot: Shape,
    stem: Shape,
    collar: Shape,
}

/// All that decides a trunk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TrunkGenes {
    /// The names of the drawings of its foot, stem and collar.
    parts: [String; 3],
    /// How much the foot and the collar are stretched, across and up.
    stretches: [[f64; 2]; 2],
}

const PARTS: [&str; 3] = ["foot", "stem", "collar"];

/// The names and the shapes that one part of a trunk can have.
fn profiles(part: &str) -> Vec<(&'static str, Shape)> {
    let rows = drawings(include_str!("../../drawings/trunks.txt"));
    rows.filter(|row| row.1 == part).map(|row| (row.0, row.2.shape)).collect()
}

/// A trunk's size on one piece. Widths are from the axis.
pub struct Fitting {
    pub foot: f64,
    pub waist: f64,
    pub neck: f64,
    /// Where the head begins.
    pub height: f64,
}

impl Trunk {
    pub fn random(rng: &mut Rng) -> Trunk {
        let parts = PARTS.map(|part| rng.pick(&profiles(part)).0.to_owned());
        let stretches = [(); 2].map(|()| [1.0 + rng.around(0.2), 1.05 + rng.around(0.15)]);
        Trunk::grown(TrunkGenes { parts, stretches }).expect("these genes are sound")
    }

    /// Nothing if the genes are none that [`Trunk::random`] could have drawn.
    pub fn grown(genes: TrunkGenes) -> Option<Trunk> {
        let profile = |part: usize| Some(profiles(PARTS[part]).into_iter().find(|row| row.0 == genes.parts[part])?.1);
        let stretched =
            |shape: Shape, [across, up]: [f64; 2]| shape.mapped(|point| Point::new(point.x * across, point.y * up));
        let (foot, collar) = (stretched(profile(0)?, genes.stretches[0]), stretched(profile(2)?, genes.stretches[1]));
        let is_sound = genes.stretches.as_flattened().iter().all(|stretch| (0.7..1.3).contains(stretch));
        is_sound.then_some(Trunk { foot, stem: profile(1)?, collar, genes })
    }

    pub fn foot_height(&self) -> f64 {
        self.foot.end().y
    }

    /// The least and greatest heights of a neck whose stem is neither stunted nor lanky.
    pub fn neck_heights(&self) -> [f64; 2] {
        [26.0, 68.0].map(|stem| self.foot_height() + stem + self.collar.end().y)
    }

    /// The foot alone, ending so far from the axis.
    pub fn pedestal(&self, top: f64) -> Shape {
        self.foot.mapped(|point| Point::new(point.x - self.foot.end().x + top, point.y))
    }

    /// The right side up to the neck, and the points on it from which a line is engraved across. Nothing if the stem
    /// would be as wide as the foot.
    pub fn fitted(&self, fitting: &Fitting) -> Option<(Shape, Vec<Point>)> {
        let mut side = self.pedestal(fitting.foot + self.foot.end().x);
        let (ankle, neck) = (side.end(), Point::new(fitting.neck, fitting.height));
        let waist = Point::new(fitting.waist, neck.y - self.collar.end().y);
        let stem = ankle - waist;
        if stem.x < 5.0 {
            return None;
        }
        let on_stem = |point: Point| Point::new(waist.x + point.x * stem.x, ankle.y - point.y * stem.y);
        let on_collar = |point: Point| Point::new(waist.x.max(neck.x) + point.x, waist.y + point.y);
        side.lines.extend(self.stem.lines.iter().map(|line| line.mapped(on_stem)));
        side.lines.extend(self.collar.lines.iter().map(|line| line.mapped(on_collar)));
        *side.lines.last_mut().map(Line::end_mut)? = neck;
        Some((side, vec![ankle, waist, neck]))
    }
}
