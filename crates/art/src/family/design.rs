//! The genes of one figure of a family, which grow into a shape of lines and curves.

use super::parts::{Emblem, Fitting, Trunk, emblems};
use crate::chance::Chance;
use crate::figure::Figure;
use crate::geometry::{CANVAS, Line, Shape, mirrored};
use crate::paper::operators::halve;
use boardwright_engine::Rng;
use kurbo::{BezPath, PathEl, Point, Vec2};
use serde::{Deserialize, Serialize};

/// The least width from the axis that leaves some colour between two strokes of the pen.
const SLENDEREST: f64 = 13.0;
/// How far a joint of a head can stray from the emblem's.
const STRAY: f64 = 5.0;
/// The sag of a bowed line's control point, as a share of its length.
const BOW: f64 = 0.02;

/// The proportions, each from -1 to 1.
#[derive(Clone, Copy)]
enum Gene {
    Height,
    Foot,
    Waist,
    HeadSize,
    HeadWidth,
    Taper,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Design {
    /// An index into [`emblems`].
    pub emblem: usize,
    proportions: [f64; 6],
    /// How far the end of each line of the head has moved.
    strays: Vec<Vec2>,
    /// A bit for each line of the shape: if it is straight, it becomes a shallow curve.
    bowed: u64,
    /// A bit for each line of the shape: it is split in two.
    halved: u64,
}

/// A design in a file. Its emblem goes by name, so that more can be drawn.
#[derive(Serialize, Deserialize)]
struct Stored {
    emblem: String,
    proportions: [f64; 6],
    strays: Vec<(f64, f64)>,
    bowed: u64,
    halved: u64,
}

impl From<Design> for Stored {
    fn from(design: Design) -> Stored {
        let (emblem, Design { proportions, strays, bowed, halved, .. }) = (design.emblem().name().into(), design);
        Stored { emblem, proportions, strays: strays.into_iter().map(Into::into).collect(), bowed, halved }
    }
}

impl TryFrom<Stored> for Design {
    type Error = String;

    fn try_from(Stored { emblem: name, proportions, strays, bowed, halved }: Stored) -> Result<Design, String> {
        let emblem =
            emblems().iter().position(|own| own.name() == name).ok_or(format!("no head is called `{name}`"))?;
        let is_sound = strays.len() == emblems()[emblem].head.shape.lines.len()
            && strays.iter().all(|(x, y)| x.abs().max(y.abs()) <= STRAY)
            && proportions.iter().all(|gene| gene.abs() <= 1.0);
        let design =
            Design { emblem, proportions, strays: strays.into_iter().map(Into::into).collect(), bowed, halved };
        is_sound.then_some(design).ok_or(format!("the genes of a `{name}` are out of range"))
    }
}

impl Design {
    pub fn new(emblem: usize, rng: &mut Rng) -> Design {
        let strays = vec![Vec2::ZERO; emblems()[emblem].head.shape.lines.len()];
        Design { emblem, proportions: [(); 6].map(|()| rng.around(1.0)), strays, bowed: 0, halved: 0 }
    }

    pub fn emblem(&self) -> &'static Emblem {
        &emblems()[self.emblem]
    }

    /// This design's head, with each proportion from either parent.
    pub fn crossed(&self, other: &Design, rng: &mut Rng) -> Design {
        let proportions = std::array::from_fn(|gene| rng.pick(&[self, other]).proportions[gene]);
        Design { proportions, ..self.clone() }
    }

    /// `lines` is the number of lines in the shape that it grew into.
    pub fn mutated(mut self, lines: usize, rng: &mut Rng) -> Design {
        loop {
            let line = 1_u64 << rng.below(lines.min(64));
            match rng.below(8) {
                0 | 1 => self.bowed ^= line,
                2 => self.halved ^= line,
                3 => {
                    let joint = rng.below(self.strays.len());
                    self.strays[joint] = rng.vector(STRAY) * f64::from(rng.happens(0.7));
                }
                _ => {
                    let gene = &mut self.proportions[rng.below(6)];
                    *gene = (*gene + rng.around(0.8)).clamp(-1.0, 1.0);
                }
            }
            if rng.happens(0.4) {
                return self;
            }
        }
    }

    /// How far it is from its emblem as drawn and from the usual proportions, from 0 to about 1.
    pub fn distortion(&self) -> f64 {
        let strayed: f64 = self.strays.iter().map(|stray| stray.length()).sum();
        strayed / (8.0 * STRAY) + self.proportions.iter().map(|gene| gene * gene).sum::<f64>() / 6.0
    }

