//! Whether a shape looks as if it had been made on purpose, and would stand.

use super::{Outline, Silhouette};
use serde::Serialize;
use std::ops::Range;

/// A turn of 8° to 25°: too much for a smooth joint, and too little for a corner.
const KINK_COSINES: Range<f64> = -0.990..-0.906;
/// A base this share of the piece's width is as good as a wider one.
const AMPLE_BASE: f64 = 0.8;

/// Three shares, each 1 at best.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Poise {
    /// The joints that are either smooth or clear corners.
    pub smooth: f64,
    /// The area that is at least 16 units thick, which is two pixels at playing size.
    pub sturdy: f64,
    /// How nearly the base is wide enough, and centred, under the piece.
    pub stable: f64,
}

impl Poise {
    pub fn of(outline: &Outline, silhouette: &Silhouette) -> Poise {
        let kinks = outline.angle_cosines.iter().filter(|cosine| KINK_COSINES.contains(cosine)).count();
        let ([left, right], middle) = (outline.base(), outline.bounds.center().x);
        let support = 2.0 * (middle - left.x).min(right.x - middle);
        Poise {
            smooth: 1.0 - kinks as f64 / outline.angle_cosines.len() as f64,
            sturdy: 1.0 - silhouette.thin_share(),
            stable: (support / (AMPLE_BASE * outline.bounds.width())).clamp(0.0, 1.0),
        }
    }

    pub fn shortfall(&self) -> f64 {
        3.0 - self.smooth - self.sturdy - self.stable
    }
}