    fn gene(&self, gene: Gene) -> f64 {
        self.proportions[gene as usize]
    }

    /// The figure at about the height `stature`, as a share of the canvas. Its shape may be broken.
    pub fn grow(&self, trunk: &Trunk, stature: f64) -> Option<Figure> {
        let emblem = self.emblem();
        let height = CANVAS * (stature + 0.09 * self.gene(Gene::Height)).min(0.98);
        // A small piece has a small head, though not in proportion: the head is what tells it from the others.
        let usual = (height / (emblem.height + 85.0)).powf(0.8);
        let up = if emblem.is_bust {
            (height - trunk.foot_height()) / emblem.height
        } else {
            let [largest, smallest] = trunk.neck_heights().map(|neck| (height - neck) / emblem.height);
            (usual * (1.04 + 0.14 * self.gene(Gene::HeadSize))).clamp(smallest, largest)
        };
        let (across, floor) = (up * (1.02 + 0.14 * self.gene(Gene::HeadWidth)), height - up * emblem.height);
        let taper = 0.2 * self.gene(Gene::Taper) / emblem.height;
        let place = |Point { x, y }| Point::new(x * across * (1.0 + taper * (y - emblem.height / 2.0)), floor + y * up);
        let head = self.head().mapped(place);
        let (side, bands) = if emblem.is_bust {
            (trunk.pedestal(head.start.x), vec![head.start])
        } else {
            let foot = 30.0 + 0.18 * height + 8.0 * self.gene(Gene::Foot);
            let waist = (head.start.x * (0.95 + 0.25 * self.gene(Gene::Waist))).max(SLENDEREST);
            trunk.fitted(&Fitting { foot, waist, neck: head.start.x, height: floor })?
        };
        let lines = side.lines.iter().chain(&head.lines).copied().chain(side.way_back().filter(|_| !head.symmetric));
        let shape = self.finished(Shape { start: side.start, lines: lines.collect(), symmetric: head.symmetric });
        let bands = bands.into_iter().flat_map(|end| [PathEl::MoveTo(end), PathEl::LineTo(mirrored(end))]);
        let engraving: BezPath = bands.chain(emblem.head.engraving.iter().map(|part| mapped(part, place))).collect();
        Some(Figure { shape, engraving })
    }

    /// The emblem with its joints moved. A joint takes its control points along, so that a smooth one stays smooth.
    fn head(&self) -> Shape {
        let mut head = self.emblem().head.shape.clone();
        for (line, &stray) in self.strays.iter().enumerate().take(head.lines.len() - 1) {
            match &mut head.lines[line] {
                Line::Cubic([_, control, end]) => (*control, *end) = (*control + stray, *end + stray),
                other => *other.end_mut() += stray,
            }
            if let Line::Cubic([control, ..]) = &mut head.lines[line + 1] {
                *control += stray;
            }
        }
        head
    }

    fn finished(&self, mut shape: Shape) -> Shape {
        for line in (0..shape.lines.len().min(64)).rev() {
            if let (Line::Straight([end]), 1) = (shape.lines[line], self.bowed >> line & 1) {
                let start = shape.start_of(line);
                shape.lines[line] = Line::Quadratic([start.midpoint(end) + (end - start).turn_90() * BOW, end]);
            }
            if self.halved >> line & 1 == 1 {
                halve(&mut shape, line);
            }
        }
        shape.settle();
        shape
    }
}

fn mapped(part: PathEl, map: impl Fn(Point) -> Point) -> PathEl {
    match part {
        PathEl::MoveTo(point) => PathEl::MoveTo(map(point)),
        PathEl::LineTo(end) => PathEl::LineTo(map(end)),
        PathEl::QuadTo(control, end) => PathEl::QuadTo(map(control), map(end)),
        PathEl::CurveTo(first, second, end) => PathEl::CurveTo(map(first), map(second), map(end)),
        PathEl::ClosePath => part,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Detail, Outline};

    #[test]
    fn every_emblem_grows_on_any_trunk_at_any_stature() {
        let mut rng = Rng::new(1);
        for emblem in (0..emblems().len()).cycle().take(10 * emblems().len()) {
            let (trunk, stature) = (Trunk::random(&mut rng), 0.63 + 0.34 * rng.unit());
            let mut figures =
                std::iter::repeat_with(|| Design::new(emblem, &mut rng).grow(&trunk, stature)).take(200).flatten();
            assert!(figures.any(|figure| Outline::of(&figure.shape, Detail::Rough).is_some()), "{emblem} at {stature}");
        }
    }
}
